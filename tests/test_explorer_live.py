"""The page of `gistree serve`, in Chromium."""

import os

import pytest
from browsing import MARKUP, assert_no_markup_came_alive, browser, sentences, visit  # noqa: F401
from playwright.sync_api import expect
from serving import serving
from texts import MEETING, REPORTS

import gistree

pytestmark = pytest.mark.slow

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
POOLS = {"a.txt": "The pool is warm. Parking is free.", "b.txt": "The pool is cold. Dogs are welcome."}


@pytest.fixture(scope="module")
def server():
    with serving(REPORTS, "--jobs", 1) as running:
        yield running


@pytest.fixture(scope="module")
def empty_server():
    with serving("--jobs", 1, "--max-body", 0.1) as running:
        yield running


@pytest.fixture
def page(visit, server):  # noqa: F811
    page = visit(server.url)
    page.locator("#documents summary").click()
    expect(page.locator("#inputs li")).to_have_count(5)
    return page


@pytest.fixture
def empty(visit, empty_server):  # noqa: F811
    page = visit(empty_server.url)
    settled(page)
    return page


def settled(page):
    """The lines, once the page has started and the server has answered."""
    page.locator("#controls:enabled").wait_for()
    page.locator("#work").wait_for(state="hidden")
    return sentences(page)


def lines(documents, **options):
    return [line.tidy or line.text for line in gistree.summarize(documents, **options).sentences]


def paste(page, text):
    page.get_by_label("Text to add").fill(text)
    page.get_by_role("button", name="Add text").click()


def drop(page, files):
    page.evaluate(DROP, files)
    return settled(page)


def drag_in(page, *paths):
    """As from a file manager, so that the browser itself reads the disk."""
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 40, "data": data})
    page.locator("#inputs .name", has_text=paths[0].name).first.wait_for()
    return settled(page)


def choose(page, *paths):
    page.locator("#files").set_input_files(paths)
    return settled(page)


def go(page, question=""):
    page.get_by_label("Question").fill(question)
    page.get_by_role("button", name="Go").click()
    return settled(page)


def summarized(page):
    return page.locator("#strips .name").all_text_contents()


def test_it_opens_on_its_paths_and_takes_a_question_and_a_method(page):
    documents = gistree.read(REPORTS)
    assert sentences(page) == lines(documents)
    assert go(page, "Why did costs rise?") == lines(documents, query="Why did costs rise?")
    page.get_by_label("Method").select_option("lead")
    assert settled(page) == lines(documents, query="Why did costs rise?", method="lead")
    expect(page.locator("#facts")).to_contain_text("method: lead")


def test_documents_can_be_marked_as_read_or_left_out(page):
    documents = gistree.read(REPORTS)
    page.get_by_label("flood.txt").select_option("Already read")
    page.get_by_label("new-barrier.txt").select_option("Left out")
    assert settled(page) == lines(documents[1:4], known=documents[:1])


def test_a_timeline_is_a_choice_that_takes_the_question(page):
    page.get_by_label("Method").select_option("lead")
    page.get_by_label("Task").select_option("Make a timeline")
    expected = gistree.timeline(gistree.read(REPORTS), query="barrier")
    assert go(page, "barrier") == expected.text.split("\n")
    expect(page.locator(".part .heading")).to_have_text([part.heading for part in expected.parts])
    expect(page.locator("#axis button")).to_have_count(len(expected.parts))
    expect(page.get_by_label("Method")).to_be_disabled()


def test_minutes_are_a_choice_and_the_question_and_marks_wait_meanwhile(empty):
    drop(empty, {"fair.txt": MEETING, "old.txt": "Cy: The field is wet.\nDee: The stalls are stored."})
    empty.get_by_label("old.txt", exact=True).select_option("Already read")
    answer = go(empty, "parking")
    empty.get_by_label("Task").select_option("Take minutes")
    empty.reload()
    settled(empty)
    expect(empty.locator("[data-kind=actions] .words")).to_have_text(["I'll pay the deposit by Friday."])
    expect(empty.get_by_label("Question")).to_be_disabled()
    empty.get_by_label("Task").select_option("Summarize")
    assert settled(empty) == answer
    expect(empty.get_by_label("old.txt", exact=True)).to_have_value("known")


def test_matching_by_meaning_finds_an_answer_in_other_words(page):
    # This also downloads the models, which the server never does.
    expected = lines(gistree.read(REPORTS), query="What about the wetlands?", meaning=True)
    assert go(page, "What about the wetlands?") == []
    expect(page.locator("#notices")).to_contain_text("“Match by meaning”")
    page.get_by_label("Match by meaning").check()
    assert settled(page) == expected != []


def test_a_server_without_the_models_says_how_to_get_them(visit, tmp_path):  # noqa: F811
    with serving(REPORTS, "--jobs", 1, env=os.environ | {"HF_HUB_CACHE": str(tmp_path)}) as server:
        page = visit(server.url)
        page.get_by_label("Match by meaning").check()
        go(page, "What about the wetlands?")
        expect(page.get_by_role("alert")).to_contain_text(
            "one question there with gistree summarize --meaning"
        )


def test_clearing_the_question_brings_back_the_general_outline(page):
    general = sentences(page)
    assert go(page, "Why did costs rise?") != general
    page.get_by_label("Question").fill("")
    assert settled(page) == general


def test_the_work_outlasts_a_reload_until_it_is_cleared(empty):
    empty.get_by_role("button", name="Go").click()
    expect(empty.get_by_role("alert")).to_have_text("Add a file or some text first.")
    drop(empty, POOLS)
    paste(empty, "The pool has no lift.")
    settled(empty)
    empty.get_by_label("b.txt", exact=True).select_option("Left out")
    answer = go(empty, "pool")
    empty.locator(".sentence").first.click()
    empty.get_by_label("Text to add").fill("Half a thought")
    empty.reload()
    assert settled(empty) == answer != []
    assert summarized(empty) == ["a.txt", "pasted-1.txt"]
    expect(empty.get_by_label("Question")).to_have_value("pool")
    expect(empty.get_by_label("Text to add")).to_have_value("Half a thought")
    expect(empty.locator("mark.chosen")).to_have_text(answer[0])
    empty.evaluate("() => { window.confirm = () => true; }")
    empty.get_by_role("button", name="Clear everything").click()
    expect(empty.locator("#results")).to_be_hidden()
    empty.reload()
    assert settled(empty) == []
    expect(empty.locator("#inputs li")).to_have_count(0)
    expect(empty.get_by_label("Question")).to_have_value("")


def test_broken_and_huge_files_are_named_and_the_rest_are_summarized(empty):
    bad = {"torn.pdf": "not a PDF", "huge.txt": "dam " * 50_000, "blank.txt": "", "more.txt": "." * 99_500}
    assert drop(empty, bad) == []
    expect(empty.get_by_role("alert")).to_contain_text("nothing to summarize")
    assert drop(empty, POOLS)
    assert summarized(empty) == list(POOLS)
    causes = ["PDF", "it is over this server’s limit of 0.1 MB", "no text", "with the other files"]
    expect(empty.locator("#troubles b")).to_have_text(list(bad))
    expect(empty.locator("#troubles li")).to_contain_text(causes)
    expect(empty.locator("#error")).to_be_empty()
    expect(empty.locator("#inputs .error")).to_contain_text(["torn.pdf", "huge.txt", "blank.txt"])


def test_a_dropped_file_is_read_again_once_it_is_edited(empty, folder):
    drag_in(empty, folder({"a.txt": "The dam leaks."}) / "a.txt")
    folder({"a.txt": "The dam is mended now."})
    assert go(empty) == ["The dam is mended now."]


def test_a_chosen_file_that_the_browser_cannot_read_again_keeps_its_copy(empty, folder):
    path = folder({"a.txt": "The dam leaks."}) / "a.txt"
    choose(empty, path)
    folder({"a.txt": "The dam is mended now."})
    assert go(empty) == ["The dam leaks."]
    expect(empty.locator("#troubles")).to_contain_text("a.txt it has changed")
    assert choose(empty, path) == ["The dam is mended now."]
    expect(empty.locator("#troubles")).to_be_empty()


def test_a_dropped_folder_gives_its_files(empty, folder):
    files = {"inn/a.txt": POOLS["a.txt"], "inn/old/b.txt": POOLS["b.txt"], "inn/.git/config": "Hidden."}
    drag_in(empty, folder(files) / "inn")
    expect(empty.locator("#inputs .name")).to_have_text(["inn/a.txt", "inn/old/b.txt"])
    assert summarized(empty) == ["a.txt", "old/b.txt"]


def test_marks_stay_on_their_documents_when_the_server_starts_again_with_more(visit, folder):  # noqa: F811
    folder({"inn/b.txt": "The pool is cold.", "inn/c.txt": "Dogs are welcome."})
    with serving("inn", "--jobs", 1) as server:
        page = visit(server.url)
        page.locator("#documents summary").click()
        page.get_by_label("b.txt").select_option("Left out")
        settled(page)
    go(page)
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    folder({"inn/a.txt": "Parking is free."})
    with serving("inn", "--jobs", 1, port=server.url.rpartition(":")[2]):
        go(page)
        assert summarized(page) == ["a.txt", "c.txt"]
        page.reload()
        settled(page)
        assert summarized(page) == ["a.txt", "c.txt"]


def test_a_double_click_removes_one_document_and_that_can_be_undone(empty):
    drop(empty, POOLS | {"c.txt": "The lift is broken."})
    empty.get_by_label("Remove a.txt").dblclick()
    settled(empty)
    assert summarized(empty) == ["b.txt", "c.txt"]
    empty.get_by_role("button", name="Undo").click()
    settled(empty)
    assert summarized(empty) == ["a.txt", "b.txt", "c.txt"]


def test_the_page_offers_a_tables_columns_and_a_files_encoding(visit, empty_server, folder):  # noqa: F811
    table = "praise,complaint\nThe pool is warm all year.,The lift is broken most days.\n"
    files = folder({"inn.csv": table, "note.txt": "Café closed, £5 fee.".encode("mac_roman")})
    page = visit(empty_server.url, width=390)
    settled(page)
    choose(page, files / "inn.csv", files / "note.txt")
    expect(page.locator("#troubles .error")).to_be_in_viewport()
    expect(page.locator("#messages")).not_to_contain_text("--")
    page.get_by_label("Column of text of inn.csv").select_option("complaint")
    page.get_by_label("Encoding of note.txt").select_option("Western European (Mac)")
    settled(page)
    page.get_by_label("Length").press("End")
    assert set(sentences(page)) == {"The lift is broken most days.", "Café closed, £5 fee."}
    expect(page.locator("#troubles .error")).to_have_count(0)


def test_files_are_told_apart_and_shown_as_they_are_named(empty):
    odd = 'the "big" 100%22 café; a\\b.txt'
    drop(empty, {"a.txt": POOLS["a.txt"], odd: "The lift is broken."})
    drop(empty, {"a.txt": POOLS["b.txt"]})
    drop(empty, {"a.txt": POOLS["a.txt"]})
    assert (
        summarized(empty) == empty.locator("#inputs .name").all_text_contents() == ["a.txt", odd, "a (2).txt"]
    )


def test_a_comparison_shows_the_side_of_each_document(empty):
    drop(empty, POOLS | {"c.txt": "The lift is broken."})
    empty.get_by_label("Task").select_option("Compare two sets")
    expect(empty.locator("#sides-note")).to_be_visible()
    expect(empty.get_by_role("region", name="Side B").locator(".name")).to_have_text(["b.txt", "c.txt"])
    empty.get_by_label("c.txt", exact=True).select_option("Side A")
    expect(empty.get_by_role("region", name="Side A").locator(".name")).to_have_text(["a.txt", "c.txt"])
    settled(empty)
    expect(empty.locator(".members")).to_have_text(["a.txt · c.txt", "b.txt"])
    expect(empty.locator(".panel", has_text="Particular to side B")).to_contain_text("Dogs are welcome.")


def test_long_work_shows_progress_and_can_be_cancelled(page):
    held = []
    page.route("**/explorer/view", lambda route: held.append(route))
    with page.expect_request("**/explorer/view"):
        page.get_by_role("button", name="Go").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#doing")).to_contain_text("summarizing")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_have_text("Cancelled.")
    expect(page.locator("#work")).to_be_hidden()
    held[0].abort()


def test_text_and_file_names_stay_text(page):
    page.get_by_label("Question").fill("gasket")
    drop(page, {f"{MARKUP}.txt": f"The gasket broke {MARKUP} today.", f"{MARKUP}.pdf": "not a PDF"})
    page.locator(".sentence", has_text="gasket").click()
    for part in "#passages", "#source-title", "#inputs", "#troubles":
        expect(page.locator(part)).to_contain_text(MARKUP)
    assert_no_markup_came_alive(page)

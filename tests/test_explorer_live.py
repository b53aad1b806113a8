"""The page of `gistree serve`, in Chromium."""

import pytest
from browsing import MARKUP, assert_no_markup_came_alive, browser, sentences, visit  # noqa: F401
from playwright.sync_api import expect
from serving import serving
from texts import REPORTS

import gistree

pytestmark = pytest.mark.slow

NAME = "<script>alert(1)</script>.txt"
DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def server():
    with serving(REPORTS, "--jobs", 1, "--max-body", 0.1) as running:
        yield running


@pytest.fixture
def page(visit, server):  # noqa: F811
    page = visit(server.url)
    page.locator("#documents summary").click()
    expect(page.locator("#inputs li")).to_have_count(5)
    return page


def settled(page):
    """The lines, once the server has answered."""
    page.locator("#work").wait_for(state="hidden")
    return sentences(page)


def lines(documents, **options):
    return gistree.summarize(documents, **options).text.split("\n")


def paste(page, text):
    page.get_by_label("Text to add").fill(text)
    page.get_by_role("button", name="Add text").click()


def test_it_opens_on_its_paths_and_takes_a_question_and_a_method(page):
    documents = gistree.read(REPORTS)
    assert sentences(page) == lines(documents)
    page.get_by_label("Question").fill("Why did costs rise?")
    page.keyboard.press("Enter")
    assert settled(page) == lines(documents, query="Why did costs rise?")
    page.get_by_label("Method").select_option("lead")
    assert settled(page) == lines(documents, query="Why did costs rise?", method="lead")
    expect(page.locator("#facts")).to_contain_text("method: lead")


def test_documents_can_be_marked_as_read_or_left_out(page):
    documents = gistree.read(REPORTS)
    page.get_by_label("flood.txt").select_option("Already read")
    page.get_by_label("new-barrier.txt").select_option("Left out")
    assert settled(page) == lines(documents[1:4], known=documents[:1])


def test_an_empty_page_takes_dropped_chosen_and_pasted_text_and_compares_it(visit, folder):  # noqa: F811
    chosen = folder({"b.txt": "The pool is cold. Dogs are welcome."}) / "b.txt"
    with serving("--jobs", 1) as server:
        page = visit(server.url)
        page.get_by_role("button", name="Go").click()
        expect(page.get_by_role("alert")).to_have_text("Add a file or some text first.")
        page.evaluate(DROP, {"a.txt": "The pool is warm. Parking is free."})
        page.locator("#files").set_input_files(chosen)
        paste(page, "The lift is broken.")
        settled(page)
        expect(page.locator("#strips .name")).to_have_text(["a.txt", "b.txt", "pasted-1.txt"])
        page.get_by_label("Remove pasted-1.txt").click()
        page.get_by_label("Task").select_option("Compare two sets")
        settled(page)
        expect(page.locator(".part", has_text="Particular to side A")).to_contain_text("Parking is free.")
        expect(page.locator(".part", has_text="Particular to side B")).to_contain_text("Dogs are welcome.")
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")


@pytest.mark.parametrize(
    ("files", "words"), [({"a.pdf": "not a PDF"}, "a.pdf"), ({"a.txt": "dam " * 50_000}, "limit of 0.1 MB")]
)
def test_an_error_appears_in_words_and_goes_with_its_cause(page, files, words):
    page.evaluate(DROP, files)
    settled(page)
    expect(page.get_by_role("alert")).to_contain_text(words)
    page.get_by_label("Remove a.").click()
    assert settled(page) == lines(gistree.read(REPORTS))
    expect(page.locator("#error")).to_be_empty()


def test_long_work_shows_progress_and_can_be_cancelled(page):
    held = []
    page.route("**/explorer/view", lambda route: held.append(route))
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#doing")).to_contain_text("summarizing, 1 s")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("alert")).to_have_text("Cancelled.")
    expect(page.locator("#work")).to_be_hidden()
    held[0].abort()


def test_text_and_file_names_stay_text(visit, folder):  # noqa: F811
    folder({NAME: f"The dam leaks {MARKUP} badly."})
    with serving(NAME, "--jobs", 1) as server:
        page = visit(server.url)
        expect(page.locator("#inputs .name")).to_have_text([NAME])
        expect(page.locator(".outline")).to_contain_text(MARKUP)
        page.get_by_label("Question").fill("pump")
        page.evaluate(DROP, {f"<script>{NAME}": f"The pump broke {MARKUP} today."})
        settled(page)
        page.locator(".sentence", has_text="pump").click()
        expect(page.locator("mark.chosen")).to_contain_text(MARKUP)
        expect(page.locator("#source-title")).to_have_text(f"<script>{NAME}")
        page.evaluate(DROP, {f"{MARKUP}.pdf": "not a PDF"})
        settled(page)
        expect(page.get_by_role("alert")).to_contain_text(MARKUP)
        assert_no_markup_came_alive(page)

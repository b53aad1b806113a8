"""The page that `--format html` writes, in Chromium with no network."""

import json

import pytest
from browsing import (  # noqa: F401
    MARKUP,
    assert_no_markup_came_alive,
    browser,
    copied,
    numbered,
    output_of,
    press,
    sentences,
    visit,
)
from playwright.sync_api import expect
from texts import CHINESE, MEETING, REPORTS

pytestmark = pytest.mark.slow

ARABIC = "افتتحت البلدية الجسر الجديد. UNESCO تمول صيانة الجسر الجديد. تعبر الحافلات الجسر كل يوم."
CALL = """WEBVTT

00:00:01.000 --> 00:00:04.000
<v Ann>Good morning to you all.

00:12:04.000 --> 00:12:09.000
<v Bob>The pump failed in the flood last week.
"""
GUIDE = "# The mill\n\n" + "\n\n".join(
    f"## {heading}\n\n" + " ".join(f"The {thing} of bay {bay} {state}." for bay in range(1, 13))
    for heading, thing, state in [
        ("Roof", "slate", "lets in rain after a storm"),
        ("Wheel", "paddle", "was carved from oak by the miller"),
        ("Visits", "gallery", "opens to schools each spring"),
    ]
)


@pytest.fixture
def explore(visit, tmp_path):  # noqa: F811
    def open_page(*arguments, command="summarize", **options):
        output_of(command, *arguments, "-o", tmp_path / "page.html")
        return visit((tmp_path / "page.html").as_uri(), offline=True, **options)

    return open_page


def test_the_slider_changes_the_length_and_comes_back(explore):
    page = explore(REPORTS, "--words", 120)
    opening = sentences(page)
    page.get_by_label("Length").fill("3")
    assert len(sentences(page)) == len(opening) + 3 and set(opening) < set(sentences(page))
    page.get_by_label("Length").press("Home")
    assert sentences(page) == opening[:1]
    expect(page.locator("#size")).to_have_text(f"1 line, {len(opening[0].split())} words")
    page.get_by_label("Length").fill("0")
    assert sentences(page) == opening


def test_the_outline_folds_and_a_line_gives_more_detail(explore):
    page = explore(REPORTS, "--words", 120, "--method", "hierarchical")
    opening, numbers = sentences(page), page.locator(".number")
    page.get_by_role("button", name="Fold all").click()
    assert not any("." in number for number in numbers.all_text_contents())
    page.get_by_role("button", name="Unfold all").click()
    page.get_by_label("The lines under 1", exact=True).click()
    assert "1.1" not in numbers.all_text_contents()
    page.get_by_label("The lines under 1", exact=True).click()
    assert "1.1" in numbers.all_text_contents()
    for button in ("More detail", "More detail"):
        before = sentences(page)
        page.get_by_role("button", name=button).first.click()
        assert len(before) < len(set(sentences(page))) == len(sentences(page))
    while page.get_by_role("button", name="Less detail").count():
        page.get_by_role("button", name="Less detail").first.click()
    assert sentences(page) == opening


@pytest.mark.parametrize("flags", [[], ["--embed-sources"]])
def test_a_line_is_highlighted_in_its_source_after_emoji(explore, folder, flags):
    folder(
        {"a.txt": "𝒜 🌊🌊 is how it began.\r\n\r\nRain 🌧️ fell. The 🚧 dam\r\nleaks badly. Then came the sun."}
    )
    page = explore("a.txt", "--query", "dam", "--sentences", 1, *flags)
    page.locator(".sentence").click()
    assert page.locator("mark.chosen").text_content() == "The 🚧 dam\r\nleaks badly."
    expect(page.locator("#passages")).to_contain_text("fell. The 🚧 dam leaks badly. Then came")
    expect(page.locator("#source-place")).to_have_text("line 3")


def test_a_long_source_opens_at_the_sentence_and_can_be_read_on(explore, folder):
    notes = [f"Note {number} is blank." for number in range(500)]
    folder({"a.txt": "\n\n".join([*notes[:350], "The dam leaks.", *notes[350:]])})
    page = explore("a.txt", "--query", "dam", "--sentences", 1, "--embed-sources")
    page.locator(".sentence").click()
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    page.get_by_role("button", name="Later").click()
    expect(page.locator("#passages")).to_contain_text("Note 499")


def test_a_source_gives_its_time_or_its_page(explore, folder):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(folder({"call.vtt": CALL}) / "report.pdf"))
    for text in ("The fair is held in May each year.", "The pump was never tested by the council."):
        canvas.drawString(72, 500, text)
        canvas.showPage()
    canvas.save()
    page = explore("call.vtt", "report.pdf", "--query", "pump", "--sentences", 2)
    for words, place in ("failed", "[12:04] Bob"), ("tested", "page 2"):
        page.locator(".sentence", has_text=words).click()
        expect(page.locator("#source-place")).to_contain_text(place)
        expect(page.locator("mark.chosen")).to_contain_text(words)


def test_a_strip_shows_where_in_its_document_a_line_stands(explore, folder):
    folder(
        {"a.txt": "The fair is in May. Tea is served. Bands play on. The dam leaks.", "b.txt": "It rains."}
    )
    page = explore("a.txt", "b.txt", "--query", "dam", "--sentences", 1)
    expect(page.locator("#strips li")).to_have_text(["a.txt1 line", "b.txt0 lines"])
    strip, tick = page.locator(".strip").first.bounding_box(), page.locator(".tick").bounding_box()
    assert (tick["x"] - strip["x"]) / strip["width"] == pytest.approx(50 / 64, abs=0.01)
    page.locator(".tick").click()
    expect(page.locator("mark.chosen")).to_have_text("The dam leaks.")


def test_a_phrase_marks_and_counts_only_the_sentences_that_hold_all_of_it(explore, folder):
    whole = [
        f"The flood barrier {what}." for what in ("failed", "leaks", "rusts", "sank", "is old", "was dear")
    ]
    folder({"a.txt": " ".join([*whole, "A flood came.", "A flood went.", "One barrier fell."])})
    page = explore("a.txt", "--ratio", 1)
    concept = page.locator(".concept", has_text="flood barrier")
    concept.click()
    expect(concept).to_have_text("flood barrier6")
    expect(page.locator(".row.marked .sentence")).to_have_text(whole)
    expect(page.locator(".tick.marked")).to_have_count(6)
    concept.click()
    expect(page.locator(".marked")).to_have_count(0)


@pytest.mark.parametrize("flags", [[], ["--embed-sources"]])
def test_all_of_a_concepts_sentences_are_gone_through_both_ways_on_a_phone(explore, folder, flags):
    folder({"a.txt": "\n\n".join(f"The pump of gate {name} was tried." for name in range(1, 13))})
    page = explore("a.txt", "--sentences", 1, *flags, width=390)
    page.locator(".concept", has_text="pump").click()
    button = page.get_by_role("button", name="Show the next")
    box = button.bounding_box()
    for number in range(1, 13):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        expect(page.locator("#position")).to_have_text(f"{number} of 12")
        expect(page.locator("#source-place")).to_have_text(f"line {2 * number - 1}")
        text = page.locator("#passages").text_content()
        assert f"gate {number} " in text or (not flags and "--embed-sources" in text)
    expect(button).to_be_in_viewport()
    page.get_by_label("Show the previous").click()
    expect(page.locator("#position")).to_have_text("11 of 12")


def lines_of(*arguments):
    summary = json.loads(output_of("summarize", *arguments, "--format", "json"))
    return [(line["number"], line.get("tidy", line["text"])) for line in summary["sentences"]]


def row(page, number):
    return page.locator(".row", has=page.locator(".number").get_by_text(number, exact=True))


@pytest.mark.parametrize("method", ["learned", "lexrank"])
def test_more_detail_gives_what_expand_gives(explore, method):
    arguments = [REPORTS, "--sentences", 4, "--method", method]
    page = explore(*arguments)
    for number, _ in numbered(page):
        row(page, number).locator(".sentence").press("+")
        assert numbered(page) == lines_of(*arguments, "--expand", number)
        row(page, number).locator(".sentence").press("-")


def test_more_detail_works_after_its_parent_is_folded_or_closed(explore):
    page = explore(REPORTS, "--sentences", 1, "--embed-sources")
    row(page, "1").get_by_text("More detail").click()
    detail = page.locator(".detail .row", has_text="More detail").first.locator(".number").text_content()
    row(page, detail).get_by_text("More detail").click()
    both = numbered(page)
    assert both == lines_of(REPORTS, "--sentences", 1, "--expand", 1, "--expand", detail)
    for button in ("Less detail", "More detail", "The lines under 1", "The lines under 1"):
        row(page, "1").get_by_role("button", name=button).click()
    row(page, detail).get_by_text("More detail").click()
    assert numbered(page) == both


def test_the_lines_of_expand_stay_when_the_page_is_lengthened(explore):
    arguments = [REPORTS, "--sentences", 3, "--expand", 1, "--expand", 1]
    page = explore(*arguments)
    opening = sentences(page)
    assert numbered(page) == lines_of(*arguments) and len(opening) > 6
    for key in ("ArrowRight", "End"):
        page.get_by_label("Length").press(key)
        assert set(opening) <= set(sentences(page))


def test_the_readmes_page_goes_both_ways_and_is_as_it_was_left_after_back(explore):
    page = explore(REPORTS, "--words", 200)
    slider, opening = page.get_by_label("Length"), sentences(page)
    slider.press("End")
    assert len(sentences(page)) > len(opening)
    slider.fill("-2")
    page.locator(".sentence").first.click()
    shorter = sentences(page)
    assert len(shorter) == len(opening) - 2
    page.goto("about:blank")
    page.go_back()
    expect(slider).to_have_value("-2")
    assert sentences(page) == shorter
    expect(page.locator("mark.chosen")).to_have_text(shorter[0])


def test_a_page_made_anew_forgets_the_place_in_the_old_one(explore, tmp_path):
    page = explore(REPORTS, "--words", 200)
    page.get_by_label("Length").fill("-2")
    output_of("summarize", REPORTS, "--sentences", 5, "-o", tmp_path / "page.html")
    page.reload()
    assert len(sentences(page)) == 5


def test_a_few_keys_lead_from_a_line_to_its_source_and_concepts_and_back(explore):
    page = explore(REPORTS, "--words", 120, "--embed-sources")
    opening, focus = sentences(page), page.locator(":focus")
    page.get_by_role("button", name="Copy as Markdown").focus()
    press(page, "Tab", "+")
    assert len(sentences(page)) > len(opening)
    press(page, "ArrowLeft")
    assert not any(number.startswith("1.") for number, _ in numbered(page))
    press(page, "ArrowRight", "-", "ArrowDown", "Enter")
    expect(page.locator("mark.chosen")).to_have_text(opening[1])
    expect(focus).to_have_id("passages")
    press(page, "c", "Enter")
    assert opening[1] in page.locator(".row.marked .words").all_text_contents()
    before = page.locator("#position").text_content()
    press(page, "n")
    expect(page.locator("#position")).not_to_have_text(before)
    press(page, "Escape")
    expect(page.locator("#source")).to_be_hidden()
    expect(focus).to_have_text(opening[1])
    expect(page.locator("#outlines [tabindex='0'], #concepts [tabindex='0']")).to_have_count(2)


def test_what_is_copied_is_the_markdown_format(explore, folder):
    folder({"1. a_b.txt": "The *dam* leaks [badly] by $1. The dam is <mark> & <number>."})
    arguments = [REPORTS, "1. a_b.txt", "--ratio", "1"]
    assert copied(explore(*arguments)) == output_of("summarize", *arguments, "--format", "markdown")


def test_a_deep_path_gives_a_short_title_and_the_question_is_copied(explore, folder):
    path = folder({"a/very/deep/dam.txt": "The dam leaks. Repairs cost 2 million."}) / "a/very/deep/dam.txt"
    expect(explore(path).locator("h1")).to_have_text("dam.txt")
    page = explore(path, "--query", "What is the *cost*?")
    expect(page.locator("header")).to_contain_text("What is the *cost*? dam.txt")
    expect(page.locator(".sentence mark")).to_have_text(["cost"])
    assert copied(page).startswith("# What is the \\*cost\\*?\n\n- **1** Repairs cost 2 million.")


def test_parts_are_headings_that_fold(explore, folder):
    folder({"mill.md": GUIDE})
    page = explore("mill.md", "--sentences", 6)
    expect(page.locator(".part .heading")).to_have_text(["Roof", "Wheel", "Visits"])
    assert copied(page) == output_of("summarize", "mill.md", "--sentences", 6, "--format", "markdown")
    opening = sentences(page)
    page.get_by_role("button", name="Wheel").first.click()
    assert sentences(page) == [text for text in opening if "paddle" not in text] != opening


def test_an_answer_shows_the_heading_that_has_the_questions_words(explore, folder):
    folder({"mill.md": GUIDE})
    page = explore("mill.md", "--query", "What about the roof?", "--sentences", 1)
    expect(page.locator(".notes")).to_contain_text("Under “Roof”")
    expect(page.locator("mark.asked")).to_have_text(["Roof"])


def test_minutes_have_owners_and_tidy_lines_with_the_exact_words_beside_them(explore, folder):
    folder({"fair.txt": MEETING})
    page = explore("fair.txt", command="minutes")
    expect(page.locator("h1")).to_have_text("Minutes: fair.txt")
    expect(page.locator("[data-kind=actions] .tag")).to_have_text(["Owner: Bob", "Due: by Friday"])
    assert copied(page) == output_of("minutes", "fair.txt", "--format", "markdown")
    page.get_by_label("Show the exact words too").check()
    decision = page.locator("[data-kind=decisions]")
    tidy, exact = decision.locator(".words"), decision.locator(".verbatim")
    expect(tidy).to_have_text("We'll go with the hall.")
    expect(exact).to_have_text("Um, we'll go with the the hall.")
    assert exact.bounding_box()["x"] > tidy.bounding_box()["x"] + tidy.bounding_box()["width"]


def test_a_timelines_dates_stand_to_scale_and_lead_to_their_lines(explore, folder):
    events = "The dam cracked on 3 March 2031. Crews came on 4 March 2031. It was mended on 13 March 2031."
    folder({"dam.txt": events})
    page = explore("dam.txt", command="timeline", width=390)
    days = ["2031-03-03Monday", "2031-03-04Tuesday, 1 day later", "2031-03-13Thursday, 9 days later"]
    expect(page.locator(".part h2")).to_have_text(days)
    first, second, last = (dot.bounding_box()["x"] for dot in page.locator("#axis button").all())
    assert (second - first) / (last - first) == pytest.approx(0.1, abs=0.01)
    expect(page.locator("#axis span")).to_have_text(["2031-03-03", "2031-03-13"])
    page.get_by_role("button", name="Fold all").click()
    page.get_by_title("2031-03-13, 1 line").click()
    assert sentences(page) == ["It was mended on 13 March 2031."]


TOLLS = {
    "2031-03-04-a.txt": "The flood in Wexcombe has damaged 300 homes, the council said.",
    "2031-03-06-b.txt": "The flood in Wexcombe has damaged 450 homes, the council said.",
}


def test_a_line_has_its_date_and_a_figure_that_differs_opens_its_source(explore, folder):
    folder(TOLLS)
    page = explore(*TOLLS, "--sentences", 1)
    expect(page.locator(".date")).to_have_text("as of 2031-03-06")
    expect(page.locator(".change mark")).to_have_text("300")
    page.locator(".change").click()
    expect(page.locator("mark.chosen")).to_have_text(TOLLS["2031-03-04-a.txt"])


def test_a_changed_line_shows_what_it_was(explore, folder):
    earlier, later = TOLLS
    folder(TOLLS)
    page = explore(later, "--known", earlier)
    expect(page.locator(".change")).to_have_text(f"Was {TOLLS[earlier]} {earlier} · line 1")


def test_without_scripts_the_page_still_shows_its_outline(explore, folder):
    folder({"mill.md": GUIDE, "b.txt": "The [dam](http://localhost/) leaks <img src=x> badly."})
    with_scripts = explore("mill.md", "--sentences", 6)
    expect(with_scripts.locator("#preview")).to_have_count(0)
    page = explore("mill.md", "--sentences", 6, java_script_enabled=False)
    assert page.locator("h1:visible, h2:visible").all_text_contents() == [
        "The mill",
        "Roof",
        "Wheel",
        "Visits",
    ]
    assert all(text in page.inner_text("body") for text in sentences(with_scripts))
    page = explore("b.txt", "--query", f"dam {MARKUP}", java_script_enabled=False)
    assert MARKUP in page.inner_text("h1") and "<img src=x>" in page.inner_text("#preview")
    assert page.locator("a").count() == 0
    assert_no_markup_came_alive(page)


def test_a_comparison_has_its_parts_and_pairs(explore):
    page = explore(
        REPORTS.parent / "hotels.csv",
        "--group-field",
        "hotel",
        command="compare",
    )
    titles = ["Particular to Corn Mill", "Particular to Station Court", "In both", "Side by side"]
    expect(page.locator(".panel > h2")).to_have_text(titles)
    markdown = copied(page)
    assert all(text in markdown for text in [*titles, *page.locator(".sentence").all_text_contents()])
    page.locator(".pair .sentence").last.click()
    expect(page.locator("mark.chosen")).to_have_text(page.locator(".pair .sentence").last.text_content())


def test_at_a_phones_width_a_line_and_its_source_are_both_in_sight(explore, folder):
    folder({"long" * 40 + ".txt": f"The flood barrier of Wexcombe is at {'x' * 90}."})
    page = explore(REPORTS, ".", "--sentences", 12, width=360)
    page.locator(".sentence").last.click()
    line = page.locator(".row.chosen").bounding_box()
    assert 0 <= line["y"] <= page.locator("#source").bounding_box()["y"] - line["height"]
    expect(page.locator("mark.chosen")).to_be_in_viewport()
    page.get_by_label("Length").press("End")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_dark_mode_is_light_on_dark(explore):
    page = explore(REPORTS, color_scheme="dark")
    red = "(body, name) => Number(getComputedStyle(body)[name].match(/\\d+/))"
    assert (
        page.locator("body").evaluate(red, "backgroundColor")
        < 50
        < 200
        < page.locator("body").evaluate(red, "color")
    )


@pytest.mark.parametrize(
    ("text", "language", "direction"), [(CHINESE, "zh", "ltr"), (ARABIC, "ar", "rtl")], ids=["zh", "ar"]
)
def test_each_line_has_its_language_and_direction(explore, folder, text, language, direction):
    folder({"a.txt": text})
    page = explore("a.txt", "--sentences", 3)
    expect(page.locator(f".sentence:lang({language}):dir({direction})")).to_have_count(3)
    line = page.locator(".sentence").last
    assert (page.locator(".number").last.bounding_box()["x"] > line.bounding_box()["x"]) == (
        direction == "rtl"
    )
    line.click()
    expect(page.locator(f"mark.chosen:dir({direction})")).to_have_text(line.text_content())


def test_among_arabic_and_english_lines_only_the_text_changes_direction(explore, folder):
    folder({"a.txt": ARABIC, "b.txt": ARABIC.replace("الجديد", "القديم"), "c.txt": "The bridge is open."})
    page = explore(".", "--ratio", 1)
    expect(page.locator(".sentence:dir(ltr)")).to_have_text(["The bridge is open."])
    expect(page.locator(".sentence:dir(rtl)")).to_have_count(5)
    expect(page.locator(":is(.row, .notes, .concept, .strip):dir(rtl)")).to_have_count(0)


@pytest.mark.parametrize("flags", [[], ["--embed-sources"]])
def test_text_and_file_names_stay_text(explore, folder, flags):
    # The slash of the closing tag makes a folder.
    name = "<script>alert(1)</script>.txt"
    folder(
        {
            name: f"The dam leaks {MARKUP} badly.",
            "b.jsonl": json.dumps({"id": MARKUP, "text": "The dam is old."}),
        }
    )
    page = explore(name, "b.jsonl", "--id-field", "id", "--query", f"dam {MARKUP}", "--ratio", 1, *flags)
    page.locator(".sentence", has_text="leaks").click()
    for part in ("#title", ".outline", "#passages", "#strips"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("#source-title")).to_have_text(name)
    assert_no_markup_came_alive(page)

"""The page that `--format html` writes, in Chromium with no network."""

import json

import pytest
from browsing import MARKUP, assert_no_markup_came_alive, browser, output_of, sentences, visit  # noqa: F401
from playwright.sync_api import expect
from texts import CHINESE, REPORTS

pytestmark = pytest.mark.slow

ARABIC = "افتتحت البلدية الجسر الجديد. UNESCO تمول صيانة الجسر الجديد. تعبر الحافلات الجسر كل يوم."
CALL = """WEBVTT

00:00:01.000 --> 00:00:04.000
<v Ann>Good morning to you all.

00:12:04.000 --> 00:12:09.000
<v Bob>The pump failed in the flood last week.
"""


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
    page = explore(REPORTS, "--words", 120)
    opening, numbers = sentences(page), page.locator(".number")
    page.get_by_role("button", name="Fold all").click()
    assert not any("." in number for number in numbers.all_text_contents())
    page.get_by_label("The lines under 1", exact=True).click()
    assert "1.1" in numbers.all_text_contents()
    page.get_by_role("button", name="Unfold all").click()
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


def test_a_concept_marks_its_sentences(explore):
    page = explore(REPORTS, "--words", 120, "--embed-sources")
    concept = page.locator("#concepts li li .concept", has_text="pump")
    concept.click()
    marked = page.locator(".row.marked .sentence").all_text_contents()
    assert marked == [text for text in sentences(page) if "pump" in text] != []
    expect(page.locator(".tick.marked")).to_have_count(6)
    seen = set()
    for _ in range(6):
        page.get_by_role("button", name="Show the next").click()
        seen.add(page.locator("mark.chosen").text_content())
    assert len(seen) == 6 and all("pump" in text for text in seen)
    concept.click()
    expect(page.locator(".marked")).to_have_count(0)


def test_the_keyboard_alone_will_do(explore):
    page = explore(REPORTS, "--words", 120)
    opening, focus = sentences(page), page.locator(":focus")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Tab", "Tab", "Tab", "ArrowLeft")
    assert opening[1] not in sentences(page)
    press("ArrowRight", "+")
    assert len(sentences(page)) > len(opening)
    press("-", "ArrowDown", "Enter")
    expect(page.locator("mark.chosen")).to_have_text(opening[1])
    press("Escape")
    expect(page.locator("#source")).to_be_hidden()
    expect(focus).to_have_text(opening[1])


def test_what_is_copied_is_the_markdown_format(explore, folder):
    folder({"a_b.txt": "The *dam* leaks [badly]. The dam is <old> & weak."})
    arguments = [str(REPORTS), "a_b.txt", "--ratio", "1"]
    page = explore(*arguments, permissions=["clipboard-read"])
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    markdown = output_of("summarize", *arguments, "--format", "markdown")
    assert page.evaluate("navigator.clipboard.readText()") == markdown


def test_a_comparison_has_its_parts_and_pairs(explore):
    page = explore(
        REPORTS.parent / "hotels.csv",
        "--group-field",
        "hotel",
        command="compare",
        permissions=["clipboard-read"],
    )
    titles = ["Particular to Corn Mill", "Particular to Station Court", "In both", "Side by side"]
    expect(page.locator(".part h2")).to_have_text(titles)
    page.get_by_role("button", name="Copy as Markdown").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert all(text in copied for text in [*titles, *page.locator(".sentence").all_text_contents()])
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

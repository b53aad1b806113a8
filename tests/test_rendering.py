import html
import json
import unicodedata
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from texts import CHINESE

from gistree import Document, Part, concept_tree, overview, summarize
from gistree.reports.rendering import FORMATS

DAMS = summarize(
    [
        Document("The old dam leaks at its base.", id="a.txt"),
        Document("\nThe dam is shut.\n" * 2, id="b.txt"),
    ],
    method="lead",
    sentences=2,
)
DAMS = replace(DAMS, sentences=(DAMS.sentences[0], replace(DAMS.sentences[1], number="1.1", parent="1")))


def test_the_outline_is_wrapped_indented_and_footnoted():
    assert FORMATS["outline"](DAMS, 28).splitlines() == [
        "1  The old dam leaks at its",
        "   base. [1]",
        "   1.1  The dam is shut. [2]",
        "",
        "a.txt: [1] line 1",
        "b.txt: [2] line 2 (also",
        "    b.txt:4)",
    ]


def test_one_documents_footnotes_name_the_section():
    summary = summarize(Document("Costs\n\nThe dam leaks.", id="a.txt"))
    assert FORMATS["outline"](summary, 0).endswith("a.txt: [1] line 3, “Costs”")


def test_chinese_is_wrapped_by_columns():
    lines = FORMATS["outline"](summarize(CHINESE, ratio=1, depth=2), 30).splitlines()
    widths = [sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in lines]
    assert 26 < max(widths) <= 30


def test_markdown_is_a_nested_list():
    html = MarkdownIt().render(FORMATS["markdown"](DAMS, 0))
    assert "[1]\n<ul>\n<li><strong>1.1</strong> The dam is shut. [2]</li>" in html


def test_users_text_does_not_become_markup():
    text = "See <img src=x> and [this](http://example.org) or *that* now."
    html = MarkdownIt().render(FORMATS["markdown"](summarize(Document(text, id="<b>_a_")), 0))
    assert "See &lt;img src=x&gt; and [this](http://example.org) or *that* now." in html
    assert "&lt;b&gt;_a_: [1] line 1" in html


@pytest.mark.parametrize("render", [*FORMATS.values(), lambda summary, width: str(summary)])
def test_control_characters_never_reach_the_terminal(render):
    document = Document("The dam \x1b[2J leaks \x9b \x07 \u202e \ud800 badly.", id="a\x1b]0;x\x07")
    output = render(summarize(document), 80)
    assert "leaks" in output
    assert output.replace("\n", "").isprintable()


def test_json_keeps_control_characters_as_data():
    text = "The dam \x1b \x9b leaks."
    assert json.loads(FORMATS["json"](summarize(text), 0))["text"] == text


def in_parts():
    summary = summarize(
        Document("Dams leak.\n\nCats purr.\n\nRain fell.", id="1. a", title="Notes <b>"),
        ratio=1,
        method="lead",
    )
    lines = [replace(line, part=part) for line, part in zip(summary.sentences, [None, 0, 0], strict=True)]
    return replace(summary, sentences=tuple(lines), parts=(Part(heading="Pets *and* rain", kind="section"),))


def test_parts_stand_under_the_title_and_a_file_is_named_once():
    assert FORMATS["outline"](in_parts(), 0).splitlines() == [
        *("Notes <b>", "", "1  Dams leak. [1]", ""),
        *("Pets *and* rain", "2  Cats purr. [2]", "3  Rain fell. [3]", ""),
        "1. a: [1] line 1; [2] line 3; [3] line 5",
    ]


def test_every_format_shows_parts():
    summary = in_parts()
    html = MarkdownIt().render(FORMATS["markdown"](summary, 0))
    assert "<h1>Notes &lt;b&gt;</h1>" in html
    assert "<h2>Pets *and* rain</h2>" in html
    assert "<li>1. a: [1] line 1;" in html
    assert FORMATS["text"](summary, 0) == "Dams leak.\n\nCats purr.\nRain fell."
    assert str(summary).splitlines()[1] == "Pets *and* rain"
    data = summary.to_dict()
    assert data["parts"] == [{"heading": "Pets *and* rain", "kind": "section"}]
    assert [line["part"] for line in data["sentences"]] == [None, 0, 0]


def test_a_notebook_shows_the_outline_as_text():
    assert "1 A &lt;b&gt; tag leaks. [0:1]" in summarize("A <b> tag leaks.")._repr_html_()
    for report in overview, concept_tree:
        result = report(["The dam leaks <badly>. The dam is old.", "The dam leaks at night."])
        assert html.escape(str(result)) in result._repr_html_()

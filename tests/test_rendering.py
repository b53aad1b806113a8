import json
import unicodedata

import pytest
from markdown_it import MarkdownIt
from texts import CHINESE

from gistree import Document, summarize
from gistree.reports.rendering import FORMATS

DAMS = summarize(
    [
        Document("The old dam leaks at its base.", id="a.txt"),
        Document("\nThe dam is shut.\n" * 2, id="b.txt"),
    ],
    method="lead",
    sentences=2,
)


def test_the_outline_is_wrapped_indented_and_footnoted():
    assert FORMATS["outline"](DAMS, 28).splitlines() == [
        "1  The old dam leaks at its",
        "   base. [1]",
        "   1.1  The dam is shut. [2]",
        "",
        "[1] a.txt:1",
        "[2] b.txt:2 (also b.txt:4)",
    ]


def test_one_documents_footnotes_name_the_section():
    summary = summarize(Document("Costs\n\nThe dam leaks.", id="a.txt"))
    assert FORMATS["outline"](summary, 0).endswith("[1] a.txt:3, “Costs”")


def test_chinese_is_wrapped_by_columns():
    lines = FORMATS["outline"](summarize(CHINESE, ratio=1), 30).splitlines()
    widths = [sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in lines]
    assert 26 < max(widths) <= 30


def test_markdown_is_a_nested_list():
    html = MarkdownIt().render(FORMATS["markdown"](DAMS, 0))
    assert "[1]\n<ul>\n<li><strong>1.1</strong> The dam is shut. [2]</li>" in html


def test_users_text_does_not_become_markup():
    text = "See <img src=x> and [this](http://example.org) or *that* now."
    html = MarkdownIt().render(FORMATS["markdown"](summarize(Document(text, id="<b>_a_")), 0))
    assert "See &lt;img src=x&gt; and [this](http://example.org) or *that* now." in html
    assert "&lt;b&gt;_a_:1" in html


@pytest.mark.parametrize("render", [*FORMATS.values(), lambda summary, width: str(summary)])
def test_control_characters_never_reach_the_terminal(render):
    document = Document("The dam \x1b[2J leaks \x9b \x07 \u202e \ud800 badly.", id="a\x1b]0;x\x07")
    output = render(summarize(document), 80)
    assert "leaks" in output
    assert output.replace("\n", "").isprintable()


def test_json_keeps_control_characters_as_data():
    text = "The dam \x1b \x9b leaks."
    assert json.loads(FORMATS["json"](summarize(text), 0))["text"] == text

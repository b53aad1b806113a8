import pytest

import gistree


@pytest.fixture
def read(folder):
    def read_markdown(text):
        folder({"a.md": text})
        (document,) = gistree.read("a.md")
        return document

    return read_markdown


@pytest.fixture
def lines(read):
    return lambda text: gistree.summarize(read(text), ratio=1, method="lead", order="source").sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It traps 10<sup>-6</sup> metres on 40 m<sup>2</sup>.", ["It traps 10⁻⁶ metres on 40 m²."]),
        ("The fee is <del>450</del> 400 now.", ["The fee is 400 now."]),
        ("The area is $a*b*c$ at most.", ["The area is $a*b*c$ at most."]),
        ("<div><p>The dam broke</p><p>People left</p></div>", ["The dam broke", "People left"]),
        ("<SCRIPT>\nThe code runs.\n</SCRIPT>\n\nThe dam broke.", ["The dam broke."]),
        ("<div><style>p { color: red }</style>The dam broke.</div>", ["The dam broke."]),
        ("The dam broke.[^a]\n\n[^a]: The mayor said so.\n\n$$\nx = 2\n$$", ["The dam broke."]),
        ("The dam broke.[^a]\n\n[^a]: Ibid.", ["The dam broke."]),
        ("- [The dam](#the-dam)\n\nThe dam broke.", ["The dam broke."]),
        ("- " * 200 + "The key is here.\n\nThe gate locks.", ["The key is here.", "The gate locks."]),
        ("---\nUpdate: the dam broke.\nPeople left.\n\n---\n", ["Update: the dam broke.", "People left."]),
        ("---\nUpdate: the dam broke.\n\n---\n", ["Update: the dam broke."]),
        ("---\ntags:\n- dams\n---\nThe dam broke.", ["The dam broke."]),
        ('!!! warning "Stop"\n\n    The dam *broke*.\n\nRun:\n\n    open\n', ["The dam broke.", "Run:"]),
        ("!!! note\n    The dam broke.\n\n:::tip\nPeople left.\n:::", ["The dam broke.", "People left."]),
        ("Give <Note>a</Note> List<String> or<br>a <path>.", ["Give a List<String> or a <path>."]),
        ("It is 1<sup>1</sup>&frasl;<sub>2</sub> inches.", ["It is 1¹⁄₂ inches."]),
    ],
    ids=range(17),
)
def test_markup_goes_and_meaning_stays(lines, text, sentences):
    assert [line.text for line in lines(text)] == sentences


def test_a_list_of_any_depth_is_read_to_its_end(read):
    items = [f"Step {number} is done." for number in range(60)]
    text = "".join(f"{'  ' * depth}- {item}\n" for depth, item in enumerate(items))
    assert read(f"{text}\nThe gate locks.").text.split("\n\n") == [*items, "The gate locks."]


@pytest.mark.parametrize(
    "wrapped",
    [
        "[page](\nhttps://a.org)",
        '[page](https://a.org "a\ntitle")',
        "`the\npage`",
        "<b\nid=a>page</b>",
        "![a\nb](c)",
    ],
)
@pytest.mark.parametrize("rest", [" today.", "\nof today.", "."])
def test_lines_are_counted_past_markup_that_wraps(lines, wrapped, rest):
    _, second = lines(f"See the new {wrapped}{rest}\nFares rise in April.")
    assert (second.text, second.line) == ("Fares rise in April.", 3 + rest.count("\n"))


def test_blocks_have_kinds_and_levels(read):
    document = read(
        "# Dams\n\n### Costs\n\n> It will stand.\n\n<figure><figcaption>The dam</figcaption></figure>\n"
        "<table>\n<tr><th>Dam</th><th>Cost</th></tr>\n<tr><td><p>East</p></td><td>2</td></tr></table>"
    )
    assert [(each.kind, each.level, document.text[each.start : each.end]) for each in document.blocks] == [
        ("heading", 1, "Dams"),
        ("heading", 3, "Costs"),
        ("quotation", 0, "It will stand."),
        ("caption", 0, "The dam"),
        ("table", 0, "Dam | Cost"),
        ("table", 0, "East | 2"),
    ]


TURNS = [
    "Ana: I want to replace the two oldest vans.",
    "Raj: We can afford only one this year.",
    "Ana: Our fuel bill rose by a fifth.",
    "Raj: I will ask for new quotes.",
]


def test_a_heading_in_notes_ends_the_turn(lines):
    parts = ["## Vans", *TURNS[:2], "## Fuel", *TURNS[2:], "## Plans", "The depot will buy one van."]
    assert [(line.section, line.speaker, line.line) for line in lines("\n\n".join(parts))] == [
        ("Vans", "Ana", 3),
        ("Vans", "Raj", 5),
        ("Fuel", "Ana", 9),
        ("Fuel", "Raj", 11),
        ("Plans", None, 15),
    ]


def test_a_bare_name_over_a_list_is_its_speaker(lines):
    *turns, last = lines("".join(f"- {turn}\n" for turn in TURNS) + "- Lena\n  - I will draw up the rota.")
    assert (len(turns), last.speaker, last.text) == (4, "Lena", "I will draw up the rota.")

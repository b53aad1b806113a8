"""The tools of `gistree mcp`, without the protocol."""

import re

import pytest
from reportlab.pdfgen.canvas import Canvas

from gistree import GistreeError, InputError
from gistree.integrations.folders import Folders
from gistree.integrations.tools import Tools
from gistree.readers.file import ReadOptions

GUIDE = """\
# Guide

The pump moves river water away from the town in a flood.

## Repairs

The pump needs a new seal every spring. A worn seal lets river water into the motor of the pump.
Spare seals for the pump are kept in the north shed.

```sh
pumpctl stop
```
"""
FILES = {
    "docs/guide.md": GUIDE,
    "docs/news/fair.txt": "The town fair opens in May.\n\nTickets for the fair cost four pounds each.\n",
    "docs/.secret.txt": "The password is swordfish.",
    "private/pay.txt": "The password is swordfish.",
    "docs-old/pay.txt": "The password is swordfish.",
}


def serve(*names, exclude=(), **options):
    return Tools(Folders(names, exclude, ReadOptions(**options)))


@pytest.fixture
def tools(folder):
    folder(FILES)
    return serve("docs")


def test_a_folder_is_outlined_and_listed(tools):
    text = tools.summarize()
    assert re.search(r"^ *[\d.]+ .*pump.* \[guide\.md:\d+ @\d+\]$", text, re.M)
    assert text.endswith("2 files:\nguide.md\nnews/fair.txt")
    assert "pump" not in tools.summarize("news")


def test_every_citation_opens_at_its_sentence(tools):
    lines = re.findall(r"^ *[\d.]+ (.*) \[(.*):\d+ @(\d+)\]$", tools.summarize(), re.M)
    assert len(lines) > 2
    for sentence, path, start in lines:
        assert tools.read_source(path, start=int(start)).splitlines()[1].startswith(sentence)


def test_a_question_is_answered_or_refused(tools):
    assert "cost four pounds" in tools.ask("What do tickets cost?").splitlines()[1]
    assert tools.ask("Who invented zeppelins?", "guide.md").startswith("Note: nothing")


def test_further_questions_are_answered_as_the_first_would_be(tools, folder):
    folder(
        {"docs/plans.md": "# Plans\n\n| Plan | Price |\n|---|---|\n| Solo | 10 euros |\n| Team | 40 euros |"}
    )
    outline = tools.summarize().splitlines()[1:]
    for question in "How much is the Team plan?", "pumpctl", "Where are spare seals kept?":
        assert tools.ask(question).splitlines()[1:] == serve("docs").ask(question).splitlines()[1:]
    assert "Plan: Team; Price: 40 euros [plans.md:6 " in tools.ask("How much is the Team plan?")
    assert tools.summarize().splitlines()[1:] == outline


def test_a_line_of_any_recent_outline_is_expanded_again_and_again(tools):
    tools.summarize("guide.md", words=14)
    tools.summarize("news")
    once = tools.expand("1", outline=1, sentences=1).splitlines()
    twice = tools.expand(1, outline=1, sentences=1).splitlines()
    assert (len(once), len(twice)) == (3, 4)
    assert twice[:3] == once
    assert "pump" not in tools.expand("1")


def test_a_source_is_read_with_its_structure(tools, folder):
    assert "## Repairs\n\nThe pump needs" in tools.read_source("guide.md")
    assert "```\npumpctl stop\n```" in tools.read_source("guide.md")
    folder({"docs/call.vtt": "WEBVTT\n\n01:05.000 --> 01:07.000\n<v Ann>We open on Friday.\n"})
    assert "[01:05] Ann: We open on Friday." in tools.read_source("call.vtt")


def test_a_source_is_read_from_a_line_or_a_page(tools):
    assert tools.read_source("news/fair.txt", line=3).splitlines()[1].startswith("Tickets")
    assert tools.read_source("guide.md", line=8).splitlines()[1].startswith("The pump needs")
    pages = Canvas("docs/report.pdf")
    for sentence in "The pump failed before the flood.", "Crews came to mend the gate on Monday.":
        pages.drawString(72, 500, sentence)
        pages.showPage()
    pages.save()
    assert tools.read_source("report.pdf", page=2).splitlines()[1].startswith("Crews came")


@pytest.mark.parametrize("characters", [1, 7, 40])
def test_reading_on_gives_all_of_a_file_once(tools, folder, characters):
    rows = ["The fan is loud.", "It was cheap, and it came early.", "我们很喜欢这台风扇。"]
    folder({"docs/reviews.csv": "text\n" + "\n".join(f'"{row}"' for row in rows)})
    place, read = ("reviews.csv", "0"), ""
    while place:
        text = tools.read_source(place[0], start=int(place[1]), characters=characters)
        read += re.sub(r"\[.*\]", "", text)
        place = next(iter(re.findall(r"path=(\S+) start=(\d+)", text)), None)
    assert "".join(read.split()) == "".join("".join(rows).split())


def test_a_changed_file_is_read_again(tools, folder):
    tools.ask("What do tickets cost?")
    folder({"docs/news/fair.txt": "Tickets now cost nine pounds."})
    assert "nine pounds" in tools.ask("What do tickets cost?")


def test_nothing_outside_the_folders_is_read_or_named(folder):
    root = folder(FILES | {"docs/drafts/pay.txt": "The password is swordfish."})
    (root / "docs/file-link.txt").symlink_to(root / "private/pay.txt")
    (root / "docs/folder-link").symlink_to(root / "private")
    (root / "docs/up").symlink_to(root)
    tools = serve("docs", exclude=["drafts"])
    everything = tools.summarize(words=1000) + tools.summarize("..") + tools.ask("password")
    assert "skipped file-link.txt: a link that leads outside" in everything
    assert not re.search("swordfish|pay.txt", everything)
    names = "file-link.txt folder-link folder-link/pay.txt up/private/pay.txt ../private/pay.txt ../docs-old"
    for name in [
        *names.split(),
        str(root / "private/pay.txt"),
        "../*/pay.txt",
        ".secret.txt",
        "drafts/pay.txt",
    ]:
        for call in tools.summarize, tools.read_source:
            with pytest.raises(InputError, match=r"not among|hidden"):
                call(name)


def test_several_folders_are_told_apart_and_a_link_among_them_is_followed(folder):
    root = folder({"a/notes.txt": "The pump failed.", "b/notes.txt": "The gate held.", "c/notes.txt": "No."})
    (root / "a/other.txt").symlink_to(root / "b/notes.txt")
    tools = serve("a", "b")
    assert tools.summarize().endswith("2 files:\na/notes.txt\nb/notes.txt")
    for name in "b/notes.txt", "a/other.txt", str(root / "b/notes.txt"):
        assert "The gate held." in tools.read_source(name)
    with pytest.raises(InputError, match="not among"):
        tools.read_source("c/notes.txt")


def test_a_long_listing_gives_folders_in_place_of_files(folder):
    folder({f"docs/{part}/{number}.txt": "The pump failed." for part in "ab" for number in range(30)})
    assert serve("docs").summarize().endswith("60 files:\na/ (30 files)\nb/ (30 files)")


def test_files_that_cannot_be_read_are_named_with_the_cause(tools, folder):
    folder({"docs/broken.pdf": "no pdf", "docs/talk.mp3": "no sound", "docs/tool.exe": "MZ"})
    text = tools.summarize()
    assert all(f"skipped {name}: " in text for name in ("broken.pdf", "talk.mp3", "tool.exe"))
    with pytest.raises(InputError, match=r"does not read \.exe"):
        tools.read_source("tool.exe")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda tools: tools.expand("1"), "no outline yet"),
        (lambda tools: tools.summarize(words=0), "words must be"),
        (lambda tools: tools.ask(" "), "empty"),
        (lambda tools: tools.read_source("news"), "is a folder"),
        (lambda tools: tools.read_source("a\0b"), "not among"),
        (lambda tools: tools.read_source("guide.md:3 @7"), "path alone, as guide.md,"),
        (lambda tools: tools.read_source("guide.md", start=9999), "start must be"),
        (lambda tools: tools.read_source("guide.md", page=2), "has no pages"),
        (lambda tools: tools.read_source("guide.md#2"), "holds 1"),
        (lambda tools: serve("docs/guide.md"), "not a folder"),
        (lambda tools: serve("docs", max_size=0.00025).summarize(), "over the limit"),
    ],
)
def test_a_wrong_call_names_its_cause(tools, call, cause):
    with pytest.raises(GistreeError, match=cause):
        call(tools)

"""What a page holds. Its behaviour in a browser is in test_explorer_browser.py and test_explorer_live.py."""

import json
import re
from pathlib import Path

import pytest
from browsing import output_of
from texts import REPORTS

import gistree
from gistree.batch.tasks import Task
from gistree.document import DocumentList
from gistree.engine import preparing
from gistree.web.explorer import page, sources, view

HOTELS = REPORTS.parent / "hotels.csv"


def task_of(documents, query=None, **limit):
    return Task(DocumentList(documents), query, None, limit)


def view_in(text):
    return json.loads(re.search(r'id="view">(.*?)</script>', text)[1])


def outlines(shown, panel=0):
    """For each length, its lines with their numbers."""
    return [
        [(number, shown["lines"][index]) for run in outline["runs"] for number, index in run["rows"]]
        for outline in shown["panels"][panel]["outlines"]
    ]


def opening(shown, panel=0):
    return [
        (number, line["text"]) for number, line in outlines(shown, panel)[shown["panels"][panel]["opening"]]
    ]


def key(line):
    return f"{line['document']}:{line['start']}"


def details(shown, line):
    return [shown["lines"][index] for index in shown["details"].get(key(line), [])]


def numbered(summary):
    return [(line["number"], line["text"] + "…" * ("cut" in line)) for line in summary["sentences"]]


def held(shown):
    return [passage["text"] for each in shown["documents"].values() for passage in each["passages"]]


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--words 50 --fill",
        "--query cost --sentences 3 --order source",
        "--words 120 --method hierarchical --depth 2",
        f"--ratio 1 --known {REPORTS / '2031-03-04-flood.txt'}",
    ],
)
def test_a_page_opens_on_the_lines_of_the_other_formats(options):
    arguments = ["summarize", REPORTS, *options.split(maxsplit=3 if "known" in options else -1), "--format"]
    expected = numbered(json.loads(output_of(*arguments, "json")))
    assert expected
    assert opening(view_in(output_of(*arguments, "html"))) == expected


@pytest.mark.parametrize("sides", [[HOTELS, "--group-field", "hotel"], sorted(REPORTS.iterdir())[::3]])
def test_a_comparison_opens_on_its_three_parts_and_its_pairs(sides):
    expected = json.loads(output_of("compare", *sides, "--words", 40, "--format", "json"))
    shown = view_in(output_of("compare", *sides, "--words", 40, "--format", "html"))
    assert shown["names"] == [Path(name).name for name in expected["names"]]
    assert [opening(shown, part) for part in range(3)] == [
        numbered(expected[each]) for each in ("a", "b", "common")
    ]
    pairs = [(aspect, *(shown["lines"][index]["text"] for index in two)) for aspect, *two in shown["pairs"]]
    assert pairs == [(each["aspect"], each["a"]["text"], each["b"]["text"]) for each in expected["pairs"]]


def test_each_side_of_a_comparison_grows_only_by_its_own_sentences():
    documents = gistree.read(HOTELS, group_field="hotel")
    shown = view(Task(documents, None, None, {"sentences": 2}, kind="compare"), embed_sources=True)
    for side in (0, 1):
        longest = [line for _, line in outlines(shown, side)[-1]]
        more = [each for line in longest for each in details(shown, line)]
        assert len(longest) > 2 and more
        assert {shown["documents"][line["document"]]["side"] for line in longest + more} == {side}


@pytest.mark.parametrize("method", [None, "lexrank"])
def test_each_length_adds_a_line_to_the_one_before(method):
    shown = view(task_of(gistree.read(REPORTS), words=80), embed_sources=True, method=method)
    lengths = [{key(line) for _, line in outline} for outline in outlines(shown)]
    assert list(map(len, lengths)) == list(range(1, 38))
    assert all(map(set.issubset, lengths, lengths[1:]))


@pytest.mark.parametrize(("method", "query"), [(None, None), ("lexrank", None), (None, "flood costs")])
def test_each_lines_details_are_those_of_expand(method, query):
    documents = gistree.read(REPORTS)
    shown = view(task_of(documents, query, words=120), embed_sources=False, method=method)
    plain = [text for _, text in opening(shown)]
    for number, line in outlines(shown)[shown["panels"][0]["opening"]]:
        more = gistree.summarize(documents, words=120, query=query, method=method, expand=number)
        added = [each.text for each in more.sentences if each.text not in plain]
        assert [each["text"] for each in details(shown, line)] == added
    assert shown["details"]


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        (
            "Repairs to the Pump's housing cost a lot, as pumpkins do.",
            "What did repairing cost?",
            ["Repairs", "cost"],
        ),
        ("The pump failed, and pumpkins grew by the pumps.", "pump", ["pump", "pumps"]),
        ("程序出错时会抛出异常。", "异常", ["异常"]),
    ],
)
def test_the_questions_words_are_found_in_its_answer(text, query, marked):
    [line] = view(task_of([gistree.Document(text)], query), embed_sources=True)["lines"]
    assert ("".join(line["pieces"]), line["pieces"][1::2]) == (text, marked)


def test_whole_sources_are_in_a_page_only_on_request(folder):
    filler = "\n\n".join(f"Footnote {number} is blank." for number in range(300))
    folder({"dam.txt": f"The dam leaks.\n\nCrews seal the dam.\n\n{filler}", "old.txt": "Hush-hush matters."})
    arguments = "summarize", "dam.txt", "--query", "dam", "--known", "old.txt", "-o", "page.html"
    for flags, is_whole in ((), False), (["--embed-sources"], True):
        output_of(*arguments, *flags)
        text = (folder({}) / "page.html").read_text()
        assert "Footnote 1 " in text and "Hush" not in text
        assert ("Footnote 150 " in text) == is_whole


def test_the_excerpts_of_a_short_input_do_not_add_up_to_all_of_it():
    documents = gistree.read(REPORTS)
    shown = view(task_of(documents, sentences=3), embed_sources=False)
    assert len(set(map(key, shown["lines"]))) <= shown["counts"]["sentences"] // 2
    assert sum(map(len, held(shown))) < 0.75 * sum(len(each.text) for each in documents)


def test_a_page_of_many_documents_stays_small(monkeypatch):
    monkeypatch.setattr(sources, "_MOST_EMBEDDED", 30_000)
    documents = [
        gistree.Document(f"Pump {each} failed at gate {each % 7} in the flood.") for each in range(1500)
    ]
    shown = view(task_of(documents), embed_sources=True)
    assert len(page(shown, live=False)) < 400_000
    assert "are not here in full" in shown["notices"][-1]
    assert all(shown["documents"][line["document"]]["passages"] for line in shown["lines"])


def test_a_very_long_summary_has_a_few_dozen_lengths():
    text = " ".join(f"Pump {each} failed." for each in range(150))
    shown = view(task_of([gistree.Document(text)], ratio=1), embed_sources=False, method="lead")
    assert len(opening(shown)) == 150
    assert 20 < len(outlines(shown)) <= 41


@pytest.mark.parametrize(
    ("text", "query", "notice"), [("", None, "no sentences"), ("Dams leak.", "tea", "matches")]
)
def test_with_nothing_to_say_a_view_gives_the_reason(text, query, notice):
    shown = view(task_of([gistree.Document(text)], query), embed_sources=True)
    assert opening(shown) == shown["concepts"] == []
    assert notice in shown["notices"][0]


@pytest.mark.parametrize(
    ("options", "cause"), [("--embed-sources", "needs --format html"), ("--each --format html", "--each")]
)
def test_options_that_do_not_go_together_are_refused(run, options, cause):
    done = run("summarize", REPORTS, *options.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    "command",
    [["summarize", REPORTS], ["compare", HOTELS, "--group-field", "hotel"]],
    ids=lambda command: command[0],
)
@pytest.mark.parametrize("method", ["learned", "lexrank"])
def test_a_page_analyses_its_input_once(command, method, monkeypatch):
    analysed, analyze = [], preparing.analyze

    def counting(documents, *others):
        analysed.extend(document.id for document in documents)
        return analyze(documents, *others)

    monkeypatch.setattr(preparing, "analyze", counting)
    shown = view_in(output_of(*command, "--method", method, "--format", "html"))
    assert len(analysed) == shown["counts"]["documents"]
    assert shown["details"]

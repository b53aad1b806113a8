"""Summaries of what is new."""

import json

import pytest
from texts import REPORTS, codes

import gistree
from gistree import summarize

KNOWN = "The flood closed 3 roads in Wexcombe on Monday."


@pytest.mark.parametrize(
    "text",
    [
        KNOWN,
        "On Monday, 3 roads in Wexcombe were closed by the flood.",
        "Three Wexcombe roads were shut because of Monday's flooding, officials said.",
        "The flood closed roads in Wexcombe.",
    ],
)
def test_the_same_fact_in_other_words_is_not_new(text):
    summary = summarize(text, known=KNOWN)
    assert (summary.text, codes(summary)) == ("", ["nothing-new"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (KNOWN, "The flood closed 9 roads in Wexcombe on Monday."),
        (KNOWN, "The flood closed four roads in Wexcombe on Monday."),
        (KNOWN, "The flood closed 3 roads in Wexcombe on Friday."),
        (KNOWN, "The flood didn't close 3 roads in Wexcombe on Monday."),
        (KNOWN, "The flood closed 3 schools in Wexcombe on Monday."),
        (KNOWN, "The flood closed 3 roads in Wexcombe on Monday and killed a driver."),
        ("The bridge is not safe.", "The bridge is safe."),
        ("The bridge opens in June.", "The bridge opens in May."),
        ("The bridge opens on 2031-03-04.", "The bridge opens on 2031-04-03."),
        ("Prices rose by 5% in March.", "Prices fell by 5% in March."),
        ("Prices went up in March.", "Prices went down in March."),
        ("It closed 3 roads and 9 bridges.", "It closed 9 roads and 3 bridges."),
        ("Die Brücke ist seit Montag offen.", "Die Brücke ist seit Montag nicht offen."),
        ("Die Brücke ist seit Montag nicht offen.", "Die Brücke ist seit Montag offen."),
        ("Le pont ne sera pas ouvert cette semaine.", "Le pont sera ouvert cette semaine."),
        ("Growth was 2.5% last year.", "Growth was -2.5% last year."),
        ("The firm failed to pay the fine.", "The firm paid the fine."),
        ("The suspect was nearly killed.", "The suspect was killed."),
        ("If the dam fails, the town floods.", "The dam failed."),
        ("Staff may wear masks.", "Staff must wear masks."),
        ("The bridge is open but the school is not open.", "The bridge is not open but the school is open."),
        ("洪水关闭了三条道路。", "洪水关闭了九条道路。"),
        ("大桥明天开放。", "大桥明天不开放。"),
    ],
)
def test_a_changed_number_date_or_negation_is_new(old, new):
    assert summarize(f"{old} {new}", known=old, sentences=5).text == new


@pytest.mark.parametrize("method", ["learned", "hierarchical", "lead"])
def test_no_method_repeats_the_known_documents(method):
    documents = gistree.read(REPORTS)
    summary = summarize(documents, known=documents[:3], method=method, ratio=1)
    assert {line.document for line in summary.sentences} == {3, 4}


def test_a_query_may_have_no_news():
    summary = summarize(f"{KNOWN} Schools reopen today.", known=KNOWN, query="Which roads are closed?")
    assert codes(summary) == ["nothing-new"]


def test_with_nothing_known_it_is_a_plain_summary():
    assert summarize(KNOWN, known=[]) == summarize(KNOWN)
    summary = summarize(KNOWN, known="...")
    assert (summary.text, codes(summary)) == (KNOWN, ["nothing-known"])


def test_the_flag_takes_every_path_after_it(run, folder):
    folder({"new.txt": f"{KNOWN} Rain fell. Crews came.", "a.txt": KNOWN, "b.txt": "Rain fell."})
    assert (
        run("summarize", "new.txt", "--known", "a.txt", "b.txt", "--format", "text").stdout == "Crews came.\n"
    )
    done = run("summarize", "a.txt", "--known", "new.txt")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "gistree: note: there is nothing new\n")
    assert "name the new ones before it" in run("summarize", "--known", "a.txt", "new.txt").stderr


def test_a_task_may_have_known_documents(run):
    task = {"id": 1, "documents": [{"text": f"{KNOWN} Crews came."}], "known": [{"text": KNOWN}]}
    assert json.loads(run("batch", "-", stdin=json.dumps(task)).stdout)["text"] == "Crews came."

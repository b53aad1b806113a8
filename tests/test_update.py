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
        "The flood closed three roads in Wexcombe on Monday",
        "“THE FLOOD closed 3  roads in\nWexcombe on Monday!”",
    ],
)
def test_the_same_fact_in_another_form_is_not_new(text):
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
        ("The bridge will cost 4 million pounds.", "The bridge will cost 4 billion pounds."),
        ("The night alarm is switched on.", "The night alarm is switched off."),
        ("Keep the dose <5 mg a day.", "Keep the dose >5 mg a day."),
        ("Give 5 mg of the drug daily.", "Give .5 mg of the drug daily."),
        ("The tenant sued the landlord.", "The landlord sued the tenant."),
        ("The tenant sued the landlord.", "The tenant was sued by the landlord."),
        (
            "Sales went up in the north and down in the south.",
            "Sales went down in the north and up in the south.",
        ),
        ("The laser gives 5 mW of light.", "The laser gives 5 MW of light."),
        ("The gap is 5' wide at the top.", 'The gap is 5" wide at the top.'),
        ("The tank holds 10² litres.", "The tank holds 102 litres."),
        ("房东起诉了租户。", "租户起诉了房东。"),
        ("洪水关闭了三条道路。", "洪水关闭了九条道路。"),
        ("大桥明天开放。", "大桥明天不开放。"),
    ],
)
def test_no_change_is_hidden(old, new):
    assert summarize(f"{old} {new}", known=old, sentences=5).text == new
    assert not any(line.also for line in summarize([old, new], ratio=1).sentences)
    compared = gistree.compare(old, new)
    assert (compared.a.text, compared.b.text, compared.common.text) == (old, new, "")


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

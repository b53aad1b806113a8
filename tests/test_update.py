"""Summaries of what is new."""

import json
import random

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


def test_any_word_that_is_dropped_replaced_or_moved_makes_a_sentence_new():
    chance = random.Random(0)
    for old in summarize(gistree.read(REPORTS), ratio=1).text.splitlines():
        words = old.split()
        at = chance.randrange(1, len(words) - 2)
        before, (first, second), after = words[:at], words[at : at + 2], words[at + 2 :]
        new = " ".join([*before, *chance.choice([[second], ["few", second], [second, first]]), *after])
        assert summarize(new, known=old).sentences, new
        assert codes(summarize(old.replace(" ", "  "), known=old)) == ["nothing-new"]


def test_a_retelling_is_kept_but_scores_lower():
    known = "Engineers closed the old river bridge. They say that spring floods weakened its stone piers."
    retold = "Spring floods weakened stone piers, so engineers closed that old river bridge."
    beside_known, beside_other = (summarize(retold, known=each).sentences[0] for each in (known, KNOWN))
    assert beside_known.score < 0.8 * beside_other.score


@pytest.mark.parametrize(
    "wrapped",
    [
        "Specifically,\n(i) the pump was mended and (ii) the valve was replaced.",
        "The leases of the oldest flats in the town and of its two workshops\n-- all of them -- will end.",
    ],
)
def test_other_line_ends_make_nothing_new(wrapped):
    flat = wrapped.replace("\n", " ")
    assert codes(summarize(wrapped, known=flat)) == codes(summarize(flat, known=wrapped)) == ["nothing-new"]


def test_the_same_words_about_another_day_are_new():
    first, again = (gistree.Document("Prices fell yesterday.", date=f"2031-03-{day}") for day in (11, 18))
    assert summarize(again, known=first).text == "Prices fell yesterday."


LEASE = (
    "The rent is 900 pounds a month. The deposit is held by the agent. The landlord pays for repairs. "
    "The garden must be kept tidy. Pets are allowed in the flat. Notice must be given in writing."
)
NEW_LEASE = (
    "The rent is 950 pounds a month. The tenant pays for repairs. The garden must be kept tidy. "
    "Pets are not allowed in the flat. Notice must be given in writing. Smoking is banned."
)
CHANGES = [
    ("The rent is 900 pounds a month.", "The rent is 950 pounds a month."),
    ("The landlord pays for repairs.", "The tenant pays for repairs."),
    ("Pets are allowed in the flat.", "Pets are not allowed in the flat."),
]


def test_a_revision_reads_as_a_list_of_what_changed():
    summary = summarize(NEW_LEASE, known=LEASE)
    shown = [(line.was and line.was.text, line.text) for line in summary.sentences]
    assert shown == [*CHANGES, (None, "Smoking is banned.")]
    assert "was: The landlord pays for repairs." in str(summary)
    assert codes(summary) == ["removed"]
    assert "The deposit" in summary.notices[0].message


def test_changes_that_do_not_fit_are_counted():
    summary = summarize(NEW_LEASE, known=LEASE, sentences=1)
    assert "more-changes" in codes(summary)


def test_a_change_outside_the_sentences_gets_a_notice():
    old, new = (f"{LEASE}\n\n```\nlimit = {limit}\n```" for limit in (5, 50))
    assert "limit = 50" in summarize(new, known=old).notices[-1].message


def test_two_versions_are_compared_change_by_change():
    compared = gistree.compare(LEASE, NEW_LEASE, ratio=1)
    assert [(pair.a.text, pair.b.text) for pair in compared.pairs] == CHANGES
    assert sorted(compared.common.text.splitlines()) == [
        "Notice must be given in writing.",
        "The garden must be kept tidy.",
    ]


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

import itertools
import json
from dataclasses import fields

import numpy as np
import pytest
from pytest import approx
from texts import CHINESE, DAM, REPORTS, codes

import gistree
from gistree import evaluate
from gistree.batch.tasks import Task
from gistree.engine import methods
from gistree.evaluation.statistics import intervals, paired_p_values

STORY = (
    "The river flooded the town on Monday. But the school stayed open all week. "
    "Crews repaired the broken pump by night. Tickets for the fair cost nine pounds."
)
REFERENCES = ["Crews repaired the pump.", "The broken pump was repaired."]


def task(name="a", text=STORY, **fields):
    return {
        "id": name,
        "documents": [{"text": text}],
        "references": REFERENCES,
        "limit": {"words": 8},
    } | fields


def means(evaluation, row):
    return {name: estimate.mean for name, estimate in evaluation[row].figures.items()}


def judged(summary, **fields):
    """The figures of one summary from elsewhere."""
    tasks = [task(**{"limit": {"words": 99}} | fields)]
    return means(evaluate(tasks, summaries={"theirs": {"a": summary}}, bounds=False), "theirs")


def test_rows_are_the_methods_then_the_summaries_then_the_bounds():
    evaluation = evaluate([task()], ["lead", "MMR:balance=0.5"], summaries={"theirs": {"a": "Pump."}})
    names = ["lead", "mmr:balance=0.5", "theirs", "random", "oracle", "references"]
    assert [row.name for row in evaluation.rows] == names
    assert [row.name for row in evaluate([task()], bounds=False).rows] == ["learned"]
    assert [row.name for row in evaluate([task(references=["Pump."])], "random").rows] == ["random", "oracle"]


def test_a_shared_setting_goes_to_the_methods_that_have_it():
    evaluation = evaluate([task()], ["lead", "sequential"], settings={"damping": 0}, bounds=False)
    assert [row.name for row in evaluation.rows] == ["lead", "sequential:damping=0"]


def test_a_rows_rouge_is_that_of_the_methods_summary_at_the_tasks_limit():
    for fill in False, True:
        summary = gistree.summarize(STORY, words=8, method="lead", fill=fill)
        figures = means(evaluate([task()], "lead", fill=fill), "lead")
        for measure, score in gistree.rouge(summary, REFERENCES, measures="1,2,SU4", words=8).items():
            assert [figures[f"rouge-{measure.lower()}-{part}"] for part in score._fields] == list(score)
        assert figures["words"] == (8 if fill else 7)
        assert figures["cpu-seconds"] > 0


def test_function_words_do_not_raise_content_recall():
    figures = judged("The was the.")
    assert (figures["rouge-1-recall"], figures["content-recall"]) == (approx(3 / 9), 0)
    assert judged("Pump.")["content-recall"] == approx(2 / 6)


def test_the_references_are_scored_against_each_other():
    assert means(evaluate([task()], "lead"), "references")["rouge-1-recall"] == approx((3 / 5 + 3 / 4) / 2)


def test_the_oracle_finds_the_best_extract():
    sentences = [line.text for line in gistree.summarize(gistree.read(REPORTS), sentences=9).sentences]
    references = [
        "A corroded pump stopped the barrier, and the town flooded.",
        "Repairs cost 48 million pounds.",
    ]
    tasks = [task(text="\n\n".join(sentences), references=references, limit={"sentences": 2})]
    pairs = (gistree.rouge("\n".join(pair), references) for pair in itertools.combinations(sentences, 2))
    best = max(scores["1"].recall + 2 * scores["2"].recall for scores in pairs)
    oracle = means(evaluate(tasks, "lead"), "oracle")
    assert oracle["rouge-1-recall"] + 2 * oracle["rouge-2-recall"] == approx(best)


def test_random_selection_follows_its_seed():
    documents = gistree.read(REPORTS)
    first, again, other = (
        gistree.summarize(documents, method="random", settings={"seed": n}).text for n in (1, 1, 2)
    )
    assert first == again != other


def test_the_seed_reaches_a_method_that_is_named():
    tasks = [task(text=" ".join(each.text for each in gistree.read(REPORTS)), limit={"words": 60})]
    named = [evaluate(tasks, "random", seed=seed)["random"].figures["rouge-1-f"].mean for seed in (1, 2)]
    assert named[0] != named[1] == means(evaluate(tasks, "lead", seed=2), "random")["rouge-1-f"]


def test_with_the_best_reference_the_oracle_aims_at_one():
    references = [
        "Crews repaired the broken pump by night fast.",
        "Crews repaired the broken pump by day.",
        "Nine pounds.",
    ]
    assert (
        means(evaluate([task(references=references)], rouge={"best": True}), "oracle")["rouge-2-recall"] == 1
    )


def test_a_reference_too_short_to_tell_is_in_the_language_of_the_documents():
    text = "Der Fluss ist am Montag über die Ufer getreten, und die Stadt hat die Brücke gesperrt."
    assert "language:de" in evaluate([task(text=text, references=["Fluss flutet Stadt"])]).signatures[0]


def test_a_method_never_receives_the_answers(monkeypatch):
    monkeypatch.setattr(methods, "_REGISTRY", dict(methods._REGISTRY))
    seen = []
    gistree.register_method("spy", lambda *given: seen.append(repr(given)) or [0] * len(given[0]))
    evaluate([task(references=["SECRET"], highlights=["SECRET"], headline="SECRET")], "spy")
    assert "Crews" in seen[-1]
    assert "SECRET" not in "".join(seen)
    assert [each.name for each in fields(Task)] == [
        "documents",
        "query",
        "language",
        "limit",
        "known",
        "kind",
    ]


@pytest.mark.parametrize(
    "marks",
    [
        {"highlights": ["Rain  fell hard", "Buses stopped. Trains ran late."]},
        {"relevant_turns": [[0, 0], ["2", "3"]]},
    ],
)
def test_marked_sentences_give_precision_recall_and_f(marks):
    text = "Rain fell hard.\nRoads shut.\nBuses stopped.\nTrains ran late.\nShops closed."
    figures = judged("Rain fell hard. Roads shut.", text=text, **marks)
    assert [figures[f"sentence-{part}"] for part in ("precision", "recall", "f")] == approx(
        [1 / 2, 1 / 3, 2 / 5]
    )


def test_sentence_figures_cover_only_the_tasks_with_marks():
    tasks = [
        task("a", highlights=["The river flooded the town on Monday."]),
        task("b"),
        task("c", highlights="Absent."),
    ]
    evaluation = evaluate(tasks, "lead", bounds=False)
    assert evaluation["lead"].figures["sentence-f"][:3] == (1, 1, 1)
    assert "sentence F on 1." in str(evaluation)
    assert codes(evaluation) == ["unmatched-marks"]


def test_a_highlight_may_be_wrapped():
    text = "The school is shut today. Crews moved people to the school."
    figures = judged(
        "Crews moved people to the school.", text=text, highlights=["Crews moved people to the\nschool"]
    )
    assert figures["sentence-f"] == 1


def test_a_sentence_leans_only_when_its_context_is_missing():
    river, school, crews, _ = (f"{part.rstrip('.')}." for part in STORY.split(". "))
    assert judged(f"{river}\n{school}")["leaning"] == 0
    assert judged(f"{crews}\n{school}")["leaning"] == 0.5
    assert judged("He left at once. He came back later.")["leaning"] == 0.5


def test_fragments_and_repeated_bigrams_are_counted():
    assert judged("The pump broke down.\nand then it rained.\nThe pump is new\nOh no.")["fragments"] == 3 / 4
    assert judged("The pump broke down. The pump broke again.")["repeated-bigrams"] == approx(2 / 6)


def test_the_line_cut_to_fill_the_length_is_no_fragment(folder):
    result = {"id": "a"} | gistree.summarize(STORY, words=8, method="lead", fill=True).to_dict()
    folder({"batch.jsonl": json.dumps(result)})
    evaluation = evaluate([task()], "lead", summaries="batch.jsonl", fill=True)
    assert means(evaluation, "lead")["fragments"] == 0
    assert means(evaluation, "batch").items() <= means(evaluation, "lead").items()


@pytest.mark.parametrize(
    "limit", [{"words": 4}, {"bytes": 20}, {"characters": 20}, {"sentences": 1}, {"ratio": 0.15}]
)
def test_a_summary_from_elsewhere_gains_nothing_by_running_over(limit):
    tasks = [task(references=["Crews repaired pumps."], limit=limit)]
    evaluation = evaluate(
        tasks, summaries={"theirs": {"a": "Nothing here at all. Crews repaired pumps."}}, bounds=False
    )
    assert means(evaluation, "theirs")["rouge-1-recall"] == 0
    assert codes(evaluation) == ["over-limit"]


def test_a_given_limit_replaces_the_tasks_and_takes_references_of_that_length():
    tasks = [task(references_by_words={"3": ["The river flooded."]})]
    evaluation = evaluate(tasks, "lead", limit={"words": 3}, fill=True)
    assert (means(evaluation, "lead")["rouge-2-recall"], evaluation.limits) == (1, ("3 words",))


def test_each_task_is_scored_in_its_own_language():
    chinese = task("zh", CHINESE, references=["跨海大桥明天开放。"], limit={"characters": 20})
    evaluation = evaluate([task(), chinese], "lead", rouge={"chinese": "word"})
    assert evaluation["lead"].tasks["zh"]["rouge-1-recall"] == 1
    assert ["language:zh|chinese:word" in each for each in evaluation.signatures] == [False, True]


def test_a_task_with_nothing_to_say_scores_zero_with_a_notice():
    evaluation = evaluate([task("a", ""), task("b", DAM, query="zebra", limit=None)], "lead")
    assert means(evaluation, "lead")["rouge-1-recall"] == 0
    assert codes(evaluation) == ["empty-input", "no-limit", "no-match"]


def test_rows_are_tested_against_the_first_and_the_seed_fixes_the_result():
    tasks = [task(str(number), references=[f"Crews repaired {'the ' * number}pump."]) for number in range(12)]
    first, again, other = (evaluate(tasks, "lead", seed=seed) for seed in (1, 1, 2))
    lead, oracle = (first[name].figures["rouge-1-recall"] for name in ("lead", "oracle"))
    assert (lead.p, oracle.p < 0.01, oracle.low < oracle.mean < oracle.high) == (None, True, True)
    assert first["oracle"] == again["oracle"] != other["oracle"]


def test_the_interval_is_close_to_the_normal_one():
    values = np.random.default_rng(0).normal(size=(400, 1))
    reach = 1.96 * values.std() / 20
    assert intervals(values, 0)[:, 0] == approx([values.mean() - reach, values.mean() + reach], abs=0.01)


def test_the_paired_test_is_close_to_the_exact_one():
    differences = np.array([3, 1, -2, 4, 2, -1, 5, 1.0])
    sums = [abs(differences @ signs) for signs in itertools.product([-1, 1], repeat=8)]
    found = paired_p_values(np.column_stack([differences, np.zeros(8), np.full(8, np.nan)]), 0)
    assert found == approx([np.mean(np.array(sums) >= 13), 1, np.nan], abs=0.01, nan_ok=True)


@pytest.mark.parametrize(
    ("tasks", "options", "cause"),
    [
        ([], {}, "no tasks"),
        ([task(), task()], {}, "2 tasks have the id 'a'"),
        ([task(references=[" "])], {}, "task 1: an entry needs 'references'"),
        ([task(relevant_turns=[[1]])], {}, "'relevant_turns' must be"),
        (
            [task(), task("b")],
            {"summaries": {"x": {"a": "A."}}},
            "x has no summary for 1 of 2 tasks, such as b",
        ),
        ([task()], {"summaries": {"oracle": {"a": "A."}}}, "two rows would be named 'oracle'"),
        ([task()], {"methods": "mmr:balanse=1"}, "did you mean 'balance'"),
        ([task()], {"methods": "mmr:0.5"}, "NAME:KEY=VALUE"),
        ([task()], {"settings": {"dampin": 1}}, "did you mean 'damping'"),
        ([task()], {"rouge": {"jacknife": True}}, "did you mean 'jackknife'"),
        ([task()], {"limit": {"word": 5}}, "did you mean 'words'"),
        ([task()], {"limit": 100}, "limit is a unit and a number"),
        ([task()], {"summaries": [{"id": "a", "summary": "A."}]}, "summaries are files"),
        ([task()], {"summaries": {"x": ["A."]}}, "summaries are files"),
        ([task()], {"seed": -1}, "seed must be"),
    ],
)
def test_bad_input_is_named(tasks, options, cause):
    with pytest.raises(gistree.GistreeError, match=cause):
        evaluate(tasks, **options)

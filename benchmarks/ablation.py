"""What each tuned rule of the default buys: ROUGE-2 recall, and the picks that change, with the rule off."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from held_out import Models, kept_models
from tasks import Task

from gistree.batch.tasks import make_task
from gistree.budget import one_budget
from gistree.engine.methods import learned
from gistree.engine.summarizer import Summarizer
from gistree.evaluation.rouge import Options, Scorer
from gistree.evaluation.rouge.measures import parse_measures

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
import corpora

# The values, by their names under `gistree.engine`, that switch a rule off.
Switch = Mapping[str, object]


def one(*_: object) -> float:
    return 1.0


RULES: dict[str, Switch] = {
    "A word weighs less than a pair": {"methods.learned._SINGLE_WORD": 1},
    "Favour lines whose words all weigh much": {"methods.learned._DENSITY": 0},
    "Among documents, name the subject": {"methods.learned._naming_the_subject": one},
    "Avoid lines that share no word": {"methods.learned._ISOLATED": 1},
    "The first line is a full sentence": {"methods.learned._FULL_SENTENCE": 1e-6},
    "The first line comes early": {"methods.learned._EARLY_OPENING": 0},
    "An answer need not use the query's words": {"methods.learned._LEAST_NEARNESS": 1e-6},
    "Avoid lines like an earlier pick": {"selection.coverage._NOVELTY": 0},
    "Pair a paragraph's first two sentences": {"selection.coverage._PAIR": 1},
    "Favour lines that a reader keeps": {"methods.learned._KEEPING": 0},
    "A short summary favours details less": {"selection.coverage._ROOM_FOR_DETAILS": 1},
    "Favour lines that open a paragraph": {"methods.learned._GENERAL": 0},
    "Judge a lone document's sentences whole": {"methods.learned._SENTENCE_SHARE": 0},
    "Favour a document's own summary": {"methods.learned._OVERVIEW": 1},
    "The first line opens that summary": {"methods.learned._FIRST_OF_OVERVIEW": 1},
    "The first line is from the first chapter": {"methods.learned._FIRST_CHAPTER": 0},
    "The first line is from the first date": {"methods.learned._FIRST_DATE": 0},
    "The second line is from the conclusion": {"methods.learned._NOT_CONCLUDING": 1},
    "Weigh chapters by size": {"parts.plans._BY_SIZE": 0},
    "Weigh chapters by purpose": {"parts.plans._CLAIMS": {}},
    "Weigh releases by age": {"parts.plans._NEWEST": 0},
    "A document may repeat its terms": {"parts.plans._OVERLAP": 0.5},
    "Spread the lines over the parts": {"selection.draft._SPREAD": 0.0},
    "A large part is owed a line": {"selection.draft._OWED": 0},
    "Keep the parts few": {"selection.draft._ONE_PART_TOO_MANY": 1},
    "Each line has a fixed cost": {"selection.coverage._OVERHEAD": 0},
    "Plan the last picks together": {"selection.coverage._TRIES": 1},
    "Swap a pick only for a good one": {"selection.coverage._LEAST_SWAP": 0},
    "The last pick reads easily": {"selection.coverage._LEAST_EASE": 0},
    "The last pick is no scrap": {"selection.coverage._LEAST_SCORE": 0},
    "Near repeats come last": {"selection.draft._FEWEST_SHARED": 1000},
    "Short replies come last": {"selection.candidates._FEWEST_IN_SPEECH": 0},
    "Bare list entries come last": {"selection.candidates._FEWEST_IN_AN_ITEM": 0},
    "Avoid lines that lean on the one before": {"selection.context._LEANING": 1},
    "Avoid lines that point back": {"selection.context._POINTING": 1},
    "Avoid lines that may point back": {"selection.context._HINTING": 0.999},
    "An introduced mention still costs": {"selection.context._INTRODUCED": 1},
    "Avoid entries of lists": {"selection.context._LIST_ITEM": 1},
    "Avoid bare surnames": {"selection.mentions._SURNAME": 1},
    "Avoid an unexplained 'the bill'": {
        "selection.mentions._SUBJECT": 1,
        "selection.mentions._OTHER_PHRASE": 1,
    },
    "Avoid what is no statement": {"selection.context._NO_STATEMENT": 1},
    "Avoid quotations": {"selection.context._QUOTATION": 1},
    "Avoid lines of few concepts": {"selection.context._ENOUGH_CONCEPTS": 0},
}


class Result(NamedTuple):
    rouge: float
    picks: frozenset[int]


def try_switches(task: Task, model: object, switches: Iterable[Switch], fill: bool) -> list[Result]:
    """The task is analysed, and the model asked, only once for all the switches."""
    made = make_task(task, files=None)
    summarizer = Summarizer(made.documents, query=made.query, model=model, parts="auto")
    limits = {unit: made.limit.get(unit) for unit in ("words", "bytes")}
    scorer = Scorer(
        task["references"], Options(measures=parse_measures("2"), language=made.language, **limits)
    )
    predictions, real_predict = {}, learned.predict_for

    def predict_once(collection: object, *others: object) -> object:
        key = tuple(collection.texts)
        if key not in predictions:
            predictions[key] = real_predict(collection, *others)
        return predictions[key]

    results = []
    for switch in switches:
        with ExitStack() as patches:
            for name, value in {"methods.learned.predict_for": predict_once, **switch}.items():
                patches.enter_context(patch(f"gistree.engine.{name}", value))
            picks = summarizer.afresh().pick(one_budget(**made.limit), fill).picks
        texts = [summarizer.collection.texts[pick.sentence][: pick.cut] for pick in picks]
        recall = scorer.score("\n".join(texts))["2"].recall
        results.append(Result(recall, frozenset(pick.sentence for pick in picks)))
    return results


def compare(tasks: dict[str, list[Task]], models: Models, rules: dict[str, Switch], fill: bool) -> None:
    """Prints a table: R-2 with every rule on, and then in thousandths what is gained with each one off."""
    results = defaultdict(list)
    for corpus, own in tasks.items():
        for task in own:
            model = models.get((corpus, task["id"]))
            results[corpus].append(try_switches(task, model, [{}, *rules.values()], fill))
    print("| Rule switched off | Picks changed | Mean |", " | ".join(results), "|")
    usual = [fmean(each[0].rouge for each in own) for own in results.values()]
    print(f"| None | | {fmean(usual):.4f} |", " | ".join(f"{mean:.4f}" for mean in usual), "|")
    every_task = [each for own in results.values() for each in own]
    for number, rule in enumerate(rules, 1):
        gains = [1000 * fmean(each[number].rouge - each[0].rouge for each in own) for own in results.values()]
        changed = sum(len(each[0].picks - each[number].picks) for each in every_task)
        share = changed / sum(len(each[0].picks) for each in every_task)
        cells = " | ".join(f"{gain:+.1f}" for gain in [fmean(gains), *gains])
        print(f"| {rule} | {share:.1%} | {cells} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of corpora")
    parser.add_argument(
        "models", type=Path, help="a folder that keeps the cross-validated models between runs"
    )
    parser.add_argument("--tasks", type=int, default=50, help="so many from each corpus, evenly spread")
    arguments = parser.parse_args()
    training = {
        corpus: corpora.load(arguments.folder, corpus) for corpus in corpora.training_corpora("learned")
    }
    models = kept_models(training, ["learned"], arguments.models)["learned"]
    sample = {corpus: own[:: max(1, len(own) // arguments.tasks)] for corpus, own in training.items()}
    compare(sample, models, RULES, fill=False)


if __name__ == "__main__":
    main()

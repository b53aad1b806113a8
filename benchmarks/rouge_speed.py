"""CPU time of our ROUGE beside the Perl script and `rouge-score`, on the same measures."""

import argparse
import multiprocessing
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import perl_rouge
from rouge_score.rouge_scorer import RougeScorer
from tasks import Task, load, meets

import gistree

PERL = {"1,2,3,4,L,W-1.2,SU4": "-n 4 -w 1.2 -m -2 4 -u", "1,2,SU4": "-n 2 -x -m -2 4 -u"}
ROUGE_SCORE = {"1,2,3,4,L": "rouge1 rouge2 rouge3 rouge4 rougeLsum", "1,2": "rouge1 rouge2"}


def seconds(score: Callable[[Task], object], cases: Sequence[Task]) -> float:
    start = time.process_time()
    for case in cases:
        score(case)
    return time.process_time() - start


def ours(measures: str, cases: Sequence[Task]) -> float:
    return seconds(lambda case: gistree.rouge(case["summary"], case["references"], measures=measures), cases)


def rouge_score(measures: str, cases: Sequence[Task]) -> float:
    scorer = RougeScorer(measures.split(), use_stemmer=True)
    return seconds(lambda case: scorer.score_multi(case["references"], case["summary"]), cases)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES.jsonl", help="summary and references")
    cases = load(parser.parse_args().cases)
    rivals = [("Perl", measures, perl_rouge.score(cases, flags)[1], 10) for measures, flags in PERL.items()]
    rivals += [
        ("rouge-score", measures, rouge_score(names, cases), 1) for measures, names in ROUGE_SCORE.items()
    ]
    verdicts = []
    for rival, measures, theirs, target in rivals:
        # In a new process each time, so that no run finds the stems of the last.
        with multiprocessing.Pool(1) as pool:
            own = pool.apply(ours, (measures, cases))
        name = f"{measures}: {rival} {theirs:.1f} s, gistree {own:.2f} s; times faster"
        verdicts.append(meets(name, theirs / own, at_least=target))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())

"""CPU time from raw text to summary, beside two peers, task by task in one process.

The peers are sumy's LexRank, and the work that no summarizer can skip: splitting, tokenizing and stemming.
"""

import argparse
import gc
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import sentencex
import Stemmer
import sumy_peer
from tasks import Task, load, meets, summarize

METHODS = ("learned", "hierarchical", "lexrank", "lead")
# By corpus, how many times faster than sumy each method should be. sumy's time grows as the input's square.
TIMES_FASTER = {"duc2006": {"learned": 80, "hierarchical": 30, "lexrank": 60}, "duc2004": {"learned": 40}}
LEAD_OVER_BARE = {"duc2006": 3}


def bare(task: Task) -> list[list[str]]:
    """Each sentence as its stems, with the libraries that gistree uses and nothing else."""
    sentences = [
        re.findall(r"\w+", sentence.lower())
        for document in task["documents"]
        for paragraph in document["text"].split("\n\n")
        for sentence in sentencex.segment("en", paragraph.replace("\n", " "))
    ]
    vocabulary = list({word for words in sentences for word in words})
    stems = dict(zip(vocabulary, Stemmer.Stemmer("english", 0).stemWords(vocabulary), strict=True))
    return [[stems[word] for word in words] for words in sentences]


def measure(tasks: list[Task]) -> dict[str, float]:
    """Each system's milliseconds a task."""
    systems: dict[str, Callable[[Task], object]] = {"sumy": sumy_peer.lexrank}
    systems |= {method: partial(summarize, method=method) for method in METHODS} | {"bare": bare}
    # No system is timed while it imports.
    for system in systems.values():
        system(tasks[0])
    gc.freeze()
    seconds: Counter[str] = Counter()
    for task in tasks:
        for name, system in systems.items():
            # Else one system would pay for collecting what the others left.
            gc.collect()
            start = time.process_time()
            system(task)
            seconds[name] += time.process_time() - start
    return {name: 1000 * total / len(tasks) for name, total in seconds.items()}


def report(corpus: str, times: dict[str, float]) -> bool:
    for name, spent in times.items():
        faster, slower = times["sumy"] / spent, spent / times["bare"]
        print(f"{corpus}, {name}: {spent:.1f} ms, {faster:.1f} times sumy's speed, {slower:.1f} times bare")
    verdicts = [
        meets(f"{corpus}, {method}, times faster", times["sumy"] / times[method], at_least=target)
        for method, target in TIMES_FASTER.get(corpus, {}).items()
    ]
    if most := LEAD_OVER_BARE.get(corpus):
        verdicts.append(meets(f"{corpus}, lead over bare", times["lead"] / times["bare"], at_most=most))
    return all(verdicts)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+", metavar="TASKS.jsonl")
    parser.add_argument("--tasks", type=int, help="only the first so many; sumy takes seconds for each")
    arguments = parser.parse_args()
    verdicts = [report(path.stem, measure(load(path)[: arguments.tasks])) for path in arguments.corpora]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())

"""CPU time of each kind of summary, over that of a plain summary of the same text."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tasks import load, meets

import gistree
from gistree.reports import opinions as sentiment

Kind = Callable[[list[str], list[str]], object]
KINDS: dict[str, Kind] = {
    "plain": lambda a, b: gistree.summarize(a + b, words=100),
    "update": lambda a, b: gistree.summarize(b, known=a, words=100),
    "compare": lambda a, b: gistree.compare(a, b, words=100),
    "opinions": lambda a, b: gistree.opinions(a + b),
    "overview": lambda a, b: gistree.overview(a + b),
    "analyze": lambda a, b: gistree.analyze(a + b).summary(words=100),
    "expand": lambda a, b: gistree.summarize(a + b, words=100, expand="1"),
}


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl")
    tasks = [[each["text"] for each in task["documents"]] for task in load(parser.parse_args().corpus)]
    seconds: Counter[str] = Counter()

    def timed(name: str, work: Callable[..., object], *arguments: object, **options: int) -> object:
        start = time.process_time()
        result = work(*arguments, **options)
        seconds[name] += time.process_time() - start
        return result

    polarity = sentiment._analyzer().polarity_scores
    sentiment._analyzer().polarity_scores = lambda text: timed("VADER", polarity, text)
    for number, texts in enumerate(tasks[:1] + tasks):
        for name, kind in KINDS.items():
            timed(name, kind, texts[: len(texts) // 2], texts[len(texts) // 2 :])
        timed("another length", gistree.analyze(texts).summary, words=250)
        if not number:
            # The first round pays for loading tables.
            seconds.clear()
    seconds["opinions"] -= seconds["VADER"]
    print(
        *(
            f"{name}: {1000 * seconds[name] / len(tasks):.0f} ms"
            for name in ("plain", "VADER", "another length")
        )
    )
    verdicts = [meets(name, seconds[name] / seconds["plain"], at_most=3) for name in list(KINDS)[1:]]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())

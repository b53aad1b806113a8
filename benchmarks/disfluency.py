"""The words that `tidy` removes, against those that people marked as disfluent in AMI's utterances.

python benchmarks/disfluency.py CORPORA [--show N]
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

from tasks import Task, load, meets

from gistree.text.languages import get_language
from gistree.text.tidy import tidy


def tidied(utterance: Task) -> str:
    return tidy(utterance["text"], get_language("en"), spoken=True)


def removed_and_marked(utterance: Task) -> tuple[Counter[str], Counter[str]]:
    """As bags of words, since it is all one which copy of a repeated word goes."""
    words = get_language("en").words
    labelled = zip(utterance["tokens"], utterance["labels"], strict=True)
    marked = Counter(words(" ".join(token for token, label in labelled if label)))
    return Counter(words(utterance["text"])) - Counter(words(tidied(utterance))), marked


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N changed lines, to be read")
    arguments = parser.parse_args()
    utterances = load(arguments.corpora / "disfluency-dev.jsonl")
    changed = [each for each in utterances if tidied(each) != each["text"]]
    for each in random.Random(0).sample(changed, arguments.show):
        print(each["text"], tidied(each), sep="\n", end="\n\n")
    bags = list(map(removed_and_marked, utterances))
    right = sum((removed & marked).total() for removed, marked in bags)
    precise = meets("precision", right / sum(removed.total() for removed, _ in bags), at_least=0.95)
    return meets("recall", right / sum(marked.total() for _, marked in bags), at_least=0.40) and precise


if __name__ == "__main__":
    sys.exit(not main())

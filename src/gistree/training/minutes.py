"""Fits the weights that tell a meeting's decisions and actions from its thinking aloud."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gistree.models.file import Model
from gistree.reports.minutes.items import Item, possible_items
from gistree.reports.minutes.likelihood import features
from gistree.reports.minutes.moves import find_moves
from gistree.reports.minutes.talk import Talk
from gistree.text.languages import get_language

# The inverse strength of the penalty on weights.
_C = 0.04
# A feature must occur in this many meetings, so that no speaker's habit gets a weight.
_FEWEST_MEETINGS = 5
# The weights of examples. People's minutes leave out many true items, so a line that they lack counts little.
_LISTED, _UNLISTED, _LABELLED = 10, 0.15, 6


class Example(NamedTuple):
    features: dict[str, float]
    is_right: bool
    weight: float = 1


def stems(text: str) -> frozenset[str]:
    english = get_language("en")
    return frozenset(filter(None, english.concepts(english.words(text))))


def recalls(line: frozenset[str], evidence: frozenset[str]) -> bool:
    """Whether they share two content stems, and 70% of the shorter one's."""
    return len(line & evidence) >= max(2, 0.7 * min(len(line), len(evidence)))


def checksum(item: Item) -> str:
    """Names a line in a file of labels, which holds none of its text."""
    letters = re.sub(r"\W", "", item.said.text.lower())
    return f"{zlib.crc32(letters.encode()):08x}"


def from_minutes(talk: Talk, task: Mapping[str, Any]) -> list[Example]:
    """An item is right if people linked its line to one of their own `decisions` or `actions`."""
    evidence = {
        kind: [stems(said) for listed in task[kind] for said in listed["evidence"]]
        for kind in ("decisions", "actions")
    }
    items = possible_items(talk, find_moves(talk))
    examples = []
    for item, row in zip(items, features(talk, items), strict=True):
        line = stems(item.said.text)
        is_listed = any(recalls(line, said) for said in evidence[item.kind])
        examples.append(Example(row, is_listed, _LISTED if is_listed else _UNLISTED))
    return examples


def from_labels(talk: Talk, labels: Mapping[str, str]) -> list[Example]:
    """`labels` gives the kind of each likely line, by its checksum. The others count as wrong."""
    items = possible_items(talk, find_moves(talk))
    return [
        Example(row, labels.get(checksum(item)) == item.kind, _LABELLED if checksum(item) in labels else 1)
        for item, row in zip(items, features(talk, items), strict=True)
    ]


def fit(meetings: Sequence[Sequence[Example]]) -> Model:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    spread = Counter(name for each in meetings for name in {name for one in each for name in one.features})
    rows, labels, weights = zip(*(example for each in meetings for example in each), strict=True)
    vectorizer = DictVectorizer().fit([{name: 1 for name in spread if spread[name] >= _FEWEST_MEETINGS}])
    regression = LogisticRegression(C=_C, fit_intercept=False, max_iter=1000)
    regression.fit(vectorizer.transform(rows), labels, weights)
    names = tuple(vectorizer.feature_names_)
    return Model("minutes", names, {"weights": regression.coef_[0].round(3).astype(np.float32)})

"""The speakers that a query names."""

import re
from collections import Counter

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.sparse import Mask
from gistree.languages import unspaced

_TITLES = frozenset("the mr mrs ms dr prof hon right rt sir".split())


def named_speakers(query: str, collection: Collection) -> tuple[Mask | None, str]:
    """The sentences of those speakers, or None; and the query without their names."""
    names = {name: _name_words(name) for unit in collection.units if (name := unit.block.speaker)}
    named, query = _take({name: [words] for name, words in names.items()}, query)
    # A first or last name will do, if only one person has it and it is not also an ordinary word.
    owners = Counter(word for words in set(names.values()) for word in set(words))
    asked = set(re.findall(r"\w+(?:-\w+)*", query.casefold()))
    parts: dict[str, list[tuple[str, ...]]] = {
        name: [
            (word,)
            for word in asked.intersection(words)
            if owners[word] == 1 and _is_proper(word, collection)
        ]
        for name, words in names.items()
    }
    by_part, query = _take(parts, query)
    if not (speakers := named | by_part):
        return None, query
    places = ([unit, *collection.repeats.get(number, [])] for number, unit in enumerate(collection.units))
    return np.array([any(unit.block.speaker in speakers for unit in each) for each in places]), query


def _name_words(name: str) -> tuple[str, ...]:
    """Without titles, or a role in brackets."""
    words = re.findall(r"\w+(?:-\w+)*", name.partition("(")[0].casefold())
    words = [word for word in words if word not in _TITLES]
    # "A" or "2" alone would be found in any query.
    return (
        ("speaker", *words)
        if len(words) == 1 and (len(words[0].encode()) < 2 or words[0].isdigit())
        else tuple(words)
    )


def _take(spellings: dict[str, list[tuple[str, ...]]], query: str) -> tuple[set[str], str]:
    found, rest = set(), query
    for name, own in spellings.items():
        for words in filter(None, own):
            edge = "" if unspaced.occurs_in(name) else r"\b"
            pattern = re.compile(
                edge + r"\W+".join(map(re.escape, words)) + f"{edge}(?:['’]s)?",
                re.ASCII * unspaced.occurs_in(query) | re.I,
            )
            if pattern.search(query):
                found.add(name)
                rest = pattern.sub(" ", rest)
    return found, rest


def _is_proper(word: str, collection: Collection) -> bool:
    lower_case = re.compile(rf"\b{re.escape(word)}\b")
    is_common = word in collection.languages[0].stop_words or word == "speaker"
    return (
        len(word) > 2
        and not is_common
        and not any(lower_case.search(each.text) for each in collection.documents)
    )

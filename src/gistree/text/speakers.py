"""The speakers that a query names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from gistree.text.collection import Collection
from gistree.text.languages import unspaced
from gistree.text.sparse import Mask

_TITLES = frozenset("the mr mrs ms dr prof hon right rt sir".split())
_WORD = r"\w+(?:-\w+)*"


def named_speakers(query: str, collection: Collection) -> tuple[Mask | None, str]:
    """The sentences of those speakers, or None; and the query without their names."""
    speakers = {unit.block.speaker for unit in collection.units}
    names = {name: _name_words(name) for name in speakers if name}
    owners = Counter(word for words in set(names.values()) for word in set(words))
    found = [(name, span) for name, words in names.items() for span in _spans(words, query)]
    topic = _without(query, found)
    # A first or last name will do, if only one person has it.
    found += [
        (name, span)
        for name, words in names.items()
        for word in words
        for span in _spans((word,), topic)
        if owners[word] == 1 and len(words) > 1 and _is_proper(query, span, collection)
    ]
    if not (named := {name for name, _ in found}):
        return None, query
    places = ([unit, *collection.repeats.get(number, [])] for number, unit in enumerate(collection.units))
    said = np.array([any(unit.block.speaker in named for unit in each) for each in places])
    return said, _without(query, found)


def _name_words(name: str) -> tuple[str, ...]:
    """Without titles, or a role in brackets."""
    words = re.findall(_WORD, _unaccented(re.split(r"[(\[]", name)[0]).lower())
    words = [word for word in words if word not in _TITLES]
    # "A" or "2" alone would be found in any query.
    is_sign = len(words) == 1 and (len(words[0].encode()) < 2 or words[0].isdigit())
    return ("speaker", *words) if is_sign else tuple(words)


def _spans(words: tuple[str, ...], query: str) -> Iterator[tuple[int, int]]:
    edge = "" if unspaced.occurs_in("".join(words)) else r"\b"
    pattern = edge + r"\W+".join(map(re.escape, words)) + f"{edge}(?:['’]s)?"
    flags = re.IGNORECASE | (re.ASCII if unspaced.occurs_in(query) else 0)
    return (found.span() for found in re.finditer(pattern, _unaccented(query), flags) if words)


def _without(query: str, found: list[tuple[str, tuple[int, int]]]) -> str:
    for _, (start, end) in found:
        query = query[:start] + " " * (end - start) + query[end:]
    return query


def _unaccented(text: str) -> str:
    """Of the same length."""
    return "".join(unicodedata.normalize("NFD", each)[0] if each < "\u0250" else each for each in text)


def _is_proper(query: str, span: tuple[int, int], collection: Collection) -> bool:
    """Whether it is meant as a name: by its capital, or since it is no ordinary word."""
    word = re.sub("['’]s$", "", query[slice(*span)])
    if word.isdigit() or word.lower() == "speaker":
        return False
    if len(word) < 2:
        # As in "What did C think?", but not in "plan B".
        return word.isupper() and word != "I" and query[: span[0]].lower().endswith(("did ", "does "))
    if word.istitle() and span[0]:
        return True
    lower_case = re.compile(rf"(?<![\w@./]){re.escape(word.lower())}(?![\w@]|\.\w)")
    is_used = any(lower_case.search(each.text) for each in collection.documents)
    return not is_used and word.lower() not in collection.languages[0].stop_words

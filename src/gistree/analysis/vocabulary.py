"""Words to ids, and ids to concepts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from gistree.analysis.sparse import Ints
from gistree.languages.language import Language

NO_CONCEPT = -1


class Vocabulary:
    """Numbers the words of each language as they come, so that each is stemmed only once."""

    def __init__(self) -> None:
        self._next_id = count()
        self._ids: dict[Language, dict[str, int]] = defaultdict(lambda: defaultdict(self._next_id.__next__))

    def ids(self, words: Iterable[str], language: Language) -> Iterator[int]:
        return map(self._ids[language].__getitem__, words)

    def concepts(self) -> tuple[dict[str, int], Ints]:
        """The id of each concept, and the concept of each word."""
        concept_ids: dict[str, int] = {}
        of_word = np.empty(sum(map(len, self._ids.values())), np.intp)
        for language, ids in self._ids.items():
            of_word[list(ids.values())] = [
                NO_CONCEPT if stem is None else concept_ids.setdefault(stem, len(concept_ids))
                for stem in language.concepts(list(ids))
            ]
        return concept_ids, of_word

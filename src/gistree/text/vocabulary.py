"""Words to ids, and ids to terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from gistree.text.languages.language import Language
from gistree.text.sparse import Ints


class Vocabulary:
    """Numbers the words of each language as they come, so that each is stemmed only once."""

    def __init__(self) -> None:
        self._next_id = count()
        self._ids: dict[Language, dict[str, int]] = defaultdict(lambda: defaultdict(self._next_id.__next__))

    def ids(self, words: Iterable[str], language: Language) -> Iterator[int]:
        return map(self._ids[language].__getitem__, words)

    def terms(self) -> tuple[dict[str, int], list[str], Ints]:
        """The id of each concept; the function words, whose ids follow those; and the term of each word."""
        concept_ids: dict[str, int] = {}
        function_ids: dict[str, int] = {}
        of_word = np.empty(sum(map(len, self._ids.values())), np.intp)
        for language, ids in self._ids.items():
            of_word[list(ids.values())] = [
                ~function_ids.setdefault(word, len(function_ids))
                if stem is None
                else concept_ids.setdefault(stem, len(concept_ids))
                for word, stem in zip(ids, language.concepts(list(ids)), strict=True)
            ]
        return concept_ids, list(function_ids), np.where(of_word < 0, len(concept_ids) + ~of_word, of_word)

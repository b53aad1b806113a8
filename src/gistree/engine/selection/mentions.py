"""Mentions that take an introduction for granted: a bare surname, or "the bill"."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from gistree.text.collection import Collection
from gistree.text.languages.english import GIVEN_NAME, LAST_NAME
from gistree.text.languages.language import Language
from gistree.text.sparse import Ints

# Multipliers for a sentence's ease while the mention is not introduced.
_SURNAME, _SUBJECT, _OTHER_PHRASE = 0.6, 0.45, 0.75
# A concept in this share of the documents means the same thing in them all.
_SHARED = 0.8


class Mention(NamedTuple):
    ease: float
    concepts: frozenset[int]
    # The ones that a sentence from any document can introduce.
    shared: frozenset[int]


class Mentions:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._concepts_of = cache(partial(collection.concepts_in, language=collection.languages[0]))
        self._is_shared = cache(partial(_is_in_most_documents, collection))

    def of(self, sentence: int) -> list[Mention]:
        """Those that the headings which the reader sees do not introduce."""
        collection = self._collection
        mentions = [*self._phrases(sentence), *self._surnames(sentence)]
        if not mentions or len(collection.documents) > 1:
            return mentions
        structure = collection.structure
        headings = structure.outline[structure.sections.numbers[sentence]].headings[:1]
        shown = self._concepts_of(
            " ".join([collection.documents[0].title or "", *(each.text for each in headings)])
        )
        return [mention for mention in mentions if mention.concepts.isdisjoint(shown)]

    def introduces(self, pick: int, mention: Mention, sentence: int) -> bool:
        collection = self._collection
        is_before = pick < sentence and collection.units[pick].document == collection.units[sentence].document
        concepts = mention.concepts if is_before else mention.shared
        return not concepts.isdisjoint(collection.incidence.row(pick).tolist())

    def _phrases(self, sentence: int) -> Iterator[Mention]:
        text, language = self._collection.texts[sentence], self._collection.language_of(sentence)
        for words, is_subject in language.definite_phrases(text, language.stop_words):
            concepts = frozenset(self._collection.concepts_in(" ".join(words), language))
            if is_subject or any(len(self._earlier(concept, sentence)) for concept in concepts):
                shared = frozenset(filter(self._is_shared, concepts))
                yield Mention(_SUBJECT if is_subject else _OTHER_PHRASE, concepts, shared)

    def _surnames(self, sentence: int) -> Iterator[Mention]:
        """A name that stands alone here, and had another before it when the document first used it."""
        collection = self._collection
        text, language = collection.texts[sentence], collection.language_of(sentence)
        for name in dict.fromkeys(LAST_NAME.findall(text)):
            concepts = frozenset(collection.concepts_in(name, language)[:1])
            firsts = [first for concept in concepts for first in self._earlier(concept, sentence)[:1]]
            if firsts and _was_fuller(name, collection.texts[firsts[0]], text, language):
                yield Mention(_SURNAME, concepts, concepts if len(collection.documents) > 1 else frozenset())

    def _earlier(self, concept: int, sentence: int) -> Ints:
        """The sentences before this one in its document that have the concept."""
        documents, holders = (
            self._collection.document_numbers,
            self._collection.incidence.transposed.row(concept),
        )
        first, last = np.searchsorted(holders, [np.searchsorted(documents, documents[sentence]), sentence])
        return holders[first:last]


def _is_in_most_documents(collection: Collection, concept: int) -> bool:
    documents = collection.document_numbers[collection.incidence.transposed.row(concept)]
    return 1 + int(np.count_nonzero(np.diff(documents))) >= max(2, _SHARED * len(collection.documents))


def _was_fuller(name: str, first: str, text: str, language: Language) -> bool:
    # In Chinese and Korean names the surname comes first.
    starts_longer = text.startswith(f"{name} ") and re.search(rf"{name} [A-Z][a-z]", first)
    return bool(starts_longer) or _is_full(name, first, language) > _is_full(name, text, language)


def _is_full(name: str, text: str, language: Language) -> bool:
    """Whether the text first has it as the end of a longer name."""
    start = text.find(name)
    given = start > 0 and LAST_NAME.match(text, start) and GIVEN_NAME.search(text, max(0, start - 40), start)
    return bool(given and given[1].lower() not in language.stop_words)

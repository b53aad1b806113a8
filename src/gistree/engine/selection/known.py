"""What the reader knows already."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from gistree.engine.concepts.ngrams import Ngrams
from gistree.models import wordnet
from gistree.text.collection import Collection, wording
from gistree.text.languages import facts
from gistree.text.languages.language import Language
from gistree.text.sparse import Floats, Mask

# A sentence is compared with so many known ones, for each of so many of its rarest words.
_MOST_COMPARED, _RAREST = 30, 2
# News needs old words to be understood, so only a sentence of little else loses much.
_LENIENCE = 4
_THOUSANDS = re.compile(r",(?=\d{3}\b)")


class _Statement(NamedTuple):
    # Those that carry its meaning, in order.
    words: list[str]
    # What a retelling may neither add nor drop.
    stance: frozenset[str]


def new_sentences(collection: Collection, known: Collection) -> Mask:
    """A sentence is new unless a known one has all its words, or their synonyms, to the same effect."""
    if not len(collection) or not len(known):
        return np.ones(len(collection), bool)
    told = list(_statements(known))
    wordings, holders = set(map(wording, known.texts)), defaultdict(list)
    for number, statement in enumerate(told):
        for word in dict.fromkeys(statement.words):
            holders[word].append(number)

    def is_new(text: str, statement: _Statement) -> bool:
        shared = sorted(
            (holders[word] for word in dict.fromkeys(statement.words) if word in holders), key=len
        )
        compared = {number for numbers in shared[:_RAREST] for number in islice(numbers, _MOST_COMPARED)}
        return wording(text) not in wordings and not any(_retells(statement, told[each]) for each in compared)

    return np.array(list(map(is_new, collection.texts, _statements(collection))), bool)


def freshness(ngrams: Ngrams, collection: Collection, known: Collection) -> Floats:
    """From 1, falling as more of a sentence's pairs of content words are known."""
    ids = {name: term for term, name in enumerate(collection.term_names)}
    terms = np.array([ids.get(name, -1) for name in known.term_names], np.intp)
    is_telling = ngrams.is_pair & (np.maximum(ngrams.firsts, ngrams.lasts) < len(collection.concept_ids))
    met, telling = (
        ngrams.incidence.sum_rows(each[ngrams.incidence.columns].astype(float))
        for each in (is_telling & ngrams.held_by(terms[known.terms]), is_telling)
    )
    fresh: Floats = 1 - (met / (telling + 1)) ** _LENIENCE
    return fresh


def _statements(collection: Collection) -> Iterator[_Statement]:
    meanings = list(_meanings(collection))
    for sentence, text in enumerate(collection.texts):
        words = [word for term in collection.terms_of(sentence).tolist() if (word := meanings[term])]
        yield _Statement(words, frozenset(_stance(text, collection.language_of(sentence))))


def _stance(text: str, language: Language) -> Iterator[str]:
    """Its hedges, and each negation with its subject. Where those are not known, all its function words."""
    yield from facts.HEDGE.findall(text.lower())
    if language.code not in facts.LANGUAGES:
        yield from language.stop_words.intersection(language.words(text))
    for before in facts.NEGATION.split(text)[:-1]:
        subject = [*filter(None, language.concepts(language.words(before)))][-1:]
        yield " ".join([*subject, "not"])


def _meanings(collection: Collection) -> Iterator[str | None]:
    """Where gistree does not know which function words matter, they all do."""
    language = collection.main_lists
    incidental = set(language.concepts(facts.INCIDENTAL.split()))
    figures = (
        dict(zip(language.concepts(list(facts.FIGURES)), facts.FIGURES.values(), strict=True)) | facts.FIGURES
    )
    for term, name in enumerate(collection.term_names):
        is_idle = name in incidental if term < len(collection.concept_ids) else name in language.stop_words
        is_idle &= language.code in facts.LANGUAGES and name not in facts.DECISIVE and not name[0].isdigit()
        yield figures.get(name) or (None if is_idle else _THOUSANDS.sub("", name))


def _retells(new: _Statement, old: _Statement) -> bool:
    own, told = set(new.words), set(old.words)
    added, dropped = own - told, told - own
    if new.stance != old.stance or len(added) > min(len(own) / 2, len(dropped)):
        return False
    return all(any(_are_alike(word, other) for other in dropped) for word in added) and _figures_agree(
        new, old
    )


def _figures_agree(new: _Statement, old: _Statement) -> bool:
    """In "3 roads and 9 bridges", each figure must still count the same thing."""
    own, told = (
        {after: word for word, after in pairwise(each.words) if _is_figure(word)} for each in (new, old)
    )
    return all(told.get(thing, figure) == figure for thing, figure in own.items())


def _is_figure(word: str) -> bool:
    return any(map(str.isdigit, word[:2]))


def _are_alike(word: str, other: str) -> bool:
    (senses, kinds), (other_senses, other_kinds) = _senses(word), _senses(other)
    return not (senses.isdisjoint(other_senses | other_kinds) and kinds.isdisjoint(other_senses))


@lru_cache(10_000)
def _senses(stem: str) -> tuple[frozenset[int], frozenset[int]]:
    senses = wordnet.senses_of([stem])[0]
    return frozenset(senses), frozenset(kind for sense in senses for kind in wordnet.hypernyms(sense))

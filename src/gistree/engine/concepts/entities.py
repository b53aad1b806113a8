"""Mentions of one entity as one concept, by rules for English names, acronyms and pronouns."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from gistree.engine.concepts.groups import regrouped
from gistree.text.collection import Collection
from gistree.text.languages import english
from gistree.text.sparse import Ints, Sparse

_WORD = re.compile(r"\w\w+")
# How many sentences later a pronoun may still refer to a person.
_REACH = 2


class Name(NamedTuple):
    start: int
    # One for each of its words. The last stands for the whole name.
    concepts: list[int]
    initials: str
    is_personal: bool


def with_entities(collection: Collection) -> Collection:
    """The words and acronym of a name become its last word, and so does a pronoun that refers to it."""
    names = _find_names(collection)
    leaders = _leaders(collection, [name for own in names for name in own])
    sentences, people = _referents(collection, names)
    counts = regrouped(collection, leaders).incidence
    times = counts.values.astype(np.intp)
    rows = np.concatenate([counts.rows.repeat(times), sentences])
    columns = np.concatenate([counts.columns.repeat(times), leaders[people]])
    return replace(collection, incidence=Sparse.counting(rows, columns, counts.shape))


def _find_names(collection: Collection) -> list[list[Name]]:
    concepts_in = cache(collection.concepts_in)
    names: list[list[Name]] = [[] for _ in collection.texts]
    for sentence, text in enumerate(collection.texts):
        language = collection.language_of(sentence)
        if language.code != "en":
            continue
        for found in english.CAPITALIZED_RUN.finditer(text):
            words = [word for word in _WORD.findall(found[0]) if word not in english.WEEKDAYS]
            named = [word for word in words if concepts_in(word, language)]
            if named:
                concepts = [concepts_in(word, language)[0] for word in named]
                before = (
                    text[max(0, found.start() - 5) : found.start()]
                    if named[0] == words[0]
                    else f"{words[0]} "
                )
                is_personal = not english.BEFORE_NO_PERSON.search(before)
                initials = "".join(word[0] for word in named)
                names[sentence].append(Name(found.start(), concepts, initials, is_personal))
    return names


def _leaders(collection: Collection, names: list[Name]) -> Ints:
    """For each word, the last word of the name in which it mostly occurs, or else itself.

    So "Ann" joins "Orr". No word joins one such as "Street", which is mostly used outside names.
    """
    uses = collection.incidence.sum_columns(collection.incidence.values)
    leaders = np.arange(len(uses))
    within = Counter((word, name.concepts[-1]) for name in names for word in name.concepts[:-1])
    named = Counter(word for name in names for word in name.concepts)
    for (word, last), count in within.items():
        if count > uses[word] / 2 and named[last] > uses[last] / 2:
            leaders[word] = last
    capitals = {word for text in collection.texts for word in re.findall(r"\b[A-Z]{3,6}\b", text)}
    for name in names:
        if name.initials in capitals:
            leaders[collection.concepts_in(name.initials, collection.main_lists)] = name.concepts[-1]
    return leaders[leaders]


def _referents(collection: Collection, names: list[list[Name]]) -> tuple[Ints, Ints]:
    """The sentence of each "he" or "she", and whom it means.

    That is the first person whom the sentence names before it, or else the subject of a recent sentence.
    """
    every = [name for own in names for name in own]
    people = {name.concepts[-1] for name in every if len(name.concepts) > 1}
    votes = Counter((name.concepts[-1], name.is_personal) for name in every)
    people = {last for last in people if votes[last, True] > 2 * votes[last, False]}
    found: list[tuple[int, int]] = []
    topic, since = None, 0
    for sentence, text in enumerate(collection.texts):
        if (
            sentence - since > _REACH
            or collection.units[sentence].document != collection.units[since].document
        ):
            topic = None
        subject = next((name for name in names[sentence] if name.concepts[-1] in people), None)
        for pronoun in english.PERSONAL_PRONOUN.finditer(text):
            person = subject.concepts[-1] if subject and subject.start < pronoun.start() else topic
            if person is not None:
                found.append((sentence, person))
                since = sentence
        if subject:
            topic, since = subject.concepts[-1], sentence
    sentences, referents = np.array(found, np.intp).reshape(-1, 2).T
    return sentences, referents

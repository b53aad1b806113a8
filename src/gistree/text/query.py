"""A question, the speakers that it names, and how well each sentence matches it."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gistree.document.punctuation import QUESTION_MARKS, final_mark
from gistree.text.collection import Collection
from gistree.text.languages import english, unspaced
from gistree.text.languages.language import Language
from gistree.text.sparse import Floats, Ints, Mask, Sparse, of_highest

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
    words = [word for word in words if word not in english.HONORIFICS]
    # "A" or "2" alone would be found in any query.
    is_sign = len(words) == 1 and (len(words[0].encode()) < 2 or words[0].isdigit())
    return (english.SPEAKER, *words) if is_sign else tuple(words)


def _spans(words: tuple[str, ...], query: str) -> Iterator[tuple[int, int]]:
    edge = "" if unspaced.occurs_in("".join(words)) else r"\b"
    pattern = edge + r"\W+".join(map(re.escape, words)) + f"{edge}(?:{english.POSSESSIVE})?"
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
    word = re.sub(f"{english.POSSESSIVE}$", "", query[slice(*span)])
    if word.isdigit() or word.lower() == english.SPEAKER:
        return False
    if len(word) < 2:
        return english.is_lettered_speaker(word, query[: span[0]])
    if word.istitle() and span[0]:
        return True
    lower_case = re.compile(rf"(?<![\w@./]){re.escape(word.lower())}(?![\w@]|\.\w)")
    is_used = any(lower_case.search(each.text) for each in collection.documents)
    return not is_used and word.lower() not in collection.languages[0].stop_words


# What a match is worth when the query asks for another speaker.
_BY_OTHERS = 0.2
_LONGEST_SEARCH = 4


@dataclass(frozen=True)
class Query:
    text: str
    # Those of its concepts that the collection has.
    concepts: Ints
    # The sentences of the speakers that it names, if it names any.
    said: Mask | None
    # Whether it asks for a topic on which the speaker that it names said nothing.
    misses_topic: bool
    # Whether it is a few words to look for, and no question or request, whose answer may use other words.
    is_search: bool
    # For each sentence, its share of the best match: rare query words count for more than common ones.
    relevance: Floats

    @property
    def terms(self) -> int:
        """How many things it asks for. Its speakers count as one."""
        speakers = 0 if self.said is None else 1
        return max(len(self.concepts) + speakers, 1)

    @property
    def answer_length(self) -> int:
        """In sentences: the root of the number that match well."""
        return math.ceil(math.sqrt(np.count_nonzero(self.relevance > 0.5)))

    @property
    def matches(self) -> Mask:
        return self.relevance > 0


def analyze_query(text: str, collection: Collection) -> Query | None:
    """None for a query that names no subject, such as "what happened?"."""
    said, topic = named_speakers(text, collection)
    stems: list[str] = []
    for language in dict.fromkeys(collection.languages):
        stems += filter(None, language.concepts(_subject(language.words(topic), language)))
    if not stems and said is None:
        return _search_for_stop_words(text, collection)
    concepts = np.array(sorted({collection.concept_ids.get(stem, -1) for stem in stems} - {-1}), np.intp)
    relevance = _rarity_sums(collection.incidence.take_columns(concepts))
    misses_topic = said is not None and bool(stems) and not relevance[said].any()
    if said is not None:
        # With nothing to go on but the name, all that the speaker said is relevant.
        relevance = relevance * np.where(said, 1, _BY_OTHERS) if relevance[said].any() else said.astype(float)
    return Query(text, concepts, said, misses_topic, _is_search(text, collection), of_highest(relevance))


def _search_for_stop_words(text: str, collection: Collection) -> Query | None:
    """Someone who searches for a word means it as a subject, whatever a library's stop list says."""
    language = collection.main_lists
    if not language.stops_some_content or not _is_search(text, collection) or len(language.words(text)) > 2:
        return None
    places = np.flatnonzero(np.isin(collection.terms, collection.terms_in(text)))
    if not len(places):
        return None
    sentences = np.searchsorted(collection.term_starts, places, "right") - 1
    holders = Sparse.counting(
        sentences, collection.terms[places], (len(collection), len(collection.term_names))
    )
    return Query(text, np.empty(0, np.intp), None, False, True, of_highest(_rarity_sums(holders)))


def _rarity_sums(holders: Sparse) -> Floats:
    """For each sentence, the sum of the inverse sentence frequencies of the terms that it holds."""
    return holders.sum_rows(np.log((holders.shape[0] + 1) / holders.column_sizes()[holders.columns]))


def _is_search(text: str, collection: Collection) -> bool:
    language = collection.main_lists
    words = language.words(text)
    is_request = final_mark(text) in QUESTION_MARKS or not language.request_words.isdisjoint(words)
    return len(words) <= _LONGEST_SEARCH and not is_request


def _subject(words: list[str], language: Language) -> list[str]:
    """Without the request ("describe") and the words for the input itself ("in the story")."""
    subject = [word for word in words if word not in language.request_words]
    named = [word for word in subject if word not in language.stop_words]
    for_input = [word for word in named if word in language.input_words]
    # "When is the meeting?" asks about a meeting; "What is the plot of the story?" does not.
    if len(subject) == len(words) and len(for_input) < 2:
        return subject
    if named == for_input:
        return []
    # One that qualifies another word, as in "paper prices", is part of the subject.
    return [
        word for word, after in pairwise([*subject, ""]) if word not in language.input_words or after in named
    ]

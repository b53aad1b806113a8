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
from gistree.text.languages import english, get_language, unspaced
from gistree.text.languages.language import Language
from gistree.text.languages.requests import general_words
from gistree.text.languages.sections import purpose
from gistree.text.search import JOINT, OPTION, SAME_WORD, Index, index_of
from gistree.text.sparse import Floats, Ints, Mask, Sparse, of_highest

_WORD = r"\w+(?:-\w+)*"


def named_speakers(query: str, collection: Collection) -> tuple[Mask | None, str]:
    """The sentences of the speakers that it names, or None; and the query without their names.

    Among documents by several people, an author counts as a speaker.
    """
    authors = [document.author for document in collection.documents]
    if len(set(authors)) < 2:
        authors = [None] * len(authors)
    voices = [
        (sentence, unit.block.speaker or authors[unit.document]) for sentence, unit in collection.places
    ]
    names = {name: _name_words(name) for name in {name for _, name in voices} if name}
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
    said = np.zeros(len(collection), bool)
    said[[sentence for sentence, name in voices if name in named]] = True
    return said, _without(query, found)


def _name_words(name: str) -> tuple[str, ...]:
    """Without titles, or a role or address in brackets."""
    words = re.findall(_WORD, _unaccented(re.split(r"[(\[<]", name)[0]).lower())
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
    """The text without accents, and of the same length."""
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
BY_OTHERS = 0.2
# An answer with this share of the best one's odds is a rival to it.
RIVAL = 0.25
_LONGEST_SEARCH = 4


@dataclass(frozen=True)
class Query:
    text: str
    # Its content words, whether or not the collection has them.
    stems: tuple[str, ...]
    # Those of its concepts that the collection's sentences have.
    concepts: Ints
    # How many of its words were found, in sentences or over them; its speakers count as one. At least 1.
    terms: int
    # The sentences of the speakers that it names, if it names any.
    said: Mask | None
    # Whether it asks for a topic on which the speaker that it names said nothing.
    misses_topic: bool
    # Whether it is a few words to look for, and no question or request, whose answer may use other words.
    is_search: bool
    # For each sentence, its share of the best match: rare query words count for more than common ones.
    relevance: Floats
    # The sentences that it asks for by their place: under a heading that it names, or in the list of authors.
    place: Mask
    # For a question that wants its best passage and not coverage, each sentence's odds of answering it,
    # as a share of the best one's.
    chances: Floats | None = None

    @property
    def matches(self) -> Mask:
        return self.relevance > 0

    @property
    def answer_length(self) -> int:
        """For a broad question, in sentences: the square root of the number that match well."""
        return math.ceil(math.sqrt(np.count_nonzero(self.relevance > 0.5)))


def analyze_query(text: str, collection: Collection) -> Query | None:
    """None for a query that names no subject, such as "what happened?"."""
    said, topic = named_speakers(text, collection)
    if said is None and _is_general(text, collection):
        return None
    index, language = index_of(collection), collection.main_lists
    topic = language.question_ending.sub("", topic) if language.question_ending else topic
    by_language = [_stems(topic, each, index) for each in dict.fromkeys(collection.languages)]
    stems = tuple(dict.fromkeys([*(stem for each in by_language for stem in each), *OPTION.findall(topic)]))
    matter = _matter_asked_for(text, collection)
    if not stems and said is None and not matter.any():
        return _search_for_stop_words(text, collection)
    relevance, terms = matter.astype(float), int(said is not None)
    for stem in stems:
        if (holders := index.holders(stem)).any():
            relevance += holders * np.log((len(collection) + 1) / holders.sum())
            terms += 1
    misses_topic = said is not None and bool(stems) and not relevance[said].any()
    if said is not None:
        # With nothing to go on but the name, all that the speaker said is relevant.
        relevance = relevance * np.where(said, 1, BY_OTHERS) if relevance[said].any() else said.astype(float)
    concepts = np.array(sorted({collection.concept_ids.get(stem, -1) for stem in stems} - {-1}), np.intp)
    is_search, relevance = _is_search(text, collection), of_highest(relevance)
    place = matter if matter.any() or said is not None else _section_named(text, stems, index)
    return Query(text, stems, concepts, terms or 1, said, misses_topic, is_search, relevance, place)


def asks_for_a_fact(text: str, language: Language) -> bool:
    return bool(language.fact_question and language.fact_question.search(text.strip()))


def _matter_asked_for(text: str, collection: Collection) -> Mask:
    """Front and back matter seldom has the words of a question such as "Who wrote this?"."""
    found = np.zeros(len(collection), bool)
    for question, answer in collection.main_lists.matter_cues:
        if question.fullmatch(text.strip(f" {QUESTION_MARKS}")):
            for sentence, unit in enumerate(collection.units):
                if unit.block.role != "body":
                    heading = unit.section if purpose(unit.section or "", at_an_end=True) == "matter" else ""
                    found[sentence] = bool(answer.search(f"{heading} {collection.texts[sentence]}".lstrip()))
    return found


def _section_named(text: str, stems: tuple[str, ...], index: Index) -> Mask:
    """The sentences under the shortest heading with all the words; for a question, with no others."""
    collection, sizes = index.collection, index.headings.sizes
    under: Mask = np.all([index.headings.holding(stem) for stem in stems], axis=0)
    if not under.any() or asks_for_a_fact(text, collection.main_lists):
        return np.zeros(len(collection), bool)
    shortest = sizes[under].min() if _is_search(text, collection) else len(stems)
    return under & (sizes <= shortest)


def _is_general(text: str, collection: Collection) -> bool:
    """Whether it asks what the input is about, in the input's language or in English."""
    for language in {*collection.languages, get_language("en")}:
        words, general = set(language.words(text)), general_words(language.code)
        if len(words & general) > 1 and words <= general | language.stop_words | language.request_words:
            return True
    return False


def _stems(topic: str, language: Language, index: Index) -> list[str]:
    """The stems of its subject, cut as the collection cuts them."""
    words = language.words(topic)
    stems = list(filter(None, language.concepts(_subject(words, language))))
    if not stems:
        return []
    # One word here may be several there, and the other way round: `maxSize`, "data set".
    for identifier in filter(JOINT.search, re.findall(r"\w+", topic)):
        whole = language.concepts(language.words(identifier))
        parts = list(filter(None, language.concepts(language.words(JOINT.sub(" ", identifier)))))
        if not any(stem and stem in index for stem in whole) and all(part in index for part in parts):
            stems = [stem for stem in stems if stem not in whole] + parts
    for first, second in pairwise(words):
        joined, *halves = language.concepts([first + second, first, second])
        if joined and joined in index and joined not in stems:
            stems = [*(stem for stem in stems if stem not in halves or stem in index), joined]
    return [found for stem in stems for found in _cut_otherwise(stem, index) or [stem]]


def _cut_otherwise(stem: str, index: Index) -> list[str]:
    """For a missing word of a script without spaces, the collection's words that overlap it."""
    if stem in index or not unspaced.occurs_in(stem):
        return []
    alike = index.like(stem)
    return [other for other in alike if stem in other or other in stem or alike[other] >= SAME_WORD]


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
    rarities = np.log((len(collection) + 1) / holders.column_sizes()[holders.columns])
    relevance = of_highest(holders.sum_rows(rarities))
    return Query(
        text,
        stems=(),
        concepts=np.empty(0, np.intp),
        terms=1,
        said=None,
        misses_topic=False,
        is_search=True,
        relevance=relevance,
        place=np.zeros(len(collection), bool),
    )


def _is_search(text: str, collection: Collection) -> bool:
    language = collection.main_lists
    words = language.words(text)
    is_question = final_mark(text) in QUESTION_MARKS or not language.question_words.isdisjoint(words[:1])
    return len(words) <= _LONGEST_SEARCH and not is_question and language.request_words.isdisjoint(words)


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

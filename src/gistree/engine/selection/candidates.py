"""Which sentences a summary should prefer. A worse tier is used only when the better ones run out."""

import re

import numpy as np

from gistree.document.punctuation import OPENING_QUOTES, QUESTION_MARKS, STOPS, final_mark
from gistree.text.collection import Collection
from gistree.text.languages.meetings import cues_of
from gistree.text.query import RIVAL, Query
from gistree.text.search import index_of
from gistree.text.sparse import Ints, Mask
from gistree.text.units import is_aside

STANDS_ALONE, WHOLE, NEAR_REPEAT, SCRAP, SMALL_TALK, ONLY_RELATED, NEVER = range(7)

_FEWEST_WORDS, MOST_WORDS = 8, 70
_FEWEST_CONCEPTS, _FEWEST_IN_SPEECH, _FEWEST_IN_AN_ITEM = 6, 4, 3
_LEAST_CONFIDENCE = 0.5
# In words. A longer remark says something besides.
_LONGEST_CHATTER = 22
# A tier with less than this share of the words, as in notes or speech, is no fair filter.
_FAIR_SHARE = 0.2
# Each alternative opens with a mark and looks behind it, which lets the search skip ahead to one.
CONTACT_DETAILS = re.compile(r"://|\.(?<=www\.)|@(?<=\w@)\w|-(?<=\d{3}-)\d{4}")


def tiers(collection: Collection, query: Query | None, *, choosy: bool, literal: bool = True) -> Ints:
    """The tier of each sentence. For the two choices, see `Method`."""
    if query and query.chances is not None:
        # The answer ranker has weighed each sentence's form already.
        index = index_of(collection)
        may_answer = index.around(query.matches) | (query.chances >= RIVAL)
        return np.where(may_answer & ~index.headers, STANDS_ALONE, NEVER)
    concepts = np.diff(collection.incidence.starts)
    tiers = np.array([_tier(collection, *each, choosy) for each in enumerate(concepts.tolist())], np.intp)
    matches = query.matches if query else np.ones(len(collection), bool)
    lengths = collection.lengths * matches
    weak = _weak(collection, concepts)
    tiers[weak] = np.maximum(tiers[weak], NEAR_REPEAT)
    for tier in (WHOLE, SCRAP):
        if lengths[tiers == STANDS_ALONE].sum() < _FAIR_SHARE * lengths.sum():
            tiers[(tiers == tier) & ~weak] = STANDS_ALONE
    if not query:
        tiers[_chatter(collection)] = SMALL_TALK
    if choosy and not query:
        tiers[isolated(collection) & (tiers == STANDS_ALONE)] = WHOLE
    if query:
        is_left_aside = np.array([is_aside(unit.block) for unit in collection.units], bool)
        tiers[is_left_aside] = np.where(matches, ONLY_RELATED, NEVER)[is_left_aside]
        # The best answer may well be a short sentence or an entry in a list.
        tiers[query.relevance > query.relevance[tiers == STANDS_ALONE].max(initial=0)] = STANDS_ALONE
    if query and (literal or query.is_search):
        # Of a short query, the commonest word alone is no answer.
        tiers[query.relevance < 0.5**query.terms] = ONLY_RELATED
        tiers[~matches] = np.where(_related(collection, matches), ONLY_RELATED, NEVER)[~matches]
    if concepts.any():
        tiers[collection.spoken & (concepts == 0)] = NEVER
    return tiers


def _tier(collection: Collection, sentence: int, concepts: int, choosy: bool) -> int:
    text = collection.texts[sentence]
    if not concepts:
        return SMALL_TALK
    mark = final_mark(text)
    is_fragment = mark not in STOPS or (text[0].islower() and starts_midway(collection, sentence))
    if is_fragment and not collection.units[sentence].listed:
        return SCRAP
    if not choosy:
        return STANDS_ALONE
    leaning = collection.language_of(sentence).leaning
    flawed = (
        concepts < _FEWEST_CONCEPTS
        or not _FEWEST_WORDS <= collection.lengths[sentence] <= MOST_WORDS
        or text[0] in OPENING_QUOTES + "([（"
        or mark in QUESTION_MARKS + ":;,"
        or (leaning and leaning.match(text))
        or CONTACT_DETAILS.search(text)
    )
    return WHOLE if flawed else STANDS_ALONE


def starts_midway(collection: Collection, sentence: int) -> bool:
    """Whether it starts with a small letter, unless with a name: "sed" from its title, or "xml.etree"."""
    text, unit = collection.texts[sentence], collection.units[sentence]
    if not text[:2].islower():
        return False
    word = text.split(maxsplit=1)[0].rstrip(",")
    titles = [collection.documents[unit.document].title or "", *(each.text for each in unit.headings)]
    is_name = not word.isalpha() or (
        word in " ".join(titles).lower().split() and word not in collection.language_of(sentence).stop_words
    )
    return unit.start > unit.block.start or not is_name


def _weak(collection: Collection, concepts: Ints) -> Mask:
    """Short replies and bare entries of a list, which would win on worth per word; and what was misheard."""
    fewest = np.select(
        [collection.spoken, collection.structure.is_entry], [_FEWEST_IN_SPEECH, _FEWEST_IN_AN_ITEM]
    )
    weak: Mask = (concepts < fewest) | (collection.confidence < _LEAST_CONFIDENCE)
    return weak


def _chatter(collection: Collection) -> Mask:
    """Greetings and talk about the call itself, and replies to them that nobody comes back to."""
    is_chatter = np.zeros(len(collection), bool)
    for sentence in np.flatnonzero(collection.spoken & (collection.lengths <= _LONGEST_CHATTER)).tolist():
        if cues := cues_of(collection.language_of(sentence).code):
            is_chatter[sentence] = cues.chatter.search(collection.texts[sentence].lower().replace("’", "'"))
    if is_chatter.any():
        is_chatter[1:] |= is_chatter[:-1] & isolated(collection)[1:]
    return is_chatter


def isolated(collection: Collection) -> Mask:
    """The sentences, such as a greeting, none of whose concepts occurs again."""
    incidence = collection.incidence
    occurrences = incidence.column_totals(collection.copies.astype(float))
    return incidence.row_totals(occurrences - 1) < 1


def _related(collection: Collection, matches: Mask) -> Mask:
    """The sentences that share a concept with one that matches."""
    incidence = collection.incidence
    return incidence.row_totals(incidence.column_totals(matches.astype(float))) > 0

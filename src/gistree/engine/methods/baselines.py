"""The baselines: position, chance, and plain counts of words."""

import zlib
from dataclasses import dataclass
from functools import partial

import numpy as np

from gistree.engine.asking import Matching
from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance
from gistree.engine.scoring.vectors import sentence_weights
from gistree.engine.selection.draft import Draft, Selector, by_scores
from gistree.engine.selection.selectors import select_greedily
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.search import bm25_scores
from gistree.text.sparse import Floats, Ints, largest


def score_lead(collection: Collection, query: Query | None, settings: NoSettings) -> Selector:
    """The baseline that news is written to satisfy."""
    return by_scores(1 / (1 + collection.ordinals))


LEAD = Method(
    "lead", "The first sentence of each document, then the second, and so on.", score_lead, choosy=False
)


@dataclass(frozen=True)
class RandomSettings:
    seed: int = setting(0, "The same seed and input give the same summary.", between=(0, 2**32 - 1))


def score_random(collection: Collection, query: Query | None, settings: RandomSettings) -> Selector:
    """The floor that any method should clear."""
    # With the seed alone, every task of a corpus would get the same positions.
    checksum = zlib.crc32(collection.lengths.astype("<i8").tobytes())
    return by_scores(np.random.default_rng([settings.seed, checksum]).random(len(collection)))


RANDOM = Method(
    "random", "Whole sentences by chance, as a baseline.", score_random, RandomSettings, choosy=False
)


@dataclass(frozen=True)
class LuhnSettings:
    significant: float = setting(0.05, "The share of the words, commonest first, that count.", between=(0, 1))
    gap: int = setting(4, "The most other words between two that count, in a cluster.", between=(0, 100))


def score_luhn(collection: Collection, query: Query | None, settings: LuhnSettings) -> Selector:
    """Luhn's clusters of significant words."""
    frequency = importance(collection, query)
    count = int(np.ceil(settings.significant * np.count_nonzero(frequency)))
    significant = np.zeros(len(collection.term_names), bool)
    significant[largest(frequency, frequency > 1, count)] = True
    scores = _best_clusters(collection, np.flatnonzero(significant[collection.terms]), settings.gap)
    return by_scores(scores * query.relevance if query else scores)


def _best_clusters(collection: Collection, places: Ints, gap: int) -> Floats:
    """For each sentence, the highest (significant words)² / (all words) of a cluster."""
    sentences = np.searchsorted(collection.term_starts, places, side="right") - 1
    opens = (np.diff(sentences, prepend=-1) > 0) | (np.diff(places, prepend=0) > gap + 1)
    firsts = np.flatnonzero(opens)
    sizes = np.diff(firsts, append=len(places))
    spans = places[firsts + sizes - 1] - places[firsts] + 1
    scores = np.zeros(len(collection))
    np.maximum.at(scores, sentences[firsts], sizes**2 / spans)
    return scores


LUHN = Method("luhn", "Sentences in which frequent words stand close together.", score_luhn, LuhnSettings)


def score_sumbasic(collection: Collection, query: Query | None, settings: NoSettings) -> Selector:
    """SumBasic (Nenkova and Vanderwende)."""
    words = collection.incidence
    counts = words.sum_columns(words.values * sentence_weights(collection, query)[words.rows])
    shares = words.values / words.sum_rows(words.values)[words.rows]

    def mean_probabilities(picks: list[int]) -> Floats:
        probabilities = counts / (counts.sum() or 1)
        for pick in picks:
            probabilities[words.row(pick)] **= 2
        return words.sum_rows(shares * probabilities[words.columns])

    return partial(select_greedily, gains=mean_probabilities)


SUMBASIC = Method(
    "sumbasic", "The mean probability of a sentence's words, squared once picked.", score_sumbasic
)


def score_bm25(collection: Collection, query: Query | None, settings: NoSettings) -> Selector:
    """What a search engine would give. Without a query, all the input's words are the query."""
    words = collection.incidence
    if not query:
        return by_scores(bm25_scores(collection, words.sum_columns(words.values)))
    asked = collection.concepts_in(query.text, collection.main_lists)
    scores = bm25_scores(collection, np.isin(np.arange(words.shape[1]), asked).astype(float))

    def take_the_best_that_fit(draft: Draft) -> None:
        """With no regard for a sentence's form or for repetition, as a search has none."""
        for sentence in np.argsort(-draft.boosted(scores), kind="stable").tolist():
            if draft.room <= 0:
                break
            if draft.is_free(sentence) and draft.fits(sentence):
                draft.add(sentence, scores[sentence])

    return take_the_best_that_fit


BM25 = Method(
    "bm25",
    "The sentences that a search for the query ranks highest, as a baseline.",
    score_bm25,
    choosy=False,
    literal=False,
    matching=lambda settings: Matching(refuses=False),
)

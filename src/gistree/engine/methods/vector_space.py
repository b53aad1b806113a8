"""Methods that rank sentences by their TF-IDF vectors: VSM, MMR, LSA, and by discourse depth."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

import numpy as np

from gistree.document.punctuation import OPENING_QUOTES
from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance
from gistree.engine.scoring.graph import products
from gistree.engine.scoring.vectors import (
    centrality,
    cosines_with_sum,
    sentence_weights,
    tf_idf,
    unit_vectors,
)
from gistree.engine.selection.draft import Draft, Selector, by_scores
from gistree.engine.selection.selectors import by_mmr, log_gain, most_central, once_per_pool
from gistree.text.collection import Collection
from gistree.text.languages.discourse_cues import CUES
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse, of_highest

# With a query, a score is multiplied by this for each level of depth. An answer is often a detail,
# so depth must not decide alone.
_SATELLITE = 0.8


def score_vsm(collection: Collection, query: Query | None, settings: NoSettings) -> Selector:
    """The vector space model."""
    counts = collection.incidence
    return by_scores(
        cosines_with_sum(unit_vectors(counts), tf_idf(counts), sentence_weights(collection, query))
    )


VSM = Method("vsm", "Sentences whose TF-IDF vector is nearest to the whole input's.", score_vsm)


@dataclass(frozen=True)
class MmrSettings:
    balance: float = setting(0.7, "The weight of relevance against novelty (λ).", between=(0, 1))
    relevance: Literal["centroid", "frequency"] = setting(
        "centroid", "The cosine with the whole input, or the thesis's log frequency per word."
    )


def score_mmr(collection: Collection, query: Query | None, settings: MmrSettings) -> Selector:
    """Maximal marginal relevance (Carbonell and Goldstein)."""
    vectors = unit_vectors(collection.incidence)
    if settings.relevance == "centroid":
        relevance = centrality(vectors, collection, query)
    else:
        gains = log_gain(importance(collection, query))[collection.incidence.columns]
        relevance = collection.incidence.sum_rows(gains) / collection.lengths
    return by_mmr(of_highest(relevance), vectors, settings.balance)


MMR = Method("mmr", "Sentences like the whole input and unlike those already picked.", score_mmr, MmrSettings)


@dataclass(frozen=True)
class LsaSettings:
    max_sentences: int = setting(1000, "How many sentences the matrix may hold.", between=(1, 5000))


def score_lsa(collection: Collection, query: Query | None, settings: LsaSettings) -> Selector:
    """Latent semantic analysis (Gong and Liu)."""
    words = collection.incidence
    closeness = centrality(unit_vectors(words), collection, query)
    weighted = words.with_values(sentence_weights(collection, query)[words.rows])
    topics_of = once_per_pool(lambda pool: _topics(weighted.take_rows(pool)))

    def select(draft: Draft) -> None:
        pool, scores = most_central(draft, closeness, settings.max_sentences)
        for topic in topics_of(pool):
            scores[pool] = topic
            if (sentence := draft.best(scores)) is None:
                break
            # A topic may have none of the candidates.
            if scores[sentence] > 0:
                draft.add(sentence, scores[sentence])
        draft.add_by(closeness)

    return select


def _topics(sentences: Sparse) -> Floats:
    """The right singular vectors of the term-sentence matrix A, strongest first: the eigenvectors of AᵀA."""
    squares, vectors = np.linalg.eigh(products(sentences, with_self=True))
    # A vector's sign is arbitrary, and its last digits must not break ties.
    topics: Floats = np.abs(vectors.T[squares > 1e-9][::-1]).round(9)
    return topics


LSA = Method(
    "lsa", "The sentence that weighs most in each latent topic, strongest first.", score_lsa, LsaSettings
)


def score_discourse(collection: Collection, query: Query | None, settings: NoSettings) -> Selector:
    """Nucleus before satellite, after rhetorical structure theory (Marcu)."""
    closeness = centrality(unit_vectors(collection.incidence), collection, query)
    depths = satellite_depths(collection)
    return by_scores(closeness * query.relevance * _SATELLITE**depths if query else closeness - depths)


DISCOURSE = Method(
    "discourse", "Main statements before those that support them, by cue words and layout.", score_discourse
)


def satellite_depths(collection: Collection) -> Ints:
    """How far each sentence is from the point of its document, by cue words and layout.

    A nucleus has depth 0, its satellites 1, theirs 2, and so on.
    """
    units = collection.units
    relations = [_relation(collection, sentence) for sentence in range(len(collection))]
    depths = np.zeros(len(collection), np.intp)
    section = None
    for _, group in groupby(range(len(units)), lambda each: (units[each].document, units[each].block.start)):
        paragraph = list(group)
        first = units[paragraph[0]]
        previous, section = section, (first.document, first.section)
        opens = section != previous
        nucleus = next((each for each in paragraph if relations[each] == "summing"), paragraph[0])
        # Later paragraphs elaborate on a section's first. A talk does not open with its point.
        level = 0 if opens or first.block.is_spoken or relations[nucleus] == "summing" else 1
        for sentence in paragraph:
            relation = None if opens and sentence == paragraph[0] else relations[sentence]
            if relation == "supporting":
                depths[sentence] = depths[sentence - 1] + 1
            elif relation == "equal":
                depths[sentence] = max(depths[sentence - 1], level)
            elif sentence == nucleus or first.block.is_spoken:
                depths[sentence] = level
            else:
                depths[sentence] = level + 1
    return depths


def _relation(collection: Collection, sentence: int) -> str | None:
    text, cues = collection.texts[sentence], CUES.get(collection.language_of(sentence).code)
    if text[0] in OPENING_QUOTES:
        return "supporting"
    if not cues:
        return None
    return next((name for name, cue in cues._asdict().items() if cue.match(text)), None)

"""Matching a query by meaning, beside matching by stems."""

from dataclasses import replace

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.analysis.sparse import Floats, Ints, largest, of_highest
from gistree.analysis.speakers import named_speakers
from gistree.errors import Notice
from gistree.models.encoder import embed
from gistree.saliency.embeddings import model_for, words_for

_MOST_SENTENCES = 5000
# Unrelated texts seldom have a higher cosine.
_UNRELATED = 0.3
_MEANING = 0.5
_BEST_MATCHES = 5
_POWER = 2


def match_by_meaning(collection: Collection, query: Query, model: str) -> Query:
    model, pool = model_for(collection, model), _pool(collection, query)
    topic = embed([named_speakers(query.text, collection)[1]], model)[0]
    nearness = np.zeros(len(collection))
    nearness[pool] = (embed([collection.texts[each] for each in pool], model) @ topic - _UNRELATED).clip(
        min=0
    )
    nearness *= np.diff(collection.incidence.starts) > 0
    if query.said is not None:
        nearness *= query.said
    # A query of no more than a speaker's name matches all that they said.
    is_name = query.said is not None and not query.misses_topic and not len(query.concepts)
    if is_name or not nearness.any():
        return query
    by_stems = 0 if query.misses_topic else query.relevance
    return replace(
        query,
        concepts=query.concepts
        if len(query.concepts)
        else _nearest_concept(collection, nearness, topic, model),
        misses_topic=False,
        relevance=of_highest((1 - _MEANING) * by_stems + _MEANING * of_highest(nearness) ** _POWER),
    )


def matching_notices(collection: Collection) -> list[Notice]:
    message = f"only {_MOST_SENTENCES:,} of {len(collection):,} sentences were matched by meaning"
    return [Notice("candidates-limited", message)] * (len(collection) > _MOST_SENTENCES)


def _pool(collection: Collection, query: Query) -> Ints:
    """The best matches by stems, and then sentences from all over the input."""
    chance = np.random.default_rng(0).random(len(collection))
    return np.sort(np.lexsort((chance, -query.relevance))[:_MOST_SENTENCES])


def _nearest_concept(collection: Collection, nearness: Floats, topic: Floats, model: str) -> Ints:
    """The word of the best matches that stands in for those of the query."""
    best = collection.incidence.take_rows(largest(nearness, nearness > 0, _BEST_MATCHES))
    concepts = np.unique(best.columns)
    return concepts[[np.argmax(embed(words_for(concepts, collection), model) @ topic)]]

"""Matching a query by meaning, beside matching by stems."""

from dataclasses import replace

import numpy as np

from gistree.engine.scoring.embeddings import model_for, words_for
from gistree.errors import Notice
from gistree.models.encoder import embed
from gistree.text.collection import Collection
from gistree.text.query import Query, named_speakers
from gistree.text.sparse import Floats, Ints, largest, of_highest

_MOST_SENTENCES = 5000
# Unrelated texts seldom have a higher cosine.
_UNRELATED = 0.33
# A short reply, such as "Who wins?", is near too many questions.
_FEWEST_CONCEPTS_IN_SPEECH = 3
_BEST_MATCHES = 5


def match_by_meaning(collection: Collection, query: Query, model: str) -> Query:
    """Stems and meaning count alike."""
    if query.said is not None and not query.misses_topic and not len(query.concepts):
        # It is no more than a speaker's name.
        return query
    model = model_for(collection, model)
    topic = embed([named_speakers(query.text, collection)[1]], model)[0]
    nearness = _nearness(collection, query, topic, model)
    if not nearness.any():
        return query
    concepts = query.concepts if len(query.concepts) else _nearest_concept(collection, nearness, topic, model)
    relevance = of_highest(nearness + (0 if query.misses_topic else query.relevance))
    return replace(query, concepts=concepts, misses_topic=False, relevance=relevance)


def matching_notices(collection: Collection) -> list[Notice]:
    message = f"only {_MOST_SENTENCES:,} of {len(collection):,} sentences were matched by meaning"
    return [Notice("candidates-limited", message)] * (len(collection) > _MOST_SENTENCES)


def _nearness(collection: Collection, query: Query, topic: Floats, model: str) -> Floats:
    """From 0 to 1. It is squared, since all sentences on the input's subject are fairly near."""
    pool, cosines = _pool(collection, query), np.zeros(len(collection))
    cosines[pool] = embed([collection.texts[sentence] for sentence in pool], model) @ topic
    fewest = np.where(collection.spoken, _FEWEST_CONCEPTS_IN_SPEECH, 1)
    eligible = (np.diff(collection.incidence.starts) >= fewest) & (True if query.said is None else query.said)
    return of_highest((cosines - _UNRELATED).clip(min=0) * eligible) ** 2


def _pool(collection: Collection, query: Query) -> Ints:
    """The best matches by stems, and then sentences from all over the input."""
    chance = np.random.default_rng(0).random(len(collection))
    return np.sort(np.lexsort((chance, -query.relevance))[:_MOST_SENTENCES])


def _nearest_concept(collection: Collection, nearness: Floats, topic: Floats, model: str) -> Ints:
    """The word of the best matches that stands in for those of the query."""
    best = collection.incidence.take_rows(largest(nearness, nearness > 0, _BEST_MATCHES))
    concepts = np.unique(best.columns)
    return concepts[[np.argmax(embed(words_for(concepts, collection), model) @ topic)]]

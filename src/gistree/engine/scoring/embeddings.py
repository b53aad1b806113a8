"""Scores from pretrained embeddings: how well a sentence stands for the input, or matches a query."""

from dataclasses import replace

import numpy as np

from gistree.engine.scoring.answer_features import Columns, answer_features, share_found
from gistree.engine.scoring.graph import weighted_walk
from gistree.engine.scoring.language_models import SMOOTHING
from gistree.errors import Notice
from gistree.models.encoder import ENGLISH, MULTILINGUAL, RERANKER, embed, rerank
from gistree.summary import labelled_cells
from gistree.text.collection import Collection
from gistree.text.query import Query, named_speakers
from gistree.text.search import index_of
from gistree.text.sparse import Floats, Ints, Sparse, largest, of_highest

_RESTART = 0.15
# Vectors of length 1 are so close that, without it, each word would generate all words almost evenly.
_SHARPNESS = 10
_MOST_SENTENCES = 5000
# Unrelated texts seldom have a higher cosine. By number of sentences, since more of them are more chances.
_UNRELATED = 0.33
_UNRELATED_BY_SIZE = {10: 0.25, 300: _UNRELATED}
# A short reply, such as "Who wins?", is near too many questions.
_FEWEST_CONCEPTS_IN_SPEECH = 3
_BEST_MATCHES = 5
_RERANKED = 16
# About the log odds that the reranker gives an unrelated passage, and how far those of answers spread.
_NO_ANSWER, _SPREAD = -12, 5


def model_for(collection: Collection, chosen: str) -> str:
    return str(chosen or (ENGLISH if collection.main_language == "en" else MULTILINGUAL))


def reranker_for(collection: Collection, chosen: str) -> str:
    """The default one reads only English, so for another language there may be none."""
    return str(chosen or (RERANKER if collection.main_language == "en" else ""))


def words_for(concepts: Ints, collection: Collection) -> list[str]:
    """Each concept as it is first written, since a model does not know stems."""
    places = np.unique(collection.terms, return_index=True)[1][concepts]
    sentences = np.searchsorted(collection.term_starts, places, "right") - 1
    return [
        collection.language_of(sentence).words(collection.texts[sentence])[offset]
        for sentence, offset in zip(sentences, places - collection.term_starts[sentences], strict=True)
    ]


def cosines_with_mean(vectors: Floats, weights: Floats) -> Floats:
    mean = weights @ vectors
    cosines: Floats = vectors @ mean / (np.linalg.norm(mean) or 1)
    return cosines


def walk_shares(vectors: Floats, restarts: Floats) -> Floats:
    """Where a walker spends its time, if it steps to another sentence in proportion to their cosine."""
    links = (vectors @ vectors.T).clip(min=0)
    np.fill_diagonal(links, 0)
    return weighted_walk(links.dot, restarts + 1e-12, _RESTART)


def word_likelihoods(sentences: Sparse, words: Floats, counts: Floats, general: Floats) -> Floats:
    """log P(D | S), where each word of S generates the words whose vectors are near its own."""
    generated = np.exp(_SHARPNESS * words @ words.T)
    generated /= generated.sum(axis=1, keepdims=True)
    own = np.zeros(sentences.shape)
    own[sentences.rows, sentences.columns] = sentences.values
    own /= own.sum(axis=1, keepdims=True).clip(min=1)
    likelihoods: Floats = np.log((1 - SMOOTHING) * own @ generated + SMOOTHING * general) @ counts
    return likelihoods


def match_by_meaning(collection: Collection, query: Query, model: str) -> Query:
    """The query, with each sentence's relevance by meaning added to its relevance by stems."""
    if query.said is not None and not query.misses_topic and not len(query.concepts):
        # It is no more than a speaker's name.
        return query
    model = model_for(collection, model)
    topic = _topic(collection, query, model)
    nearness = _nearness(collection, query, model)
    if not nearness.any():
        return query
    concepts = query.concepts if len(query.concepts) else _nearest_concept(collection, nearness, topic, model)
    relevance = of_highest(nearness + (0 if query.misses_topic else query.relevance))
    return replace(query, concepts=concepts, misses_topic=False, relevance=relevance)


def matching_notices(collection: Collection) -> list[Notice]:
    if len(collection) <= _MOST_SENTENCES:
        return []
    message = f"only {_MOST_SENTENCES:,} of {len(collection):,} sentences were matched by meaning"
    return [Notice("candidates-limited", message)]


def meaning_features(collection: Collection, query: Query, model: str) -> Columns:
    """For the answer ranker. The fewer of the question's words are found, the more meaning counts."""
    # Scaled to vary about as much as the other features.
    cosines = _cosines(collection, query, model) / _UNRELATED
    paragraphs, found = index_of(collection).paragraphs, share_found(collection, query)
    ranks = 1 + np.argsort(np.argsort(-cosines, kind="stable"))
    return answer_features(collection, query, trust=found**2) | {
        "cosine": cosines,
        "cosine, where words fail": cosines * (1 - found),
        "rank by cosine, where words fail": (1 - found) / ranks,
        "cosine of the one before": np.concatenate([cosines[:1], cosines[:-1]]),
        "cosine of the paragraph": (np.bincount(paragraphs, cosines) / np.bincount(paragraphs))[paragraphs],
    }


def reranker_features(collection: Collection, query: Query, chances: Floats, model: str) -> Columns:
    """Only the likeliest answers are read, since a cross-encoder is slow."""
    best, verdicts = largest(chances, chances > 0, _RERANKED), np.zeros(len(collection))
    passages = [_passage(collection, sentence) for sentence in best]
    verdicts[best] = (rerank(query.text, passages, model) - _NO_ANSWER).clip(min=0) / _SPREAD
    return {"reranker": verdicts}


def _passage(collection: Collection, sentence: int) -> str:
    """The sentence as a model reads it: after its heading, and with the names of its columns."""
    unit = collection.units[sentence]
    text = labelled_cells(unit.cells) or collection.texts[sentence]
    return f"{unit.section}: {text}" if unit.section else text


def _topic(collection: Collection, query: Query, model: str) -> Floats:
    vector: Floats = embed([named_speakers(query.text, collection)[1]], model)[0]
    return vector


def _cosines(collection: Collection, query: Query, model: str) -> Floats:
    """Each sentence's cosine with the question. The collection keeps its vectors for the next one."""
    vectors = collection.memo.setdefault(("vectors", model), {})
    pool, cosines = _pool(collection, query).tolist(), np.zeros(len(collection))
    if new := [sentence for sentence in pool if sentence not in vectors]:
        vectors.update(zip(new, embed([_passage(collection, each) for each in new], model), strict=True))
    cosines[pool] = np.array([vectors[sentence] for sentence in pool]) @ _topic(collection, query, model)
    return cosines


def _nearness(collection: Collection, query: Query, model: str) -> Floats:
    """From 0 to 1. It is squared, since all sentences on the input's subject are fairly near."""
    cosines = _cosines(collection, query, model)
    fewest = np.where(collection.spoken, _FEWEST_CONCEPTS_IN_SPEECH, 1)
    eligible = np.diff(collection.incidence.starts) >= fewest
    if query.said is not None:
        eligible &= query.said
    unrelated = np.interp(len(collection), list(_UNRELATED_BY_SIZE), list(_UNRELATED_BY_SIZE.values()))
    return of_highest((cosines - unrelated).clip(min=0) * eligible) ** 2


def _pool(collection: Collection, query: Query) -> Ints:
    """The best matches by stems, and then sentences from all over the input."""
    chance = np.random.default_rng(0).random(len(collection))
    return np.sort(np.lexsort((chance, -query.relevance))[:_MOST_SENTENCES])


def _nearest_concept(collection: Collection, nearness: Floats, topic: Floats, model: str) -> Ints:
    """The word of the best matches that stands in for those of the query."""
    best = collection.incidence.take_rows(largest(nearness, nearness > 0, _BEST_MATCHES))
    concepts = np.unique(best.columns)
    return concepts[[np.argmax(embed(words_for(concepts, collection), model) @ topic)]]

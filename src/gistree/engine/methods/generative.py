"""Methods that rank a sentence by how well its language model or embedding stands for the input."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.embeddings import (
    cosines_with_mean,
    model_for,
    walk_shares,
    word_likelihoods,
    words_for,
)
from gistree.engine.scoring.language_models import (
    SMOOTHING,
    Relevance,
    document_counts,
    document_likelihoods,
    general_model,
    sentence_models,
    sentence_weights,
)
from gistree.engine.scoring.recurrent import recurrent_likelihoods
from gistree.engine.selection.draft import Selector, by_scores
from gistree.engine.selection.selectors import by_reranking, with_notices
from gistree.errors import InputError, Notice, OptionError
from gistree.models.encoder import EXTRA, embed
from gistree.text.collection import Collection, analyze
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, largest

_MOST_WITH_FEEDBACK = 2000
_MOST_EMBEDDED_WORDS = 2000


@dataclass(frozen=True)
class DlmSettings:
    smoothing: float = setting(
        SMOOTHING, "The share of a sentence's model that is the language in general.", between=(0.01, 0.99)
    )


def score_dlm(collection: Collection, query: Query | None, settings: DlmSettings) -> Selector:
    """The document-likelihood measure (Chen, Chen and Wang)."""
    return by_scores(document_likelihoods(collection, query, settings.smoothing))


DLM = Method("dlm", "Sentences whose word models make the whole input most likely.", score_dlm, DlmSettings)


@dataclass(frozen=True)
class KlmSettings(DlmSettings):
    clarity: bool = setting(False, "Whether to prefer sentences that are far from the language in general.")
    relevance: Relevance = setting(
        "none", "How a sentence borrows from like passages: as they are, by word or by topic."
    )
    background: str = setting("", "A file or folder to borrow from, in place of the input.", opens=True)

    def __post_init__(self) -> None:
        if self.background and self.relevance == "none":
            raise OptionError("a background serves a relevance model; set relevance to rm, wrm or trm")


def score_klm(collection: Collection, query: Query | None, settings: KlmSettings) -> Selector:
    """The Kullback-Leibler measure (Lin, Yeh and Chen), with clarity and relevance models (Liu et al.)."""
    notices: list[Notice] = []
    background = _read_background(settings.background, collection, notices) if settings.background else None
    counts = document_counts(collection, query)

    def score(pool: Ints) -> Floats:
        models = sentence_models(
            collection, pool, settings.relevance, smoothing=settings.smoothing, background=background
        )
        return (models.clarity() if settings.clarity else 0) - models.divergences(counts)

    most = len(collection) if settings.relevance == "none" else _MOST_WITH_FEEDBACK
    rough = document_likelihoods(collection, query, settings.smoothing)
    return with_notices(by_reranking(rough, most, score), notices)


def _read_background(path: str, collection: Collection, notices: list[Notice]) -> Collection:
    from gistree.readers import read

    documents = read(path)
    notices.extend(documents.notices)
    # Words are matched by their stems, so both sides need the same stemmer.
    background = analyze(documents, [collection.main_lists] * len(documents))
    if background.concept_ids.keys().isdisjoint(collection.concept_ids):
        raise InputError(f"{path}: the background has none of the input's words")
    return background


KLM = Method(
    "klm", "Sentences whose word models diverge least from the whole input's.", score_klm, KlmSettings
)


@dataclass(frozen=True)
class RnnlmSettings:
    seed: int = setting(0, "The same seed and input give the same summary.", between=(0, 2**32 - 1))
    max_sentences: int = setting(100, "How many sentences the model is adapted to.", between=(1, 10_000))


def score_rnnlm(collection: Collection, query: Query | None, settings: RnnlmSettings) -> Selector:
    """Document likelihood by a recurrent language model (Chen et al.)."""
    score = partial(recurrent_likelihoods, collection, query, seed=settings.seed)
    return by_reranking(document_likelihoods(collection, query), settings.max_sentences, score)


RNNLM = Method(
    "rnnlm",
    "Sentences that best teach a small recurrent network to predict the input.",
    score_rnnlm,
    RnnlmSettings,
)


@dataclass(frozen=True)
class EmbeddingSettings:
    scoring: Literal["cosine", "graph", "lm"] = setting(
        "cosine", "By the cosine with the whole input, by a random walk, or by the input's likelihood."
    )
    model: str = setting("", "A Hugging Face name or a folder; by default, one for the language.", opens=True)
    max_sentences: int = setting(1000, "How many sentences are scored.", between=(1, 5000))


def score_embedding(collection: Collection, query: Query | None, settings: EmbeddingSettings) -> Selector:
    """Pretrained embeddings in three classic measures (Chen et al.)."""
    model = model_for(collection, settings.model)

    def by_sentences(pool: Ints) -> Floats:
        vectors = embed([collection.texts[sentence] for sentence in pool], model)
        measure = cosines_with_mean if settings.scoring == "cosine" else walk_shares
        return measure(vectors, sentence_weights(collection, query)[pool])

    def by_words(pool: Ints) -> Floats:
        counts = document_counts(collection, query)
        concepts = np.sort(largest(counts, counts > 0, _MOST_EMBEDDED_WORDS))
        sentences = collection.incidence.take_rows(pool).take_columns(concepts)
        words = embed(words_for(concepts, collection), model)
        return word_likelihoods(sentences, words, counts[concepts], general_model(collection)[concepts])

    score = by_words if settings.scoring == "lm" else by_sentences
    return by_reranking(document_likelihoods(collection, query), settings.max_sentences, score)


EMBEDDING = Method(
    "embedding",
    "Sentences nearest in meaning to the whole input.",
    score_embedding,
    EmbeddingSettings,
    extra=EXTRA,
)

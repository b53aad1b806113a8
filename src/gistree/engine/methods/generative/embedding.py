"""Pretrained embeddings in three classic measures (Chen and others)."""

from dataclasses import dataclass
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
    document_counts,
    document_likelihoods,
    general_model,
    sentence_weights,
)
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.reranking import select_by_reranking
from gistree.models.encoder import EXTRA, embed
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, largest

_MOST_WORDS = 2000


@dataclass(frozen=True)
class Settings:
    scoring: Literal["cosine", "graph", "lm"] = setting(
        "cosine", "By the cosine with the whole input, by a random walk, or by the input's likelihood."
    )
    model: str = setting("", "A Hugging Face name or a folder; by default, one for the language.", opens=True)
    max_sentences: int = setting(1000, "How many sentences are scored.", between=(1, 5000))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    model = model_for(collection, settings.model)

    def by_sentences(pool: Ints) -> Floats:
        vectors = embed([collection.texts[sentence] for sentence in pool], model)
        measure = cosines_with_mean if settings.scoring == "cosine" else walk_shares
        return measure(vectors, sentence_weights(collection, query)[pool])

    def by_words(pool: Ints) -> Floats:
        counts = document_counts(collection, query)
        concepts = np.sort(largest(counts, counts > 0, _MOST_WORDS))
        sentences = collection.incidence.take_rows(pool).take_columns(concepts)
        words = embed(words_for(concepts, collection), model)
        return word_likelihoods(sentences, words, counts[concepts], general_model(collection)[concepts])

    score = by_words if settings.scoring == "lm" else by_sentences
    select_by_reranking(draft, document_likelihoods(collection, query), settings.max_sentences, score)


METHOD = Method(
    "embedding", "Sentences nearest in meaning to the whole input.", select, Settings, extra=EXTRA
)

"""Document likelihood by a recurrent language model (Chen and others)."""

from dataclasses import dataclass
from functools import partial

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.language_models import document_likelihoods
from gistree.engine.scoring.recurrent_models import recurrent_likelihoods
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.reranking import select_by_reranking
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings:
    seed: int = setting(0, "The same seed and input give the same summary.", between=(0, 2**32 - 1))
    max_sentences: int = setting(100, "How many sentences the model is adapted to.", between=(1, 10_000))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    score = partial(recurrent_likelihoods, collection, query, seed=settings.seed)
    select_by_reranking(draft, document_likelihoods(collection, query), settings.max_sentences, score)


METHOD = Method(
    "rnnlm", "Sentences that best teach a small recurrent network to predict the input.", select, Settings
)

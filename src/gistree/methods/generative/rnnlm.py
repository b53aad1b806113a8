"""Document likelihood by a recurrent language model (Chen and others)."""

from dataclasses import dataclass
from functools import partial

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.methods.method import Method
from gistree.methods.settings import setting
from gistree.saliency.language_models import document_likelihoods
from gistree.saliency.recurrent_models import recurrent_likelihoods
from gistree.selection.draft import Draft
from gistree.selection.reranking import select_by_reranking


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

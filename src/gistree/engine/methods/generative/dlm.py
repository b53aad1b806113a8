"""The document-likelihood measure (Chen, Chen and Wang)."""

from dataclasses import dataclass

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.language_models import SMOOTHING, document_likelihoods
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings:
    smoothing: float = setting(
        SMOOTHING, "The share of a sentence's model that is the language in general.", between=(0.01, 0.99)
    )


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    draft.add_by(document_likelihoods(collection, query, settings.smoothing))


METHOD = Method("dlm", "Sentences whose word models make the whole input most likely.", select, Settings)

"""The Kullback-Leibler measure (Lin, Yeh and Chen), with clarity and relevance models (Liu and others)."""

from dataclasses import dataclass

from gistree.engine.methods.generative import dlm
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.language_models import document_counts, document_likelihoods, sentence_models
from gistree.engine.scoring.relevance_models import Relevance
from gistree.engine.selection.draft import Draft
from gistree.engine.selection.reranking import select_by_reranking
from gistree.errors import InputError, Notice, OptionError
from gistree.text.collection import Collection, analyze
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints

_MOST_EXPANDED = 2000


@dataclass(frozen=True)
class Settings(dlm.Settings):
    clarity: bool = setting(False, "Whether to prefer sentences that are far from the language in general.")
    relevance: Relevance = setting(
        "none", "How a sentence borrows from like passages: as they are, by word or by topic."
    )
    background: str = setting("", "A file or folder to borrow from, in place of the input.", opens=True)

    def __post_init__(self) -> None:
        if self.background and self.relevance == "none":
            raise OptionError("a background serves a relevance model; set relevance to rm, wrm or trm")


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    background = _read(settings.background, collection, draft.notices) if settings.background else None
    counts = document_counts(collection, query)

    def score(pool: Ints) -> Floats:
        models = sentence_models(
            collection, pool, settings.relevance, smoothing=settings.smoothing, background=background
        )
        return (models.clarity() if settings.clarity else 0) - models.divergences(counts)

    most = len(collection) if settings.relevance == "none" else _MOST_EXPANDED
    select_by_reranking(draft, document_likelihoods(collection, query, settings.smoothing), most, score)


def _read(path: str, collection: Collection, notices: list[Notice]) -> Collection:
    from gistree.readers import read

    documents = read(path)
    notices.extend(documents.notices)
    # Words are matched by their stems, so both sides need the same stemmer.
    background = analyze(documents, [collection.main_lists] * len(documents))
    if background.concept_ids.keys().isdisjoint(collection.concept_ids):
        raise InputError(f"{path}: the background has none of the input's words")
    return background


METHOD = Method("klm", "Sentences whose word models diverge least from the whole input's.", select, Settings)

"""The one path from documents to a summary."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import partial
from typing import get_args

from gistree.budget import one_budget
from gistree.document import MAX_SIZE
from gistree.errors import unknown
from gistree.methods import ready_method
from gistree.methods.settings import make_settings
from gistree.models.file import ModelSource
from gistree.outline.tree import Order, arrange
from gistree.pipeline.citing import cited_sentences, document_infos
from gistree.pipeline.picking import pick_sentences
from gistree.pipeline.preparing import Documents, prepare, understand
from gistree.summary import Summary


def summarize(
    documents: Documents,
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    bytes: int | None = None,
    ratio: float | None = None,
    fill: bool = False,
    query: str | None = None,
    method: str | None = None,
    model: ModelSource | None = None,
    settings: Mapping[str, object] | None = None,
    order: Order | None = None,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Summary:
    """Summarize one text or many. A string is text, never a path: see `gistree.read`.

    Give at most one length; it is a hard limit met with whole sentences, unless `fill` cuts the last
    pick to use it all. With nothing to say, the summary is empty and a notice gives the reason.
    `model` is the path of a file from `gistree.train`, and implies its method.

    >>> summarize("The dam leaks. Repairs cost 2 million.", query="What will it cost?").text
    'Repairs cost 2 million.'
    """
    budget = one_budget(words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio)
    recipe = ready_method(method, model)
    chosen = make_settings(recipe.settings, settings or {})
    if order not in (None, *get_args(Order)):
        raise unknown("order", order, get_args(Order))
    collection, notices = prepare(documents, language, stop_words, max_size)
    rematch = recipe.rematch and partial(recipe.rematch, collection, settings=chosen)
    asked = understand(query, collection, notices, rematch)
    picks, own_parents = pick_sentences(collection, asked, budget, fill, recipe, chosen, notices)
    order = order or ("outline" if len(collection.documents) != 1 else "answer" if asked else "source")
    lines = arrange(collection, picks, order, own_parents, recipe.subsuming)
    return Summary(
        sentences=cited_sentences(collection, picks, lines),
        documents=document_infos(collection),
        method=recipe.name,
        settings=asdict(chosen),
        language=collection.main_language,
        query=query,
        notices=tuple(notices),
    )

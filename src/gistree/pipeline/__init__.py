"""The one path from documents to a summary."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import get_args

from gistree.analysis.collection import analyze
from gistree.analysis.language_choice import choose_languages
from gistree.budget import one_budget
from gistree.document import MAX_SIZE, Document, DocumentList, check_size
from gistree.errors import InputError, unknown
from gistree.methods import ready_method
from gistree.methods.settings import make_settings
from gistree.models.file import ModelSource
from gistree.outline.tree import Order, arrange
from gistree.pipeline.citing import cited_sentences, document_infos
from gistree.pipeline.picking import pick_sentences
from gistree.summary import Summary


def summarize(
    documents: str | Document | Iterable[str | Document],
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
    given = _as_documents(documents, max_size)
    notices = given.notices
    stop_words = [stop_words] if isinstance(stop_words, str) else stop_words
    collection = analyze(given, choose_languages(given, language, stop_words, notices))
    picks, own_parents = pick_sentences(collection, query, budget, fill, recipe, chosen, notices)
    is_answer = query and all(notice.code != "general-query" for notice in notices)
    order = order or ("outline" if len(given) != 1 else "answer" if is_answer else "source")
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


def _as_documents(given: str | Document | Iterable[str | Document], max_size: float) -> DocumentList:
    documents = DocumentList(notices=given.notices if isinstance(given, DocumentList) else ())
    size = 0
    for each in given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]:
        if not isinstance(each, str | Document):
            kind = type(each).__name__
            raise InputError(f"a document is a string or a Document, not {kind}; gistree.read opens files")
        documents.append(Document(each) if isinstance(each, str) else each)
        size += len(documents[-1].text)
        check_size(size, max_size, "the input")
    return documents

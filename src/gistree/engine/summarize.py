"""The one path from documents to a summary."""

from collections.abc import Iterable, Mapping

from gistree.budget import Budget, one_budget
from gistree.document import MAX_SIZE
from gistree.engine.expand import adjusted
from gistree.engine.outline.tree import Order
from gistree.engine.parts.plans import Parts
from gistree.engine.summarizer import Summarizer
from gistree.models.file import ModelSource
from gistree.readers.objects import Documents
from gistree.summary import Summary


def summarize(
    documents: Documents,
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    bytes: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    fill: bool = False,
    query: str | None = None,
    meaning: bool = False,
    known: Documents = (),
    method: str | None = None,
    model: ModelSource | None = None,
    settings: Mapping[str, object] | None = None,
    order: Order | None = None,
    depth: int | None = None,
    expand: str | Iterable[str] = (),
    parts: Parts = "auto",
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Summary:
    """Summarize one text or many. A string is text, never a path: see `gistree.read`.

    Give at most one length; it is a hard limit met with whole sentences, unless `fill` cuts the last
    pick to use it all. With nothing to say, the summary is empty and a notice gives the reason.
    With `meaning`, a query also finds answers in other words; that needs the `embeddings` extra.
    With `known` documents, it says only what they do not. `depth` hides the deeper lines, and `expand` gives
    more detail under the lines of those numbers. `model` is the path of a file from `gistree.train`, and
    implies its method.

    >>> summarize("The dam leaks. Repairs cost 2 million.", query="What will it cost?").text
    'Repairs cost 2 million.'
    """
    budget = one_budget(
        budget, words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio
    )
    summarizer = Summarizer(
        documents,
        query=query,
        meaning=meaning,
        known=known,
        method=method,
        model=model,
        settings=settings,
        parts=parts,
        language=language,
        stop_words=stop_words,
        max_size=max_size,
    )
    return adjusted(summarizer, summarizer.summary(budget, fill, order), depth, expand)

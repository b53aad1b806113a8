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
    """Summarize one text or many into a cited outline of their own sentences.

    Args:
        documents: A string or a `Document`, or any iterable, mapping or data frame of them. A string is
            text, never a path: `gistree.read` opens files.
        words, sentences, characters, bytes, ratio, budget: The length; give at most one. It is a hard limit,
            met with whole sentences. `ratio` is a share of the input's words, and a `Budget` can count
            tokens. Without one, the length follows from the input and the query.
        fill: Use the whole length, by cutting the last pick at a word.
        query: A question to answer, or a topic to focus on.
        meaning: Let the query also find answers in other words. It needs the `embeddings` extra.
        known: Documents that the reader has read. The summary says only what they do not.
        method: How to pick sentences, by a name that `gistree methods` lists.
        model: The path of a file from `gistree.train`. It implies its method.
        settings: The method's own, by name.
        order: How lines run: "outline", "source", "answer" or "rank". The default suits the input.
        depth: Show only so many levels of the outline.
        expand: The numbers of lines, such as "1.2", under which to give more detail.
        parts: "auto" goes by sections, stories or topics, and "none" gives one undivided outline.
        language: A code or name for all the documents. Each one's is detected if it is not given.
        stop_words: Words to give no weight to.
        max_size: The most text to accept, in megabytes.

    Returns:
        The summary. With nothing to say, it is empty and one of its `notices` gives the reason.

    Raises:
        InputError: A document or the model cannot be used, or the text passes `max_size`.
        OptionError: An argument is wrong, whatever the input.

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

"""From what a caller gives to an analysed collection, and to a length where the caller left it open."""

import math
from collections.abc import Iterable

from gistree.budget import Budget
from gistree.engine.selection.answers import answer_length
from gistree.engine.threads import with_speakers
from gistree.errors import Notice
from gistree.readers.objects import Documents, as_documents
from gistree.text.collection import Collection, analyze
from gistree.text.languages.detection import choose_languages
from gistree.text.query import Query

EMPTY = Notice("empty-input", "nothing to summarize: the input has no sentences")
# In sentences.
_LONGEST_DEFAULT = 10


def prepare(
    documents: Documents,
    language: str | None,
    stop_words: Iterable[str],
    max_size: float,
    asides: bool = False,
) -> tuple[Collection, list[Notice]]:
    """With `asides`, the collection also holds what a summary leaves out, such as tables and code."""
    given = as_documents(documents, max_size)
    stop_words = [stop_words] if isinstance(stop_words, str) else stop_words
    languages = choose_languages(given, language, stop_words, given.notices)
    collection = analyze(with_speakers(given, languages, given.notices), languages, asides)
    if not len(collection):
        given.notices.append(EMPTY)
    return collection, given.notices


def has_content(collection: Collection, query: Query | None) -> bool:
    return bool(query.matches.any() if query else len(collection))


def settle_budget(
    budget: Budget | None, collection: Collection, query: Query | None, fewest_lines: int = 1
) -> Budget:
    """A ratio becomes words. The default grows with the square root of the number of sentences."""
    if budget is None and query and query.chances is not None:
        return Budget(min(_LONGEST_DEFAULT, answer_length(collection, query.chances)), "sentences")
    if budget is None:
        length = query.answer_length if query else math.ceil(math.sqrt(len(collection) / 2))
        return Budget(min(_LONGEST_DEFAULT, max(length, fewest_lines)), "sentences")
    if budget.unit == "ratio":
        words = int((collection.lengths * collection.copies).sum())
        return Budget(max(1, math.floor(budget.limit * words + 1e-9)), "words")
    return budget

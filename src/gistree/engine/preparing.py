"""From what a caller gives to an analysed collection."""

from collections.abc import Iterable

from gistree.engine.threads import with_speakers
from gistree.errors import Notice
from gistree.readers.objects import Documents, as_documents
from gistree.text.collection import Collection, analyze
from gistree.text.languages.detection import choose_languages
from gistree.text.query import Query

EMPTY = Notice("empty-input", "nothing to summarize: the input has no sentences")


def prepare(
    documents: Documents,
    language: str | None,
    stop_words: Iterable[str],
    max_size: float,
    asides: bool = False,
) -> tuple[Collection, list[Notice]]:
    given = as_documents(documents, max_size)
    stop_words = [stop_words] if isinstance(stop_words, str) else stop_words
    languages = choose_languages(given, language, stop_words, given.notices)
    collection = analyze(with_speakers(given, languages, given.notices), languages, asides)
    if not len(collection):
        given.notices.append(EMPTY)
    return collection, given.notices


def has_content(collection: Collection, query: Query | None) -> bool:
    return bool(query.matches.any() if query else len(collection))

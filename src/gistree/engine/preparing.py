"""From what a caller gives to an analysed collection and query."""

from collections.abc import Callable, Iterable

from gistree.engine.threads import with_speakers
from gistree.errors import Notice
from gistree.readers.objects import Documents, as_documents
from gistree.text.collection import Collection, analyze
from gistree.text.languages.detection import choose_languages
from gistree.text.query import Query, analyze_query


def prepare(
    documents: Documents, language: str | None, stop_words: Iterable[str], max_size: float
) -> tuple[Collection, list[Notice]]:
    given = as_documents(documents, max_size)
    stop_words = [stop_words] if isinstance(stop_words, str) else stop_words
    languages = choose_languages(given, language, stop_words, given.notices)
    collection = analyze(with_speakers(given, languages, given.notices), languages)
    if not len(collection):
        given.notices.append(Notice("empty-input", "nothing to summarize: the input has no sentences"))
    return collection, given.notices


def understand(
    question: str | None,
    collection: Collection,
    notices: list[Notice],
    rematch: Callable[[Query], Query] | None = None,
) -> Query | None:
    if not question or not len(collection):
        return None
    query = analyze_query(question, collection)
    if query and rematch:
        query = rematch(query)
    if not query:
        message = f"{question!r} names no subject, so this is a general summary"
        notices.append(Notice("general-query", message))
    elif query.misses_topic:
        message = f"nothing that the speaker said matches {question!r}, so this is a summary of all of it"
        notices.append(Notice("speaker-only", message))
    elif not query.matches.any():
        notices.append(Notice("no-match", f"nothing in the input matches {question!r}"))
    return query


def has_content(collection: Collection, query: Query | None) -> bool:
    return bool(query.matches.any() if query else len(collection))

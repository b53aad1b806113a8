"""The language of each document."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gistree.document import Document
from gistree.errors import Notice
from gistree.text.languages import UNKNOWN, get_language, language_code, unspaced
from gistree.text.languages.detection import detect_language
from gistree.text.languages.language import Language


def choose_languages(
    documents: Sequence[Document], override: str | None, stop_words: Iterable[str], notices: list[Notice]
) -> list[Language]:
    override = override and language_code(override)
    found = [
        override
        or (language_code(document.language) if document.language else detect_language(document.text))
        for document in documents
    ]
    # A text too short to tell is most likely in the language of the others.
    usual = next((code for code, _ in Counter(filter(None, found)).most_common(1)), "en")
    codes = [code or usual for code in found]
    stop_words = list(stop_words)
    languages = {code: _with_stop_words(get_language(code), stop_words) for code in dict.fromkeys(codes)}
    notices.extend(filter(None, map(_shortfall, languages)))
    spoken = {
        code: replace(language, stop_words=language.stop_words | language.small_talk)
        for code, language in languages.items()
    }
    return [
        (spoken if _is_speech(each) else languages)[code] for each, code in zip(documents, codes, strict=True)
    ]


def _is_speech(document: Document) -> bool:
    return bool(document.blocks and document.blocks[0].is_spoken)


def _with_stop_words(language: Language, stop_words: list[str]) -> Language:
    words = [word for entry in stop_words for word in language.words(entry)]
    return replace(language, stopped_concepts=frozenset(filter(None, language.concepts(words))))


def _shortfall(code: str) -> Notice | None:
    if code in unspaced.NEED_ICU and not unspaced.has_icu():
        message = f"words in {code!r} are split roughly; for better summaries: pip install icu4py"
        return Notice("rough-words", message)
    language = get_language(code)
    if language.stop_words or language.stemmer or code in unspaced.NEED_ICU:
        return None
    cause = "language not recognized (see --language)" if code == UNKNOWN else f"no word lists for {code!r}"
    return Notice("unknown-language", f"{cause}; words are not stemmed, and short ones are ignored")

"""Which language each document is in: its script first, then a vote of stop words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from gistree.document import Document
from gistree.errors import Notice
from gistree.text.languages import UNKNOWN, get_language, language_code, unspaced
from gistree.text.languages.language import Language, find_words, fold

# The languages of each script, keyed by the first word of its Unicode names. The first wins a tie.
_LANGUAGES = {
    "LATIN": "en es fr de pt it nl pl tr id vi sv cs ro hu da fi no sk hr ca sl lt lv et ms tl af gl eu ga"
    " sw eo la br ku ha yo so st zu",
    "CYRILLIC": "ru uk bg sr",
    "ARABIC": "ar fa ur",
    "DEVANAGARI": "hi mr ne",
    "HEBREW": "he yi",
    "CJK": "zh",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "HANGUL": "ko",
    "GREEK": "el",
    "ARMENIAN": "hy",
    "BENGALI": "bn",
    "GUJARATI": "gu",
    "TAMIL": "ta",
    "THAI": "th",
    "LAO": "lo",
    "KHMER": "km",
    "MYANMAR": "my",
}
# Common words of the languages whose stop lists are missing or too short to win a vote.
_MARKERS = {
    "sr": "је да се на од за су са у и који која које није као али ће био",
    "ne": "र छ छन् हो पनि लागि गर्न भएको गरेको थियो तथा भने",
    "yi": "און די דער איז אין פון ניט צו מיט האט דאס א",
}
_SURELY_ENGLISH = frozenset(
    "the and that with this from have has were which they their would been will are you it its of".split()
)
# In characters, from the start and again from the middle.
_GLANCE, _SAMPLE = 300, 1200
_TOO_SHORT_TO_TELL = 25


def detect_language(text: str) -> str | None:
    """A language code; `und` for a language without a stop list; None when the text is too short to say."""
    middle = len(text) // 2
    # Most input is English, and a glance spares it finding words properly and loading every other list.
    glance = f"{text[:_GLANCE]} {text[middle : middle + _GLANCE]}"
    if len(text) > 2 * _GLANCE and glance.isascii() and _is_surely_english(glance.lower().split()):
        return "en"
    sample = text if len(text) <= 2 * _SAMPLE else f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}"
    script = "LATIN" if sample.isascii() else _main_script(sample)
    if script not in _LANGUAGES:
        return script and UNKNOWN
    codes = _LANGUAGES[script].split()
    if len(codes) == 1:
        return codes[0]
    if script == "LATIN" and _is_surely_english(sample.lower().split()):
        return "en"
    words = find_words(sample, UNKNOWN)
    if script == "LATIN" and _is_surely_english(words):
        return "en"
    if winner := _vote(words, script):
        return winner
    if script != "LATIN":
        return codes[0]
    return None if len(words) < _TOO_SHORT_TO_TELL or sample.isascii() else UNKNOWN


def _is_surely_english(words: list[str]) -> bool:
    english = list(filter(_SURELY_ENGLISH.__contains__, words))
    # Dutch has "of" too.
    return len(english) > 0.08 * len(words) and set(english) != {"of"}


def _main_script(text: str) -> str | None:
    letters: Counter[str] = Counter()
    for character, count in Counter(text).items():
        if character.isalpha():
            letters[unicodedata.name(character, "?").split()[0]] += count
    # A Chinese character or Korean syllable says as much as a few Latin letters.
    for dense in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL"):
        letters[dense] *= 3
    if letters["HIRAGANA"] + letters["KATAKANA"] > 0.1 * letters["CJK"]:
        letters["HIRAGANA"] += letters.pop("CJK")
    return next((script for script, count in letters.most_common(1) if count), None)


def _vote(words: list[str], script: str) -> str | None:
    """The language with the most stop words in the text, a word that several share counting for less."""
    owners = _stop_word_owners(script)
    votes = dict.fromkeys(_LANGUAGES[script].split(), 0.0)
    for word, count in Counter(words).items():
        for code in owners.get(word, ()):
            votes[code] += (count / len(owners[word])) ** 0.5
    winner = max(votes, key=votes.__getitem__)
    hits = [word for word in words if winner in owners.get(word, ())]
    if sum("en" in owners.get(word, ()) for word in words) >= len(hits) > 0:
        winner = "en"
    convincing = len(hits) >= 0.15 * len(words) and len(set(hits)) >= (4 if len(words) > 40 else 2)
    return winner if convincing or (hits and script != "LATIN") else None


@cache
def _stop_word_owners(script: str) -> dict[str, list[str]]:
    owners: dict[str, list[str]] = {}
    for code in _LANGUAGES[script].split():
        for word in get_language(code).stop_words | set(fold(_MARKERS.get(code, "")).split()):
            # Several lists hold every digit and the whole alphabet.
            if not word.isdigit() and (len(word) > 1 or word in "aeiouy" or not word.isascii()):
                owners.setdefault(word, []).append(code)
    return owners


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
    return any(block.is_spoken for block in document.blocks or ())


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

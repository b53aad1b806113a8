"""Which language a text is in: its script first, then a vote of stop words."""

import unicodedata
from collections import Counter
from functools import cache

from gistree.text.languages import UNKNOWN, get_language
from gistree.text.languages.words import find_words, fold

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
    "uk": "і в у на не що з до за це як та але від був була є",
    "ne": "र छ छन् हो पनि लागि गर्न भएको गरेको थियो तथा भने",
    "yi": "און די דער איז אין פון ניט צו מיט האט דאס א",
}
_SURELY_ENGLISH = frozenset(
    "the and that with this from have has were which they their would been will are you it its of".split()
)
_SAMPLE = 1200
_TOO_SHORT_TO_TELL = 25


def detect_language(text: str) -> str | None:
    """A language code; `und` for a language without a stop list; None when the text is too short to say."""
    middle = len(text) // 2
    sample = text if len(text) <= 2 * _SAMPLE else f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}"
    script = "LATIN" if sample.isascii() else _main_script(sample)
    if script not in _LANGUAGES:
        return script and UNKNOWN
    codes = _LANGUAGES[script].split()
    if len(codes) == 1:
        return codes[0]
    words = find_words(sample, UNKNOWN)
    english = [word for word in words if word in _SURELY_ENGLISH]
    # Most input is English, and this spares it loading every other list. Dutch has "of" too.
    if script == "LATIN" and len(english) > 0.08 * len(words) and set(english) != {"of"}:
        return "en"
    if winner := _vote(words, script):
        return winner
    if script != "LATIN":
        return codes[0]
    return None if len(words) < _TOO_SHORT_TO_TELL or sample.isascii() else UNKNOWN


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

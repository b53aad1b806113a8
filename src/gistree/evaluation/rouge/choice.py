"""The language that a set of references is scored in."""

import re

from gistree.text.languages import UNKNOWN, get_language
from gistree.text.languages.detection import detect_language

_SAMPLE = 1000
_NOT_LATIN = re.compile(r"[^\W\0-\u036f]")
_FEWEST_FOREIGN_WORDS = 3


def scoring_language(references: str, fallback: str) -> str:
    sample = references[:_SAMPLE]
    code = detect_language(sample)
    if code and (code == "en" or not sample.isascii() or _is_convincing(sample, code)):
        return code
    return UNKNOWN if fallback == "en" and _NOT_LATIN.search(sample) else fallback


def _is_convincing(text: str, code: str) -> bool:
    """A name or two, as in "Madrid win in La Liga", can make a headline look foreign."""
    english, own = get_language("en"), get_language(code).stop_words
    words = english.words(text)
    foreign = [word for word in words if word in own and word not in english.stop_words and word.isalpha()]
    return len(set(foreign)) >= _FEWEST_FOREIGN_WORDS and len(foreign) > sum(
        word in english.stop_words for word in words
    )

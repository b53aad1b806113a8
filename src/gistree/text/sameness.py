"""Do two sentences say the same? The one strict test, for `also`, known documents and "In both".

Two sentences say the same when they have one `statement`. That keeps every word, figure and sign in its
order, and forgives only a short list of differences that cannot change a fact. So when in doubt, they differ.
"""

import re
import unicodedata

from gistree.text.languages import facts, unspaced

_QUOTES = "\"'`“”‘’„«»「」『』"
_FINAL_STOPS = ".!。！ "
# Unicode's own folding would turn 10² into 102.
_RAISED = re.compile("[²³¹⁰-₉]+")
_VARIANTS = str.maketrans(
    {**dict.fromkeys("‐‑‒–—―−", "-"), "’": "'", "”": '"', "。": ".", "、": ","}
    | dict.fromkeys("\xad\u200b\u2060\ufeff")
)
# A figure, a word, or one other character. Chinese and its like are read a character at a time, so that a
# space cannot move the end of a word.
_FIGURE = r"(?:(?<![\w.])\.)?\d+(?:[.,]\d+)*"
_ASCII_TOKEN = re.compile(rf"{_FIGURE}|[A-Za-z]+(?:'[A-Za-z]+)*|\S")
_LETTER = f"[^\\W\\d_{unspaced.HAN}{unspaced.KANA}{unspaced.SOUTHEAST_ASIAN}]"
_TOKEN = rf"{_FIGURE}|{_LETTER}+(?:'{_LETTER}+)*|\S"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
# In letters. Case tells 5 mW from 5 MW.
_LONGEST_UNIT = 3


def say_the_same(first: str, second: str, language: str) -> bool:
    return first == second or statement(first, language) == statement(second, language)


def statement(text: str, language: str) -> str:
    """The sentence less its spacing, case, quotation marks and final stop, in one spelling and one voice."""
    if text.isascii():
        tokens = _ASCII_TOKEN.findall(text)
    else:
        text = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", text)).translate(_VARIANTS)
        tokens = re.findall(_TOKEN, unspaced.simplified(text) if language == "zh" else text)
    kept, follows_figure = [], False
    for token in tokens:
        is_figure = token[-1].isdigit()
        if is_figure and language in facts.LANGUAGES and _THOUSANDS.fullmatch(token):
            kept.append(token.replace(",", ""))
        elif follows_figure and len(token) <= _LONGEST_UNIT and token not in "“‘":
            # A unit, such as the mark for feet or inches.
            kept.append(token)
        elif token not in _QUOTES:
            kept.append(token.lower())
        follows_figure = is_figure
    said = " ".join(kept).rstrip(_FINAL_STOPS)
    return facts.in_plain_english(said) if language == "en" else said


def fingerprint(text: str) -> int:
    """Equal for most sentences that say the same, and for a few that do not. It is ten times as quick."""
    for quote in _QUOTES[:7]:
        if quote in text:
            text = text.replace(quote, "")
    return hash(text.lower().rstrip(_FINAL_STOPS))

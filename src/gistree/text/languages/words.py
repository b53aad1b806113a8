"""Finding and counting words, in any script."""

import re
import unicodedata
from functools import cache

from gistree.text.languages import unspaced


def _word_pattern(marks: str = "") -> re.Pattern[str]:
    """Words with their inner apostrophes; figures such as `$4.5m`, `12%`, `covid-19` and `u.s` stay whole."""
    letters = rf"\w[\w{marks}]*+"
    joint = r"'|[.,](?<=\d.)(?=\d)|-(?<=[a-z]-)(?=\d+(?![\w-]))|\.(?<=\b[a-z]\.)(?=[a-z]\b)"
    return re.compile(rf"[$£€¥]?{letters}(?:(?:{joint}){letters})*+%?")


_ASCII_WORD = _word_pattern()


@cache
def _any_word() -> re.Pattern[str]:
    # `\w` leaves out combining marks, and so would break a Hindi word at every vowel sign.
    marks = (chr(point) for point in range(0x300, 0x3100) if unicodedata.category(chr(point))[0] == "M")
    return _word_pattern("".join(marks) + "\u200c\u200d")


def fold(text: str) -> str:
    """One spelling for the forms that a reader sees as the same."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("\xad", "").replace("İ", "i")
    return text.lower()


def find_words(text: str, language: str) -> list[str]:
    """The words of `text`, folded."""
    text = fold(text).replace("_", " ")
    if text.isascii():
        return _ASCII_WORD.findall(text)
    if unspaced.occurs_in(text):
        text = " ".join(unspaced.split(unspaced.join_wraps(text), language))
    return _any_word().findall(text)


def word_ends(text: str, language: str) -> list[int]:
    """Where each word ends as a budget counts them: by whitespace, or by a splitter where there is none."""
    ends = []
    for chunk in re.finditer(r"\S+", text):
        if unspaced.occurs_in(chunk[0]):
            end = chunk.start()
            for piece in unspaced.split(chunk[0], language):
                end += len(piece)
                if any(map(str.isalnum, piece)):
                    ends.append(end)
        else:
            ends.append(chunk.end())
    return ends


def count_words(text: str, language: str) -> int:
    return len(word_ends(text, language)) if unspaced.occurs_in(text) else len(text.split())

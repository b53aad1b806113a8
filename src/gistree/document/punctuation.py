"""The marks that open and close sentences, in the scripts that have them."""

import re

STOPS = ".!?…。！？｡।॥؟۔։።။។"
QUESTION_MARKS = "?？؟"
OPENING_QUOTES = "\"'`“‘«„「『"
CLOSERS = "\"'”’»“」』)）]】"

_NOTE_MARKS = re.compile(r"(?:\[\d{1,3}\])+$")


def final_mark(text: str) -> str:
    """The last character, looking past closing quotes, brackets and footnote marks."""
    if text.endswith("]"):
        text = _NOTE_MARKS.sub("", text[-60:])
    return text.rstrip(CLOSERS + "* ")[-1:] or " "


def ends_sentence(text: str) -> bool:
    return final_mark(text) in STOPS

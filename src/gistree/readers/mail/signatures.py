"""Where a signature starts, when no "-- " line says so."""

import re
from itertools import takewhile

from gistree.document.punctuation import ends_sentence

NAME = r"(?-i:[^\W\da-z][\w.'’-]{0,30}+)(?: (?-i:[^\W\da-z][\w.'’-]{0,30}+)){0,2}"
SIGN_OFF = re.compile(
    r"(?i)(?:(?:(?:many )?thanks?(?: you)?,? (?:and|&) )?(?:with )?(?:best|kind|kindest|warm|warmest)? ?"
    r"(?:regards|wishes)|(?:all the )?best|cheers|(?:many )?thanks(?: again| a lot| in advance| so much)?"
    r"|thank you|thx|br|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|warmly|take care|talk soon"
    r"|(?:bien )?cordialement|merci|bien à vous"
    r"|(?:mit )?(?:freundlichen?|viele|beste|liebe) grü(?:ß|ss)en?|gruß"
    r"|danke|(?:un )?saludos?(?: cordiales)?|atentamente|gracias|此致|敬礼|祝好|谢谢|顺祝商祺)"
    rf"(?:[,.!，！。]|, {NAME}\.?)?"
)
_CONTACT = re.compile(
    r"\w@\w|https?://|www\.|\+\d[\d ().-]{7}|\d{3}\)?[ .-]\d{3,4}[ .-]?\d{3,4}|\b\d{3}-\d{4}\b"
)
_ITEM = re.compile(r"(?:[-*•]|\d+[.)]) ")
_IN_TITLES = frozenset("of and for the at in de der van von und et y".split())
_LONGEST_SIGNATURE = 15
_LONGEST_CARD = 8


def signature_start(lines: list[str], sender: str | None) -> int:
    """Among the last lines that are no prose: at a sign-off, the sender's name, or a block of addresses."""
    start, has_contact = len(lines), False
    filled = [at for at, line in enumerate(lines) if line][-_LONGEST_SIGNATURE:]
    # A title or motto may read as prose, so the search goes on from a business card's first line.
    card = next((at for at in filled[1:] if _opens_card(lines[at : at + _LONGEST_CARD], sender)), start)
    for at in reversed([at for at in filled if at <= card]):
        line = lines[at].strip()
        if at == card or line == "--" or SIGN_OFF.fullmatch(line) or _is_sender(line, sender):
            start = at
        elif _is_prose(line):
            break
        elif has_contact and start == len(lines) and at and not lines[at - 1] and re.fullmatch(NAME, line):
            start = at
        has_contact = has_contact or at == card or bool(_CONTACT.search(line))
    # "Thanks!" may open a terse message.
    is_terse = not any(lines[:start]) and not has_contact and len(" ".join(lines).split()) > 4
    return len(lines) if is_terse else start


def _opens_card(lines: list[str], sender: str | None) -> bool:
    """The sender's name, with a number or address just below."""
    name = re.split("[|,]", lines[0])[0]
    return _is_sender(name, sender) and any(map(_CONTACT.search, takewhile(bool, lines[1:])))


def _is_sender(text: str, sender: str | None) -> bool:
    words = set(re.findall(r"\w+", text.lower()))
    return bool(words) and words <= set(re.findall(r"[^\W\d]+", (sender or "").partition("@")[0].lower()))


def _is_prose(line: str) -> bool:
    if _ITEM.match(line) and len(line.split()) > 2:
        return True
    words = [word.strip(",.:!?") for word in line.split()]
    plain_words = sum(word.islower() and word.isalpha() and word not in _IN_TITLES for word in words)
    is_unspaced_prose = len(line) > 6 and line.endswith(("。", "？", "！"))
    return plain_words >= (1 if ends_sentence(line) or line.endswith(":") else 5) or is_unspaced_prose

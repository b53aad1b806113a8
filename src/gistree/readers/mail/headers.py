"""A message's subject, sender and date. They are read raw: the modern parser raises on broken ones."""

import datetime
import re
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from typing import NamedTuple

from gistree.errors import InputError
from gistree.readers.decoding import decode
from gistree.readers.passages import plain_date

_USUAL = frozenset("from to subject date message-id received mime-version content-type".split())
_FORWARD = re.compile(r"(?i)(?:\[[^\]]{1,40}\] ?)?(?:fwd?|tr|wg|rv|enc|转发|轉寄) ?[:：]")
_LONGEST = 2000


class Headers(NamedTuple):
    subject: str | None
    sender: str | None
    date: datetime.date | None

    @property
    def is_forward(self) -> bool:
        return _FORWARD.match(self.subject or "") is not None


def is_mail(message: Message) -> bool:
    return any(name.lower() in _USUAL for name in message)


def read_headers(message: Message, encoding: str | None) -> Headers:
    # Latin-1 keeps each byte as it is, until the charset is known.
    raw = {
        name.lower(): value[:_LONGEST].replace("\n", "").encode("ascii", "surrogateescape").decode("latin-1")
        for name, value in message.raw_items()
    }
    charsets = [encoding, *(part.get_content_charset() for part in message.walk())]
    charset = next(filter(None, charsets), None)
    written = raw.get("from", "")
    name, address = parseaddr(written)
    # Without its quotation marks, "Lee, Ann <ann@example.org>" is no valid address.
    sender = name or written.partition("<")[0].strip(' "') or address
    return Headers(
        _decoded(raw.get("subject", ""), charset), _decoded(sender, charset), _date(raw.get("date", ""))
    )


def _decoded(value: str, charset: str | None) -> str | None:
    try:
        text = "".join(
            decode(piece.encode("latin-1") if isinstance(piece, str) else piece, None, own or charset)
            for piece, own in decode_header(value)
        )
    except (HeaderParseError, InputError):
        text = value
    return " ".join(text.split()) or None


def _date(value: str) -> datetime.date | None:
    """The day where the sender was."""
    try:
        return parsedate_to_datetime(value).date()
    except (ValueError, OverflowError):
        return plain_date(value)

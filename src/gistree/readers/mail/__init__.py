"""Mail, one message or an mbox of them."""

import codecs
import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from email import errors, message_from_bytes
from email.errors import HeaderParseError, InvalidBase64LengthDefect
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from typing import NamedTuple, cast

from gistree.document import Document
from gistree.document.blocks import Mark
from gistree.errors import InputError, check_extra
from gistree.readers.decoding import decode
from gistree.readers.file import File
from gistree.readers.mail.own_text import own_parts, without_courtesies
from gistree.readers.passages import plain_date

_USUAL_HEADERS = frozenset("from to subject date message-id received mime-version content-type".split())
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
    return any(name.lower() in _USUAL_HEADERS for name in message)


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
        _decoded_header(raw.get("subject", ""), charset),
        _decoded_header(sender, charset),
        _date(raw.get("date", "")),
    )


def _decoded_header(value: str, charset: str | None) -> str | None:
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


# The `mailbox` module needs a path, and cuts a message at any line of prose that opens with "From ".
_SEPARATOR = re.compile(rb"^From \S+ [^\n]{0,60}\d:\d\d[^\n]{0,60}\n", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)


def read(file: File) -> list[Document]:
    messages = _messages(file)
    if len(messages) == 1:
        return [_message_document(messages[0], file, "the message")]
    documents, causes = [], []
    for number, message in enumerate(messages, 1):
        try:
            document = _message_document(message, file, f"message {number}")
            documents.append(replace(document, id=f"{file.source.name}#{number}"))
        except InputError as error:
            causes.append((number, error))
    if not documents:
        raise InputError(f"no message can be read; the first: {causes[0][1]}")
    for number, cause in causes:
        file.note("skipped-message", f"skipped message {number}: {cause}")
    return documents


def _messages(file: File) -> list[bytes]:
    is_wide = file.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    data = (file.text.encode() if is_wide else file.data).removeprefix(codecs.BOM_UTF8).lstrip()
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not _SEPARATOR.match(data):
        return [data]
    return [_ESCAPED_FROM.sub(rb"\1", message) for message in _SEPARATOR.split(data)[1:]]


def _message_document(data: bytes, file: File, name: str) -> Document:
    try:
        message = message_from_bytes(data)
        if not is_mail(message):
            raise InputError("not mail: it has no headers such as From or Subject")
        headers = read_headers(message, file.options.encoding)
        texts = list(body_texts(message, file.options.encoding, headers.is_forward))
    except RecursionError:
        raise InputError("the message's parts are nested too deeply to read") from None
    ends_in_headers = b"\n\n" not in data and not data.endswith(b"\n")
    if ends_in_headers or not any(map(str.strip, texts)):
        raise InputError("the message has no text, or is cut off before it")
    if not (text := _own_text(texts, headers)):
        raise InputError("the message has no text besides quotations, greetings and signatures")
    if any(isinstance(defect, errors.CloseBoundaryNotFoundDefect) for defect in message.defects):
        file.note("cut-off-message", f"{name} is cut off; read what is left")
    # A mark without a line keeps the lines of this text from being cited as the file's.
    return Document(text, title=headers.subject, author=headers.sender, date=headers.date, marks=(Mark(0),))


def _own_text(texts: list[str], headers: Headers) -> str:
    parts = (part for text in texts for part in own_parts(text, headers.is_forward))
    return "\n\n".join(filter(None, (without_courtesies(part, headers.sender) for part in parts)))


# A plain part that only points to the HTML one.
_STUB = re.compile(r"(?is).{0,200}(?:\bhtml\b|in (?:a|your) (?:web )?browser).{0,300}")


def body_texts(part: Message, encoding: str | None, is_forward: bool) -> Iterator[str]:
    """In the form of plain mail, where ">" opens a quoted line."""
    kind = part.get_content_type()
    is_attached = part.get_content_disposition() == "attachment"
    if is_attached and not (is_forward and kind == "message/rfc822"):
        return
    if part.is_multipart():
        children = cast("list[Message]", part.get_payload())
        if kind == "multipart/alternative":
            yield from _best_alternative(children, encoding)
        elif kind == "message/rfc822" or kind.startswith("multipart/"):
            for at, child in enumerate(children):
                # Some programs attach a file by giving it a name and nothing more.
                if not (at and child.get_filename() and not child.is_multipart()):
                    yield from body_texts(child, encoding, is_forward)
    elif kind == "text/html":
        check_extra("files", "lxml")
        from gistree.readers.mail.html import plain_text

        yield plain_text(_decoded_part(part, encoding))
    elif kind == "text/plain":
        text = _decoded_part(part, encoding)
        yield _unflowed(text, _has(part, "delsp", "yes")) if _has(part, "format", "flowed") else text


def _best_alternative(parts: list[Message], encoding: str | None) -> list[str]:
    """Plain text is best, as it needs no extra and marks its quotations most plainly."""
    best: list[str] = []
    for part in sorted(parts, key=lambda part: part.get_content_type() != "text/plain"):
        try:
            texts = [text for text in body_texts(part, encoding, is_forward=False) if text.strip()]
        except InputError:
            if not best:
                raise
            break
        best = texts or best
        if texts and not _STUB.fullmatch(texts[0]):
            break
    return best


def _decoded_part(part: Message, encoding: str | None) -> str:
    data = cast("bytes", part.get_payload(decode=True))
    if any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects):
        raise InputError("the message's text is damaged or cut off")
    text = decode(data, encoding, part.get_content_charset())
    return re.sub("\r\n?", "\n", text)


def _has(part: Message, parameter: str, value: str) -> bool:
    return str(part.get_param(parameter)).lower() == value


def _unflowed(text: str, deletes_space: bool) -> str:
    """By RFC 3676, a line that ends in a space goes on in the next one that is quoted as deeply."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        is_delimiter = content == "-- "
        if depth != open_depth or is_delimiter:
            pieces.append("\n" + "> " * depth)
        flows = content.endswith(" ") and not is_delimiter
        pieces.append(content[:-1] if flows and deletes_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)

"""Mail: one message, an mbox of them, or a message saved from Outlook. A message is a document."""

import codecs
import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError, InvalidBase64LengthDefect
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from io import BytesIO
from typing import NamedTuple, cast

from gistree.document import Document, check_size
from gistree.document.blocks import Mark
from gistree.errors import InputError, check_extra
from gistree.readers.decoding import charset_encoding, decode
from gistree.readers.file import File
from gistree.readers.mail.own_text import html_as_plain, own_text
from gistree.readers.passages import plain_date

# The `mailbox` module needs a path, and cuts a message at any line of prose that opens with "From ".
_SEPARATOR = re.compile(rb"^From \S+ [^\n]{0,100}\d:\d\d[^\n]{0,60}\n", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_USUAL_HEADERS = frozenset("from to subject date message-id received mime-version content-type".split())
_FORWARD_SUBJECT = re.compile(r"(?i)(?:\[[^\]]{1,40}\] ?)?(?:fwd?|tr|wg|rv|enc|转发|轉寄) ?[:：]")
# A plain part that only points to the HTML one.
_POINTER_TO_HTML = re.compile(r"(?is).{0,200}(?:\bhtml\b|in (?:a|your) (?:web )?browser).{0,300}")
_LONGEST_HEADER = 2000
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_UNREAD_ATTACHMENTS = "attachments are not read; save them, and name them too"
_OUTLOOK_SIGNATURE = b"\xd0\xcf\x11\xe0"


class _Headers(NamedTuple):
    subject: str | None
    sender: str | None
    date: datetime.date | None

    @property
    def is_forward(self) -> bool:
        return _FORWARD_SUBJECT.match(self.subject or "") is not None


def read(file: File) -> list[Document]:
    if file.data.startswith(_OUTLOOK_SIGNATURE):
        return [_outlook_document(file)]
    reader = _MimeReader(file)
    messages = reader.messages()
    if len(messages) == 1:
        return [reader.document(messages[0], "the message")]
    documents, failures = [], []
    for number, message in enumerate(messages, 1):
        try:
            document = reader.document(message, f"message {number}")
            documents.append(replace(document, id=f"{file.source.name}#{number}"))
        except InputError as error:
            failures.append((number, error))
    if not documents:
        raise InputError(f"no message can be read; the first: {failures[0][1]}")
    for number, cause in failures:
        file.note("skipped-message", f"skipped message {number}: {cause}")
    return documents


def _document(headers: _Headers, texts: list[str], file: File) -> Document:
    if not any(map(str.strip, texts)):
        raise InputError("the message has no text, or is cut off before it")
    text = own_text(texts, headers.sender, headers.is_forward)
    if not text:
        raise InputError("the message has no text besides quotations, greetings and signatures")
    if text.split() != " ".join(texts).split():
        file.note("quoted-mail", "left out quotations, greetings, signatures or footers")
    # A mark without a line keeps the lines of this text from being cited as the file's.
    return Document(text, title=headers.subject, author=headers.sender, date=headers.date, marks=(Mark(0),))


class _MimeReader:
    """Headers are read raw, because the `email` package's modern parser raises on broken ones."""

    def __init__(self, file: File) -> None:
        self._file = file
        # An editor has saved it again in Unicode, so the charsets that it names fit only its encoded parts.
        self._is_resaved = file.data.startswith(_BYTE_ORDER_MARKS) or b"\0" in file.data[:2]

    def messages(self) -> list[bytes]:
        data = self._file.text.encode(errors="replace") if self._is_resaved else self._file.data
        data = data.lstrip().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not _SEPARATOR.match(data):
            return [data]
        return [_ESCAPED_FROM.sub(rb"\1", message) for message in _SEPARATOR.split(data)[1:]]

    def document(self, data: bytes, name: str) -> Document:
        try:
            message = message_from_bytes(data)
            if not any(header.lower() in _USUAL_HEADERS for header in message):
                raise InputError("not mail: it has no headers such as From or Subject")
            headers = self._headers(message)
            texts = list(self._texts(message, headers.is_forward))
        except RecursionError:
            raise InputError("the message's parts are nested too deeply to read") from None
        ends_in_headers = b"\n\n" not in data and not data.endswith(b"\n")
        document = _document(headers, [] if ends_in_headers else texts, self._file)
        if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
            self._file.note("cut-off-message", f"{name} is cut off; read what is left")
        return document

    def _headers(self, message: Message) -> _Headers:
        raw = {}
        for name, value in message.raw_items():
            # Latin-1 keeps each byte as it is, until the charset is known.
            data = value[:_LONGEST_HEADER].replace("\n", "").encode("ascii", "surrogateescape")
            raw[name.lower()] = data.decode("latin-1")
        charset = next(filter(None, message.get_charsets()), None)
        subject = self._header_text(raw.get("subject", ""), charset)
        sender = self._header_text(_sender_name(raw.get("from", "")), charset)
        return _Headers(subject, sender, _sent_date(raw.get("date", "")))

    def _header_text(self, value: str, body_charset: str | None) -> str | None:
        pieces = []
        try:
            for piece, charset in decode_header(value):
                data = piece.encode("latin-1") if isinstance(piece, str) else piece
                if charset:
                    pieces.append(decode(data, charset_encoding(charset), self._file.note))
                else:
                    pieces.append(self._decode(data, body_charset, is_raw=True))
        except (HeaderParseError, InputError):
            pieces = [value]
        return " ".join("".join(pieces).split()) or None

    def _texts(self, part: Message, is_forward: bool) -> Iterator[str]:
        """The texts of a part and those inside it, as plain mail, where ">" opens a quoted line."""
        kind = part.get_content_type()
        if part.get_content_disposition() == "attachment" and not (is_forward and kind == "message/rfc822"):
            self._note_attachment(part)
            return
        if part.is_multipart():
            children = cast("list[Message]", part.get_payload())
            if kind == "multipart/alternative":
                yield from self._best_alternative(children)
            elif kind == "message/rfc822" or kind.startswith("multipart/"):
                for number, child in enumerate(children):
                    # Some programs attach a file by giving it a name and nothing more.
                    if number > 0 and child.get_filename() and not child.is_multipart():
                        self._note_attachment(child)
                    else:
                        yield from self._texts(child, is_forward)
        elif kind == "text/html":
            yield html_as_plain(self._body(part))
        elif kind == "text/plain" and _has_parameter(part, "format", "flowed"):
            yield _unflowed(self._body(part), deletes_space=_has_parameter(part, "delsp", "yes"))
        elif kind == "text/plain":
            yield self._body(part)

    def _note_attachment(self, part: Message) -> None:
        """A logo or a digital signature is not worth a notice."""
        is_logo = part.get_content_maintype() == "image" and "Content-ID" in part
        if not is_logo and "signature" not in part.get_content_subtype():
            self._file.note("unread-content", _UNREAD_ATTACHMENTS)

    def _best_alternative(self, parts: list[Message]) -> list[str]:
        """Plain text is best, as it needs no extra and marks its quotations most plainly."""
        best: list[str] = []
        for part in sorted(parts, key=lambda part: part.get_content_type() != "text/plain"):
            try:
                texts = [text for text in self._texts(part, is_forward=False) if text.strip()]
            except InputError:
                if not best:
                    raise
                break
            best = texts or best
            if texts and not _POINTER_TO_HTML.fullmatch(texts[0]):
                break
        return best

    def _body(self, part: Message) -> str:
        # `get_payload` compares the whole header, which may also hold spaces and a comment.
        transfer = re.search("(?i)base64|quoted-printable", str(part["Content-Transfer-Encoding"]))
        if transfer:
            part.replace_header("Content-Transfer-Encoding", transfer[0])
        data = cast("bytes", part.get_payload(decode=True))
        if any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects):
            raise InputError("the message's text is damaged or cut off")
        return re.sub("\r\n?", "\n", self._decode(data, part.get_content_charset(), is_raw=not transfer))

    def _decode(self, data: bytes, charset: str | None, *, is_raw: bool) -> str:
        """`is_raw` bytes stood in the file as they are, with no transfer encoding."""
        if is_raw and self._is_resaved:
            return decode(data, "utf-8", self._file.note)
        # ASCII is the standard's default.
        default = "ascii" if data.isascii() and b"\0" not in data else None
        encoding = self._file.options.encoding or charset_encoding(charset) or default
        return decode(data, encoding, self._file.note)


def _outlook_document(file: File) -> Document:
    check_extra("files", "oxmsg")
    import oxmsg
    from olefile import OleFileIO

    try:
        # oxmsg loads every stream, and streams can claim the same bytes many times over.
        with OleFileIO(BytesIO(file.data)) as container:
            streams = container.listdir()
            check_size(sum(map(container.get_size, streams)), file.most, "the unpacked message")
        if ["__properties_version1.0"] not in streams:
            raise InputError("not an Outlook message, or cut off")
        message = oxmsg.Message.load(BytesIO(file.data))
        plain = (message.body or "").strip("\0")
        markup = "" if plain.strip() else message.html_body or ""
        sender = _sender_name(message.sender or "")
        if "=?" in sender:
            sender = str(make_header(decode_header(sender)))
        if message.attachment_count:
            file.note("unread-content", _UNREAD_ATTACHMENTS)
        sent = message.sent_date
        date = _sent_date(message.message_headers.get("Date", "")) or (sent.date() if sent else None)
        headers = _Headers(message.subject.strip("\0 ") or None, sender or None, date)
    except InputError:
        raise
    except Exception:
        # Neither library has an error of its own for a damaged file.
        raise InputError("the message is damaged or cut off") from None
    return _document(headers, [html_as_plain(markup) if markup else re.sub("\r\n?", "\n", plain)], file)


def _sender_name(header: str) -> str:
    # List archives write "ann at example.org (Ann Lee)".
    if archived := re.fullmatch(r"\S+ at \S+ \((.+)\)", header.strip()):
        return archived[1]
    name, address = parseaddr(header)
    # Without its quotation marks, "Lee, Ann <ann@example.org>" is no valid address.
    return name or header.partition("<")[0].strip(' "') or address


def _sent_date(header: str) -> datetime.date | None:
    """The day where the sender was."""
    try:
        return parsedate_to_datetime(header).date()
    except (ValueError, OverflowError):
        return plain_date(header)


def _has_parameter(part: Message, parameter: str, value: str) -> bool:
    return str(part.get_param(parameter)).lower() == value


def _unflowed(text: str, *, deletes_space: bool) -> str:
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

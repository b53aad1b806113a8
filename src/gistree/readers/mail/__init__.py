"""Mail, one message or an mbox of them: what each sender wrote."""

import codecs
import re
from dataclasses import replace
from email import errors, message_from_bytes

from gistree.document import Document
from gistree.document.blocks import Mark
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.mail.courtesies import without_courtesies
from gistree.readers.mail.headers import Headers, is_mail, read_headers
from gistree.readers.mail.parts import body_texts
from gistree.readers.mail.quotes import own_parts

# The `mailbox` module needs a path, and cuts a message at any line of prose that opens with "From ".
_SEPARATOR = re.compile(rb"^From \S+ [^\n]{0,60}\d:\d\d[^\n]{0,60}\n", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)


def read(file: File) -> list[Document]:
    messages = _messages(file)
    if len(messages) == 1:
        return [_document(messages[0], file, "the message")]
    documents, causes = [], []
    for number, message in enumerate(messages, 1):
        try:
            document = _document(message, file, f"message {number}")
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


def _document(data: bytes, file: File, name: str) -> Document:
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

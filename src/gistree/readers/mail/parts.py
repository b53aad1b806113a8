"""The text of a message's body, out of its MIME parts."""

import re
from collections.abc import Iterator
from email.errors import InvalidBase64LengthDefect
from email.message import Message
from typing import cast

from gistree.errors import InputError, check_extra
from gistree.readers.decoding import decode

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

        yield plain_text(_decoded(part, encoding))
    elif kind == "text/plain":
        text = _decoded(part, encoding)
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


def _decoded(part: Message, encoding: str | None) -> str:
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

"""Newswire in the SGML of NIST's DUC and TAC collections."""

import datetime
import html
import re
from collections.abc import Iterator
from contextlib import suppress

from gistree.document import Document
from gistree.document.blocks import Mark
from gistree.document.dates import find_date
from gistree.errors import InputError
from gistree.readers.file import File

_TAG = re.compile(r"<(?:/?[A-Za-z]|!--)[^<>]{0,500}+>")
_NEXT_PARAGRAPH = re.compile(r"</P>(?=[ \t]*+\S)", re.IGNORECASE)
# Stands for each line feed of a break between paragraphs that the source does not have. No text holds it.
_ADDED = "\0"
_ENTITY = re.compile(r"&#?\w{1,10};")


def read(file: File) -> list[Document]:
    """A document for each DOC or SUM. All but its story becomes blank lines, which keeps line numbers."""
    text = re.sub("\r\n?", "\n", file.text)
    return [_document(found[0]) for found in element("DOC|SUM").finditer(text)]


def element(names: str) -> re.Pattern[str]:
    """Finds elements of these names, as `a|b`. The content is group 2; an unclosed one runs to the end."""
    return re.compile(rf"<({names})(?:\s[^<>]*+)?>(.*?)(?:</\1\s*>|\Z)", re.IGNORECASE | re.DOTALL)


def content(names: str, markup: str) -> str:
    """The text of the first such element, on one line."""
    found = element(names).search(markup)
    return " ".join(_plain(found[2]).replace(_ADDED, " ").split()) if found else ""


def _document(markup: str) -> Document:
    stories = (list(element(names).finditer(markup)) for names in ("TEXT|LP|LEADPARA", "P", "DOC|SUM"))
    pieces: list[str] = []
    end = 0
    for story in next(filter(None, stories)):
        gap = _blank(markup[end : story.start(2)])
        if pieces and not gap:
            gap = 2 * _ADDED
        pieces += [gap, _plain(story[2])]
        end = story.end(2)
    title = content("HEADLINE|HEAD|HL", markup) or None
    text = "".join(pieces)
    marks = tuple(_line_marks(text)) if _ADDED in text else ()
    return Document(text.replace(_ADDED, "\n"), title=title, date=_date(markup), marks=marks)


def _line_marks(text: str) -> Iterator[Mark]:
    start = 0
    for number, line in enumerate(text.split("\n"), 1):
        yield Mark(start, number)
        start += len(line) + 1


def _plain(markup: str) -> str:
    markup = _NEXT_PARAGRAPH.sub(2 * _ADDED, markup)
    for unwanted in element("ANNOTATION|DOCNO"), _TAG:
        markup = unwanted.sub(lambda found: _blank(found[0]), markup.replace("><", "> <"))
    return _ENTITY.sub(_character, markup)


def _character(entity: re.Match[str]) -> str:
    """Entities that HTML lacks, such as `&QL;`, are typesetting codes."""
    character = html.unescape(entity[0])
    return " " if character in (entity[0], "\n", "\r") else character


def _blank(text: str) -> str:
    return "\n" * text.count("\n")


def _date(markup: str) -> datetime.date | None:
    opening_tag = markup[: markup.index(">")]
    for place in opening_tag, *(content(name, markup) for name in ("DOCNO", "DATE_TIME|PUBDATE", "DATE")):
        # The older collections, all of the last century, spell it AP880911 or 920825.
        spelling = re.sub(r"^(?:AP|WSJ)?(\d{6})\b", r"19\1", place)
        with suppress(InputError):
            if date := find_date(spelling):
                return date
    return None

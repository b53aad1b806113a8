"""Word documents, and the transcripts that Teams saves as such."""

import datetime
from pathlib import PurePath

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE

from gistree.document import Document, document_of, transcript_of
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.passages import Passage, body_of, date_line, plain_date
from gistree.readers.word.content import Content
from gistree.readers.word.package import open_package
from gistree.readers.word.speech import spoken_cues

# Every file that python-docx generates claims to be from this moment.
_TEMPLATE_CREATED = datetime.datetime(2013, 12, 23, 23, 15, tzinfo=datetime.UTC)


def read(file: File) -> list[Document]:
    word = open_package(file)
    content = Content(word)
    passages = content.passages
    if not passages:
        raise InputError("the document has no text")
    stated_title, created = _properties(word)
    heading = passages[0].text if passages[0].kind == "heading" else None
    title = " ".join((content.title or stated_title or heading or "").split()) or None
    # A copy keeps its original's date of creation, so a date in the file's name is more to be trusted.
    date = _shown_date(passages) or (None if plain_date(PurePath(file.source.name).name) else created)
    if cues := spoken_cues(passages):
        return [transcript_of(cues, title=title, date=date)]
    return [document_of(body_of(passages), title=title, date=date)]


def _properties(word: WordFile) -> tuple[str | None, datetime.date | None]:
    """python-docx makes up properties for a file that has none."""
    if all(link.reltype != RELATIONSHIP_TYPE.CORE_PROPERTIES for link in word.part.package.rels.values()):
        return None, None
    try:
        title, created = word.core_properties.title, word.core_properties.created
    except (AttributeError, ValueError, OverflowError):
        return None, None
    return title.strip(), created.date() if created and created != _TEMPLATE_CREATED else None


def _shown_date(passages: list[Passage]) -> datetime.date | None:
    lines = (line for each in passages[:4] if each.kind == "paragraph" for line in each.text.split("\n")[:4])
    return next(filter(None, map(date_line, lines)), None)

"""PDF: a page holds only letters at positions, so lines, columns and paragraphs are all inferred."""

from pathlib import PurePath

from gistree.document import Document, document_of
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.passages import plain_date
from gistree.readers.pdf.columns import in_reading_order
from gistree.readers.pdf.flow import body_of
from gistree.readers.pdf.kinds import with_kinds
from gistree.readers.pdf.margins import without_margins
from gistree.readers.pdf.metadata import date_of, title_of
from gistree.readers.pdf.norms import norms_of
from gistree.readers.pdf.pages import Page, load
from gistree.readers.pdf.passages import passages_of
from gistree.readers.pdf.references import without_references


def read(file: File) -> list[Document]:
    pages, metadata = load(file.data, file.options.max_size)
    pages = without_margins(pages)
    columns = [column for page in pages for column in in_reading_order(page.phrases)]
    _check_text(pages, {column[0].page for column in columns}, file)
    norms = norms_of(columns)
    passages = with_kinds([each for column in columns for each in passages_of(column, norms)], norms)
    body = body_of(without_references(passages), norms)
    # The file was made when it was printed or saved, so a date in its name is more to be trusted.
    date = None if plain_date(PurePath(file.source.name).name) else date_of(metadata)
    return [document_of(body, title=title_of(passages, norms, metadata), date=date)]


def _check_text(pages: list[Page], with_text: set[int], file: File) -> None:
    scanned = [str(page.number) for page in pages if page.pictured and page.number not in with_text]
    if not with_text:
        raise InputError("the PDF is a scan without text" if scanned else "the PDF has no text")
    if scanned:
        listed = ", ".join(scanned[:10]) + ", …" * (len(scanned) > 10)
        file.note("pages-without-text", f"no text on {len(scanned)} of {len(pages)} pages ({listed})")

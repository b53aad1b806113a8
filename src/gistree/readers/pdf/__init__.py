"""PDF. A page holds only letters at positions, so lines, columns and paragraphs are all inferred.

The steps, a module each: `phrases`, `lines`, `layout`, `passages` and `kinds`.
"""

import datetime
import re
from contextlib import closing
from pathlib import PurePath
from threading import Lock

import pypdfium2 as pdfium

from gistree.document import Document, check_size, document_of
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.passages import plain_date
from gistree.readers.pdf.kinds import with_kinds, without_references
from gistree.readers.pdf.layout import Page, in_reading_order, without_margins
from gistree.readers.pdf.lines import Norms, norms_of
from gistree.readers.pdf.passages import Passage, body_of, passages_of
from gistree.readers.pdf.phrases import phrases_of, runs_of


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


# PDFium is not safe in two threads, even on different documents.
_PDFIUM = Lock()
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
# A scan may carry this many characters of stamps and page numbers.
_STAMP = 200


def load(data: bytes, max_size: float) -> tuple[list[Page], dict[str, str]]:
    """The pages and the metadata."""
    if b"%PDF-" not in data[:1024]:
        raise InputError("not a PDF, despite its name" if data else "the file is empty")
    # PDFium would read what is left of some cut files without a word.
    _, end, rest = data.rpartition(b"%%EOF")
    if not end or b" obj" in rest:
        raise InputError("the PDF is cut short")
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            return _pages(document, max_size), _metadata(document)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in _LOCKED
        raise InputError("the PDF is locked with a password" if is_locked else "the PDF is damaged") from None


def _pages(document: pdfium.PdfDocument, max_size: float) -> list[Page]:
    pages, size = [], 0
    for number in range(1, len(document) + 1):
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
            characters = text.count_chars()
            size += characters
            check_size(size, max_size, "the text")
            pictured = characters < _STAMP and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
            pages.append(Page(number, phrases_of(runs_of(text.raw, page.get_bbox()), number), pictured))
    return pages


def _metadata(document: pdfium.PdfDocument) -> dict[str, str]:
    try:
        return {key: document.get_metadata_value(key) for key in ("Title", "CreationDate")}
    except UnicodeError:
        return {}


# What programs write when the author gave no title.
_NOT_A_TITLE = re.compile(
    r"^\W*(?:untitled|anonymous|unspecified|microsoft |powerpoint |slide \d)|\.\w{2,4}$", re.I
)


def title_of(passages: list[Passage], norms: Norms, metadata: dict[str, str]) -> str | None:
    """The largest heading of the first page, since the metadata is often a template's."""
    headings = [each for each in passages if each.first.page == 1 and each.kind == "heading"]
    # Large type at the foot of a cover is a logo.
    largest = max(headings, key=lambda each: (each.first.depth < 0.7, each.first.size), default=None)
    printed = largest.text if largest and largest.first.size > 1.12 * norms.size else None
    stated = " ".join(metadata.get("Title", "").split())
    if not stated or _NOT_A_TITLE.search(stated):
        return printed
    is_on_page = any(stated.casefold() == each.text.casefold() for each in headings)
    return stated if is_on_page else printed or stated


def date_of(metadata: dict[str, str]) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(metadata.get("CreationDate", "").removeprefix("D:")[:8])
    except ValueError:
        return None

"""Opening a PDF, and saying plainly why one cannot be opened."""

from contextlib import closing
from threading import Lock
from typing import NamedTuple

import pypdfium2 as pdfium

from gistree.document import check_size
from gistree.errors import InputError
from gistree.readers.pdf.lines import Line
from gistree.readers.pdf.phrases import phrases_of
from gistree.readers.pdf.runs import runs_of

# PDFium is not safe in two threads, even on different documents.
_PDFIUM = Lock()
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
# A scan may carry this many characters of stamps and page numbers.
_STAMP = 200


class Page(NamedTuple):
    number: int
    phrases: list[Line]
    # Whether it has a picture and next to no text.
    pictured: bool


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

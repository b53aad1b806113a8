"""PDF. A page holds only letters at positions, so lines, columns and paragraphs are all inferred.

The steps, a module each: `phrases` (or `ocr`, for a scan), `lines`, `layout`, `boxes` and `kinds`.
"""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from threading import Lock
from typing import Any

import pypdfium2 as pdfium

from gistree.document import Document, check_size, document_of
from gistree.errors import InputError, missing_extra
from gistree.readers.file import File
from gistree.readers.formats import PICTURE
from gistree.readers.office import creation_date
from gistree.readers.pdf.boxes import TextBox, body_of, boxes_of
from gistree.readers.pdf.kinds import Bookmark, with_kinds
from gistree.readers.pdf.layout import Page, in_reading_order, without_margins
from gistree.readers.pdf.lines import Line, Norms, norms_of
from gistree.readers.pdf.phrases import phrases_of, runs_of

# PDFium is not safe in two threads, even on different documents.
_PDFIUM = Lock()
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
# A scan may carry this many characters of stamps and page numbers.
_STAMP = 200
# A page with a little text is a scan if pictures cover this share of it. Less is an illustration.
_SCANNED_SHARE = 0.7
# What programs write when the author gave no title.
_NOT_A_TITLE = re.compile(
    r"^\W*(?:untitled|anonymous|unspecified|microsoft |powerpoint |slide \d)|\.\w{2,4}$", re.I
)


def read(file: File) -> list[Document]:
    _check_whole(file.data)
    with _PDFIUM, _opened(file.data) as document:
        pages, metadata = _pages(document, file.options.max_size), _metadata(document)
        bookmarks = _bookmarks(document)
    missing = missing_extra(*PICTURE.extra)
    scans = [page.number for page in pages if page.is_scan]
    if scans and not missing:
        from gistree.readers.pdf.ocr import recognized_pages

        for page in recognized_pages(scans, lambda number, side: _picture(file.data, number, side), file):
            if page.phrases:
                pages[page.number - 1] = page
    elif scans:
        _report_scans(pages, f"scans need {missing}", file)
    if not any(page.phrases for page in pages):
        raise InputError("the PDF has no text")
    date = creation_date(file, _date_of(metadata))
    return [document_from_pages(pages, metadata.get("Title", ""), date, bookmarks)]


def document_from_pages(
    pages: list[Page],
    stated_title: str = "",
    date: datetime.date | None = None,
    bookmarks: Sequence[Bookmark] = (),
) -> Document:
    columns = [column for page in without_margins(pages) for column in in_reading_order(page.phrases)]
    if not columns:
        raise InputError("the pages have no text")
    norms = norms_of(columns)
    boxes = with_kinds([box for column in columns for box in boxes_of(column, norms)], norms, bookmarks)
    return document_of(body_of(boxes, norms), title=_title_of(boxes, norms, stated_title), date=date)


def _check_whole(data: bytes) -> None:
    if b"%PDF-" not in data[:1024]:
        raise InputError("not a PDF, despite its name" if data else "the file is empty")
    # PDFium would read what is left of some cut files without a word.
    _, end, rest = data.rpartition(b"%%EOF")
    if not end or b" obj" in rest:
        raise InputError("the PDF is cut short")


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            document.init_forms()
            yield document
    except pdfium.PdfiumError as error:
        # PDFium's last error may be left over from an earlier file.
        is_locked = error.err_code in _LOCKED and b"/Encrypt" in data
        raise InputError("the PDF is locked with a password" if is_locked else "the PDF is damaged") from None


def _pages(document: pdfium.PdfDocument, max_size: float) -> list[Page]:
    pages, size = [], 0
    for number in range(1, len(document) + 1):
        if document.formenv:
            # What was typed into a form's fields becomes text of the page once that is loaded again.
            with closing(document[number - 1]) as page:
                pdfium.raw.FPDFPage_Flatten(page, pdfium.raw.FLAT_NORMALDISPLAY)
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
            characters = text.count_chars()
            size += characters
            check_size(size, max_size, "the text")
            phrases = phrases_of(runs_of(text.raw, page.get_bbox()), number)
            pages.append(Page(number, phrases, is_scan=characters < _STAMP and _is_scan(page, phrases)))
    return pages


def _is_scan(page: pdfium.PdfPage, phrases: list[Line]) -> bool:
    """Of a page with next to no text."""
    pictures = [each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    has_words = any(0.1 < phrase.depth < 0.9 for phrase in phrases)
    return bool(pictures) and (
        not has_words or covered > _SCANNED_SHARE * page.get_width() * page.get_height()
    )


def _picture(data: bytes, number: int, longer_side: int) -> Any:
    """The file is opened anew for each page, so that other threads need not wait while a scan is read."""
    with _PDFIUM, _opened(data) as document, closing(document[number - 1]) as page:
        scale = longer_side / max(*page.get_size(), 1)
        with closing(page.render(scale=scale)) as bitmap:
            return bitmap.to_pil().copy()


def _report_scans(pages: list[Page], advice: str, file: File) -> None:
    scans = [str(page.number) for page in pages if page.is_scan]
    if not any(page.phrases for page in without_margins(pages)):
        raise InputError(f"the PDF is a scan without text; {advice}")
    listed = ", ".join(scans if len(scans) <= 10 else [*scans[:10], "…"])
    file.note("pages-without-text", f"no text on {len(scans)} of {len(pages)} pages ({listed}); {advice}")


def _metadata(document: pdfium.PdfDocument) -> dict[str, str]:
    try:
        return {key: document.get_metadata_value(key) for key in ("Title", "CreationDate")}
    except UnicodeError:
        return {}


def _bookmarks(document: pdfium.PdfDocument) -> list[Bookmark]:
    try:
        return [
            Bookmark(each.get_title(), index + 1, each.level + 1)
            for each in document.get_toc()
            if (target := each.get_dest()) and (index := target.get_index()) is not None
        ]
    except UnicodeError:
        return []


def _title_of(boxes: list[TextBox], norms: Norms, stated: str) -> str | None:
    """The largest heading of the first page, since the metadata is often a template's."""
    headings = [each for each in boxes if each.first.page == 1 and each.kind == "heading"]
    # Large type at the foot of a cover is a logo.
    largest = max(headings, key=lambda each: (each.first.depth < 0.7, each.first.size), default=None)
    printed = largest.text if largest and largest.first.size > 1.12 * norms.size else None
    stated = " ".join(stated.split())
    if not stated or _NOT_A_TITLE.search(stated):
        return printed
    is_on_page = any(stated.casefold() == each.text.casefold() for each in headings)
    return stated if is_on_page else printed or stated


def _date_of(metadata: dict[str, str]) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(metadata.get("CreationDate", "").removeprefix("D:")[:8])
    except ValueError:
        return None

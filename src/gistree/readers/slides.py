"""PowerPoint: each slide's title as a heading, then its text and the speaker's notes."""

from collections.abc import Iterator
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.exc import PythonPptxError
from pptx.shapes.group import GroupShape

from gistree.document import Document, document_of
from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, Archive, Element
from gistree.readers.file import File
from gistree.readers.notation import Script, Span, formula, in_font, joined, local_name
from gistree.readers.office import CONTENTS, ITEM, PARAGRAPH, creation_date, styled_passages
from gistree.readers.passages import (
    Passage,
    date_line,
    opening_heading,
    prose_body,
    row_passages,
    tidy,
    with_ranked_levels,
)
from gistree.readers.word import core_properties

_FURNITURE = (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.HEADER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)
_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
# The level of a slide's title, by the type of its layout: a cover, a section's first slide, or any other.
_LEVELS, _ORDINARY_LEVEL = {"title": 1, "secHead": 2}, 3
_DIAGRAM_DATA = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}dm"
# What python-pptx raises on a part that is missing or malformed.
_ERRORS = (PythonPptxError, etree.LxmlError, LookupError, AttributeError, TypeError, ValueError)


def read(file: File) -> list[Document]:
    archive = Archive(file, "a slide deck")
    passages: list[Passage] = []
    seen, hidden = set(), 0
    try:
        for number, slide in enumerate(Presentation(archive.without_pictures(as_trees=True)).slides, 1):
            if slide.element.get("show") in ("0", "false"):
                hidden += 1
            elif slide.part not in seen:
                seen.add(slide.part)
                passages += (each._replace(page=number) for each in _slide_passages(slide, archive))
    except _ERRORS:
        raise InputError(DAMAGED) from None
    if hidden:
        file.note("hidden-slides", f"left out {hidden} hidden slide{'s' if hidden > 1 else ''}")
    if not passages:
        raise InputError("the slides have no text")
    stated_title, created = core_properties(archive)
    cover = (line for each in passages if each.role == "front" for line in each.text.split("\n"))
    date = next(filter(None, map(date_line, cover)), None) or creation_date(file, created)
    # The stated title is often the template's.
    title = opening_heading(passages) or stated_title or None
    return [document_of(prose_body(with_ranked_levels(passages)), title=title, date=date)]


def _slide_passages(slide: Any, archive: Archive) -> Iterator[Passage]:
    _take_newer_forms(slide.element)
    shapes = sorted(_ungrouped(slide.shapes), key=lambda shape: _placeholder(shape) not in _TITLES)
    for shape in shapes:
        if _placeholder(shape) in _TITLES:
            lines = (joined(_spans(each)) for each in shape.element.iterfind("{*}txBody/{*}p"))
            level = _LEVELS.get(slide.slide_layout.element.get("type"), _ORDINARY_LEVEL)
            if title := tidy(" ".join(lines)):
                yield Passage("heading", title, level)
        elif _placeholder(shape) == PP_PLACEHOLDER.SUBTITLE:
            # It names the speaker, the occasion or the date, unless it is a sentence.
            for passage in _paragraphs(shape.element, CONTENTS):
                yield passage._replace(role="body") if ends_sentence(passage.text) else passage
        elif (table := shape.element.find(".//{*}tbl")) is not None:
            for row in table.iterchildren("{*}tr"):
                yield from row_passages([list(_paragraphs(cell, PARAGRAPH)) for cell in row.iter("{*}tc")])
        elif (diagram := shape.element.find(".//{*}relIds")) is not None:
            part = slide.part.related_part(diagram.get(_DIAGRAM_DATA))
            yield from _paragraphs(archive.xml(part.partname.lstrip("/")), ITEM)
        elif _placeholder(shape) not in _FURNITURE:
            yield from _paragraphs(shape.element, PARAGRAPH if _placeholder(shape) is None else ITEM)
    if slide.has_notes_slide:
        for shape in slide.notes_slide.shapes:
            if _placeholder(shape) not in _FURNITURE:
                yield from _paragraphs(shape.element, PARAGRAPH)


def _take_newer_forms(slide: Element) -> None:
    """A shape with an equation stands beside a picture of it, and python-pptx would see neither."""
    for alternatives in slide.findall(".//{*}AlternateContent"):
        for shape in alternatives.findall("{*}Choice[1]/*"):
            alternatives.addprevious(shape)
        alternatives.clear()


def _ungrouped(shapes: Any) -> Iterator[Any]:
    for shape in shapes:
        yield from _ungrouped(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _placeholder(shape: Any) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _paragraphs(holder: Element, form: Passage) -> Iterator[Passage]:
    for paragraph in holder.iter("{*}p"):
        has_bullet = paragraph.find("{*}pPr/{*}buChar") is not None
        yield from styled_passages(ITEM if has_bullet else form, list(_spans(paragraph)))


def _spans(paragraph: Element) -> Iterator[Span]:
    """python-pptx's own text has 106 for 10⁶, and no equations."""
    for child in paragraph:
        name = local_name(child)
        if name == "br":
            yield Span("\n")
        elif name == "m":
            yield Span(formula(child), "formula")
        elif name in ("r", "fld") and child.get("type") != "slidenum":
            settings = dict(child[0].attrib) if len(child) else {}
            if settings.get("strike", "noStrike") == "noStrike":
                yield Span(_characters(child), _script(int(settings.get("baseline", "0").rstrip("%"))))


def _characters(run: Element) -> str:
    text, font = run.findtext("{*}t") or "", run.find("{*}rPr/{*}sym")
    if font is None:
        return text
    # The font for symbols holds only for the private characters of Unicode.
    return "".join(each if each.isprintable() else in_font(each, font.get("typeface", "")) for each in text)


def _script(baseline: int) -> Script:
    if baseline == 0:
        return "plain"
    return "raised" if baseline > 0 else "lowered"

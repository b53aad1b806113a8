"""What each box of text is: prose, a heading, a caption, a table, a footnote or a reference."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from statistics import mode
from typing import NamedTuple

from gistree.document.blocks import BlockKind
from gistree.document.punctuation import OPENING_QUOTES, final_mark
from gistree.readers.pdf.boxes import CAPTION, ITEM, TextBox
from gistree.readers.pdf.lines import BULLET, Norms, is_same_size
from gistree.text.languages.divisions import CHAPTER_RANK, division

_LEADER = re.compile(r"(?:[.·…] ?){5}\W{0,3}\w{1,5}(?:, \d+){0,9}$")
_KEYWORDS = re.compile(r"(?i:key ?words|index terms) ?[:—–]|关键词|關鍵詞")
_NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}|[IVX]+\.|[A-Z](?:\.\d+)*\.|[A-Z](?:\.\d+)+) [A-Z\u3400-\u9fff]"
    r"|第.{1,4}[章节節]|[一二三四五六七八九十]+、"
)
_NAMED = re.compile(
    r"(?:abstract|introduction|conclusions?|acknowledge?ments?|摘要|附录.{0,30})$|(?:appendix|annex)\b", re.I
)
_LETTERS = re.compile(r"[^\W\d_]{2}")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2})*(?=\.? )")
_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT|摘要)\W?$")
_TABLE_CAPTION = re.compile(r"(?i)tab|表")
_LISTING_CAPTION = re.compile(r"(?i)example|algorithm|listing")
_REFERENCES = re.compile(
    r"(?:[\dIVXA-Z][\dIVX.]{0,4} )?(?:r ?eferences?(?: list| cited| and notes)?|(?:selected )?bibliography"
    r"|(?:works|literature) cited|literatur(?:verzeichnis)?|références|referencias|bibliogra(?:phie|f[íi]a)"
    r"|[参參]考(?:文[献獻]|[资資]料))[:：]?",
    re.I,
)
_CITING = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?:|\bdoi\b|\bpp\.|\[\w+\]")
_NUMBERED_ENTRY = re.compile(r"\[\d{1,3}\] ?[^\W\d].{0,400}\b(?:19|20)\d\d\b")
_LONGEST_ENTRY = 400
_DEEPEST_LEVEL = 6


class Bookmark(NamedTuple):
    """An entry of the outline that a viewer shows beside the pages."""

    title: str
    page: int
    level: int


def with_kinds(boxes: list[TextBox], norms: Norms, bookmarks: Sequence[Bookmark]) -> list[TextBox]:
    """The boxes with their kinds, roles and levels."""
    judged = [_judged_alone(box, norms) for box in boxes]
    pages = (list(page) for _, page in groupby(judged, lambda box: box.first.page))
    judged = _without_false_headings([box for page in pages for box in _judged_by_place(page, norms)], norms)
    judged = _with_levels(list(_with_references(judged)), bookmarks)
    # Slides and forms may have nothing that looks like prose.
    return judged if any(box.is_prose for box in judged) else boxes


def _judged_alone(box: TextBox, norms: Norms) -> TextBox:
    if _KEYWORDS.match(box.text) or any(_LEADER.search(line.text[-60:]) for line in box.lines):
        return replace(box, role="front")
    return replace(box, kind=_kind(box, norms))


def _kind(box: TextBox, norms: Norms) -> BlockKind:
    """A formula counts as code, and a loose label as a caption."""
    if not norms.fixed_width and _is_listing(box):
        return "code"
    if CAPTION.match(box.text):
        return "caption"
    if sum(line.cells > 1 for line in box.lines) > len(box.lines) / 3:
        return "code" if "=" in box.text and _is_notation(box) else "table"
    if _is_heading(box, norms):
        return "heading"
    if _is_notation(box):
        return "code"
    if ITEM.match(box.text):
        return "item"
    return "caption" if _is_label(box, norms) else "paragraph"


def _is_listing(box: TextBox) -> bool:
    # A name from a program may stand alone on a paragraph's last line.
    return all(line.fixed_width for line in box.lines) and not re.fullmatch(r"\S*\w\.", box.text)


def _is_notation(box: TextBox) -> bool:
    """A formula, a command, or a row of figures or abbreviations."""
    text = box.text[:200]
    letters = sum(map(str.isalpha, text))
    if box.is_punctuated:
        return len(box.lines) == 1 and "=" in text and letters < 0.5 * len(text)
    fewest_letters = (0.7 if "=" in text else 0.5) * len(text)
    return letters < fewest_letters or sum(map(str.isupper, text)) > letters / 2


def _is_label(box: TextBox, norms: Norms) -> bool:
    """Words in a figure, on a cover or in an address: short lines that make no sentence, or tiny type."""
    is_tiny = box.first.size < 0.75 * norms.size and len(box.lines) < 3
    return box.width < 0.7 * norms.measure and (is_tiny or not box.is_punctuated)


def _is_heading(box: TextBox, norms: Norms) -> bool:
    first, text = box.first, box.text
    if len(box.lines) > 4 or len(text) > 200 or not _LETTERS.search(text) or re.match(BULLET, text):
        return False
    if first.run_in or _REFERENCES.fullmatch(text):
        return True
    is_bold = not norms.bold and all(line.bold for line in box.lines)
    stands_out = first.size > 1.12 * norms.size or (is_bold and first.size > 0.88 * norms.size)
    if final_mark(text) in ".。,，;；!！:：":
        return stands_out and len(text) < 60 and bool(_NUMBERED.match(text))
    is_brief = len(box.lines) == 1 and len(text) < 60 and first.width < 0.85 * norms.measure
    is_capitals = text.isupper() and first.size > 0.75 * norms.size
    is_numbered = _NUMBERED.match(text) and first.size > 0.88 * norms.size
    return stands_out or (is_brief and bool(is_capitals or is_numbered or _NAMED.match(text)))


def _without_false_headings(boxes: list[TextBox], norms: Norms) -> list[TextBox]:
    """Bold words in figures and tables are in a type that seldom stands over prose."""
    seen = Counter(_type(each) for each in boxes if each.kind == "heading")
    over_prose = Counter(
        _type(each) for each, after in pairwise(boxes) if each.kind == "heading" and after.is_prose
    )

    def is_false(box: TextBox) -> bool:
        text = box.text
        if box.kind != "heading" or box.first.size > 1.25 * norms.size:
            return False
        is_known = _NUMBERED.match(text) or _NAMED.match(text) or _REFERENCES.fullmatch(text)
        return not is_known and over_prose[_type(box)] < seen[_type(box)] / 3

    return [replace(each, kind="caption") if is_false(each) else each for each in boxes]


class _Type(NamedTuple):
    """How a heading is set. The more prominent compares as the greater."""

    size: float
    stands_alone: bool
    bold: bool


def _type(box: TextBox) -> _Type:
    return _Type(box.first.size, not box.first.run_in, box.first.bold)


def _with_levels(boxes: list[TextBox], bookmarks: Sequence[Bookmark]) -> list[TextBox]:
    """A heading's bookmark or number gives its level. Otherwise it stands below those in larger type."""
    headings = [box for box in boxes if box.kind == "heading"]
    stated = _bookmarked_levels(headings, bookmarks) or _numbered_levels(headings)
    usual = _usual_levels(stated)
    largest_stated = max(usual, default=None)
    levels: dict[_Type, int] = {}
    level, larger = 0, None
    for each in sorted(set(map(_type, headings)), reverse=True):
        if each in usual:
            level = usual[each]
        elif not (larger and is_same_size(each.size, larger.size, 0.03) and each[1:] == larger[1:]):
            level = min(level + 1, _DEEPEST_LEVEL)
        if largest_stated and each > largest_stated:
            # A chapter's title stands above its "1.1", however many larger types the cover has.
            level = min(level, max(usual[largest_stated] - 1, 1))
        levels[each], larger = level, each
    return [
        replace(box, level=stated.get(box, levels[_type(box)])) if box.kind == "heading" else box
        for box in boxes
    ]


def _usual_levels(levels: dict[TextBox, int]) -> dict[_Type, int]:
    by_type: dict[_Type, list[int]] = {}
    for heading, level in levels.items():
        by_type.setdefault(_type(heading), []).append(level)
    return {each: mode(own) for each, own in by_type.items()}


def _bookmarked_levels(headings: list[TextBox], bookmarks: Sequence[Bookmark]) -> dict[TextBox, int]:
    """Empty unless most bookmarks are headings. Either may lack the other's number."""

    def key(page: int, title: str) -> tuple[int, str]:
        return page, "".join(filter(str.isalpha, _SECTION_NUMBER.sub("", title).casefold()))

    levels = {key(each.page, each.title): each.level for each in bookmarks}
    found = {box: levels[own] for box in headings if (own := key(box.first.page, box.text)) in levels}
    return found if len(set(found.values())) > 1 and 2 * len(found) > len(bookmarks) else {}


def _numbered_levels(headings: list[TextBox]) -> dict[TextBox, int]:
    """A "1." in smaller type than the largest "1.1" only counts the entries of a list."""
    numbers = {box: number[0] for box in headings if (number := _SECTION_NUMBER.match(box.text))}
    section_size = max((box.first.size for box, number in numbers.items() if "." in number), default=0)
    levels = {
        box: number.count(".") + 1
        for box, number in numbers.items()
        if "." in number or box.first.size > 0.95 * section_size
    }
    return levels | {box: 1 for box in headings if (named := division(box.text)) and named[1] <= CHAPTER_RANK}


def _judged_by_place(page: list[TextBox], norms: Norms) -> Iterator[TextBox]:
    """Text may look like prose and, by where it stands, be no part of it."""
    authors = set(_authors(page)) if page[0].first.page == 1 else set()
    floats, footnotes = dict(_floats(page, norms)), set(_footnotes(page, norms))
    for above, box in pairwise([page[0], *page]):
        if box in authors:
            yield replace(box, kind="paragraph", role="front")
        elif box in floats:
            yield replace(box, kind=floats[box])
        elif box in footnotes and box.kind != "table" and not CAPTION.match(box.text):
            yield replace(box, kind="paragraph", role="back")
        elif _is_quotation(above, box):
            yield replace(box, kind="quotation")
        else:
            yield box


def _is_quotation(above: TextBox, box: TextBox) -> bool:
    """Indented on both sides, and announced by a colon or by its own quotation mark."""
    if not (above.kind == box.kind == "paragraph" and len(box.lines) > 1):
        return False
    is_announced = above.text.endswith((":", "：")) or box.text[0] in OPENING_QUOTES
    is_indented = min(line.left for line in box.lines) > above.last.left + box.first.size
    is_narrower = (
        max(line.right for line in box.lines) < max(line.right for line in above.lines) - box.first.size
    )
    return is_announced and is_indented and is_narrower


def _is_small(box: TextBox, norms: Norms) -> bool:
    return box.first.size < 0.94 * norms.size


def _footnotes(page: list[TextBox], norms: Norms) -> Iterator[TextBox]:
    """Small type low on the page, with ordinary text above it and none below."""
    ordinary = [each.first for each in page if each.is_prose and not _is_small(each, norms)]
    for box in page:
        note = box.first
        if ordinary and note.depth > 0.55 and box.kind != "heading" and _is_small(box, norms):
            below = (line for line in ordinary if line.baseline > note.baseline)
            if not any(line.left < note.right and note.left < line.right for line in below):
                yield box


def _floats(page: list[TextBox], norms: Norms) -> Iterator[tuple[TextBox, BlockKind]]:
    """The insides of figures and tables: from a caption, both ways, up to the next ordinary text."""
    over_prose = {each for each, after in pairwise(page) if after.is_prose and not _is_small(after, norms)}

    margins = {round(each.last.left) for each in page if each.is_prose and each.is_punctuated}

    def may_flow(box: TextBox) -> bool:
        """Whether it could be one line of a paragraph that goes on elsewhere."""
        indents = [box.first.left - margin for margin in margins] or [0]
        return box.width > 0.8 * norms.measure and any(-2 < each < 4 * norms.size for each in indents)

    def is_inside(box: TextBox) -> bool:
        if CAPTION.match(box.text) or _REFERENCES.fullmatch(box.text) or box.role != "body":
            return False
        if box.kind == "heading":
            return box not in over_prose and box.first.size < 1.05 * norms.size
        is_label = box.kind == "paragraph" and len(box.lines) == 1 and not box.is_punctuated
        return not box.is_prose or _is_small(box, norms) or (is_label and not may_flow(box))

    for index, caption in enumerate(page):
        if CAPTION.match(caption.text):
            for side in reversed(page[:index]), page[index + 1 :]:
                yield from ((box, _kind_in_float(box, caption)) for box in takewhile(is_inside, side))


def _kind_in_float(box: TextBox, caption: TextBox) -> BlockKind:
    if _TABLE_CAPTION.match(caption.text):
        return "table"
    if _LISTING_CAPTION.match(caption.text):
        return "code"
    return "table" if box.kind == "table" else "caption"


def _authors(page: list[TextBox]) -> list[TextBox]:
    """What stands between a paper's title and its abstract."""
    front = page[: next((index for index, each in enumerate(page) if _ABSTRACT.match(each.text)), 0)]
    largest = max((each.first.size for each in front), default=0)
    return [each for each in front if each.kind != "heading" or each.first.size < largest]


def _with_references(boxes: list[TextBox]) -> Iterator[TextBox]:
    """A list of references ends at the next heading, unless that is a smaller one of its own."""
    list_heading_size = 0.0
    for heading, *entries in _sections(boxes):
        is_listed = _REFERENCES.fullmatch(heading.text) or heading.first.size < list_heading_size
        is_list = bool(is_listed) and _is_citations(entries)
        list_heading_size = max(list_heading_size, heading.first.size) if is_list else 0
        for box in heading, *entries:
            if is_list or _NUMBERED_ENTRY.match(box.text):
                yield replace(box, kind="heading" if box.kind == "heading" else "paragraph", role="back")
            else:
                yield box


def _sections(boxes: list[TextBox]) -> Iterator[list[TextBox]]:
    starts = [0, *(index for index, each in enumerate(boxes) if index and each.kind == "heading")]
    return (boxes[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))


def _is_citations(boxes: list[TextBox]) -> bool:
    """A section named "References" may also be prose about them, as in a programming manual."""
    text = " ".join(each.text for each in boxes)
    return len(_CITING.findall(text)) >= len(text) / _LONGEST_ENTRY

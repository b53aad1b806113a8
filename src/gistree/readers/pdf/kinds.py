"""What each passage is: prose, a heading, a caption, a table, a footnote or a reference."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from gistree.document.blocks import BlockKind
from gistree.document.punctuation import final_mark
from gistree.readers.pdf.lines import BULLET, Norms
from gistree.readers.pdf.passages import CAPTION, ITEM, Passage

_LEADER = re.compile(r"(?:[.·…] ?){5}\W{0,3}\w{1,5}(?:, \d+){0,9}$")
_KEYWORDS = re.compile(r"(?i:key ?words|index terms) ?[:—–]|关键词|關鍵詞")


def with_kinds(passages: list[Passage], norms: Norms) -> list[Passage]:
    judged = [replace(passage, kind=_kind(passage, norms)) for passage in passages]
    judged = without_false_headings(list(with_asides(judged, norms)), norms)
    # Slides and forms may have nothing that looks like prose.
    return judged if any(passage.is_prose for passage in judged) else passages


def _kind(passage: Passage, norms: Norms) -> BlockKind:
    lines, text = passage.lines, passage.text
    if not norms.fixed_width and _is_listing(passage):
        return "code"
    is_table = sum(line.cells > 1 for line in lines) > len(lines) / 3
    is_contents = any(_LEADER.search(line.text[-60:]) for line in lines)
    if is_table or is_contents or CAPTION.match(text) or _KEYWORDS.match(text):
        return "table"
    if is_heading(passage, norms):
        return "heading"
    if _is_notation(passage):
        return "table"
    if ITEM.match(text):
        return "item"
    return "table" if _is_label(passage, norms) else "paragraph"


def _is_listing(passage: Passage) -> bool:
    # A name from a program may stand alone on a paragraph's last line.
    return all(line.fixed_width for line in passage.lines) and not re.fullmatch(r"\S*\w\.", passage.text)


def _is_notation(passage: Passage) -> bool:
    """A formula, a command, or a row of figures or abbreviations."""
    text = passage.text[:200]
    letters = sum(map(str.isalpha, text))
    if passage.is_punctuated:
        return len(passage.lines) == 1 and "=" in text and letters < 0.5 * len(text)
    return letters < (0.7 if "=" in text else 0.5) * len(text) or sum(map(str.isupper, text)) > letters / 2


def _is_label(passage: Passage, norms: Norms) -> bool:
    """Words in a figure, on a cover or in an address: short lines that make no sentence, or tiny type."""
    is_tiny = passage.first.size < 0.75 * norms.size and len(passage.lines) < 3
    return passage.width < 0.7 * norms.measure and (is_tiny or not passage.is_punctuated)


_NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}|[IVX]+\.|[A-Z](?:\.\d+)*\.|[A-Z](?:\.\d+)+) [A-Z\u3400-\u9fff]"
    r"|第.{1,4}[章节節]|[一二三四五六七八九十]+、"
)
_NAMED = re.compile(
    r"(?:abstract|introduction|conclusions?|acknowledge?ments?|摘要|附录.{0,30})$|(?:appendix|annex)\b", re.I
)
_LETTERS = re.compile(r"[^\W\d_]{2}")


def is_heading(passage: Passage, norms: Norms) -> bool:
    first, text = passage.first, passage.text
    if len(passage.lines) > 4 or len(text) > 200 or not _LETTERS.search(text) or re.match(BULLET, text):
        return False
    if first.run_in or REFERENCES.fullmatch(text):
        return True
    is_bold = not norms.bold and all(line.bold for line in passage.lines)
    stands_out = first.size > 1.12 * norms.size or (is_bold and first.size > 0.88 * norms.size)
    if final_mark(text) in ".。,，;；!！:：":
        return stands_out and len(text) < 60 and bool(_NUMBERED.match(text))
    is_brief = len(passage.lines) == 1 and len(text) < 60 and first.width < 0.85 * norms.measure
    is_capitals = text.isupper() and first.size > 0.75 * norms.size
    is_numbered = _NUMBERED.match(text) and first.size > 0.88 * norms.size
    return stands_out or (is_brief and bool(is_capitals or is_numbered or _NAMED.match(text)))


def without_false_headings(passages: list[Passage], norms: Norms) -> list[Passage]:
    """Bold words in figures and tables are in a type that seldom stands over prose."""
    seen = Counter(_type(each) for each in passages if each.kind == "heading")
    over_prose = Counter(
        _type(each) for each, after in pairwise(passages) if each.kind == "heading" and after.is_prose
    )

    def is_false(passage: Passage) -> bool:
        text = passage.text
        if passage.kind != "heading" or passage.first.size > 1.25 * norms.size:
            return False
        is_known = _NUMBERED.match(text) or _NAMED.match(text) or REFERENCES.fullmatch(text)
        return not is_known and over_prose[_type(passage)] < seen[_type(passage)] / 3

    return [replace(each, kind="table") if is_false(each) else each for each in passages]


def _type(passage: Passage) -> tuple[float, bool]:
    return passage.first.size, passage.first.bold


_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT|摘要)\W?$")


def with_asides(passages: list[Passage], norms: Norms) -> Iterator[Passage]:
    for number, group in groupby(passages, lambda passage: passage.first.page):
        page = list(group)
        asides = {*_footnotes(page, norms), *_floats(page, norms), *(_authors(page) if number == 1 else ())}
        yield from (replace(each, kind="table") if each in asides else each for each in page)


def _is_small(passage: Passage, norms: Norms) -> bool:
    return passage.first.size < 0.94 * norms.size


def _footnotes(page: list[Passage], norms: Norms) -> Iterator[Passage]:
    """Small type low on the page, with ordinary text above it and none below."""
    ordinary = [each.first for each in page if each.is_prose and not _is_small(each, norms)]
    for passage in page:
        note = passage.first
        if ordinary and note.depth > 0.55 and passage.kind != "heading" and _is_small(passage, norms):
            below = (line for line in ordinary if line.baseline > note.baseline)
            if not any(line.left < note.right and note.left < line.right for line in below):
                yield passage


def _floats(page: list[Passage], norms: Norms) -> Iterator[Passage]:
    """The insides of figures and tables: from a caption, both ways, up to the next ordinary text."""
    over_prose = {each for each, after in pairwise(page) if after.is_prose and not _is_small(after, norms)}

    margins = {round(each.last.left) for each in page if each.is_prose and each.is_punctuated}

    def may_flow(passage: Passage) -> bool:
        """Whether it could be one line of a paragraph that goes on elsewhere."""
        indents = [passage.first.left - margin for margin in margins] or [0]
        return passage.width > 0.8 * norms.measure and any(-2 < each < 4 * norms.size for each in indents)

    def is_inside(passage: Passage) -> bool:
        if CAPTION.match(passage.text) or REFERENCES.fullmatch(passage.text):
            return False
        if passage.kind == "heading":
            return passage not in over_prose and passage.first.size < 1.05 * norms.size
        is_label = passage.kind == "paragraph" and len(passage.lines) == 1 and not passage.is_punctuated
        return not passage.is_prose or _is_small(passage, norms) or (is_label and not may_flow(passage))

    for index, passage in enumerate(page):
        if CAPTION.match(passage.text):
            yield from takewhile(is_inside, reversed(page[:index]))
            yield from takewhile(is_inside, page[index + 1 :])


def _authors(page: list[Passage]) -> list[Passage]:
    """What stands between a paper's title and its abstract."""
    front = page[: next((index for index, each in enumerate(page) if _ABSTRACT.match(each.text)), 0)]
    largest = max((each.first.size for each in front), default=0)
    return [each for each in front if each.kind != "heading" or each.first.size < largest]


REFERENCES = re.compile(
    r"(?:[\dIVXA-Z][\dIVX.]{0,4} )?(?:r ?eferences?(?: list| cited| and notes)?|(?:selected )?bibliography"
    r"|(?:works|literature) cited|literatur(?:verzeichnis)?|références|referencias|bibliogra(?:phie|f[íi]a)"
    r"|[参參]考(?:文[献獻]|[资資]料))[:：]?",
    re.I,
)
_CITING = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?:|\bdoi\b|\bpp\.|\[\w+\]")
_NUMBERED_ENTRY = re.compile(r"\[\d{1,3}\] ?[^\W\d].{0,400}\b(?:19|20)\d\d\b")
_LONGEST_ENTRY = 400


def without_references(passages: list[Passage]) -> list[Passage]:
    kept: list[Passage] = []
    # That of the heading over the list that is being passed; the list may have smaller headings of its own.
    size = 0.0
    for section in _sections(passages):
        heading = section[0]
        is_listed = REFERENCES.fullmatch(heading.text) or heading.first.size < size
        if is_listed and _is_citations(section[1:]):
            size = max(size, heading.first.size)
        else:
            size = 0
            kept += [each for each in section if not _NUMBERED_ENTRY.match(each.text)]
    return kept or passages


def _sections(passages: list[Passage]) -> Iterator[list[Passage]]:
    starts = [0, *(index for index, each in enumerate(passages) if index and each.kind == "heading")]
    return (passages[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))


def _is_citations(passages: list[Passage]) -> bool:
    """A section named "References" may also be prose about them, as in a programming manual."""
    text = " ".join(each.text for each in passages)
    return len(_CITING.findall(text)) >= len(text) / _LONGEST_ENTRY

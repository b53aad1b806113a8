"""Text that looks like prose but, by where it stands, is not part of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from gistree.readers.pdf.norms import Norms
from gistree.readers.pdf.passages import Passage
from gistree.readers.pdf.references import REFERENCES

CAPTION = re.compile(
    r"(?i:fig(?:ure|ura)?\.?|tab(?:le|la|elle|leau)|example|exhibit|chart|algorithm|listing|abb(?:ildung|\.))"
    r" ?(?:[A-Z]?[.-]?\d+|[IVX]+\b)(?:[.–-]\d+)*+[a-z]?(?:[:.]| [—–|:-]| [A-Z]|$)"
    r"|[图圖表] ?\d[\d.-]*+[ :：]?[^。，]*$|Sources?:|(?:资料|数据)来源"
)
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

"""Headings, by their type or their numbering."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from gistree.document.punctuation import final_mark
from gistree.readers.pdf.lines import BULLET
from gistree.readers.pdf.norms import Norms
from gistree.readers.pdf.passages import Passage
from gistree.readers.pdf.references import REFERENCES

_NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}|[IVX]+\.|[A-Z](?:\.\d+)*\.|[A-Z](?:\.\d+)+) [A-Z\u3400-\u9fff]"
    r"|第.{1,4}[章节節]|[一二三四五六七八九十]+、"
)
_NAMED = re.compile(
    r"(?:abstract|introduction|conclusions?|acknowledge?ments?|摘要|附录.{0,30})$|(?:appendix|annex)\b", re.I
)
_WORD = re.compile(r"[^\W\d_]{2}")


def is_heading(passage: Passage, norms: Norms) -> bool:
    first, text = passage.first, passage.text
    if len(passage.lines) > 4 or len(text) > 200 or not _WORD.search(text) or re.match(BULLET, text):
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

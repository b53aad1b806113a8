"""Lists of references, which end at the next heading."""

import re
from collections.abc import Iterator

from gistree.readers.pdf.passages import Passage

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

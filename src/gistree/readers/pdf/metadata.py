"""A PDF's title and date."""

import datetime
import re

from gistree.readers.pdf.norms import Norms
from gistree.readers.pdf.passages import Passage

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

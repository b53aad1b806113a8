"""What goes in."""

import datetime
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple, Self

from gistree.dates import parse_date
from gistree.errors import InputError, Notice, OptionError

# Megabytes of text in one summary, unless the caller allows more.
MAX_SIZE = 100.0

BlockKind = Literal["paragraph", "item", "sentence", "heading", "code", "table"]


class Block(NamedTuple):
    """A stretch of a document's text that no sentence crosses, and the source line it starts on."""

    kind: BlockKind
    start: int
    end: int
    line: int


@dataclass(frozen=True)
class Document:
    """One text. `id` is what a summary cites; `language` is detected when it is not given."""

    text: str
    _: KW_ONLY
    id: str | None = None
    title: str | None = None
    date: datetime.date | None = None
    language: str | None = None
    # Set by readers that know the structure; plain prose is laid out during analysis.
    blocks: tuple[Block, ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"a document's text must be a string, not {type(self.text).__name__}")
        if self.blocks is None:
            object.__setattr__(self, "text", self.text.removeprefix("\ufeff"))
        if self.date is not None and type(self.date) is not datetime.date:
            object.__setattr__(self, "date", parse_date(str(self.date)))

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], **metadata: Any) -> Self:
        """A document of exactly these units, a line each, which gistree will not split again."""
        if isinstance(sentences, str):
            raise OptionError("from_sentences takes a list of strings, not one string")
        units = list(sentences)
        blocks, start, line = [], 0, 1
        for unit in units:
            blocks.append(Block("sentence", start, start + len(unit), line))
            start += len(unit) + 1
            line += unit.count("\n") + 1
        return cls("\n".join(units), blocks=tuple(blocks), **metadata)


class DocumentList(list[Document]):
    """Documents, with the notices from reading them, which a summary of them repeats."""

    def __init__(self, documents: Iterable[Document] = (), notices: Iterable[Notice] = ()) -> None:
        super().__init__(documents)
        self.notices = list(notices)


def check_size(size: float, max_size: float, what: str) -> None:
    """Refuse `size` bytes when they pass `max_size` megabytes."""
    if not max_size > 0:
        raise OptionError(f"max_size must be above 0, not {max_size}")
    if size > max_size * 1e6:
        raise InputError(
            f"{what} is over the limit of {max_size:g} MB for one summary; raise it with --max-size"
        )

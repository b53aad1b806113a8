"""A text as ROUGE sees it."""

from typing import NamedTuple


class Tokens(NamedTuple):
    # N-grams run on from one line into the next.
    words: list[str]
    # Each is a sentence, for L and W.
    lines: list[list[str]]


def split_lines(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at form feeds and the like."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def first_bytes(lines: list[bytes], limit: int | None) -> list[bytes]:
    """Line ends are not counted."""
    if limit is None:
        return lines
    kept = []
    for line in lines:
        kept.append(line[: max(limit, 0)])
        limit -= len(line)
    return kept

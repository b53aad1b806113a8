"""How two lines join: with a space, without one, or by mending a broken word."""

import re
from collections import Counter
from collections.abc import Iterable

from gistree.readers.pdf.characters import UNSPACED

_WORD = re.compile(r"[^\W_]+")
_COMPOUND = re.compile(r"\b(?=(\w++-\w+))")
_BROKEN = re.compile(r"\b(\w++)-\n(\w+)")
_LAST_PART = re.compile(r"(-?)\b(\w+)-$")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_OPEN_ENDED = re.compile(r"(?:\S[—–-]|\w/|://\S*[/_=?&])$")


class Joints:
    """Judges each hyphen at a line's end by how the document spells the same words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        text = "\n".join(lines).lower()
        whole = _BROKEN.sub(" ", text)
        self._counts = Counter(_WORD.findall(whole)) + Counter(_COMPOUND.findall(whole))
        breaks = _BROKEN.findall(text)
        mended = sum(head + tail in self._counts for head, tail in breaks)
        # Word processors mostly break a line only at a hyphen that was typed.
        self._hyphenates = mended >= sum(f"{head}-{tail}" in self._counts for head, tail in breaks) / 2

    def between(self, line: str, following: str) -> tuple[str, str]:
        """The line as it should end, and what goes between it and the following one."""
        if line.endswith("\xad"):
            return line[:-1], ""
        head, tail = _LAST_PART.search(line[-60:]), _WORD.match(following)
        if head and tail:
            if tail[0] in ("and", "or", "und", "oder") and head[2].lower() + tail[0] not in self._counts:
                return line, " "
            is_chained = bool(head[1]) or following.startswith("-", tail.end())
            return line if self._is_compound(head[2], tail[0], is_chained) else line[:-1], ""
        is_tight = _UNSPACED.match(line[-1]) or _UNSPACED.match(following) or _OPEN_ENDED.search(line[-80:])
        return line, "" if is_tight else " "

    def _is_compound(self, head: str, tail: str, is_chained: bool) -> bool:
        solid, hyphenated = self._counts[(head + tail).lower()], self._counts[f"{head}-{tail}".lower()]
        if solid or hyphenated:
            return hyphenated > solid
        if not (head + tail).isalpha() or head.isupper() != tail.isupper() or tail.istitle():
            return True
        are_words = all(
            part.lower() in self._counts and (is_chained or len(part) > 2) for part in (head, tail)
        )
        return are_words or not self._hyphenates

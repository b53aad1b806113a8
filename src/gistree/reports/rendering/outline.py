"""The outline for a terminal."""

import re
import unicodedata
from collections.abc import Iterator

from gistree.reports.rendering.footnotes import explanation, footnote, line_text
from gistree.summary import Summary

# A line may break after a space or a Chinese or Japanese character, but not before closing punctuation.
_UNBREAKABLE = re.compile(r"[^ \u3040-\u9fff]*[\u3040-\u9fff]?[、。，！？；：”’」』）]* *")
_NARROWEST = 20


def outline(summary: Summary, width: int, explain: bool = False) -> str:
    lines, notes = [], []
    for mark, sentence in enumerate(summary.sentences, 1):
        label = f"{'   ' * (sentence.depth - 1)}{sentence.number}  "
        texts = [f"{line_text(sentence)} [{mark}]", *[f"({explanation(sentence)})"] * explain]
        room = max(width - len(label), _NARROWEST)
        wrapped = [line for text in texts for line in wrap(text, room)] if width else texts
        lines.append(label + f"\n{' ' * len(label)}".join(wrapped))
        notes.append(f"[{mark}] {footnote(sentence, summary)}")
    return "\n".join([*lines, "", *notes]).strip()


def wrap(text: str, width: int) -> Iterator[str]:
    """textwrap counts characters, and a Chinese character is two columns wide."""
    line = ""
    for piece in _UNBREAKABLE.findall(text):
        if line and piece and columns((line + piece).rstrip()) > width:
            yield line.rstrip()
            line = ""
        line += piece
    yield line


def columns(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)

"""Whether a summary holds the answer to its task's question."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gistree.text.languages import unspaced

# A shorter line could lie within a passage by chance.
_FEWEST_WORDS = 5


class AnswerKey(NamedTuple):
    """Short `answers`, and passages of `evidence`. Where there is evidence, it alone counts."""

    answers: Sequence[str] = ()
    evidence: Sequence[str] = ()

    def is_found(self, lines: Sequence[str]) -> bool:
        """A line must hold evidence or lie within it. Without evidence, the text must hold an answer."""
        if not self.evidence:
            text = _plain(" ".join(lines))
            return any(answer.strip() and answer in text for answer in map(_plain, self.answers))
        passages = [passage for passage in map(_plain, self.evidence) if passage.strip()]
        return any(
            passage in line or (len(line.split()) >= _FEWEST_WORDS and line in passage)
            for line in map(_plain, lines)
            for passage in passages
        )


@lru_cache(maxsize=256)
def _plain(text: str) -> str:
    """Its lower-case words, with a space on each side of each. In Chinese, each character is a word."""
    if unspaced.occurs_in(text):
        text = re.sub(f"([{unspaced.HAN}{unspaced.KANA}{unspaced.SOUTHEAST_ASIAN}])", r" \1 ", text)
    words = re.findall(r"\w+", text.lower())
    return f" {' '.join(words)} "

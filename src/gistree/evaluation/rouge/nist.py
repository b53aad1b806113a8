"""The tokens of ROUGE-1.5.5: runs of ASCII letters and digits."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from gistree.evaluation.rouge import porter
from gistree.evaluation.rouge.tokens import Tokens, encoded, first_bytes, split_lines

_DATA = Path(__file__).with_name("data")
_LOWER_OR_SPACE = bytes(byte if bytes([byte]).isalnum() else 32 for byte in range(256)).lower()


@dataclass(frozen=True)
class NistTokenizer:
    stem: bool
    remove_stop_words: bool
    word_limit: int | None
    byte_limit: int | None
    name = "nist"

    def __call__(self, text: str) -> Tokens:
        whole = list(map(encoded, split_lines(text)))
        lines = list(map(self._tokens, first_bytes(_first_words(whole, self.word_limit), self.byte_limit)))
        words = list(chain.from_iterable(lines))
        if self.byte_limit:
            # For L and W, NIST's script stops only at a line that reaches the limit by itself.
            last = next((n for n, line in enumerate(whole) if len(line) >= self.byte_limit), len(whole))
            lines = [self._tokens(line[: self.byte_limit]) for line in whole[: last + 1]]
        return Tokens(words, lines)

    def _tokens(self, line: bytes) -> list[str]:
        words = line.translate(_LOWER_OR_SPACE).decode().split()
        if self.remove_stop_words:
            words = [word for word in words if word not in _stop_words()]
        return list(map(_stem, words)) if self.stem else words


def dropped_letter(text: str) -> str | None:
    """The first letter that this tokenizer takes, whole or in part, for a space."""
    if text.isascii():
        return None
    return next(filter(str.isalpha, re.sub("[\0-\x7f]+", "", unicodedata.normalize("NFC", text))), None)


def _first_words(lines: list[bytes], limit: int | None) -> list[bytes]:
    if limit is None:
        return lines
    kept = []
    for line in lines:
        # NIST's script counts an indent as a word.
        words = re.split(rb"\s+", line.rstrip()) if line.strip() else []
        kept.append(b" ".join(words[: max(limit, 0)]))
        limit -= len(words)
    return kept


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return word if len(word) <= 3 else _irregular_forms().get(word) or porter.stem(word)


@cache
def _irregular_forms() -> dict[str, str]:
    return dict(map(str.split, (_DATA / "irregular.txt").read_text("ascii").splitlines()))


@cache
def _stop_words() -> frozenset[str]:
    return frozenset((_DATA / "stop_words.txt").read_text("ascii").split())

"""Text to ROUGE's tokens: as NIST's ROUGE-1.5.5 finds them in English, or in any script."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import Stemmer

from gistree.text.languages import get_language, unspaced
from gistree.text.languages.language import fold, word_ends

_DATA = Path(__file__).with_name("data")
_LOWER_OR_SPACE = bytes(byte if bytes([byte]).isalnum() else 32 for byte in range(256)).lower()


class Tokens(NamedTuple):
    """A text as ROUGE sees it."""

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
    """The lines, cut after `limit` bytes in all. Line ends are not counted."""
    if limit is None:
        return lines
    kept = []
    for line in lines:
        kept.append(line[: max(limit, 0)])
        limit -= len(line)
    return kept


@dataclass(frozen=True)
class NistTokenizer:
    """The tokens of ROUGE-1.5.5: runs of ASCII letters and digits."""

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
    return word if len(word) <= 3 else _irregular_forms().get(word) or _porter_stem(word)


@cache
def _irregular_forms() -> dict[str, str]:
    return dict(map(str.split, (_DATA / "irregular.txt").read_text("ascii").splitlines()))


@cache
def _stop_words() -> frozenset[str]:
    return frozenset((_DATA / "stop_words.txt").read_text("ascii").split())


class _PorterStep:
    """Replaces a word's longest listed ending, if the stem before it has at least this measure."""

    def __init__(self, least_measure: int, rules: str) -> None:
        self._least_measure = least_measure
        self._replacements = dict(rule.split(":") for rule in rules.split())
        self._endings = tuple(sorted(self._replacements, key=len, reverse=True))

    def __call__(self, word: str) -> str:
        if not word.endswith(self._endings):
            return word
        ending = next(filter(word.endswith, self._endings))
        base = word.removesuffix(ending)
        return base + self._replacements[ending] if _measure(base) >= self._least_measure else word


_PLURALS = _PorterStep(0, "sses:ss ies:i ss:ss s:")
_DERIVATIONS = (
    _PorterStep(
        1,
        """ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous
        ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive
        biliti:ble logi:log""",
    ),
    _PorterStep(1, "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:"),
    # Porter's step 4 tries one ending. ROUGE takes up to three turns, so "agreement" becomes "agreem".
    _PorterStep(2, "al: ance: ence: er: ic: able: ible: ant: ement: ou: ism: ate: iti: ous: ive: ize:"),
    _PorterStep(2, "ment:"),
)


def _porter_stem(word: str) -> str:
    """Porter's stemmer (1980) as ROUGE-1.5.5 applies it, which differs from the Snowball version."""
    word = _without_tense(_PLURALS(word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for step in _DERIVATIONS:
        word = step(word)
    if word.endswith(("ent", "sion", "tion")) and _measure(word[:-3]) > 1:
        word = word[:-3]
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _without_tense(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if base == word or "v" not in _shape(base):
        return word
    if base.endswith(("at", "bl", "iz")) or _is_short(base):
        return base + "e"
    return base[:-1] if base[-1] == base[-2:-1] and base[-1] not in "aeiouylsz" else base


def _shape(word: str) -> str:
    """A "c" for each consonant and a "v" for each vowel. After a consonant, y is a vowel."""
    shape = ["v"]
    for letter in word:
        shape.append("v" if letter in "aeiou" or (letter == "y" and shape[-1] == "c") else "c")
    return "".join(shape[1:])


def _measure(word: str) -> int:
    """Porter's m: how often a consonant follows a vowel."""
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """Like "hop" or "strip", which may have lost an e."""
    return re.fullmatch("c+vc", _shape(word)) is not None and word[-1] not in "wxy"


@dataclass(frozen=True)
class UnicodeTokenizer:
    """For any script: runs of letters, marks and digits, or the characters or words of unspaced text."""

    stem: bool
    remove_stop_words: bool
    word_limit: int | None
    byte_limit: int | None
    language: str
    # What a token is in the scripts without spaces.
    by_character: bool

    @property
    def name(self) -> str:
        return f"unicode|language:{self.language}|chinese:{'character' if self.by_character else 'word'}"

    def __call__(self, text: str) -> Tokens:
        if self.word_limit and len(ends := word_ends(text, self.language)) > self.word_limit:
            text = text[: ends[self.word_limit - 1]]
        kept = first_bytes(list(map(encoded, split_lines(text))), self.byte_limit)
        lines = [self._tokens(line.decode(errors="ignore")) for line in kept]
        return Tokens(list(chain.from_iterable(lines)), lines)

    def _tokens(self, line: str) -> list[str]:
        language = get_language(self.language)
        runs = ("".join(run) for in_word, run in groupby(fold(line), _is_in_word) if in_word)
        words = [word for run in runs for word in self._words(run)]
        if self.by_character:
            words = [token for word in words for token in _characters(word)]
        if self.stem and language.stemmer:
            return list(Stemmer.Stemmer(language.stemmer, 0).stemWords(words))
        return words

    def _words(self, run: str) -> list[str]:
        if not unspaced.occurs_in(run):
            pieces = [run]
        elif self.by_character and not self.remove_stop_words:
            return [run]
        else:
            pieces = unspaced.split(run, self.language)
        stop_words = get_language(self.language).stop_words if self.remove_stop_words else ()
        # The splitter gives simplified characters, which the stop list needs and the tokens must not have.
        spans = pairwise(accumulate(map(len, pieces), initial=0))
        return [
            run[start:end]
            for piece, (start, end) in zip(pieces, spans, strict=True)
            if piece not in stop_words
        ]


@lru_cache(maxsize=1 << 14)
def _is_in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" and not "\ufe00" <= character <= "\ufe0f"


def _characters(word: str) -> Iterator[str]:
    """Each character of an unspaced script with its marks. Latin words and figures among them stay whole."""
    if not unspaced.occurs_in(word):
        yield word
        return
    start = 0
    for end in range(1, len(word)):
        is_mark = unicodedata.category(word[end])[0] == "M"
        if not is_mark and unspaced.occurs_in(word[end - 1 : end + 1]):
            yield word[start:end]
            start = end
    yield word[start:]

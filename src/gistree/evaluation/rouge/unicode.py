"""Tokens in any script: runs of letters, marks and digits, or the characters or words of unspaced text."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise

import Stemmer

from gistree.evaluation.rouge.tokens import Tokens, encoded, first_bytes, split_lines
from gistree.text.languages import get_language, unspaced
from gistree.text.languages.language import fold, word_ends


@dataclass(frozen=True)
class UnicodeTokenizer:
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

"""Scores summaries against one set of references."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, TypeVar, get_args

from gistree.budget import one_budget
from gistree.errors import InputError, Notice, unknown
from gistree.evaluation.rouge.choice import scoring_language
from gistree.evaluation.rouge.measures import Measure, Overlap
from gistree.evaluation.rouge.nist import NistTokenizer, dropped_letter
from gistree.evaluation.rouge.scores import RougeScores, Score
from gistree.evaluation.rouge.tokens import Tokens
from gistree.evaluation.rouge.unicode import UnicodeTokenizer
from gistree.text.languages import language_code
from gistree.version import __version__

T = TypeVar("T")
TokenizerName = Literal["auto", "nist", "unicode"]
ChineseUnit = Literal["character", "word"]


@dataclass(frozen=True, kw_only=True)
class Options:
    measures: tuple[Measure, ...]
    stem: bool = True
    remove_stop_words: bool = False
    best: bool = False
    jackknife: bool = False
    words: int | None = None
    bytes: int | None = None
    tokenizer: TokenizerName = "auto"
    language: str | None = None
    chinese: ChineseUnit = "character"

    def __post_init__(self) -> None:
        one_budget(words=self.words, bytes=self.bytes)
        if self.tokenizer not in get_args(TokenizerName):
            raise unknown("tokenizer", self.tokenizer, get_args(TokenizerName))
        if self.chinese not in get_args(ChineseUnit):
            raise unknown("unit for Chinese", self.chinese, get_args(ChineseUnit))
        if self.language:
            language_code(self.language)


class Scorer:
    def __init__(self, references: Sequence[str], options: Options, likely_language: str = "en") -> None:
        if not references or not all(map(str.strip, references)):
            raise InputError("a reference is empty" if references else "there are no references")
        self.options = options
        self._texts = references
        # Not the summary's language, so that every summary of a task is scored alike.
        language = options.language or scoring_language("\n".join(references), likely_language)
        self.tokenizer = _tokenizer(options, language_code(language))
        self.references = list(map(self.tokenizer, references))

    def score(self, summary: str) -> RougeScores:
        tokens = self.tokenizer(summary)
        scores = {each.name: self._score(each, tokens, self.references) for each in self.options.measures}
        return RougeScores(scores, self.signature, tuple(self._notices(summary)))

    def score_reference(self, number: int) -> RougeScores:
        """One reference against the others, which is one turn of the jackknife already."""
        others = _without(self.references, number)
        scores = {
            each.name: self._combine(each, list(each.overlaps(self.references[number], others)))
            for each in self.options.measures
        }
        return RougeScores(scores, self.signature)

    @property
    def signature(self) -> str:
        options = self.options
        limit = f"{options.words}-words" if options.words else f"{options.bytes}-bytes"
        fields = {
            "measures": ",".join(measure.name for measure in options.measures),
            "tokenizer": self.tokenizer.name,
            "stem": "yes" if options.stem else "no",
            "stop-words": "removed" if options.remove_stop_words else "kept",
            "references": "best" if options.best else "pooled",
            "jackknife": "yes" if options.jackknife else "no",
            "limit": limit if options.words or options.bytes else "none",
            "gistree": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in fields.items())

    def _score(self, measure: Measure, summary: Tokens, references: list[Tokens]) -> Score:
        overlaps = list(measure.overlaps(summary, references))
        if not self.options.jackknife or len(overlaps) == 1:
            return self._combine(measure, overlaps)
        turns = [self._combine(measure, _without(overlaps, number)) for number in range(len(overlaps))]
        return Score(*map(fmean, zip(*turns, strict=True)))

    def _combine(self, measure: Measure, overlaps: list[Overlap]) -> Score:
        if self.options.best:
            # For W, NIST's script chooses with the reference weighed only once.
            root = 1 / measure.weight
            overlaps = [max(overlaps, key=lambda each: each.hits / (each.reference_size**root or 1))]
        hits, *sizes = map(sum, zip(*overlaps, strict=True))
        recall, precision = ((hits / size) ** (1 / measure.weight) if size else 0.0 for size in sizes)
        # NIST's F is that of the recall and precision as printed.
        is_nist = isinstance(self.tokenizer, NistTokenizer)
        r, p = (round(recall, 5), round(precision, 5)) if is_nist else (recall, precision)
        return Score(recall, precision, r * p / (0.5 * r + 0.5 * p) if r and p else 0.0)

    def _notices(self, summary: str) -> Iterator[Notice]:
        is_nist = isinstance(self.tokenizer, NistTokenizer)
        if is_nist and (letter := dropped_letter(" ".join([summary, *self._texts]))):
            message = f"the nist tokenizer drops letters such as {letter!r}; the unicode one keeps them"
            yield Notice("dropped-letters", message)
        if not all(reference.words for reference in self.references):
            yield Notice("no-tokens", "a reference has no tokens, so nothing can match it")


def _tokenizer(options: Options, language: str) -> NistTokenizer | UnicodeTokenizer:
    shared = options.stem, options.remove_stop_words, options.words, options.bytes
    if options.tokenizer == "nist" or (options.tokenizer == "auto" and language == "en"):
        return NistTokenizer(*shared)
    return UnicodeTokenizer(*shared, language, options.chinese == "character")


def _without(items: list[T], number: int) -> list[T]:
    return items[:number] + items[number + 1 :]

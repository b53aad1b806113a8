"""ROUGE (Lin 2004), equal to NIST's ROUGE-1.5.5 on English."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from gistree.budget import one_budget
from gistree.errors import InputError, Notice, unknown
from gistree.evaluation.rouge.measures import Measure, Overlap, parse_measures
from gistree.evaluation.rouge.tokenizers import NistTokenizer, Tokens, UnicodeTokenizer, dropped_letter
from gistree.summary import Summary
from gistree.text.languages import UNKNOWN, get_language, language_code
from gistree.text.languages.detection import detect_language
from gistree.version import __version__

T = TypeVar("T")
TokenizerName = Literal["auto", "nist", "unicode"]
ChineseUnit = Literal["character", "word"]
NIST_MEASURES = ("1", "2", "3", "4", "L", "W-1.2", "SU4")
_LANGUAGE_SAMPLE = 1000
_NOT_LATIN = re.compile(r"[^\W\0-\u036f]")
_FEWEST_FOREIGN_WORDS = 3


class Score(NamedTuple):
    """The recall, precision and F of one ROUGE measure, each from 0 to 1."""

    recall: float
    precision: float
    f: float


@dataclass(frozen=True, eq=False)
class RougeScores(Mapping[str, Score]):
    """What `rouge` gives: a mapping from each measure's name, such as "2" or "SU4", to its `Score`.

    Attributes:
        signature: The settings used. Scores are comparable when their signatures are equal.
        notices: What may make the scores misleading, such as letters that the tokenizer dropped.
    """

    scores: Mapping[str, Score]
    signature: str
    notices: tuple[Notice, ...] = ()

    def __getitem__(self, measure: str) -> Score:
        return self.scores[measure]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)

    def __str__(self) -> str:
        lines = [f"{'':14}{'recall':>9}{'precision':>11}{'F':>9}"]
        lines += [f"ROUGE-{name:8}{r:9.5f}{p:11.5f}{f:9.5f}" for name, (r, p, f) in self.items()]
        return "\n".join([*lines, "", self.signature])

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it, to NIST's five decimals."""
        return {
            "scores": {name: [round(value, 5) for value in score] for name, score in self.items()},
            "signature": self.signature,
            "notices": [asdict(notice) for notice in self.notices],
        }


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keywords of `rouge`, checked."""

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
    """Scores any number of summaries against one set of references."""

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
        """Scores one reference against the others. That leaves one out already, so there is no jackknife."""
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


def scoring_language(references: str, fallback: str) -> str:
    """The language that a set of references is scored in."""
    sample = references[:_LANGUAGE_SAMPLE]
    code = detect_language(sample)
    if code and (code == "en" or not sample.isascii() or _is_convincing(sample, code)):
        return code
    return UNKNOWN if fallback == "en" and _NOT_LATIN.search(sample) else fallback


def _is_convincing(text: str, code: str) -> bool:
    """A name or two, as in "Madrid win in La Liga", can make a headline look foreign."""
    english, own = get_language("en"), get_language(code).stop_words
    words = english.words(text)
    foreign = [word for word in words if word in own and word not in english.stop_words and word.isalpha()]
    english_count = sum(word in english.stop_words for word in words)
    return len(set(foreign)) >= _FEWEST_FOREIGN_WORDS and len(foreign) > english_count


def rouge(
    summary: str | Summary,
    references: str | Iterable[str],
    *,
    measures: str | Iterable[str | int] = NIST_MEASURES,
    stem: bool = True,
    remove_stop_words: bool = False,
    best: bool = False,
    jackknife: bool = False,
    words: int | None = None,
    bytes: int | None = None,
    tokenizer: TokenizerName = "auto",
    language: str | None = None,
    chinese: ChineseUnit = "character",
) -> RougeScores:
    """Score a summary against one reference or several.

    The defaults are NIST's `-n 4 -w 1.2 -m -2 4 -u -f A -p 0.5 -t 0`.

    Args:
        summary: A `Summary`, or text with a sentence a line.
        references: One text or several, with a sentence a line.
        measures: Names such as 1, 2, "L", "W-1.2", "S4" and "SU4".
        stem: Whether words are stemmed.
        remove_stop_words: Whether stop words are left out.
        best: Whether to take the reference with the highest recall, and not pool them all.
        jackknife: Whether to average over the sets of all references but one.
        words, bytes: A length at which the summary and the references are cut.
        tokenizer: "nist", "unicode", or "auto" for the first on English and the second on the rest.
        language: The references' language; detected if None.
        chinese: Whether a token of Chinese is a "character" or a "word".

    >>> rouge("The children went home.", "A child goes home.")["1"].recall
    0.75
    """
    options = Options(
        measures=parse_measures(measures),
        stem=stem,
        remove_stop_words=remove_stop_words,
        best=best,
        jackknife=jackknife,
        words=words,
        bytes=bytes,
        tokenizer=tokenizer,
        language=language,
        chinese=chinese,
    )
    text = summary.text if isinstance(summary, Summary) else summary
    texts: list[Any] = (
        list(references)
        if isinstance(references, Iterable) and not isinstance(references, str | Mapping)
        else [references]
    )
    for each in text, *texts:
        if not isinstance(each, str):
            raise InputError(f"a summary or reference is a string, not {type(each).__name__}")
    return Scorer(texts, options).score(text)

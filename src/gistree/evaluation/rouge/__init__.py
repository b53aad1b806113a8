"""ROUGE (Lin 2004), equal to NIST's ROUGE-1.5.5 on English."""

from collections.abc import Iterable, Mapping
from typing import Any

from gistree.errors import InputError
from gistree.evaluation.rouge.measures import parse_measures
from gistree.evaluation.rouge.scorer import ChineseUnit, Options, Scorer, TokenizerName
from gistree.evaluation.rouge.scores import RougeScores
from gistree.summary import Summary

NIST_MEASURES = ("1", "2", "3", "4", "L", "W-1.2", "SU4")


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
    """Score a summary against one reference or several. Strings are text, with a sentence a line.

    The defaults are NIST's `-n 4 -w 1.2 -m -2 4 -u -f A -p 0.5 -t 0`. References are pooled, unless `best`
    takes the one with the highest recall. `words` or `bytes` cuts the summary and the references.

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

"""Summaries with their references, a pair a line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from gistree.batch.lines import Line, Record, blaming, field, parse_record
from gistree.errors import GistreeError, InputError, Notice
from gistree.evaluation.rouge import Options, RougeScores, Score, Scorer


def pair_result(line: Line, options: Options, max_size: float, notices: dict[str, Notice]) -> dict[str, Any]:
    """The scores with the pair's id, or else its error. `notices` gains the first of each code."""
    record: Record = {}
    try:
        record = parse_record(line, max_size)
        scores = _score(record, options)
    except GistreeError as error:
        return {"id": record.get("id"), "line": line.number, "error": str(error)}
    for notice in scores.notices:
        notices.setdefault(notice.code, notice)
    return {"id": record.get("id", line.number)} | scores.to_dict()


def mean_scores(lines: Iterable[Line], name: str, options: Options, max_size: float) -> RougeScores:
    found = []
    for line in lines:
        with blaming(f"{name}, line {line.number}"):
            found.append(_score(parse_record(line, max_size), options))
    if not found:
        raise InputError(f"{name}: no pairs")
    means = {
        measure: Score(*map(fmean, zip(*(each[measure] for each in found), strict=True)))
        for measure in found[0]
    }
    notices = {notice.code: notice for each in reversed(found) for notice in each.notices}
    signatures = dict.fromkeys(each.signature for each in found)
    return RougeScores(means, "\n".join(signatures), tuple(notices.values()))


def _score(record: Record, options: Options) -> RougeScores:
    options = replace(options, language=options.language or field(record, "language", str))
    return Scorer(references_of(record), options).score(summary_of(record))


def summary_of(record: Record) -> str:
    """`text` is what `gistree batch` calls it."""
    for name in "summary", "text":
        if name in record:
            return as_text(record[name], name)
    raise InputError("an entry needs a 'summary'")


def references_of(record: Record) -> list[str]:
    if references := texts_of(record.get("references", record.get("reference")), "references"):
        return references
    raise InputError("an entry needs 'references', or in a table a column named 'summary'")


def texts_of(value: object, name: str) -> list[str]:
    """A field that holds one text or a list of them, as a list without the blank ones."""
    given = value if isinstance(value, list | tuple) else [value or ""]
    return list(filter(str.strip, (as_text(each, name) for each in given)))


def as_text(value: object, name: str) -> str:
    sentences: Sequence[Any] = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(sentence, str) for sentence in sentences):
        raise InputError(f"{name!r} must hold text, as a string or a list of sentences")
    return "\n".join(sentences)

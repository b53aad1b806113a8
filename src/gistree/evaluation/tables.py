"""An evaluation as a table."""

import csv
import io
import re
from collections.abc import Iterator

from gistree.errors import unknown
from gistree.evaluation.columns import Column, all_columns, figure_names
from gistree.evaluation.results import Estimate, Evaluation, EvaluationRow
from gistree.printable import printable_line
from gistree.reports.rendering.json import json_text
from gistree.reports.rendering.markdown import escape
from gistree.reports.rendering.outline import columns as display_width

_GAP = "  "


def table(evaluation: Evaluation, form: str, score: str, width: int) -> str:
    columns = all_columns(evaluation, score)
    match form:
        case "text":
            return _text(evaluation, columns, width)
        case "markdown":
            return _markdown(evaluation, columns)
        case "csv":
            return _csv(evaluation)
        case "json":
            return json_text(evaluation.to_dict())
    raise unknown("format", form, ["text", "markdown", "csv", "json"])


def _text(evaluation: Evaluation, columns: list[Column], width: int) -> str:
    """Each interval stands under its mean. Columns that do not fit go on in a panel below."""
    names = _aligned(["", *(text for row in evaluation.rows for text in (_name(row, evaluation), ""))])
    panels = [names]
    for column in columns:
        cells = _aligned([column.heading, *(text for row in evaluation.rows for text in _cell(row, column))])
        if width and panels[-1] is not names and display_width(panels[-1][0] + cells[0]) > width + len(_GAP):
            panels.append(names)
        panels[-1] = [line + cell for line, cell in zip(panels[-1], cells, strict=True)]
    blocks = ["\n".join(line.rstrip() for line in panel if line.strip()) for panel in panels]
    return "\n\n".join([*blocks, "\n".join(_legend(evaluation, columns))])


def _aligned(cells: list[str]) -> list[str]:
    widest = max(map(display_width, cells))
    return [cell + " " * (widest - display_width(cell)) + _GAP for cell in cells]


def _markdown(evaluation: Evaluation, columns: list[Column]) -> str:
    rows = [["system", *(column.heading for column in columns)], ["---"] * (len(columns) + 1)]
    for row in evaluation.rows:
        cells = (_cell(row, column) for column in columns)
        rows.append([_name(row, evaluation), *(mean and f"{mean} ({ends})" for mean, ends in cells)])
    lines = ["| " + " | ".join(escape(cell).replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n\n".join(["\n".join(lines), *map(escape, _legend(evaluation, columns))])


def _csv(evaluation: Evaluation) -> str:
    names, signature = figure_names(evaluation), " ".join(evaluation.signatures)
    headings = [f"{name}-{part}".removesuffix("-mean") for name in names for part in Estimate._fields]
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(["system", "tasks", *headings, "limit", "fill", "seed", "signature"])
    for row in evaluation.rows:
        values = (value for name in names for value in row.figures.get(name, [None] * len(Estimate._fields)))
        figures = [
            "" if value is None else format(value, "d" if isinstance(value, int) else ".5f")
            for value in values
        ]
        settings = [" or ".join(evaluation.limits), str(evaluation.fill).lower(), evaluation.seed, signature]
        writer.writerow([_inert(row.name), len(row.tasks), *figures, *settings])
    return stream.getvalue().rstrip("\n")


def _inert(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and may take a semicolon for the start of one."""
    return re.sub(r'(?:^|(?<=;))(?=[ "]*[-=+@＝＋－＠])', "'", printable_line(name))


def _name(row: EvaluationRow, evaluation: Evaluation) -> str:
    partial = len(row.tasks) < len(evaluation.rows[0].tasks)
    return printable_line(row.name) + (f" ({_count(row)})" if partial else "")


def _cell(row: EvaluationRow, column: Column) -> tuple[str, str]:
    if column.figure not in row.figures:
        return "", ""
    mean, low, high, p, _ = row.figures[column.figure]
    stars = "" if p is None else "*" * ((p < 0.05) + (p < 0.01))
    coarse = column._replace(form=column.form.replace("4", "3"))
    return column.spell(mean) + stars, f"{coarse.spell(low)}-{coarse.spell(high)}"


def _count(row: EvaluationRow) -> str:
    return f"{len(row.tasks):,} task{'s' * (len(row.tasks) != 1)}"


def _legend(evaluation: Evaluation, columns: list[Column]) -> Iterator[str]:
    first = evaluation.rows[0]
    limits = " or ".join(evaluation.limits) if len(evaluation.limits) <= 3 else "each task's own"
    yield f"{_count(first)}. Length: {limits}, {'filled' if evaluation.fill else 'in whole sentences'}."
    counts = {
        each.heading: first.figures[each.figure].tasks for each in columns if each.figure in first.figures
    }
    if partial := [
        f"{heading} on {count:,}" for heading, count in counts.items() if count < len(first.tasks)
    ]:
        yield f"Some figures apply to fewer: {', '.join(partial)}."
    yield f"Means with 95% bootstrap intervals (seed {evaluation.seed})."
    if len(evaluation.rows) > 1:
        yield f"Paired test against {printable_line(first.name)}: * p < .05, ** p < .01."
    yield from evaluation.signatures

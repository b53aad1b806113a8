"""The result of an evaluation, and its forms: a table, JSON or a plot."""

import csv
import io
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from gistree.errors import Notice, OptionError, check_extra, unknown
from gistree.printable import ShownAsPrinted, printable_line
from gistree.reports.rendering import columns as display_width
from gistree.reports.rendering import escape, json_text
from gistree.version import __version__

SCORES = ("recall", "precision", "f")
_GAP = "  "


class Estimate(NamedTuple):
    """One figure of one system, over the tasks.

    Attributes:
        mean: The mean over the tasks.
        low, high: The ends of its 95% bootstrap interval.
        p: The p-value of a paired test against the first row; None in that row.
        tasks: How many tasks the figure applies to.
    """

    mean: float
    low: float
    high: float
    p: float | None
    tasks: int


@dataclass(frozen=True, kw_only=True)
class EvaluationRow:
    """The results of one system in an `Evaluation`.

    Attributes:
        name: The method with its settings, or the name of the given summaries.
        figures: An `Estimate` by each figure's name, such as "rouge-2-recall". A figure that applies to
            no task is absent.
        tasks: The figures of each task that the row covers, by the task's id.
    """

    name: str
    figures: Mapping[str, Estimate]
    tasks: Mapping[str, Mapping[str, float]] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Evaluation(ShownAsPrinted):
    """What `evaluate` gives. Print it for a table, or index it by a row's name.

    Attributes:
        rows: An `EvaluationRow` for each system.
        signatures: ROUGE's settings; several when the tasks differ in language or length.
        limits: The lengths that the tasks have, such as "100 words" or "default".
        fill, seed: As given to `evaluate`.
        notices: What was skipped or assumed.
    """

    rows: tuple[EvaluationRow, ...]
    signatures: tuple[str, ...]
    limits: tuple[str, ...]
    fill: bool
    seed: int
    notices: tuple[Notice, ...] = ()

    def __getitem__(self, name: str) -> EvaluationRow:
        return {row.name: row for row in self.rows}[name]

    def __str__(self) -> str:
        return self.table()

    def table(self, format: str = "text", *, score: str = "recall", width: int = 0) -> str:
        """As `text`, `markdown`, `csv` or `json`. The first two show one `score`: recall, precision or f."""
        return _table(self, format, score, width)

    def plot(self, path: str | os.PathLike[str], *, score: str = "recall") -> None:
        """Draw the ROUGE figures to a PNG, SVG or PDF file. It needs the `plot` extra."""
        Path(path).write_bytes(draw(self, image_format(path), score))

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it."""
        rows = [
            {
                "name": row.name,
                "tasks": len(row.tasks),
                "figures": {name: estimate._asdict() for name, estimate in row.figures.items()},
            }
            for row in self.rows
        ]
        return {
            "rows": rows,
            "signatures": list(self.signatures),
            "limits": list(self.limits),
            "fill": self.fill,
            "seed": self.seed,
            "version": __version__,
            "notices": [asdict(notice) for notice in self.notices],
        }


class Column(NamedTuple):
    """A figure as a table shows it: its heading, its number format, and a factor such as 100 for percent."""

    figure: str
    heading: str
    form: str = ".4f"
    scale: int = 1

    def text(self, value: float) -> str:
        text = format(value * self.scale, self.form)
        # Scores are written as in papers: .104, not 0.104.
        if self.scale == 1 and text.startswith("0."):
            return text.removeprefix("0")
        return text


_CONTENT_COLUMN = Column("content-recall", "content R")
_OTHER_COLUMNS = [
    Column("answers-found", "answers found", ".3f"),
    Column("sentence-precision", "sentence P", ".3f"),
    Column("sentence-recall", "sentence R", ".3f"),
    Column("sentence-f", "sentence F", ".3f"),
    Column("shared-words", "shared words", ".1f"),
    Column("leaning", "leaning %", ".1f", 100),
    Column("fragments", "fragments %", ".1f", 100),
    Column("repeated-bigrams", "repeats %", ".1f", 100),
    Column("words", "words", ".0f"),
    Column("cpu-seconds", "CPU ms", ".0f", 1000),
]


def figure_names(evaluation: Evaluation) -> list[str]:
    return list(dict.fromkeys(name for row in evaluation.rows for name in row.figures))


def rouge_columns(evaluation: Evaluation, score: str) -> list[Column]:
    if score not in SCORES:
        raise unknown("score", score, SCORES)
    names = [
        name for name in figure_names(evaluation) if name.startswith("rouge-") and name.endswith(f"-{score}")
    ]
    headings = [
        f"R-{name.removeprefix('rouge-').removesuffix(f'-{score}')} {score[0]}".upper() for name in names
    ]
    return [*map(Column, names, headings), _CONTENT_COLUMN]


def all_columns(evaluation: Evaluation, score: str) -> list[Column]:
    present = figure_names(evaluation)
    return rouge_columns(evaluation, score) + [
        column for column in _OTHER_COLUMNS if column.figure in present
    ]


def _table(evaluation: Evaluation, form: str, score: str, width: int) -> str:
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
        rows.append([_name(row, evaluation), *(f"{mean} ({ends})" if mean else "" for mean, ends in cells)])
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
        settings = [" or ".join(evaluation.limits), str(evaluation.fill).lower(), evaluation.seed, signature]
        writer.writerow([_without_formulas(row.name), len(row.tasks), *map(_csv_number, values), *settings])
    return stream.getvalue().rstrip("\n")


def _csv_number(value: float | None) -> str:
    if value is None:
        return ""
    return str(value) if isinstance(value, int) else f"{value:.5f}"


def _without_formulas(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and may take a semicolon for the start of one."""
    return re.sub(r'(?:^|(?<=;))(?=[ "]*[-=+@＝＋－＠])', "'", printable_line(name))


def _name(row: EvaluationRow, evaluation: Evaluation) -> str:
    partial = len(row.tasks) < len(evaluation.rows[0].tasks)
    return printable_line(row.name) + (f" ({_count(row)})" if partial else "")


def _cell(row: EvaluationRow, column: Column) -> tuple[str, str]:
    if column.figure not in row.figures:
        return "", ""
    mean, low, high, p, _ = row.figures[column.figure]
    coarse = column._replace(form=column.form.replace("4", "3"))
    return column.text(mean) + _stars(p), f"{coarse.text(low)}-{coarse.text(high)}"


def _stars(p: float | None) -> str:
    if p is None or p >= 0.05:
        return ""
    return "**" if p < 0.01 else "*"


def _count(row: EvaluationRow) -> str:
    return "1 task" if len(row.tasks) == 1 else f"{len(row.tasks):,} tasks"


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


def image_format(path: str | os.PathLike[str]) -> str:
    """Raises if no plot can be drawn to this file."""
    form = Path(path).suffix.lower().removeprefix(".")
    if form not in ("png", "svg", "pdf"):
        raise OptionError(f"a plot is a .png, .svg or .pdf file, not {os.fspath(path)!r}")
    check_extra("plot", "matplotlib")
    return form


def draw(evaluation: Evaluation, form: str, score: str) -> bytes:
    from matplotlib.figure import Figure

    columns, rows = rouge_columns(evaluation, score), evaluation.rows
    figure = Figure(figsize=(2.4 * len(columns), 0.6 + 0.32 * len(rows)))
    panels = figure.subplots(1, len(columns), sharey=True, squeeze=False)[0]
    for panel, column in zip(panels, columns, strict=True):
        means, lows, highs, *_ = zip(*(row.figures[column.figure] for row in rows), strict=True)
        panel.axvline(means[0], color="0.75", linewidth=1, linestyle="--")
        panel.hlines(range(len(rows)), lows, highs)
        panel.plot(means, range(len(rows)), "o", markersize=4)
        panel.set_title(column.heading, fontsize="medium")
    # A name with dollar signs would otherwise be read as a formula.
    panels[0].set_yticks(range(len(rows)), [printable_line(row.name) for row in rows], parse_math=False)
    panels[0].set_ylim(len(rows) - 0.5, -0.5)
    image = io.BytesIO()
    figure.savefig(image, format=form, dpi=150, bbox_inches="tight")
    return image.getvalue()

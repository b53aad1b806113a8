"""An evaluation as a picture: a panel for each ROUGE figure, with each row's mean and interval."""

import io
import os
from pathlib import Path

from gistree.errors import OptionError, check_extra
from gistree.evaluation.columns import rouge_columns
from gistree.evaluation.results import Evaluation
from gistree.printable import printable_line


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

"""What a comparison gives."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from gistree.errors import Notice
from gistree.version import __version__


class Estimate(NamedTuple):
    """A mean over tasks, its 95% interval, and the p-value of a paired test against the first row."""

    mean: float
    low: float
    high: float
    p: float | None
    # How many tasks the figure applies to.
    tasks: int


@dataclass(frozen=True, kw_only=True)
class EvaluationRow:
    name: str
    # By the figure's name, such as "rouge-2-recall". A figure that applies to no task is absent.
    figures: Mapping[str, Estimate]
    # The figures of each task that the row covers, by its id.
    tasks: Mapping[str, Mapping[str, float]] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    rows: tuple[EvaluationRow, ...]
    # ROUGE's; several when the tasks differ in language or limit.
    signatures: tuple[str, ...]
    # Those that the tasks have, such as "100 words" or "default".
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
        from gistree.evaluation.tables import table

        return table(self, format, score, width)

    def plot(self, path: str | os.PathLike[str], *, score: str = "recall") -> None:
        """Draw the ROUGE figures to a PNG, SVG or PDF file. It needs the `plot` extra."""
        from gistree.evaluation.plot import draw, image_format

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

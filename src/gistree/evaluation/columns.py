"""The figures that people are shown, and how each is spelt."""

from typing import NamedTuple

from gistree.errors import unknown
from gistree.evaluation.results import Evaluation

SCORES = ("recall", "precision", "f")


class Column(NamedTuple):
    figure: str
    heading: str
    form: str = ".4f"
    scale: int = 1

    def spell(self, value: float) -> str:
        return format(value * self.scale, self.form).replace("0.", ".", self.scale == 1 and 0 <= value < 1)


_CONTENT = Column("content-recall", "content R")
_OTHERS = [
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
    return [*map(Column, names, headings), _CONTENT]


def all_columns(evaluation: Evaluation, score: str) -> list[Column]:
    present = figure_names(evaluation)
    return rouge_columns(evaluation, score) + [column for column in _OTHERS if column.figure in present]

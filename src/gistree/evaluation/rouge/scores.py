"""What ROUGE gives."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from gistree.errors import Notice


class Score(NamedTuple):
    recall: float
    precision: float
    f: float


@dataclass(frozen=True, eq=False)
class RougeScores(Mapping[str, Score]):
    """A score for each measure, by its name. Scores are comparable when their signatures are equal."""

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

"""How long a summary may be."""

from dataclasses import dataclass
from numbers import Integral, Real

from gistree.errors import OptionError

UNITS = ("words", "sentences", "characters", "bytes", "ratio")


@dataclass(frozen=True)
class Budget:
    limit: float
    unit: str

    def __post_init__(self) -> None:
        limit: object = self.limit
        if self.unit == "ratio":
            if isinstance(limit, bool) or not isinstance(limit, Real) or not 0 < self.limit <= 1:
                raise OptionError(f"ratio must be above 0 and at most 1, not {limit!r}")
        elif isinstance(limit, bool) or not isinstance(limit, Integral) or self.limit < 1:
            raise OptionError(f"{self.unit} must be a whole number of at least 1, not {limit!r}")

    @property
    def separator(self) -> int:
        """The cost of the gap between two sentences."""
        return int(self.unit in ("characters", "bytes"))

    def cost(self, text: str, words: int) -> int:
        """The cost of one sentence of so many words."""
        match self.unit:
            case "sentences":
                return 1
            case "characters":
                return len(text)
            case "bytes":
                return len(text.encode(errors="surrogatepass"))
        return words


def one_budget(**limits: float | None) -> Budget | None:
    """The budget for the one limit that is set, if any."""
    given = {unit: limit for unit, limit in limits.items() if limit is not None}
    if len(given) > 1:
        raise OptionError(f"give one length, not {' and '.join(given)}")
    return next((Budget(limit, unit) for unit, limit in given.items()), None)

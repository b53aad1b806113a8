"""How long a summary may be."""

import math
from collections.abc import Callable, Sized
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Integral, Real

from gistree.errors import OptionError, unknown

UNITS = ("words", "sentences", "characters", "bytes", "ratio")
# Lengths enter sums of floats, which must not overflow.
_LARGEST = 10**100


@dataclass(frozen=True)
class Budget:
    """The most that a summary may hold. It is needed only to count in your own way, as with a tokenizer.

    Args:
        limit: How many units; for a ratio, a share of the input's words.
        unit: "words", "sentences", "characters", "bytes" or "ratio".
        count: Takes a text, and gives its size or a list of its tokens. It replaces `unit`.

    >>> Budget(500, count=str.split).measure("Three small words")
    3
    """

    limit: float
    unit: str = "words"
    _: KW_ONLY
    count: Callable[[str], int | Sized] | None = None

    def __post_init__(self) -> None:
        limit: object = self.limit
        if self.count is not None:
            if not callable(self.count):
                raise OptionError(f"count must be a function of a text, not {self.count!r}")
            object.__setattr__(self, "unit", "tokens")
        elif self.unit not in UNITS:
            raise unknown("unit", self.unit, UNITS)
        if self.unit == "ratio":
            if isinstance(limit, bool) or not isinstance(limit, Real) or not 0 < self.limit <= 1:
                raise OptionError(f"ratio must be above 0 and at most 1, not {limit!r}")
        elif isinstance(limit, bool) or not isinstance(limit, Integral) or self.limit < 1:
            raise OptionError(f"{self.unit} must be a whole number of at least 1, not {limit!r}")
        elif self.limit > _LARGEST:
            raise OptionError(f"{self.unit} is too large; for the whole input, give a ratio of 1")

    @cached_property
    def _framing(self) -> int:
        """The tokens, such as [CLS], that a tokenizer adds to any text. A summary pays for them once."""
        return self.measure("") if self.count else 0

    @cached_property
    def separator(self) -> int:
        """The cost of the gap between two sentences."""
        if self.count:
            return max(0, self.cost("A.\nA.", 2) - 2 * self.cost("A.", 1))
        return int(self.unit in ("characters", "bytes"))

    @property
    def room(self) -> int:
        """The limit, plus one separator: every sentence is charged for one, but the first has none."""
        return int(self.limit) + self.separator - self._framing

    def cost(self, text: str, words: int) -> int:
        """The cost of one sentence of so many words."""
        match self.unit:
            case "sentences":
                return 1
            case "characters":
                return len(text)
            case "bytes":
                return len(text.encode(errors="surrogatepass"))
            case "tokens":
                return max(1, self.measure(text) - self._framing)
        return words

    def measure(self, text: str) -> int:
        """The size of a text by `count`."""
        size: object = self.count and self.count(text)
        # A tokenizer's dict of ids and masks has a length too, and it would be 2 for any text.
        if isinstance(size, Sized) and not hasattr(size, "keys"):
            return len(size)
        if not isinstance(size, Real) or not 0 <= float(size) < math.inf:
            raise OptionError(f"count must return a number or a list of tokens, not {type(size).__name__}")
        return math.ceil(float(size))


def one_budget(budget: Budget | None = None, **limits: float | None) -> Budget | None:
    """The budget for the one limit that is set, if any."""
    given = {unit: limit for unit, limit in limits.items() if limit is not None}
    names = list(given) if budget is None else [*given, "budget"]
    if len(names) > 1:
        raise OptionError(f"give one length, not {' and '.join(names)}")
    if not isinstance(budget, Budget | None):
        raise OptionError(f"budget must be a gistree.Budget, not {budget!r}")
    return next((Budget(limit, unit) for unit, limit in given.items()), budget)

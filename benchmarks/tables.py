"""Generated tables in the docs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import gistree

DOCS = Path(__file__).parents[1] / "docs"
Rows = Iterator[list[str]]


def number(value: float, digits: int = 4) -> str:
    return f"{value:.{digits}f}".removeprefix("0")


def stars(estimate: gistree.Estimate) -> str:
    return "" if estimate.p is None else r"\*" * ((estimate.p < 0.05) + (estimate.p < 0.01))


def ours(estimate: gistree.Estimate, digits: int = 4) -> str:
    ends = "–".join(number(end, max(digits - 1, 2)) for end in (estimate.low, estimate.high))
    return f"{number(estimate.mean, digits)}{stars(estimate)} ({ends})"


def write(page: str, name: str, rows: Iterable[list[str]]) -> None:
    """Replaces what stands between the page's marks `<!-- name -->` and `<!-- end -->`."""
    heading, *body = rows
    table = "".join(f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *body])
    before, opening, rest = (DOCS / page).read_text("utf-8").partition(f"<!-- {name} -->\n")
    (DOCS / page).write_text(f"{before}{opening}\n{table}\n{rest[rest.index('<!-- end -->') :]}", "utf-8")
    print(table, flush=True)

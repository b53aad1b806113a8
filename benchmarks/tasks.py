"""Task files, and the line that compares a figure with its target."""

import json
import math
from pathlib import Path
from typing import Any

import gistree
from gistree.batch.tasks import make_task

Task = dict[str, Any]


def load(path: Path) -> list[Task]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def summarize(task: Task, **options: Any) -> gistree.Summary:
    """From raw text, by the papers' protocol unless `fill` is false."""
    made = make_task(task, files=None)
    return gistree.summarize(
        made.documents, query=made.query, known=made.known, **made.limit, **{"fill": True} | options
    )


def meets(name: str, figure: float, *, at_least: float = -math.inf, at_most: float = math.inf) -> bool:
    bounds = []
    if at_least > -math.inf:
        bounds.append(f"at least {at_least:g}")
    if at_most < math.inf:
        bounds.append(f"at most {at_most:g}")
    met = at_least <= figure <= at_most
    print(f"{name}: {figure:.4g} ({' and '.join(bounds)}: {'met' if met else 'MISSED'})", flush=True)
    return met

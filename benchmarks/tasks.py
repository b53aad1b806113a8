"""Task files, an earlier release, and the line that compares a figure with its target."""

import json
import math
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gistree
from gistree.batch.tasks import make_task
from gistree.engine.methods import DEFAULT

Task = dict[str, Any]
RELEASE_0_1 = "a7334f6"


def load(path: Path) -> list[Task]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def summarize(task: Task, **options: Any) -> gistree.Summary:
    """From raw text, by the papers' protocol unless `fill` is false."""
    made = make_task(task, files=None)
    usual = {"fill": True, "parts": "auto" if options.get("method", DEFAULT) == DEFAULT else "none"}
    return gistree.summarize(
        made.documents, query=made.query, known=made.known, **made.limit, **usual | options
    )


@contextmanager
def source_of_release(commit: str) -> Iterator[Path]:
    """A folder for PYTHONPATH, from this repository's history."""
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=Path(__file__).parents[1])
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder, "src")


def meets(name: str, figure: float, *, at_least: float = -math.inf, at_most: float = math.inf) -> bool:
    bounds = []
    if at_least > -math.inf:
        bounds.append(f"at least {at_least:g}")
    if at_most < math.inf:
        bounds.append(f"at most {at_most:g}")
    met = at_least <= figure <= at_most
    print(f"{name}: {figure:.4g} ({' and '.join(bounds)}: {'met' if met else 'MISSED'})", flush=True)
    return met

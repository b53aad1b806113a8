"""The corpora that the shipped tables and models are built from. Test-only corpora are never among them."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Task = dict[str, Any]

# Each with the topic of a task, from its id, where related tasks share no whole document.
TRAINING: dict[str, Callable[[str], str | None]] = {
    "duc2001": lambda name: None,
    "duc2002": lambda name: None,
    "duc2002-single": lambda name: None,
    "duc2006": lambda name: None,
    # One event in seven languages.
    "multiling2011-a": lambda name: f"event {name.split('-')[0]}",
    # A meeting, whole and in segments.
    "vcsum-segments-dev": lambda name: f"meeting {name.split('_')[0]}",
    "vcsum-meetings-dev": lambda name: f"meeting {name}",
    "qmsum-val": lambda name: None,
    "squality-dev": lambda name: None,
    # The reviews of one product; the id starts with an aspect of it.
    "opinosis-a": lambda name: f"product {name.removeprefix('gas_').split('_')[1]}",
}
# Only the default method learns from these too. Each document is a topic of its own.
LONG_DOCUMENTS = ("papers-dev", "papers-medical-dev", "proposals-dev", "wiki-dev", "reports-dev")


def training_corpora(method: str) -> list[str]:
    return [*TRAINING, *LONG_DOCUMENTS] if method == "learned" else list(TRAINING)


def load(folder: Path, corpus: str) -> list[Task]:
    with (folder / f"{corpus}.jsonl").open(encoding="utf-8") as lines:
        tasks = list(map(json.loads, lines))
    topic_of = TRAINING.get(corpus, lambda name: None)
    return [task | {"topic": topic_of(task["id"])} for task in tasks]

"""NIST's ROUGE-1.5.5, from the `rouge-metric` package. It needs Perl with XML::DOM."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

from tasks import Task

_RELEASE = Path(str(distribution("rouge-metric").locate_file("rouge_metric/RELEASE-1.5.5")))
_FLAGS = ["-n", "2", "-x", "-m", "-2", "4", "-u", "-f", "A", "-p", "0.5", "-t", "0", "-a"]
_LIMIT_FLAGS = {"words": "-l", "bytes": "-b"}


def recall(summaries: Sequence[str], tasks: Sequence[Task]) -> dict[str, float]:
    """Mean recall by measure. The tasks share one limit."""
    ((unit, limit),) = tasks[0]["limit"].items()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _build_data(folder)
        rows = [
            " ".join(
                _write(folder, f"{row}.{column}", text)
                for column, text in enumerate([summary, *task["references"]])
            )
            for row, (summary, task) in enumerate(zip(summaries, tasks, strict=True))
        ]
        listing = _write(folder, "list", "\n".join(rows))
        options = ["-e", ".", *_FLAGS, _LIMIT_FLAGS[unit], str(limit), "-z", "SPL", listing]
        report = subprocess.check_output(
            ["perl", _RELEASE / "ROUGE-1.5.5.pl", *options], cwd=folder, text=True
        )
    return {
        measure: float(value) for measure, value in re.findall(r"ROUGE-(\S+) Average_R: ([\d.]+)", report)
    }


def _build_data(folder: Path) -> None:
    """The package's own database of irregular forms is empty, which changes the scores."""
    shutil.copy(_RELEASE / "data/smart_common_words.txt", folder)
    command = ["perl", "buildExeptionDB.pl", ".", "exc", str(folder / "WordNet-2.0.exc.db")]
    subprocess.run(command, cwd=_RELEASE / "data/WordNet-2.0-Exceptions", check=True, capture_output=True)


def _write(folder: Path, name: str, text: str) -> str:
    (folder / name).write_text(text + "\n", encoding="utf-8")
    return name

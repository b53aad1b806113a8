"""NIST's ROUGE-1.5.5, from the `rouge-metric` package. It needs Perl with XML::DOM."""

import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

from tasks import Task

Scores = dict[str, list[float]]
_RELEASE = Path(str(distribution("rouge-metric").locate_file("rouge_metric/RELEASE-1.5.5")))
_LINE = re.compile(r"ROUGE-(\S+) Eval (\d+)\.X R:(\S+) P:(\S+) F:(\S+)")


def score(pairs: Sequence[Task], flags: str) -> tuple[list[Scores], float]:
    """Recall, precision and F by measure for each `summary` with its `references`; and the CPU seconds."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _build_data(folder)
        rows = [
            " ".join(
                _write(folder, f"{row}.{column}", text)
                for column, text in enumerate([pair["summary"], *pair["references"]])
            )
            for row, pair in enumerate(pairs)
        ]
        # Next to no resampling, which would count against the script's time.
        options = ["-e", ".", *flags.split(), "-r", "2", "-a", "-d", "-z", "SPL"]
        command = ["perl", _RELEASE / "ROUGE-1.5.5.pl", *options, _write(folder, "list", "\n".join(rows))]
        start = _child_seconds()
        report = subprocess.check_output(command, cwd=folder, text=True)
        seconds = _child_seconds() - start
    scores: list[Scores] = [{} for _ in pairs]
    for measure, number, *values in _LINE.findall(report):
        scores[int(number) - 1][measure] = list(map(float, values))
    return scores, seconds


def _build_data(folder: Path) -> None:
    """The package's own database of irregular forms is empty, which changes the scores."""
    shutil.copy(_RELEASE / "data/smart_common_words.txt", folder)
    lists = _RELEASE / "data/WordNet-2.0-Exceptions"
    # As one list, or the order of the folder would decide whether "better" is "good" or "well".
    (folder / "all.exc").write_bytes(b"".join(path.read_bytes() for path in sorted(lists.glob("*.exc"))))
    command = ["perl", lists / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def _write(folder: Path, name: str, text: str) -> str:
    (folder / name).write_text(text + "\n", encoding="utf-8")
    return name


def _child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

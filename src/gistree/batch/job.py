"""What a batch does to each of its tasks."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from gistree.batch.articles import as_task, row_id
from gistree.batch.lines import Line, Record, Result, parse_record, record_id
from gistree.batch.resume import RunOptions
from gistree.batch.tasks import TaskFiles, check_limit, make_task
from gistree.budget import UNITS
from gistree.engine.methods import DEFAULT, ready_method
from gistree.engine.methods.settings import make_settings
from gistree.errors import GistreeError
from gistree.models.file import Model
from gistree.readers.file import ReadOptions


class Done(NamedTuple):
    """The results of some tasks, and the time that they took."""

    results: list[Result]
    seconds: float


@dataclass(frozen=True)
class Job:
    """The options of a run. Calling it with a line runs that line's task."""

    method: str | None
    model: Model | None
    settings: Mapping[str, object]
    # Further keywords for each task's call, such as `fill`. One that is not given is None or False.
    keywords: Mapping[str, object]
    files: TaskFiles

    def __call__(self, line: Line) -> Result:
        """The summary's JSON with the task's id, or else the id, the line number and the error."""
        max_size = self.files.options.max_size
        try:
            record = as_task(parse_record(line, max_size), line.number, self.files.options)
            name, task = record_id(record), make_task(record, self.files)
            result = replace(task, limit=self._limit or task.limit).run(
                method=self.method,
                model=self.model,
                settings=self.settings,
                max_size=max_size,
                **{name: value for name, value in self.keywords.items() if value is not None},
            )
            return Result.of({"id": name} | result.to_dict())
        except GistreeError as error:
            return self.failure(line, str(error))
        except Exception as error:  # Whatever ends one task, the others must not be lost.
            return self.failure(line, f"{type(error).__name__}: {error}")

    @property
    def _limit(self) -> dict[str, Any]:
        return {unit: self.keywords[unit] for unit in UNITS if self.keywords.get(unit) is not None}

    def do_all(self, lines: Sequence[Line]) -> Done:
        start = perf_counter()
        return Done([self(line) for line in lines], perf_counter() - start)

    def failure(self, line: Line, cause: str) -> Result:
        record: Record
        try:
            record = parse_record(line, self.files.options.max_size)
        except GistreeError:
            record = {}
        return Result.of({"id": row_id(record, self.files.options), "line": line.number, "error": cause})

    def describe(self) -> RunOptions:
        """All that shapes a result besides its task, as the command names it. Raises for a wrong option."""
        check_limit(self._limit)
        method = ready_method(self.method, self.model)
        values = {
            "--method": method.name,
            "--model": self.model and sha256(Path(self.model.name).read_bytes()).hexdigest()[:12],
            **_as_flags(make_settings(method.settings, self.settings), self.keywords, self.files.options),
            "the task file's folder": str(self.files.folder),
        }
        unset = {name: False if isinstance(value, bool) else None for name, value in self.keywords.items()}
        defaults = {
            "--method": DEFAULT,
            "--model": None,
            **_as_flags(make_settings(method.settings, {}), unset, ReadOptions()),
        }
        return RunOptions.of(values, defaults)


def _as_flags(settings: Any, keywords: Mapping[str, object], reading: ReadOptions) -> dict[str, object]:
    flags = {f"--set {name}": value for name, value in asdict(settings).items()}
    for name, value in {**keywords, **asdict(reading)}.items():
        flags[f"--{name.replace('_', '-')}"] = value
    return flags

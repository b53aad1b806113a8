"""What is done to every task, and what comes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from time import perf_counter
from typing import NamedTuple

from gistree.batch.lines import Line, Record, Result, parse_record, record_id
from gistree.batch.tasks import TaskFiles, make_task
from gistree.engine.methods import ready_method
from gistree.engine.methods.settings import make_settings
from gistree.errors import GistreeError
from gistree.models.file import Model
from gistree.version import __version__


class Done(NamedTuple):
    results: list[Result]
    seconds: float


@dataclass(frozen=True)
class Job:
    method: str | None
    model: Model | None
    settings: Mapping[str, object]
    fill: bool
    files: TaskFiles

    def __call__(self, line: Line) -> Result:
        """The summary's JSON with the task's id, or else the id, the line number and the error."""
        max_size = self.files.options.max_size
        try:
            record = parse_record(line, max_size)
            name, task = record_id(record), make_task(record, self.files)
            result = task.run(
                method=self.method,
                model=self.model,
                settings=self.settings,
                fill=self.fill,
                max_size=max_size,
            )
            return Result.of({"id": name} | result.to_dict())
        except GistreeError as error:
            return self.failure(line, str(error))
        except Exception as error:  # Whatever ends one task, the others must not be lost.
            return self.failure(line, f"{type(error).__name__}: {error}")

    def do_all(self, lines: Sequence[Line]) -> Done:
        start = perf_counter()
        return Done([self(line) for line in lines], perf_counter() - start)

    def failure(self, line: Line, cause: str) -> Result:
        record: Record
        try:
            record = parse_record(line, self.files.options.max_size)
        except GistreeError:
            record = {}
        return Result.of({"id": record.get("id"), "line": line.number, "error": cause})

    def describe(self) -> dict[str, str]:
        """All that shapes a result besides its task, as the command names it. Raises for a wrong option."""
        method = ready_method(self.method, self.model)
        settings = asdict(make_settings(method.settings, self.settings))
        reading = asdict(self.files.options)
        choices = {
            "gistree": __version__,
            "--method": method.name,
            "--model": self.model and sha256(self.model.to_bytes()).hexdigest()[:12],
            **{f"--set {name}": value for name, value in settings.items()},
            "--fill": self.fill,
            **{f"--{name.replace('_', '-')}": value for name, value in reading.items()},
            "the task file's folder": str(self.files.folder),
        }
        return {name: repr(value) for name, value in choices.items()}

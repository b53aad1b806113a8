"""All the input of a comparison, checked before any method runs."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gistree.batch.lines import Record, blaming
from gistree.batch.tasks import check_limit
from gistree.errors import InputError, Notice, OptionError
from gistree.evaluation.cases import Case, make_cases, read_cases
from gistree.evaluation.folders import FolderReader
from gistree.evaluation.pairs import as_text
from gistree.evaluation.systems import Output, read_outputs
from gistree.readers import PathName
from gistree.readers.file import ReadOptions
from gistree.reports.compare import Comparison
from gistree.summary import Summary

ByTask = Mapping[Any, str | Summary | Comparison]
Summaries = PathName | Iterable[PathName] | Mapping[str, PathName | ByTask]


@dataclass(frozen=True)
class Loader:
    limit: Mapping[str, Any]
    options: ReadOptions
    notices: list[Notice] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not isinstance(self.limit, Mapping):
            raise OptionError(f"limit is a unit and a number, such as {{'words': 100}}, not {self.limit!r}")
        check_limit(dict(self.limit))

    def cases(
        self, tasks: PathName | Iterable[Record], references: PathName | None, topics: PathName | None
    ) -> list[Case]:
        name = os.fspath(tasks) if isinstance(tasks, str | os.PathLike) else None
        limit = dict(self.limit)
        if name and Path(name).is_dir():
            reader = FolderReader(limit, self.options, self.notices)
            cases = reader.cases(Path(name), *(Path(path) if path else None for path in (references, topics)))
        elif (references or topics) and (name is None or Path(name).exists()):
            raise OptionError("references and topics go with a folder of tasks; a task file holds its own")
        elif isinstance(tasks, str | os.PathLike):
            cases = read_cases(os.fspath(tasks), limit, self.options)
        else:
            cases = make_cases(tasks, limit, self.options)
        with blaming(name or "the tasks"):
            if not cases:
                raise InputError("no tasks were found")
            repeated, count = Counter(case.id for case in cases).most_common(1)[0]
            if count > 1:
                raise InputError(f"{count} tasks have the id {repeated!r}")
        return cases

    def summaries(self, given: Summaries, cases: Sequence[Case]) -> dict[str, dict[str, Output]]:
        """Each system's summaries, by its name and then by task."""
        named = (
            given
            if isinstance(given, Mapping)
            else _named([given] if isinstance(given, str | os.PathLike) else given)
        )
        systems = {str(name): self._outputs(each) for name, each in named.items()}
        for name, outputs in systems.items():
            # A mean over only the tasks that a system managed would flatter it.
            if missing := [case.id for case in cases if case.id not in outputs]:
                raise InputError(
                    f"{name} has no summary for {len(missing)} of {len(cases)} tasks, such as {missing[0]}"
                )
        return systems

    def _outputs(self, given: PathName | ByTask) -> dict[str, Output]:
        if not isinstance(given, Mapping):
            return read_outputs(_file_name(given), self.options.encoding, self.options.max_size)
        return {
            str(task): Output.of(each)
            if isinstance(each, Summary | Comparison)
            else Output(as_text(each, "summaries"))
            for task, each in given.items()
        }


def _file_name(given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise OptionError("summaries are files, or else a mapping such as {'theirs': {task_id: text}}")
    return os.fsdecode(given)


def _named(paths: Iterable[PathName]) -> dict[str, PathName]:
    """By the file's name without its suffix, unless two files share that."""
    names = list(map(_file_name, paths))
    stems = Counter(Path(name).stem for name in names)
    return {Path(name).stem if stems[Path(name).stem] == 1 else name: name for name in names}

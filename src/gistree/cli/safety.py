"""Refuses, before any work, a run that would write over a file that it reads or that is read-only.

Every command is checked here, by the names of its parameters. A new one that names a file joins these lists.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gistree.errors import GistreeError, InputError, OptionError
from gistree.readers import find_sources

if TYPE_CHECKING:
    from gistree.batch.lines import Line

_OUTPUTS = ("output", "clip", "plot")
# Files, folders or globs of documents. `--exclude` applies to the first kind.
_DOCUMENTS = ("paths", "path", "sides", "known")
_OTHER_DOCUMENTS = ("stop_file", "background")
# Files, or folders of which any file may be read.
_WHOLE = ("model", "speech_model", "references", "topics", "summaries", "pairs")


def check_files(choices: Mapping[str, Any]) -> None:
    """`choices` are the parameters of any command."""
    settings = _settings(choices)
    documents, tasks = _names(choices, _DOCUMENTS), _names(choices, ["tasks"])
    others = _names(choices, _OTHER_DOCUMENTS) + [value for key, value in settings if key == "background"]
    whole = _names(choices, _WHOLE) + [value for key, value in settings if key == "model"]
    reads_stdin = "-" in documents + others + whole + tasks
    if reads_stdin and sys.__stdin__ is None:
        raise InputError("standard input is closed")
    outputs = [name for name in _names(choices, _OUTPUTS) if name != "-"]
    for first, second in combinations(outputs, 2):
        if os.path.realpath(first) == os.path.realpath(second):
            raise OptionError(f"{first} is named for two outputs; each needs a file of its own")
    # A new file loses nothing, and neither does a device.
    for output in filter(os.path.isfile, outputs):
        if reads_stdin and os.path.samestat(os.fstat(0), Path(output).stat()):
            raise _also_an_input(output)
        if _is_among(output, documents, choices.get("exclude", ())):
            raise _also_an_input(output, ", or --exclude it" if "exclude" in choices else "")
        if _is_among(output, others) or any(_holds(name, output) for name in whole):
            raise _also_an_input(output)
        for name in tasks:
            _check_tasks(name, output, choices)
        # A file is replaced by renaming, which the system allows even if the file is read-only.
        if not (os.access(output, os.W_OK) and Path(output).stat().st_mode & 0o222):
            raise InputError(f"cannot write {output}: it is read-only")


def checked_tasks(lines: Iterable["Line"], tasks: str, output: str, max_size: float) -> Iterator["Line"]:
    """Passes on the lines of a task file, but stops at one whose documents include the output."""
    from gistree.batch.lines import parse_record

    for line in lines:
        try:
            record = parse_record(line, max_size) if '"path"' in line.text else {}
        except InputError:
            record = {}  # The run itself reports a bad line.
        if _is_among(output, [str(Path(tasks).parent / path) for path in _paths_in(record)]):
            raise InputError(f"{output} is also an input, of line {line.number} of {tasks}; write elsewhere")
        yield line


def _check_tasks(tasks: str, output: str, choices: Mapping[str, Any]) -> None:
    from gistree.batch.lines import read_lines

    if _is_same_file(tasks, output):
        raise _also_an_input(output)
    # In a folder of tasks, each has a folder of its own, so a file directly in it is not read.
    if Path(tasks).is_dir() and _holds(tasks, Path(output).resolve().parent.parent):
        raise InputError(f"{output} would be among the tasks' own files; write elsewhere")
    # A batch may be fed without end, so it checks piped tasks as they come.
    is_piped = tasks == "-" and "resume" not in choices
    if is_piped:
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.seek(0)
            os.dup2(copy.fileno(), 0)
    if is_piped or (tasks != "-" and Path(tasks).is_file()):
        lines = read_lines(tasks, choices["encoding"], choices["max_size"])
        for _ in checked_tasks(lines, tasks, output, choices["max_size"]):
            pass
    if is_piped:
        os.lseek(0, 0, os.SEEK_SET)


def _paths_in(record: Mapping[str, Any]) -> Iterator[str]:
    for entries in record.values():
        for entry in entries if isinstance(entries, list) else ():
            if isinstance(entry, dict) and isinstance(entry.get("path"), str):
                yield entry["path"]


def _names(choices: Mapping[str, Any], parameters: Iterable[str]) -> list[str]:
    names: list[str] = []
    for value in filter(None, map(choices.get, parameters)):
        names += [value] if isinstance(value, str) else value
    return names


def _settings(choices: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The settings from `--set KEY=VALUE`, and from `--method NAME:KEY=VALUE,...`."""
    settings = list(choices.get("settings", {}).items())
    for method in choices.get("methods", ()):
        pairs = (pair.partition("=") for pair in method.partition(":")[2].split(","))
        settings += [(key, value) for key, _, value in pairs]
    return [(key.strip().lower(), value.strip()) for key, value in settings]


def _is_among(output: str, paths: Iterable[str], exclude: Sequence[str] = ()) -> bool:
    """Whether reading these paths as documents would read the output."""
    for path in paths:
        # The run itself reports a wrong path.
        with suppress(GistreeError, ValueError):
            if any(
                each.path and _is_same_file(each.path, output) for each in find_sources(path, exclude, [])
            ):
                return True
    return False


def _holds(name: str, path: str | Path) -> bool:
    """Whether the name is that of the path, or of a folder above it."""
    path = Path(path).resolve()
    return any(_is_same_file(name, each) for each in (path, *path.parents))


def _is_same_file(first: str | Path, second: str | Path) -> bool:
    try:
        return Path(first).expanduser().samefile(second)
    except (OSError, RuntimeError):
        return False


def _also_an_input(output: str, advice: str = "") -> InputError:
    return InputError(f"{output} is also an input; write elsewhere{advice}")

"""An output file in the making, which outlives a killed run.

Results gather in OUT.part, which becomes OUT when it is whole. Beside it is a ledger, .OUT.resume. Its first
line is JSON: the format's number and the run's options. Each further line has the checksums of a task and of
its result. A result counts only if both files hold it whole.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO, Self

from gistree.batch.lines import Line, Result
from gistree.errors import InputError
from gistree.version import __version__

# The ledger's format. Release 0.1 wrote no number, and listed the options without their defaults.
FORMAT = 1
# Release 0.1's defaults for the default method. Any other option is taken to have had today's default.
_DEFAULTS_OF_0_1 = {
    "--method": "'learned'",
    "--set damping": "0.15",
    "--set focus": "1.0",
    "--set matching": "'stems'",
    "--set embedding_model": "''",
}


@dataclass(frozen=True)
class RunOptions:
    """Each option's value and default, as their `repr`. Those that differ are the user's own choices."""

    values: dict[str, str]
    defaults: dict[str, str]
    version: str = __version__

    @classmethod
    def of(cls, values: Mapping[str, object], defaults: Mapping[str, object]) -> Self:
        return cls(
            {name: repr(value) for name, value in values.items()},
            {name: repr(value) for name, value in defaults.items()},
        )

    def chosen(self) -> list[str]:
        return [name for name, value in self.values.items() if value != self.defaults.get(name)]

    def conflict(self, earlier: "RunOptions") -> str | None:
        """How a choice of the user's, made then or now, differs between the runs."""
        for name in self.chosen() + earlier.chosen():
            before, now = (run.values.get(name, "not given") for run in (earlier, self))
            if before != now:
                return f"{name} was {before} and is now {now}"
        return None

    def change(self, earlier: "RunOptions") -> str | None:
        """How gistree itself differs between the runs."""
        if earlier.version != self.version:
            return f"gistree {earlier.version} began this run, and {self.version} continues it"
        if earlier.values != self.values:
            return "gistree's options or their defaults have changed since this run began"
        return None


def _options_of_0_1(header: dict[str, str], today: RunOptions) -> RunOptions:
    values = dict(header)
    version = values.pop("gistree").strip("'")
    # An option that no longer exists is taken to have had its default.
    gone = {name: value for name, value in values.items() if name not in today.values}
    defaults = today.defaults | gone
    if values["--method"] == _DEFAULTS_OF_0_1["--method"]:
        defaults |= _DEFAULTS_OF_0_1
    return RunOptions(values, defaults, version)


class Unfinished:
    """Leaving the `with` block keeps whatever results there are, unless they were finished or discarded."""

    def __init__(self, name: str, options: RunOptions) -> None:
        self._name, self._options = name, options
        # How gistree has changed since the run began, if it has. Set by `replay`.
        self.change: str | None = None
        self.target = Path(os.path.realpath(name))
        self.path = self.target.with_name(f"{self.target.name}.part")
        self._ledger_path = self.target.with_name(f".{self.target.name}.resume")

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._ledger = stack.enter_context(self._open(self._ledger_path))
            if not _try_lock(self._ledger):
                raise InputError(f"another run is writing {self._name}")
            stack.callback(self._tidy)
            self._results = stack.enter_context(self._open(self.path))
            if self.target.exists() and not self.has_results():
                # Results that will be private are private from the start.
                self.path.chmod(self.target.stat().st_mode | 0o600)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def has_results(self) -> bool:
        return _size(self.path) > 0

    def replay(self, lines: Iterator[Line]) -> Iterator[Result]:
        """The results so far, whose tasks are taken from `lines`. Run it to its end before `add`."""
        results_size = 0
        if self.has_results():
            self._check_options(self._ledger.readline())
        else:
            self._ledger.truncate(0)
            self._ledger.write(json.dumps({"format": FORMAT, **asdict(self._options)}).encode() + b"\n")
        ledger_size = self._ledger.tell()
        for text, entry in zip(self._results, self._ledger, strict=False):
            task, _, result = entry.partition(b" ")
            if result != _checksum(text) + b"\n":
                break
            if (line := next(lines, None)) is None:
                raise self._refusal("the task file has fewer tasks than were done")
            if task != _task_checksum(line):
                raise self._refusal(f"line {line.number} of the task file is not the task that was done")
            results_size += len(text)
            ledger_size += len(entry)
            yield Result.of(json.loads(text))
        # What follows the last whole result was cut short by the stop.
        for file, size in (self._results, results_size), (self._ledger, ledger_size):
            file.seek(size)
            file.truncate()

    def add(self, line: Line, result: Result) -> None:
        text = result.text.encode()
        self._ledger.write(_task_checksum(line) + b" " + _checksum(text) + b"\n")
        self._ledger.flush()
        self._results.write(text)
        self._results.flush()

    def finish(self) -> None:
        os.fsync(self._results.fileno())
        self._results.close()
        if self.target.exists():
            shutil.copymode(self.target, self.path)
        self.path.replace(self.target)

    def discard(self) -> None:
        self._results.close()
        self.path.unlink(missing_ok=True)

    def _open(self, path: Path) -> BinaryIO:
        try:
            file = path.open("a+b")
        except OSError as error:
            raise InputError(f"cannot write {self._name}: {str(error.strerror).lower()}") from None
        file.seek(0)
        return file

    def _check_options(self, header: bytes) -> None:
        earlier = self._earlier_options(header)
        if conflict := self._options.conflict(earlier):
            raise self._refusal(conflict)
        self.change = self._options.change(earlier)

    def _earlier_options(self, header: bytes) -> RunOptions:
        try:
            fields = json.loads(header)
            if "format" not in fields:
                return _options_of_0_1(fields, self._options)
            if fields["format"] > FORMAT:
                raise self._refusal("a newer gistree began this run, so upgrade to continue it")
            return RunOptions(dict(fields["values"]), dict(fields["defaults"]), fields["version"])
        except (AttributeError, KeyError, TypeError, ValueError):
            raise self._refusal(f"{self._ledger_path.name} is missing or damaged") from None

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"cannot resume: {cause}; to start again, delete {self.path}")

    def _tidy(self) -> None:
        # Windows cannot remove an open file, and a ledger left without results does no harm.
        with suppress(OSError):
            if not self.has_results():
                self.path.unlink(missing_ok=True)
            if not self.has_results() or not _size(self._ledger_path):
                self._ledger_path.unlink()


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _task_checksum(line: Line) -> bytes:
    return _checksum(f"{line.number} {line.text.rstrip()}".encode(errors="surrogatepass"))


def _checksum(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).hexdigest().encode()


def _try_lock(file: BinaryIO) -> bool:
    """A lock that ends with its process, however that ends, and that worker processes do not inherit."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        # Some network file systems have no locks.
        return True
    # The last holder may have removed the file since it was opened here.
    return os.fstat(file.fileno()).st_nlink > 0

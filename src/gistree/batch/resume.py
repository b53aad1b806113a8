"""An output file in the making, which outlives a killed run.

Results gather in OUT.part, which becomes OUT when it is whole. A ledger beside it holds the options, and
then the checksums of each task and its result. A result counts only if both files hold it whole.

A lock that ends with its process, however that ends, and that worker processes do not inherit.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO, Self

from gistree.batch.lines import Line, Result
from gistree.errors import InputError


class Unfinished:
    """Leaving the `with` block keeps whatever results there are, unless they were finished or discarded."""

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        self._name, self._options = name, options
        self.target = Path(os.path.realpath(name))
        self.path = self.target.with_name(f"{self.target.name}.part")
        self._ledger_path = self.target.with_name(f".{self.target.name}.resume")

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._ledger = stack.enter_context(self._open(self._ledger_path))
            if not try_lock(self._ledger):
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
        kept = 0
        if self.has_results():
            self._check_options(self._ledger.readline())
        else:
            self._ledger.truncate(0)
            self._ledger.write(json.dumps(self._options).encode() + b"\n")
        entered = self._ledger.tell()
        for text, entry in zip(self._results, self._ledger, strict=False):
            task, _, result = entry.partition(b" ")
            if result != _checksum(text) + b"\n":
                break
            if (line := next(lines, None)) is None:
                raise self._refusal("the task file has fewer tasks than were done")
            if task != _task_checksum(line):
                raise self._refusal(f"line {line.number} of the task file is not the task that was done")
            kept, entered = kept + len(text), entered + len(entry)
            yield Result.of(json.loads(text))
        for file, size in (self._results, kept), (self._ledger, entered):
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
        try:
            before = dict(json.loads(header))
        except (TypeError, ValueError):
            raise self._refusal(f"{self._ledger_path.name} is missing or damaged") from None
        for name, now in self._options.items():
            if before.get(name) != now:
                raise self._refusal(f"{name} was {before.get(name)} and is now {now}")

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"cannot resume: {cause}; to start again, delete {self.path}")

    def _tidy(self) -> None:
        # Windows removes no open file. A ledger without results does no harm.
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


def try_lock(file: BinaryIO) -> bool:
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

"""One file to read."""

import sys
from contextlib import nullcontext
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import Self, cast

from gistree.document import check_size
from gistree.errors import InputError, Notice

_CHUNK = 1 << 20


@dataclass(frozen=True)
class Source:
    """A file, or standard input when `path` is None."""

    path: Path | None
    named_outright: bool
    size: int = 0

    @property
    def name(self) -> str:
        return self.path.as_posix() if self.path else "stdin"

    def read(self, max_size: float) -> bytes:
        chunks: list[bytes] = []
        size = 0
        try:
            with self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer) as file:
                # A pipe has no size to check beforehand, and a full `read` of one may sleep through Ctrl-C.
                while chunk := cast("BufferedReader", file).read1(_CHUNK):
                    size += len(chunk)
                    check_size(size, max_size, "the file")
                    chunks.append(chunk)
        except OSError as error:
            raise InputError(cause_of(error)) from None
        return b"".join(chunks)

    def reject(self, cause: str, notices: list[Notice]) -> None:
        if self.named_outright:
            raise InputError(f"{self.name}: {cause}") from None
        notices.append(Notice("skipped-file", f"skipped {self.name}: {cause}"))


@dataclass(frozen=True, kw_only=True)
class Upload(Source):
    """A file in memory. Its label is cited and hints at its format, and is never a path."""

    label: str
    data: bytes

    @classmethod
    def of(cls, label: str, data: bytes) -> Self:
        return cls(None, named_outright=True, size=len(data), label=label, data=data)

    @property
    def name(self) -> str:
        return self.label

    def read(self, max_size: float) -> bytes:
        return self.data


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()

"""The files that a command reads and writes. Results go to the output, all else to standard error."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from gistree.errors import InputError, Notice
from gistree.printable import printable_line

_MOST_NOTICES_OF_A_KIND = 5
_WIDEST_LINE = 100
# A text file with such a name would not open in the program that the name calls up.
_NOT_WRITTEN = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pptx", ".xlsx", ".epub")


def report(kind: str, message: str) -> None:
    sys.stderr.write(f"gistree: {kind}: {printable_line(message)}\n")


def report_notices(notices: Sequence[Notice]) -> None:
    for code in dict.fromkeys(notice.code for notice in notices):
        messages = [notice.message for notice in notices if notice.code == code]
        for message in messages[:_MOST_NOTICES_OF_A_KIND]:
            report("note", message)
        if len(messages) > _MOST_NOTICES_OF_A_KIND:
            report("note", f"and {len(messages) - _MOST_NOTICES_OF_A_KIND:,} more like that")


def width_for(output: str | None) -> int:
    """The width to wrap lines at. It is 0, for no wrapping, unless the output is a terminal."""
    return 0 if output else min(shutil.get_terminal_size((0, 0)).columns, _WIDEST_LINE)


def is_plain_file(name: str) -> bool:
    """Whether the name is a regular file or a new one, and so may be replaced. A device or pipe may not."""
    return name != "-" and (Path(name).is_file() or not Path(name).exists())


@contextmanager
def open_output(name: str | None) -> Iterator[TextIO]:
    """Standard output, or a file that appears only once all of it is written."""
    if name is None or name == "-":
        if sys.__stdout__ is None:
            raise InputError("standard output is closed")
        yield sys.stdout
        sys.stdout.flush()
    elif not is_plain_file(name):
        with Path(name).open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        with _whole_file(name) as stream:
            yield stream
        if (suffix := Path(name).suffix.lower()) in _NOT_WRITTEN:
            report("note", f"{name} holds text, since gistree writes no {suffix} files")


@contextmanager
def _whole_file(name: str) -> Iterator[TextIO]:
    # click's own atomic file is put in place even when writing fails.
    target = Path(os.path.realpath(name))
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        stream = draft.open("x", encoding="utf-8", newline="")
    except OSError as error:
        raise InputError(f"cannot write {name}: {str(error.strerror).lower()}") from None
    try:
        with stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def report_result(notices: Sequence[Notice], paths: Sequence[str]) -> None:
    """Print a result's notices. To the library an input without sentences is a notice; here it fails."""
    report_notices([notice for notice in notices if notice.code != "empty-input"])
    if any(notice.code == "empty-input" for notice in notices):
        raise nothing_in(paths)


def nothing_in(paths: Sequence[str]) -> InputError:
    names = ", ".join("stdin" if path == "-" else path for path in paths[:3])
    return InputError(f"{names}: nothing to summarize; no sentences were found")


def write_line(text: str, stream: TextIO) -> None:
    """An empty result writes nothing, not a blank line."""
    if text:
        stream.write(text + "\n")

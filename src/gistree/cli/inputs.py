"""The files that a command reads."""

from collections.abc import Sequence

from gistree.cli.output import is_same_file
from gistree.errors import InputError, Notice
from gistree.readers import find_sources
from gistree.readers.file import Source


def find_inputs(
    paths: Sequence[str], exclude: Sequence[str], notices: list[Notice], *outputs: str | None
) -> list[Source]:
    sources = find_sources(paths, exclude, notices)
    for name in outputs:
        if any(is_same_file(source.path, name) for source in sources):
            raise InputError(f"{name} is also an input; write elsewhere, or --exclude it")
    return sources


def nothing_in(paths: Sequence[str]) -> InputError:
    names = ", ".join("stdin" if path == "-" else path for path in paths[:3])
    return InputError(f"{names}: nothing to summarize; no sentences were found")

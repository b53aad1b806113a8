"""What can go wrong: errors stop the work, notices travel with the result."""

from collections.abc import Iterable
from dataclasses import dataclass


class GistreeError(Exception):
    """The base of every error that gistree raises on purpose."""


class InputError(GistreeError):
    """A file, document or task cannot be used."""


class UnclearColumnError(InputError):
    """Any of several of a table's `columns` could be its text."""

    columns: tuple[str, ...] = ()


class OptionError(GistreeError, ValueError):
    """An argument is wrong, whatever the input."""


@dataclass(frozen=True)
class Notice:
    """Something the user should know. `code` is stable; `message` is for people."""

    code: str
    message: str


def unknown(kind: str, name: object, known: Iterable[str]) -> OptionError:
    """The error for a name that is not among the known ones, with the nearest match."""
    from difflib import get_close_matches

    names = list(known)
    if nearest := get_close_matches(str(name).lower(), names, n=1):
        hint = f"did you mean {nearest[0]!r}?"
    else:
        hint = f"choose from {', '.join(names)}" if names else "there are none"
    return OptionError(f"unknown {kind} {name!r}; {hint}")


def check_count(name: str, value: object, most: int = 1000) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise OptionError(f"{name} must be a whole number from 1 to {most}, not {value!r}")


def missing_extra(extra: str, *modules: str) -> str | None:
    from importlib.util import find_spec

    return None if all(map(find_spec, modules)) else f'the {extra!r} extra: pip install "gistree[{extra}]"'


def check_extra(extra: str, *modules: str) -> None:
    if missing := missing_extra(extra, *modules):
        raise InputError(f"this needs {missing}")

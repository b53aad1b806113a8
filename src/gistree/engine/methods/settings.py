"""A method's settings: their help, their parsing and their checks all come from its dataclass."""

import math
from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from gistree.errors import OptionError, unknown

T = TypeVar("T")
_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def setting(
    default: T, description: str, *, between: tuple[float, float] | None = None, opens: bool = False
) -> T:
    """A field of a method's settings, with its help and its range.

    `opens` marks a setting that names a file or model to open. The server refuses those in a request.
    """
    return field(default=default, metadata={"description": description, "between": between, "opens": opens})


def describe_settings(settings: type) -> dict[str, dict[str, Any]]:
    kinds = get_type_hints(settings)
    return {
        each.name: {
            "default": each.default,
            "accepts": _accepts(kinds[each.name], each.metadata.get("between")),
            "description": each.metadata.get("description", ""),
        }
        for each in fields(settings)
    }


def make_settings(settings: type, given: Mapping[str, object]) -> Any:
    """An instance of the settings class. Each value may be a string, as on a command line."""
    kinds = get_type_hints(settings)
    known = {each.name: each.metadata.get("between") for each in fields(settings)}
    values = {}
    for spelling, value in given.items():
        name = spelling if spelling in known else str(spelling).lower().replace("-", "_")
        if name not in known:
            raise unknown("setting", spelling, known)
        try:
            values[name] = _convert(value, kinds[name], known[name])
        except (KeyError, OverflowError, ValueError):
            raise OptionError(f"{name} must be {_accepts(kinds[name], known[name])}, not {value!r}") from None
    return settings(**values)


def _convert(value: object, kind: Any, between: tuple[float, float] | None) -> object:
    spelling = str(value).strip().lower()
    if get_origin(kind) is Literal:
        return {str(choice).lower(): choice for choice in get_args(kind)}[spelling]
    if kind is bool:
        return _BOOLEANS[spelling]
    if kind is str:
        return str(value)
    if kind not in (int, float):
        return value
    number = kind(spelling)
    low, high = between or (-math.inf, math.inf)
    if not (math.isfinite(number) and low <= number <= high):
        raise ValueError(number)
    return number


def _accepts(kind: Any, between: tuple[float, float] | None) -> str:
    if get_origin(kind) is Literal:
        return "one of " + ", ".join(map(str, get_args(kind)))
    name = {bool: "true or false", int: "a whole number", float: "a number"}.get(kind, "text")
    return f"{name} from {between[0]} to {between[1]}" if between else name

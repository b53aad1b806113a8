"""Named recipes, and their registry."""

from importlib import import_module

from gistree.errors import OptionError, unknown
from gistree.methods.method import Method

DEFAULT = "hierarchical"

# A built-in method is the name of its module until it is first used.
_REGISTRY: dict[str, Method | str] = {
    "hierarchical": "hierarchical",
    "sequential": "sequential",
    "mmr": "mmr",
    "lexrank": "lexrank",
    "lead": "lead",
    "random": "random",
}


def method_names() -> list[str]:
    return list(_REGISTRY)


def get_method(name: str) -> Method:
    entry = _REGISTRY.get(str(name).lower())
    if entry is None:
        raise unknown("method", name, _REGISTRY)
    method: Method = import_module(f"{__name__}.{entry}").METHOD if isinstance(entry, str) else entry
    return method


def add_method(method: Method) -> None:
    """Register a user's method. It may replace an earlier one of theirs, as when a notebook cell is rerun."""
    if isinstance(_REGISTRY.get(method.name), str):
        raise OptionError(f"{method.name!r} is a built-in method; choose another name")
    _REGISTRY[method.name] = method

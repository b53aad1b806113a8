"""Named recipes, and their registry."""

from dataclasses import replace
from functools import partial
from importlib import import_module

from gistree.engine.methods import classic, generative, supervised
from gistree.engine.methods.method import Method
from gistree.errors import InputError, OptionError, unknown
from gistree.models.file import Model, ModelSource, load_model, shipped_model

DEFAULT = "learned"

_OWN = (
    *("learned", "hierarchical", "sequential", "phrase", "synset", "hlda", "lexical-chains", "word-saliency"),
    *("mmr", "lexrank", "lead", "random"),
)
_PACKAGES = {__name__: _OWN} | {family.__name__: family.NAMES for family in (classic, generative, supervised)}
# A built-in method is the name of its module until it is first used.
_REGISTRY: dict[str, Method | str] = {
    name: f"{package}.{name.replace('-', '_')}" for package, names in _PACKAGES.items() for name in names
}


def method_names() -> list[str]:
    return list(_REGISTRY)


def get_method(name: str) -> Method:
    entry = _REGISTRY.get(str(name).lower())
    if entry is None:
        raise unknown("method", name, _REGISTRY)
    method: Method = import_module(entry).METHOD if isinstance(entry, str) else entry
    return method


def as_model(source: ModelSource | None) -> Model | None:
    model = source if source is None or isinstance(source, Model) else load_model(source)
    if model and model.method not in _REGISTRY:
        raise InputError(f"{model.name}: this gistree lacks the method {model.method!r}; upgrade gistree")
    return model


def ready_method(name: str | None, model: ModelSource | None) -> Method:
    """A method with its model, the shipped one unless given. Without a name, it is the model's own."""
    given = as_model(model)
    method = get_method(name or (given.method if given else DEFAULT))
    if given and not (given.method == method.name and method.trainable):
        raise OptionError(f"{given.name} is a model for {given.method!r}, which {method.name!r} cannot use")
    if method.needs:
        raise InputError(f"{method.name!r} needs {method.needs}")
    if not method.trainable:
        return method
    own = given or shipped_model(method.name)
    if method.select:
        return replace(method, select=partial(method.select, model=own))
    return replace(method, score=partial(method.score, model=own))


def add_method(method: Method) -> None:
    """Register a user's method. It may replace an earlier one of theirs, as when a notebook cell is rerun."""
    if isinstance(_REGISTRY.get(method.name), str):
        raise OptionError(f"{method.name!r} is a built-in method; choose another name")
    _REGISTRY[method.name] = method

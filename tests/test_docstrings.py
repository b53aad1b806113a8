"""The public names explain themselves, and their examples are true."""

import doctest
import inspect
import re
from functools import cached_property
from types import FunctionType

import pytest

import gistree
from gistree.engine import methods

PUBLIC = {name: getattr(gistree, name) for name in gistree.__all__ if name != "__version__"}
# The example of `read` needs files.
CALLS = [name for name, each in PUBLIC.items() if inspect.isfunction(each) and name != "read"]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_and_its_methods_say_what_they_are_for(name):
    # A dataclass without a docstring is given its signature for one.
    assert PUBLIC[name].__doc__ and not PUBLIC[name].__doc__.startswith(f"{name}(")
    members = vars(PUBLIC[name]) if inspect.isclass(PUBLIC[name]) else {}
    kinds = FunctionType, property, cached_property, classmethod
    undescribed = [key for key, each in members.items() if isinstance(each, kinds) and not each.__doc__]
    assert [key for key in undescribed if not key.startswith("_")] == []


@pytest.mark.parametrize(
    "name", ["summarize", "read", "Budget", "DocumentInfo", "Citation", "Summary", "Sentence"]
)
def test_every_argument_is_described(name):
    inherited = inspect.signature(gistree.Citation).parameters if name == "Sentence" else ()
    described = ", ".join(re.findall(r"(?m)^ +([\w, ]+): ", inspect.getdoc(PUBLIC[name]))).split(", ")
    assert set(inspect.signature(PUBLIC[name]).parameters) - {*described, *inherited} == set()


@pytest.mark.parametrize("name", CALLS)
def test_a_main_call_has_an_example_that_runs(name, monkeypatch):
    # One example registers a method, which other tests must not meet.
    monkeypatch.setattr(methods, "_REGISTRY", dict(methods._REGISTRY))
    (example,) = doctest.DocTestFinder().find(getattr(gistree, name))
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)

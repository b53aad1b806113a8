"""The public names explain themselves, and their examples are true."""

import doctest

import pytest

import gistree
from gistree.engine import methods


@pytest.mark.parametrize(
    "name",
    [
        "compare",
        "concept_tree",
        "evaluate",
        "minutes",
        "opinions",
        "overview",
        "register_method",
        "rouge",
        "train",
    ],
)
def test_a_main_call_has_an_example_that_runs(name, monkeypatch):
    # One example registers a method, which other tests must not meet.
    monkeypatch.setattr(methods, "_REGISTRY", dict(methods._REGISTRY))
    (example,) = doctest.DocTestFinder().find(getattr(gistree, name))
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)

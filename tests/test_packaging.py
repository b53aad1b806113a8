"""What pyproject.toml says of itself."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def packages_of(extra):
    names = set()
    for requirement in map(Requirement, EXTRAS[extra]):
        if requirement.name == "gistree":
            names = names.union(*map(packages_of, requirement.extras))
        else:
            names.add(requirement.name)
    return names


def test_the_slow_tests_have_every_extra():
    for extra in EXTRAS.keys() - {"benchmarks"}:
        assert packages_of(extra) <= packages_of("dev"), extra


def test_all_has_what_a_user_needs_but_not_torch():
    others = {"neural", "cluster", "langchain", "llama-index", "test", "dev", "benchmarks"}
    for extra in EXTRAS.keys() - others:
        assert packages_of(extra) <= packages_of("all"), extra
    assert "torch" not in packages_of("all")


def test_the_quick_tests_need_no_torch_browser_or_model():
    assert not packages_of("test") & {"torch", "playwright", "huggingface-hub", "onnxruntime"}


def test_the_pythons_that_are_listed_are_those_that_are_allowed():
    """`.ci/installs` tries the first and the last that are listed."""
    listed = [each.split()[-1] for each in PROJECT["classifiers"] if "Python :: 3." in each]
    allowed = SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(50))
    assert listed == list(allowed)

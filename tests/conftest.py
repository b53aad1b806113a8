import os
import re

import pytest
from hypothesis import settings
from running import run_command

import gistree

# Tests run on every core already, and more threads for numpy or torch would only wait on each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail if a test is skipped, but for a corpus.")


def pytest_ignore_collect(collection_path, config):
    """A file of slow tests may import what the `test` extra lacks, so the quick run does not load it."""
    if config.option.markexpr == "not slow" and collection_path.match("test_*.py"):
        text = collection_path.read_text("utf-8")
        if re.search(r"^pytestmark = pytest\.mark\.slow$", text, re.MULTILINE):
            return True
    return None


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.no_skips and reporter:
        for report in reporter.stats.get("skipped", []):
            if "GISTREE_CORPORA" not in str(report.longrepr):
                reporter.write_line(f"\n{report.nodeid} must not be skipped: {report.longrepr[2]}", red=True)
                session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Makes files, from text or bytes by name, in an empty working directory."""
    monkeypatch.chdir(tmp_path)

    def make(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return make


@pytest.fixture
def read_file(folder):
    """Reads a file of this name and content."""

    def documents(name, content, **options):
        folder({name: content})
        return gistree.read(name, **options)

    return documents


@pytest.fixture
def run():
    """Runs the real command."""
    return run_command

import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
def run():
    """Runs the real command."""

    def command(*arguments, stdin="", **options):
        done = subprocess.run(
            [sys.executable, "-m", "gistree", *map(str, arguments)],
            input=stdin.encode(),
            capture_output=True,
            **options,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return command

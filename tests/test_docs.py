"""The docs' links lead somewhere, and their examples run."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pages
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_architecture_names_each_layer():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    names = {path.stem for path in (ROOT / "src/gistree").iterdir() if path.name[0] != "_"} - {"py"}
    assert names == set(re.findall(r"`(\w+)/?`", " ".join(re.findall(r"^\| (.*?) \|", text, re.M))))


@pytest.mark.slow
@pages
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    commands = re.findall(r"^(?:gistree|cd) .*", blocks(page, "sh"), re.M)
    for command in (
        ["bash", "-ec", "\n".join(commands)],
        [sys.executable, "-c", f"import gistree\n{blocks(page, 'python')}"],
    ):
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_the_tour_shows_real_output():
    steps = re.findall(r"```sh\n(.*?)```\n\n```\n(.*?)```", (ROOT / "docs/tour.md").read_text("utf-8"), re.S)
    assert steps
    for command, shown in steps:
        arguments = [sys.executable, "-m", *shlex.split(command)]
        output = subprocess.check_output(arguments, cwd=ROOT, encoding="utf-8")
        for piece in shown.split("…"):
            assert " ".join(piece.split()) in " ".join(output.split()), command

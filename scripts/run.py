"""Run a command in the project's own environment, making that first if need be.

python3 scripts/run.py gistree summarize examples/reports
python3 scripts/run.py pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Does nothing when these extras were installed from this very pyproject.toml."""
    project = (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{extras}.toml"
    if stamp.exists() and stamp.read_bytes() == project:
        return
    print(f"Installing gistree{extras} into {ENVIRONMENT} ...", file=sys.stderr)
    if not list(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PROGRAMS / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    # Compiling every module of every package is slow; Python compiles those that are used.
    if subprocess.call(
        [*pip, "install", "--no-compile", "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr
    ):
        sys.exit("The install failed; see pip's message above.")
    stamp.write_bytes(project)


def extras_for(command: list[str]) -> str:
    if command[0] == "pytest" and "-m" not in command:
        return "[test]"
    return {"gistree": "", "python": "[benchmarks]"}.get(command[0], "[dev]")


def main(command: list[str]) -> int:
    if not command:
        sys.exit(__doc__)
    install(extras_for(command))
    if command[0] == "pytest":
        # The caller's own options come last, so `-n 0` still gives one process.
        command = ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *command[1:]]
    # Without bytecode every start would compile numpy again. Where it is unwanted, it stays within .venv.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(ENVIRONMENT / "bytecode")
    return subprocess.call([PROGRAMS / command[0], *command[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

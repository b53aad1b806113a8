"""Wall time of the whole command on one article, beside importing numpy."""

import argparse
import compileall
import shutil
import statistics
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

from tasks import meets

RUNS = 40


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", nargs="+", metavar="FILE")
    gistree = str(shutil.which("gistree", path=Path(sys.executable).parent))
    # As pip does. An editable install may have no bytecode, and would compile its source on every run.
    compileall.compile_dir(str(files("gistree")), quiet=1)
    verdicts = []
    for article in parser.parse_args().articles:
        commands = [sys.executable, "-c", "import numpy"], [gistree, "summarize", article]
        # In turns, so that a busy moment slows both alike.
        rounds = [[seconds(command) for command in commands] for _ in range(RUNS)]
        peer, own = map(statistics.median, zip(*rounds, strict=True))
        print(f"{article}: numpy {1000 * peer:.0f} ms, gistree {1000 * own:.0f} ms")
        verdicts.append(meets("  times as long", own / peer, at_most=3.5))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())

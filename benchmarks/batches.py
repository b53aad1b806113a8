"""A batch on one process, on two and on Dask: output, speed and the driver's memory. Linux only."""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import tables
from distributed import LocalCluster
from tasks import Task, load, meets

OPENING_WORDS = 60
ARCHIVE = 10_000_000


class Run(NamedTuple):
    checksum: str
    seconds: float
    # These two are of the driver alone.
    cpu_seconds: float
    megabytes: float


def measure(tasks: Path, *options: str) -> Run:
    output = tasks.with_suffix(".out")
    start, peak = time.perf_counter(), 0
    driver = subprocess.Popen([sys.executable, "-m", "gistree", "batch", tasks, "-o", output, *options])
    # What `wait4` reports would include the workers.
    proc = Path(f"/proc/{driver.pid}")
    while not os.waitid(os.P_PID, driver.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if found := re.search(r"VmHWM:\s*(\d+)", (proc / "status").read_text()):
            peak = int(found[1])
        time.sleep(0.05)
    seconds = time.perf_counter() - start
    ticks = sum(map(int, (proc / "stat").read_text().rpartition(")")[2].split()[11:13]))
    if driver.wait():
        sys.exit("gistree failed")
    checksum = hashlib.sha256(output.read_bytes()).hexdigest()
    return Run(checksum, seconds, ticks / os.sysconf("SC_CLK_TCK"), peak / 1024)


def write(path: Path, tasks: Iterable[Task]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(task) + "\n" for task in tasks)
    return path


def openings(articles: list[Task], count: int) -> Iterator[Task]:
    for number, task in enumerate(islice(cycle(articles), count)):
        text = " ".join(task["documents"][0]["text"].split()[:OPENING_WORDS])
        yield {"id": number, "documents": [{"text": text}]}


@contextmanager
def two_workers() -> Iterator[str]:
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster.scheduler_address


def compare(folder: Path, articles: list[Task], count: int) -> tuple[list[list[str]], bool]:
    files = [write(folder / f"{size}.jsonl", openings(articles, size)) for size in (count // 10, count)]
    runs = {"One process": [measure(file) for file in files]}
    runs["`--jobs 2`"] = [measure(file, "--jobs", "2") for file in files]
    with two_workers() as address:
        runs["Dask, two workers"] = [measure(file, "--scheduler", address) for file in files]
    one, two, _ = (whole for _, whole in runs.values())
    rows = [["", f"Seconds for {count:,} tasks", "Speed-up", f"Driver's MB at {count // 10:,}"]]
    rows[0] += [f"At {count:,}", "Driver's CPU ms a task"]
    verdicts = [
        meets("different outputs", len({whole.checksum for _, whole in runs.values()}), at_most=1),
        meets("speed-up of two processes", one.seconds / two.seconds, at_least=1.7),
    ]
    for name, (tenth, whole) in runs.items():
        cost = 1000 * (whole.cpu_seconds - tenth.cpu_seconds) / (count - count // 10)
        speed = [f"{whole.seconds:.1f}", f"{one.seconds / whole.seconds:.2f}"]
        rows.append([name, *speed, f"{tenth.megabytes:.0f}", f"{whole.megabytes:.0f}", f"{cost:.2f}"])
        verdicts.append(meets(f"{name}: growth of memory", whole.megabytes / tenth.megabytes, at_most=1.3))
    return rows, all(verdicts)


def archive(folder: Path, articles: list[Task]) -> list[list[str]]:
    """Start-up is taken out, as the cost of a run of one article."""
    first, whole = (measure(write(folder / "whole.jsonl", each)) for each in (articles[:1], articles))
    cost = (whole.cpu_seconds - first.cpu_seconds) / (len(articles) - 1)
    words = sum(len(task["documents"][0]["text"].split()) for task in articles) / len(articles)
    hours = cost * ARCHIVE / 3600
    return [
        ["Mean words", "CPU ms an article", f"Core-hours for {ARCHIVE:,}", "Hours on 8 cores", "On 32"],
        [f"{words:.0f}", f"{1000 * cost:.1f}", f"{hours:.0f}", f"{hours / 8:.1f}", f"{hours / 32:.1f}"],
    ]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl", help="one article a task")
    parser.add_argument("--count", type=int, default=20_000, help="how many small tasks")
    parser.add_argument("--write", action="store_true", help="put the tables in docs/benchmarks.md")
    arguments = parser.parse_args()
    articles = load(arguments.corpus)
    with tempfile.TemporaryDirectory() as folder:
        comparison, met = compare(Path(folder), articles, arguments.count)
        results = {"batches": comparison, "archive": archive(Path(folder), articles)}
    for name, rows in results.items():
        if arguments.write:
            tables.write("benchmarks.md", name, rows)
        else:
            print(*map(" | ".join, rows), sep="\n")
    return met


if __name__ == "__main__":
    sys.exit(not main())

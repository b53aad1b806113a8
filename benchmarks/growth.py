"""CPU time and peak memory of the command as its input grows, up to the size limit. Linux only.

At the limit, release 0.1 is timed too. It is taken from this repository's history.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from tasks import RELEASE_0_1, load, meets, source_of_release

SIZE_LIMIT = 100_000_000


def measure(texts: Iterable[str], source: Path | None = None) -> tuple[float, float]:
    """Seconds and megabytes to summarize the texts as one folder, with the gistree in `source` if given."""
    environment = os.environ | {"PYTHONPATH": str(source)} if source else None
    with tempfile.TemporaryDirectory() as folder:
        size = sum(Path(folder, f"{n}.txt").write_bytes(text.encode()) for n, text in enumerate(texts))
        command = [sys.executable, "-m", "gistree", "summarize", folder, "--words", "250"]
        process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("gistree failed")
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{size / 1e6:.2f} MB: {seconds:.2f} s, {megabytes:.0f} MB of memory", flush=True)
    return seconds, megabytes


def seconds_of_release(commit: str, texts: Iterable[str]) -> float:
    with source_of_release(commit) as source:
        return measure(texts, source)[0]


def shuffled_copies(texts: list[str], size: int) -> Iterator[str]:
    """Up to `size` bytes. Long words change places in each copy, since repeated sentences cost less."""
    shuffler = random.Random(0)
    for number in count():
        pieces = re.split(r"\b([a-z]{5,})\b", texts[number % len(texts)])
        pieces[1::2] = shuffler.sample(pieces[1::2], len(pieces) // 2)
        text = "".join(pieces)
        size -= len(text.encode())
        if size < 0:
            return
        yield text


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl")
    texts = [each["text"] for task in load(parser.parse_args().corpus) for each in task["documents"]]
    tenth, _ = measure(texts[::10])
    whole, memory = measure(texts)
    large, _ = measure(shuffled_copies(texts, SIZE_LIMIT // 10))
    largest, most_memory = measure(shuffled_copies(texts, SIZE_LIMIT))
    released = seconds_of_release(RELEASE_0_1, shuffled_copies(texts, SIZE_LIMIT))
    repetitive, _ = measure(["".join(f"Pump {i} in zone {i % 97} lost pressure.\n" for i in range(40_000))])
    return all(
        [
            meets("the corpus against a tenth of it, times as long", whole / tenth, at_most=13),
            meets("the limit against a tenth of it, times as long", largest / large, at_most=13),
            meets("memory for the corpus, MB", memory, at_most=500),
            meets("memory at the limit, MB", most_memory, at_most=1200),
            meets("the limit against release 0.1, times as long", largest / released, at_most=0.5),
            meets("40,000 repetitive lines against the corpus, times as long", repetitive / whole, at_most=3),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())

"""The shape of the default outlines on a task file."""

import argparse
import sys
from pathlib import Path

from tasks import load, meets, summarize


def is_flat_or_chain(depths: list[int]) -> bool:
    return max(depths) == 1 or len(set(depths)) == len(depths)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="TASKS.jsonl")
    outlines = [
        [line.depth for line in summarize(task).sentences] for task in load(parser.parse_args().corpus)
    ]
    top_level = sum(depths.count(1) for depths in outlines) / sum(map(len, outlines))
    shapeless = sum(map(is_flat_or_chain, outlines)) / len(outlines)
    return all(
        [
            meets("top-level lines, %", 100 * top_level, at_least=25, at_most=60),
            meets("flat outlines or single chains, %", 100 * shapeless, at_most=9.9),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())

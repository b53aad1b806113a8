"""The server, as it is by default, under 32 clients on loopback that each send one task after another."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import psutil
from tasks import load, meets

CLIENTS = 32
Reply = tuple[int, float]


def client(address: str, bodies: list[bytes], seed: int, end: float) -> list[Reply]:
    """Each answer's status and milliseconds. A dropped connection ends the benchmark."""
    replies, chance = [], random.Random(seed)
    with closing(HTTPConnection(address, timeout=120)) as connection:
        while (start := time.monotonic()) < end:
            connection.request(
                "POST", "/v1/summarize", chance.choice(bodies), {"Content-Type": "application/json"}
            )
            response = connection.getresponse()
            response.read()
            replies.append((response.status, 1000 * (time.monotonic() - start)))
            time.sleep(float(response.headers.get("Retry-After", 0)))
    return replies


def megabytes(server: psutil.Process) -> float:
    return sum(each.memory_info().rss for each in [server, *server.children()]) / 1e6


def under_load(bodies: list[bytes], seconds: float) -> tuple[list[Reply], list[float]]:
    command = [sys.executable, "-m", "gistree", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().strip().rpartition("//")[2]
            end, memory = time.monotonic() + seconds, []
            with ThreadPoolExecutor(CLIENTS) as threads:
                clients = [threads.submit(client, address, bodies, seed, end) for seed in range(CLIENTS)]
                while time.monotonic() < end:
                    memory.append(megabytes(psutil.Process(server.pid)))
                    time.sleep(0.25)
            return [reply for each in clients for reply in each.result()], memory
        finally:
            server.terminate()


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, metavar="TASKS.jsonl")
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    bodies = [json.dumps(task).encode() for task in load(arguments.tasks)]
    print(f"{len(bodies)} tasks of {statistics.mean(map(len, bodies)) / 1000:.0f} kB on average")
    replies, memory = under_load(bodies, arguments.seconds)
    counts = Counter(status for status, _ in replies)
    for status, count in sorted(counts.items()):
        times = sorted(taken for each, taken in replies if each == status)
        p50, p99 = (times[int(share * count)] for share in (0.5, 0.99))
        rate = count / arguments.seconds
        print(f"{status}: {count:,} answers, {rate:.1f} a second, p50 {p50:.0f} ms, p99 {p99:.0f} ms")
    # The first quarter has the workers' start.
    quarter = len(memory) // 4
    early, late = max(memory[quarter : 2 * quarter]), max(memory[-quarter:])
    print(f"peak memory with the workers: {early:.0f} MB in the second quarter, {late:.0f} MB in the last")
    return all(
        [
            meets("summaries", counts[200], at_least=CLIENTS),
            meets("answers but 200 and 503", len(replies) - counts[200] - counts[503], at_most=0),
            meets("growth of memory", late / early, at_most=1.1),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())

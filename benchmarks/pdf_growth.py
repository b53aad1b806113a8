"""CPU time and peak memory of reading a two-column PDF as its pages grow in number."""

import random
import sys
import tempfile
import textwrap
import time
import timeit
import tracemalloc
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas
from tasks import meets

import gistree

WORDS = "the a of in harbour ferry pilot tide channel cargo quay clears carries reaches deep northern".split()
LINES_IN_COLUMN = 54


def write(path: Path, pages: int) -> None:
    """Sentences run on across columns and pages, between a running head and a page number."""
    chooser = random.Random(0)
    sentences = (" ".join(chooser.choices(WORDS, k=18)).capitalize() + "." for _ in range(pages * 60))
    lines = iter(textwrap.wrap(" ".join(sentences), 48))
    canvas = Canvas(str(path))
    for number in range(1, pages + 1):
        canvas.setFont("Times-Roman", 10)
        canvas.drawString(72, 800, "Harbour Review")
        canvas.drawString(290, 40, str(number))
        for left in (72, 310):
            for row in range(LINES_IN_COLUMN):
                canvas.drawString(left, 750 - 12 * row, next(lines))
        canvas.showPage()
    canvas.save()


def measure(pages: int) -> tuple[float, float]:
    """The best seconds of three readings, and the megabytes that Python holds at most."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "review.pdf")
        write(path, pages)
        seconds = min(timeit.repeat(lambda: gistree.read(path), timer=time.process_time, number=1, repeat=3))
        tracemalloc.start()
        gistree.read(path)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    print(f"{pages} pages: {seconds:.2f} s, {megabytes:.0f} MB of memory", flush=True)
    return seconds, megabytes


def main() -> bool:
    (short, least), (long, most) = measure(50), measure(500)
    return all(
        [
            meets("500 pages against 50, times as long", long / short, at_most=13),
            meets("500 pages against 50, times the memory", most / least, at_most=13),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())

"""The share of a PDF's words that OCR recovers from its pages, rendered as pictures at 150 dpi."""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pypdfium2
from tasks import meets

import gistree


def words_of(document: gistree.Document) -> list[str]:
    return re.findall(r"\w+", document.text.lower())


def share_found(expected: list[object], found: list[object]) -> float:
    return (Counter(expected) & Counter(found)).total() / len(expected)


def scanned(path: Path) -> gistree.Document:
    first, *rest = (
        page.render(scale=150 / 72, grayscale=True).to_pil() for page in pypdfium2.PdfDocument(path)
    )
    with tempfile.TemporaryDirectory() as folder:
        first.save(f"{folder}/scan.tif", save_all=True, append_images=rest)
        return gistree.read(f"{folder}/scan.tif", progress=True)[0]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdfs", nargs="+", type=Path, help="Files with text.")
    shares = []
    for path in parser.parse_args().pdfs:
        start = time.process_time()
        found, expected = words_of(scanned(path)), words_of(gistree.read(path)[0])
        seconds = (time.process_time() - start) / len(pypdfium2.PdfDocument(path))
        shares.append(share_found(expected, found))
        # Pairs of neighbouring words show whether the columns were read in order.
        pairs = share_found(list(pairwise(expected)), list(pairwise(found)))
        print(
            f"{path.name}: {shares[-1]:.1%} of words, {pairs:.1%} of pairs, {seconds:.1f} CPU seconds a page"
        )
    return meets("The least share of words", min(shares), at_least=0.95)


if __name__ == "__main__":
    sys.exit(not main())

"""Documents changed at random: each is read with true citations, or refused with a plain error.

`python tests/test_damaged_documents.py SECONDS [SUFFIX...]` tries each format for that much processor time.
"""

import io
import random
import re
import sys
import time
import zipfile
from itertools import count
from pathlib import Path

import pdfs
import pytest
import test_office
import test_writing
from readings import zipped

import gistree
from gistree.readers import read_all
from gistree.readers.file import ReadOptions, Upload
from gistree.text.languages import get_language
from gistree.text.units import find_units

WRITTEN = Path(__file__).parent / "data" / "libreoffice"
MARKDOWN = """---
title: Notes
---
# Harbour

The [plan](<a b> "the
title") holds 10<sup>6</sup> `litres
of` water. ~~Not~~ $a*b$ now.[^1]

- Ann: Can we open?
  1. > Bob: We can.

<div><p>Rain fell</p><table><tr><td>A</td><td>B</td></tr></table><!-- note
--></div>

| Part | Price |
|---|---|
| Valve | 40 |

```sh
open
```
[^1]: In May.
"""
PAGE = """<!DOCTYPE html><html><head><title>Mill | News</title><meta name="date" content="2031-03-14"></head>
<body><nav><a href="x">Home</a></nav><article><h1>Mill</h1><time>14 March 2031</time>
<p>The mill holds 10<sup>6</sup> sacks<sup><a href="#n">1</a></sup>.<br>It is <b hidden>not</b> old.</p>
<p>Flow is <math><mfrac><mi>V</mi><msqrt><mi>t</mi></msqrt></mfrac></math> now.</p>
<ul><li>Ann: Can we open?<li>Bob: We can.</ul><figure><figcaption>The wheel</figcaption></figure>
<table><tr><td>Part<td><p>Price</table><blockquote><pre>open</pre></blockquote></article></body></html>"""
PLAIN = """Harbour
=======

1. Ships

LONDON (AP) -- The ferry leaves the north pier at dawn and
returns with the mail. See para. 12 of the lease.

- Check the ropes
Table 1: Ships by berth
North   12   full

```
open
```
"""
PDF = pdfs.pdf(
    [
        pdfs.heading("1 Ships", 90),
        pdfs.text("The ferry holds 10^3^ cars and leaves the har-\nbour at dawn.\n• Check the ropes", 120),
        pdfs.text("Pilots board each tanker outside the reef and\nsteer it to its berth.", 120, pdfs.RIGHT),
        pdfs.text("Table 1. Ships", 200),
        pdfs.row(["North", "12"], 220),
    ],
    [pdfs.text("Ann: Can we open?\nBob: We can.\nAnn: Good.", 120), pdfs.text("2", 760)],
    pageCompression=0,
)
SAMPLES = {
    "txt": PLAIN.encode(),
    "md": MARKDOWN.encode(),
    "html": PAGE.encode(),
    "pdf": PDF,
    "docx": (WRITTEN / "report.docx").read_bytes(),
    "odt": (WRITTEN / "report.odt").read_bytes(),
    # Less the styles that it does not use, so that most changes fall in its text.
    "rtf": re.sub(rb"\{\\(?:\*\\c)?s\d{2,}[^{}]*\}", b"", (WRITTEN / "report.rtf").read_bytes()),
    "pptx": test_office.SLIDES,
    "epub": test_writing.epub(test_writing.CHAPTERS, "rights nav b a"),
    "rst": test_writing.GUIDE.encode(),
    "tex": test_writing.PAPER.encode() + rb"$\frac{a}{\sqrt[3]{b}}^2_i$ caf\'e \[x\] $$y$$",
    "ipynb": test_writing.notebook(("markdown", MARKDOWN), ("code", "print(1)")).encode(),
    "rss": test_writing.RSS.encode(),
}
TEXT_PARTS = re.compile(r"(?:document|content|slide1|presentation|container)\.xml|\.opf|\.xhtml")
PIECE = re.compile(rb'</?[\w:]+|\\[a-z]+|[\w.]+|"[^"<>]*"|\s+|.', re.DOTALL)
ODD = [b"", b"\n", b"\n\n", b"\r", b"\t", b"0", b"-1", b"9" * 30, b'""', "²٣\u2028é水👍".encode(), b"\xff"]
# A word that is seen only once, so that the line of the sentence that it opens is known.
PROBE = "Zebra"
# The text of a macro is cited where it is used.
IN_DEFINITION = rb"(?:replace::|\\def|\\newcommand).*Zebra"


def changed(data, chance):
    pieces = PIECE.findall(data)
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        at, other = chance.randrange(len(pieces) + 1), chance.randrange(len(pieces) + 1)
        new = chance.choice([[chance.choice(ODD)], pieces[other : other + chance.choice([1, 1, 4, 40])]])
        pieces[at : at + chance.choice([0, 1, 1, 6])] = new
    pieces.insert(chance.randrange(len(pieces) + 1), f" It ends. {PROBE} herds ran. ".encode())
    return b"".join(pieces)


def changed_tree(data, chance):
    """Still well-formed, so that the change gets past the XML parser."""
    from lxml import etree

    root = etree.fromstring(data)
    for _ in range(chance.choice([1, 2, 4, 12])):
        element, other = chance.choices(list(root.iter("{*}*")), k=2)
        match chance.randrange(4):
            case 0 if element.attrib:
                value = chance.choice([*other.values(), chance.choice(ODD).decode(errors="ignore")])
                element.set(chance.choice(element.keys()), value)
            case 1:
                element.tag = other.tag
            case 2:
                element.append(etree.fromstring(etree.tostring(other, with_tail=False)))
            case _ if element is not root:
                element.getparent().remove(element)
    return etree.tostring(root)


def damaged(suffix, seed):
    chance, data = random.Random(seed), SAMPLES[suffix]
    if not data.startswith(b"PK") or chance.random() < 0.1:
        return changed(data, chance)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    markup = [name for name in parts if name.endswith((".xml", ".rels", ".opf", ".xhtml"))]
    name = chance.choice(chance.choice([markup, list(filter(TEXT_PARTS.search, markup))]))
    change = changed if name.endswith(".xhtml") or chance.random() < 0.1 else changed_tree
    return zipped(parts | {name: change(parts[name], chance)})


def is_read_truly(suffix, seed):
    """False if it is refused."""
    data = damaged(suffix, seed)
    try:
        documents = read_all([Upload.of(f"a.{suffix}", data)], ReadOptions(), [])
    except gistree.InputError as error:
        assert "\n" not in str(error)
        return False
    for document in documents:
        f"{document.text}{document.title}".encode()
        for sentence, unit in find_units(document, 0, get_language("en")):
            assert (
                " ".join(document.text[start:end] for start, end in unit.pieces).split() == sentence.split()
            )
            assert unit.place.page in (None, 1, 2)
            if unit.line and sentence.startswith(PROBE) and not re.search(IN_DEFINITION, data):
                assert PROBE.encode() in data.splitlines()[unit.line - 1]
    return True


@pytest.mark.parametrize("suffix", SAMPLES)
def test_a_damaged_file_is_read_truly_or_refused(suffix):
    assert sum(is_read_truly(suffix, seed) for seed in range(10)) >= 2


if __name__ == "__main__":
    for suffix in sys.argv[2:] or SAMPLES:
        end, read, faults, slowest = time.process_time() + float(sys.argv[1]), 0, {}, 0
        for seed in count():
            if (start := time.process_time()) > end:
                break
            try:
                read += is_read_truly(suffix, seed)
            except Exception as fault:
                faults.setdefault(repr(fault)[:60], []).append(seed)
            slowest = max(slowest, time.process_time() - start)
        print(f"{suffix}: {seed} tried, {read} read, slowest {slowest:.1f} s", flush=True)  # noqa: T201
        for fault, seeds in faults.items():
            print(f"  {fault}: {len(seeds)} seeds, such as {seeds[:4]}")  # noqa: T201

"""Files changed at random: each is read with true citations, or refused with a plain error.

`python tests/test_damaged_files.py SECONDS [KIND...]` tries each kind for that much processor time.
"""

import json
import math
import random
import re
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pdfs
import pytest
import test_chats
import test_office
import test_subtitles
import test_tables
import test_writing
from damage import PROBE, damaged

import gistree
from gistree.readers import read_all
from gistree.readers.file import ReadOptions, Upload
from gistree.text.languages import get_language
from gistree.text.units import find_units

DATA = Path(__file__).parent / "data"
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
NUMBERED = """\
1\t0:01\tAnn\tWe start with the
2\t0:03\tBob\tMhm.
3\t0:04\tAnn\tbudget. [laughs] Is it ready?
4\t0:09\tBob\tI have it.
"""
ROLLING = test_subtitles.vtt(
    (1, 4, "<v Ann>unplug<00:00:01.400><c> the</c><00:00:01.600><c> pump</c>"),
    (4, 6, "unplug the pump\n&gt;&gt; Bob: seals fail"),
)
WORDS = [{"word": "Rain", "start": 1, "end": 1.5, "score": 0.9}, {"word": "fell", "start": 1.5, "end": 2}]
WHISPER = {"language": "en", "segments": [{"text": "Rain fell.", "avg_logprob": -1, "words": WORDS}]}
SLACK = [{"type": "message", "ts": "1", "user": "U", "user_profile": {"name": "Ann"}, "text": "<@U> Hello."}]
DISCORD = {
    "guild": {},
    "messages": [
        {"type": "Reply", "timestamp": "2031-03-14", "author": {"name": "Ann"}, "content": "Hello."}
    ],
}
MIME = """\
From: =?iso-8859-1?Q?Fr=E9d?= <a@example.org>
Subject: Fwd: Pump
Date: Fri, 14 Mar 2031 09:00:00 +0100
Content-Type: multipart/mixed; boundary="b"

--b
Content-Type: text/plain; charset=utf-8; format=flowed
Content-Transfer-Encoding: quoted-printable

The caf=C3=A9 pump=20
failed.
--b
Content-Type: text/plain; charset="gb2312"
Content-Transfer-Encoding: base64

1tyxqA==
--b--
"""
NEWSWIRE = """<DOC>
<DOCNO> AP880911-16 </DOCNO><HEAD>Rain</HEAD>
<TEXT><P>Rain &amp; hail fell.</P><P>Roads shut.</P>
<P>Crews came.</P>
</TEXT></DOC>"""
# Less the styles that it does not use, so that most changes fall in its text.
RTF = re.sub(rb"\{\\(?:\*\\c)?s\d{2,}[^{}]*\}", b"", (DATA / "libreoffice/report.rtf").read_bytes())
FORMULAS = r"$\frac{a}{\sqrt[3]{b}}^2_i$ caf\'e \[x\] $$y$$"
# The text of a macro is cited where it is used.
IN_DEFINITION = rb"(?:replace::|\\def|\\newcommand).*Zebra"
MACRO = rb"\coat"


def saved(*patterns):
    paths = sorted(path for pattern in patterns for path in DATA.glob(f"**/{pattern}"))
    return [(path.suffix, path.read_bytes()) for path in paths]


def typed(suffix, *texts):
    return [(suffix, text.encode()) for text in texts]


SAMPLES = {
    "text": typed(".txt", PLAIN),
    "markdown": typed(".md", MARKDOWN),
    "html": typed(".html", PAGE),
    "pdf": [(".pdf", PDF)],
    "word": saved("report.docx", "superscript-equation.docx"),
    "odt": saved("report.odt"),
    "rtf": [(".rtf", RTF)],
    "slides": [(".pptx", test_office.SLIDES)],
    "epub": [(".epub", test_writing.epub(test_writing.CHAPTERS, "rights nav b a"))],
    "rst": typed(".rst", test_writing.GUIDE),
    "latex": typed(".tex", test_writing.PAPER + FORMULAS),
    "notebooks": typed(".ipynb", test_writing.notebook(("markdown", MARKDOWN), ("code", "print(1)"))),
    "feeds": typed(".rss", test_writing.RSS),
    "chats": saved("whatsapp-*", "*-chat.txt", "slack-*", "discord-*") + typed(".txt", test_chats.ZOOM),
    "dialogue": saved("meet-*", "zoom-captions.txt", "youtube-*") + typed(".txt", NUMBERED),
    "captions": saved("captions.*") + typed(".srt", test_subtitles.SRT) + typed(".vtt", ROLLING),
    "json": saved("aws-*.json", "deepgram.json")
    + typed(".json", *map(json.dumps, [WHISPER, SLACK, DISCORD]))
    + typed(".jsonl", test_tables.JSONL),
    "csv": saved("transcript.csv", "stray-quote.csv", "whisper.tsv") + typed(".csv", test_tables.CSV),
    "spreadsheets": saved("reviews.xlsx", "libreoffice.xlsx", "libreoffice.ods"),
    "mail": saved("*.eml", "pipermail.txt", "outlook.msg") + typed(".eml", MIME),
    "sgml": typed(".sgml", NEWSWIRE),
}


def is_read_truly(kind, seed):
    """False if it is refused."""
    chance = random.Random(seed)
    suffix, data = chance.choice(SAMPLES[kind])
    data = damaged(suffix, data, chance)
    options = ReadOptions(encoding=chance.choice([None, "utf-8"]))
    try:
        documents = read_all([Upload.of(f"a{suffix}", data)], options, [])
    except gistree.InputError as error:
        assert "\n" not in str(error)
        return False
    for document in documents:
        for sentence, unit in find_units(document, 0, get_language("en")):
            cited = " ".join(document.text[start:end] for start, end in unit.pieces)
            assert cited.split() == sentence.split()
            assert unit.place.page in (None, 1, 2)
            assert 0 <= (unit.place.confidence or 0) <= 1
            assert all(0 <= (time or 0) < math.inf for time in (unit.place.time, unit.place.time_end))
            # A sheet's rows are not lines of its file.
            cites_line = unit.line and kind != "spreadsheets"
            if cites_line and sentence.startswith(PROBE) and not re.search(IN_DEFINITION, data):
                lines = cited_lines(kind, data, unit.line)
                assert PROBE.encode() in lines or MACRO in lines
        f"{document.text}{document.title}{document.author}".encode()
    if seed % 10 == 0:
        with suppress(gistree.InputError):
            json.dumps(gistree.summarize(documents).to_dict(), allow_nan=False)
    return True


def cited_lines(kind, data, line):
    """A row is cited by the line on which it starts, and SGML's lines are counted from a tag."""
    return b"".join(data.splitlines()[line - 1 : None if kind in ("csv", "json", "sgml") else line])


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_is_read_truly_or_refused(kind):
    assert sum(is_read_truly(kind, seed) for seed in range(12)) >= 2


def test_a_caption_never_ends_before_it_starts():
    data = b"[Events]\nDialogue: 0,0:00:01.00,-1:00:04.00,Default,,0,0,0,,The tide turns at six.\n"
    (line,) = gistree.summarize(read_all([Upload.of("a.ass", data)], ReadOptions(), [])).sentences
    assert (line.time, line.time_end) == (1, 1)


def test_confidence_is_never_above_one():
    words = [word | {"score": 1e308} for word in WORDS]
    data = json.dumps({"segments": [{"text": "Rain fell.", "words": words}]})
    documents = read_all([Upload.of("a.json", data.encode())], ReadOptions(), [])
    assert [line.confidence for line in gistree.summarize(documents).sentences] == [1]


if __name__ == "__main__":
    for kind in sys.argv[2:] or SAMPLES:
        end, read, faults, slowest = time.process_time() + float(sys.argv[1]), 0, {}, 0
        for seed in count():
            if (start := time.process_time()) > end:
                break
            try:
                read += is_read_truly(kind, seed)
            except Exception as fault:
                faults.setdefault(repr(fault)[:60], []).append(seed)
            slowest = max(slowest, time.process_time() - start)
        print(f"{kind}: {seed} tried, {read} read, slowest {slowest:.1f} s", flush=True)  # noqa: T201
        for fault, seeds in faults.items():
            print(f"  {fault}: {len(seeds)} seeds, such as {seeds[:4]}")  # noqa: T201

"""CPU time and memory to read a file of each format at a usual size, and at ten times that size.

The usual sizes are 15,000 words of writing, and 18 minutes of talk.
"""

import io
import json
import random
import sys
import tempfile
import textwrap
import time
import timeit
import tracemalloc
import zipfile
from collections.abc import Callable
from pathlib import Path

import docx
import openpyxl
import pptx
from reportlab.pdfgen.canvas import Canvas
from tasks import meets
from trafilatura.meta import reset_caches

import gistree

WORDS = "the a of in harbour ferry pilot tide channel cargo quay clears carries reaches deep northern".split()
# Each section's title and its paragraphs.
Sections = list[tuple[str, list[str]]]
# Each caption's second and its words.
Captions = list[tuple[int, list[str]]]
LINES_IN_COLUMN = 54


def some_sections(scale: int) -> Sections:
    chance = random.Random(0)
    return [
        (f"Part {number}", [" ".join(chance.choices(WORDS, k=50)).capitalize() + "." for _ in range(10)])
        for number in range(30 * scale)
    ]


def some_captions(scale: int) -> Captions:
    chance = random.Random(0)
    return [(at, chance.choices(WORDS, k=8)) for at in range(0, 18 * 60 * scale, 3)]


def marked_up(sections: Sections, heading: str, paragraph: str) -> str:
    return "".join(heading % title + "".join(paragraph % each for each in own) for title, own in sections)


def zipped(parts: dict[str, str]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def pdf(sections: Sections) -> bytes:
    """Sentences run on across two columns and pages, between a running head and a page number."""
    lines = textwrap.wrap(marked_up(sections, "%s: ", "%s "), 48)
    canvas = Canvas(stream := io.BytesIO(), initialFontName="Times-Roman", initialFontSize=10)
    for number, first in enumerate(range(0, len(lines), 2 * LINES_IN_COLUMN), 1):
        canvas.drawString(72, 800, "Harbour Review")
        canvas.drawString(290, 40, str(number))
        for place, line in enumerate(lines[first : first + 2 * LINES_IN_COLUMN]):
            column, row = divmod(place, LINES_IN_COLUMN)
            canvas.drawString(72 + 238 * column, 750 - 12 * row, line)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def word(sections: Sections) -> bytes:
    document, stream = docx.Document(), io.BytesIO()
    for title, paragraphs in sections:
        document.add_heading(title)
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
    document.save(stream)
    return stream.getvalue()


def slides(sections: Sections) -> bytes:
    deck, stream = pptx.Presentation(), io.BytesIO()
    for title, paragraphs in sections:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(paragraphs)
    deck.save(stream)
    return stream.getvalue()


def book(sections: Sections) -> bytes:
    pages = {f"{at}.xhtml": marked_up([each], "<h1>%s</h1>", "<p>%s</p>") for at, each in enumerate(sections)}
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in pages)
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    package = f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
    return zipped(
        {"META-INF/container.xml": '<c><rootfile full-path="a.opf"/></c>', "a.opf": package, **pages}
    )


def open_document(sections: Sections) -> bytes:
    return zipped(
        {"content.xml": f"<d><body><text>{marked_up(sections, '<h>%s</h>', '<p>%s</p>')}</text></body></d>"}
    )


def notebook(sections: Sections) -> str:
    sources = (marked_up([each], "# %s\n", "%s\n\n") for each in sections)
    return json.dumps({"cells": [{"cell_type": "markdown", "source": each} for each in sources]})


def feed(sections: Sections) -> str:
    items = (marked_up([each], "<item><title>%s</title><description>", "%s ") for each in sections)
    return f"<rss><channel>{''.join(f'{each}</description></item>' for each in items)}</channel></rss>"


def mailbox(sections: Sections) -> str:
    opening = "From ann Fri Mar 14 09:00:00 2031\nFrom: ann@example.org\nSubject: %s\n\n"
    return marked_up(sections, opening, "> Is it so?\n\n%s\n\n")


def clock(seconds: float) -> str:
    return f"{int(seconds) // 3600:02}:{int(seconds) // 60 % 60:02}:{seconds % 60:06.3f}"


def srt(captions: Captions) -> str:
    return "".join(f"{at}\n{clock(at)} --> {clock(at + 3)}\n{' '.join(words)}.\n\n" for at, words in captions)


def rolling_vtt(captions: Captions) -> str:
    cues, above = ["WEBVTT"], " "
    for at, words in captions:
        timed = "".join(f"<{clock(at + n / 3)}><c> {word}</c>" for n, word in enumerate(words))
        cues.append(f"{clock(at)} --> {clock(at + 3)}\n{above}\n{timed}")
        above = " ".join(words)
    return "\n\n".join(cues)


def whisper(captions: Captions) -> str:
    segments = [
        {
            "text": " ".join(words),
            "words": [
                {"word": word, "start": at + n / 3, "end": at + n / 3 + 0.3} for n, word in enumerate(words)
            ],
        }
        for at, words in captions
    ]
    return json.dumps({"segments": segments})


def labelled(captions: Captions) -> str:
    return "".join(f"Speaker {at % 4}: {' '.join(words)}.\n" for at, words in captions)


def sbv(captions: Captions) -> str:
    return "".join(f"{clock(at)[1:]},{clock(at + 3)[1:]}\n{' '.join(words)}.\n\n" for at, words in captions)


def substation(captions: Captions) -> str:
    return "[Script Info]\n[Events]\n" + "".join(
        f"Dialogue: 0,{clock(at)[1:-1]},{clock(at + 3)[1:-1]},Default,,0,0,0,,{' '.join(words)}.\n"
        for at, words in captions
    )


def amazon(captions: Captions) -> str:
    items = [
        {"start_time": at + n / 3, "end_time": at + n / 3 + 0.3, "alternatives": [{"content": word}]}
        for at, words in captions
        for n, word in enumerate(words)
    ]
    return json.dumps({"results": {"transcripts": [], "items": items}})


def deepgram(captions: Captions) -> str:
    words = [word for segment in json.loads(whisper(captions))["segments"] for word in segment["words"]]
    return json.dumps({"results": {"channels": [{"alternatives": [{"words": words}]}]}})


def youtube(captions: Captions) -> str:
    return "".join(f"{clock(at)[1:8]}\n{' '.join(words)}\n" for at, words in captions)


def whatsapp(captions: Captions) -> str:
    return "".join(
        f"14/03/2031, {clock(at)[:5]} - Member {at % 4}: {' '.join(words)}\n" for at, words in captions
    )


def slack(captions: Captions) -> str:
    return "".join(f"Member {at % 4}\n  {clock(at)[:5]}\n{' '.join(words)}\n\n" for at, words in captions)


def discord(captions: Captions) -> str:
    return "".join(
        f"Member {at % 4} — Today at {clock(at)[:5]}\n{' '.join(words)}\n" for at, words in captions
    )


def zoom(captions: Captions) -> str:
    return "".join(f"{clock(at)[:8]}\tMember {at % 4}:\t{' '.join(words)}\n" for at, words in captions)


def timed_rows(captions: Captions) -> str:
    return "start,speaker,text\n" + "".join(f"{at},S{at % 4},{' '.join(words)}.\n" for at, words in captions)


def spreadsheet(captions: Captions) -> bytes:
    book = openpyxl.Workbook()
    for row in [("id", "text"), *((at, " ".join(words)) for at, words in captions)]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


Writer = Callable[[Sections], str | bytes] | Callable[[Captions], str | bytes]
WRITING: dict[str, Writer] = {
    "paper.pdf": pdf,
    "paper.md": lambda sections: marked_up(sections, "# %s\n\n", "*So* %s\n\n"),
    "paper.html": lambda sections: marked_up(sections, "<h2>%s</h2>", "<p><i>So</i> %s</p>"),
    "paper.docx": word,
    "paper.odt": open_document,
    "paper.rtf": lambda sections: (
        "{\\rtf1" + marked_up(sections, "{\\b %s}\\par ", "{\\i So} %s\\par ") + "}"
    ),
    "paper.pptx": slides,
    "paper.epub": book,
    "paper.rst": lambda sections: marked_up(sections, "%s\n============\n\n", "*So* %s\n\n"),
    "paper.tex": lambda sections: marked_up(sections, "\\section{%s}\n", "\\emph{So} $x^2$ %s\n\n"),
    "paper.ipynb": notebook,
    "paper.rss": feed,
    "list.mbox": mailbox,
}
TALK: dict[str, Writer] = {
    "captions.srt": srt,
    "rolling.vtt": rolling_vtt,
    "captions.sbv": sbv,
    "captions.ass": substation,
    "whisper.json": whisper,
    "amazon.json": amazon,
    "deepgram.json": deepgram,
    "labelled.txt": labelled,
    "youtube.txt": youtube,
    "whatsapp.txt": whatsapp,
    "slack.txt": slack,
    "discord.txt": discord,
    "zoom.txt": zoom,
    "timed.csv": timed_rows,
    "rows.xlsx": spreadsheet,
}


def cost_to_read(name: str, content: str | bytes) -> tuple[float, float]:
    """The best seconds of three readings, and the megabytes that Python holds at most."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        seconds = min(timeit.repeat(lambda: gistree.read(path), timer=time.process_time, number=1, repeat=3))
        # They would hold a small page whole, and so hide its memory.
        reset_caches()
        tracemalloc.start()
        gistree.read(path)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    return seconds, megabytes


def main() -> bool:
    verdicts = []
    for writers, some_text in (WRITING, some_sections), (TALK, some_captions):
        for name, write in writers.items():
            (short, least), (long, most) = (cost_to_read(name, write(some_text(scale))) for scale in (1, 10))
            print(f"{name}: {short:.3f} s and {long:.3f} s, {least:.1f} MB and {most:.1f} MB")
            verdicts.append(meets("  times as long", long / short, at_most=13))
            verdicts.append(meets("  times the memory", most / least, at_most=13))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())

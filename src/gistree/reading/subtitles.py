"""SRT and WebVTT."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from gistree.document import Document, transcript_of
from gistree.errors import InputError
from gistree.reading.file import File
from gistree.transcripts.cue import Cue, seconds
from gistree.transcripts.labelled import find_label

_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]{1,200})>")
_WORD_TIME = re.compile(r"<(\d[\d:]{0,12}\.\d{1,3})>")
_TAG = re.compile(r"</?(?:[biucv]|font|span|lang|ruby|rt)\b[^<>]{0,200}>|\{\\[^{}]{0,200}\}", re.IGNORECASE)
_DASH = re.compile(r"(?:^|(?<=[.!?…] ))[-–—](?![-\d])\s*")
_BROKEN_OFF = re.compile(r"\n\n(?:.{0,60}\n)?\d[\d:.,]*:[\d:.,]*(?: -{0,2}>? ?[\d:]*[.,]?)?\s*\Z")
# In seconds: how long a word and each letter take to say, and how soon a repeated caption must follow.
_A_WORD, _A_LETTER, _ROLLING_GAP = 0.1, 0.045, 3.0


def read(file: File) -> list[Document]:
    captions = [_lines(caption) for caption in _parse(file.text)]
    lines = _with_speakers(list(_without_repeats(filter(None, captions))))
    return [transcript_of(word for line in lines for word in _timed_words(line))]


def _parse(text: str) -> list[webvtt.Caption]:
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").strip()
    is_vtt = text[:6].upper() == "WEBVTT"
    # A title may stand above the first cue of an SRT file.
    first = re.search(r"^\d+(?= *\n.*-->)", text[:2000], re.MULTILINE)
    lines = ("WEBVTT" + text[6:] if is_vtt else text[first.start() if first else 0 :]).split("\n")
    # A line of only spaces is part of a caption on YouTube.
    buffer = io.StringIO("\n".join(line.rstrip(" \t") or line for line in lines))
    try:
        captions: list[webvtt.Caption] = webvtt.from_buffer(buffer, "vtt" if is_vtt else "srt").captions
    except (MalformedFileError, MalformedCaptionError):
        captions = []
    if not captions:
        raise InputError("no captions; this is not SRT or WebVTT, or it is cut short")
    if _BROKEN_OFF.search(text[-200:]):
        raise InputError("cut short: it ends in the middle of a caption's times")
    return captions


def _lines(caption: webvtt.Caption) -> list[Cue]:
    """A cue for each line, or for each voice on it. Only word times are left of its tags."""
    start, end = seconds(caption.start), seconds(caption.end)
    lines, speaker = [], None
    for line in caption.lines:
        texts = _VOICE.split(line)
        for voice, text in zip([None, *texts[1::2]], texts[::2], strict=True):
            speaker = " ".join(html.unescape(voice).split()) if voice else speaker
            if text := _TAG.sub("", re.sub(r"<br\s*/?>|\\[Nh]", " ", text)).strip():
                lines.append(Cue(text, speaker, start, end))
    return lines


def _without_repeats(captions: Iterable[list[Cue]]) -> Iterator[Cue]:
    """Rolling captions show each line again as it moves up, and live ones show it again as it grows."""
    shown: list[Cue] = []
    for lines in captions:
        is_next = shown and (lines[0].time or 0) - (shown[-1].time_end or 0) <= _ROLLING_GAP
        before = _words(shown) if is_next and lines[0].speaker in (None, shown[-1].speaker) else []
        own = _words(lines)
        repeated = next(
            (count for count in range(min(len(own), 8), 0, -1) if own[:count] == before[-count:]), 0
        )
        grown = not repeated and before and own[0].startswith(f"{before[-1]} ") and " " in before[-1]
        if repeated or grown:
            lines = [line._replace(speaker=line.speaker or shown[-1].speaker) for line in lines]
        yield from (
            [lines[0]._replace(text=own[0][len(before[-1]) :]), *lines[1:]] if grown else lines[repeated:]
        )
        shown = lines


def _words(lines: list[Cue]) -> list[str]:
    return [" ".join(_WORD_TIME.sub("", line.text).split()) for line in lines]


def _with_speakers(lines: list[Cue]) -> Iterator[Cue]:
    """Zoom writes `Name: ` in the text, and films a dash. A name holds until the next of either."""
    labels = [None if line.speaker else find_label(_DASH.sub("", line.text)) for line in lines]
    counts = Counter(label.speaker for label in labels if label)
    are_usual = 4 * counts.total() >= len(lines)
    speaker = None
    for line, label in zip(lines, labels, strict=True):
        name = label.speaker if label and label.time is None else ""
        recurs = counts[name] > max(1, len(lines) / 100) and not name.islower()
        if label and name and (are_usual or recurs or name.isupper()):
            speaker = name
            yield line._replace(text=label.rest, speaker=speaker)
            continue
        for number, text in enumerate(_DASH.split(line.text)):
            speaker = None if number or html.unescape(text).startswith(">>") else speaker
            yield line._replace(text=text, speaker=line.speaker or speaker, opens=number > 0)


def _timed_words(line: Cue) -> Iterator[Cue]:
    """YouTube times the start of each word. Its end is a guess, so that pauses show."""
    pieces = _WORD_TIME.split(line.text)
    if len(pieces) == 1:
        yield line._replace(text=html.unescape(line.text))
        return
    starts = [line.time or 0, *map(seconds, pieces[1::2])]
    for number, (text, start, end) in enumerate(
        zip(pieces[::2], starts, [*starts[1:], line.time_end], strict=True)
    ):
        glued = number > 0 and not text[:1].isspace() and not pieces[2 * number - 2][-1:].isspace()
        letters = len(re.sub(r"\d", "seventy", text).encode(errors="replace"))
        end = round(min(end or start, start + _A_WORD + _A_LETTER * letters), 3)
        yield line._replace(
            text=html.unescape(text), time=start, time_end=end, opens=line.opens and not number, glued=glued
        )

"""SRT and WebVTT."""

import html
import io
import re
from collections.abc import Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from gistree.document import Document, transcript_of
from gistree.document.transcripts.captions import WORD_TIME, with_speakers, without_repeats
from gistree.document.transcripts.cue import Cue, seconds
from gistree.errors import InputError
from gistree.readers.file import File

_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]{1,200})>")
_TAG = re.compile(
    r"</?(?:[biucv](?:\.[\w.-]+)?|(?:font|span|lang|ruby|rt)\b[^<>]{0,200})>|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)
_TIME = r"(\d{1,4}(?::\d\d?){1,2}(?:[.,]\d{1,7})?)"
_TIMING = re.compile(rf"\n *{_TIME} *--?> *{_TIME}.*")
# A number on the last line, or any last line that stands apart, is the next cue's id.
_NEXT_ID = re.compile(r"(?:\n\d+|(?<=\S)[ \t]*+\n[ \t]*+\n.+|\A\n\n.+)\Z")
_BROKEN_OFF = re.compile(r"\n\n(?:.{0,60}\n)?\d[\d:.,]*:[\d:.,]*(?: -{0,2}>? ?[\d:]*[.,]?)?\s*\Z")
# In seconds: how long a word and each letter take to say.
_A_WORD, _A_LETTER = 0.1, 0.045


def read(file: File) -> list[Document]:
    captions = filter(None, map(_lines, _parse(file.text)))
    lines = with_speakers(list(without_repeats(captions)))
    return [transcript_of(word for line in lines for word in _timed_words(line))]


def _parse(text: str) -> list[webvtt.Caption]:
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").replace("\ufeff", "").strip()
    is_vtt = text[:6].upper() == "WEBVTT"
    buffer = io.StringIO(_regular(text, is_vtt))
    try:
        captions: list[webvtt.Caption] = webvtt.from_buffer(buffer, "vtt" if is_vtt else "srt").captions
    except (MalformedFileError, MalformedCaptionError):
        captions = []
    if not captions:
        raise InputError("no captions; this is not SRT or WebVTT, or it is cut short")
    if _BROKEN_OFF.search(text[-200:]):
        raise InputError("cut short: it ends in the middle of a caption's times")
    return captions


def _regular(text: str, is_vtt: bool) -> str:
    """The parser drops or merges, without a word, cues that were typed or edited by hand."""
    _, *parts = _TIMING.split(f"\n{text}")
    cues = [
        f"1\n{_clock(start)} --> {_clock(end)}" + (_NEXT_ID.sub("", caption.rstrip(" ")) if more else caption)
        for start, end, caption, more in zip(
            parts[::3], parts[1::3], parts[2::3], [*parts[3::3], ""], strict=False
        )
    ]
    return "\n\n".join(["WEBVTT"] * is_vtt + cues)


def _clock(spelling: str) -> str:
    minutes, rest = divmod(seconds(spelling), 60)
    return f"{int(minutes) // 60:02}:{int(minutes) % 60:02}:{rest:06.3f}"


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


def _timed_words(line: Cue) -> Iterator[Cue]:
    """YouTube times the start of each word. Its end is a guess, so that pauses show."""
    pieces = WORD_TIME.split(line.text)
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

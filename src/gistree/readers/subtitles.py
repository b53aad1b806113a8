"""SRT and WebVTT."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from gistree.document import Document, transcript_of
from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cues import Cue, seconds
from gistree.document.transcripts.labels import looks_like_name, may_be_name, opening_of
from gistree.errors import InputError
from gistree.readers.file import File

# A caption has a cue for each of its lines.
Caption = list[Cue]
WORD_TIME = re.compile(r"<(\d[\d:]{0,12}\.\d{1,3})>")
_DASH = re.compile(r"(?:^|(?<=[.!?…] ))[-–—](?![-\d])\s*")
# In seconds: how soon a caption must follow to repeat the last one, or to keep its speaker.
_NEAR = 3.0


def without_repeats(captions: Iterable[Caption]) -> Iterator[Caption]:
    """Rolling captions show each line again as it moves up, and live ones show it again as it grows."""
    shown: Caption = []
    for lines in captions:
        goes_on = shown and _is_near(shown[-1], lines[0]) and lines[0].speaker in (None, shown[-1].speaker)
        before, own = _plain_texts(shown) if goes_on else [], _plain_texts(lines)
        repeated = next((size for size in range(min(len(own), 8), 0, -1) if own[:size] == before[-size:]), 0)
        grown = not repeated and before and own[0].startswith(f"{before[-1]} ") and " " in before[-1]
        if repeated or grown:
            lines = [line._replace(speaker=line.speaker or shown[-1].speaker) for line in lines]
        new = [lines[0]._replace(text=own[0][len(before[-1]) :]), *lines[1:]] if grown else lines[repeated:]
        if new:
            yield new
        shown = lines


def with_speakers(captions: list[Caption]) -> Iterator[Cue]:
    """Zoom writes `Name: ` before every caption. Films write it now and then, or else a dash."""
    openings = [[opening_of(_DASH.sub("", line.text)) for line in lines] for lines in captions]
    labels = [each.label for own in openings for each in own if each.has_colon and each.label]
    counts = Counter(filter(may_be_name, labels))
    are_usual = 2 * sum(own[0].has_colon and own[0].label in counts for own in openings) > len(captions)
    in_capitals = sum(count for label, count in counts.items() if label.isupper()) > 1
    regulars = {
        label
        for label, count in counts.items()
        if count > max(1, len(captions) / 100) and looks_like_name(label)
    }
    speaker, above = None, Cue("")
    for lines, own in zip(captions, openings, strict=True):
        for line, opening in zip(lines, own, strict=True):
            is_wrapped = not (line is lines[0] or ends_sentence(above.text) or _DASH.match(lines[0].text))
            name = opening.label if opening.has_colon and opening.label and not line.speaker else ""
            fits = are_usual or (in_capitals and name.isupper()) or (regulars and looks_like_name(name))
            if name in regulars or (counts[name] and fits and not is_wrapped):
                speaker = name
                yield line._replace(text=opening.rest, speaker=speaker)
            else:
                for part, text in enumerate([line.text] if is_wrapped else _DASH.split(line.text)):
                    is_new = part or text.startswith((">>", "&gt;&gt;")) or not _is_near(above, line)
                    speaker = None if is_new else speaker
                    yield line._replace(text=text, speaker=line.speaker or speaker, opens=part > 0)
            above = line


def _is_near(before: Cue, after: Cue) -> bool:
    return (after.time or 0) - (before.time_end or 0) <= _NEAR


def _plain_texts(lines: Caption) -> list[str]:
    return [" ".join(WORD_TIME.sub("", line.text).split()) for line in lines]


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

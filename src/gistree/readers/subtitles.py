"""Captions: SRT, WebVTT, YouTube's SBV and SubStation Alpha."""

import html
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from gistree.document import Document, transcript_of
from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cues import Cue, seconds
from gistree.document.transcripts.labels import Opening, looks_like_name, may_be_name, opening_of
from gistree.errors import InputError
from gistree.readers.file import File

# A caption has a cue for each of its lines.
Caption = list[Cue]

_TIME = r"(\d{1,4}(?::\d\d?){1,2}(?:[.,]\d{1,7})?)"
# SBV has only a comma between its times.
_TIMING = re.compile(rf"\n[ \t]*+{_TIME}(?:[ \t]*+--?>[ \t]*+|(?<=\.\d{{3}}),){_TIME}.*")
# A number on the last line, or any last line that stands apart, is the next cue's id.
_NEXT_ID = re.compile(r"(?:\n\d+|(?<=\S)[ \t]*+\n[ \t]*+\n.+|\A\n\n.+)\Z")
_BROKEN_OFF = re.compile(r"\n\n(?:.{0,60}\n)?\d[\d:.,]*:[\d:.,]*(?: -{0,2}>? ?[\d:]*[.,]?)?\s*\Z")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s++([^<>]{1,200})>")
_LINE_BREAK = re.compile(r"<br\s*/?>|\[br\]|\\[Nh]")
# Ruby text spells out how the letters before it sound, and goes with its tags.
_TAG = re.compile(
    r"<(r[tp])>[^<>]{0,200}(?:</\1>)?|</?(?:[biucv](?:\.[\w.-]+)?|(?:font|span|lang|ruby|rt)\b[^<>]{0,200})>"
    r"|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)
_WORD_TIME = re.compile(r"<(\d{1,4}(?::\d\d?){0,2}\.\d{1,3})>")
# A dash at the start of a line or sentence marks another speaker.
_DASH = re.compile(r"(?:^|(?<=[.!?…] ))[-–—](?![-\d])\s*")
# In seconds: how soon a caption must follow to repeat the last one, or to keep its speaker.
_NEAR = 3.0
_MOST_REPEATED_LINES = 8
# In seconds: how long a word takes to say, and each of its letters.
_A_WORD, _A_LETTER = 0.1, 0.045


def read(file: File) -> list[Document]:
    text = re.sub(r"\r\n?", "\n", file.text).replace("\xa0", " ").replace("\ufeff", "").strip()
    is_substation = re.search(r"(?im)^\[(?:Script Info|Events)\] *$", text[:20_000])
    captions = _substation_captions(text) if is_substation else _captions(text)
    lines = _with_speakers(list(_without_repeats(filter(None, captions))))
    return [transcript_of(word for line in lines for word in _timed_words(line))]


def _captions(text: str) -> list[Caption]:
    is_vtt = text[:6].upper() == "WEBVTT"
    buffer = io.StringIO(("WEBVTT\n\n" if is_vtt else "") + _regular(text))
    try:
        captions = webvtt.from_buffer(buffer, "vtt" if is_vtt else "srt").captions
    except (MalformedFileError, MalformedCaptionError):
        captions = []
    if not captions:
        raise InputError("no captions; this is not SRT, WebVTT, SBV or SubStation, or it is cut short")
    if _BROKEN_OFF.search(text[-200:]):
        raise InputError("cut short: it ends in the middle of a caption's times")
    return [_lines(each.lines, seconds(each.start), seconds(each.end)) for each in captions]


def _substation_captions(text: str) -> list[Caption]:
    import pysubs2

    # Braces hold styles and comments. The library is slow on many that are never closed.
    text = re.sub(r"\{(?![^{}\n]*+\})", "(", text)
    text = re.sub("(?im)^dialogue:", "Dialogue:", text)
    try:
        with warnings.catch_warnings(action="ignore"):
            subtitles = pysubs2.SSAFile.from_string(text, format_="ass")
        # A file lists its lines by layer or style as often as by time.
        events = sorted((each for each in subtitles if each.is_text), key=lambda each: each.start)
    except (pysubs2.Pysubs2Error, LookupError, ValueError):
        raise InputError("a line of the captions is malformed, or they are cut short") from None
    if not events:
        raise InputError("no captions; the file has no dialogue, or it is cut short")
    return [
        _lines(
            each.plaintext.split("\n"),
            max(each.start, 0) / 1000,
            max(each.end, each.start, 0) / 1000,
            each.name.strip() or None,
        )
        for each in events
    ]


def _regular(text: str) -> str:
    """The cues in their standard form. The parser silently drops or merges those that were edited by hand."""
    _, *parts = _TIMING.split(f"\n{text}")
    cues = []
    for at in range(0, len(parts), 3):
        start, end, caption = parts[at : at + 3]
        if at + 3 < len(parts):
            caption = _NEXT_ID.sub("", caption.rstrip(" "))
        cues.append(f"1\n{_clock(start)} --> {_clock(end)}{caption}")
    return "\n\n".join(cues)


def _clock(spelling: str) -> str:
    minutes, rest = divmod(seconds(spelling), 60)
    return f"{int(minutes) // 60:02}:{int(minutes) % 60:02}:{rest:06.3f}"


def _lines(texts: list[str], start: float, end: float, speaker: str | None = None) -> Caption:
    """A cue for each line, or for each voice on it. Only word times are left of its tags."""
    lines = []
    for line in texts:
        pieces = _VOICE.split(line)
        for voice, piece in zip([None, *pieces[1::2]], pieces[::2], strict=True):
            speaker = " ".join(html.unescape(voice).split()) if voice else speaker
            if text := _TAG.sub("", _LINE_BREAK.sub(" ", piece)).strip():
                lines.append(Cue(text, speaker, start, end))
    return lines


def _without_repeats(captions: Iterable[Caption]) -> Iterator[Caption]:
    """Rolling captions show each line again as it moves up, and live ones show it again as it grows."""
    shown: Caption = []
    for lines in captions:
        goes_on = shown and _is_near(shown[-1], lines[0]) and lines[0].speaker in (None, shown[-1].speaker)
        before = _plain_texts(shown) if goes_on else []
        own = _plain_texts(lines)
        sizes = range(min(len(own), _MOST_REPEATED_LINES), 0, -1)
        repeated = next((size for size in sizes if own[:size] == before[-size:]), 0)
        has_grown = not repeated and before and " " in before[-1] and own[0].startswith(f"{before[-1]} ")
        if repeated or has_grown:
            lines = [line._replace(speaker=line.speaker or shown[-1].speaker) for line in lines]
        if has_grown:
            yield [lines[0]._replace(text=own[0][len(before[-1]) :]), *lines[1:]]
        elif repeated < len(lines):
            yield lines[repeated:]
        shown = lines


def _with_speakers(captions: list[Caption]) -> Iterator[Cue]:
    """Zoom writes `Name: ` before every caption. Films write it now and then, or else a dash."""
    openings = [[opening_of(_DASH.sub("", line.text)) for line in lines] for lines in captions]
    regulars, others = _speaker_names(openings)
    speaker, above = None, Cue("")
    for lines, own in zip(captions, openings, strict=True):
        for line, opening in zip(lines, own, strict=True):
            is_wrapped = not (line is lines[0] or ends_sentence(above.text) or _DASH.match(lines[0].text))
            name = opening.label if opening.has_colon and not line.speaker else None
            if name in regulars or (name in others and not is_wrapped):
                speaker = name
                yield line._replace(text=opening.rest, speaker=speaker)
            else:
                for part, text in enumerate([line.text] if is_wrapped else _DASH.split(line.text)):
                    if part > 0 or text.startswith((">>", "&gt;&gt;")) or not _is_near(above, line):
                        speaker = None
                    yield line._replace(text=text, speaker=line.speaker or speaker, opens=part > 0)
            above = line


def _speaker_names(openings: list[list[Opening]]) -> tuple[set[str], set[str]]:
    """The labels that are names wherever they stand, and those that are names at the start of a sentence."""
    labels = [each.label for own in openings for each in own if each.has_colon and each.label]
    counts = Counter(filter(may_be_name, labels))
    often = max(1, len(openings) / 100)
    regulars = {label for label, count in counts.items() if count > often and looks_like_name(label)}
    most_have_one = 2 * sum(own[0].has_colon and own[0].label in counts for own in openings) > len(openings)
    in_capitals = sum(count for label, count in counts.items() if label.isupper()) > 1
    others = {
        label
        for label in counts
        if most_have_one or (in_capitals and label.isupper()) or (regulars and looks_like_name(label))
    }
    return regulars, others


def _is_near(before: Cue, after: Cue) -> bool:
    return (after.time or 0) - (before.time_end or 0) <= _NEAR


def _plain_texts(lines: Caption) -> list[str]:
    return [" ".join(_WORD_TIME.sub("", line.text).split()) for line in lines]


def _timed_words(line: Cue) -> Iterator[Cue]:
    """YouTube times the start of each word. Its end is a guess, so that pauses show."""
    pieces = _WORD_TIME.split(line.text)
    if len(pieces) == 1:
        yield line._replace(text=html.unescape(line.text))
        return
    texts = pieces[::2]
    starts = [line.time or 0, *map(seconds, pieces[1::2])]
    ends = [*starts[1:], line.time_end]
    for number, (text, start, end) in enumerate(zip(texts, starts, ends, strict=True)):
        glued = number > 0 and not text[:1].isspace() and not texts[number - 1][-1:].isspace()
        # A digit takes about as long to say as "seventy".
        letters = len(re.sub(r"\d", "seventy", text).encode(errors="replace"))
        end = round(min(end or start, start + _A_WORD + _A_LETTER * letters), 3)
        opens = line.opens and number == 0
        yield line._replace(text=html.unescape(text), time=start, time_end=end, opens=opens, glued=glued)

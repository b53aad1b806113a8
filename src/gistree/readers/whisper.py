"""JSON: a transcript by Whisper or one of its kin, or else a list of rows."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gistree.document import Document, transcript_of
from gistree.document.transcripts.cues import Cue, seconds
from gistree.errors import InputError, OptionError
from gistree.readers import delimited, tables
from gistree.readers.file import File
from gistree.readers.tables import from_records
from gistree.text.languages import language_code

# Where Whisper, the Transformers library and whisper.cpp keep the segments.
_SEGMENTS = ("segments", "chunks", "transcription")
# In characters between two words, and in seconds.
_LONGEST_GAP, _SLOWEST_LETTER = 20, 10


def read(file: File) -> list[Document]:
    try:
        data = json.loads(file.text, strict=False)
    except (ValueError, RecursionError) as error:
        if "Extra data" in str(error):
            return delimited.read(file)
        raise InputError(f"not valid JSON, or cut short: {error}") from None
    top = data if isinstance(data, dict) else {}
    if (segments := _segments(data)) is None:
        # Rows may be wrapped, as in {"reviews": [...]}.
        lists = [each for each in (top.values() if top else [data]) if _are_objects(each)]
        if len(lists) != 1:
            raise InputError("JSON, but neither a Whisper transcript nor a list of rows")
        return tables.documents(from_records([(None, each) for each in lists[0]]), file)
    try:
        cues = _in_seconds([cue for segment in segments for cue in _cues(segment)])
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        raise InputError(
            "not a Whisper transcript: a segment lacks its text, or has a malformed time"
        ) from None
    language = None
    with suppress(OptionError):
        language = language_code(str(top.get("language") or ""))
    return [transcript_of(cues, language=language)]


def _segments(data: Any) -> list[dict[str, Any]] | None:
    if not isinstance(data, dict):
        is_timed = _are_objects(data) and all(
            re.fullmatch(r"[\d.:]+", str(each.get("start"))) for each in data
        )
        return data if is_timed else None
    has_only_speech = "words" in data or data.keys() <= {"text", "language", "usage", *_SEGMENTS}
    whole = [data] if has_only_speech and isinstance(data.get("text"), str) else None
    return next((data[key] for key in _SEGMENTS if _are_objects(data.get(key))), whole)


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _cues(segment: dict[str, Any]) -> Iterator[Cue]:
    """A cue for each timed word. Its text is taken from the segment's, which has the punctuation."""
    whole = _cue(segment, Cue(""))
    words = [_cue(word, whole) for word in segment.get("words") or ()]
    starts, end = [], 0
    for text in (word.text.strip() for word in words):
        starts.append(whole.text.find(text, end, end + len(text) + _LONGEST_GAP))
        end = starts[-1] + len(text)
    if not words or -1 in starts:
        yield whole
        return
    for word, start, end in zip(words, [0, *starts[1:]], [*starts[1:], len(whole.text)], strict=True):
        yield word._replace(text=whole.text[start:end], glued=bool(start and whole.text[start - 1].strip()))


def _in_seconds(cues: list[Cue]) -> list[Cue]:
    """Some services count milliseconds, which shows in how long a letter would take."""
    spans = [(cue.time_end - cue.time, cue.text) for cue in cues if cue.time is not None and cue.time_end]
    if sum(span for span, _ in spans) <= _SLOWEST_LETTER * sum(len(text) for _, text in spans):
        return cues
    return [
        cue._replace(time=cue.time and cue.time / 1000, time_end=cue.time_end and cue.time_end / 1000)
        for cue in cues
    ]


def _cue(entry: dict[str, Any], segment: Cue) -> Cue:
    """What a word does not say of itself, it takes from its segment."""
    times = entry.get("timestamps") or entry
    start, end = entry.get("timestamp") or (
        times.get("start", times.get("from")),
        times.get("end", times.get("to")),
    )
    confidence = next((entry[key] for key in ("probability", "confidence", "score") if key in entry), None)
    if confidence is None and entry.get("avg_logprob") is not None:
        confidence = math.exp(entry["avg_logprob"])
    speaker = segment.speaker if entry.get("speaker") is None or segment.speaker else str(entry["speaker"])
    return Cue(
        "".join(entry["text"] if "text" in entry else entry["word"]),
        speaker,
        _number(start, segment.time),
        _number(end, segment.time_end),
        _number(confidence, segment.confidence),
    )


def _number(value: Any, default: float | None) -> float | None:
    number = math.nan if value is None else seconds(value) if isinstance(value, str) else float(value)
    return number if 0 <= number < math.inf else default

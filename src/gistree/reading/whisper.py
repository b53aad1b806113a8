"""JSON: a transcript by Whisper or one of its kin, or else a list of rows."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gistree.document import Document, transcript_of
from gistree.errors import InputError, OptionError
from gistree.languages import language_code
from gistree.reading import tables
from gistree.reading.file import File
from gistree.reading.tables.table import from_records
from gistree.transcripts.cue import Cue, seconds

# Where Whisper, the Transformers library and whisper.cpp keep the segments.
_SEGMENTS = ("segments", "chunks", "transcription")


def read(file: File) -> list[Document]:
    try:
        data = json.loads(file.text, strict=False)
    except (ValueError, RecursionError) as error:
        if "Extra data" in str(error):
            return tables.read(file)
        raise InputError(f"not valid JSON, or cut short: {error}") from None
    top = data if isinstance(data, dict) else {}
    segments = next((top[key] for key in (*_SEGMENTS, "words") if top.get(key)), data)
    if (
        top.keys() <= {"text", "language", "usage", *_SEGMENTS}
        and isinstance(top.get("text"), str)
        and segments is data
    ):
        segments = [top]
    if not isinstance(segments, list) or not all(isinstance(each, dict) for each in segments):
        raise InputError("JSON, but neither a Whisper transcript nor a list of rows")
    if not top and not all("start" in each and "text" in each for each in segments):
        return tables.documents(from_records([(None, each) for each in segments]), file)
    try:
        cues = [cue for segment in segments for cue in _cues(segment)]
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        raise InputError(
            "not a Whisper transcript: a segment lacks its text, or has a malformed time"
        ) from None
    language = None
    with suppress(OptionError):
        language = language_code(str(top.get("language") or ""))
    return [transcript_of(cues, language=language)]


def _cues(segment: dict[str, Any]) -> Iterator[Cue]:
    """Its words, if they are timed and spell its text; else the segment whole."""
    whole = _cue(segment, Cue(""))
    words = [_cue(word, whole) for word in segment.get("words") or ()]
    if not words or "".join(whole.text.split()) != "".join("".join(word.text for word in words).split()):
        yield whole
        return
    end = 0
    for word in words:
        start = whole.text.find(word.text.strip(), end)
        yield word._replace(glued=0 < start == end)
        end = start + len(word.text.strip())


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

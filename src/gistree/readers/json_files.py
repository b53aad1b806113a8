"""JSON and JSON Lines: a recognizer's transcript, a chat from Slack or Discord, or else a list of rows."""

import html
import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gistree.document import Document, transcript_of
from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.chats import Chat, Message
from gistree.document.transcripts.cues import Cue, in_seconds, seconds
from gistree.errors import InputError, OptionError
from gistree.readers.file import File
from gistree.readers.plain import chat_documents
from gistree.readers.tables import table_documents, table_of_objects
from gistree.text.languages import language_code

Object = dict[str, Any]

# Where Whisper, the Transformers library and whisper.cpp keep the segments.
_SEGMENT_KEYS = ("segments", "chunks", "transcription")
# In characters, between two words of a segment's text.
_LONGEST_GAP = 20
# In seconds: a silence after which another channel may have its turn.
_PAUSE = 1.0
# The other kinds of Slack message announce that someone joined, and the like.
_SLACK_WRITTEN = (None, "thread_broadcast", "file_share", "me_message", "bot_message")
_SLACK_LINK = re.compile(r"<((?:[@#!]|\w{2,20}:)[^<>]{1,2000})>")
# A backslash, a whole pair of surrogates, or half of one.
_SURROGATE_ESCAPE = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)", re.IGNORECASE)
_MALFORMED = (AttributeError, LookupError, OverflowError, TypeError, ValueError)


def read(file: File) -> list[Document]:
    is_named_as_lines = file.source.name.lower().endswith((".jsonl", ".ndjson"))
    if is_named_as_lines and not file.text.lstrip().startswith("["):
        return table_documents(table_of_objects(_json_lines(file.text)), file)
    try:
        data = parse_json(file.text)
    except (ValueError, RecursionError) as error:
        if "Extra data" in str(error):
            return table_documents(table_of_objects(_json_lines(file.text)), file)
        raise InputError(f"not valid JSON, or cut short: {error}") from None
    try:
        if _are_objects(data) and all(each.get("type") == "message" and "ts" in each for each in data):
            return chat_documents(_slack_chat(data), file)
        if isinstance(data, dict) and data.keys() >= {"guild", "messages"}:
            return chat_documents(_discord_chat(data["messages"]), file)
        if transcript := _transcript(data, file):
            return [transcript]
    except _MALFORMED:
        raise InputError(
            "not a whole transcript or chat: an entry lacks its text, or has a malformed time"
        ) from None
    # Rows may be wrapped, as in {"reviews": [...]}.
    lists = [each for each in (data.values() if isinstance(data, dict) else [data]) if _are_objects(each)]
    if len(lists) != 1:
        raise InputError("JSON, but neither a transcript nor a list of rows")
    return table_documents(table_of_objects([(None, each) for each in lists[0]]), file)


def parse_json(text: str) -> Any:
    """Programs that shorten a text can leave half of an emoji, which is no character."""
    whole = _SURROGATE_ESCAPE.sub(lambda escape: "\ufffd" if escape[1] else escape[0], text)
    return json.loads(whole, strict=False)


def _transcript(data: Any, file: File) -> Document | None:
    top: Object = data if isinstance(data, dict) else {}
    results: Object = top["results"] if isinstance(top.get("results"), dict) else {}
    language, date = top.get("language"), None
    if "transcripts" in results:
        cues, language = list(_aws_cues(results)), results.get("language_code")
    elif "channels" in results:
        cues, date = _deepgram_cues(results), file.date(top.get("metadata", {}).get("created"))
    elif (segments := _whisper_segments(data)) is not None:
        cues = in_seconds([cue for segment in segments for cue in _whisper_cues(segment)])
    else:
        return None
    code = None
    with suppress(OptionError):
        code = language_code(str(language or ""))
    return transcript_of(cues, language=code, date=date)


def _aws_cues(results: Object) -> Iterator[Cue]:
    """Amazon Transcribe lists words and marks. Older files name the speakers in a list of their own."""
    if not results.get("items"):
        yield from (Cue(each["transcript"].strip()) for each in results["transcripts"])
        return
    segments = (results.get("speaker_labels") or {}).get("segments", [])
    speakers = {word["start_time"]: each["speaker_label"] for each in segments for word in each["items"]}
    word = Cue("")
    for item in results["items"]:
        best = item["alternatives"][0]
        if "start_time" not in item:
            yield word._replace(text=best["content"].strip(), glued=True)
            continue
        speaker = item.get("speaker_label") or speakers.get(item["start_time"]) or item.get("channel_label")
        times = _number(item["start_time"]), _number(item.get("end_time"))
        word = Cue(best["content"].strip(), _name(speaker), *times, _number(best.get("confidence")))
        yield word


def _deepgram_cues(results: Object) -> list[Cue]:
    """Only the words are read, since its utterances and paragraphs repeat them."""
    channels = [channel["alternatives"][0] for channel in results["channels"]]
    sentences: list[list[Cue]] = []
    for number, channel in enumerate(channels):
        sentences.append([] if channel.get("words") else [Cue(channel["transcript"].strip())])
        for word in channel.get("words", []):
            speaker = f"Speaker {word['speaker']}" if "speaker" in word else None
            if len(channels) > 1:
                speaker = f"Channel {number}"
            text = word.get("punctuated_word") or word["word"]
            times = _number(word["start"]), _number(word["end"])
            cue = Cue(text.strip(), speaker, *times, _number(word.get("confidence")))
            last = sentences[-1][-1] if sentences[-1] else cue
            if ends_sentence(last.text) or (cue.time or 0) - (last.time_end or math.inf) > _PAUSE:
                sentences.append([])
            sentences[-1].append(cue)
    # The channels of a call overlap, so they take turns a sentence at a time.
    return [
        cue for each in sorted(filter(None, sentences), key=lambda each: each[0].time or 0) for cue in each
    ]


def _whisper_segments(data: Any) -> list[Object] | None:
    if not isinstance(data, dict):
        is_timed = _are_objects(data) and all(
            re.fullmatch(r"[\d.:]+", str(each.get("start"))) for each in data
        )
        return data if is_timed else None
    for key in _SEGMENT_KEYS:
        if _are_objects(data.get(key)):
            return list(data[key])
    has_only_speech = "words" in data or data.keys() <= {"text", "language", "usage", *_SEGMENT_KEYS}
    return [data] if has_only_speech and isinstance(data.get("text"), str) else None


def _whisper_cues(segment: Object) -> Iterator[Cue]:
    """A cue for each timed word. Its text is taken from the segment's, which has the punctuation."""
    whole = _whisper_cue(segment, Cue(""))
    words = [_whisper_cue(word, whole) for word in segment.get("words") or ()]
    starts, end = [], 0
    for text in (word.text.strip() for word in words):
        starts.append(whole.text.find(text, end, end + len(text) + _LONGEST_GAP))
        end = starts[-1] + len(text)
    if not words or -1 in starts:
        yield whole
        return
    for word, start, end in zip(words, [0, *starts[1:]], [*starts[1:], len(whole.text)], strict=True):
        yield word._replace(text=whole.text[start:end], glued=bool(start and whole.text[start - 1].strip()))


def _whisper_cue(entry: Object, segment: Cue) -> Cue:
    """What a word does not say of itself, it takes from its segment."""
    if entry.get("timestamp"):
        start, end = entry["timestamp"]
    else:
        times = entry.get("timestamps") or entry
        start, end = times.get("start", times.get("from")), times.get("end", times.get("to"))
    if end is None and "duration" in entry and start is not None:
        end = round(float(start) + float(entry["duration"]), 3)
    confidence = next((entry[key] for key in ("probability", "confidence", "score") if key in entry), None)
    if confidence is None and entry.get("avg_logprob") is not None:
        confidence = math.exp(float(entry["avg_logprob"]))
    return Cue(
        "".join(entry["text"] if "text" in entry else entry["word"]),
        segment.speaker or _name(entry.get("speaker")),
        _number(start, segment.time),
        _number(end, segment.time_end),
        _number(confidence, segment.confidence),
    )


def _slack_chat(entries: list[Object]) -> Chat:
    """From a workspace's export, which has a file for each day of a channel, named by its date."""
    profiles = {each.get("user"): each["user_profile"] for each in entries if each.get("user_profile")}
    names = {user: profile.get("real_name") or profile.get("name") for user, profile in profiles.items()}

    def shown(link: re.Match[str]) -> str:
        """Slack writes a mention as `<@U01>`, and a link as `<address|words>`."""
        target, _, words = link[1].partition("|")
        return words or (f"@{names[target[1:]]}" if target[1:] in names else target.replace("!", "@"))

    written = [each for each in entries if each.get("subtype") in _SLACK_WRITTEN]
    messages = [
        Message(line, str(names.get(each.get("user")) or each.get("username") or each.get("user")))
        for each in written
        for line in html.unescape(_SLACK_LINK.sub(shown, each.get("text") or "")).splitlines()
        if line.strip()
    ]
    return Chat("Slack", messages, len(entries) - len(written))


def _discord_chat(entries: list[Object]) -> Chat:
    """As DiscordChatExporter writes it. The other types of message are announcements."""
    written = [each for each in entries if each["type"] in ("Default", "Reply")]
    messages = [
        Message(
            line, str(each["author"].get("nickname") or each["author"]["name"]), day=each["timestamp"][:10]
        )
        for each in written
        for line in each["content"].splitlines()
        if line.strip()
    ]
    return Chat("Discord", messages, len(entries) - len(written))


def _name(speaker: object) -> str | None:
    return None if speaker is None else str(speaker)


def _number(value: Any, default: float | None = None) -> float | None:
    if value is None:
        return default
    number = seconds(value) if isinstance(value, str) else float(value)
    return number if 0 <= number < math.inf else default


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _json_lines(text: str) -> Iterator[tuple[int | None, Object]]:
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        if not line.strip():
            continue
        try:
            # Joined files keep their byte-order marks.
            record = parse_json(line.strip().removeprefix("\ufeff"))
        except (ValueError, RecursionError):
            raise InputError(f"line {number} is not a whole JSON object, or is cut short") from None
        if not isinstance(record, dict):
            raise InputError(f"line {number} is not a JSON object")
        yield number, record

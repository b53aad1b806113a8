"""CPU time to read a transcript of 18 minutes and of 3 hours, in each format of talk and of table."""

import io
import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import openpyxl
from tasks import meets

import gistree

# A caption of eight words every three seconds.
Captions = list[tuple[int, list[str]]]
_WORDS = (
    "the pump gate river council budget repair we should crews opened closed flood wall of to and".split()
)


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


def timed_rows(captions: Captions) -> str:
    return "start,speaker,text\n" + "".join(f"{at},S{at % 4},{' '.join(words)}.\n" for at, words in captions)


def spreadsheet(captions: Captions) -> bytes:
    book = openpyxl.Workbook()
    for row in [("id", "text"), *((at, " ".join(words)) for at, words in captions)]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


_WRITERS = {
    ".srt": [srt],
    ".vtt": [rolling_vtt],
    ".sbv": [sbv],
    ".ass": [substation],
    ".json": [whisper, amazon, deepgram],
    ".txt": [labelled, youtube, whatsapp, slack],
    ".csv": [timed_rows],
    ".xlsx": [spreadsheet],
}


def seconds_to_read(write: Callable[[Captions], str | bytes], suffix: str, minutes: int) -> float:
    """The best of five."""
    chance = random.Random(0)
    captions = [(at, chance.choices(_WORDS, k=8)) for at in range(0, 60 * minutes, 3)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"talk{suffix}")
        content = write(captions)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        times = []
        for _ in range(5):
            start = time.process_time()
            gistree.read(path)
            times.append(time.process_time() - start)
    return min(times)


def main() -> bool:
    verdicts = []
    for suffix, writers in _WRITERS.items():
        for write in writers:
            short, long = (seconds_to_read(write, suffix, minutes) for minutes in (18, 180))
            name = f"{write.__name__}: {short:.3f} s and {long:.3f} s, times as long"
            verdicts.append(meets(name, long / short, at_most=13))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())

"""CPU time to read a transcript of 18 minutes and of 3 hours, in each format."""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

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


def seconds_to_read(write: Callable[[Captions], str], suffix: str, minutes: int) -> float:
    """The best of five."""
    chance = random.Random(0)
    captions = [(at, chance.choices(_WORDS, k=8)) for at in range(0, 60 * minutes, 3)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"talk{suffix}")
        path.write_text(write(captions))
        times = []
        for _ in range(5):
            start = time.process_time()
            gistree.read(path)
            times.append(time.process_time() - start)
    return min(times)


def main() -> bool:
    verdicts = []
    for write, suffix in (srt, ".srt"), (rolling_vtt, ".vtt"), (whisper, ".json"), (labelled, ".txt"):
        short, long = (seconds_to_read(write, suffix, minutes) for minutes in (18, 180))
        verdicts.append(
            meets(
                f"{write.__name__}: {short:.3f} s and {long:.3f} s, times as long", long / short, at_most=13
            )
        )
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())

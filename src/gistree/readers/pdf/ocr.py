"""The phrases of a scanned page, recognized offline by the models that come with RapidOCR."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from statistics import median
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from tqdm import tqdm

from gistree.readers.file import File
from gistree.readers.pdf.layout import Page
from gistree.readers.pdf.lines import Line

# In pixels. The recognizer would shrink a larger picture to this.
_LONGER_SIDE = 2000
# In points. Each page is measured as if its usual type had this size, since a picture states no true one.
_USUAL_SIZE = 10.0
# The recognizer's confidence in a line, below which it is noise, and below which it is doubtful.
_NOISE, _DOUBTFUL = 0.5, 0.85
# A box is higher or lower by its letters, so only one that differs this much is in another size of type.
_USUAL_HEIGHTS = (0.75, 1.3)
# The recognizer keeps its options and its buffers between calls.
_RECOGNIZER = Lock()


class _Found(NamedTuple):
    """A line of text, with its corners clockwise from the top left."""

    text: str
    corners: Any
    confidence: float

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


def recognized_pages(
    numbers: Sequence[int], picture_of: Callable[[int, int], Image.Image], file: File
) -> Iterator[Page]:
    """`picture_of` is given a page's number, and the pixels that its longer side should have at most."""
    doubtful = []
    # With None, the bar shows only on a terminal.
    disable = None if file.options.progress else True
    for number in tqdm(numbers, desc=file.source.name, unit="page", disable=disable, leave=False):
        picture, lines = _read_upright(picture_of(number, _LONGER_SIDE).convert("RGB"))
        if lines and _confidence(lines) < _DOUBTFUL:
            doubtful.append(str(number))
        yield Page(number, _phrases([line for line in lines if line.confidence >= _NOISE], picture, number))
    pages = "1 page was" if len(numbers) == 1 else f"{len(numbers)} pages were"
    unclear = f"; hard to read: {', '.join(doubtful[:10])}" if doubtful else ""
    file.note("recognized-text", f"{pages} read by OCR, which can mistake words and figures{unclear}")


@cache
def _recognizer() -> Any:
    from rapidocr import RapidOCR

    threads = os.environ.get("OMP_NUM_THREADS", "")
    options = {
        "Global.log_level": "critical",
        "Global.text_score": 0,
        # Its turning of single lines misreads some that are upright, and leaves the page's order reversed.
        "Global.use_cls": False,
        # Processes that share the cores set this limit, which ONNX Runtime does not read for itself.
        "EngineConfig.onnxruntime.intra_op_num_threads": int(threads) if threads.isdecimal() else -1,
    }
    return RapidOCR(params=options)


def _recognize(picture: Image.Image) -> list[_Found]:
    # The detector would enlarge a narrow strip without bound.
    sheet = Image.new("RGB", [max(side, max(picture.size) // 4, 32) for side in picture.size], "white")
    sheet.paste(picture)
    with _RECOGNIZER:
        result = _recognizer()(sheet)
    if not getattr(result, "txts", None):
        return []
    found = map(_Found, map(str.strip, result.txts), result.boxes, result.scores)
    return [line for line in found if line.text and line.height > 0]


def _read_upright(picture: Image.Image) -> tuple[Image.Image, list[_Found]]:
    """A page that lies on its side or its head is turned, and read again."""
    lines = _recognize(picture)
    if sum(line.height for line in lines) > sum(line.width for line in lines):
        # The recognizer reads an upright box as if the page were turned to the left.
        picture = picture.rotate(90 if _confidence(lines) >= _DOUBTFUL else 270, expand=True)
        return picture, _recognize(picture)
    if lines and _confidence(lines) < _DOUBTFUL:
        turned = picture.rotate(180)
        return max((picture, lines), (turned, _recognize(turned)), key=lambda each: _confidence(each[1]))
    return picture, lines


def _confidence(lines: list[_Found]) -> float:
    return sum(line.confidence for line in lines) / max(len(lines), 1)


def _phrases(lines: list[_Found], picture: Image.Image, page: int) -> list[Line]:
    """Measured in points, on a page that is turned back by its skew."""
    if not lines:
        return []
    widest = sorted(lines, key=lambda line: line.width)[len(lines) // 2 :]
    skew = median(math.atan2(*(line.corners[1] - line.corners[0])[::-1]) for line in widest)
    usual_height = median(line.height for line in widest)
    scale = _USUAL_SIZE / usual_height
    straighten = scale * np.array([[math.cos(skew), -math.sin(skew)], [math.sin(skew), math.cos(skew)]])
    usual_pitch = median(line.width / len(line.text) for line in widest)
    phrases = []
    for line in lines:
        # Height and the width of the letters must agree that the type is larger or smaller.
        ratio = median([1, line.height / usual_height, line.width / len(line.text) / usual_pitch])
        ratio = 1 if _USUAL_HEIGHTS[0] < ratio < _USUAL_HEIGHTS[1] else round(ratio, 1)
        size = max(_USUAL_SIZE * ratio, 1)
        xs, ys = (line.corners @ straighten).T
        baseline = float(ys.mean()) + size / 3
        depth = baseline / (scale * picture.height)
        left, right = float(xs.min()), float(xs.max())
        confidence = round(float(line.confidence), 3)
        phrases.append(
            Line(line.text, page, left, right, baseline, depth, size, False, False, confidence=confidence)
        )
    return phrases

"""Passages into blocks: a paragraph flows on across columns and pages, past whatever interrupts it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gistree.document.blocks import Body, Mark
from gistree.readers.pdf.asides import CAPTION
from gistree.readers.pdf.joints import Joints
from gistree.readers.pdf.lines import BULLET, CELL_BREAK
from gistree.readers.pdf.norms import Norms, is_same_size
from gistree.readers.pdf.passages import Passage, ends_clause

_BULLET = re.compile(rf"^(?:{BULLET}|[-–*] |\(?(?:\d{{1,2}}|[a-z]|[ivx]{{1,4}})[.)] ) ?(?=\S)")


def body_of(passages: list[Passage], norms: Norms) -> Body:
    joints = Joints(line.text for passage in passages for line in passage.lines)
    body = Body()
    for block in _blocks(passages, norms):
        _write(block, joints, body)
    return body


def _blocks(passages: list[Passage], norms: Norms) -> Iterator[list[Passage]]:
    """What interrupts a paragraph comes after it."""
    block: list[Passage] = []
    asides: list[Passage] = []
    for passage in passages:
        if passage.kind in ("table", "code"):
            asides.append(passage)
        elif block and _continues(block[-1], passage, asides[-20:], norms):
            block.append(passage)
        else:
            yield from filter(None, [block, *([aside] for aside in asides)])
            block, asides = [passage], []
    yield from filter(None, [block, *([aside] for aside in asides)])


def _continues(before: Passage, after: Passage, asides: list[Passage], norms: Norms) -> bool:
    end, start = before.last, after.first
    if not (before.is_prose and after.kind == "paragraph" and is_same_size(end.size, start.size)):
        return False
    if start.page > end.page + 3:
        return False
    between = [each for each in asides if (each.first.page, each.first.baseline) > (end.page, end.baseline)]
    is_moved = start.page > end.page or start.baseline < end.baseline
    is_interrupted = is_moved or any(CAPTION.match(each.text) for each in between)
    is_full = end.width > 0.75 * (before.width if len(before.lines) > 1 else norms.measure)
    if start.text[0].islower():
        # Past a formula or a listing, the words on its two sides would make a sentence that nobody wrote.
        return (is_interrupted and is_full) or not (between or ends_clause(end.text))
    return is_interrupted and is_full and not ends_clause(end.text)


def _write(block: list[Passage], joints: Joints, body: Body) -> None:
    kind = block[0].kind
    lines = [line for passage in block for line in passage.lines]
    if kind in ("table", "code"):
        body.add(kind, "\n".join(line.text for line in lines), Mark(0, page=lines[0].page))
        return
    # Within prose, a wide gap is only loose justification.
    texts = [line.text.replace(CELL_BREAK, " ") if line.cells > 1 else line.text for line in lines]
    texts[0] = _BULLET.sub("", texts[0]) if kind == "item" else texts[0]
    ends = [*(joints.between(*pair) for pair in pairwise(texts)), (texts[-1], "")]
    body.add(kind, ends[0][0], Mark(0, page=lines[0].page))
    for (above, line), ((_, joint), (text, _)) in zip(pairwise(lines), pairwise(ends), strict=True):
        body.extend(joint, text, Mark(0, page=line.page) if line.page != above.page else None)

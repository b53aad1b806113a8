"""The documents on a page, each with as much of its text as the page may hold."""

import os
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gistree.document.blocks import Block
from gistree.errors import Notice
from gistree.printable import printable, printable_line
from gistree.summary import DocumentInfo, document_dict
from gistree.text.collection import Collection
from gistree.text.layout import find_blocks

_MOST_NAMED = 100
# In characters: the whole sources of one page, and what each takes besides its text.
_MOST_EMBEDDED, _OVERHEAD = 5_000_000, 200
_LONGEST_WORD = 20


class Span(NamedTuple):
    document: int
    start: int
    end: int


def sources(
    collection: Collection,
    infos: Sequence[DocumentInfo],
    excerpts: Iterable[Span],
    named: Container[int],
    whole: bool,
    notices: list[Notice],
) -> dict[int, dict[str, Any]]:
    """The documents by number: `whole` while they fit, else their excerpts, else only names.

    Of the documents with no text in the page, the first hundred are there, and those that must be `named`.
    """
    spans = defaultdict(list)
    for span in excerpts:
        spans[span.document].append(span)
    room, names = _MOST_EMBEDDED, short_names([info.source for info in infos])
    entries: dict[int, dict[str, Any]] = {}
    for number in dict.fromkeys([*spans, *range(len(infos))]):
        length = len(collection.documents[number].text)
        if is_whole := whole and length + _OVERHEAD <= room:
            room -= length + _OVERHEAD
        elif number >= _MOST_NAMED and number not in spans and number not in named:
            continue
        known = document_dict(infos[number]) | {"source": names[number]}
        facts = {name: printable_line(str(fact)) for name, fact in known.items() if fact}
        held = [Span(number, 0, length)] if is_whole else spans[number]
        entries[number] = facts | {
            "length": length,
            "whole": is_whole,
            "passages": list(_passages(collection, number, _merged(held))) if held else [],
        }
    if whole and (left := len(infos) - sum(entry["whole"] for entry in entries.values())):
        message = f"the input is large, so {left:,} of its {len(infos):,} documents are not here in full"
        notices.append(Notice("sources-left-out", message))
    return dict(sorted(entries.items()))


def short_names(paths: Sequence[str]) -> list[str]:
    """Without the folder that they are all in."""
    shared = os.path.commonprefix([path.rstrip("/\\") for path in paths])  # noqa: RUF071
    folder = max(shared.rfind("/"), shared.rfind("\\")) + 1
    return [path[folder:] for path in paths]


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1] or path


def around(sentence: Span, reach: int, text: str) -> Span:
    """The sentence with `reach` characters on each side, less any broken word."""
    start, end = max(sentence.start - reach, 0), min(sentence.end + reach, len(text))
    starts = range(start, min(start + _LONGEST_WORD, sentence.start + 1))
    ends = range(end, max(end - _LONGEST_WORD, sentence.end - 1), -1)
    return Span(
        sentence.document,
        next((each for each in starts if not text[each - 1 : each].strip()), start),
        next((each for each in ends if not text[each : each + 1].strip()), end),
    )


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end + 1:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged


def _passages(collection: Collection, number: int, spans: list[Span]) -> Iterator[dict[str, Any]]:
    """What the spans hold of each block. One that follows or precedes missing text says so."""
    text, blocks, passed = collection.documents[number].text, _blocks(collection, number), 0
    last = len(text[: blocks[-1].end].rstrip()) if blocks else 0
    for span in spans:
        while passed < len(blocks) and blocks[passed].end <= span.start:
            passed += 1
        held = []
        for place in range(passed, len(blocks)):
            block = blocks[place]
            if block.start >= span.end:
                break
            start, end = max(block.start, span.start), min(block.end, span.end)
            passage = {"start": start, "end": end, "kind": block.kind, "text": printable(text[start:end])}
            held.append(passage | ({"speaker": printable_line(block.speaker)} if block.speaker else {}))
        if held:
            held[0]["afterGap"] = span.start > blocks[0].start
            held[-1]["beforeGap"] = span.end < last
        yield from held


def _blocks(collection: Collection, number: int) -> Sequence[Block]:
    document = collection.documents[number]
    if document.blocks is not None:
        return document.blocks
    text = document.text.replace("\r\n", " \n").replace("\r", "\n")
    return list(find_blocks(text, collection.languages[number]))

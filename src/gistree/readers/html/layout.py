"""A tree's text, in the passages that a browser would show."""

import re
from typing import Literal, NamedTuple

from lxml import etree

from gistree.document.blocks import BlockKind
from gistree.readers.html.parsing import Element
from gistree.readers.passages import Passage, row_passages, tidy

_BLOCKS = frozenset(
    "html body address article aside blockquote center dd details dialog dir div dl dt fieldset figure"
    " figcaption caption footer form header hgroup hr main menu nav ol p section summary table tbody tfoot"
    " thead tr td th ul li pre h1 h2 h3 h4 h5 h6".split()
)
_KINDS: dict[str, BlockKind] = {"li": "item", "pre": "code", "td": "paragraph", "p": "paragraph"}
_HEADING = re.compile("h[1-6]")
_WORD_LIST = re.compile(r"mso-list:\s*l\d|MsoList")
_WRAP_IN_CHINESE = re.compile(r"(?<=[\u2e80-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u2e80-\u9fff\uff00-\uffef])")


class Run(NamedTuple):
    """A stretch of text between two tags, and where lxml keeps it."""

    text: str
    element: Element
    side: Literal["text", "tail"]


class Place(NamedTuple):
    """A passage's longest run, and the innermost named division of the page around it."""

    run: Run
    box: Element


class Layout:
    """A passage's `place` is an index into `places`."""

    def __init__(self, page: Element) -> None:
        self.passages: list[Passage] = []
        self.places: list[Place] = []
        self._runs: list[Run] = []
        self._kinds: list[BlockKind] = ["paragraph"]
        self._boxes: list[Element] = [page]
        # For each open row, where in `passages` its cells start.
        self._rows: list[list[int]] = []
        self._links = self._linked = self._quoted = 0
        for event, element in etree.iterwalk(page, events=("start", "end")):
            if event == "start":
                self._open(element)
            else:
                self._close(element)
                if element is not page:
                    self._add(element, "tail")
        self._end_passage()

    def _open(self, element: Element) -> None:
        tag = element.tag
        if tag in _BLOCKS:
            self._end_passage()
            self._kinds.append(_kind(element, self._kinds[-1]))
            self._boxes.append(element if _is_box(element) else self._boxes[-1])
        if tag == "br":
            self._runs.append(Run("\n", element, "tail"))
        elif tag == "tr":
            self._rows.append([len(self.passages)])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(len(self.passages))
        self._links += _is_link(element)
        self._quoted += tag == "blockquote"
        self._add(element, "text")

    def _close(self, element: Element) -> None:
        if element.tag in _BLOCKS:
            self._end_passage()
            self._kinds.pop()
            self._boxes.pop()
        if element.tag == "tr":
            starts = self._rows.pop()
            cells = [self.passages[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
            self.passages[starts[0] :] = row_passages(cells)
        self._links -= _is_link(element)
        self._quoted -= element.tag == "blockquote"

    def _add(self, element: Element, side: Literal["text", "tail"]) -> None:
        if text := getattr(element, side):
            if self._kinds[-1] != "code":
                text = _WRAP_IN_CHINESE.sub("", text).replace("\n", " ")
            self._runs.append(Run(text, element, side))
            self._linked += len("".join(text.split())) if self._links else 0

    def _end_passage(self) -> None:
        kind, text = self._kinds[-1], "".join(run.text for run in self._runs)
        text = text.rstrip().lstrip("\n") if kind == "code" else tidy(text)
        if text:
            linked = self._linked / len("".join(text.split()))
            self.passages.append(Passage(kind, text, linked, self._quoted, len(self.places)))
            longest = max(self._runs, key=lambda run: len(run.text.strip()))
            self.places.append(Place(longest, self._boxes[-1]))
        self._runs, self._linked = [], 0


def _is_box(element: Element) -> bool:
    is_named = element.get("class") or element.get("id")
    return element.tag in ("article", "main", "form", "td") or bool(
        is_named and element.tag in ("div", "section")
    )


def _is_link(element: Element) -> bool:
    return element.tag == "a" and element.get("href") is not None


def _kind(element: Element, outer: BlockKind) -> BlockKind:
    if _HEADING.fullmatch(element.tag) or element.get("class") == "MsoTitle":
        return "heading"
    if _WORD_LIST.search(f"{element.get('class')} {element.get('style')}"):
        return "item"
    # A paragraph in a list item is part of the item; one in a heading shows that it was never closed.
    return outer if element.tag == "p" and outer == "item" else _KINDS.get(element.tag, outer)

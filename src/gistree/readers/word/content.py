"""A document's passages. They are read from its XML, as python-docx skips insertions and content controls."""

import re
from collections.abc import Iterator

from docx.document import Document as WordFile

from gistree.document.blocks import BlockKind
from gistree.document.punctuation import ends_sentence
from gistree.readers.passages import Passage, row_passages, tidy
from gistree.readers.word.styles import Element, Styles, W, setting

# A fallback repeats what stands beside it, for older programs.
_LEFT_OUT = {
    W + "del",
    W + "moveFrom",
    W + "rt",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_CONTENTS_ENTRY = re.compile(r"(?:\t|\.{4} ?)\d{1,4}$")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d[\d.-]{0,6}?(?:[:.]| [–—-]) ")
_LONGEST_HEADING = 80


class Content:
    """`title` is the first paragraph in the Title style."""

    def __init__(self, word: WordFile) -> None:
        self.title: str | None = None
        self._styles = Styles(word.styles.element)
        self.passages = list(self._passages(word.element.body, in_cell=False))

    def _passages(self, parent: Element, *, in_cell: bool) -> Iterator[Passage]:
        runs: list[Element] = []
        blocks = list(_find(parent, "p", "tr"))
        for block in blocks:
            if block.tag == W + "tr":
                yield from row_passages(
                    [list(self._passages(cell, in_cell=True)) for cell in _find(block, "tc")]
                )
                continue
            runs += [
                run
                for run in _find(block, "r")
                if not any(_is_on(run, each) for each in ("vanish", "strike"))
            ]
            # Where the end of a paragraph is deleted, it runs on into the next.
            if setting(block, "pPr/rPr/del") is None or block is blocks[-1]:
                yield from self._paragraph(block, runs, in_cell)
                for box in (box for run in runs for box in _find(run, "txbxContent")):
                    yield from self._passages(box, in_cell=in_cell)
                runs = []

    def _paragraph(self, paragraph: Element, runs: list[Element], in_cell: bool) -> Iterator[Passage]:
        role, raw = self._styles.role(paragraph), "".join(map(_text, runs))
        text = raw.rstrip() if role == "code" else tidy(raw)
        if not text or role == "furniture" or _CAPTION.match(text) or _is_contents_entry(paragraph, raw):
            return
        if role == "title":
            self.title = self.title or text
        kind: BlockKind = "heading" if role == "title" else role
        if kind == "paragraph" and not in_cell and _looks_like_heading(text, runs):
            kind = "heading"
        # Contracts and reports give whole clauses the style of a heading, for its numbering.
        is_clause = role == "heading" and len(text) > 2 * _LONGEST_HEADING and ends_sentence(text)
        yield Passage("paragraph" if is_clause else kind, text)


def _find(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names, through whatever wraps them."""
    tags = [W + name for name in names]
    for child in parent:
        if child.tag in tags:
            yield child
        elif len(child) and child.tag not in _LEFT_OUT and not _is_generated(child):
            yield from _find(child, *names)


def _is_generated(element: Element) -> bool:
    """A table of contents, or the prompt in a content control that nobody filled in."""
    return element.tag == W + "sdt" and (
        setting(element, "sdtPr/docPartObj/docPartGallery") in ("Table of Contents", "Bibliographies")
        or setting(element, "sdtPr/showingPlcHdr") == "1"
    )


def _text(run: Element) -> str:
    parts = _find(run, "t", "tab", "ptab", "br", "cr", "noBreakHyphen", "txbxContent")
    return "".join(
        part.text or "" if part.tag == W + "t" else _CHARACTERS.get(part.tag, "") for part in parts
    )


def _is_on(run: Element, switch: str) -> bool:
    return setting(run, f"rPr/{switch}") in ("1", "true", "on")


def _is_contents_entry(paragraph: Element, text: str) -> bool:
    if not _CONTENTS_ENTRY.search(text[-10:]):
        return False
    links = (link.get(W + "anchor", "") for link in paragraph.iter(W + "hyperlink"))
    fields = (field.text or "" for field in paragraph.iter(W + "instrText"))
    return "...." in text or any("_Toc" in target for target in [*links, *fields])


def _looks_like_heading(text: str, runs: list[Element]) -> bool:
    """Many people make a line bold instead of giving it a style."""
    is_short = len(text) <= _LONGEST_HEADING and "\n" not in text and not ends_sentence(text)
    return is_short and all(_is_on(run, "b") for run in runs if _text(run).strip())

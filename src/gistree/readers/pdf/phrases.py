"""From PDFium's letters to phrases: words side by side, up to a gap wide enough to be a gutter.

Positions are in points from the top left of the page, as its text is read.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import addressof, c_double, c_int, c_ushort, create_string_buffer
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pypdfium2 import raw

from gistree.readers.notation import grouped, is_note_mark, raised
from gistree.readers.pdf.lines import Line

UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

_ACCENTS = dict(zip("´¨ˆ˜ˇ˘˚", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([aeiouyıncszrgAEIOUCSZ])")
_STRAY_ACCENT = re.compile(" ?[¨ˇ˘˚]")
# Ligatures, joined Arabic letters, and radicals that fonts give for Chinese characters of the same look.
_COMPOSED = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]")
_MEANINGLESS = r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]"
_SYMBOL_BULLET = re.compile(rf"^{_MEANINGLESS}(?= |$)")
_UNSEEN = re.compile(
    rf"{_MEANINGLESS}|[\u200b\ufeff\uffff]|\xad(?!$)|^\xad|(?<=[{UNSPACED}]) (?=[{UNSPACED}])"
)
_LINE_END_HYPHEN = re.compile("[\ufffe\x02\u2010]")

# A gap of this many ems may be a gutter or part two cells.
WIDE_GAP = 0.8

Box = tuple[float, float, float, float]

# PDFium writes a hyphen at a line's end as U+FFFE or U+0002, with no line break after it.
_PDFIUM_WORD = re.compile(r"[^\s\ufffe\x02]+[\ufffe\x02]?|[\ufffe\x02]")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?:ital)?$|cmbx|sfbx|[.-]b$|-bd|simhei", re.I)
_FIXED = re.compile(rb"courier|mono(?!type)|monl|consol|menlo|typewriter|cm\w{0,2}tt|sftt|txtt", re.I)
_DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]

# What raised figures are a power of: a number other than a year, a variable, a unit or a formula in brackets.
_BASE = re.compile(
    r"(?:(?<!\d)(?!(?:1[5-9]|20)\d\d$)\d+|\([^()]*[+−/=][^()]*\)|(?<![A-Za-z'’])(?:[A-Za-zα-ω]|[ckmdnµμ]m|[nm]s"
    r"|ft|in|yd|mi|sec|mc|[kmM]?Hz|sin|cos|tan|log|(?:kilo|centi|milli)?met(?:re|er)s?|feet|inch(?:es)?|miles?))$"
)
# No note mark has a sign, as a negative power or an ion's charge does.
_SIGNED = re.compile(r"[-–−+][\d.]*|\d[-–−+]")
_ELEMENT = re.compile(r"[A-Z][a-z]?(?![a-z])")


def mended(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _UNSEEN.sub("", _SYMBOL_BULLET.sub("•", _LINE_END_HYPHEN.sub("-", text)))
    # TeX prints the stroke of "≠" before the "=".
    text = re.sub("\u0338 ?(\\S)", lambda found: unicodedata.normalize("NFC", f"{found[1]}\u0338"), text)
    text = re.sub(r"(?<=\d) ?◦", "°", text)
    text = _COMPOSED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _STRAY_ACCENT.sub("", _ACCENTED.sub(_with_accent, text)).strip()


def _with_accent(found: re.Match[str]) -> str:
    """TeX prints an accent and then the letter beneath it."""
    return unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])


class Style(NamedTuple):
    size: float
    baseline: float
    # The baseline as a share of the page's height.
    depth: float
    bold: bool
    fixed_width: bool
    # None for slanted text, such as a watermark.
    direction: tuple[int, int] | None


@dataclass(slots=True)
class Run:
    text: str
    left: float
    right: float
    style: Style
    after_space: bool

    def gap_to(self, following: "Run") -> float:
        if following.left < self.left and RIGHT_TO_LEFT.search(self.text + following.text):
            return self.left - following.right
        return following.left - self.right


def runs_of(handle: Any, page: Box) -> list[Run]:
    """In the order of the file. Text that runs across the rest is a stamp or a label, and is left out."""
    text = _TextPage(handle, page)
    runs: list[Run] = []
    for word in text.words():
        last = runs[-1] if runs else None
        if last and last.style == word.style and abs(last.gap_to(word)) < WIDE_GAP * word.style.size:
            last.text += f" {word.text}" if word.after_space else word.text
            last.left, last.right = min(last.left, word.left), max(last.right, word.right)
        elif word.style.direction:
            runs.append(word)
    lengths: Counter[tuple[int, int] | None] = Counter()
    for run in runs:
        lengths[run.style.direction] += len(run.text)
    main = max(lengths, key=lengths.__getitem__, default=None)
    return [run for run in runs if run.style.direction == main]


class _TextPage:
    """Asks PDFium about the ends of words only, and about each text object once."""

    def __init__(self, handle: Any, page: Box) -> None:
        self._handle, self._page = handle, page
        self._styles: dict[int, Style] = {}
        self._box = raw.FS_RECTF()

    def words(self) -> Iterator[Run]:
        text = self._characters()
        for word in _PDFIUM_WORD.finditer(text):
            for start, end, style in self._stretches(*word.span()):
                edges = self._edges(start, style) + self._edges(end - 1, style)
                run = Run(text[start:end], min(edges), max(edges), style, text[start - 1 : start] == " ")
                if self._is_on_page(run):
                    yield run

    def _is_on_page(self, run: Run) -> bool:
        """PDFium also gives the text that is cropped away."""
        left, bottom, right, top = self._page
        x, y = run.style.direction or (1, 0)
        start, end = sorted((x * left + y * bottom, x * right + y * top))
        return 0 <= run.style.depth <= 1.01 and run.right > start and run.left < end

    def _characters(self) -> str:
        """One for each of PDFium's indices."""
        count = max(raw.FPDFText_CountChars(self._handle), 0)
        units = (c_ushort * (2 * count + 1))()
        raw.FPDFText_GetText(self._handle, 0, count, units)
        text = bytes(units).decode("utf-16-le", "replace").rstrip("\0")
        if len(text) == count:
            return text
        # The text in bulk skips characters that have no meaning in Unicode.
        codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join(chr(code if code < 0x110000 else 0) for code in codes)

    def _stretches(self, start: int, end: int) -> list[tuple[int, int, Style]]:
        """A word, cut where its style changes. One of many letters may be a whole line of Chinese."""
        style = self._style(start)
        if end - start <= 12 and style == self._style(end - 1):
            return [(start, end, style)]
        middle = (start + end) // 2
        return self._stretches(start, middle) + self._stretches(middle, end)

    def _edges(self, index: int, style: Style) -> tuple[float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        x, y = style.direction or (1, 0)
        return x * box.left + y * box.bottom, x * box.right + y * box.top

    def _style(self, index: int) -> Style:
        owner = raw.FPDFText_GetTextObject(self._handle, index)
        key = addressof(owner.contents) if owner else 0
        if key not in self._styles:
            self._styles[key] = self._measure(index)
        return self._styles[key]

    def _measure(self, index: int) -> Style:
        matrix, x, y, font = raw.FS_MATRIX(), c_double(), c_double(), create_string_buffer(128)
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        raw.FPDFText_GetFontInfo(self._handle, index, font, len(font), c_int())
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        along, up = direction = _DIRECTIONS[round(turns) % 4]
        left, bottom, right, top = self._page
        first, last = sorted((up * left - along * bottom, up * right - along * top))
        baseline = up * x.value - along * y.value - first
        return Style(
            # Bitmap fonts state no true size.
            size=round(size, 1) if size > 1.5 else 10,
            baseline=round(baseline, 1),
            depth=round(baseline / (last - first or 1), 3),
            bold=bool(_BOLD.search(font.value)),
            fixed_width=bool(_FIXED.search(font.value)),
            direction=direction if abs(turns - round(turns)) < 0.1 else None,
        )


def phrases_of(runs: list[Run], page: int) -> list[Line]:
    return [phrase for group in _groups(_with_formulas(runs)) if (phrase := _phrase(group, page)).text]


def _with_formulas(runs: list[Run]) -> list[Run]:
    """With each numerator and the denominator below it as one run, in line with the text before them."""
    merged: list[Run] = []
    for run in runs:
        merged.append(run)
        if len(merged) > 2 and _is_fraction(*merged[-3:]):
            before, top, bottom = merged[-3:]
            text = f"{grouped(top.text)}/{grouped(bottom.text)}"
            left, right = min(top.left, bottom.left), max(top.right, bottom.right)
            merged[-2:] = [Run(text, left, right, before.style, after_space=True)]
        elif len(merged) > 1 and merged[-2].text == "√":
            # TeX hangs a root sign from a baseline above the line.
            merged[-2].style = run.style
    return merged


def _is_fraction(before: Run, top: Run, bottom: Run) -> bool:
    """A power over an index is stacked too, but touches its base."""
    line, size = before.style.baseline, before.style.size
    is_stacked = (
        line - size < top.style.baseline < line - size / 6 < line < bottom.style.baseline < line + size
    )
    is_centred = abs(top.left + top.right - bottom.left - bottom.right) < size / 4
    gap = min(before.gap_to(top), before.gap_to(bottom))
    return is_stacked and is_centred and size / 12 < gap < WIDE_GAP * size


def _groups(runs: list[Run]) -> Iterator[list[Run]]:
    group: list[Run] = []
    for run in runs:
        if len(group) == 1 and _is_drop_cap(group[0], run):
            group[0] = replace(group[0], style=run.style)
            run = replace(run, after_space=False, left=group[0].right)
        elif group and not _follows(group[-1], run):
            yield group
            group = []
        group.append(run)
    if group:
        yield group


def _follows(last: Run, run: Run) -> bool:
    size = max(last.style.size, run.style.size)
    is_level = abs(run.style.baseline - last.style.baseline) < 0.7 * size
    return is_level and -2 * size < last.gap_to(run) < WIDE_GAP * size


def _is_drop_cap(cap: Run, run: Run) -> bool:
    return (
        len(cap.text) == 1
        and cap.text.isupper()
        and cap.style.size > 1.8 * run.style.size
        and 0 <= cap.style.baseline - run.style.baseline < cap.style.size
        and abs(run.left - cap.right) < run.style.size
    )


def _phrase(runs: list[Run], page: int) -> Line:
    longest = max(runs, key=lambda run: len(run.text) * run.style.size**3)
    style, text = longest.style, ""
    for before, run, after in zip([runs[0], *runs], runs, [*runs[1:], None], strict=False):
        widest_kerning = 0.05 if run.after_space and run.text[0] not in ",.;:)" else 0.2
        space = " " if text and before.gap_to(run) > widest_kerning * style.size else ""
        is_raised = run.style.size < 0.9 * style.size and style.baseline - run.style.baseline > style.size / 6
        if not is_raised:
            text += space + run.text
        elif (
            space and run.text.isdecimal() and after and not after.after_space and _ELEMENT.match(after.text)
        ):
            text += space + raised(run.text)  # An isotope, such as ¹⁴C.
        elif text and (_BASE.search(text[-30:]) or _SIGNED.fullmatch(run.text)):
            text += raised(run.text, text[-2:])
        elif not is_note_mark(run.text):
            text += space + run.text
    worded = [run.style for run in runs if any(map(str.isalpha, run.text))] or [style]
    return Line(
        text=mended(text),
        page=page,
        left=min(run.left for run in runs),
        right=max(run.right for run in runs),
        baseline=style.baseline,
        depth=style.depth,
        size=style.size,
        bold=all(each.bold for each in worded),
        fixed_width=all(each.fixed_width for each in worded),
    )

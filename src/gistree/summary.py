"""What comes out."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from gistree.errors import Notice
from gistree.printable import ShownAsPrinted, printable_line
from gistree.version import __version__

_ALWAYS_PRESENT = ("title", "date", "parent", "part")
# How many differing figures are shown under a line, and how many characters on either side of each.
_MOST_FIGURES, _AROUND = 2, 35


@dataclass(frozen=True, kw_only=True)
class DocumentInfo:
    """A document that was summarized, without its text.

    Attributes:
        source: What citations call it: its id, else its path, else its index.
        language: Its code, such as "en", as given or detected.
        title, date, author, group: Those of the `Document`.
    """

    source: str
    title: str | None
    date: datetime.date | None
    language: str
    author: str | None = None
    group: str | None = None


@dataclass(frozen=True, kw_only=True)
class Part:
    """A group of a summary's lines, such as a section of a report or one story of a pile.

    Attributes:
        heading: The source's own, or else a title, a date or key phrases. It is never a made-up sentence.
        kind: What the lines have in common. The last three kinds are those of minutes.
    """

    heading: str
    kind: Literal["section", "story", "topic", "date", "decisions", "actions", "open"]


@dataclass(frozen=True, kw_only=True)
class Citation:
    """A place in a document. What its format does not tell, such as the page of a web page, is None.

    Attributes:
        document: Its index in the summary's `documents`.
        source: The document's id, else its path, else that index.
        start, end: Offsets into `Document.text`, in code points.
        spans: The start and end of each piece of a sentence that something interrupts; empty for any other.
        line, page: Where it starts in the file, counted from 1.
        speaker: Who said or wrote it, in a transcript, chat or thread.
        time, time_end: When it was said, in seconds from the start of the recording.
        metadata: The document's own.
    """

    document: int
    source: str
    start: int
    end: int
    spans: tuple[tuple[int, int], ...] = ()
    line: int | None = None
    page: int | None = None
    speaker: str | None = None
    time: float | None = None
    time_end: float | None = None
    metadata: Mapping[str, Any] | None = field(default=None, hash=False)


@dataclass(frozen=True, kw_only=True)
class Excerpt(Citation):
    """A sentence that is shown under a line, with the fields of a `Citation`.

    Attributes:
        text: The sentence, word for word.
        figure: In a line's `differs`, the figure that differs, as it is written.
    """

    text: str
    figure: str | None = None


@dataclass(frozen=True, kw_only=True)
class Sentence(Citation):
    """A line of the outline, with the fields of a `Citation` for where it stands in its source.

    Attributes:
        text: Word for word, with single spaces.
        tidy: The text less its fillers, stutters and citation marks, where that differs.
        number, parent: Its place in the outline, such as "1.2", and that of the line above it, or None.
        part: An index into the summary's `parts`, or None.
        rank, score: The order of picking, from 1, and the method's own score.
        concepts: The words and phrases that earned it its place, for a method that scores those.
        ties: The words that it shares with its parent.
        headings, section: The headings above it in its document, outermost first; and the nearest of them.
        cells: For a table's row, each column's name with the row's value in it.
        owner, due: Who is to do an action, and by when, in the words that were said.
        confidence, acoustics: For speech, the recognizer's confidence from 0 to 1, and how it sounded.
        cut: Whether it was cut short to fill the length.
        also: The other places that say the same.
        when: The ISO date of what it tells, as exact as the text is: "2031-03-05", "2031-03" or "2031".
        differs: Sentences of other documents that give another figure for the same thing, the latest first.
        was: The known sentence that it is a changed version of. Its `document` counts among the known ones.
    """

    text: str
    tidy: str | None = None
    number: str
    parent: str | None
    part: int | None = None
    rank: int
    score: float
    concepts: tuple[str, ...] = ()
    ties: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    section: str | None = None
    cells: tuple[tuple[str, str], ...] = ()
    owner: str | None = None
    due: str | None = None
    confidence: float | None = None
    acoustics: Mapping[str, float] | None = field(default=None, hash=False)
    cut: bool = False
    also: tuple[Citation, ...] = ()
    when: str | None = None
    differs: tuple[Excerpt, ...] = ()
    was: Excerpt | None = None

    @property
    def depth(self) -> int:
        """1 for a top-level line."""
        return self.number.count(".") + 1


@dataclass(frozen=True, kw_only=True)
class Summary(ShownAsPrinted):
    """Sentences in reading order, with where they came from and how they were chosen.

    Printing it gives the numbered outline with citations, and `text` gives the sentences alone.

    Attributes:
        sentences: The lines. Each stands after its parent.
        parts: The groups that the lines fall into; empty if the outline is undivided.
        documents: All that were given, whether or not a line comes from them.
        method, settings, query: How it was made, with every setting of the method.
        language: The code of the language that most of the text is in.
        notices: What was skipped or guessed; and for an empty summary, the reason.
    """

    sentences: tuple[Sentence, ...]
    parts: tuple[Part, ...] = ()
    documents: tuple[DocumentInfo, ...]
    method: str
    settings: Mapping[str, Any]
    language: str
    query: str | None = None
    notices: tuple[Notice, ...] = ()

    @property
    def text(self) -> str:
        """The sentences alone, one a line."""
        return "\n".join(sentence.text for sentence in self.sentences)

    @cached_property
    def has_several_dates(self) -> bool:
        """Whether its documents were written on more than one day."""
        return len({document.date for document in self.documents} - {None}) > 1

    def __str__(self) -> str:
        rows = []
        for heading, lines in runs_of(self):
            if heading:
                rows.append(heading)
            for line in lines:
                indent, text = "  " * (line.depth - 1), f"{said(line)}{date_note(line, self)} [{cite(line)}]"
                rows.append(indent + printable_line(f"{line.number} {text}"))
                rows += [f"{indent}  {remark}" for remark in changes(line, self)]
        return "\n".join(rows)

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain data, as `--format json` prints it."""
        return {
            "text": self.text,
            "method": self.method,
            "settings": dict(self.settings),
            "language": self.language,
            "query": self.query,
            "version": __version__,
            "notices": [asdict(notice) for notice in self.notices],
            "documents": list(map(document_dict, self.documents)),
            "parts": [asdict(part) for part in self.parts],
            "sentences": [sentence_dict(sentence) for sentence in self.sentences],
        }


def runs_of(summary: Summary) -> Iterator[tuple[str | None, list[Sentence]]]:
    """The lines that stand together, each run with its part's heading, ready to print."""
    for part, lines in groupby(summary.sentences, lambda line: line.part):
        yield None if part is None else printable_line(summary.parts[part].heading), list(lines)


def cite(place: Citation) -> str:
    """Such as `notes.md:12`, `report.pdf, p. 3` or `call.vtt, 12:04`."""
    if place.page:
        return f"{place.source}, p. {place.page}"
    if place.line:
        return f"{place.source}:{place.line}"
    return place.source if place.time is None else f"{place.source}, {clock(place.time)}"


def said(sentence: Sentence) -> str:
    """The tidy text, after its time and speaker where they are known: `[12:04] Chair: We start.`"""
    time = "" if sentence.time is None else f"[{clock(sentence.time)}] "
    speaker = f"{speaker_name(sentence.speaker)}: " if sentence.speaker else ""
    return time + speaker + (labelled_cells(sentence.cells) or sentence.tidy or sentence.text)


def labelled_cells(cells: tuple[tuple[str, str], ...]) -> str:
    """Such as `Plan: Team; Price: 40 euros`."""
    return "; ".join(f"{column}: {value}" if column else value for column, value in cells if value)


def date_note(line: Sentence, summary: Summary) -> str:
    """Such as ` (2031-03-05)`, where documents of several dates are summarized and no heading says it."""
    part = None if line.part is None else summary.parts[line.part]
    written = summary.documents[line.document].date
    date = line.when or str(written or "")
    if not date or not summary.has_several_dates or (part and part.heading == date):
        return ""
    return f" ({line.when})" if line.when else f" (as of {written})"


def changes(line: Sentence, summary: Summary) -> list[str]:
    """What the line was before, and briefly the figures that other sources give. Ready to print."""
    remarks = [f"was: {line.was.text} ({cite(line.was)})"] if line.was else []
    others = other_figures(line)
    for other in others[:_MOST_FIGURES]:
        written = summary.documents[other.document].date
        place = f"{cite(other)}, {written}" if written else cite(other)
        remarks.append(f"differs: {_around_figure(other)} ({place})")
    if len(others) > _MOST_FIGURES:
        remarks[-1] += f", and {len(others) - _MOST_FIGURES} more"
    return list(map(printable_line, remarks))


def other_figures(line: Sentence) -> list[Excerpt]:
    """Of the places that differ, one for each figure."""
    return list({other.figure: other for other in reversed(line.differs)}.values())[::-1]


def split_at_figure(excerpt: Excerpt) -> tuple[str, str, str]:
    """The text before its figure, the figure, and the text after it."""
    figure = re.escape(excerpt.figure or "")
    whole = re.search(rf"(?<![\d.,]){figure}(?![.,]?\d)", excerpt.text)
    start, end = whole.span() if whole else (0, 0)
    return excerpt.text[:start], excerpt.text[start:end], excerpt.text[end:]


def _around_figure(excerpt: Excerpt) -> str:
    before, figure, after = split_at_figure(excerpt)
    if len(before) > _AROUND:
        before = "…" + before[-_AROUND:].split(" ", 1)[-1]
    if len(after) > _AROUND:
        after = after[:_AROUND].rsplit(" ", 1)[0] + "…"
    return before + figure + after


def speaker_name(label: str) -> str:
    return f"Speaker {label}" if label.isdigit() else label


def word_for_word(summary: Summary) -> Summary:
    """The summary with no line tidied."""
    return replace(summary, sentences=tuple(replace(line, tidy=None) for line in summary.sentences))


def clock(seconds: float) -> str:
    hours, rest = divmod(int(seconds), 3600)
    minutes = f"{rest // 60:02}:{rest % 60:02}"
    return f"{hours}:{minutes}" if hours else minutes


def citation_dict(place: Citation) -> dict[str, Any]:
    return _known(vars(place) | {"spans": [list(span) for span in place.spans] or None})


def sentence_dict(sentence: Sentence) -> dict[str, Any]:
    also = [citation_dict(place) for place in sentence.also]
    lists: dict[str, Any] = {"concepts": list(sentence.concepts), "ties": list(sentence.ties)}
    lists["also"] = also or None
    lists["headings"] = list(sentence.headings)
    lists["cells"] = [list(cell) for cell in sentence.cells] or None
    lists["differs"] = [citation_dict(excerpt) for excerpt in sentence.differs] or None
    others = {"cut": sentence.cut or None, "was": sentence.was and citation_dict(sentence.was)}
    return _known({"text": sentence.text} | citation_dict(sentence) | lists | others)


def document_dict(info: DocumentInfo) -> dict[str, Any]:
    return _known(vars(info) | {"date": info.date and info.date.isoformat()})


def _known(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None or name in _ALWAYS_PRESENT}

"""The four tools of `gistree mcp`. An agent reads their docstrings, and gets short, plain text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from gistree.budget import Budget
from gistree.document import Document
from gistree.document.blocks import Block
from gistree.engine.expand import DETAILS, expanded
from gistree.engine.summarizer import Summarizer
from gistree.errors import InputError, Notice, OptionError, check_count
from gistree.integrations.folders import Folders, ServedFile
from gistree.printable import printable, printable_line
from gistree.reports.rendering import line_text
from gistree.summary import Summary, cite, clock, runs_of, speaker_name

_MOST_WORDS, _MOST_CHARACTERS = 10_000, 100_000
_OUTLINES_KEPT, _ANALYSES_KEPT = 8, 4
_MOST_LISTED, _MOST_NOTICES = 50, 8
_CITATION = re.compile(r"\[?(.+?)(?::\d|, p\. \d|, \d+:\d| @\d).*")


class _Outline(NamedTuple):
    summarizer: Summarizer
    summary: Summary


class Tools:
    """It keeps the latest outlines, to expand them, and the latest analyses, for further questions."""

    def __init__(self, folders: Folders, meaning: bool = False) -> None:
        self._folders, self._meaning = folders, meaning
        self._analyses: dict[Hashable, Summarizer] = {}
        self._outlines: dict[int, _Outline] = {}
        self._next_number = count(1).__next__

    def summarize(self, path: str = "", words: int = 250) -> str:
        """Skim a file or folder: a numbered outline of its own sentences, and a folder's list of files.

        Start here. `path` is a file or folder as listed or cited; leave it out for everything.
        Each line ends with its source and, after @, the `start` to give to read_source.
        """
        files, notices = self._files(path)
        outline = self._new_outline(files, notices, None, words)
        listing = _listing(files) if len(files) > 1 else ""
        return "\n\n".join(filter(None, [outline, listing]))

    def ask(self, question: str, path: str = "", words: int = 150) -> str:
        """Find the sentences, table rows and code that answer a question, the best first, word for word.

        Ask one thing at a time, in the words that the documents would use. `path` narrows the search to a
        file or folder. Each line ends with its source and, after @, the `start` to give to read_source.
        """
        if not question.strip():
            raise OptionError("the question is empty")
        return self._new_outline(*self._files(path), question, words)

    def expand(self, number: str | int | float, outline: int | None = None, sentences: int = DETAILS) -> str:
        """Give more detail under one line of an outline from summarize or ask.

        `number` is the line's, such as "2" or "2.1". `outline` is the outline's; leave it out for the latest.
        """
        check_count("sentences", sentences, 100)
        if not self._outlines:
            raise OptionError("there is no outline yet; call summarize or ask first")
        outline = max(self._outlines) if outline is None else outline
        if outline not in self._outlines:
            raise OptionError(f"there is no outline {outline} any more; call summarize or ask again")
        summarizer, summary = self._outlines[outline]
        number = str(number).strip().rstrip(".")
        longer = expanded(summarizer, summary, number, sentences)
        self._outlines[outline] = _Outline(summarizer, longer)
        notes = _notes(longer.notices[len(summary.notices) :])
        return "\n".join([f"Outline {outline}", *_lines(longer, under=number), *notes])

    def read_source(
        self,
        path: str,
        start: int | None = None,
        line: int | None = None,
        page: int | None = None,
        characters: int = 3000,
    ) -> str:
        """Read a stretch of a file's text, whatever its format.

        `path` is as cited, without a line or page. Begin at `start` (the number after @ in a citation, in
        characters), at a `line` or at a `page`; or else at the top. The last line says how to read on.
        """
        check_count("characters", characters, _MOST_CHARACTERS)
        if sum(place is not None for place in (start, line, page)) > 1:
            raise OptionError("give one of start, line and page")
        documents = self._documents_from(path)
        if line is not None or page is not None:
            documents, start = _find(documents, line, page)
        if not 0 <= (start or 0) <= len(documents[0].text):
            raise OptionError(f"start must be from 0 to {len(documents[0].text)}, not {start}")
        return printable("\n\n".join(_stretches(documents, start or 0, characters)))

    def _files(self, path: str) -> tuple[list[ServedFile], list[Notice]]:
        notices: list[Notice] = []
        files = self._folders.files(path, notices)
        if not files:
            causes = "".join(f"; {notice.message}" for notice in notices[:_MOST_NOTICES])
            raise InputError(f"{path or 'the folder'} has nothing to read{causes}")
        return files, notices

    def _new_outline(
        self, files: list[ServedFile], notices: list[Notice], question: str | None, words: int
    ) -> str:
        check_count("words", words, _MOST_WORDS)
        summarizer = self._summarizer(files, notices, question)
        summary = summarizer.summary(Budget(words), fill=False, order=None)
        if not summary.sentences:
            return "\n".join(_notes(summary.notices))
        number = self._next_number()
        self._outlines[number] = _Outline(summarizer, summary)
        self._outlines.pop(number - _OUTLINES_KEPT, None)
        return "\n".join([f"Outline {number}", *_lines(summary), *_notes(summary.notices)])

    def _summarizer(self, files: list[ServedFile], notices: list[Notice], question: str | None) -> Summarizer:
        """Files are analysed again only when one of them has changed."""
        key, options = (*files, *notices), self._folders.options
        meaning = self._meaning and question is not None
        if key in self._analyses:
            return self._analyses[key].asking(question, meaning)
        summarizer = self._analyses[key] = Summarizer(
            self._folders.documents(files, notices),
            query=question,
            meaning=meaning,
            parts="auto",
            language=options.language,
            max_size=options.max_size,
        )
        if len(self._analyses) > _ANALYSES_KEPT:
            del self._analyses[next(iter(self._analyses))]
        return summarizer

    def _documents_from(self, path: str) -> list[Document]:
        """The documents of one file. `name#3` starts at its third."""
        try:
            (files, notices), first = self._files(path), 1
        except InputError:
            if cited := _CITATION.fullmatch(path):
                raise InputError(
                    f"give the path alone, as {cited[1]}, and the place as start, line or page"
                ) from None
            if not (numbered := re.fullmatch(r"(.+)#([1-9]\d{0,8})", path)):
                raise
            (files, notices), first = self._files(numbered[1]), int(numbered[2])
        if not files[0].named_outright:
            raise InputError(f"{path or 'that'} is a folder; summarize lists its files")
        documents = self._folders.documents(files, notices)
        if first > len(documents):
            raise InputError(f"{files[0].name} holds {len(documents)} documents")
        return documents[first - 1 :]


def _lines(summary: Summary, under: str | None = None) -> Iterator[str]:
    """The whole outline as text, or only one line and those under it."""
    for heading, lines in runs_of(summary):
        if heading and under is None:
            yield f"## {heading}"
        for line in lines:
            if under is None or f"{line.number}.".startswith(f"{under}."):
                source = printable_line(f"[{cite(line)} @{line.start}]")
                yield f"{'  ' * (line.depth - 1)}{line.number} {line_text(line)} {source}"


def _notes(notices: Sequence[Notice]) -> list[str]:
    """The last ones, since those about the result come after those about files."""
    notes = [f"Note: {printable_line(notice.message)}" for notice in notices[-_MOST_NOTICES:]]
    if len(notices) > _MOST_NOTICES:
        notes.append(f"Note: and {len(notices) - _MOST_NOTICES:,} more about files")
    return notes


def _listing(files: Sequence[ServedFile]) -> str:
    """As many levels of folders are opened as keep the list short."""
    paths = [file.name.split("/") for file in files]
    entries: Counter[str] = Counter()
    for depth in range(1, max(map(len, paths)) + 1):
        deeper = Counter("/".join(path[:depth]) + ("/" if path[depth:] else "") for path in paths)
        if len(deeper) > _MOST_LISTED and len(entries) > 1:
            break
        entries = deeper
    names = [f"{name} ({size:,} files)" if name.endswith("/") else name for name, size in entries.items()]
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED:] = [f"and {len(names) - _MOST_LISTED:,} more, which ask searches too"]
    return "\n".join([f"{len(files):,} files:", *map(printable_line, names)])


def _find(documents: list[Document], line: int | None, page: int | None) -> tuple[list[Document], int]:
    """The documents from that line or page on, and where it starts in the first of them."""
    field, wanted = ("page", page or 0) if line is None else ("line", line)
    places = [
        (number, index, start)
        for index, document in enumerate(documents)
        for number, start in _starts(document, field)
    ]
    if not places:
        raise InputError(f"{documents[0].id} has no {field}s; give a start")
    # Not every line opens a block, and not every page has text.
    reached = max((number for number, _, _ in places if number <= wanted), default=places[0][0])
    _, index, start = next(place for place in places if place[0] == reached)
    return documents[index:], start


def _starts(document: Document, field: str) -> list[tuple[int, int]]:
    """The number of each line or page that is known, and where it starts."""
    if field == "page":
        return [(mark.page, mark.start) for mark in document.marks if mark.page]
    if document.marks or document.blocks is not None:
        return [(each.line, each.start) for each in document.marks or document.blocks or () if each.line]
    return list(enumerate([0, *(found.end() for found in re.finditer(r"\r\n?|\n", document.text))], 1))


def _stretches(documents: Sequence[Document], start: int, room: int) -> Iterator[str]:
    for document in documents:
        text, name = document.text, printable_line(str(document.id))
        end = min(start + max(room, 0), len(text))
        if end < len(text):
            end = max(text.rfind("\n", (start + end) // 2, end), text.rfind(" ", start, end)) + 1 or end
        if end > start:
            byline = "".join(f", {each}" for each in (document.author, document.date) if each)
            yield f"[{name} @{start}{printable_line(byline)}]\n{_with_structure(document, start, end)}"
        if end < len(text):
            yield f"[To read on: path={name} start={end}; {len(text) - end:,} characters are left in it]"
            return
        # What names a document takes room too, or a table of short rows would give far more than was asked.
        room -= end - start + len(name)
        start = 0
    yield "[The end]"


def _with_structure(document: Document, start: int, end: int) -> str:
    """A reader leaves markup and speakers out of the text, so they are put back."""
    if document.blocks is None:
        return document.text[start:end].strip()
    shown, last_kind = "", None
    for block in document.blocks:
        if block.start < end and block.end > start:
            text = document.text[max(block.start, start) : min(block.end, end)].rstrip()
            is_next_entry = block.kind == last_kind and block.kind in ("table", "item", "turn", "utterance")
            shown += "\n" if is_next_entry else "\n\n"
            shown += _marked(text, block, document)
            last_kind = block.kind
    return shown.lstrip("\n")


def _marked(text: str, block: Block, document: Document) -> str:
    match block.kind:
        case "heading":
            return f"{'#' * (block.level or 2)} {text}"
        case "item":
            return f"- {text}"
        case "quotation":
            return f"> {text}"
        case "code":
            return f"```\n{text}\n```"
    reached = bisect_right(document.marks, block.start, key=lambda mark: mark.start)
    time = document.marks[reached - 1].time if reached else None
    speaker = f"{speaker_name(block.speaker)}: " if block.speaker else ""
    return f"{speaker}{text}" if time is None else f"[{clock(time)}] {speaker}{text}"

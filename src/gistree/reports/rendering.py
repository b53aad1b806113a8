"""A summary as text for people or programs."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

from gistree.printable import CONTROL, printable, printable_line
from gistree.summary import Citation, Sentence, Summary, changes, cite, clock, date_note, runs_of, said

# A line may break after a space or a Chinese or Japanese character, but not before closing punctuation.
_UNBREAKABLE = re.compile(r"[^ \u3040-\u9fff]*[\u3040-\u9fff]?[、。，！？；：”’」』）]* *")
_NARROWEST = 20
_MOST_OTHER_PLACES = 2
_LONGEST_SECTION = 40


def outline(summary: Summary, width: int, explain: bool = False) -> str:
    """For a terminal of that width; with 0, no line is wrapped."""
    title, marks = title_above(summary), count(1)
    paragraphs = [_hanging("", [title], width)] if title else []
    for heading, lines in runs_of(summary):
        rows = [_hanging("", [heading], width)] if heading else []
        for line in lines:
            label = "   " * (line.depth - 1) + f"{line.number}  "
            texts = [
                f"{line_text(line)}{date_note(line, summary)} [{next(marks)}]",
                *_remarks(line, summary, explain),
            ]
            rows.append(_hanging(label, texts, width))
        paragraphs.append("\n".join(rows))
    notes = (
        "\n    ".join(wrap(note, max(width - 4, _NARROWEST))) if width else note for note in _notes(summary)
    )
    return "\n\n".join([*paragraphs, "\n".join(notes)]).strip()


def markdown(summary: Summary, explain: bool = False) -> str:
    """A nested list under each heading, and then the sources."""
    if not summary.sentences:
        return ""
    title, marks = title_above(summary), count(1)
    paragraphs = [f"# {escape(title)}"] if title else []
    for heading, lines in runs_of(summary):
        if heading:
            paragraphs.append(f"## {escape(heading)}")
        rows = []
        for line in lines:
            indent = "  " * (line.depth - 1)
            rows += [indent + row for row in markdown_item(line, summary, str(next(marks)), explain)]
        paragraphs.append("\n".join(rows))
    return "\n\n".join([*paragraphs, "Sources:", "\n".join(map(markdown_note, _notes(summary)))])


def markdown_item(line: Sentence, summary: Summary, mark: str, explain: bool = False) -> list[str]:
    """The rows of one line, not yet indented. The explorer copies these too."""
    is_task = line.part is not None and summary.parts[line.part].kind == "actions" and not line.parent
    box = "[ ] " if is_task else ""
    first = f"- {box}**{line.number}** {escape(line_text(line))}{date_note(line, summary)} \\[{mark}\\]"
    return [first, *(f"  *{escape(remark)}*" for remark in _remarks(line, summary, explain))]


def markdown_note(note: str) -> str:
    """A file's name starts its line, where "1." or "-" would open another list."""
    return "- " + re.sub(r"^(\d*)([.)+=-])", r"\1\\\2", escape(note))


def text(summary: Summary, explain: bool = False) -> str:
    """The sentences alone, word for word, with an empty line between parts."""
    paragraphs = []
    for _, lines in runs_of(summary):
        rows = []
        for line in lines:
            rows.append(printable(line.text))
            if explain:
                rows.append(f"  ({explanation(line)})")
        paragraphs.append("\n".join(rows))
    return "\n\n".join(paragraphs)


def json_text(data: object) -> str:
    """Readable in any script, yet safe on a terminal, since every control character is escaped."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(data, ensure_ascii=False))


# Each takes a summary, the `width` to wrap to (0 for no wrapping), and whether to `explain` its lines.
FORMATS: dict[str, Callable[..., str]] = {
    "outline": outline,
    "text": lambda summary, width, explain=False: text(summary, explain),
    "markdown": lambda summary, width, explain=False: markdown(summary, explain),
    "json": lambda summary, width, explain=False: json_text(summary.to_dict()),
}


def line_text(sentence: Sentence) -> str:
    return printable_line(said(sentence)) + ("…" if sentence.cut else "")


def explanation(sentence: Sentence) -> str:
    """Such as `picked for: flood barrier, pumps; tied to 1 by: barrier`."""
    concepts = ", ".join(sentence.concepts)
    note = f"picked for: {concepts}" if concepts else f"picked with a score of {sentence.score:.3g}"
    if sentence.parent:
        note += f"; tied to {sentence.parent} by: {', '.join(sentence.ties) or 'its place in the source'}"
    return printable_line(note)


def footnote(sentence: Sentence, summary: Summary) -> str:
    """One line's source in full, such as `notes.md:12, “Costs” (also b.txt:3)`."""
    return printable_line(
        cite(sentence) + _byline(sentence, summary) + _section(sentence, summary) + _other_places(sentence)
    )


def place_in_source(line: Sentence, summary: Summary) -> str:
    """What a file's note says of one line, such as `line 12, “Costs”`."""
    about = _place(line) + _byline(line, summary) + _section(line, summary) + _other_places(line)
    return printable_line(about.lstrip(", "))


def escape(text: str) -> str:
    """Keeps text that follows other words on a line from becoming Markdown."""
    return re.sub(r"[\\`*_\[\]<>&~$#]", r"\\\g<0>", text)


def wrap(text: str, width: int) -> Iterator[str]:
    """textwrap counts characters, and a Chinese character is two columns wide."""
    line = ""
    for piece in _UNBREAKABLE.findall(text):
        if line and piece and columns((line + piece).rstrip()) > width:
            yield line.rstrip()
            line = ""
        line += piece
    yield line


def columns(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def title_above(summary: Summary) -> str | None:
    """The title of a lone document, to stand above its parts."""
    title = summary.documents[0].title if summary.parts and len(summary.documents) == 1 else None
    return title and printable_line(title)


def _remarks(sentence: Sentence, summary: Summary, explain: bool) -> list[str]:
    """What stands under a line."""
    duties = [
        f"{name}: {value}" for name, value in (("owner", sentence.owner), ("due", sentence.due)) if value
    ]
    duty = [printable_line(f"({'; '.join(duties)})")] if duties else []
    why = [f"({explanation(sentence)})"] if explain else []
    return duty + changes(sentence, summary) + why


def _hanging(label: str, texts: list[str], width: int) -> str:
    """The texts one under another, to the right of the label."""
    if width:
        texts = [row for text in texts for row in wrap(text, max(width - len(label), _NARROWEST))]
    return label + ("\n" + " " * len(label)).join(texts)


def _notes(summary: Summary) -> Iterator[str]:
    """A note for each file, such as `notes.md: [1] line 12, “Costs”; [3] line 40`."""
    entries = defaultdict(list)
    for mark, line in enumerate(summary.sentences, 1):
        entries[line.source].append(f"[{mark}] {place_in_source(line, summary)}".rstrip())
    for source, own in entries.items():
        yield printable_line(f"{source}: {'; '.join(own)}")


def _place(place: Citation) -> str:
    if place.page:
        return f"p. {place.page}"
    if place.line:
        return f"line {place.line}"
    return "" if place.time is None else clock(place.time)


def _byline(sentence: Sentence, summary: Summary) -> str:
    document = summary.documents[sentence.document]
    if not document.author:
        return ""
    return f", {document.author}, {document.date}" if document.date else f", {document.author}"


def _section(sentence: Sentence, summary: Summary) -> str:
    """Left out where a heading shows it already, or where a file among several and a place say enough."""
    section = sentence.section
    heading = None if sentence.part is None else summary.parts[sentence.part].heading
    if not section or section in (heading, summary.documents[sentence.document].title):
        return ""
    if len(summary.documents) > 1 and (sentence.line or sentence.page):
        return ""
    return f", “{section}”" if len(section) <= _LONGEST_SECTION else f", “{section[:_LONGEST_SECTION]}…”"


def _other_places(sentence: Sentence) -> str:
    if not sentence.also:
        return ""
    places = "; ".join(map(cite, sentence.also[:_MOST_OTHER_PLACES]))
    more = len(sentence.also) - _MOST_OTHER_PLACES
    return f" (also {places} and {more:,} more)" if more > 0 else f" (also {places})"

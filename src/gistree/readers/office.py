"""What Word, OpenDocument and RTF files share: named styles, and a title and date among their properties."""

import datetime
import re
from collections.abc import Iterator
from pathlib import PurePath

from gistree.document import Document, transcript_of
from gistree.document.punctuation import ends_sentence
from gistree.document.transcripts.cues import Cue, seconds
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.notation import Span, is_only_formula, joined
from gistree.readers.passages import (
    PROSE,
    Passage,
    date_line,
    document_from,
    opening_heading,
    plain_date,
    tidy,
)

# A form is a passage without its text: the kind, level and role that a style gives to its paragraphs.
PARAGRAPH = Passage("paragraph", "")
ITEM = Passage("item", "")
CONTENTS = Passage("paragraph", "", role="front")
BACK_MATTER = Passage("paragraph", "", role="back")
# No other heading has a level below 1. It gets that level once the document's title has been taken from it.
TITLE = Passage("heading", "", level=-1)

# Word and LibreOffice store the English names of their own styles, whatever language they show them in.
_FORMS = {
    r"(?:toc|contents) ?(?:\d+|heading)|table of \w+|(?:figure|table) index \w+|author|date": CONTENTS,
    r"index ?(?:\d|heading)|bibliography(?: \w+)?|(?:foot|end)note(?: text)?|header|footer": BACK_MATTER,
    r"(?:\w+ )?caption|illustration": Passage("caption", ""),
    r"title": TITLE,
    r"subtitle": Passage("heading", "", level=2),
    r"(?:intense |block ?)?quot(?:e|ations?)|block text": Passage("quotation", ""),
    r"list(?: (?:bullet|number))?(?: \d)?": ITEM,
    r"(?:source )?code(?: ?block)?|html preformatted|preformatted text|macro(?: text)?": Passage("code", ""),
}
_HEADING = re.compile(r"heading ?(\d{1,2})")
_CONTENTS_ENTRY = re.compile(r"\.{4} ?\d{1,4}$")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d[\d.-]{0,6}?(?:[:.]| [–—-]) ")
_LONGEST_HEADING = 80

_CLOCK = r"(\d{1,3}:\d\d?:\d\d?(?:[.,]\d{1,7})?)"
_TIMING = re.compile(rf"^{_CLOCK} ?--> ?{_CLOCK}$", re.MULTILINE)
_VOICE = re.compile(r"<v ([^<>]{1,100})>")
_ANNOUNCEMENT = re.compile(r".{0,100}(?:started|stopped) transcription|.{1,100} (?:joined|left) the meeting")


def named_form(style_name: str) -> Passage | None:
    """The form of one of the programs' own styles."""
    name = style_name.lower()
    if heading := _HEADING.fullmatch(name):
        return Passage("heading", "", level=int(heading[1]))
    return next((form for names, form in _FORMS.items() if re.fullmatch(names, name)), None)


def styled_passages(form: Passage, spans: list[Span], *, in_cell: bool = False) -> list[Passage]:
    """A paragraph's passage, or none if it is blank. Where its style says nothing, its looks decide."""
    text = joined(spans)
    text = text.rstrip() if form.kind == "code" else tidy(text)
    if not text:
        return []
    if _CONTENTS_ENTRY.search(text[-10:]):
        form = CONTENTS
    elif _CAPTION.match(text) and form.role == "body":
        form = Passage("caption", "")
    elif is_only_formula(spans):
        form = Passage("code", "")
    elif form == PARAGRAPH and not in_cell and _looks_like_heading(text, spans):
        form = Passage("heading", "")
    elif form.level > 0 and len(text) > 2 * _LONGEST_HEADING and ends_sentence(text):
        # Contracts and reports give whole clauses the style of a heading, for its numbering.
        form = PARAGRAPH
    return [form._replace(text=text)]


def _looks_like_heading(text: str, spans: list[Span]) -> bool:
    """Many people make a line bold instead of giving it a style."""
    is_short = len(text) <= _LONGEST_HEADING and "\n" not in text and not ends_sentence(text)
    return is_short and all(span.bold for span in spans if span.text.strip())


def office_document(
    passages: list[Passage], file: File, stated_title: str | None, created: datetime.date | None
) -> Document:
    if not passages:
        raise InputError("the document has no text")
    shown_title = next((each.text for each in passages if each.level == TITLE.level), None)
    title = " ".join((shown_title or stated_title or "").split()) or opening_heading(passages)
    date = _shown_date(passages) or creation_date(file, created)
    lines = [line for each in passages if each.kind in PROSE for line in each.text.split("\n") if line]
    if any(map(_TIMING.match, lines[:10])):
        return transcript_of(_timed_cues(lines), title=title, date=date)
    if any(line.endswith("started transcription") for line in lines[:10]):
        passages = [each._replace(text=_without_announcements(each.text.split("\n"))) for each in passages]
    return document_from([each for each in _with_levels(passages) if each.text], title=title, date=date)


def creation_date(file: File, created: datetime.date | None) -> datetime.date | None:
    """A copy keeps its original's date of creation, so a date in the file's name is more to be trusted."""
    return None if plain_date(PurePath(file.source.name).name) else created


def _shown_date(passages: list[Passage]) -> datetime.date | None:
    lines = (line for each in passages[:4] if each.kind == "paragraph" for line in each.text.split("\n")[:4])
    return next(filter(None, map(date_line, lines)), None)


def _with_levels(passages: list[Passage]) -> Iterator[Passage]:
    """A heading that is merely bold stands one level below the last one that has a style."""
    styled_level = 0
    for passage in passages:
        if passage.kind != "heading":
            yield passage
        elif passage.level == 0:
            yield passage._replace(level=styled_level + 1)
        else:
            styled_level = max(passage.level, 1)
            yield passage._replace(level=styled_level)


def _without_announcements(lines: list[str]) -> str:
    """What Teams writes between the turns of its transcripts."""
    return "\n".join(line for line in lines if not _ANNOUNCEMENT.fullmatch(line))


def _timed_cues(lines: list[str]) -> Iterator[Cue]:
    """In Teams' older transcripts a cue has its times, then its speaker, if known, and then the speech."""
    _, *fields = _TIMING.split(_without_announcements(lines))
    for start, end, content in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        parts = _VOICE.sub("\\1\n", content).replace("</v>", "").strip().split("\n")
        speaker = parts.pop(0) if len(parts) > 1 else None
        yield Cue(" ".join(parts), speaker, seconds(start), seconds(end))

"""The lines of a page's outlines, each with all that the page shows or copies of it."""

import json
import re
from dataclasses import replace
from typing import Any

from gistree.engine.summarizer import Summarizer
from gistree.printable import printable, printable_line
from gistree.reports.rendering import (
    escape,
    explanation,
    footnote,
    line_text,
    markdown_item,
    markdown_note,
    place_in_source,
    title_above,
)
from gistree.summary import (
    Citation,
    Excerpt,
    Sentence,
    Summary,
    clock,
    date_note,
    other_figures,
    runs_of,
    speaker_name,
    split_at_figure,
)
from gistree.text.languages import unspaced
from gistree.text.languages.language import Language, count_words
from gistree.web.explorer.sources import file_name

Entry = dict[str, Any]


class LineTable:
    """Outlines of many lengths share their lines, so each is kept once and known by its index."""

    def __init__(self, summarizer: Summarizer, verbatim: bool) -> None:
        self._collection, self._verbatim = summarizer.collection, verbatim
        self._asked = set(summarizer.query.stems if summarizer.query else ())
        self._indexes: dict[str, int] = {}
        self.entries: list[Entry] = []

    def outline(self, summary: Summary) -> Entry:
        """The summary as runs of numbered lines, each run under its part's heading or under none."""
        runs = []
        for heading, lines in runs_of(summary):
            part = lines[0].part
            runs.append(
                {
                    "heading": heading,
                    "kind": None if part is None else summary.parts[part].kind,
                    "rows": [(line.number, self.index(line, summary)) for line in lines],
                }
            )
        return {"title": title_above(summary), "runs": runs}

    def index(self, line: Sentence, summary: Summary) -> int:
        """Adds the line if it is new."""
        entry = self._entry(replace(line, tidy=None) if self._verbatim else line, summary)
        index = self._indexes.setdefault(json.dumps(entry), len(self.entries))
        if index == len(self.entries):
            self.entries.append(entry)
        return index

    def _entry(self, line: Sentence, summary: Summary) -> Entry:
        language = self._collection.languages[line.document]
        # The page numbers the line, and fills in the mark of its note, as it copies.
        unnumbered = replace(line, number="<number>")
        bare = replace(line, time=None, speaker=None)
        section = printable_line(line.section or "")
        entry = place_of(line) | {
            "spans": line.spans,
            "text": line_text(bare),
            "pieces": self._around_asked_words(line_text(bare), language),
            "verbatim": line.tidy and line_text(replace(bare, tidy=None)),
            "words": count_words(line.text, language.code),
            "section": section,
            # An answer may have the question's words only in the heading above it.
            "askedSection": self._around_asked_words(section, language),
            "owner": line.owner and printable_line(line.owner),
            "due": line.due and printable_line(line.due),
            "date": date_note(line, summary).strip(" ()"),
            "was": line.was and _earlier_version(line.was),
            "differs": [
                place_of(other) | {"pieces": list(map(printable, split_at_figure(other)))}
                for other in other_figures(line)
            ],
            "footnote": footnote(line, summary),
            "why": explanation(replace(line, parent=None)) if line.concepts else None,
            "markdown": {
                "rows": markdown_item(unnumbered, summary, "<mark>"),
                "source": markdown_note(printable_line(line.source)),
                "note": escape(place_in_source(line, summary)),
            },
        }
        return {name: value for name, value in entry.items() if value not in (None, "", (), [])}

    def _around_asked_words(self, text: str, language: Language) -> list[str]:
        """The text in pieces, of which every second is a word of the question. Empty if it has none."""
        words = language.words(text) if self._asked else []
        stems = language.concepts(words)
        asked = {word for word, stem in zip(words, stems, strict=True) if stem in self._asked}
        if not asked:
            return []
        patterns = [
            re.escape(word) if unspaced.occurs_in(text) else rf"(?<![^\W_]){re.escape(word)}(?![^\W_])"
            for word in sorted(asked, key=len, reverse=True)
        ]
        return re.split("({})".format("|".join(patterns).replace("'", "['’]")), text, flags=re.IGNORECASE)


def place_of(place: Citation) -> Entry:
    """Offsets are in code points. `lead` is the time and speaker that stand before the text."""
    time = "" if place.time is None else f"[{clock(place.time)}] "
    speaker = f"{speaker_name(place.speaker)}:" if place.speaker else ""
    return {
        "document": place.document,
        "start": place.start,
        "end": place.end,
        "where": f"page {place.page}" if place.page else f"line {place.line}" if place.line else "",
        "lead": printable_line(time + speaker),
    }


def _earlier_version(was: Excerpt) -> Entry:
    """Its document is a known one, of which the page has no more than this."""
    return {
        "text": printable_line(was.text),
        "source": printable_line(file_name(was.source)),
        "where": place_of(was)["where"],
    }


def key_of(place: Citation) -> str:
    """What the page knows a sentence by, in whichever outline or source it stands."""
    return f"{place.document}:{place.start}"

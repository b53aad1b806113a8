"""What a reader sees of each line and of its source."""

from gistree.printable import printable_line
from gistree.summary import Sentence, Summary

_MOST_OTHER_PLACES = 2
_LONGEST_SECTION = 40


def line_text(sentence: Sentence) -> str:
    return printable_line(sentence.text) + ("…" if sentence.cut else "")


def footnote(sentence: Sentence, summary: Summary) -> str:
    """Such as `notes.md:12, “Costs” (also b.txt:3)`."""
    note = f"{sentence.source}:{sentence.line}"
    section = sentence.section
    # Among several documents, the file's name says enough.
    if section and len(summary.documents) == 1 and section != summary.documents[0].title:
        note += f", “{section if len(section) <= _LONGEST_SECTION else section[:_LONGEST_SECTION] + '…'}”"
    if sentence.also:
        places = ", ".join(f"{place.source}:{place.line}" for place in sentence.also[:_MOST_OTHER_PLACES])
        more = len(sentence.also) - _MOST_OTHER_PLACES
        note += f" (also {places} and {more:,} more)" if more > 0 else f" (also {places})"
    return printable_line(note)

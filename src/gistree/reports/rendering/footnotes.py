"""What a reader sees of each line and of its source."""

from gistree.printable import printable_line
from gistree.summary import Sentence, Summary, cite, said

_MOST_OTHER_PLACES = 2
_LONGEST_SECTION = 40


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
    """Such as `notes.md:12, “Costs” (also b.txt:3)`."""
    note = cite(sentence)
    section = sentence.section
    document = summary.documents[sentence.document]
    # Among several documents, the file's name with a line or page says enough.
    is_wanted = len(summary.documents) == 1 or not (sentence.line or sentence.page)
    if document.author:
        note += f", {document.author}" + (f", {document.date}" if document.date else "")
    if section and is_wanted and section != document.title:
        note += f", “{section if len(section) <= _LONGEST_SECTION else section[:_LONGEST_SECTION] + '…'}”"
    if sentence.also:
        places = "; ".join(map(cite, sentence.also[:_MOST_OTHER_PLACES]))
        more = len(sentence.also) - _MOST_OTHER_PLACES
        note += f" (also {places} and {more:,} more)" if more > 0 else f" (also {places})"
    return printable_line(note)

"""The sentences alone."""

from gistree.printable import printable
from gistree.reports.rendering.footnotes import explanation
from gistree.summary import Summary


def text(summary: Summary, explain: bool = False) -> str:
    lines = []
    for sentence in summary.sentences:
        lines += [printable(sentence.text), *[f"  ({explanation(sentence)})"] * explain]
    return "\n".join(lines)

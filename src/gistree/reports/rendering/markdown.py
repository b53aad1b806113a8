"""The outline as a nested Markdown list."""

import re

from gistree.reports.rendering.footnotes import explanation, footnote, line_text
from gistree.summary import Summary


def markdown(summary: Summary, explain: bool = False) -> str:
    lines, notes = [], []
    for mark, sentence in enumerate(summary.sentences, 1):
        indent = "  " * (sentence.depth - 1)
        lines.append(f"{indent}- **{sentence.number}** {escape(line_text(sentence))} \\[{mark}\\]")
        lines += [f"{indent}  *({escape(explanation(sentence))})*"] * explain
        notes.append(f"- \\[{mark}\\] {escape(footnote(sentence, summary))}")
    return "\n".join([*lines, "", "Sources:", "", *notes]) if lines else ""


def escape(text: str) -> str:
    """Keeps text that follows other words on a line from becoming markup."""
    return re.sub(r"[\\`*_\[\]<>&~$#]", r"\\\g<0>", text)

"""Text that a terminal or a notebook shows and does not obey."""

import re
from html import escape

# C0 and C1 controls but tab and line ends, the overrides that reorder a line, and lone surrogates.
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace each control character by one other character, so that offsets still hold."""
    return CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def printable_line(text: str) -> str:
    return printable(" ".join(text.split()))


class ShownAsPrinted:
    """A notebook shows such a result as `print` would, and not as a list of its fields."""

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(str(self))}</pre>'

"""Text that a terminal shows and does not obey."""

import re

# C0 and C1 controls but tab and line ends, the overrides that reorder a line, and lone surrogates.
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Replace each control character by one other character, so that offsets still hold."""
    return CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def printable_line(text: str) -> str:
    return printable(" ".join(text.split()))

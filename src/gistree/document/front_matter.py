"""The YAML or TOML header of a text, of which only the title and date matter here."""

import re

_HEADER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*[\r\n]+(?=[\w\"'][\w\"' -]*[:=]|#.*[\r\n]+\w+[:=])"
    r"((?:[^\r\n]*+[\r\n]++){1,200}?)(?:\1|\.\.\.)[ \t]*(?![^\r\n])"
)
_FIELD = re.compile(r"(title|date)[ \t]*[:=][ \t]*(\S.*)", re.IGNORECASE)


def front_matter(text: str) -> tuple[dict[str, str], int]:
    """The header's fields, and the offset at which the body starts."""
    header = _HEADER.match(text)
    if not header:
        return {}, 0
    fields = filter(None, map(_FIELD.match, header[2].splitlines()))
    return {field[1].lower(): field[2].strip().strip("\"'") for field in fields}, header.end()

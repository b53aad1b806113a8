"""The YAML or TOML header of a text, of which only the title and date matter here."""

import re

_HEADER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*[\r\n]+(?=[\w\"'][\w\"' -]*[:=]|#.*[\r\n]+\w+[:=])"
    r"((?:[^\r\n]*+[\r\n]++){1,200}?)(?:\1|\.\.\.)[ \t]*(?![^\r\n])"
)
_FIELD = re.compile(r"(title|date)[ \t]*[:=][ \t]*(\S.*)", re.IGNORECASE)
# A key, or what may stand between keys: an indented line, an entry of a list, a comment or a section.
_HEADER_LINE = re.compile(r"[\w\"'][\w\"' .-]*[:=]|[\s#\[\]}-]|$")
_USUAL_KEY = re.compile(r"^(?:[a-z][\w-]*|(?i:title|date|author|tags))[ \t]*[:=]", re.MULTILINE)


def front_matter(text: str) -> tuple[dict[str, str], int]:
    """The header's fields, and the offset at which the body starts."""
    header = _HEADER.match(text)
    # Prose between two rules may also open with a word and a colon.
    if not (header and _USUAL_KEY.search(header[2]) and all(map(_HEADER_LINE.match, header[2].splitlines()))):
        return {}, 0
    fields = filter(None, map(_FIELD.match, header[2].splitlines()))
    return {field[1].lower(): field[2].strip().strip("\"'") for field in fields}, header.end()

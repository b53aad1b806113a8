"""A summary as text for people or programs."""

from collections.abc import Callable

from gistree.printable import printable
from gistree.rendering.json import json_text
from gistree.rendering.markdown import markdown
from gistree.rendering.outline import outline
from gistree.summary import Summary

# Each takes a summary and the width to wrap to, which is 0 for no wrapping.
FORMATS: dict[str, Callable[[Summary, int], str]] = {
    "outline": outline,
    "text": lambda summary, width: printable(summary.text),
    "markdown": lambda summary, width: markdown(summary),
    "json": lambda summary, width: json_text(summary.to_dict()),
}

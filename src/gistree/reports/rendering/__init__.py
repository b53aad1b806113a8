"""A summary as text for people or programs."""

from collections.abc import Callable

from gistree.reports.rendering.json import json_text
from gistree.reports.rendering.markdown import markdown
from gistree.reports.rendering.outline import outline
from gistree.reports.rendering.text import text

# Each takes a summary, the `width` to wrap to (0 for no wrapping), and whether to `explain` its lines.
FORMATS: dict[str, Callable[..., str]] = {
    "outline": outline,
    "text": lambda summary, width, explain=False: text(summary, explain),
    "markdown": lambda summary, width, explain=False: markdown(summary, explain),
    "json": lambda summary, width, explain=False: json_text(summary.to_dict()),
}

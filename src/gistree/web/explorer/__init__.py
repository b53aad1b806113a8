"""One page on which to explore a summary.

`opening` makes the summaries; `contents`, with `lines` and `sources`, gathers what the page shows; and
`page` writes it. `uploads` reads the files of a live page.
"""

import base64
import hashlib
import html
import json
from collections.abc import Callable
from importlib.resources import files
from string import Template
from typing import Any

from markdown_it import MarkdownIt

from gistree.batch.tasks import Task
from gistree.printable import printable_line
from gistree.reports.rendering import escape, markdown
from gistree.summary import word_for_word
from gistree.web.explorer.contents import contents
from gistree.web.explorer.opening import (
    Opening,
    open_comparison,
    open_compression,
    open_minutes,
    open_summary,
    open_timeline,
)
from gistree.web.explorer.sources import short_names

__all__ = ["OPENERS", "Opening", "open_comparison", "page", "saved_page", "view"]

# By the kind of task. Each takes the keywords of the function that answers that kind.
OPENERS: dict[str, Callable[..., Opening]] = {
    "summarize": open_summary,
    "minutes": open_minutes,
    "timeline": open_timeline,
    "compare": open_comparison,
    "compress": open_compression,
}
# The scripts share one scope.
_SCRIPTS = "elements", "state", "outline", "axis", "keys", "markdown", "source", "strips", "concepts", "main"
_STYLES = ("page", "outline", "panels")
_LIVE_SCRIPTS, _LIVE_STYLES = (*_SCRIPTS, "work", "files", "inputs", "live"), (*_STYLES, "live")


def view(task: Task, *, embed_sources: bool, **options: Any) -> dict[str, Any]:
    """The data of a task's page. The options are those of `Task.run`."""
    return contents(OPENERS[task.kind](task.documents, **task.keywords(**options)), embed_sources)


def saved_page(opening: Opening, embed_sources: bool, verbatim: bool = False) -> str:
    """A page that needs no server."""
    return page(contents(opening, embed_sources, verbatim), live=False, preview=_preview(opening, verbatim))


def _preview(opening: Opening, verbatim: bool) -> str:
    """The opening outline as plain HTML, since a mail program's preview runs no script."""
    summaries = [opening.summary, *(panel.summary for panel in opening.panels[1:])]
    texts = [markdown(word_for_word(each) if verbatim else each) for each in summaries]
    if opening.names:
        sides = [escape(printable_line(name)) for name in short_names(opening.names)]
        titles = [*(f"Particular to {side}" for side in sides), "In both"]
        texts = [f"## {title}\n\n{text}" for title, text in zip(titles, texts, strict=True)]
    # With only these rules, nothing in a document can become a link or an element.
    parser = MarkdownIt("zero").enable(["heading", "list", "emphasis", "escape"])
    return str(parser.render("\n\n".join(texts))).replace("<li>[ ] ", "<li>☐ ")


def page(view: dict[str, Any] | None, *, live: bool, preview: str = "") -> str:
    """The view and the static files as one HTML text. A `live` page can ask the server for other views."""
    script = "\n".join(_static(f"{name}.js") for name in (_LIVE_SCRIPTS if live else _SCRIPTS))
    style = "\n".join(_static(f"{name}.css") for name in (_LIVE_STYLES if live else _STYLES))
    connections = "self" if live else "none"
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        f"connect-src '{connections}'; base-uri 'none'; form-action 'none'"
    )
    # With no "<" in it, no text of a document can end the element that holds it.
    data = json.dumps(view, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return Template(_static("page.html")).substitute(
        policy=policy,
        title=html.escape((view["query"] or view["title"]) if view else "Explorer"),
        style=style,
        form=_static("form.html") if live else "",
        preview=preview,
        view=data,
        script=script,
    )


def _static(name: str) -> str:
    return files(__name__).joinpath("static", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

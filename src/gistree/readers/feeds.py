"""RSS and Atom: a document for each item, with its title, date and author."""

import datetime
import re
from io import BytesIO
from typing import Any

import feedparser

from gistree.document import Document, document_of
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.html.page import all_passages
from gistree.readers.passages import Passage, plain_date, prose_body, tidy

_ROOT = re.compile(r"<((?:\w+:)?(?:rss|feed|RDF))[\s>]", re.IGNORECASE)


def read(file: File) -> list[Document]:
    root = _ROOT.search(file.text, 0, 5000)
    if not root:
        raise InputError("not an RSS or Atom feed, which is the only XML that gistree reads")
    if f"</{root[1].lower()}" not in file.text[-5000:].lower():
        raise InputError("the feed is cut off; save it again")
    # What stands before the root is left out, and with it any entity that could name a file or swell.
    # feedparser would take a string for an address to fetch.
    stream = BytesIO(file.text[root.start() :].encode(errors="replace"))
    try:
        entries = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False).entries
    except (ValueError, LookupError, OverflowError, AssertionError, AttributeError, TypeError):
        raise InputError("the feed is damaged") from None
    documents = [document for entry in entries if (document := _document(entry))]
    if not documents:
        raise InputError("the feed has no items with text")
    return documents


def _document(entry: Any) -> Document | None:
    """An item with nothing but a title, or a link, has the title as its text."""
    title = " ".join(word for each in _passages(entry.get("title_detail")) for word in each.text.split())
    versions = map(_passages, [*entry.get("content", []), entry.get("summary_detail")])
    fullest = max(versions, key=lambda passages: sum(len(each.text) for each in passages))
    passages = [each for each in fullest if each.linked < 1 or each.kind == "heading"]
    if not (passages or title):
        return None
    return document_of(
        prose_body(passages or [Passage("item", title)]),
        title=title or None,
        date=_date(entry),
        author=entry.get("author") or None,
        metadata={"link": entry.link} if entry.get("link") else None,
    )


def _passages(content: Any) -> list[Passage]:
    if not content:
        return []
    if "html" in content.get("type", ""):
        return all_passages(content.get("value", ""))
    return [Passage("paragraph", text)] if (text := tidy(content.get("value", ""))) else []


def _date(entry: Any) -> datetime.date | None:
    """As the feed writes it, in the publisher's own zone."""
    name = "published" if "published" in entry else "updated"
    if name not in entry:
        return None
    moment = entry[f"{name}_parsed"]
    return plain_date(entry[name]) or (datetime.date(*moment[:3]) if moment else None)

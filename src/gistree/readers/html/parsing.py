"""Markup to a tree."""

import re
from collections import Counter
from typing import Any, TypeAlias

from lxml import etree, html

from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError

# lxml ships without types.
Element: TypeAlias = Any

_NOISE = re.compile(
    # The parser drops what follows these end tags, which browsers show.
    r"</(?:body|html)\s*>|[\0-\x08\x0b\x0e-\x1f\ufffe\uffff]|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcef]|1[\da-f]));"
    # The bullets and note marks that Word writes out for other browsers.
    r"|<!(?:--)?\[if !support(?:Lists|Footnotes|Annotations)\](?:(?!\[if ).){0,1000}?\[endif\](?:--)?>",
    re.IGNORECASE | re.DOTALL,
)
_CONTAINER = re.compile(r"<(/?)(?:div|article|main|section|table|ul|ol)[\s>]")


def parse(markup: str) -> Element:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    cleaned = _NOISE.sub("", markup).replace("\f", " ").replace("\r\n", "\n")
    page = etree.fromstring(cleaned.encode(errors="replace"), parser) if cleaned.strip() else None
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise InputError("the page's tags are nested too deeply to read")
    return html.Element("html") if page is None else page


def is_cut_off(markup: str) -> bool:
    """Many end tags are optional, so their absence alone proves nothing."""
    markup = markup.lower().rstrip()
    if "</html" in markup or "</body" in markup:
        return False
    tail = markup[markup.rfind(">") + 1 :]
    pairs = [("<script", "</script"), ("<style", "</style"), ("<!--", "-->")]
    if re.search(r"<(?:[a-z/!]|$)", tail) or any(markup.rfind(a) > markup.rfind(b) for a, b in pairs):
        return True
    if not re.search("<(?:html|body|!doctype)", markup):
        return False
    closes_tags = "</p>" in markup or "</div>" in markup
    if tail and not ends_sentence(tail) and (closes_tags or len(tail.encode()) > 50):
        return True
    slashes = Counter(_CONTAINER.findall(markup))
    return closes_tags and slashes[""] - slashes["/"] >= 2

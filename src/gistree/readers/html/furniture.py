"""What a page plainly marks as no part of its text. trafilatura misses much of it on short pages."""

import re
from collections.abc import Callable

from lxml import etree

from gistree.readers.html.parsing import Element

_UNSEEN = frozenset(
    "title script style template noscript svg iframe object video audio canvas select textarea button rt rp"
    " annotation del s strike xml".split()
)
_HIDING = re.compile(r"display:\s*none|visibility:\s*hidden|mso-element:\s*(?:foot|end)note", re.IGNORECASE)
_TAGS = frozenset("nav aside footer dialog figcaption caption label legend".split())
_ROLES = frozenset(
    "navigation banner contentinfo complementary search dialog alertdialog menu menubar doc-noteref"
    " doc-endnotes doc-bibliography doc-toc".split()
)
# Whole class names and ids only: "has-sidebar" and "cookie-recipe" may hold the article.
_NAMES = re.compile(
    r"(?:(?:site|page|main|top|global|post|entry|article|reader|user)[-_]*)?"
    r"(?:nav|navbar|navigation|menu|breadcrumbs?|footer|sidebar|comments|byline|toc|pagination)"
    r"|comment(?:[-_]?(?:list|body|section|area|respond)|s[-_]\w+)?|disqus_thread"
    r"|.*(?:cookies?|consent|gdpr)[-_]*(?:banner|bar|notice|consent|popup|message|dialog|modal|law).*"
    r"|cookies?|consent|onetrust.*|ads?|advert(?:isement)?|share|sharing|social|newsletter|related"
    r"|(?:share|social|related|newsletter)[-_](?:buttons|links|tools|posts|articles|stories|signup)"
    r"|(?:.*[-_])?caption(?:[-_]text)?|thumbcaption|(?:photo|image)[-_]credit"
    r"|(?:mw-)?editsection|headerlink|sr-only|visually-?hidden|screen-reader-text|skip-link|noprint"
    r"|footnotes|footnote-(?:ref|reference)|references|reflist|navbox|hatnote|catlinks|navheader|navfooter"
    r"|mso(?:toc\d|tocheading|caption|footnotereference|endnotereference|header|footer)"
)
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[a-z*†‡]|note \d+)[\])]?|\[[\w ]{1,20}\]")
_LINK_MARK = re.compile(r"\[ ?(?:\d{1,3}|edit|edit source) ?\]|[¶§#↩]|\(edit\)", re.IGNORECASE)


def drop_unseen(page: Element) -> None:
    _drop(page, _is_unseen)


def drop_furniture(page: Element) -> None:
    drop_unseen(page)
    frames = {frame for main in page.iter("main") for frame in [main, *main.iterancestors()]}
    most = max(1000, 0.9 * _size(page))
    # An element with nearly all the text is misnamed, or was never closed.
    _drop(page, lambda each: _is_furniture(each) and each not in frames and _size(each) <= most)


def _drop(page: Element, is_unwanted: Callable[[Element], bool]) -> None:
    walk = etree.iterwalk(page, events=("start",))
    unwanted = []
    for _, element in walk:
        if element.tag not in ("html", "body") and is_unwanted(element):
            unwanted.append(element)
            walk.skip_subtree()
        elif element.tag in ("pre", "code"):
            walk.skip_subtree()
    for element in unwanted:
        element.clear(keep_tail=True)
        # An empty block still parts the words on its two sides.
        element.tag = "div" if element.tag in ("div", "p", "nav", "aside", "figure") else "span"


def _size(element: Element) -> int:
    return len("".join(element.text_content().split()))


def _is_unseen(element: Element) -> bool:
    is_hidden = element.get("hidden") not in (None, "until-found") or _HIDING.search(element.get("style", ""))
    return element.tag in _UNSEEN or bool(is_hidden)


def _is_furniture(element: Element) -> bool:
    if element.tag in _TAGS or element.get("role") in _ROLES:
        return True
    if element.tag == "figure":
        return next(element.iter("table", "pre", "blockquote"), None) is None
    if element.tag == "header":
        return (
            element.find(".//h1") is None
            and next(element.iterancestors("article", "main", "section"), None) is None
        )
    if element.tag in ("sup", "a") and _is_note_mark(element):
        return True
    # The id of a heading, its anchor or its section is made of the heading's words.
    is_titled = element.tag in ("h1", "h2", "h3", "h4", "h5", "h6", "a", "span", "dt") or (
        element.tag == "section" and not element.get("id", "").startswith("comment")
    )
    names = f"{element.get('class', '')} {'' if is_titled else element.get('id', '')}"
    return any(_NAMES.fullmatch(name[:80]) for name in names.lower().split())


def _is_note_mark(element: Element) -> bool:
    """A raised number is a power unless it is a link or in brackets."""
    text = element.text_content().strip()
    if element.tag == "a":
        is_raised = element.find("sup") is not None
        return bool(_LINK_MARK.fullmatch(text) or (is_raised and _NOTE_MARK.fullmatch(text)))
    return element.find(".//a") is not None or (text.startswith("[") and bool(_NOTE_MARK.fullmatch(text)))

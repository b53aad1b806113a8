"""HTML parsed, cleared of what is no part of its text, and laid out in passages as a browser would."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from lxml import etree, html

from gistree.document.blocks import BlockKind
from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError
from gistree.readers.passages import Passage, row_passages, tidy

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


_BLOCKS = frozenset(
    "html body address article aside blockquote center dd details dialog dir div dl dt fieldset figure"
    " figcaption caption footer form header hgroup hr main menu nav ol p section summary table tbody tfoot"
    " thead tr td th ul li pre h1 h2 h3 h4 h5 h6".split()
)
_KINDS: dict[str, BlockKind] = {"li": "item", "pre": "code", "td": "paragraph", "p": "paragraph"}
_HEADING = re.compile("h[1-6]")
_WORD_LIST = re.compile(r"mso-list:\s*l\d|MsoList")
_WRAP_IN_CHINESE = re.compile(r"(?<=[\u2e80-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u2e80-\u9fff\uff00-\uffef])")


class Run(NamedTuple):
    """A stretch of text between two tags, and where lxml keeps it."""

    text: str
    element: Element
    side: Literal["text", "tail"]


class Place(NamedTuple):
    """A passage's longest run, and the innermost named division of the page around it."""

    run: Run
    box: Element


class Layout:
    """A passage's `place` is an index into `places`."""

    def __init__(self, page: Element) -> None:
        self.passages: list[Passage] = []
        self.places: list[Place] = []
        self._runs: list[Run] = []
        self._kinds: list[BlockKind] = ["paragraph"]
        self._boxes: list[Element] = [page]
        # For each open row, where in `passages` its cells start.
        self._rows: list[list[int]] = []
        self._links = self._linked = self._quoted = 0
        for event, element in etree.iterwalk(page, events=("start", "end")):
            if event == "start":
                self._open(element)
            else:
                self._close(element)
                if element is not page:
                    self._add(element, "tail")
        self._end_passage()

    def _open(self, element: Element) -> None:
        tag = element.tag
        if tag in _BLOCKS:
            self._end_passage()
            self._kinds.append(_kind(element, self._kinds[-1]))
            self._boxes.append(element if _is_box(element) else self._boxes[-1])
        if tag == "br":
            self._runs.append(Run("\n", element, "tail"))
        elif tag == "tr":
            self._rows.append([len(self.passages)])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(len(self.passages))
        self._links += _is_link(element)
        self._quoted += tag == "blockquote"
        self._add(element, "text")

    def _close(self, element: Element) -> None:
        if element.tag in _BLOCKS:
            self._end_passage()
            self._kinds.pop()
            self._boxes.pop()
        if element.tag == "tr":
            starts = self._rows.pop()
            cells = [self.passages[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
            self.passages[starts[0] :] = row_passages(cells)
        self._links -= _is_link(element)
        self._quoted -= element.tag == "blockquote"

    def _add(self, element: Element, side: Literal["text", "tail"]) -> None:
        if text := getattr(element, side):
            if self._kinds[-1] != "code":
                text = _WRAP_IN_CHINESE.sub("", text).replace("\n", " ")
            self._runs.append(Run(text, element, side))
            self._linked += len("".join(text.split())) if self._links else 0

    def _end_passage(self) -> None:
        kind, text = self._kinds[-1], "".join(run.text for run in self._runs)
        text = text.rstrip().lstrip("\n") if kind == "code" else tidy(text)
        if text:
            linked = self._linked / len("".join(text.split()))
            self.passages.append(Passage(kind, text, linked, self._quoted, len(self.places)))
            longest = max(self._runs, key=lambda run: len(run.text.strip()))
            self.places.append(Place(longest, self._boxes[-1]))
        self._runs, self._linked = [], 0


def _is_box(element: Element) -> bool:
    is_named = element.get("class") or element.get("id")
    return element.tag in ("article", "main", "form", "td") or bool(
        is_named and element.tag in ("div", "section")
    )


def _is_link(element: Element) -> bool:
    return element.tag == "a" and element.get("href") is not None


def _kind(element: Element, outer: BlockKind) -> BlockKind:
    if _HEADING.fullmatch(element.tag) or element.get("class") == "MsoTitle":
        return "heading"
    if _WORD_LIST.search(f"{element.get('class')} {element.get('style')}"):
        return "item"
    # A paragraph in a list item is part of the item; one in a heading shows that it was never closed.
    return outer if element.tag == "p" and outer == "item" else _KINDS.get(element.tag, outer)

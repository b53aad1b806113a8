"""HTML parsed, cleared of what is no part of its text, and laid out in passages as a browser would."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from lxml import etree, html

from gistree.document.blocks import BlockKind, Role
from gistree.errors import InputError
from gistree.readers.archives import Element
from gistree.readers.notation import Script, Span, formula, is_only_formula, joined
from gistree.readers.passages import Passage, row_passages, tidy

_NOISE = re.compile(
    # The parser drops what follows these end tags, which browsers show.
    r"</(?:body|html)\s*>|[\0-\x08\x0b\x0e-\x1f\ufffe\uffff]|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcef]|1[\da-f]));"
    # The bullets and note marks that Word writes out for other browsers.
    r"|<!(?:--)?\[if !support(?:Lists|Footnotes|Annotations)\](?:(?!\[if ).){0,1000}?\[endif\](?:--)?>",
    re.IGNORECASE | re.DOTALL,
)
# XHTML may close any tag in place, which the HTML parser would leave open to the end of the page.
_SELF_CLOSED = re.compile(r"<((?!br\b)[a-z][\w:-]*+)([^<>]*+)(?<=/)>")
_DEEPEST_NESTING = 2000
# In characters. A longer one describes the picture.
_LONGEST_PICTURE_NAME = 30

_UNSEEN = frozenset(
    "title script style template noscript svg iframe object video audio canvas select textarea button rt rp"
    " del s strike xml".split()
)
_HIDING = re.compile(r"display:\s*none|visibility:\s*hidden|line-through", re.IGNORECASE)
# What MediaWiki, KaTeX and MathJax put around an equation and its picture.
_EQUATION_FRAMES = frozenset(["mwe-math-element", "katex", "MathJax"])

_FURNITURE_TAGS = frozenset("nav aside footer dialog label legend".split())
_FURNITURE_ROLES = frozenset(
    "navigation banner contentinfo complementary search dialog alertdialog menu menubar noteref backlink"
    " pagebreak".split()
)
# Whole class names and ids only: "has-sidebar" and "cookie-recipe" may hold the article.
_FURNITURE_NAMES = re.compile(
    r"(?:(?:site|page|main|top|global|post|entry|article|reader|user)[-_]*)?"
    r"(?:nav|navbar|navigation|menu|breadcrumbs?|footer|sidebar|comments|byline|pagination)"
    r"|comment(?:[-_]?(?:list|body|section|area|respond)|s[-_]\w+)?|disqus_thread"
    r"|.*(?:cookies?|consent|gdpr)[-_]*(?:banner|bar|notice|consent|popup|message|dialog|modal|law).*"
    r"|cookies?|consent|onetrust.*|ads?|advert(?:isement)?|share|sharing|social|newsletter|related"
    r"|(?:share|social|related|newsletter)[-_](?:buttons|links|tools|posts|articles|stories|signup)"
    r"|(?:mw-)?editsection|headerlink|sr-only|visually-?hidden|screen-reader-text|skip-link|noprint|pagenum"
    r"|footnote-(?:ref|reference|back)|link-target|navbox|hatnote|catlinks|navheader|navfooter"
    r"|mso(?:footnotereference|endnotereference|header|footer)"
)
_CAPTION_NAMES = re.compile(
    r"(?:.*[-_]|thumb|mso)?caption(?:[-_]text)?|gallerytext|(?:photo|image)[-_]credit"
)
_FRONT_NAMES = re.compile(r"toc|msotoc(?:\d|heading)|pg-header|title-?page|copyright-page")
_BACK_NAMES = re.compile(r"footnotes?|references|reflist|bibliography|pg-footer|mso(?:foot|end)notetext")
# As ARIA and EPUB name the parts of a book.
_ROLES: dict[str, Role] = {
    **dict.fromkeys("toc cover titlepage halftitlepage copyright-page dedication imprint".split(), "front"),
    **dict.fromkeys("bibliography index colophon footnote footnotes endnote endnotes".split(), "back"),
}
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[a-z*†‡]|note \d+)[\])]?|\[[\w ]{1,20}\]")
_LINK_MARK = re.compile(r"\[ ?(?:\d{1,3}|edit|edit source) ?\]|[¶§#↩]|\(edit\)", re.IGNORECASE)

_BLOCKS = frozenset(
    "html body address article aside blockquote center dd details dialog dir div dl dt fieldset figure"
    " figcaption caption footer form header hgroup hr main menu nav ol p section summary table tbody tfoot"
    " thead tr td th ul li pre h1 h2 h3 h4 h5 h6".split()
)
_KINDS: dict[str, BlockKind] = {
    "li": "item",
    "pre": "code",
    "blockquote": "quotation",
    "figcaption": "caption",
    "caption": "caption",
    "td": "paragraph",
}
_SCRIPTS: dict[str, Script] = {"sup": "raised", "sub": "lowered", "math": "formula"}
_RAISING = re.compile(r"vertical-align:\s*super|(?<![\w-])top:\s*-0?\.[2-6]\d*em")
_SPAN_SELECTOR = re.compile(r"(?:span)?\.([\w-]+)")
_HEADING = re.compile("h[1-6]")
_WORD_LIST = re.compile(r"mso-list:\s*l\d|MsoList")
_WRAP_IN_CHINESE = re.compile(r"(?<=[\u2e80-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u2e80-\u9fff\uff00-\uffef])")


def parse(markup: str, tags_of_classes: dict[str, str] | None = None) -> Element:
    """`tags_of_classes` comes from `styled_classes`, for style sheets that are not in the page."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    cleaned = _NOISE.sub("", markup).replace("\f", " ").replace("\r\n", "\n")
    if "/1999/xhtml" in cleaned[:2000]:
        cleaned = _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", cleaned)
    page = etree.fromstring(cleaned.encode(errors="replace"), parser) if cleaned.strip() else None
    # Past a depth of its own, the parser stops. Older versions have no such limit.
    has_stopped = any("depth" in error.message for error in parser.error_log.filter_from_fatals())
    if has_stopped or (page is not None and _is_too_deep(page)):
        raise InputError("the page's tags are nested too deeply to read")
    if page is None:
        return html.Element("html")
    tags = (tags_of_classes or {}) | styled_classes("".join(page.xpath("//style/text()")))
    for span in page.xpath("//span[@class]") if tags else ():
        span.tag = next((tags[name] for name in span.get("class").split() if name in tags), "span")
    return page


def styled_classes(style_sheet: str) -> dict[str, str]:
    """The classes that raise or strike out text, each with the tag that does the same.

    Google Docs and most e-books mark a power in no other way.
    """
    tags = {}
    for rule in re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", style_sheet).split("}"):
        selectors, _, settings = rule.rpartition("{")
        if "line-through" in settings or _RAISING.search(settings):
            for selector in selectors.rpartition(";")[2].split(","):
                if simple := _SPAN_SELECTOR.fullmatch(selector.strip()):
                    tags[simple[1]] = "s" if "line-through" in settings else "sup"
    return tags


def _is_too_deep(page: Element) -> bool:
    depth = 0
    for event, _ in etree.iterwalk(page, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > _DEEPEST_NESTING:
            return True
    return False


def all_passages(markup: str, tags_of_classes: dict[str, str] | None = None) -> list[Passage]:
    """For HTML that is all text, with no article to be found: a chapter of a book, an item of a feed."""
    page = parse(markup, tags_of_classes)
    drop_furniture(page)
    return Layout(page).passages


def drop_unseen(page: Element) -> None:
    """Drops what a browser does not show. Equations come first, since some pages hide their markup."""
    for element in page.xpath("//math[not(ancestor::math)] | //script[starts-with(@type, 'math/tex')]"):
        frames = (each for each in element.iterancestors() if _is_equation_frame(each))
        _write_equation(next(frames, element), element.text if element.tag == "script" else formula(element))
    for picture in page.xpath("//img[@alt][@class='math' or @class='latex' or @class='tex']"):
        _write_equation(picture, picture.get("alt"))
    for picture in filter(_is_in_sentence, page.iter("img")):
        words = picture.get("alt", "[picture]")
        picture.text = words if len(words) <= _LONGEST_PICTURE_NAME else "[picture]"
    _drop(page, _is_unseen)


def _is_in_sentence(picture: Element) -> bool:
    """Between words it stands for one, as an equation, a key or an emoji does."""
    previous = picture.getprevious()
    before = (picture.getparent().text if previous is None else previous.tail) or ""
    return before.rstrip()[-1:].isalnum() and (picture.tail or "").lstrip()[:1].islower()


def _is_equation_frame(element: Element) -> bool:
    return element.tag == "mjx-container" or not _EQUATION_FRAMES.isdisjoint(element.get("class", "").split())


def _write_equation(element: Element, text: str | None) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "math", text


def drop_furniture(page: Element) -> None:
    """Drops what is marked as no part of the text, and gives captions and notes their standard markup.

    trafilatura keeps hidden text, captions and note marks (`test_what_trafilatura_keeps_is_left_out`), and
    does not see books, feeds or very large pages at all.
    """
    drop_unseen(page)
    frames = {frame for main in page.iter("main") for frame in [main, *main.iterancestors()]}
    most = max(1000, 0.9 * _size(page))

    def is_minor(element: Element) -> bool:
        """An element with nearly all the text is misnamed, or was never closed."""
        return element not in frames and element.tag not in ("html", "body") and _size(element) <= most

    _drop(page, lambda element: _is_furniture(element) and is_minor(element))
    for element in page.xpath("//*[@class or @id][not(ancestor::pre or ancestor::code)] | //figure"):
        if _is_caption(element) and is_minor(element):
            element.tag = "figcaption"
        elif _is_named(element, _FRONT_NAMES) and is_minor(element):
            element.set("role", "doc-toc")
        elif _is_named(element, _BACK_NAMES) and is_minor(element):
            element.set("role", "doc-endnotes")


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
    if element.tag in _FURNITURE_TAGS or not _FURNITURE_ROLES.isdisjoint(_stated_roles(element)):
        return True
    if element.tag == "header":
        is_in_article = next(element.iterancestors("article", "main", "section"), None) is not None
        return not is_in_article and element.find(".//h1") is None
    if element.tag in ("sup", "a") and _is_note_mark(element):
        return True
    return _is_named(element, _FURNITURE_NAMES)


def _is_caption(element: Element) -> bool:
    if element.tag == "figure":
        return next(element.iter("table", "pre", "blockquote"), None) is None
    return _is_named(element, _CAPTION_NAMES)


def _is_named(element: Element, pattern: re.Pattern[str]) -> bool:
    """By a class or its id. The id of a heading, its anchor or its section is only the heading's words."""
    names, own_id = element.get("class", ""), element.get("id", "")
    is_titled = element.tag in ("a", "span", "dt") or _HEADING.fullmatch(element.tag)
    is_section = element.tag == "section" and not own_id.startswith(("comment", "pg-"))
    if not (is_titled or is_section):
        names += f" {own_id}"
    return any(pattern.fullmatch(name[:80]) for name in names.lower().split())


def _stated_roles(element: Element) -> list[str]:
    roles = f"{element.get('role', '')} {element.get('epub:type', '')}"
    return [role.removeprefix("doc-") for role in roles.split()]


def _is_note_mark(element: Element) -> bool:
    """A raised number is a power unless it is a link or in brackets."""
    text = element.text_content().strip()
    if element.tag == "a":
        is_raised = element.find("sup") is not None
        return bool(_LINK_MARK.fullmatch(text) or (is_raised and _NOTE_MARK.fullmatch(text)))
    return element.find(".//a") is not None or (text.startswith("[") and bool(_NOTE_MARK.fullmatch(text)))


class Run(NamedTuple):
    """A stretch of text between two tags, and where lxml keeps it."""

    text: str
    element: Element
    side: Literal["text", "tail"]
    script: Script = "plain"


class Place(NamedTuple):
    """A passage's longest run, and the innermost named division of the page around it."""

    run: Run
    box: Element


class Layout:
    """The passages of a tree. A passage's `place` is an index into `places`."""

    def __init__(self, page: Element) -> None:
        self.passages: list[Passage] = []
        self.places: list[Place] = []
        self._runs: list[Run] = []
        # For each open block, a passage without text that has its kind, level and role.
        self._forms = [Passage("paragraph", "")]
        self._scripts: list[Script] = ["plain"]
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
            form = _form(element, self._forms[-1])
            self._forms.append(form)
            self._boxes.append(element if _is_box(element) and not is_aside(form) else self._boxes[-1])
        is_raised = _RAISING.search(element.get("style", ""))
        self._scripts.append("raised" if is_raised else _SCRIPTS.get(tag, self._scripts[-1]))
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
            self._forms.pop()
            self._boxes.pop()
        self._scripts.pop()
        if element.tag == "tr":
            starts = self._rows.pop()
            cells = [self.passages[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
            self.passages[starts[0] :] = row_passages(cells if cells[0] else cells[1:])
        self._links -= _is_link(element)
        self._quoted -= element.tag == "blockquote"

    def _add(self, element: Element, side: Literal["text", "tail"]) -> None:
        if text := getattr(element, side):
            if self._forms[-1].kind != "code":
                text = _WRAP_IN_CHINESE.sub("", text).replace("\n", " ")
            self._runs.append(Run(text, element, side, self._scripts[-1]))
            self._linked += len("".join(text.split())) if self._links else 0

    def _end_passage(self) -> None:
        if not self._runs:
            return
        form, spans = self._forms[-1], [Span(run.text, run.script) for run in self._runs]
        text = joined(spans).rstrip().lstrip("\n") if form.kind == "code" else tidy(joined(spans))
        if text:
            linked = self._linked / len("".join(text.split()))
            passage = form._replace(text=text, linked=linked, quoted=self._quoted, place=len(self.places))
            self.passages.append(
                passage._replace(kind="code", level=0) if is_only_formula(spans) else passage
            )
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


def is_aside(passage: Passage) -> bool:
    return passage.role != "body" or passage.kind == "caption"


def _form(element: Element, outer: Passage) -> Passage:
    role = next((_ROLES[name] for name in _stated_roles(element) if name in _ROLES), outer.role)
    if outer.kind == "caption":
        return outer
    if _HEADING.fullmatch(element.tag):
        return Passage("heading", "", int(element.tag[1]), role)
    if element.get("class") == "MsoTitle":
        return Passage("heading", "", 1, role)
    if _WORD_LIST.search(f"{element.get('class')} {element.get('style')}"):
        return Passage("item", "", role=role)
    if element.tag in _KINDS:
        return Passage(_KINDS[element.tag], "", role=role)
    # A paragraph in an item or a quotation is part of that; one in a heading shows that it was never closed.
    if element.tag == "p" and outer.kind in ("heading", "code"):
        return Passage("paragraph", "", role=role)
    return outer._replace(role=role)

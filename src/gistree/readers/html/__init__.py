"""Web pages: the article, with its title and date."""

import datetime
import re
import warnings
from collections.abc import Iterable

from gistree.document import Document
from gistree.document.blocks import Mark
from gistree.document.punctuation import ends_sentence
from gistree.errors import InputError
from gistree.readers.archives import Element
from gistree.readers.file import File
from gistree.readers.html.page import Layout, drop_furniture, is_aside, parse
from gistree.readers.passages import PROSE, Passage, date_line, document_from, is_prose, plain_date

_CONTAINER = re.compile(r"<(/?)(?:div|article|main|section|table|ul|ol)[\s>]")
# In characters. trafilatura guesses badly on less text than this.
_SMALLEST_PAGE = 500
# In elements. Its time grows faster than the page, and a page of this size is a book or manual.
_LARGEST_PAGE = 15_000
_NUMBER = re.compile(r"⟦(\d{1,9})⟧")
_COUNTER = re.compile(r"(?i)[\d,.]+k? (?:comments?|shares?|views?|min(?:ute)?s?(?: read)?)")
_LONGEST_BYLINE = 6

# Best first, without their punctuation.
_DATE_NAMES = """
    articlepublishedtime ogarticlepublishedtime ogpublishedtime datepublished rnewsdatepublished
    citationpublicationdate citationdate dctermsissued dcdateissued originalpublicationdate publicationdate
    publishdate publisheddate pubdate parselypubdate sailthrudate dctermscreated dcdatecreated dctermsdate
    dcdate date
    """.split()
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_DATE_CLASS = re.compile(r"(?i)\b(?:dateline|published|pubdate|(?:post|entry|article|publish)[-_]?date)\b")
_JOINT = re.compile(r" [-–—|·»:]+ |: ")
_SITE_NAME = re.compile(r" (?:[|·»]|::) .*")


def read(file: File) -> list[Document]:
    if _is_cut_off(file.text):
        raise InputError("the page is cut off; save it again")
    page = parse(file.text)
    title, date = _stated_title(page), _stated_date(page)
    drop_furniture(page)
    title, date = _title_of(page, title), date or _shown_date(page)
    article, byline_date = _without_byline(_article(page, file))
    if not article:
        raise InputError("the page has no text")
    date = date or byline_date
    if _is_preformatted(article):
        text = "\n\n".join(each.text for each in article)
        return [Document(text, title=title, date=date, marks=(Mark(0),))]
    return [document_from(article, title=title, date=date)]


def _is_cut_off(markup: str) -> bool:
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
    unclosed = sum(-1 if slash else 1 for slash in _CONTAINER.findall(markup))
    return closes_tags and unclosed >= 2


def _is_preformatted(article: list[Passage]) -> bool:
    """Whether it is plain text inside `<pre>`, as in the archives of mailing lists."""
    code = sum(len(each.text) for each in article if each.kind == "code")
    return code > 20 * sum(len(each.text) for each in article if each.kind in PROSE)


def _article(page: Element, file: File) -> list[Passage]:
    layout = Layout(page)
    passages = layout.passages
    is_small = sum(len(each.text) for each in passages) < _SMALLEST_PAGE
    is_large = sum(1 for _ in page.iter()) > _LARGEST_PAGE
    if not (is_small or is_large) and (chosen := _chosen_places(page, layout)):
        chosen |= _sibling_articles(layout, chosen)
        passages = _with_headings(passages, chosen | _overlooked_places(layout, chosen))
        _note_left_out(layout.passages, passages, file)
    return [each for each in passages if not _is_link(each)]


def _chosen_places(page: Element, layout: Layout) -> set[int]:
    """trafilatura only chooses among the passages, which are numbered for it.

    Its own text loses equations, items and headings (`test_what_trafilatura_loses_is_kept`).
    """
    # Its downloader, which is never used here, warns of a missing proxy package.
    with warnings.catch_warnings(action="ignore"):
        from trafilatura import bare_extraction

    try:
        for number, (run, _) in enumerate(layout.places):
            setattr(run.element, run.side, f"{getattr(run.element, run.side)}⟦{number}⟧")
        found = bare_extraction(page, include_comments=False)
    except (RecursionError, ValueError):
        return set()
    if found is None or isinstance(found, dict):
        return set()
    numbers = map(int, _NUMBER.findall("".join(map(str, found.body.itertext()))))
    return {number for number in numbers if number < len(layout.places)}


def _sibling_articles(layout: Layout, chosen: set[int]) -> set[int]:
    """trafilatura keeps one `<article>`, but a blog's page has several. A teaser has one paragraph."""
    passages: dict[Element, list[Passage]] = {}
    for passage in layout.passages:
        element = layout.places[passage.place].run.element
        article = element if element.tag == "article" else next(element.iterancestors("article"), None)
        if article is not None:
            passages.setdefault(article, []).append(passage)
    parents = {
        article.getparent() for article, own in passages.items() if any(each.place in chosen for each in own)
    }
    return {
        passage.place
        for article, own in passages.items()
        if article.getparent() in parents
        and len(_prose(own)) > 1
        and not any(each.place in chosen for each in own)
        for passage in own
    }


def _prose(passages: list[Passage]) -> list[Passage]:
    return [
        each
        for each in passages
        if each.kind in PROSE and each.role == "body" and each.linked < 0.25 and is_prose(each.text)
    ]


def _note_left_out(everything: list[Passage], article: list[Passage], file: File) -> None:
    """Nearly every page has a few teasers, which need no notice."""
    kept = len(_prose(article))
    left_out = len(_prose(everything)) - kept
    if left_out > max(2, kept / 4):
        file.note("outside-article", f"left out {left_out} paragraphs that seem to be no part of the article")


def _overlooked_places(layout: Layout, chosen: set[int]) -> set[int]:
    """trafilatura drops lists, captions and loose text from an article. Adverts have boxes of their own."""
    boxes = {layout.places[place].box for place in chosen}
    first, last = min(chosen), max(chosen)

    def belongs(passage: Passage) -> bool:
        shares_box = layout.places[passage.place].box in boxes
        if first < passage.place < last:
            return shares_box or is_aside(passage) or passage.kind in ("item", "code")
        return shares_box and (is_aside(passage) or bool(_prose([passage])))

    return {passage.place for passage in layout.passages if belongs(passage)}


def _with_headings(passages: list[Passage], places: set[int]) -> list[Passage]:
    """The chosen passages, and the headings just above them."""
    kept: list[Passage] = []
    is_kept = False
    for passage in reversed(passages):
        if is_kept := passage.place in places or (is_kept and passage.kind == "heading"):
            kept.append(passage)
    return kept[::-1]


def _is_link(passage: Passage) -> bool:
    """Such as an entry of a menu, or the title of another story."""
    if passage.kind in ("heading", "code") or is_aside(passage):
        return False
    if ends_sentence(passage.text):
        return passage.linked > 0.99
    return passage.linked > (0.5 if passage.kind == "paragraph" else 0.7)


def _without_byline(article: list[Passage]) -> tuple[list[Passage], datetime.date | None]:
    """Drops the dates, counts and links between the title and the prose, and gives the first date."""
    opening = article[:_LONGEST_BYLINE]
    end = next((at for at, each in enumerate(opening) if each.kind in PROSE and is_prose(each.text)), 0)
    kept, date = [], None
    for passage in article[:end]:
        found = date_line(passage.text)
        date = date or found
        is_label = found or _COUNTER.fullmatch(passage.text) or (passage.linked and len(passage.text) < 50)
        if passage.kind == "heading" or not is_label:
            kept.append(passage)
    return kept + article[end:], date


def _stated_title(page: Element) -> str | None:
    return " ".join((_metas(page).get("ogtitle") or page.findtext("head/title") or "").split()) or None


def _title_of(page: Element, stated: str | None) -> str | None:
    """The stated title often adds the site's name, which the article's own heading lacks.

    trafilatura cuts a title at any dash, or takes a masthead for it (`test_the_title_is_the_articles`).
    """
    main = [text for each in page.iter("h1") if (text := _text(each))]
    if not stated:
        return main[0] if main else None
    headings = {each.lower(): each for each in [*map(_text, page.iter("h2")), *main]}
    lowered = stated[:300].lower()
    joints = list(_JOINT.finditer(lowered))
    parts = [
        lowered,
        *(lowered[: at.start()] for at in joints[::-1]),
        *(lowered[at.end() :] for at in joints),
    ]
    if repeated := next((headings[part] for part in parts if part in headings), None):
        return repeated
    return main[0] if len(main) == 1 else _SITE_NAME.sub("", stated)


def _stated_date(page: Element) -> datetime.date | None:
    """From the data that the page gives search engines, or its byline.

    trafilatura also takes a date in the prose, and guesses which number is the month
    (`test_a_doubtful_date_is_not_the_pages`).
    """
    metas = _metas(page)
    scripts = " ".join(each.text or "" for each in page.iterfind(".//script[@type='application/ld+json']"))
    named = [metas[name] for name in _DATE_NAMES if name in metas]
    marked = page.xpath("(//*[@itemprop='datePublished' or @pubdate])[1]")
    # These go with the furniture.
    bylines = page.xpath("(//*[contains(@class, 'byline')])[1] | (//article//footer)[1]//time")
    times = [time for each in bylines for time in each.iter("time")]
    return _first_date([*named, *_PUBLISHED.findall(scripts), *map(_spelling, marked + times + bylines)])


def _shown_date(page: Element) -> datetime.date | None:
    """From the first element that is marked as a date, unless it is part of a sentence."""
    for element in page.iterdescendants():
        if element.tag == "time" or _DATE_CLASS.search(element.get("class", "")):
            around = " ".join(element.getparent().xpath("text()")).split()
            return plain_date(_spelling(element)) if len(around) <= 5 else None
    return None


def _metas(page: Element) -> dict[str, str]:
    return {
        re.sub(r"[\W_]", "", name).lower(): meta.get("content", "")
        for meta in reversed(page.findall(".//meta"))
        if (name := meta.get("property") or meta.get("name") or meta.get("itemprop"))
    }


def _spelling(element: Element) -> str:
    return str(element.get("datetime") or element.get("content") or _text(element))


def _text(element: Element) -> str:
    return " ".join(word for each in Layout(element).passages for word in each.text.split())


def _first_date(spellings: Iterable[str]) -> datetime.date | None:
    return next(filter(None, map(plain_date, spellings)), None)

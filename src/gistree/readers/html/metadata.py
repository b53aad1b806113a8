"""The title and date that a page states. trafilatura would guess a date from an address or a copyright."""

import datetime
import re
from collections.abc import Iterable

from gistree.readers.html.layout import Layout
from gistree.readers.html.parsing import Element
from gistree.readers.passages import plain_date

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


def stated_title(page: Element) -> str | None:
    return " ".join((_metas(page).get("ogtitle") or page.findtext("head/title") or "").split()) or None


def title_of(page: Element, stated: str | None) -> str | None:
    """The stated title often adds the site's name, which the article's own heading lacks."""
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


def stated_date(page: Element) -> datetime.date | None:
    """From the data that it gives search engines, or its byline."""
    metas = _metas(page)
    scripts = " ".join(each.text or "" for each in page.iterfind(".//script[@type='application/ld+json']"))
    named = [metas[name] for name in _DATE_NAMES if name in metas]
    marked = page.xpath("(//*[@itemprop='datePublished' or @pubdate])[1]")
    # These go with the furniture.
    bylines = page.xpath("(//*[contains(@class, 'byline')])[1] | (//article//footer)[1]//time")
    times = [time for each in bylines for time in each.iter("time")]
    return _first_date([*named, *_PUBLISHED.findall(scripts), *map(_spelling, marked + times + bylines)])


def shown_date(page: Element) -> datetime.date | None:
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

"""Which passages of a page are its article."""

import datetime
import re
import warnings

from gistree.document.punctuation import ends_sentence
from gistree.readers.html.layout import Layout
from gistree.readers.html.parsing import Element
from gistree.readers.passages import Passage, date_line, is_prose

# In characters. trafilatura guesses badly on less text than this.
_SMALLEST_PAGE = 500
# In elements. Its time grows faster than the page, and a page of this size is a book or manual.
_LARGEST_PAGE = 15_000
_NUMBER = re.compile(r"⟦(\d{1,9})⟧")
_COUNTER = re.compile(r"(?i)[\d,.]+k? (?:comments?|shares?|views?|min(?:ute)?s?(?: read)?)")
_LONGEST_BYLINE = 6


def find_article(page: Element) -> list[Passage]:
    layout = Layout(page)
    passages = layout.passages
    is_small = sum(len(each.text) for each in passages) < _SMALLEST_PAGE
    is_large = sum(1 for _ in page.iter()) > _LARGEST_PAGE
    if not (is_small or is_large) and (chosen := _chosen_places(page, layout)):
        passages = _with_headings(passages, chosen | _overlooked_places(layout, chosen))
    return [each for each in passages if not _is_link(each)]


def _chosen_places(page: Element, layout: Layout) -> set[int]:
    """trafilatura's own text loses breaks and structure, so it only chooses, among numbered passages."""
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


def _overlooked_places(layout: Layout, chosen: set[int]) -> set[int]:
    """trafilatura drops lists and loose text from within an article. Adverts have boxes of their own."""
    boxes = {layout.places[place].box for place in chosen}
    first, last = min(chosen), max(chosen)

    def belongs(passage: Passage) -> bool:
        shares_box = layout.places[passage.place].box in boxes
        if first < passage.place < last:
            return shares_box or passage.kind in ("item", "code")
        return shares_box and is_prose(passage.text) and passage.linked < 0.25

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
    most = 0.99 if ends_sentence(passage.text) else 0.5 if passage.kind == "paragraph" else 0.7
    return passage.kind not in ("heading", "code") and passage.linked > most


def without_byline(article: list[Passage]) -> tuple[list[Passage], datetime.date | None]:
    """Drops the dates, counts and links between the title and the prose, and gives the first date."""
    opening = article[:_LONGEST_BYLINE]
    end = next((at for at, each in enumerate(opening) if each.kind != "heading" and is_prose(each.text)), 0)
    kept, date = [], None
    for passage in article[:end]:
        found = date_line(passage.text)
        date = date or found
        is_label = found or _COUNTER.fullmatch(passage.text) or (passage.linked and len(passage.text) < 50)
        if passage.kind == "heading" or not is_label:
            kept.append(passage)
    return kept + article[end:], date

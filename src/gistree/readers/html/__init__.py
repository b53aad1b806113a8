"""Web pages: the article, with its title and date."""

import re

from gistree.document import Document, document_of, transcript_of
from gistree.document.blocks import Mark
from gistree.document.transcripts.dialogue import labelled_cues
from gistree.errors import InputError
from gistree.readers.decoding import decode
from gistree.readers.file import File
from gistree.readers.html.article import find_article, without_byline
from gistree.readers.html.furniture import drop_furniture
from gistree.readers.html.metadata import shown_date, stated_date, stated_title, title_of
from gistree.readers.html.parsing import is_cut_off, parse
from gistree.readers.passages import Passage, body_of

# A page whose declaration can be read as ASCII is not in UTF-16, whatever it says.
_CHARSET = re.compile(
    rb"(?i)<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding) ?= ?[\"']?(?!utf-16|unicode)([\w-]+)"
)


def read(file: File) -> list[Document]:
    markup = _markup(file)
    if is_cut_off(markup):
        raise InputError("the page is cut off; save it again")
    page = parse(markup)
    title, date = stated_title(page), stated_date(page)
    drop_furniture(page)
    title, date = title_of(page, title), date or shown_date(page)
    article, byline_date = without_byline(find_article(page))
    if not article:
        raise InputError("the page has no text")
    date = date or byline_date
    if _is_preformatted(article):
        text = "\n\n".join(each.text for each in article)
        return [Document(text, title=title, date=date, marks=(Mark(0),))]
    if cues := labelled_cues(
        "\n\n".join(each.text for each in article if each.kind in ("paragraph", "item"))
    ):
        return [transcript_of((cue._replace(line=None) for cue in cues), title=title, date=date)]
    return [document_of(body_of(article), title=title, date=date)]


def _markup(file: File) -> str:
    declared = _CHARSET.search(file.data, 0, 20_000)
    return decode(file.data, file.options.encoding, declared[1].decode() if declared else None)


def _is_preformatted(article: list[Passage]) -> bool:
    """Whether it is plain text inside `<pre>`, as in the archives of mailing lists."""
    code = sum(len(each.text) for each in article if each.kind == "code")
    return code > 20 * sum(len(each.text) for each in article if each.kind in ("paragraph", "item"))

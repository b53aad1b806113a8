"""HTML mail as plain mail, so that one set of rules finds quotations and signatures."""

from gistree.readers.html.page import Layout, drop_unseen, parse
from gistree.readers.passages import Passage

_QUOTES = {"gmail_quote", "yahoo_quoted", "protonmail_quote"}
_SIGNATURES = {"gmail_signature", "moz-signature", "signature", "applemailsignature"}


def plain_text(markup: str) -> str:
    page = parse(markup)
    drop_unseen(page)
    for element in list(page.iter("div", "pre", "table")):
        names = set(f"{element.get('class', '')} {element.get('id', '')}".lower().split())
        if names & _SIGNATURES:
            element.clear(keep_tail=True)
        # Where it holds a blockquote, the text around that may be answers.
        elif names & _QUOTES and element.find(".//blockquote") is None:
            element.tag = "blockquote"
    # A passage that is all link is a button, or the way to unsubscribe.
    return "\n\n".join(_lines(each) for each in Layout(page).passages if each.linked < 1)


def _lines(passage: Passage) -> str:
    text = {"item": "- ", "heading": "# "}.get(passage.kind, "") + passage.text
    return "\n".join("> " * passage.quoted + line for line in text.split("\n"))

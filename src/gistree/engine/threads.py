"""Documents that are the messages of a mail thread, in which each author is a speaker."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gistree.document import Document
from gistree.document.blocks import Block
from gistree.errors import Notice
from gistree.text.languages.language import Language
from gistree.text.layout import find_blocks

# What mail programs and lists put before a subject.
_RE, _LIST = r"(?:re|aw|sv|antw|odp|回复|答复|回覆)(?:\[\d+\])? ?[:：]", r"\[[^]]{1,40}\]"
_REPLY = rf"(?i)(?:{_LIST} ?)?{_RE}"
_PREFIXES = rf"(?i)^(?:(?:{_RE}|fwd?:|{_LIST})\s*)*+"
_QUOTED = r"(?<!\S)>+ (.*?)(?= >+ |$)"
# In characters. A line is known by its start, because the mail reader takes link targets out of it.
_LINE_START = 20


def find_threads(documents: Sequence[Document]) -> list[list[int]]:
    """The numbers of each thread's messages, the earliest first. They share a subject, and one is a reply."""
    replies = {number for number, each in enumerate(documents) if re.match(_REPLY, each.title or "")}
    if not replies:
        return []
    by_subject = defaultdict(list)
    for number, document in enumerate(documents):
        if document.title:
            subject = re.sub(_PREFIXES, "", document.title)
            by_subject["".join(subject.lower().split())].append(number)

    def when(number: int) -> tuple[datetime.date, bool]:
        return documents[number].date or datetime.date.min, number in replies

    return [
        sorted(each, key=when) for each in by_subject.values() if each[1:] and not replies.isdisjoint(each)
    ]


def with_speakers(
    documents: Sequence[Document], languages: Sequence[Language], notices: list[Notice]
) -> list[Document]:
    """The documents, with the text of each message of a thread laid out as its author's own words."""
    documents, shortened = list(documents), 0
    for thread in find_threads(documents):
        said: set[tuple[str, str]] = set()
        for number in thread:
            message, author = documents[number], _author(documents[number])
            blocks: Sequence[Block] | None = message.blocks
            if blocks is None:
                # The mail reader leaves a mark, and has taken out quotations already.
                own = message.text if message.marks else _own_lines(_with_lines(message.text, said), author)
                shortened += own.split() != message.text.split()
                blocks = find_blocks(own.replace("\r", " "), languages[number])
                if "\n" not in message.text:
                    blocks = [block._replace(line=1) for block in blocks]
            said.update(pairwise(message.text.split()))
            blocks = tuple(block._replace(speaker=block.speaker or author) for block in blocks)
            documents[number] = replace(message, author=author, blocks=blocks)
    if shortened:
        cause = f"left out the quotations, greetings or signatures in {shortened:,} of the thread's messages"
        notices.append(Notice("quoted-mail", cause))
    return documents


def _author(message: Document) -> str | None:
    metadata = message.metadata or {}
    author = message.author or metadata.get("from") or metadata.get("author")
    return author if isinstance(author, str) else None


def _with_lines(text: str, said: set[tuple[str, str]]) -> str:
    """Line breaks around the quotations of a message that was exported as one line.

    A quotation ends where its pairs of words are no longer among those `said` before.
    """
    if "\n" in text:
        return text
    characters = list(text)
    for quoted in re.finditer(_QUOTED, text):
        words = list(re.finditer(r"\S+", quoted[1]))
        ends = (word.end() for word, following in pairwise(words) if (word[0], following[0]) not in said)
        end = quoted.start(1) + next(ends, len(quoted[1]))
        is_comparison = words[1:] and end == quoted.start(1) + words[0].end() and words[0][0][-1].isalnum()
        for at in () if is_comparison else (quoted.start() - 1, end):
            if 0 <= at < len(text):
                characters[at] = "\n"
    return "".join(characters)


def _own_lines(text: str, author: str | None) -> str:
    """With spaces in place of the lines that the author did not write, so that offsets stay true."""
    from gistree.readers.mail.own_text import own_text

    def start_of(line: str) -> str:
        return line.replace("\xa0", " ").strip()[:_LINE_START]

    own = set(map(start_of, own_text([text.replace("\r", "")], author, False).split("\n")))
    return "\n".join(line if start_of(line) in own else " " * len(line) for line in text.split("\n"))

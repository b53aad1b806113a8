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
# Lines are compared by this many first characters, because the mail reader takes link targets out of them.
_LINE_START = 20
# In characters.
_LONGEST_SIGNATURE = 400
_SIGN_OFF = r"\b(?:(?:best |kind )?regards|best|cheers|thanks|thank you|sincerely)|--+"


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
        sorted(messages, key=when)
        for messages in by_subject.values()
        if len(messages) > 1 and not replies.isdisjoint(messages)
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
                own = message.text if message.marks else _own_words(message.text, author, said)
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


def _own_words(text: str, author: str | None, said: set[tuple[str, str]]) -> str:
    """With spaces in place of what the author did not write, so that offsets stay true."""
    if "\n" in text:
        return _own_lines(text, author)
    # An archive's pages may have kept their escapes.
    text = re.sub(r"(?<!\S)(?:&gt;)+", lambda marks: ">" * len(marks[0]), text)
    lines = _own_lines(_with_lines(text, said), author).split("\n")
    return "\n".join(_unsigned(line, author) for line in lines)


def _unsigned(line: str, author: str | None) -> str:
    """In a message that was exported as one line, a signature starts at a rule or at the author's name."""
    names = re.findall(r"[^\W\d]{3,}", (author or "").partition("@")[0])[:2]
    name = rf"(?:(?:{_SIGN_OFF})\W*|(?<=[.?!)]) +|^ *)(?:{'|'.join(names) or '(?!)'})\b(?!['’]| wrote)"
    start = max(0, len(line.rstrip()) - _LONGEST_SIGNATURE)
    for found in re.compile(rf"(?i){name}|(?<!\S)(?:[-_=*]{{5}}|--(?=\s*$|\w))").finditer(line, start):
        words = line[found.end() :].split()
        # A signature is mostly names and addresses.
        if 2 * sum(word.islower() and word.isalpha() for word in words) <= len(words):
            return line[: found.start()].ljust(len(line))
    return line


def _with_lines(text: str, said: set[tuple[str, str]]) -> str:
    """Line breaks around the quotations of a message that was exported as one line."""
    characters = list(text)
    for quoted in re.finditer(_QUOTED, text):
        follows_stop = not quoted.start() or text[max(0, quoted.start() - 2)] in ".?!:,>"
        if size := _quoted_size(quoted[1], said, follows_stop):
            for at in quoted.start() - 1, quoted.start(1) + size:
                if 0 <= at < len(text) and text[at] == " ":
                    characters[at] = "\n"
    return "".join(characters)


def _quoted_size(text: str, said: set[tuple[str, str]], follows_stop: bool) -> int:
    """How much of the text after a ">" is quoted: as far as its pairs of words were `said` before.

    If none was, it is a sentence from a message that is not here, or else the mark means "more than".
    """
    words = list(re.finditer(r"\S+", text))
    ends = (word.end() for word, following in pairwise(words) if (word[0], following[0]) not in said)
    size = next(ends, len(text))
    if len(words) < 2 or size > words[0].end() or not words[0][0][-1].isalnum():
        return size
    stop = re.search(r"[.?!](?= )|$", text)
    return stop.end() if stop and follows_stop else 0


def _own_lines(text: str, author: str | None) -> str:
    """With spaces in place of each line that the mail reader would leave out."""
    from gistree.readers.mail.own_text import own_text

    def start_of(line: str) -> str:
        return line.replace("\xa0", " ").strip()[:_LINE_START]

    own = set(map(start_of, own_text([text.replace("\r", "")], author, False).split("\n")))
    return "\n".join(line if start_of(line) in own else " " * len(line) for line in text.split("\n"))

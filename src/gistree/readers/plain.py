"""Plain text, which may be a transcript or a chat."""

from itertools import groupby
from typing import TYPE_CHECKING

from gistree.document import Document, document_of
from gistree.document.transcripts import chat_in
from gistree.errors import InputError
from gistree.readers.file import File, with_front_matter

if TYPE_CHECKING:
    from gistree.document.transcripts.chats import Chat


def read(file: File) -> list[Document]:
    chat = chat_in(file.text)
    if chat is None:
        return [with_front_matter(Document(file.text), file)]
    return chat_documents(chat, file)


def chat_documents(chat: "Chat", file: File) -> list[Document]:
    """A document for each day, so that every line has its true date."""
    from gistree.document.transcripts.chats import chat_body

    if not chat.messages:
        raise InputError("the chat has no messages with text")
    if chat.lines_left_out:
        what = "such as announcements, attachments and reactions"
        file.note("left-out-lines", f"left out {chat.lines_left_out:,} of {chat.program}'s own lines, {what}")
    first_day = next((message.day for message in chat.messages if message.day), "")
    days = [
        (day, list(messages)) for day, messages in groupby(chat.messages, lambda each: each.day or first_day)
    ]
    dates = file.dates([day for day, _ in days])
    return [
        document_of(chat_body(messages), date=date) for (_, messages), date in zip(days, dates, strict=True)
    ]

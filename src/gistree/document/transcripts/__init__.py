"""Speech as text: transcripts, captions and chats, and telling them from prose.

Most texts are prose, so the modules of this package are imported only for a text that may need them.
"""

import re
from typing import TYPE_CHECKING

from gistree.document.blocks import Body

if TYPE_CHECKING:
    from gistree.document.transcripts.chats import Chat

# In characters: a chat or a video's transcript shows a time near its start.
_TOP = 300
_SAMPLE = 20_000
# A clock at the end of a line, a clock or a date at its start, or the dash or indent before a vaguer time.
_CHAT_STAMP = r"(?m)\d:\d\d[\sAaPpMmUhr.\]]{0,8}$|^\W{0,2}\d{1,4}\W{1,3}\d\d?\W| — \d|^ +\w+ .*(?:ago|now) *$"


def speech_in(text: str) -> Body | None:
    """The speech alone, with its speakers and times. None unless the text is surely a transcript or chat."""
    if chat := chat_in(text):
        from gistree.document.transcripts.chats import chat_body

        return chat_body(chat.messages)
    sample = text[:_SAMPLE]
    if sum(map(sample.count, (":", "：", "\t", "Q. "))) < 2:
        return None
    from gistree.document.transcripts.cues import spoken_body
    from gistree.document.transcripts.dialogue import labelled_cues

    cues = None
    if re.search(r"(?:^|[\r\n])\s*+[\[(]?\d\d?:\d\d", text[:_TOP]):
        from gistree.document.transcripts.youtube import youtube_cues

        cues = youtube_cues(text)
    cues = cues or labelled_cues(text)
    return spoken_body(cues) if cues else None


def chat_in(text: str) -> "Chat | None":
    """None unless the text is surely a chat."""
    if not re.search(_CHAT_STAMP, text[:_TOP].replace("\r", "\n")):
        return None
    from gistree.document.transcripts.chats import read_chat

    return read_chat(text)

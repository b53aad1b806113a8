"""Chats as their programs export them, or as people paste them. A table holds each program's layout."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gistree.document.blocks import Body, Mark
from gistree.document.transcripts.cues import LATEST_START, seconds
from gistree.document.transcripts.dialogue import is_speech
from gistree.document.transcripts.labels import is_field


class Message(NamedTuple):
    """One line that someone wrote. The lines above the first message have no speaker."""

    text: str
    speaker: str | None
    line: int | None = None
    # As the chat spells it.
    day: str | None = None
    # Seconds into a meeting's recording.
    time: float | None = None


class Chat(NamedTuple):
    program: str
    messages: list[Message]
    # How many lines were the program's own: announcements, attachments and reactions.
    lines_left_out: int


class _Layout(NamedTuple):
    program: str
    # What opens a message, at the start of a line. It has the group `name`, and may have `day` and `time`.
    # With `again` in place of a name, the last writer goes on; with neither, the program wrote it.
    head: str
    # What the program adds to a message.
    additions: str
    # Whether an agenda or a log can look like this, so that it is a chat only if a name recurs.
    is_common: bool = False
    # What only this program writes, which settles any doubt.
    sure_sign: str | None = None


_DAY = r"(?P<day>\d{1,4}[-./] ?\d\d?[-./] ?\d{1,4})"
_NOON = r" ?[AaPp]\.? ?[Mm]\.?"
_CLOCK = rf"\d\d?:\d\d(?:{_NOON})?"
_NAME = r"(?P<name>[^\s:][^\n:]{0,59}?)"
_WEEKDAY = "Today|Yesterday|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"

# A phone's locale decides what parts the day from the clock, and what says that it is afternoon.
_WHATSAPP_STAMP = _DAY + r"[^\d\n]{1,8}\d\d?[:.]\d\d"
_WHATSAPP_WRITER = r'(?P<name>[^\n:"“«„]{1,60}):(?: |$)'
_WHATSAPP_SIGN = "(?:calls|chat|group) are (?:now secured with )?end-to-end encrypt"
_WHATSAPP_ADDITIONS = (
    # An iPhone marks its own words with U+200E.
    r"\A\u200e.*|\u200e(?:<[^<>\n]{1,200}>|\w{1,20} omitted)"
    r"|^<[^<>\n]{1,200}>$| <[^\W\d]{1,20}(?: [^\W\d]{1,20}){2,6}\.?>$"
    r"|^\S{1,100}\.\w{2,4} \([^()\n]{1,30}\)$"
    r"|^(?:null|This message was deleted|You deleted this message|Missed (?:voice|video) call"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Ce message a été supprimé"
    r"|Vous avez supprimé ce message|Se eliminó este mensaje|Eliminaste este mensaje|Mensagem apagada"
    r"|Questo messaggio è stato eliminato|Dit bericht is verwijderd)\.?$"
)
_ZOOM_FROM, _ZOOM_TO = "(?:From|Von|De|Da|Van|От)", "(?:[Tt]o|an|à|a|para|naar|aan|кому)"
_ZOOM_ADDITIONS = (
    r'\A\s*+(?:Replying to "[\s\S]{1,40}?"$|Reacted to "[\s\S]{1,40}?" with .{1,20}$'
    r'|Removed a .{1,20} reaction from "[\s\S]{1,40}?"$)'
)
_SLACK_DAY = rf"(?:(?:{_WEEKDAY}|(?P<day>\w{{3,9}} \d\d?\w\w, \d{{4}})|\w{{3,9}} \d\d?\w\w) at )?"
_SLACK_TIME = rf"(?:{_SLACK_DAY}{_CLOCK}|(?:\d+|an?) (?:minute|hour|day|month|year)s? ago|Just now)"
_SLACK_AGAIN = rf"|(?P<again>\[{_CLOCK}\]|{_CLOCK}$)"
_SLACK_ADDITIONS = (
    r"^(?::[\w+-]{1,50}:)++(?:\n\d{1,4})?$|\(edited\)$|^\d+ repl(?:y|ies)$|^Last reply .{1,60}$"
    r"|^.{0,30}View thread$|^\S{1,100}\.(?:png|jpe?g|gif|pdf)$|^(?:joined|left|was added to) #\S+.*"
    # The divider above the next day, unless it is all that the message says.
    rf"|(?<=[\s\S]\n)(?:New|Today|Yesterday|(?:{_WEEKDAY}), \w{{3,9}} \d\d?\w\w)(?=\s*+\Z)"
)
# The word for today or yesterday is in the reader's language.
_DISCORD_TIME = rf"(?:[^\d\n]{{3,20}} )?{_CLOCK}(?: Uhr)?"
_DISCORD_ADDITIONS = (
    r"^(?:Image|GIF|Attachment file type: \w+|\{(?:Attachments|Reactions|Embed)\}(?:\n.+)*)$|\(edited\)$"
    # The banners above and below an export.
    r"|^={20,}+\n(?:Guild:|Exported) .*(?:\n[^=\n].*){0,9}\n=+$"
)
_TEAMS_ADDITIONS = r"^ ?(?:like|heart|laugh|surprised|sad|angry) \d{1,3}$"
_LAYOUTS = [
    # Exported on Android, then on an iPhone.
    _Layout(
        "WhatsApp",
        rf"{_WHATSAPP_STAMP}[^\d\n:-]{{0,16}} [-–] (?:{_WHATSAPP_WRITER})?",
        _WHATSAPP_ADDITIONS,
        sure_sign=_WHATSAPP_SIGN,
    ),
    _Layout(
        "WhatsApp",
        rf"\u200e?\[{_WHATSAPP_STAMP}(?:[:.]\d\d)?[^\d\n\]]{{0,16}}\] (?:{_WHATSAPP_WRITER})?",
        _WHATSAPP_ADDITIONS,
        sure_sign=_WHATSAPP_SIGN,
    ),
    # Copied in a browser, then on a phone.
    _Layout("WhatsApp", rf"\[{_CLOCK}, {_DAY}\] {_WHATSAPP_WRITER}", _WHATSAPP_ADDITIONS),
    _Layout("WhatsApp", rf"\[\d\d?[-./]\d\d?\.?,? {_CLOCK}\] {_WHATSAPP_WRITER}", _WHATSAPP_ADDITIONS),
    # Saved in a meeting, saved with its recording, and copied from the window.
    _Layout(
        "Zoom",
        rf"(?:{_DAY} )?(?P<time>\d\d:\d\d:\d\d)[ \t]++{_ZOOM_FROM} ++{_NAME}"
        rf"(?: ++{_ZOOM_TO} [^\n:]{{1,80}})? ?:",
        _ZOOM_ADDITIONS,
    ),
    _Layout("Zoom", rf"(?P<time>\d\d:\d\d:\d\d)\t{_NAME}:\t", _ZOOM_ADDITIONS),
    _Layout(
        "Zoom",
        rf"(?:From )?{_NAME} [Tt]o (?:Everyone|Me|[^\n:()]{{1,60}}\((?i:direct message|privately)\))"
        rf"[^\d\n]{{0,25}}{_CLOCK}$",
        _ZOOM_ADDITIONS,
    ),
    _Layout("Telegram", rf"{_NAME}, \[{_DAY} {_CLOCK}\]$", r"^\[(?: \w{3,9}.{0,60} |In reply to .{1,60})\]$"),
    # Copied, then exported.
    _Layout(
        "Discord",
        rf"{_NAME}(?:\n(?:APP|BOT|OP))?\n? — (?:{_DAY}(?:,? {_CLOCK})?|{_DISCORD_TIME})$"
        rf"|(?P<again>\[{_CLOCK}\])$",
        _DISCORD_ADDITIONS,
        is_common=True,
        sure_sign=rf" — (?:[^\d\n]{{3,20}}|{_DAY},?) {_CLOCK}| — {_CLOCK}\n[a-z]",
    ),
    _Layout(
        "Discord",
        rf"\[{_DAY} {_CLOCK}\] {_NAME}(?: \(pinned\))?$(?=\n\S)",
        _DISCORD_ADDITIONS,
        is_common=True,
        sure_sign=r"={20}\nGuild: ",
    ),
    # The time is indented below the name, or in brackets beside it, or has lost its spaces in the pasting.
    _Layout(
        "Slack",
        rf"{_NAME}\n(?:(?:APP|:[\w+-]{{1,50}}:)\n)?(?:APP)? {{1,4}}{_SLACK_TIME}${_SLACK_AGAIN}",
        _SLACK_ADDITIONS,
    ),
    _Layout("Slack", rf"{_NAME}  \[{_SLACK_TIME}\]${_SLACK_AGAIN}", _SLACK_ADDITIONS),
    _Layout(
        "Slack",
        rf"{_NAME}(?:\n| {{1,3}})\[?{_SLACK_DAY}\d\d?:\d\d{_NOON}\]?${_SLACK_AGAIN}",
        _SLACK_ADDITIONS,
        is_common=True,
    ),
    _Layout("Teams", rf"\[(?:{_DAY}|\d\d?/\d\d?) {_CLOCK}\] {_NAME}$", _TEAMS_ADDITIONS, is_common=True),
    _Layout("IRC", r"\[?\d\d:\d\d(?::\d\d)?\]? (?:<[ @+]?(?P<name>[^\s<>]{1,30})>|\*\*\*|-!-) ", "(?!)"),
]
# In minutes: how soon a writer must go on for the program to show a time and no name.
_LATEST_AGAIN = 20
# In characters: where the first message must start, and how much of a text decides what it is.
_LATEST_HEAD, _SAMPLE = 300, 20_000


def read_chat(text: str) -> Chat | None:
    """None unless the text is surely a chat."""
    sample = _regular(text[:_SAMPLE])
    for layout in _LAYOUTS:
        head = re.compile(f"^(?:{layout.head})", re.MULTILINE)
        if head.search(sample, 0, _LATEST_HEAD) and _fits(layout, sample, list(_heads(head, sample))):
            text = _regular(text)
            return _chat(layout, text, list(_heads(head, text)))
    return None


def chat_body(messages: Iterable[Message]) -> Body:
    """A block for each line, so that no message runs into the next."""
    body = Body()
    for text, speaker, line, _, time in messages:
        mark = Mark(0, line, time=time)
        if speaker or is_speech(text):
            body.add("turn", text, mark, speaker=speaker)
        else:
            body.add("heading", text.lstrip("# ") or text, mark)
    return body


def _regular(text: str) -> str:
    """Phones put odd spaces in a stamp, and marks of direction where the script runs from right to left."""
    text = text.replace("\xa0", " ").replace("\u202f", " ").replace("\u200f", "")
    return "\n".join(line.rstrip(" ") for line in re.split("\r\n?|\n", text))


def _heads(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Without the times that someone wrote as a message, such as "10:30" in answer to "When?"."""
    last_minute = None
    for head in pattern.finditer(text):
        clocks = re.findall(r"(\d\d?):(\d\d)", head[0])
        minute = 60 * int(clocks[-1][0]) + int(clocks[-1][1]) if clocks else None
        is_late = (
            minute is not None and last_minute is not None and (minute - last_minute) % 720 > _LATEST_AGAIN
        )
        if not (is_late and head.groupdict().get("again")):
            last_minute = minute
            yield head


def _fits(layout: _Layout, sample: str, heads: list[re.Match[str]]) -> bool:
    # A log has levels, such as "app.ERROR", where a chat has names.
    names = [head["name"] for head in heads if head["name"] and not is_field(head["name"].split(".")[-1])]
    names = [name for name in names if len(name.split()) <= 6]
    if len(heads) < 2 or not names:
        return False
    if layout.sure_sign and re.search(layout.sure_sign, sample[:_LATEST_HEAD]):
        return True
    messages = [head for head in heads if not head.groupdict().get("again")]
    return 2 * len(names) > len(messages) and (not layout.is_common or len(set(names)) < len(names))


def _chat(layout: _Layout, text: str, heads: list[re.Match[str]]) -> Chat:
    additions = re.compile(layout.additions, re.MULTILINE)
    first_time = heads[0].groupdict().get("time")
    is_elapsed = first_time and seconds(first_time) < LATEST_START and not heads[0].groupdict().get("day")
    above = _blanked(additions, text[: heads[0].start()])
    messages = [Message(said, None, line) for line, said in _lines(above, 1)]
    speaker = day = None
    line, counted, lines_left_out = 1, 0, 0
    ends = [head.start() for head in heads[1:]] + [len(text)]
    for head, end in zip(heads, ends, strict=True):
        fields = head.groupdict()
        day = fields.get("day") or day
        if not fields.get("again"):
            speaker = (fields["name"] or "").strip("~ \u200e\u202a\u202c") or None
        line += text.count("\n", counted, head.end())
        counted = head.end()
        body = text[head.end() : end]
        written = _blanked(additions, body) if speaker else ""
        time = seconds(fields["time"]) if is_elapsed else None
        kept = [Message(said, speaker, number, day, time) for number, said in _lines(written, line)]
        lines_left_out += len(list(_lines(body, line))) - len(kept)
        messages += kept
    return Chat(layout.program, messages, lines_left_out)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """The other lines keep their numbers."""
    return pattern.sub(lambda found: "\n" * found[0].count("\n"), text)


def _lines(text: str, first_number: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), first_number):
        if words := line.split():
            yield number, " ".join(words)

"""Leaves out what a message quotes from earlier ones."""

import re
from collections.abc import Iterator

from gistree.document.punctuation import ends_sentence

_QUOTE = re.compile(r" {0,3}>(?![=\d])")
_FORWARD = re.compile(
    r"(?i)[-_ ]*+(?:(?:begin )?forwarded message(?: from .{1,100})?|forwarded by .{1,150}|message transféré"
    r"|début du message (?:transféré|réexpédié)|(?:anfang der )?weitergeleiteten? nachricht"
    r"|(?:inicio del )?mensaje reenviado|转发的?邮件|轉寄的?郵件)[-_ :：]*"
)
_ORIGINAL = re.compile(
    r"(?i)[-_]{2,}+ ?(?:original message|reply message|message d'origine|ursprüngliche nachricht"
    r"|original-?nachricht|mensaje original|原始邮件|原始郵件|回复的原邮件) ?[-_]{2,}"
)
_FROM = re.compile(r"(?i)\*?(?:from|de|von|van|da|发件人|寄件者)\s?[:：]")
_FIELD = re.compile(
    r"(?i)\*?(?:(?P<mail>sent|subject|envoyé|objet|gesendet|betreff|enviado(?: el)?|asunto|verzonden|inviato"
    r"|发送时间|主题|寄件日期|主旨)"
    r"|from|to|b?cc|date|reply-to|importance|attachments"
    r"|de|à|pour|von|an|datum|para|fecha|发件人|收件人|抄送|日期|时间|寄件者|收件者)\s?[:：]"
)
_WROTE = re.compile(
    r"(?i)(?:\b(?:wrote|writes|a écrit|escribió|escreveu|ha scritto)|写道|寫道"
    r"|\b(?:schrieb|schreef)\b.{0,150})\s?[:：]$"
)
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Le|Am|El|Op|Em|Il|At|在|于)\s?.{0,30}\d")
_ADDRESS_OR_TIME = re.compile(r"\w@\w|\d:\d\d")
_RULE = re.compile(r"[-_=]{5,}")
_DEEPEST_FORWARD = 10


def own_parts(text: str, is_forward: bool) -> Iterator[list[str]]:
    """The lines that the sender wrote, then those of each message that is forwarded."""
    lines = text.replace("\xa0", " ").split("\n")
    for _ in range(_DEEPEST_FORWARD):
        end = next((at for at in range(len(lines)) if _opens_message(lines, at, is_forward)), len(lines))
        own, is_cut = _unquoted(lines[:end])
        yield own
        if is_cut or end == len(lines):
            return
        if not (is_forward or _FORWARD.fullmatch(lines[end].strip("> "))):
            return
        lines, is_forward = _forwarded(lines[end:])


def _opens_message(lines: list[str], at: int, is_forward: bool) -> bool:
    """Whether another message starts here, and takes up the rest."""
    line = (lines[at].removeprefix(">") if is_forward else lines[at]).strip()
    if _FORWARD.fullmatch(line) or _ORIGINAL.fullmatch(line):
        return True
    if not _FROM.match(line):
        return False
    # A travel plan has "From:", "To:" and "Date:" too.
    below = [each.strip("> ") for each in lines[at + 1 : at + 9]]
    fields = [field for each in below if (field := _FIELD.match(each))]
    return any(field["mail"] for field in fields) or (len(fields) > 1 and "@" in line)


def _forwarded(lines: list[str]) -> tuple[list[str], bool]:
    """The body under a forwarded message's headers, and whether that is a forward itself."""
    lines = lines if _FROM.match(lines[0].strip("> ")) else lines[1:]
    if _QUOTE.match(next(filter(str.strip, lines), "")):
        lines = [line.lstrip().removeprefix(">").removeprefix(" ") for line in lines]
    start, subject = 0, ""
    for at, line in enumerate(map(str.strip, lines)):
        is_folded = 0 < start == at and ("@" in line or lines[at][:1].isspace())
        if line and (_FIELD.match(line) or is_folded):
            start, subject = at + 1, subject + line[:20]
        elif line:
            break
    return lines[start:], re.search(r"(?i): ?(?:fwd?|tr|wg|rv) ?:", subject) is not None


def _unquoted(lines: list[str]) -> tuple[list[str], bool]:
    """Without quoted lines and those that announce them; and whether an unmarked quotation ended them."""
    own: list[str] = []
    in_quote = False
    for at, line in enumerate(lines):
        if _QUOTE.match(line):
            if not in_quote:
                _drop_attribution(own)
            own.append("")
            in_quote = True
        elif line.strip():
            own.append(line)
            in_quote = False
            if _announces_unmarked_quote(own, lines[at + 1 : at + 5]):
                _drop_attribution(own)
                return own, True
        else:
            own.append("")
    while own and (not own[-1] or _RULE.fullmatch(own[-1].strip())):
        own.pop()
    return own, False


def _announces_unmarked_quote(own: list[str], below: list[str]) -> bool:
    if not _WROTE.search(own[-1].rstrip()[-200:]) or any(map(_QUOTE.match, below)):
        return False
    text = " ".join(own[-_attribution_lines(own) :])
    return bool(_OPENS_ATTRIBUTION.match(text) and _ADDRESS_OR_TIME.search(text))


def _drop_attribution(own: list[str]) -> None:
    while own and not own[-1]:
        own.pop()
    lines = _attribution_lines(own)
    text = " ".join(line.strip() for line in own[-lines:])
    is_dated = text.endswith((":", "：")) and _ADDRESS_OR_TIME.search(text) and re.search(r"\d{4}", text)
    if len(text) < 300 and (_WROTE.search(text) or is_dated):
        del own[-lines:]


def _attribution_lines(own: list[str]) -> int:
    """How many lines the last one's "On …, … wrote:" would take, as it may be wrapped."""
    for count, line in enumerate(reversed(own[-3:]), 1):
        if not line or (count > 1 and ends_sentence(line) and not _ADDRESS_OR_TIME.search(line)):
            break
        if _OPENS_ATTRIBUTION.match(line):
            return count
    return 2 if len(own) > 1 and len(own[-1].split()) == 1 and "@" in own[-2] else 1

"""Leaves out greetings, signatures, footers and warning banners."""

import re
from itertools import groupby, takewhile

from gistree.readers.mail.signatures import NAME, SIGN_OFF, signature_start

_GREETING = re.compile(
    r"(?i)(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening)|bonjour|salut|ch[eè]re?s?|hallo"
    r"|guten (?:tag|morgen)|lieber?|sehr geehrter?|hola|estimad[oa]s?|buen[oa]s (?:días|tardes))\b"
    rf"(?:,?(?: [^\s,]+){{0,5}}[,:]|,?(?: (?:all|there|team|everyone|folks|{NAME}(?: and {NAME})?))?[!.]?)"
    rf"|(?:{NAME}|all|team|folks),|.{{0,10}}(?:[你您]们?|大家|各位)好[，：！!,:。]?|(?:尊敬|亲爱)的.{{1,12}}[：，:,]"
)
_DEVICE = re.compile(
    r"(?i)(?:sent (?:from (?:my|mail|outlook|yahoo)|(?:via|with|using) [\w ]{0,12}mail)|get outlook for"
    r"|envoyé de mon|enviado desde mi|发自我的|von meinem .{1,30} gesendet)[^,;]{0,45}(?:, please .{0,40})?"
)
_FOOTER = re.compile(
    r"(?i)\b(?:not (?:the|an) (?:intended|named) (?:recipient|addressee)|confidentiality notice"
    r"|intended (?:solely|only) for the (?:use of|individual|addressee|person|named|recipient)"
    r"|received this (?:e-?mail|message|communication|transmission) (?:in error|by mistake|because)"
    r"|this (?:e-?mail|message|communication)\b[^.]{0,80}\b(?:is|are|be|contains?) (?:strictly )?"
    r"(?:confidential|privileged)|you are receiving this (?:e-?mail|message|because)"
    r"|to unsubscribe(?: from this|,| send| click| e-?mail)|click here to unsubscribe|mailman/listinfo"
    r"|consider the environment before|registered in england|(?:scanned|checked) for viruses"
    r"|(?:originated|was sent|came) from outside (?:of )?(?:the|your|our) (?:organi[sz]ation|company)"
    r"|nicht der (?:richtige|vorgesehene) (?:adressat|empfänger)|n'êtes pas (?:le )?destinataire"
    r"|no es (?:usted )?el destinatario)|本邮件.{0,30}保密"
)
_PLACEHOLDER = re.compile(
    r"\[(?:cid|image):[^\]\n]{0,200}\]|(?<=\S) ?<(?:https?://|mailto:|tel:)[^<>\s]{1,2000}>"
)
_POSTSCRIPT = re.compile(r"P\.? ?S\b")


def without_courtesies(lines: list[str], sender: str | None) -> str:
    lines = [_PLACEHOLDER.sub("", line).rstrip() for line in _above_delimiter(lines)]
    paragraphs = [
        kept
        for has_text, group in groupby(lines, bool)
        if has_text and (kept := _without_footer([line for line in group if not _DEVICE.fullmatch(line)]))
    ]
    lines = [line for paragraph in paragraphs for line in [*paragraph, ""]]
    if lines and len(lines[0]) < 80 and _GREETING.fullmatch(lines[0].strip()):
        del lines[0]
    end = next((at for at, line in enumerate(lines) if _POSTSCRIPT.match(line)), len(lines))
    lines[signature_start(lines[:end], sender) : end] = []
    return "\n".join(lines).lstrip("\n").rstrip()


def _above_delimiter(lines: list[str]) -> list[str]:
    """The delimiter is "-- ". Bare dashes may as well part two topics."""
    return list(takewhile(lambda line: line[:3] != "-- " or line[3:].strip(), lines))


def _without_footer(paragraph: list[str]) -> list[str]:
    """A footer takes the whole paragraph, unless it follows a rule or a sign-off."""
    if not _FOOTER.search(" ".join(map(str.strip, paragraph))):
        return paragraph
    ends = (at for at, line in enumerate(paragraph) if not line.strip("-_=* ") or SIGN_OFF.fullmatch(line))
    return paragraph[: next(ends, 0)]

"""What the sender wrote: a message without its quotations, greeting, signature and footers."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from gistree.document.punctuation import ends_sentence
from gistree.errors import check_extra

# Quotations and forwarded messages.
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
# The headers of a quoted message. Only mail has those in the group `mail`.
_FROM = re.compile(r"(?i)\*?(?:from|de|von|van|da|от(?: кого)?|发件人|寄件者)\s?[:：]")
_FIELD = re.compile(
    r"(?i)\*?(?:(?P<mail>sent|subject|envoyé|objet|gesendet|betreff|enviado(?: el)?|asunto|verzonden|inviato"
    r"|отправлено|тема|发送时间|主题|寄件日期|主旨)"
    r"|from|to|b?cc|date|reply-to|importance|attachments"
    r"|от(?: кого)?|кому|копия|дата"
    r"|de|à|pour|von|an|datum|para|fecha|发件人|收件人|抄送|日期|时间|寄件者|收件者)\s?[:：]"
)
# An attribution, such as "On Monday, Ann wrote:", announces a quotation.
_WROTE = re.compile(
    r"(?i)(?:\b(?:wrote|writes|a écrit|escribió|escreveu|ha scritto|kirjoitti|yazdı|írta|έγραψε|пишет|пише"
    r"|(?:(?:на)?писал|написав|napisał|napsal)(?:[аa]|\([а-яa]{1,2}\))?)|写道|寫道"
    r"|\b(?:schrieb|schreef|skrev)\b.{0,150})\s?[:：]$"
)
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Le|Am|El|Op|Em|Il|At|在|于)\s?.{0,30}\d")
_ADDRESS_OR_TIME = re.compile(r"\w@\w|\d:\d\d")
_RULE = re.compile(r"[-_=]{5,}")
_DEEPEST_FORWARD = 10
_LONGEST_ATTRIBUTION = 300
_QUOTE_CLASSES = {"gmail_quote", "yahoo_quoted", "protonmail_quote"}
_SIGNATURE_CLASSES = {"gmail_signature", "moz-signature", "signature", "applemailsignature"}
# What a list's archive leaves of an attachment: a line that says so, and its name, size and address.
_SCRUBBED = re.compile(
    r"(?m)^(?:-{2,20} next part -{2,20} *\n)?An? [\w -]{1,50} was scrubbed\.\.\. *$"
    r"(?:\n(?:Name|Type|Size|Desc|U(?:RL|rl)|From|Subject|Date) ?:.*)*|^-{2,20} next part -{2,20} *$"
)

# Signatures.
_NAME = r"(?-i:[^\W\da-z][\w.'’-]{0,30}+)(?: (?-i:[^\W\da-z][\w.'’-]{0,30}+)){0,2}"
_SIGN_OFF = re.compile(
    r"(?i)(?:(?:(?:many )?thanks?(?: you)?,? (?:and|&) )?(?:with )?(?:best|kind|kindest|warm|warmest)? ?"
    r"(?:regards|wishes)|(?:all the )?best|cheers|(?:many )?thanks(?: again| a lot| in advance| so much)?"
    r"|thank you|thx|br|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|warmly|take care|talk soon"
    r"|(?:bien )?cordialement|merci|bien à vous"
    r"|(?:mit )?(?:freundlichen?|viele|beste|liebe) grü(?:ß|ss)en?|gruß"
    r"|с уважением|спасибо|danke"
    r"|(?:un )?saludos?(?: cordiales)?|atentamente|gracias|此致|敬礼|祝好|谢谢|顺祝商祺)"
    rf"(?:[,.!，！。]|, {_NAME}\.?)?"
)
_CONTACT = re.compile(
    r"\w@\w|https?://|www\.|\+\d[\d ().-]{7}|\d{3}\)?[ .-]\d{3,4}[ .-]?\d{3,4}|\b\d{3}-\d{4}\b"
)
_ITEM = re.compile(r"(?:[-*•]|\d+[.)]) ")
_IN_TITLES = frozenset("of and for the at in de der van von und et y".split())
_LONGEST_SIGNATURE = 15
_LONGEST_CARD = 8

# Greetings and footers.
_EVERYONE = "all|team|everyone|everybody|folks|both"
_GREETING = re.compile(
    r"(?i)(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|hiya|howdy"
    r"|ciao|olá|hej|hoi|привет|здравствуйте"
    r"|добрый (?:день|вечер)|доброе утро|уважаем\w+|bonjour|salut|ch[eè]re?s?|hallo"
    r"|guten (?:tag|morgen)|lieber?|sehr geehrter?|hola|estimad[oa]s?|buen[oa]s (?:días|tardes))\b"
    rf"(?:,?(?: [^\s,]+){{0,5}}[,:]|,?(?: (?:{_EVERYONE}|there|{_NAME}(?: and {_NAME})?))?[!.]?)"
    rf"|(?:morning|afternoon|evening)(?:,? (?:{_EVERYONE})[,!.]?|(?: {_NAME})?[,!])"
    rf"|(?:{_NAME}|all|team|folks),|.{{0,10}}(?:[你您]们?|大家|各位)好[，：！!,:。]?|(?:尊敬|亲爱)的.{{1,12}}[：，:,]"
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


def own_text(texts: list[str], sender: str | None, is_forward: bool) -> str:
    """What the sender wrote or forwarded, out of the plain texts of a message."""
    parts = (part for text in texts for part in _own_parts(text, is_forward))
    return "\n\n".join(filter(None, (_without_courtesies(part, sender) for part in parts)))


def html_as_plain(markup: str) -> str:
    """HTML mail as plain mail, so that one set of rules finds quotations and signatures."""
    check_extra("files", "lxml")
    from gistree.readers.html.page import Layout, drop_unseen, parse

    page = parse(markup)
    drop_unseen(page)
    for element in list(page.iter("div", "pre", "table")):
        names = set(f"{element.get('class', '')} {element.get('id', '')}".lower().split())
        if names & _SIGNATURE_CLASSES:
            element.clear(keep_tail=True)
        # Where it holds a blockquote, the text around that may be answers.
        elif names & _QUOTE_CLASSES and element.find(".//blockquote") is None:
            # Gmail also puts its class around the sender's own words, but then with no attribution.
            attribution = "".join(element[0].itertext()).strip() if len(element) else ""
            is_attributed = attribution.endswith((":", "：")) and _ADDRESS_OR_TIME.search(attribution)
            if is_attributed or "gmail_quote" not in names:
                element.tag = "blockquote"
    paragraphs = []
    for passage in Layout(page).passages:
        # A passage that is all link is a button, or the way to unsubscribe.
        if passage.linked < 1:
            text = {"item": "- ", "heading": "# "}.get(passage.kind, "") + passage.text
            paragraphs.append("\n".join("> " * passage.quoted + line for line in text.split("\n")))
    return "\n\n".join(paragraphs)


def _own_parts(text: str, is_forward: bool) -> Iterator[list[str]]:
    """The lines that the sender wrote, then those of each message that is forwarded."""
    lines = _SCRUBBED.sub("", text.replace("\xa0", " ")).split("\n")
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
    if not _FIELD.match(line):
        return False
    # The headers come in any order. A line such as "Date: Friday" above them is still the sender's.
    block = [line, *(each.strip("> ") for each in lines[at + 1 : at + 9])]
    senders = [each for each in takewhile(_FIELD.match, block) if _FROM.match(each)]
    if not senders:
        return False
    # A travel plan has "From:", "To:" and "Date:" too.
    fields = [field for each in block if (field := _FIELD.match(each))]
    return any(field["mail"] for field in fields) or (len(fields) > 2 and "@" in senders[0])


def _forwarded(lines: list[str]) -> tuple[list[str], bool]:
    """The body under a forwarded message's headers, and whether that is a forward itself."""
    lines = lines if _FIELD.match(lines[0].strip("> ")) else lines[1:]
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
    if len(text) >= _LONGEST_ATTRIBUTION:
        return
    # In any language, it ends in a colon and has the sender's address, or a time and a year.
    is_dated = _ADDRESS_OR_TIME.search(text) and re.search(r"\d{4}", text)
    names_sender = re.search(r"<\S+@\S+>[^.,]{0,25}$", text)
    # Mutt has no colon: "* Ann Lee <ann@example.org> [2031-03-05 12:12]".
    is_bare = re.search(r"<\S+@\S+> \[[^]]*\d:\d\d[^]]*\]$", text)
    if _WROTE.search(text) or is_bare or (text.endswith((":", "：")) and (is_dated or names_sender)):
        del own[-lines:]


def _attribution_lines(own: list[str]) -> int:
    """How many lines the last one's "On …, … wrote:" would take, as it may be wrapped."""
    for count, line in enumerate(reversed(own[-3:]), 1):
        if not line or (count > 1 and ends_sentence(line) and not _ADDRESS_OR_TIME.search(line)):
            break
        if _OPENS_ATTRIBUTION.match(line):
            return count
    return 2 if len(own) > 1 and len(own[-1].split()) == 1 and "@" in own[-2] else 1


def _without_courtesies(lines: list[str], sender: str | None) -> str:
    """Without greeting, signature, footers and warning banners."""
    lines = [_PLACEHOLDER.sub("", line).rstrip() for line in _above_delimiter(lines)]
    paragraphs = [list(group) for has_text, group in groupby(lines, bool) if has_text]
    lines = []
    for paragraph in paragraphs:
        if kept := _without_footer([line for line in paragraph if not _DEVICE.fullmatch(line)]):
            lines += [*kept, ""]
    if lines and len(lines[0]) < 80 and _GREETING.fullmatch(lines[0].strip()):
        del lines[0]
    end = next((at for at, line in enumerate(lines) if _POSTSCRIPT.match(line)), len(lines))
    lines[_signature_start(lines[:end], sender) : end] = []
    return "\n".join(lines).lstrip("\n").rstrip()


def _above_delimiter(lines: list[str]) -> list[str]:
    """The delimiter is "-- ". Bare dashes may as well part two topics."""
    return list(takewhile(lambda line: line[:3] != "-- " or line[3:].strip(), lines))


def _without_footer(paragraph: list[str]) -> list[str]:
    """A footer takes the whole paragraph, unless it follows a rule or a sign-off."""
    if not _FOOTER.search(" ".join(map(str.strip, paragraph))):
        return paragraph
    ends = (at for at, line in enumerate(paragraph) if not line.strip("-_=* ") or _SIGN_OFF.fullmatch(line))
    return paragraph[: next(ends, 0)]


def _signature_start(lines: list[str], sender: str | None) -> int:
    """Among the last lines that are no prose: at a sign-off, the sender's name, or a block of addresses."""
    start, has_contact = len(lines), False
    filled = [at for at, line in enumerate(lines) if line][-_LONGEST_SIGNATURE:]
    # A title or motto may read as prose, so the search goes on from a business card's first line.
    card = next((at for at in filled[1:] if _opens_card(lines[at : at + _LONGEST_CARD], sender)), start)
    for at in reversed([at for at in filled if at <= card]):
        line = lines[at].strip()
        if at == card or line == "--" or _SIGN_OFF.fullmatch(line) or _is_sender(line, sender):
            start = at
        elif _is_prose(line):
            break
        elif has_contact and start == len(lines) and at and not lines[at - 1] and re.fullmatch(_NAME, line):
            start = at
        has_contact = has_contact or at == card or bool(_CONTACT.search(line))
    # "Thanks!" may open a terse message.
    is_terse = not any(lines[:start]) and not has_contact and len(" ".join(lines).split()) > 4
    return len(lines) if is_terse else start


def _opens_card(lines: list[str], sender: str | None) -> bool:
    """The sender's name, with a number or address just below."""
    name = re.split("[|,]", lines[0])[0]
    return _is_sender(name, sender) and any(map(_CONTACT.search, takewhile(bool, lines[1:])))


def _is_sender(text: str, sender: str | None) -> bool:
    words = set(re.findall(r"\w+", text.lower()))
    return bool(words) and words <= set(re.findall(r"[^\W\d]+", (sender or "").partition("@")[0].lower()))


def _is_prose(line: str) -> bool:
    if _ITEM.match(line) and len(line.split()) > 2:
        return True
    words = [word.strip(",.:!?") for word in line.split()]
    plain_words = sum(word.islower() and word.isalpha() and word not in _IN_TITLES for word in words)
    is_unspaced_prose = len(line) > 6 and line.endswith(("。", "？", "！"))
    return plain_words >= (1 if ends_sentence(line) or line.endswith(":") else 5) or is_unspaced_prose

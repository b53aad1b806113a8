"""Signs that an English sentence needs the ones before it, or answers a kind of question."""

import re
from collections.abc import Iterator

_TIMES = (
    "year|month|week|weekend|morning|afternoon|evening|spring|summer|fall|autumn|winter|century|decade|season"
)
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_TEXTS = "report|paper|study|document|article"
_SAID = "said|says|added|adds|noted|told|wrote|explained"

# Plain enough to bar a sentence for any method.
LEANING = re.compile(
    r"(?:But|And|Or|So|Yet|Also|However|Moreover|Furthermore|Meanwhile|Nevertheless|Nonetheless|Instead"
    r"|Still|Then|Thus|Therefore|Hence|Besides|Likewise|Similarly|Otherwise|Indeed|Additionally|Finally"
    r"|In addition|In fact|In contrast|As a result|For example|For instance"
    r"|On the other hand|At the same time"
    r"|He|She|They|His|Her|Their|Its|These|Those|That|Such|Both|Others|Another|Neither"
    rf"|This(?! (?:[A-Z]|year|month|week|{_TEXTS}))"
    r"|It(?! (?:is|was) \w+ (?:that|to)\b))\b"
    r"|(?:Table|Figure|Fig\.|Example|Listing) \d|.*?\bin (?:Table|Figure|Fig\.|Example|Listing) \d"
    rf"|.*?\b(?:s?he|they) (?:{_SAID})\b(?<!that)[.,]"
)

_POINTING_OPENING = re.compile(
    r"(?:Other|Later|Earlier|Afterwards?|(?:Since|By|Until) then|Even so|After that|Nor|Plus|Again|Next"
    r"|Rather|Second|Third|Consequently|Accordingly|Separately|Elsewhere|In (?:response|return|turn|all)"
    r"|By (?:contrast|comparison|\w+ing)|Among (?:them|the)|All (?:\w+ )?(?:were|are|have)"
    r"|Here|There|Each|Which|Results|First,|Well,|Actually|Originally|Even|In (?:short|that)|At the time"
    r"|On (?:the )?one hand|One (?:would|will|reason)|All \w+ed|According to the [a-z]\w*"
    r"|(?:Some|Most|Many|Few|One|Two|Three|None) (?:of (?:them|the)|were|was|are|is|have|has|had|will))\b"
    r"|(?:\S+ ){0,7}?(?:also|however|though,|too,|nevertheless|meanwhile|therefore|instead,|added|another"
    r"|subsequently|later|then|similar|again|further"
    r"|it(?! (?:is|was) \w+ (?:that|to)\b)(?<!that it)(?<!said it))(?!\w)"
)
_POINTING = re.compile(
    rf"\b(?:[Tt]his|[Tt]hese|[Tt]hose)\b"
    rf"(?! (?:{_TIMES}|{_TEXTS}|days|past|coming|who|with|of|in|that|[A-Z]\w*)\b)"
    r"|\b(?:in|at|of|on|to|for|by|after|during|since|with|from) that\b|, (?:too|however|it added)\b"
    r"|\bsuch (?!as\b)|\bfor (?:example|instance)\b"
    r"|\b[Tt]he (?:latter|same|other|others|rest|(?:next|following|previous) (?:day|year|month|week))\b"
    r"|\b[Bb]oth (?:sides|men|parties|countries)|\b(?:days?|weeks?|months?|years?|hours?) later\b"
)
# Each with what could name its subject, earlier in the sentence.
_PRONOUNS = (
    (
        re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]im|[Hh]is|[Hh]er)\b"),
        re.compile(r"\w,? [A-Z][a-z]|^An? |^[A-Z]\w+(?:'s|,| \w+ed| said| was| has| is| had)"),
    ),
    (
        re.compile(r"\b(?:[Tt]hey|[Tt]hem|[Tt]heir)\b"),
        re.compile(r"\w{3}s\b|people|men\b|children|police|\band\b"),
    ),
)

_HINTING = re.compile(
    r"^(?:The|This) |\b(?:other|another|earlier|too|also|further|s?he|him|her|that's)\b|\b[Tt]he [a-z]+'s"
)
# Only the dateline says where that is.
_THIS_PLACE = re.compile(rf"\bhere\b|\bthis (?!(?:{_TIMES}|{_TEXTS})\b)")

# "The" and up to three small words, unless what follows says which one is meant.
_DEFINITE = re.compile(r"\b[Tt]he (?:[\d$][\w$.,-]* (?:[mb]illion )?)?((?:[a-z][a-z-]+ ){0,2}[a-z][a-z-]+)\b")
_SPECIFIED = re.compile(
    r" (?:of|for|that|who|which|whose|where|between|to|against|[A-Z\d]\w*)\b| (?:in|on|at|by) (?:the )?[A-Z]"
)
# There is only one of each, or the word itself says which.
_UNIQUE = frozenset(
    """world nation country government public police economy environment weather sun moon sky air sea ground
    time first last next past future only best largest biggest worst highest lowest early late end day night
    morning year week weekend internet press media military army law market poor elderly death way""".split()
)


ANSWER_CUES = tuple(
    (re.compile(question, re.IGNORECASE), re.compile(answer))
    for question, answer in {
        r"^why\b|^what (?:cause|was the (?:cause|reason))": r"\b(?:because|due to|caused|reason|blamed?)\b",
        r"^how (?:much|many|long|old|far|big)\b": r"\d|\b(?:two|three|four|five|six|ten|half|\willion)\b",
        r"^when\b": rf"\b(?:\d{{4}}|[A-Z]\w+day|(?:in|until|by|on|\d) (?:{_MONTHS})|next (?:{_TIMES}))\b",
    }.items()
)


def points_back(text: str) -> bool:
    return bool(_POINTING_OPENING.match(text) or _POINTING.search(text)) or any(
        (found := pronoun.search(text)) and not subject.search(text[: found.start()])
        for pronoun, subject in _PRONOUNS
    )


def hints_back(text: str, is_first: bool) -> bool:
    return bool(_THIS_PLACE.search(text) or (not is_first and _HINTING.search(text)))


def definite_phrases(text: str, stop_words: frozenset[str]) -> Iterator[tuple[list[str], bool]]:
    """Those that the sentence does not itself introduce. Without a tagger, a verb may trail the noun."""
    start = 0
    while found := _DEFINITE.search(text, start):
        start = found.start(1)
        words: list[str] = []
        for word in found[1].split():
            if word in stop_words or (words and word.endswith("ed")):
                break
            words.append(word)
        before, end = text[: found.start()].lower(), start + len(" ".join(words))
        if (
            not words
            or words[0] in _UNIQUE
            or _SPECIFIED.match(text, end)
            or any(word in before for word in words)
        ):
            continue
        is_source = before.endswith(", ") and "said" in text[start : end + 10]
        yield words[:2], len(before) < 3 or is_source

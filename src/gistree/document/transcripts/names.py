"""Whether a label can be a speaker's name. The patterns are compiled only when a text comes this far."""

import re

_PARTICLES = frozenset("de da di del der den van von la le al el bin of the and for &".split())
# What forms, logs, manuals and lists put before a colon.
_FIELDS = (
    r"(?:notes?|nb|ps|warning|caution|important|attention|tips?|hint|example|step|part|section|chapter"
    r"|article|item|rule|figure|fig|table|options?|phase|(?:day|week)(?=\W*\d)|q[1-4]|date|time|when|where"
    r"|what|why|how|who|location|venue|duration|from|to|cc|re|sent|subject|title|topic|agenda|attendees"
    r"|present|participants|speakers|apologies|name|author|source|url|link|e-?mail|address|status|type"
    r"|category|tags?|description|summary|details|pros?|cons?|rating|review|total|problem|issue|cause"
    r"|solution|fix|results?|reason|action|decision|risk|impact|goal|update|todo|error|info|debug|warn"
    r"|critical|fatal|notice|input|output|usage|returns|default|expected|actual|myth|fact|before|after"
    r"|background|methods?|conclusions?|ingredients|question|answer|motion|welcome|keynote|lunch|remember"
    r"|look|listen|first|second|third|next|finally|also|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|files?|copyright|licen[cs]e|version|comments?|claim|proof|cost|price|use|format"
    r"|注意?|备注|時間|时间|地点|地點|日期|标题|主题|来源|作者|问题|原因|结论)(?:\W*\d+)?"
)
_CLAUSE = (
    r"[!?，。！？;\"“=]|[a-z]{5}\. "
    r"|\b(?:an?|is|are|was|were|has|have|had|we|I|you|it|to|at|that|said|one|two)\b"
)
_COMMON_ENDING = r"[a-z]{3}(?:ed|ing|ance|ence|[st]ions?|ments?|ity|ics)$"


def is_field(label: str) -> bool:
    return re.fullmatch(_FIELDS, label.lower()) is not None


def may_be_name(label: str) -> bool:
    """Also what a meeting program shows: `bob ray`, `Ann's iPhone 12` or a phone number."""
    head = _head(label)
    is_number = re.fullmatch(r"[\d\W]+", head) and sum(map(str.isdigit, head)) < 7
    is_short = 0 < len(head.split()) <= 6 and len(re.findall("[\u2e80-\u9fff]", head)) <= 8
    is_dated = re.search(r"\d,? (?:19|20)\d\d\b|[a-z] (?:19|20)\d\d,", label)
    return is_short and not (is_number or is_dated) and not is_field(label) and not re.search(_CLAUSE, head)


def looks_like_name(label: str) -> bool:
    words = _head(label).split()
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in words)
    return may_be_name(label) and label[0].isalpha() and not label[0].islower() and is_capitalised


def looks_like_person(label: str) -> bool:
    """And not like a heading such as "Added" or "Finance"."""
    return looks_like_name(label) and (" " in label or not re.search(_COMMON_ENDING, label.lower()))


def _head(label: str) -> str:
    """Without a role or firm after it."""
    return re.split(r" ?[(\[,|]| [-–] ", label)[0]

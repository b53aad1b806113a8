"""The words with which plain text labels its parts and figures: "Chapter 3", "第三章", "Table 2"."""

import re

CHINESE_DIGITS = "一二三四五六七八九十"

# Outermost first. Laws disagree on whether a section holds articles or an article sections, so those two
# share a rank, and whichever comes first in a document holds the other.
_DIVISIONS = (
    "volume book livre libro buch том книга 卷",
    "part partie parte teil часть 部 部分 编 編 篇",
    "title titre título titolo titel",
    "chapter chapitre capítulo capitolo kapitel hoofdstuk глава 章"
    " appendix annex schedule exhibit annexe anexo anhang приложение",
    "section sección sezione abschnitt раздел 节 節 article artículo artigo articolo artikel статья § 条 條",
)
_RANKS = {word: rank for rank, words in enumerate(_DIVISIONS) for word in words.split()}
CHAPTER_RANK = _RANKS["chapter"]
_SPELLED = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif)ty"
    "|first|second|third|premier|première"
)
_DIVISION = re.compile(
    rf"(\w+(?= )|§) ?(?:\d+[a-z]?|[IVXLC]+|[A-Z]|(?i:{_SPELLED}))\b"
    rf"|第 ?[\d{CHINESE_DIGITS}百零〇]+ ?(部分|\w)"
)

_FIGURES = (
    "figure|fig|table|tab|chart|listing|algorithm|tableau|figura|tabla|tabela|tabella|abbildung|abb|tabelle"
    "|рисунок|рис|таблица|图|圖|表|図"
)
# After the number comes a mark, a capital or nothing; "Table 2 shows…" and "表2显示…" are prose.
CAPTION = re.compile(
    rf"(?i:(?:supplementary )?(?:{_FIGURES}))\.? ?(?:[A-Z]?\d+(?:[.-]\d+)*+[a-zA-Z]?|[IVX]+)"
    r"(?:$| ?[:：|]|\.(?:\s|$)| [-–—] |—|\s+(?=[A-ZÀ-ÞА-Я][a-zß-ÿа-я ])|\s+[\u3400-\u9fff][^。，]*$)"
)

# The heading of a release in a changelog: "version 1.34", "[2.0.1] - 2031-03-04", "Changes in 9.1".
RELEASE = re.compile(
    r"(?i:(?:[\w ]{0,30}(?:changes|new) (?:in|for) )?(?:version|release) v?|[\w ]{0,30}changes in |\[v?|v)"
    r"\d+\.\d[\w.-]*\]?(?:$| *[-–—(,:\[])"
)
VERSION = re.compile(r"(?<![\w.])v?(\d+)\.(\d+)(?:\.(\d+))?")

# A line that leads into a list, an address or a notice of copyright.
NOT_A_SECTION = re.compile(r"[:：]$|://|\bCopyright [(©[]")

# The lines between which a Project Gutenberg file has the book itself.
BOOK_START, BOOK_END = (
    re.compile(rf"\*\*\* ?{word} OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{{0,300}}\*\*\*|.*)", re.IGNORECASE)
    for word in ("START", "END")
)


def division(heading: str) -> tuple[str, int] | None:
    """For a heading such as "Chapter 3: Pumps", its word for a division and that word's rank."""
    found = _DIVISION.match(heading)
    word = (found[1] or found[2]).lower() if found else ""
    return (word, _RANKS[word]) if word in _RANKS else None

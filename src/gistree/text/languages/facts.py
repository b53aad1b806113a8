"""The words that decide whether two sentences state the same fact, in English and Chinese."""

import re

LANGUAGES = ("en", "zh")
NEGATION = re.compile(
    r"\b(?:not|no|never|none|nobody|nothing|neither|cannot|without)\b|n['’]t\b|[不没沒未无無]", re.IGNORECASE
)

_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
FIGURES = {
    word: str(number)
    for words, first, step in [
        (f"{_UNITS} {_TEENS}", 1, 1),
        (_TENS, 20, 10),
        ("一 二 三 四 五 六 七 八 九 十", 1, 1),
    ]
    for number, word in zip(range(first, 100, step), words.split(), strict=False)
} | {"两": "2"}

_SPELLINGS = {word: figure for word, figure in FIGURES.items() if word.isascii() and word != "one"} | {
    "percent": "%",
    "cannot": "can not",
    "can't": "can not",
    "won't": "will not",
}
# These two read a statement: lower-case words and marks, with a space between each.
_OPENING_DAY = re.compile(r"((?:on|last|next) [a-z]+day|yesterday|today|tomorrow) (?:, )?([^,;:]*)")
_PASSIVE = re.compile(r"(.+) (?:was|were) ([a-z]+ed) by ((?:the|an?) [a-z]+(?: [a-z]+)?)")
# With one of these, the order of the words may decide what is denied, or what happened when.
_ORDER_MATTERS = re.compile(
    rf"{NEGATION.pattern}|[,;:]|\b(?:all|any|each|every\w*|some\w*|only|also|few|many|most|and|or|but|if|that"
    r"|who|which|when|while|after|before|because|until|since|said|says|told|to)\b"
)


def in_plain_english(statement: str) -> str:
    """With "3" for "three" and "did not" for "didn't"; if it is one clause, active and with its day last."""
    statement = " ".join([_SPELLINGS.get(word, word) for word in statement.split(" ")])
    statement = statement.replace("n't", " not").replace(" per cent", " %")
    opening = _OPENING_DAY.fullmatch(statement)
    day, clause = (" " + opening[1], opening[2]) if opening else ("", statement)
    passive = " by " in clause and _PASSIVE.fullmatch(clause)
    if not (opening or passive) or _ORDER_MATTERS.search(clause):
        return statement
    return (f"{passive[3]} {passive[2]} {passive[1]}" if passive else clause) + day


SCALES = {"hundred": 1e2, "thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9}
SCALES |= {"trillion": 1e12, "百": 1e2, "千": 1e3, "万": 1e4, "亿": 1e8}
_SMALL_NUMBERS = "|".join(word for word in FIGURES if word.isascii() and word != "one")
# A quantity, and not a date, a time, an ordinal, an age, a code or one end of a range.
FIGURE = re.compile(
    r"(?<![A-Za-z\d.,:/第-])(?P<currency>[$£€¥] ?)?"
    rf"(?P<number>\d+(?:[.,]\d+)*|\b(?i:{_SMALL_NUMBERS})\b|(?<![一二三四五六七八九十])[两二三四五六七八九十](?=[人名个座条]))"
    r"(?: ?(?P<scale>hundred|thousand|[mb]illion|trillion|bn|[百千万亿])|(?(currency)(?P<letter>[mk])|(?!)))?"
    r"(?P<percent> ?(?:%|percent\b|per cent\b))?"
    r"(?![A-Za-z\d:/年月日号-]| [mb]illion|[.,]\d| [ap]\.?m\b| years? (?:old|ago)| to \d)"
)
# What follows one of these is a figure's label, as in "Flight 103", "March 4" or "section 2".
LABEL = re.compile(
    r"(?:[^.] [A-Z][\w.]*|^[A-Z][a-z]{2,3}\.|^(?:March|April|May|June|July|Room|Line|Section|Clause|Step)"
    r"|section|page|version|\d to) $"
)
# The end of a clause.
CLAUSE_BREAK = re.compile(r"[,;:] |[，；：()]| (?:--|[—_]|said|says) | (?=(?:and|but|while|when|after|as) )")
FORECAST = re.compile(
    r"\b(?:will|would|could|may|might|expect\w*|forecast\w*|predict\w*|projected|likely to|plans? to"
    r"|due to be)\b|预计|预测|预期|将|可能|计划"
)
# A running total, which is the same thing whatever day it is reported on.
TOTAL = re.compile(r"\b(?:toll|total|so far|(?:r[io]sen?|climbed|grown|grew) to)\b|累计|已|[升增]至")
# The many words in which a toll is told.
FATES = {
    "dead": "dead killed died death deaths toll fatalities lives perished 死亡 遇难 丧生 罹难",
    "injured": "injured wounded hurt injuries 受伤 伤者",
}
ROUGHLY = re.compile(
    r"(?:\b(?:about|around|some|nearly|almost|roughly|approximately|more than|over) |[约近])$", re.IGNORECASE
)
HOUR = re.compile(r"\b\d\d?(?::\d\d)? ?[ap]\.?m\b|\b\d\d?:\d\d|\b(?:midnight|noon)\b|\d\d?[时点]")
# A condition or a possibility, as in "A storm is named when its winds reach 39 mph".
RULE = re.compile(
    r"\b(?:if|unless|can|when(?![^,]*(?:ed|was|were|had|struck|ran|took)\b))\b|如果", re.IGNORECASE
)
BETWEEN = re.compile(r"(\bbetween \S*\d\S*(?: \w+)?) and ")
# Around a figure that is a part of another, an addition to it, a limit or one end of a range.
BEFORE_A_PART = re.compile(
    r"(?:\b(?:another|including|additional|further|other|first|last|past|next|top|every|per|of the|between"
    r"|less than|fewer than|under|within|up from|down from)(?: at least| about)? |\d\S* (?:\w+ )?(?:to|or) "
    r"|其中|另有|新增|又有)$",
    re.IGNORECASE,
)
AFTER_A_PART = re.compile(
    r" (?:more|others?|of (?:them|those|these|whom|which)|or|to \$?\d\S*|1/2"
    r"|\w+ (?:ago|later|after|before))\b"
)
# Words that two reports of one figure add or drop freely.
INCIDENTAL = """
    report announce confirm add official authority spokesman spokeswoman police source statement estimate
    total overall people person number far latest new newly revised final actually currently approximately
    roughly nearly rise risen climb reach stand stood left leave claim known believed initial
    expect forecast predict projected likely plan
    today yesterday monday tuesday wednesday thursday friday saturday sunday
    造成 导致 已经 至少 大约 超过 人数 上升 升至 增至 达到 累计 截至 官方 报道
    预计 预测 预期 计划 实际 最终 共有
"""

"""How each language writes a date, and how its grammar shows whether that is the date of the event."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gistree.text.languages.english import IRREGULAR_PAST

PAST, PRESENT, FUTURE = -1, 0, 1


@dataclass(frozen=True)
class Calendar:
    """The dates of one language."""

    # Matches any text that may have a date. It is far quicker than the spellings.
    hint: re.Pattern[str]
    # Of two that overlap, the earlier wins. Their groups are `year`, `month`, `day` and `weekday` (Monday is
    # 0), and `years`, `months`, `weeks` and `days` from now. `ago` counts days back, and `side` is a tense.
    spellings: Sequence[re.Pattern[str]]
    # The number for each word that a group may hold, in lower case.
    numbers: Mapping[str, int]
    # These take the text before a date and that after it. The tense is None where nothing shows it.
    tense: Callable[[str, str], int | None]
    # Whether it says when something happened, unlike "since Monday" or "Monday's storm".
    is_adverbial: Callable[[str, str], bool]
    # Whether it stands in the main clause, unlike "Ann, who left on Monday, agreed".
    is_in_main_clause: Callable[[str, str], bool] = lambda before, after: True
    # Whether it dates a verb such as "said".
    is_of_saying: Callable[[str, str], bool] = lambda before, after: False
    # Whether a sentence looks ahead from the time of writing, with "will", and not from within a history.
    is_still_to_come: Callable[[str], bool] = lambda text: False
    # The text without what interrupts its main clause.
    less_asides: Callable[[str], str] = lambda text: text


@cache
def calendar_of(language: str) -> Calendar:
    """Built on first use, since the patterns are slow to compile."""
    return _english() if language == "en" else _chinese() if language == "zh" else _other(language)


def _numbered(names: str, first: int = 1) -> dict[str, int]:
    """Names in order. Slashes join those for the same number."""
    return {name: number for number, each in enumerate(names.split(), first) for name in each.split("/")}


def _any_of(names: Mapping[str, int]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_YEAR = r"(?P<year>1\d{3}|2[01]\d\d)(?![\d%]|[.,]\d)"
_IN_FIGURES = (
    rf"(?<![\w./-]){_YEAR}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?![\d/-])",
    rf"(?<![\w./-])(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
    # With slashes, only a day above 12 shows the order.
    rf"(?<![\w./-])(?P<day>1[3-9]|[23]\d)/(?P<month>\d\d?)/{_YEAR}",
    rf"(?<![\w./-])(?P<month>\d\d?)/(?P<day>1[3-9]|[23]\d)/{_YEAR}",
)
# As in a chronicle: "1914: War breaks out."
_OPENING_YEAR = rf"^{_YEAR}(?=$|[:：]| ?[–—] ?[^\W\d]| - \D)"

_MONTHS = _numbered("""
    january/jan february/feb march/mar april/apr may june/jun july/jul august/aug september/sept/sep
    october/oct november/nov december/dec
""")
_WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday", 0)
_DAYS_FROM_NOW = _numbered("yesterday today/tonight tomorrow", -1) | {
    "the day before yesterday": -2,
    "last night": -1,
    "this morning": 0,
    "this afternoon": 0,
    "this evening": 0,
    "the day after tomorrow": 2,
}
_SHIFTS = _numbered("last this next", -1)
_COUNTS = _numbered("one two three four five six seven eight nine ten")


def _english() -> Calendar:
    month = rf"\b(?=[A-Z])(?P<month>(?i:{_any_of(_MONTHS)}))\b(?:(?<=\b\w{{3}})(?<!May)\.|(?<=Sept)\.)?"
    day = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b(?![%:]|[.,]\d| percent| per cent)"
    weekday = rf"(?=[A-Z])(?P<weekday>(?i:{_any_of(_WEEKDAYS)}))\b"
    lead_in, shift = r"(?:\b[A-Z][a-z]{2,5}day,? (?:the )?)?", "(?i:last|this|next)"
    of_year = rf"(?: ?,? (?:of )?{_YEAR}|,? (?:of )?(?P<years>{shift}) year)"
    part_of = r"(?:(?:early|late|mid|the (?:spring|summer|autumn|fall|end|start|beginning) of)[ -])?"
    spellings = (
        *_IN_FIGURES,
        rf"{lead_in}(?<![\w.,$]){day} (?:of )?{month}(?! \d\d?\b){of_year}?",
        rf"{lead_in}{month} (?:the )?{day}{of_year}?",
        rf"{part_of}{month}{of_year}",
        rf"\b{weekday} (?:of )?(?P<weeks>{shift}) week",
        rf"\b(?:(?P<side>{shift}) )?{weekday}",
        rf"\b(?P<days>(?i:{_any_of(_DAYS_FROM_NOW)}))\b",
        rf"\b(?P<ago>\d\d?|(?i:{_any_of(_COUNTS)})) days ago",
        rf"\b(?:(?P<side>{shift}) |(?<=\b[Ii]n ){part_of}){month}(?! [A-Z][a-z]|\.? \d)",
        rf"\b(?:(?:[Ee]arlier|[Ll]ater?|[Ee]arly) |(?!(?i:this)))(?P<months>{shift}) month\b",
        rf"\b(?:(?:[Ee]arlier|[Ll]ater?|[Ee]arly) |(?!(?i:this)))(?P<years>{shift}) year\b",
        rf"(?<=\b[Ii]n ){part_of}{_YEAR}(?!s)",
        _OPENING_YEAR,
    )
    hint = (
        r"\d\d\d\d|day|night|morrow|[Tt]his (?:mo|aft|ev|ye)|[sx]t (?:month|year)"
        r"|J[au][nlNL]|F[eE][bB]|M[aA][ryRY]|A[puPU][rgRG]|S[eE][pP]|O[cC][tT]|N[oO][vV]|D[eE][cC]|JAN|JU[NL]"
    )
    grammar = _EnglishGrammar()
    return Calendar(
        re.compile(hint),
        [re.compile(each) for each in spellings],
        _MONTHS | _WEEKDAYS | _DAYS_FROM_NOW | _SHIFTS | _COUNTS,
        grammar.tense,
        grammar.is_adverbial,
        grammar.is_in_main_clause,
        grammar.is_of_saying,
        grammar.is_still_to_come,
        grammar.less_asides,
    )


class _EnglishGrammar:
    def __init__(self) -> None:
        adverbs = r"(?: (?:not|also|now|be|have|\w+ly))*"
        rest_of_verb, is_or_are = rf"{adverbs} \w+", rf"(?:is|are){adverbs} "
        self._verb = re.compile(
            r"\b(?:(?P<future>(?:will|won't|shall|would|could|might|(?:is|are) to|\w+'ll"
            rf"|(?:{is_or_are})?(?:going|expect\w*|scheduled|slated|set|plans?|plann\w+|intend\w*|likely) to"
            # Elsewhere "due to" gives a cause.
            rf"|(?:is|are|was|were){adverbs} due to(?! (?:an?|the) )){rest_of_verb}"
            # "As planned" and "a planned stop" say nothing of the tense.
            rf"|(?:{is_or_are}|(?<!\b[Aa]s )(?<!\b[Aa] )(?<!\b[Aa]n )(?<!\b[Tt]he ))"
            r"(?:scheduled|expected|planned|forecast|due(?! to)|(?:set|slated)(?= for))\b"
            r"|(?:begin|open|resume|expire|reopen|arrive)s\b)"
            rf"|(?P<present>(?:is|are|be|must|should|can|may|appears?|remains?){rest_of_verb}|has|have)\b"
            rf"|(?P<past>(?<!-)[a-z]{{2,}}[a-df-z]ed|agreed|freed|used|died|sued|{'|'.join(IRREGULAR_PAST)})\b)"
        )
        self._not_adverbial_after = re.compile(
            r"\b(?:since|until|till|by|before|after|from|to|through|for|of|than|between|and|or|the|an?|every"
            r"|each|his|her|its|their|our|that|around|about|with|like|USA|Good|Black|Bloody|\w+'s|as|over|ago)"
            r"(?: in| on| early| late)?[ -]$|[\d/–-]$",
            re.IGNORECASE,
        )
        self._not_adverbial_before = re.compile(
            r"(?: night| morning| evening)? ?['’]s|[–/-]\w| [–-] \d| (?:to|and|or|through) (?:\d|[A-Z]\w+day)"
            r"| (?:Times|Telegraph|dollars|prices|cases|editions?|issue)\b"
            # The time of posting, in text copied from a page.
            r"| \| |,? \d\d?:\d\d"
        )
        self._aside = re.compile(r"\([^()]*\)|, (?:who|which|whose|where)\b[^,]*,|(--|[—_]).*?\1")
        said = "(?:said|told|reported|announced|confirmed|admitted|warned|estimated|testified|revealed)"
        self._saying_before = re.compile(rf"\b{said}(?: (?!that|\w+ed )[\w-]+){{0,3}} $")
        self._saying_after = re.compile(rf" {said}\b")
        self._opening_clause = re.compile(
            r"(?:After|Before|When|While|Although|Though|As|If|Since|Because|Despite|Following)\b[^,]*,"
        )
        self._subordinator = re.compile(r" (?:who|which|where|when|after|before|because|while|although) ")
        self._subordinate = re.compile(
            r"\b(?:who|whom|whose|which|where|when|after|before|since|because|while|although|though|if|until"
            r"|unless|following|in the wake of|despite|than|compared|including|up from|down from"
            r"|as \w+ as)\b|\([^)]*$"
            r"|\b(?:an?|the) (?:[\w-]+ ){1,3}that\b|\bthat (?:[a-z]+ed|began|took|struck|hit|left|was|were)\b"
            r"|, (?:an?|[a-z]+ed|[a-z]+ing) [^,]*$",
            re.IGNORECASE,
        )

    def tense(self, before: str, after: str) -> int | None:
        """The tense of the last verb before the date, or else of the first after it."""
        verbs = list(self._verb.finditer(self.less_asides(before)))
        opens_clause = before.endswith((", and on ", ", but on ", "; on ", ", and in ", ", but in "))
        verb = verbs[-1] if verbs and not opens_clause else self._main_verb(after)
        return verb and {"past": PAST, "present": PRESENT, "future": FUTURE}[str(verb.lastgroup)]

    def _main_verb(self, text: str) -> re.Match[str] | None:
        text = self.less_asides(text)
        verb = self._verb.search(text)
        return None if verb and self._subordinator.search(text, 0, verb.start()) else verb

    def is_adverbial(self, before: str, after: str) -> bool:
        if re.search(r"\b(?:scheduled|set|planned|slated) for $|\b(?:and|that) (?:on|in) $", before):
            before = ""
        return not (self._not_adverbial_after.search(before[-20:]) or self._not_adverbial_before.match(after))

    def is_in_main_clause(self, before: str, after: str) -> bool:
        before = self.less_asides(before)
        opening = self._opening_clause.match(before)
        return not self._subordinate.search(before, opening.end() if opening else 0)

    def is_of_saying(self, before: str, after: str) -> bool:
        return bool(self._saying_before.search(before[-60:]) or self._saying_after.match(after))

    def is_still_to_come(self, text: str) -> bool:
        return bool(re.search(r"\b(?:will|won't|shall|\w+'ll|(?:is|are) to)\b", text))

    def less_asides(self, text: str) -> str:
        return self._aside.sub("", text)


_DIGITS = dict(zip("〇零一二三四五六七八九", "00123456789", strict=True))
_HAN_UNITS = ["", *"一二三四五六七八九"]
_HAN_NUMBERS = {
    tens + unit: 10 * ten + one
    for ten, tens in enumerate(["", "十", "二十", "三十"])
    for one, unit in enumerate(_HAN_UNITS)
    if ten or one
}


def in_figures(year: str) -> str:
    """Chinese spells a year digit by digit."""
    return "".join(_DIGITS.get(digit, digit) for digit in year)


def _chinese() -> Calendar:
    weekdays = {
        name + day: number
        for name in ("周", "星期", "礼拜")
        for day, number in _numbered("一 二 三 四 五 六 日/天", 0).items()
    }
    days = _numbered("前天 昨天/昨日/昨晚/昨夜 今天/今日/今晚/今晨 明天/明日/明晚 后天", -2)
    years, shifts = _numbered("前年 去年 今年 明年 后年", -2), _numbered("上 本/这 下", -1)
    number = r"\d\d?|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九]"
    year = (
        rf"(?:(?<![\d.])(?P<year>(?:1\d|2[01])\d\d|[一二][{''.join(_DIGITS)}]{{3}}) ?年(?!代)"
        # Not the 前年 of 目前年轻人.
        rf"|(?<![目以之提当然最过])(?P<years>{_any_of(years)})(?![轻龄度]))"
    )
    month, day = rf"(?<![\d十])(?P<month>{number}) ?月份?", rf" ?(?P<day>{number}) ?[日号]"
    spellings = (
        *_IN_FIGURES,
        rf"{year} ?(?:{month}(?:{day})?)?",
        rf"{month}(?:{day})?",
        rf"(?<![以一])(?P<months>[上本这下])个?月(?:{day})?",
        rf"(?:(?P<weeks>[上本这下])个?)?(?<![每一两几\d])(?P<weekday>{_any_of(weekdays)})(?![次些个样直定起般])",
        rf"(?<![目以之提当然最如说证表])(?P<days>{_any_of(days)})(?!气|然|本)",
        rf"(?<![\d十几])(?P<ago>{number}|两)天前",
        r"(?<![\d.第每])(?P<day>\d\d?)日(?![内元均])",
        _OPENING_YEAR,
    )
    future = re.compile("将|计划|预计|定于|拟|即将|打算|准备|届时|会在|会于|要在")
    not_after = re.compile("(?:自|从|到|至|比|较|于?截[至止]|和|与|、|[-–—~])$")
    not_before = re.compile(
        "[初底末中]?(?:以来|以[前后]|之[前后]|前|后|的|至|到|多|间|同期|相比|和|、|[-–—~])"
    )

    def tense(before: str, after: str) -> int:
        """Chinese marks only the future."""
        clause = before.rpartition("，")[2] + "".join(after.lstrip("，").partition("，")[:1])
        return FUTURE if future.search(clause) else PAST

    return Calendar(
        re.compile(r"[年月日天周晚夜晨]|星期|礼拜|\d{4}"),
        [re.compile(each) for each in spellings],
        _HAN_NUMBERS | weekdays | days | years | shifts | {"两": 2},
        tense,
        lambda before, after: not (not_after.search(before[-4:]) or not_before.match(after)),
        is_still_to_come=lambda text: bool(re.search("将[于在]|即将", text)),
    )


# What stands before a year that dates an event, and before a date that only bounds one, in many languages.
_IN_THE_YEAR = "en|in|em|nel|im jahre?|w|v|ve|roku|в|у|το|år|i|vuonna|în|عام|سنة|בשנת|tahun|năm"
_SINCE_OR_UNTIL = """
    depuis|jusqu['’]\\w+|avant|après|entre|seit|bis|vor|nach|zwischen|desde|hasta|antes|después|até|dal|fino
    |sinds|tot|od|do|с|до|после|після|από|μέχρι|έως|منذ|حتى|מאז|עד
"""


def _other(language: str) -> Calendar:
    """Only dates that are written out."""
    months = _month_names(language)
    # Hebrew joins "in" to the month.
    month = rf"(?<![^\W\dבל])(?P<month>{_any_of(months) or '(?!)'})(?!\w)"
    day, of = r"(?<![\d.,])(?P<day>[0-3]?\d)(?:\.|er|º|°|ης?)?", r"(?:de |del |[בל]-?)?"
    spellings = (
        *_IN_FIGURES,
        rf"(?<!\d){_YEAR} ?[年년](?: ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日일])?)?",
        r"(?<!\d)(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]",
        rf"(?<!\d){_YEAR}(?:\.| m\.) {month}(?: (?P<day>[0-3]?\d)(?!\d))?",
        rf"{day} {of}{month}(?:,? (?:de |del |του |عام )?{_YEAR})?",
        rf"{month},? (?:de |del |του |عام )?{_YEAR}",
        rf"\b(?:{_IN_THE_YEAR}) {_YEAR}",
        _OPENING_YEAR,
    )
    bounding = re.compile(rf"\b(?:{_SINCE_OR_UNTIL})(?:\ \w{{1,3}})?\ $|[\d–-]$", re.IGNORECASE | re.VERBOSE)
    return Calendar(
        re.compile(r"\d"),
        [re.compile(each, re.IGNORECASE) for each in spellings],
        months,
        lambda before, after: None,
        lambda before, after: not bounding.search(before[-20:]),
    )


def _month_names(language: str) -> dict[str, int]:
    table = Path(__file__).with_name("data") / "months.txt"
    for row in table.read_text(encoding="utf-8").splitlines():
        code, *months = row.split("\t")
        if code == language:
            return {name: number for number, names in enumerate(months, 1) for name in names.split("/")}
    return {}

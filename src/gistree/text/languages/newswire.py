"""What surrounds a news story without being part of it: datelines, bylines and wire codes."""

import re

_DASH = r"(?:--+|[—–―_]|-(?=\s))"
_PLACE = r"[A-Z][A-ZÀ-Þ.'’]+(?:[ /-][A-Z][A-ZÀ-Þ.'’]*){0,4}"
_REGION_OR_DAY = r"(?:,\s*[A-Z0-9][\w.]*(?: +[\w.]+){0,3}){0,3}"
_AGENCY = r"\([A-Za-z][\w ./&-]{1,30}\)"
_OPENS_SENTENCE = r"(?=[A-ZÀ-Þ\d\"“‘'`$£€]|[a-z][A-Z])"

_DATELINE = re.compile(
    # LONDON, May 7 (Reuters) -    London (CNN) —    (AP) --
    rf"(?:[A-Z][\w.'’]*(?:[ /-][A-Z][\w.'’]*){{0,3}}{_REGION_OR_DAY},? *)?{_AGENCY} *{_DASH} *"
    rf"{_OPENS_SENTENCE}"
    rf"|{_PLACE}(?: \(\w+\))?{_REGION_OR_DAY} *\((?:AP|AFP|UPI|Reuters|Xinhua|CNN)\b[):]* *{_DASH}? *"
    + _OPENS_SENTENCE
    # TOPEKA, Kan. —    but not "US - China talks" or "NASA — America's space agency — said"
    + rf"|(?!\w{{2,4}} *[-–] ){_PLACE}{_REGION_OR_DAY},?"
    rf"(?: _ | *{_DASH}(?![^.]{{1,80}}(?:--|[—–]| - ) *[a-z])) *{_OPENS_SENTENCE}"
    # 新华社北京3月5日电（记者 张三）    （中央社記者王明台北5日電）    【本报讯】
    r"|(?:[^\s，。（]{2,16} ?\d{1,2}日[电電讯訊]|本[报報][讯訊]"
    r"|[（【〔(][^）】〕)]{0,25}(?:[电電讯訊]|[报報][道導])[）】〕)])"
    r"[ ：:]*(?:[（(][^）)]{0,30}[）)])? *"
)

# "FALSE — The…" and "RAM (Random Access Memory) — The…" have a dateline's form too. So one is dropped only
# if it has a region or a day, an agency, the wire's underscore for a dash, or a city that needs no region.
_SURE_SIGN = re.compile(
    r"^[^a-z(]+,|\d[, ]*\(| _|[电電讯訊报報]"
    r"|\((?:AP|AFP|UPI|PA|PTI|ANI|IANS|AAP|CP|CNN|BBC|NPR|RFE/RL|VOA|IPS|IRIN|dpa|DPA|EFE|ANSA|TASS|Reuters"
    r"|Xinhua|Bloomberg|Kyodo|Yonhap|Interfax|MarketWatch"
    r"|[^)]*(?:[Ww]ire|WIRE|[Nn]ews|NEWS|Press|Times|Post|Herald|Journal|Media|Agency|Reuters|CNN|\.com))"
)
_CITIES = frozenset(
    city.replace("_", " ")
    for city in """
    atlanta austin baltimore boston chicago cincinnati cleveland dallas denver detroit hollywood honolulu
    houston indianapolis las_vegas los_angeles miami miami_beach milwaukee minneapolis new_orleans new_york
    oklahoma_city philadelphia phoenix pittsburgh sacramento salt_lake_city san_antonio san_diego
    san_francisco seattle st._louis washington united_nations montreal ottawa quebec quebec_city toronto
    vancouver bogota brasilia buenos_aires caracas guatemala_city havana lima mexico_city panama_city
    rio_de_janeiro santiago sao_paulo amsterdam ankara athens belfast belgrade berlin bonn brussels bucharest
    budapest copenhagen dublin edinburgh frankfurt geneva helsinki istanbul kiev kyiv lisbon london madrid
    milan moscow munich oslo paris prague rome sarajevo stockholm the_hague vatican_city vienna warsaw zurich
    abuja addis_ababa algiers cairo cape_town johannesburg khartoum lagos nairobi tripoli tunis amman baghdad
    beirut damascus doha dubai gaza gaza_city jerusalem kabul kuwait_city riyadh tehran tel_aviv bangkok
    beijing dhaka hanoi hong_kong islamabad jakarta kuala_lumpur macau manila mumbai new_delhi seoul shanghai
    singapore taipei tokyo canberra melbourne sydney wellington undated
    """.split()
)
# Text copied from a page runs its headline and time into the dateline, which then ends all of them.
_RUN_IN_DATELINE = re.compile(
    rf"(?:(?![a-z]{{3}}[.!?] ).)*?\((?:AP|AFP|Reuters|CNN)\) *{_DASH} *{_OPENS_SENTENCE}"
)
_CITY = re.compile(r"[\w. ]*\w")

_NAME = r"(?:[A-ZÀ-Þ][\w.'’-]*|and|de|van|von)"
_BYLINE = rf"(?:By|BY|Written by|Posted by):? {_NAME}(?: {_NAME}){{1,5}}"
_LEADING_BYLINE = re.compile(rf"{_BYLINE}(?:, {_NAME}(?: {_NAME}){{0,4}})? *(?:\n|[|—–] ) *(?=[A-Z\"“`])")
_LEADING_CODE = re.compile(r"\((?:[A-Z]{3,}[A-Z\d ]*|check|box)\) *(?=[A-Z][a-z])")

_CREDITED = "(?:(?:additional )?reporting|editing|writing|story filed) by"
_FURNITURE = re.compile(
    rf"{_BYLINE}(?:(?:,| \|| [—–-]| for| in) (?:the )?"
    r"(?:[A-Z\d][\w.,:'’-]*|staff|writer|reporter|correspondent)"
    r"(?: (?:[A-Z\d][\w.,:'’-]*|writer|reporter|correspondent|editor))*){0,3}\.?$"
    # A credit is in brackets, or else has nothing but names: not "Reporting by banks improved".
    rf"|\((?i:{_CREDITED}) |(?i:{_CREDITED})(?:[,;]? (?:{_NAME}|in|(?i:{_CREDITED})))++[.)]*$"
    r"|(?i:for use by clients of)"
    r"|(?i:\(?(?:copyright ?(?:\(c\)|©)?|©|\(c\)) ?\d{4})(?! (?!by |the )[a-z]+ )"
    r"|(?i:\(?all rights reserved)(?! [a-z]+ )"
    r"|(?i:\(?(?:enditem|endit|ends|nn+|more|end|-30-|(?:x+ )?end of story)\)?$)"
    r"|\(?(?:EDITORS?|EDS|Eds|Editors?)(?:'S NOTE|'s [Nn]ote)?:"
    r"|\((?:[A-Z\d ,.:'-]{3,}|Distributed by .*|[a-z]{2,3}/[a-z/]{2,})\)$"
    r"|[（(]完[）)]$|[（(【]?(?:责任编辑|責任編輯|责编|编辑|編輯|作者|来源|來源)[：:]"
    r"|[（(]?(?:本[报報]|新华社)?[记記]者[ ：:][^，。]{2,12}$"
)
_CREDIT = re.compile(
    r".{0,160} contributed (?:to this (?:report|story|article)|reporting)(?:\W*$|[.)]| from | in )"
)


def story_start(text: str, start: int, end: int) -> int:
    """Where the block's own words begin, after any byline, dateline or code."""
    opening = text[start : min(end, start + 250)]
    if opening[1:2].islower() and "(" not in opening and not opening.startswith(("By", "Written", "Posted")):
        # Most paragraphs, which need none of the patterns.
        return start
    prefix = _LEADING_BYLINE.match(opening) or _LEADING_CODE.match(opening)
    dateline = _DATELINE.match(opening.replace("\n", " "), prefix.end() if prefix else 0)
    last = dateline if dateline and _is_surely_dateline(dateline[0]) else prefix
    if not last and ") -" in opening:
        last = _RUN_IN_DATELINE.match(opening)
    return start + last.end() if last else start


def _is_surely_dateline(text: str) -> bool:
    city = _CITY.match(text)
    return bool(_SURE_SIGN.search(text) or (city and city[0].lower() in _CITIES))


def opens_story(line: str) -> bool:
    """Whether a line starts with a place in capitals and a dash, as each story of a digest does."""
    return line[:4].isupper() and _DATELINE.match(line) is not None


def is_furniture(sentence: str) -> bool:
    return bool(_FURNITURE.match(sentence) or (" contributed " in sentence and _CREDIT.match(sentence)))

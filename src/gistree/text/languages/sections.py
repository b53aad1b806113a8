"""What a heading says its section is for, in the languages that most reports and papers are written in."""

import re
from functools import lru_cache
from typing import Literal

from gistree.text.languages.divisions import CHINESE_DIGITS
from gistree.text.languages.language import fold

Purpose = Literal[
    "summary",
    "introduction",
    "related",
    "method",
    "results",
    "discussion",
    "conclusion",
    "appendix",
    "matter",
]

# Front and back matter. The whole heading must be one of these: "Weak references" is no bibliography.
_MATTER = r"""
    (?:table of )?contents|list of (?:figures|tables|abbreviations|acronyms|participants|attendees)
    |(?:literature|works) cited|references?(?: list| cited| and notes)|references|bibliography
    |(?:foot|end)notes|acknowledge?ments?(?: and .*)?|thanks|dedication
    |declarations?(?: of (?:\w+ )?(?:interests?|originality))|declarations|certificate of originality
    |(?:competing|conflicts? of) interests?(?: statement)?
    |authors?'? (?:contributions?|information|details|disclosures?)|about the authors?|contributors
    |(?:financial )?disclosures?(?: statement)?|funding (?:statement|information|sources?)
    |role of the funding source|(?:data|code) availability(?: statement)?
    |availability of (?:supporting )?data.*|data sharing(?: statement)?
    |ethics (?:approval and consent.*|declarations)|consent for publication|publisher's note
    |pre-publication history|(?:electronic )?supp(?:lementary|orting) (?:materials?|information|data|files?)
    |additional files?|abbreviations|key ?words|external links|further reading|see also|colophon
    |copyright notice|(?:general|subject|concept) index|attendees|attendance|in attendance
    |(?:members |those |also )?present|absent|apologies(?: for absence)?|inhalt
    |(?:inhalts|literatur|abbildungs|tabellen|abkürzungs|quellen|stichwort)verzeichnis|danksagung
    |einzelnachweise|weblinks|siehe auch|impressum|anwesende?|table des matières|sommaire|bibliographie
    |références|notes et références|remerciements|liens externes|voir aussi|présents|índice(?: general)?
    |bibliograf[ií]a|referencias|referências|agradecimi?entos|enlaces externos|véase también|asistentes
    |sumário|indice|ringraziamenti|inhoud|inhoudsopgave|dankwoord|referenties|содержание|оглавление
    |список литературы|благодарности|目[录錄次]|参考文献|參考文獻|致[谢謝]|謝辞|索引|出席人员|参会人员|목차
    |참고문헌|المراجع
"""
# These are matter only at either end of a document. Elsewhere a report may well be about its funding.
_MATTER_AT_AN_END = r"""
    index|notes|sources|citations|funding|authors?|credits|copyright|licen[cs]e|copyright and licen[cs]e
    |declaration|glossary|personnel|track listing|literatur|quellen|lizenz|licencia|литература|примечания
    |ссылки
"""
# For the rest it is enough that the heading starts so. The first that fits counts.
_OPENINGS: dict[Purpose, str] = {
    # With it stands whatever else is only looked up.
    "appendix": r"""
        definitions$|terminology$|notations?$|(?:exhibit|schedule) \w\b|定义$
        |appendi|annex|anexo|anhang|apéndice|apêndice|allegato|bijlage|приложени|附[录錄]|付録|rejected
        |alternatives? (?:considered|proposals?|approaches)|(?:version|change|revision) history
        |change ?log$|release notes$
    """,
    "summary": r"""
        (?:executive |management |plain language )?summary$|abstract$|synopsis$|tl;? ?dr|in brief$
        |at a glance$|highlights$|key (?:findings|points|messages|takeaways)$|zusammenfassung$|kurzfassung$
        |résumé$|resum[eo]n?$|resumen ejecutivo$|riassunto$|samenvatting$|аннотация$|резюме$|摘要$|内容提要$
        |要旨$|초록$|요약$|ملخص$
    """,
    "conclusion": r"""
        (?:(?:discussion|summary|results) (?:and|&) )?conclu|summary and |final remarks|recommendations$
        |fazit|schluss|заключение|выводы|[结結][论論语語]|[总總][结結]|小[结結]|结束语|おわりに|まとめ|결론
        |الخاتمة
    """,
    "related": r"""
        (?:related|previous|prior|future) (?:work|research|art|studies)|literature review|state of the art
        |(?:strengths and |study )?limitations|stand der|état de l'art|trabajos relacionados|相关工作
        |文献综述|関連研究
    """,
    "introduction": r"""
        introdu|background|motivation|overview$|purpose|aims?\b|objectives?\b|rationale|about$|description$
        |preamble|einleitung|einführung|überblick|beschreibung$|présentation$|contexte|antecedentes
        |descripción$|inleiding|введение|описание$|引言|前言|[绪緒][论論]|[简簡]介|概述|背景|はじめに|序論
        |서론|مقدمة
    """,
    "method": r"""
        (?:\w+,? and |study |research |experimental )?(?:method|design$|setup$|procedure)|materials?\b
        |statistic|m[ée]th?od|vorgehen|метод|(?:材料与|研究)?方法|手法|방법
    """,
    "results": r"""
        (?:main |experimental )?results?\b|findings|experiments|evaluation$|ergebnis|r[ée]sultat|resultado
        |risultati|результат|(?:实验|研究)?[结結]果|결과|النتائج
    """,
    "discussion": "(?:general )?dis[ck]us|обсуждение|[讨討][论論]|考察|논의|المناقشة",
}

# A paragraph that is matter by its own first words, or as a line of contents by its dots.
MATTER_PARAGRAPH = re.compile(
    r"Copyright (?:\([cC]\)|©|\d{4})|© ?\d{4}|All rights reserved|SPDX-License|Licensed under the "
    r"|Permission is (?:hereby )?granted(?:, free| to copy)|Permission to (?:use, copy|make digital)"
    r"|Th(?:is|e) \w+ is (?:free software[:;,]|distributed in the hope|licensed under)"
    r"|This \w+ (?:may be|is) (?:used|distributed|released) under the terms of the "
    r"|THE SOFTWARE IS PROVIDED|The above copyright notice|Everyone is permitted to copy|A thesis submitted"
    r"|Unless required by applicable law or agreed to in writing, software|You should have received a copy of"
    r"|(?i:(?:members |also )?present|attendees|in attendance|absent|apologies|key ?words|anwesend|présents"
    r"|asistentes|参会人员|出席|关键词) ?[:：]"
    r"|(?:\d++\.)*+[^.]{0,120}+(?:\. ?){6}"
)

# A sentence that only sends the reader elsewhere.
SIGNPOST = re.compile(
    r"^(?:(?:Please )?(?:[Ss]ee|[Rr]efer to|[Cc]onsult|[Cc]heck out)|Siehe|Voir|Consulte[sz]?|Véase) "
    r"|^(?:(?:For|Um|Pour|Para) )?(?i:more|further|additional|mehr|weitere|nähere|plus d|más|mais)[ ']"
    r"(?i:informa|details|détails|detalles)"
    r"|^For [^.]{1,80} (?:see|refer to|consult|visit) "
    r"|^The (?:rest|remainder) of th|^(?:Section|Chapter|Table|Figure) \d"
    r"|\b[Ii]n (?:Section|Chapter) \d\d?\b(?! of|\()|\b[Tt]his (?:sub)?section\b"
    r"|(?:[Ss]iehe|zu|in) (?:Abschnitt|Kapitel) \d|请(?:参见|参阅|阅读|参考)|详见|(?:^|，)参见"
)

# Such as "2.1 ", "IV. ", "Chapter 3: " or "第三章".
HEADING_NUMBER = re.compile(
    r"(?:(?i:chapter|section|kapitel|chapitre|capítulo|глава) )?"
    r"(?:\d\d?(?:\.\d\d?)*[.:)]?|[IVX]+[.:)]|[A-H]\.)\s+"
    rf"|第 ?[\d{CHINESE_DIGITS}]+ ?[章节節]\s*|[{CHINESE_DIGITS}]+、"
)


@lru_cache(maxsize=4096)
def purpose(heading: str, at_an_end: bool = False) -> Purpose | None:
    """What the section is for. `at_an_end` says that it stands near the start or end of its document."""
    number = HEADING_NUMBER.match(heading)
    name = fold(heading[number.end() if number else 0 :]).strip(" .:：*_")
    if _pattern(_MATTER).fullmatch(name) or (at_an_end and _pattern(_MATTER_AT_AN_END).fullmatch(name)):
        return "matter"
    return next((each for each, openings in _OPENINGS.items() if _pattern(openings).match(name)), None)


@lru_cache
def _pattern(lines: str) -> re.Pattern[str]:
    """Compiled only once there is a heading, which spares start-up."""
    return re.compile("".join(line.strip() for line in lines.splitlines()))

"""English: its word lists, and the signs that a sentence needs the ones before it."""

import re
from collections.abc import Iterator

from gistree.text.languages.language import Language

_TIMES = (
    "year|month|week|weekend|morning|afternoon|evening|spring|summer|fall|autumn|winter|century|decade|season"
)
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_TEXTS = (
    "report|paper|study|document|article|work|trial|thesis|proposal|manual|guide|chapter|section|book"
    "|licen[cs]e|agreement|policy|project|package|module|library|release|specification"
    "|review|survey|essay|note|page|tutorial|standard|contract"
)
_SAID = "said|says|added|adds|noted|told|wrote|explained"

# Plain enough to bar a sentence for any method.
LEANING = re.compile(
    r"(?:But|And|Or|So|Yet|Also|However|Moreover|Furthermore|Meanwhile|Nevertheless|Nonetheless|Instead"
    r"|Still|Then|Thus|Therefore|Hence|Besides|Likewise|Similarly|Otherwise|Indeed|Additionally|Finally"
    r"|In addition|In fact|In contrast|As a result|For example|For instance"
    r"|On the other hand|At the same time|In other words|In particular|Despite this"
    r"|He|She|They|His|Her|Their|Its|These|Those|That|Such|Both|Others|Another|Neither"
    rf"|This(?! (?:[A-Z]|year|month|week|{_TEXTS}))"
    r"|It(?! (?:is|was) \w+ (?:that|to)\b))\b"
    r"|(?:Table|Figure|Fig\.|Example|Listing) \d"
    # These may stand anywhere. A search is far quicker if a fixed letter follows `.*`, so they look behind.
    r"|.*Table (?<=\bin Table )\d|.*Fig(?<=\bin Fig)(?:ure|\.) \d"
    r"|.*Example (?<=\bin Example )\d|.*Listing (?<=\bin Listing )\d"
    rf"|.*he(?:(?<=\bhe)|(?<=\bshe)|(?<=\bthe)y) (?:{_SAID})[.,]"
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
# One `\b` for all the alternatives makes the search three times as quick.
_POINTING = re.compile(
    rf"\b(?:[Tt]h(?:is|ese|ose)\b(?! (?:{_TIMES}|{_TEXTS}|days|past|coming|who|with|of|in|that|[A-Z]\w*)\b)"
    r"|(?:in|at|of|on|to|for|by|after|during|since|with|from) that\b"
    r"|(?:[Tt]he (?:above|following|former|foregoing|previous|preceding)|aforementioned|as follows)\b"
    r"|(?:above|below)(?:[,.)]| (?:is|are|shows?)\b)"
    r"|[Aa]s (?:\w+ly |already )?(?:mentioned|noted|discussed|described|shown)\b"
    r"|such (?!as\b)|for (?:example|instance)\b"
    r"|[Tt]he (?:latter|same|other|others|rest|(?:next|following|previous) (?:day|year|month|week))\b"
    r"|[Bb]oth (?:sides|men|parties|countries)|(?:days?|weeks?|months?|years?|hours?) later\b)"
    r"|, (?:too|however|it added)\b"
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


_NUMBER = r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|half|hundred|thousand|\willion)\b"
_MONEY = r"[$€£¥] ?\d|\d ?[$€£¥]|\b(?:dollars?|euros?|pounds?|cents?|yen|yuan|USD|EUR|GBP|free of charge)\b"
ANSWER_CUES = tuple(
    (re.compile(question, re.IGNORECASE), re.compile(answer))
    for question, answer in {
        r"^why\b|^what (?:cause|was the (?:cause|reason))": r"\b(?:because|due to|caused|reason|blamed?)\b",
        r"^(?:how much|what)\b.*\b(?:costs?|prices?|fees?|pay|paid|spen[dt])\b": _MONEY,
        r"^how (?:much|many|long|old|far|big|large|deep|high|often)\b|^what percent": _NUMBER,
        r"^when\b|^(?:in )?(?:what|which) (?:year|date|day)": (
            rf"\b(?:\d{{4}}|[A-Z]\w+day|(?:in|until|by|on|to|from|since|of|\d) (?:{_MONTHS})"
            rf"|(?:{_MONTHS}) \d|next (?:{_TIMES}))\b"
        ),
        r"^who (?!is\b|are\b)": r"\b[A-Z][a-z]+ [A-Z][a-z]+\b",
        r"^what(?:'s| is| are) (?:an? )?(?:\S+ ){0,2}\S+$|\bmean\W*$": (
            r"\b(?:is an?|refers? to|means|defined as)\b"
        ),
        r"\b(?:differ|compare)": r"\b(?:than|compared|differen\w+|significant\w*|versus|vs|similar)\b",
    }.items()
)
_THIS = r"(?: (?:of )?(?:it|(?:this|the)(?: \w+)?))?"
_MATTER_CUES = tuple(
    (re.compile(question + _THIS, re.IGNORECASE), re.compile(answer))
    for question, answer in {
        r"who (?:wrote|authored|(?:is|are|were) the authors?)": (
            r"(?i:^(?:about the )?authors?\b(?!')|written by)|^By [A-Z]"
            r"|^[A-Z][\w.-]+ (?:[A-Z]\. )?[A-Z]\w+(?:,| and) [A-Z]\w+ "
        ),
        r"who (?:attended|took part(?: in)?|came(?: to)?|was (?:there|at))": (
            r"(?i)^(?:\w+ )?(?:present|attendees|attendance|participants)\b"
        ),
        r"who (?:funded|financed|sponsored|paid for)": r"(?i)\b(?:fund|grant|supported (?:in part )?by)",
    }.items()
)

# Names, and the pronouns that refer to people.
CAPITALIZED_RUN = re.compile(r"(?<![\w'’-])[A-ZÀ-Þ]\w+(?:(?:-| (?:[A-Z]\. )?)[A-ZÀ-Þ]\w+)*")
PERSONAL_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]im|[Hh]is|[Hh]er)\b")
# What stands before the name of a place, a day or a body, and seldom before a person's.
BEFORE_NO_PERSON = re.compile(r"\b(?:the|in|at|on) $", re.IGNORECASE)
BEFORE_A_NOUN = frozenset("the a an of this these its their our his her".split())
WEEKDAYS = frozenset("Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split())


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


# Function words only: the usual long lists also drop "fire", "system" and "research".
_STOP_WORDS = """
    a an the this that these those some any each every either neither both all no none another other others
    such own same much many more most few fewer less least several enough
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves one ones
    someone somebody something anyone anybody anything everyone everybody everything nobody nothing
    who whom whose which what when where why how whoever whatever whenever wherever whichever whether
    am is are was were be been being have has had having do does did doing done
    can cannot could may might must shall should will would ought
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd she'll
    it's it'd it'll they're they've they'd they'll that's that'll there's here's who's what's where's let's
    isn't aren't wasn't weren't haven't hasn't hadn't don't doesn't didn't can't couldn't won't wouldn't
    shouldn't mustn't ain't
    about above across after against along amid among around as at before behind below beside besides between
    beyond by despite down during except for from in inside into like near of off on onto out outside over
    per since than through throughout till to toward towards under unlike until up upon versus via with
    within without
    and but or nor so yet if because although though while whereas unless once then else
    also again almost already always anyway ago away back even ever here there hence however indeed instead
    just maybe meanwhile moreover furthermore never nevertheless not now often only otherwise perhaps quite
    rather really still therefore thus together too very well actually
    herein hereby thereof therein thereby whereby
    say says said saying told according get gets got getting go goes going went gonna wanna
    mr mrs ms dr etc e.g i.e s t d ll re ve
    yes yeah yep oh ok okay uh um hmm mm huh ah er please
"""

# Each base, then its forms. Left out are forms that are often another word (left, saw, ground), and
# verbs that say little (make, take, come), which would pass for main subjects if counted together.
_IRREGULAR = """
    arise/arose/arisen bend/bent bleed/bled blow/blew/blown break/broke/broken build/built burn/burnt
    buy/bought catch/caught choose/chose/chosen deal/dealt dig/dug draw/drew/drawn drink/drank
    drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed fight/fought flee/fled fly/flew/flown
    forbid/forbade/forbidden forget/forgot/forgotten freeze/froze/frozen grow/grew/grown hang/hung
    hide/hid/hidden lend/lent lose/lost meet/met pay/paid ride/rode/ridden rise/rose/risen seek/sought
    sell/sold send/sent shake/shook/shaken shrink/shrank/shrunk sing/sang/sung sink/sank/sunk sleep/slept
    speak/spoke/spoken spend/spent steal/stole/stolen strike/struck sweep/swept swim/swam teach/taught
    tear/tore/torn throw/threw/thrown wear/wore/worn win/won withdraw/withdrew/withdrawn
    write/wrote/written child/children foot/feet mouse/mice tooth/teeth wife/wives woman/women
    analysis/analyses crisis/crises criterion/criteria
"""

# Past tenses that do not end in "ed", and are seldom another word.
IRREGULAR_PAST = """
    was were had did said told began became came went took gave made met won lost left held led fell rose hit
    struck broke fled sent shot sold bought brought caught chose drew drove flew fought found got grew kept
    paid ran sank saw shook sought spoke spent stood swept threw withdrew wrote blew built felt quit shut
""".split()

_TITLES = """
    mr mrs ms mx dr prof rev fr sen sens rep reps gov gen lt col maj capt cmdr adm sgt cpl pvt spc supt
    hon pres atty messrs mt ft approx vs v cf viz e.g i.e
"""

_ABBREVIATIONS = """
    a.m p.m u.s u.n u.k u.s.a d.c n.y l.a inc corp co cos ltd bros jr sr st ave blvd rd dept univ assn est etc
    jan feb aug sep sept oct nov dec apr fig figs var vol pp sec ch eq ref al ph.d
    ala ariz calif colo conn fla ga kan ky md mich minn mo mont neb nev okla tenn va vt wis wyo
    para paras art arts cl sect subsec chap pt tab eqn eqs refs sch reg regs ed eds incl resp tel ext
    mass ill wash ore pa n.c n.j
"""

_REQUEST_WORDS = """
    describe discuss discussed discussing discussion explain identify include including summarize summarise
    summary overview tell give provide mention
    mentioned regarding concerning happened happen happens know about
"""

_INPUT_WORDS = """
    whole entire main key point points briefly meeting document documents article articles
    text report reports paper story file files plot general topic topics conversation
"""

_THEME_WORDS = """
    significance importance role roles relationship relationships setting settings character characters
    attitude theme themes throughout background history impact impacts reactions pros cons overall
    think thought feel opinion opinions view views talk talking debate
"""
_OUTCOME_QUESTION = re.compile(
    r"\b(?:did\b.*\b(?:differ|compare|affect|improve|find)|effects? o[fn]|outperform\w*|results|findings)\b",
    re.IGNORECASE,
)
_FACT_QUESTION = re.compile(
    r"(?:^|: )(?:when|where|which|who(?! is\b| are\b)|how (?:much|many|long|old|far|big|often|do i|can i)"
    r"|what (?:time|date|day|year|price|colou?r)|is|are|was|were|do|does|did|can|may|must|will|should|has)\b",
    re.IGNORECASE,
)

_SMALL_TALK = """
    sorry thanks thank pardon excuse hello hi hey bye goodbye welcome cheers morning afternoon everyone guys
    sir right alright sure fine good great nice cool perfect exactly absolutely definitely totally certainly
    true correct agreed nope nah yup mhm mmm hm umm uhm erm eh ooh oops wow aha kay
    think thought know mean guess suppose see look looks hear let want wanted need try trying make take
    put come thing things stuff kind sort lot bit little pretty way basically probably obviously
    literally anyways gotta kinda sorta cause dunno thinking sounds talk talking
"""

_PERSONAL = """
    i me my mine myself we us our ours ourselves you your yours yourself i'm i've i'd i'll we're we've we'd
    we'll you're you've you'd you'll let's yes yeah yep oh ok okay uh um hmm mm huh ah er gonna wanna
"""

# After an abbreviation, these show that the sentence goes on: "9 a.m. Tuesday", "5 p.m. EST".
_AFTER_ABBREVIATION = re.compile(r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[A-Z]{1,3}T\b|\w+ [Tt]ime\b")

LANGUAGE = Language(
    "en",
    stop_words=frozenset(_STOP_WORDS.split()),
    stemmer="english",
    irregular={form: entry.split("/")[0] for entry in _IRREGULAR.split() for form in entry.split("/")[1:]},
    titles=frozenset(_TITLES.split()),
    abbreviations=frozenset(_ABBREVIATIONS.split()),
    after_abbreviation=_AFTER_ABBREVIATION,
    request_words=frozenset(_REQUEST_WORDS.split()),
    input_words=frozenset(_INPUT_WORDS.split()),
    theme_words=frozenset(_THEME_WORDS.split()),
    question_words=frozenset("what what's how why who when where which".split()),
    fact_question=_FACT_QUESTION,
    outcome_question=_OUTCOME_QUESTION,
    question_ending=re.compile(r" (?:mean|stand for)\W*$"),
    matter_cues=_MATTER_CUES,
    small_talk=frozenset(_SMALL_TALK.split()),
    personal=frozenset(_PERSONAL.split()),
    leaning=LEANING,
    answer_cues=ANSWER_CUES,
    hints_back=hints_back,
    points_back=points_back,
    definite_phrases=definite_phrases,
)

# The rest is used on text of any language, where it does no harm.

# An aside, a bullet, a trailing thought, or the capitals of a label, headline or caption.
ODD_OPENING = re.compile(
    r"[(\[（_*—….;-]|[A-Z]{8}|[A-Z]+:|\w+:? \{|[A-Z][A-Z :,'-]{15}"
    r"|[^.]*(?:\.{5}|\*\*)|[\d:]+ [ap]\.m\. [_-]"
)
# A name with no other after it, and the end of a text that gives the name before one.
LAST_NAME = re.compile(r"(?<![\w'’-])[A-ZÀ-Þ][a-zß-ÿ][\w-]++(?! [A-Z])")
GIVEN_NAME = re.compile(r"(?<![\w'’-])([A-ZÀ-Þ][\w-]+) (?:[A-Z]\. |(?:de|van|von|bin|al) )?$")
# sentencex takes every "no." for "number", and "me." and "OK." before "I" for states.
MISSED_SENTENCE_END = re.compile(r"\. (?<=\b(?:no|me|OK|ok)\. )(?=[A-Z][a-z]|I['’ ])")
# sentencex takes these for opening quotation marks: '90s, 'tis, 'em.
LEADING_APOSTROPHE = re.compile(r"['‘](?<!\S.)(?=\d\d(?:s|\b(?!['’]))|(?i:tis|twas|em|til|cause|n)\b)")
# Where to cut a stretch that is too long for a sentence, best first.
CLAUSE_BREAKS = tuple(
    re.compile(pattern)
    for pattern in (
        r"[;；] *",
        r", (?=(?:and|but|or|which|so) )",
        r", |[，：]",
        r"(?<!and)(?<!but) (?=(?:so|and then|but|now|then|okay|next|first|because|finally) )",
        r" (?=(?:and|i|we|you|they) )",
        r" ",
    )
)
# How the clauses of a list end.
CLAUSE_ENDS = (";", "; and", "; or", "; and,", "; or,", ", and", ", or", "；")
# A title that opens its paragraph, as in "3. Grant of License. Subject to…".
RUN_IN_TITLE = re.compile(
    r"(?:[A-Z][\w'-]+,? (?:(?:of|and|or|the|to|for|in|on|by|with) )*){0,6}[A-Z]\w{3,}\. +(?=[A-Z])"
)
# What a query may leave out of a speaker's name.
HONORIFICS = frozenset("the mr mrs ms dr prof hon right rt sir".split())
# The word by which a query names a speaker who has only a letter or a number.
SPEAKER = "speaker"
POSSESSIVE = "['’]s"


def is_lettered_speaker(letter: str, before: str) -> bool:
    """As in "What did C think?", but not in "plan B"."""
    return letter.isupper() and letter != "I" and before.lower().endswith(("did ", "does "))

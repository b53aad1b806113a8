"""A sentence less its fillers, stutters, false starts and citation marks.

Words are only ever deleted, and when in doubt they stay. A repeat loses only its earlier copies, so whatever
it hedges or denies is still said once.
"""

import re
from dataclasses import dataclass
from itertools import islice

from gistree.text.languages.disfluencies import (
    BEFORE_NEEDED_MARK,
    BY_LANGUAGE,
    CHINESE,
    NOT_AUTHORS,
    Disfluencies,
)
from gistree.text.languages.facts import FIGURES
from gistree.text.languages.language import Language

_MARKS = ",.?!…"
_LONGEST_REPEAT = 5
# A word that was broken off is begun again within this many words.
_RESTART_WITHIN = 3
_QUOTATION = re.compile(r"[\"“„«‘`][^\"“”»’]*[\"”“»’`]")

_NUMBERED = r"\[ ?[1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2})* ?\]"
_NAME = r"(?:(?:van|von|de|der|den|di|le) )*[A-ZÀ-Þ][\w'’-]+(?: [A-ZÀ-Þ][\w'’-]+)?"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_WORK = rf"{_NAME}(?:, {_NAME}){{0,5}}(?:,? (?:and|&) {_NAME}| et\.? al ?\.?)? ?,? {_YEAR}(?: ?, ?{_YEAR})*"
_AUTHORED = rf"[(\[] ?(?:(?:e\.g\.|see|cf\.),? )?{_WORK}(?: ?[;,] ?{_WORK}){{0,20}} ?[)\]]"
# Not straight after a letter, as in "row[3]".
_GAP = r"(?: |(?<=[a-z][.,;])|(?<=[\u4e00-\u9fff]))"
_CITATION = rf"{_GAP}(?:{_NUMBERED}(?:[,–-]? ?{_NUMBERED})*|(?P<authors>{_AUTHORED}))"
# With fewer in its document, "(London, 2012)" is more likely a place and a date.
_MARKS_OF_A_PAPER = 3


def tidy(text: str, language: Language, *, spoken: bool, document: str = "") -> str:
    """The sentence as it would be written. `document` is the whole text that it comes from."""
    if not spoken and ("[" in text or "(" in text):
        text = _without_citations(text, document)
    if language.code == "zh":
        tidied = re.sub(CHINESE, "", text) if spoken or re.search("[呃嗯]，", _unquoted(text)) else text
    elif (lists := BY_LANGUAGE.get(language.code)) and (spoken or _sounds_spoken(text, lists)):
        tidied = _fluent(text, lists, language.stop_words)
    else:
        return text
    return tidied if any(map(str.isalnum, tidied)) else text


def _without_citations(text: str, document: str) -> str:
    def replacement(mark: re.Match[str]) -> str:
        before = text[max(0, mark.start() - 20) : mark.start()].rpartition(" ")[2]
        if before.lower().strip("(.,") in BEFORE_NEEDED_MARK or before.endswith(("=", ":")):
            return mark[0]
        # After a comma it may be the subject: "However, [3] found none."
        if before.endswith((",", ";")) and mark[0].startswith(" "):
            return mark[0]
        if mark["authors"] and "et al" not in mark[0]:
            is_date = mark["authors"].strip("([ ").split()[0].rstrip(",") in NOT_AUTHORS
            if is_date or not _is_paper(document):
                return mark[0]
        return ""

    shorter = re.sub(_CITATION, replacement, text)
    return text if shorter == text else re.sub(r" (?=[.,;](?: |$))", "", shorter)


def _is_paper(document: str) -> bool:
    return len(list(islice(re.finditer(_AUTHORED, document), _MARKS_OF_A_PAPER))) == _MARKS_OF_A_PAPER


@dataclass
class _Word:
    text: str
    # The comma or stop after it.
    mark: str

    @property
    def key(self) -> str:
        return self.text.lower().replace("’", "'")


def _split(text: str) -> list[_Word]:
    words = []
    for chunk in text.split():
        word = chunk.rstrip(_MARKS)
        words.append(_Word(word, chunk[len(word) :]))
    return words


def _unquoted(text: str) -> str:
    return _QUOTATION.sub("", text)


def _sounds_spoken(text: str, lists: Disfluencies) -> bool:
    """Speech may come as plain text, with no speakers to tell it by. What a writer quotes stays as quoted."""
    if lists.fillers.isdisjoint([chunk.rstrip(_MARKS) for chunk in text.lower().split()]):
        return False
    words = _split(text)
    # A scan or a line break may leave a syllable by itself, as in "er rors".
    has_filler = any(
        _is_filler(words, at, lists) and (word.mark or word.key not in lists.syllables)
        for at, word in enumerate(words)
    )
    return has_filler and _unquoted(text) == text


def _fluent(text: str, lists: Disfluencies, stop_words: frozenset[str]) -> str:
    words = _split(text)
    count = len(words)
    words = _without_fillers(words, lists)
    words = [word for at, word in enumerate(words) if not _is_broken_off(words, at, lists, stop_words)]
    words = _without_repeats(words, lists, stop_words)
    while size := _opener_size(words, lists):
        words = words[size:]
    if len(words) == count or not words:
        return text
    if text[0].isupper() and words[0].text.islower():
        words[0].text = words[0].text[0].upper() + words[0].text[1:]
    return " ".join(word.text + word.mark for word in words)


def _is_filler(words: list[_Word], at: int, lists: Disfluencies) -> bool:
    word = words[at]
    if word.key not in lists.fillers or word.text.isupper():
        return False
    # "Uh huh" is a yes.
    if at + 1 < len(words) and words[at + 1].key == "huh":
        return False
    if not at or words[at - 1].mark:
        return True
    before = words[at - 1]
    if word.key == "um":
        # A speaker often hesitates after a number, but only a writer has digits before micrometres.
        is_unit = before.text[-1:].isdigit() and not word.mark
    else:
        is_unit = word.key in lists.units and (_is_figure(before) or before.key in ("in", "per"))
    is_name = word.text.istitle() and before.text.istitle() and before.key not in lists.binding
    return not is_unit and not is_name


def _without_fillers(words: list[_Word], lists: Disfluencies) -> list[_Word]:
    kept: list[_Word] = []
    at, after_comma = 0, False
    while at < len(words):
        pair = words[at : at + 2]
        if after_comma and _phrase(pair) in lists.asides and pair[-1].mark == ",":
            size = 2
        elif _is_filler(words, at, lists):
            size = 1
        else:
            kept.append(words[at])
            at, after_comma = at + 1, words[at].mark == ","
            continue
        at += size
        mark = words[at - 1].mark
        after_comma = after_comma or mark == ","
        if kept:
            kept[-1].mark = _mark_across(kept[-1], mark, lists, is_last=at == len(words))
    return kept


def _mark_across(before: _Word, mark: str, lists: Disfluencies, is_last: bool) -> str:
    """What follows a word once the filler after it, which had this mark, is gone."""
    if before.mark not in ("", ","):
        return before.mark
    if is_last or mark not in ("", ","):
        return mark
    # A comma may keep two things apart, as in "twenty uh, five".
    return "" if before.key in lists.binding else before.mark or mark


def _is_broken_off(words: list[_Word], at: int, lists: Disfluencies, stop_words: frozenset[str]) -> bool:
    """Such as the "w" of "w what", or the "multi-" of "multi- multilingual"."""
    word = words[at]
    start = word.key.removesuffix("-")
    if word.mark not in ("", ",") or not start.isalpha() or (at and _is_figure(words[at - 1])):
        return False
    following = words[at + 1 : at + 1 + _RESTART_WITHIN]
    if start == word.key:
        is_lower_case = word.text.islower() or (at == 0 and word.text.istitle())
        if not (lists.fragment and lists.fragment.fullmatch(start) and is_lower_case):
            return False
        if start in stop_words and len(start) > 1:
            return False
    elif following and following[0].key in ("and", "or", "to"):
        # As in "pre- and post-war".
        following = following[:1]
    return any(each.key.startswith(start) for each in following)


def _without_repeats(words: list[_Word], lists: Disfluencies, stop_words: frozenset[str]) -> list[_Word]:
    kept: list[_Word] = []
    for word in words:
        kept.append(word)
        for size in range(1, min(_LONGEST_REPEAT, len(kept) // 2) + 1):
            if _ends_in_repeat(kept, size, lists, stop_words):
                del kept[-2 * size : -size]
                break
    return kept


def _ends_in_repeat(words: list[_Word], size: int, lists: Disfluencies, stop_words: frozenset[str]) -> bool:
    """Whether the last `size` words say again, by accident, what those before them said."""
    first, again = words[-2 * size : -size], words[-size:]
    # "We we'll" is a repeat too, but not "can can't".
    uncontracted = again[-1].key if again[-1].key.endswith("'t") else again[-1].key.partition("'")[0]
    if first[-1].key not in (again[-1].key, uncontracted):
        return False
    if _phrase(first[:-1]) != _phrase(again[:-1]) or any(word.mark not in ("", ",") for word in first):
        return False
    if any(_is_figure(word) or (word.text.isupper() and word.key[:2] not in ("i", "i'")) for word in again):
        return False
    if size > 1:
        return first[0].key in stop_words and first[-1].key not in lists.emphatic
    before = words[-3] if len(words) > 2 else None
    starts_clause = before is None or bool(before.mark) or before.key in lists.conjunctions
    if first[0].key in lists.subjects:
        return starts_clause and not (first[0].key == "that" and before and before.key in ("think", "mean"))
    return first[0].key in lists.stuttered


def _opener_size(words: list[_Word], lists: Disfluencies) -> int:
    """How many words, such as "So," or "I mean,", only start the sentence off."""
    for size in 1, 2:
        if len(words) > size + 1 and words[size - 1].mark == "," and _phrase(words[:size]) in lists.openers:
            return size
    return 0


def _phrase(words: list[_Word]) -> str:
    return " ".join(word.key for word in words)


def _is_figure(word: _Word) -> bool:
    is_spelled = word.key in FIGURES or word.key in ("zero", "hundred", "thousand", "million")
    return is_spelled or any(map(str.isdigit, word.key))

"""What a cell holds."""

import html
import re
from enum import Enum, auto

from gistree.document.punctuation import ends_sentence

# What exports write in an empty cell.
_NOTHING = frozenset(["", "-", "na", "n/a", "#n/a", "nan", "null", "none"])
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?<!\S)[^\W\d_]+")
# Amounts, dates and times.
_NUMBER = re.compile(
    r"(?=.*\d)(?:[\W\d年月日]|(?<![a-z])(?:[tz]|[ap]m|utc|gmt|st|nd|rd|th)(?![a-z]))+"
    r"|(?:\d\d?\W[a-z]{3,9}|[a-z]{3,9}\W+\d\d?)\W+\d\d[\W\d]*(?:[ap]m)?",
    re.IGNORECASE,
)
_LONGEST_NUMBER, _LONGEST_LABEL = 40, 3

# Only HTML's own names, with attributes that have values, so that "a <b and c> d" and "<name>" stay.
_ATTRIBUTES = (
    r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)(?:\s++[\w-]++(?!\s*=))*+)*+\s*+/?>"""
)
_BLOCKS = "br|hr|p|div|li|ul|ol|dl|dt|dd|h[1-6]|blockquote|pre|table|thead|tbody|tfoot|tr|td|th|center|"
_BLOCKS += "html|head|body|section|article|header|footer|figure|figcaption"
_INLINES = "a|b|i|u|s|q|em|strong|span|font|img|code|tt|sub|sup|small|big|strike|del|ins|mark|abbr|cite|"
_INLINES += "kbd|wbr|meta|link|col|colgroup|iframe|video|o:p"
_BREAK = re.compile(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}", re.IGNORECASE)
_INLINE = re.compile(
    rf"</?(?:{_INLINES}){_ATTRIBUTES}|<(style|script)\b[^<>]*+>[^<]*+</\1>|<!(?:--|doctype)[^<>]*+>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{2,8};")


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    # One word with a digit, as ids are.
    CODE = auto()
    LABEL = auto()
    PROSE = auto()


def is_empty(cell: str) -> bool:
    return cell.lower() in _NOTHING


def word_count(cell: str) -> int:
    return len(_WORD.findall(cell[:2000]))


def kind(cell: str) -> Kind:
    if is_empty(cell):
        return Kind.EMPTY
    if len(cell) <= _LONGEST_NUMBER and _NUMBER.fullmatch(cell):
        return Kind.NUMBER
    words = word_count(cell[:200])
    if words > _LONGEST_LABEL or (words > 1 and ends_sentence(cell)):
        return Kind.PROSE
    return Kind.CODE if " " not in cell and any(map(str.isdigit, cell)) else Kind.LABEL


def without_html(text: str) -> str:
    """Exports from web forms and help desks keep their markup."""
    text = _INLINE.sub("", _BREAK.sub("\n\n", re.sub("\r\n?", "\n", text)))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()

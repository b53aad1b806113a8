"""Raised text, symbols and equations, written out in one line so that they keep their meaning."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple

Script = Literal["plain", "raised", "lowered", "formula"]

_SUPERSCRIPTS = str.maketrans("0123456789-–−+()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺⁽⁾")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PUNCTUATION = tuple('.,;:!?”’"。，')
_FIGURES = re.compile(r"[\d\-–−+()]+")
_NOTE_MARK = re.compile(r"[\d\s,–*∗†‡§¶()\[\]-]+|[a-z]")
# The raised endings of ordinals and abbreviations, as in "1st", "XIXe" and "Mme".
_ENDING = re.compile(
    r".*(?:\d(?:st|nd|rd|th|[oa])|[\dIVX](?:e|er|re|ème)|M(?:me|lle|r|c)|[Nn]o|Dr|\w(?:TM|SM))"
)
_ONE_TERM = re.compile(r"[\d.]+|\w|[^\W\d]+|\([^()]*\)")
# Adobe's Symbol font, whose codes 0x20 to 0x7E and 0xA1 to 0xE5 Word also stores from U+F020 on.
_SYMBOL_FONT = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x20)),
    **dict(enumerate("‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼", 0x60)),
    **dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xA1)),
}
_SYMBOL_CODES = _SYMBOL_FONT | {0xF000 + code: character for code, character in _SYMBOL_FONT.items()}
# The characters that Word's AutoCorrect takes from Wingdings, and its ticks and bullets.
_WINGDINGS = dict(zip(b"JKL\xdf\xe0\xe7\xe8\xf3\xfb\xfc\xfd\xfe\xa7\xa8", "☺😐☹←→⇐⇒⇔✗✓☒☑▪☐", strict=True))
_WINGDINGS_CODES = _WINGDINGS | {0xF000 + code: character for code, character in _WINGDINGS.items()}
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_DEEPEST_FORMULA = 60


class Span(NamedTuple):
    """A stretch of a paragraph in one style."""

    text: str
    script: Script = "plain"
    bold: bool = False


def joined(spans: Iterable[Span]) -> str:
    """A paragraph's text. A note mark after punctuation is left out."""
    parts: list[str] = []
    for script, group in groupby((span for span in spans if span.text), lambda span: span.script):
        text = "".join(span.text for span in group)
        before = parts[-1][-10:] if parts else ""
        if script == "raised":
            follows_stop = before.endswith(_PUNCTUATION)
            text = text[len(text.rstrip()) :] if follows_stop and is_note_mark(text) else raised(text, before)
        elif script == "lowered" and (before[-1:].isdigit() or before.endswith(("/", "⁄"))):
            # Elsewhere the plain form is the one that people type and search for, as in "CO2".
            text = text.translate(_SUBSCRIPTS)
        parts.append(text)
    return "".join(parts)


def is_only_formula(spans: list[Span]) -> bool:
    """Whether a paragraph is an equation on display, with at most its number beside it."""
    beside = "".join(span.text for span in spans if span.script != "formula")
    return any(span.script == "formula" for span in spans) and not any(map(str.isalpha, beside))


def is_note_mark(text: str) -> bool:
    return bool(_NOTE_MARK.fullmatch(text.strip()))


def raised(text: str, before: str = "") -> str:
    """Such as `⁻⁶`, `^t` or `^(n+1)`. `before` is the text that it follows."""
    power = text.strip()
    if power == "∘":
        return text.replace(power, "°")
    is_words = " " in power and len(power) > 12
    if not any(map(str.isalnum, power)) and not _FIGURES.fullmatch(power):
        return text
    if is_words or power.startswith("[") or _ENDING.fullmatch(before[-2:] + power):
        return text
    written = power.translate(_SUPERSCRIPTS) if _FIGURES.fullmatch(power) else f"^{grouped(power)}"
    return text.replace(power, written)


def grouped(term: str) -> str:
    """In brackets, unless it is one number, letter or word."""
    term = term.strip()
    return term if not term or _ONE_TERM.fullmatch(term) else f"({term})"


def in_font(text: str, font: str) -> str:
    """The characters that text shows in a font whose letters are symbols."""
    font = font.strip("'\"").lower()
    if font == "symbol":
        return text.translate(_SYMBOL_CODES)
    return text.translate(_WINGDINGS_CODES) if font == "wingdings" else text


def formula(element: Any, depth: int = 0) -> str:
    """An equation in MathML or in Office's own markup, as an XML element."""
    name = local_name(element)
    if name in ("annotation", "annotation-xml", "mphantom", "del") or name.endswith("Pr"):
        return ""
    if depth > _DEEPEST_FORMULA:
        return "…"
    parts = [formula(child, depth + 1) for child in element if not local_name(child).endswith("Pr")]
    own = (element.text or "").translate(_INVISIBLE_OPERATORS)
    text = _written_out(name, parts, element) if parts else own
    return " ".join(text.split()) if depth == 0 else text


def _written_out(name: str, parts: list[str], element: Any) -> str:
    match name, parts:
        case "mfrac" | "f", [top, bottom]:
            # Without a bar it is a binomial coefficient.
            has_bar = element.get("linethickness", "1")[:1] != "0" and _property(element, "type") != "noBar"
            return f"{grouped(top)}/{grouped(bottom)}" if has_bar else f"{top}, {bottom}"
        case "msup" | "mover" | "sSup" | "limUpp", [base, power]:
            return base + _power(power)
        case "msub" | "munder" | "sSub" | "limLow", [base, index]:
            return base + lowered(index)
        case "msubsup" | "munderover" | "sSubSup", [base, index, power]:
            return base + lowered(index) + _power(power)
        case "sPre", [index, power, base]:
            return lowered(index) + _power(power) + base
        case "nary", [start, end, term]:
            return f"{_property(element, 'chr', '∫')}{lowered(start)}{_power(end)} {term}"
        case "msqrt", _:
            return f"√{grouped(_side_by_side(parts))}"
        case ("mroot", [term, degree]) | ("rad", [degree, term]):
            return f"{_power(degree)}√{grouped(term)}"
        case "mfenced", _:
            return f"{element.get('open', '(')}{','.join(parts)}{element.get('close', ')')}"
        case "d", _:
            inside = _property(element, "sepChr", "|").join(parts)
            return _property(element, "begChr", "(") + inside + _property(element, "endChr", ")")
        case "func", [function, argument]:
            return f"{function} {argument}"
        case "acc", [base]:
            return base + _property(element, "chr", "\u0302")
        case "bar", [base]:
            return f"{grouped(base)}\u0305"
        case "mtable" | "m" | "eqArr" | "oMathPara", _:
            return "; ".join(parts)
        case "mtr" | "mr", _:
            return ", ".join(parts)
    return _side_by_side(parts)


def _side_by_side(terms: list[str]) -> str:
    """A space keeps three and a quarter from reading as 31/4."""
    terms = list(filter(None, terms))
    return "".join(
        f" {term}" if "/" in before + term and before[-1:].isalnum() and term[0].isalnum() else term
        for before, term in pairwise(["", *terms])
    )


def _power(text: str) -> str:
    return raised(text.strip())


def lowered(text: str) -> str:
    """An index in an equation, such as `₂` or `_(n+1)`."""
    text = text.strip()
    if text.isdecimal() or not text:
        return text.translate(_SUBSCRIPTS)
    return f"_{grouped(text)}"


def local_name(element: Any) -> str:
    """Without its namespace, or the prefix that stands for one in HTML."""
    return re.split("[}:]", element.tag)[-1] if isinstance(element.tag, str) else ""


def _property(element: Any, name: str, default: str = "") -> str:
    """Office keeps an element's properties in a first child, such as `dPr` in `d`."""
    for each in element[0] if local_name(element[0]).endswith("Pr") else ():
        if local_name(each) == name:
            return str(next(iter(each.attrib.values()), "".join(each.itertext())))
    return default

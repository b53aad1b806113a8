"""Glyphs back to the characters that they stand for."""

import re
import unicodedata

UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

_ACCENTS = dict(zip("´¨ˆ˜ˇ˘˚", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([aeiouyıncszrgAEIOUCSZ])")
_STRAY_ACCENT = re.compile(" ?[¨ˇ˘˚]")
# Ligatures, joined Arabic letters, and radicals that fonts give for Chinese characters of the same look.
_COMPOSED = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]")
_MEANINGLESS = r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]"
_SYMBOL_BULLET = re.compile(rf"^{_MEANINGLESS}(?= |$)")
_UNSEEN = re.compile(
    rf"{_MEANINGLESS}|[\u200b\ufeff\uffff]|\xad(?!$)|^\xad|(?<=[{UNSPACED}]) (?=[{UNSPACED}])"
)
_LINE_END_HYPHEN = re.compile("[\ufffe\x02\u2010]")


def mended(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _UNSEEN.sub("", _SYMBOL_BULLET.sub("•", _LINE_END_HYPHEN.sub("-", text)))
    text = _COMPOSED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _STRAY_ACCENT.sub("", _ACCENTED.sub(_with_accent, text)).strip()


def _with_accent(found: re.Match[str]) -> str:
    """TeX prints an accent and then the letter beneath it."""
    return unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])

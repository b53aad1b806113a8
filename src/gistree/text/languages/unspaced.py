"""Word splitting for the scripts that are written without spaces."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u30ff"
# Thai, Lao, Burmese and Khmer.
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
NEED_ICU = ("ja", "th", "lo", "my", "km")

_UNSPACED = f"[{HAN}{KANA}{SOUTHEAST_ASIAN}]"
_ROUGH_WORD = (
    f"[{HAN}々]+|[\u3041-\u309f]+|[\u30a1-\u30ff]+"
    # A rough syllable: a leading vowel, a letter with its marks, and a closing letter that has none.
    rf"|[เ-ไເ-ໄ]?(?=\w)[{SOUTHEAST_ASIAN}](?:(?=[\Wะาำ])[{SOUTHEAST_ASIAN}])*(?:[ก-ฮ](?![\u0e30-\u0e3a\u0e47-\u0e4e]))?"
    f"|[^{HAN}{KANA}{SOUTHEAST_ASIAN}]+|."
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """These large classes are slow to compile, and most runs never need them."""
    return re.compile(pattern)


def occurs_in(text: str) -> bool:
    return not text.isascii() and _compiled(_UNSPACED).search(text) is not None


def join_wraps(text: str) -> str:
    """Drop the space that a hard wrap leaves inside a Chinese or Japanese word."""
    return _compiled(f" (?<=[{HAN}{KANA}] )(?=[{HAN}{KANA}])").sub("", text)


def split(text: str, language: str) -> list[str]:
    """Pieces whose lengths add up to the text's. Traditional Chinese comes back simplified."""
    if language not in NEED_ICU and not _compiled(f"[{KANA}{SOUTHEAST_ASIAN}](?<!・)").search(text):
        import rjieba

        # rjieba's dictionary is in simplified characters.
        return rjieba.cut(simplified(_encodable(text)))
    if has_icu():
        from icu4py.breakers import WordBreaker

        return list(WordBreaker(_encodable(text), language))
    return _compiled(_ROUGH_WORD).findall(text)


def is_nominal(phrase: str) -> bool:
    """Whether a Chinese phrase is made of nouns, verbs and adjectives, and ends with a noun."""
    import rjieba

    tags = [tag for _, tag in rjieba.tag(simplified(_encodable(phrase))) if tag != "x"]
    return all(tag[0] in "nvabjlie" for tag in tags) and any("n" in tag or tag == "j" for tag in tags[-1:])


def simplified(text: str) -> str:
    """With Chinese in the simplified script, which is that of the word lists."""
    return text.translate(_simplified_forms()) if occurs_in(text) else text


@cache
def has_icu() -> bool:
    return find_spec("icu4py") is not None


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


@cache
def _simplified_forms() -> dict[int, int]:
    table = Path(__file__).with_name("data") / "simplified.txt"
    traditional, simplified = table.read_text(encoding="utf-8").split()
    return str.maketrans(traditional, simplified)

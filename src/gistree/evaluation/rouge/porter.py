"""Porter's stemmer (1980) as ROUGE-1.5.5 applies it, which differs from the Snowball version."""

import re


class _Step:
    """Replaces a word's longest listed ending, if the stem before it has at least this measure."""

    def __init__(self, least_measure: int, rules: str) -> None:
        self._least_measure = least_measure
        self._replacements = dict(rule.split(":") for rule in rules.split())
        self._endings = tuple(sorted(self._replacements, key=len, reverse=True))

    def __call__(self, word: str) -> str:
        if not word.endswith(self._endings):
            return word
        ending = next(filter(word.endswith, self._endings))
        base = word.removesuffix(ending)
        return base + self._replacements[ending] if _measure(base) >= self._least_measure else word


_PLURALS = _Step(0, "sses:ss ies:i ss:ss s:")
_DERIVATIONS = (
    _Step(
        1,
        """ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous
        ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive
        biliti:ble logi:log""",
    ),
    _Step(1, "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:"),
    # Porter's step 4 tries one ending. ROUGE takes up to three turns, so "agreement" becomes "agreem".
    _Step(2, "al: ance: ence: er: ic: able: ible: ant: ement: ou: ism: ate: iti: ous: ive: ize:"),
    _Step(2, "ment:"),
)


def stem(word: str) -> str:
    word = _without_tense(_PLURALS(word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for step in _DERIVATIONS:
        word = step(word)
    if word.endswith(("ent", "sion", "tion")) and _measure(word[:-3]) > 1:
        word = word[:-3]
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _without_tense(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if base == word or "v" not in _shape(base):
        return word
    if base.endswith(("at", "bl", "iz")) or _is_short(base):
        return base + "e"
    return base[:-1] if base[-1] == base[-2:-1] and base[-1] not in "aeiouylsz" else base


def _shape(word: str) -> str:
    """A "c" for each consonant and a "v" for each vowel. After a consonant, y is a vowel."""
    shape = ["v"]
    for letter in word:
        shape.append("v" if letter in "aeiou" or (letter == "y" and shape[-1] == "c") else "c")
    return "".join(shape[1:])


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """Like "hop" or "strip", which may have lost an e."""
    return re.fullmatch("c+vc", _shape(word)) is not None and word[-1] not in "wxy"

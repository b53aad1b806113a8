"""How well a sentence speaks of one thing in it, by VADER."""

import re
from functools import cache
from typing import Any

from gistree.text.collection import Collection
from gistree.text.languages.facts import NEGATION

EXTRA = ("sentiment", "vaderSentiment")

# VADER was made for social media. These are words of reviews that it lacks or weighs otherwise, from −4 to 4.
_VALENCES = {
    2.0: """
        accurate affordable attentive bright clean comfy convenient crisp delicious durable fast flawless
        handy immaculate intuitive lightweight powerful quick quiet reasonable reliable responsive roomy sharp
        sleek smooth spacious speedy spotless sturdy tasty
    """,
    -2.0: """
        bland blurry bulky clunky cramped cumbersome dated dingy drains expensive filthy flimsy freezes glitch
        glitches inaccurate inconvenient laggy loud moldy mouldy musty noise noisy outdated overpriced pricey
        rude shabby slow sluggish smelled smelly stained stale tinny tiny uncomfortable unfriendly unhelpful
        unreliable unresponsive worn
    """,
    -1.2: "small",
    0.0: """
        like well free number help please want wish hand share pay charge charged charges block cut stop
        stopped no lazy miss missed lost leave alone drop dropped crazy hide hidden kind sure pretty play
        playing matter original low lower tired waste worry forget
    """,
}
_CLAUSE_END = re.compile(r"[;()]|\.{2,}| [-–—]+ |\b(?:but|however|although|though|except|whereas)\b", re.I)
_PHRASE_END = re.compile(r",| and (?=the\b|we\b|i\b|it\b)| (?:while|when|because|with|after) ", re.I)
# What might have been is neither praise nor blame, and VADER would read it as one.
_UNREAL = re.compile(
    r"\b(?:if|wish|could|should|hop(?:e|ed|ing)|expect\w*|would|supposed|reviews?)\b|\?", re.I
)
# VADER takes these for negations of praise, or misses that they undo a fault.
_IDIOM = re.compile(
    r"(?:\b(?:no|never|not|without)|n't)(?: \w+){0,3}? "
    r"(?:problem|complain|issue|trouble|bother|disappoint)\w*(?: with)?"
    r"|(?:can't|cannot|couldn't|could not)(?: \w+){0,4}? (?:beat|better|enough|more|nicer)\w*",
    re.I,
)
_DENIED = re.compile(r"\b(?:no|never|nothing|without|not only|hardly)\b", re.I)
# In words. What stands further off may well be about something else, and counts half.
_NEAR, _FAR = 2, 4


def valence(collection: Collection, sentence: int, concepts: set[int]) -> float:
    """From −1 to 1: that of the words near the concepts in their phrase, unless their clause disagrees."""
    language = collection.language_of(sentence)

    def place(texts: list[str]) -> int:
        holders = (not concepts.isdisjoint(collection.concepts_in(text, language)) for text in texts)
        return next((number for number, holds in enumerate(holders) if holds), 0)

    clauses = _CLAUSE_END.split(_IDIOM.sub(" excellent", collection.texts[sentence].replace("’", "'")))
    clause = clauses[place(clauses)]
    phrases = _PHRASE_END.split(clause)
    words = (phrase := phrases[place(phrases)]).split()
    if language.code != "en" or _UNREAL.search(clause) or _DENIED.search(phrase):
        return 0
    own = place(words)
    near, far = (polarity(" ".join(words[max(0, own - reach) : own + reach + 2])) for reach in (_NEAR, _FAR))
    value = near or far / 2
    # VADER sees a negation only if it stands just before the praise.
    if value > 0 and NEGATION.search(phrase):
        return 0
    return value if all(value * each > 0 for each in (far, polarity(phrase), polarity(clause))) else 0


def polarity(text: str) -> float:
    return float(_analyzer().polarity_scores(text)["compound"])


@cache
def _analyzer() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyzer = SentimentIntensityAnalyzer()
    analyzer.lexicon |= {word: value for value, words in _VALENCES.items() for word in words.split()}
    return analyzer

"""What speakers say without meaning it, by language. `text.tidy` takes it out."""

import re
from typing import NamedTuple


class Disfluencies(NamedTuple):
    # Sounds of hesitation, which are no words of the language.
    fillers: frozenset[str]
    # Those that are units or endings after a number, as in "5 mm".
    units: frozenset[str] = frozenset()
    # Those that are also pieces of words.
    syllables: frozenset[str] = frozenset()
    # Phrases that say nothing when a comma follows them: at the start of a sentence, and after another comma.
    openers: frozenset[str] = frozenset()
    asides: frozenset[str] = frozenset()
    # Words that are never said twice running on purpose.
    stuttered: frozenset[str] = frozenset()
    # The same, but only where a clause starts: "if you drop it it breaks" needs both.
    subjects: frozenset[str] = frozenset()
    # Words that start a clause, and others that no comma follows in writing.
    conjunctions: frozenset[str] = frozenset()
    binding: frozenset[str] = frozenset()
    # A phrase that ends in one of these may be repeated on purpose, as in "more and more and more".
    emphatic: frozenset[str] = frozenset()
    # Matches what can only be the start of a word, given that a word with that start follows.
    fragment: re.Pattern[str] | None = None


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


_ENGLISH = Disfluencies(
    fillers=_words("uh uhh um umm uhm er erm ehm eh ah mm mmm hm hmm th wh"),
    units=_words("mm ah hm th wh"),
    syllables=_words("er th wh mm"),
    openers=_words("so well oh like you_know i_mean and_so okay_so"),
    asides=_words("you_know"),
    stuttered=_words(
        """a an the i we he she they my our your their its and but or if because when where which who what how
        of to for with from at as than into are was were be can could would should have has just
        i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's she's it's it'll they're
        they've they'll that's there's what's let's these those some maybe"""
    ),
    subjects=_words("it you this that there is in on so do then"),
    conjunctions=_words("and but or so if because when then that well yeah okay think mean"),
    binding=_words(
        """a an the my our your their its and but or if because of to for with from at as than into in on by
        about is are was were be been have has can could will would should i we they i'm i'll we're we'll it's
        that's there's you're they're very some which"""
    ),
    emphatic=_words("and or more less again over on forth very really no yes round up down blah bla"),
    # Not "n", "k" or "x", which stand for numbers.
    fragment=re.compile(r"[b-df-hjlmp-twy]|[b-df-hj-np-tv-z]{2,3}|[eou]|(?!no|ad|ex|ox|id|hi|up|us)[a-z]{2}"),
)

BY_LANGUAGE = {
    "en": _ENGLISH,
    "cs": Disfluencies(_words("eh ehm ee eee em hm hmm")),
    "de": Disfluencies(_words("äh ähm öh öhm hm hmm")),
    "es": Disfluencies(_words("eh ehm em mmm")),
    "fr": Disfluencies(_words("euh heu hum")),
    "it": Disfluencies(_words("ehm uhm mmm")),
    "nl": Disfluencies(_words("eh ehm uh uhm")),
}

# Chinese has no spaces to find words by. What these match is deleted.
_CLAUSE_START = "(?:^|(?<=[，,、。？！ ]))"
CHINESE = (
    "(?<![打])[呃嗯]+(?![逆哼])[，,、 ]*"
    f"|{_CLAUSE_START}(?:[啊额額哦唉诶]|那[个個]|就是[说說]?|怎[么麼][说說]呢)[，,、] ?"
    # A character or word said again. Both "我" are meant in "告诉我我错了", and both "这个" seldom are.
    rf"|(?:{_CLAUSE_START}|(?<=然后|其实|所以|但是|因为|就是|那个|这个))([我你他她它这這那就在])\1*(?=\1)"
    r"|([我你他这這那就])\2+(?=\2)"
    r"|([这這那一][个個些种種]|就是|然[后後]|所以|因[为為]|但是|如果|其[实實]|可能)(?:，?\3)*，?(?=\3)"
)

# A citation mark after one of these is part of the sentence: "as shown in [3]", "the interval [1, 5]".
BEFORE_NEEDED_MARK = _words(
    """in of by to from with see and or on at as than like unlike following cf e.g i.e is are was were be
    the a an for per between into that ref refs reference references interval range list array vector set
    index returns gives becomes equation section paragraph clause step item note"""
)
# With a year in brackets, these make a date and not an author.
NOT_AUTHORS = _words(
    """January February March April May June July August September October November December Jan Feb Mar Apr
    Jun Jul Aug Sep Sept Oct Nov Dec Spring Summer Autumn Fall Winter Since Until From In Before After Born
    Died Est Founded Revised Updated"""
)

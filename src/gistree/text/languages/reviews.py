"""The English of reviews: words of praise and blame, and the constructions that undo them."""

import re

# VADER was made for social media. These are words of reviews that it lacks or weighs otherwise, from −4 to 4.
VALENCES = {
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
CLAUSE_END = re.compile(r"[;()]|\.{2,}| [-–—]+ |\b(?:but|however|although|though|except|whereas)\b", re.I)
PHRASE_END = re.compile(r",| and (?=the\b|we\b|i\b|it\b)| (?:while|when|because|with|after) ", re.I)
# What might have been is neither praise nor blame, and VADER would read it as one.
HYPOTHETICAL = re.compile(
    r"\b(?:if|wish|could|should|hop(?:e|ed|ing)|expect\w*|would|supposed|reviews?)\b|\?", re.I
)
# VADER takes these for negations of praise, or misses that they undo a fault.
PRAISING_IDIOM = re.compile(
    r"(?:\b(?:no|never|not|without)|n't)(?: \w+){0,3}? "
    r"(?:problem|complain|issue|trouble|bother|disappoint)\w*(?: with)?"
    r"|(?:can't|cannot|couldn't|could not)(?: \w+){0,4}? (?:beat|better|enough|more|nicer)\w*",
    re.I,
)
DENIAL = re.compile(r"\b(?:no|never|nothing|without|not only|hardly)\b", re.I)
# What such an idiom is read as.
PRAISE = " excellent"
# The stems of nouns that any review has, and that name no aspect.
GENERAL_NOUNS = frozenset(
    "bit day hour life lot minut night peopl point thing time trip way week work year".split()
)

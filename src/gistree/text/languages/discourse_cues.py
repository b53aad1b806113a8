"""Openings that tell how a sentence stands to the one before it."""

import re
from typing import NamedTuple


class Cues(NamedTuple):
    # It sums up its paragraph.
    summing: re.Pattern[str]
    # A contrast or a result, which matters as much as what it follows.
    equal: re.Pattern[str]
    # An example, a reason, a restatement or an addition.
    supporting: re.Pattern[str]


CUES = {
    "en": Cues(
        re.compile(
            r"(?:In (?:short|sum|summary|brief|conclusion)|To (?:sum up|summari[sz]e|conclude)|Overall"
            r"|All in all|Above all|Most importantly),|We (?:conclude|propose|recommend)\b"
        ),
        re.compile(r"(?:But|Yet|However|Nevertheless|Instead|So|Thus|Therefore|Hence|As a result)\b"),
        re.compile(
            r"(?:For (?:example|instance)|In (?:particular|addition|fact|other words)|Specifically|Namely"
            r"|Because|After all|Also|And|Moreover|Furthermore|Besides|Indeed|Similarly|Likewise|Meanwhile"
            r"|Earlier|Previously|He|She|They|His|Her|Their|Its|This|That|These|Those|Such)\b"
        ),
    ),
    "zh": Cues(
        re.compile("[总總](?:之|而言之|的[来來][说說]|[结結]一下)|[综綜]上|最重要的是"),
        re.compile("但|可是|不[过過]|然而|所以|因此|[于於]是"),
        re.compile(
            "比如|比方|例如|因[为為]|也就是|[换換]句[话話]|而且|另外|此外|[还還]有|包括|其中|[他她它]"
        ),
    ),
}

"""How far each sentence is from the point of its document, by cue words and layout."""

from itertools import groupby

import numpy as np

from gistree.document.punctuation import OPENING_QUOTES
from gistree.text.collection import Collection
from gistree.text.languages.discourse_cues import CUES
from gistree.text.sparse import Ints


def satellite_depths(collection: Collection) -> Ints:
    """0 for a nucleus, 1 for its satellites, 2 for theirs, and so on."""
    units = collection.units
    relations = [_relation(collection, sentence) for sentence in range(len(collection))]
    depths = np.zeros(len(collection), np.intp)
    section = None
    for _, group in groupby(range(len(units)), lambda each: (units[each].document, units[each].block.start)):
        paragraph = list(group)
        first = units[paragraph[0]]
        previous, section = section, (first.document, first.section)
        opens = section != previous
        nucleus = next((each for each in paragraph if relations[each] == "summing"), paragraph[0])
        # Later paragraphs elaborate on a section's first. A talk does not open with its point.
        level = int(not (opens or first.block.is_spoken or relations[nucleus] == "summing"))
        for sentence in paragraph:
            relation = None if opens and sentence == paragraph[0] else relations[sentence]
            if relation == "supporting":
                depths[sentence] = depths[sentence - 1] + 1
            elif relation == "equal":
                depths[sentence] = max(depths[sentence - 1], level)
            else:
                depths[sentence] = level + (sentence != nucleus and not first.block.is_spoken)
    return depths


def _relation(collection: Collection, sentence: int) -> str | None:
    text, cues = collection.texts[sentence], CUES.get(collection.language_of(sentence).code)
    if text[0] in OPENING_QUOTES:
        return "supporting"
    return next((name for name, cue in cues._asdict().items() if cue.match(text)), None) if cues else None

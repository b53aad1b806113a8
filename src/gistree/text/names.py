"""Which concepts are names."""

import re
from collections import Counter

import numpy as np

from gistree.text.collection import Collection
from gistree.text.sparse import Floats

# A capital after a word or comma, where no sentence starts.
_CAPITALIZED = re.compile(r" (?<=[\w,] )([A-ZÀ-ÞΑ-ΩА-Я]\w+)")


def name_shares(collection: Collection) -> Floats:
    """For each term, the share of its occurrences that have a capital inside a sentence."""
    counts = Counter(word.lower() for text in collection.texts for word in _CAPITALIZED.findall(text))
    capitalized = np.zeros(len(collection.term_names))
    for language in dict.fromkeys(collection.languages):
        for stem, count in zip(language.concepts(list(counts)), counts.values(), strict=True):
            if stem in collection.concept_ids:
                capitalized[collection.concept_ids[stem]] += count
    occurrences = np.bincount(collection.terms, minlength=len(capitalized))
    shares: Floats = (capitalized / occurrences.clip(min=1)).clip(max=1)
    return shares

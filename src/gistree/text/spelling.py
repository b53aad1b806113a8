"""How the documents write a term: as words that people can read, and how often as a name."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from gistree.text.collection import Collection
from gistree.text.languages import unspaced
from gistree.text.sparse import Floats


def spell(terms: Sequence[int], sentence: int, collection: Collection) -> list[str]:
    """Neighbouring terms as the sentence writes them: one phrase, or several if punctuation parts them."""
    text, own = collection.texts[sentence], collection.terms_of(sentence).tolist()
    start = next(place for place in range(len(own)) if own[place : place + len(terms)] == list(terms))
    words = collection.language_of(sentence).words(text)[start : start + len(terms)]
    phrase = _as_written(words, text)
    return [phrase] if phrase else [_as_written([word], text) or word for word in words]


def _as_written(words: list[str], text: str) -> str | None:
    """Without a regular expression, since compiling one for each word is slow."""
    # Each of these spellings has the text's own length.
    plain = text.replace("İ", "I").lower().replace("’", "'")
    is_spaced = not unspaced.occurs_in(text)
    for spelling in [plain] if is_spaced else [plain, unspaced.simplified(plain)]:
        for phrase in " ".join(words), "-".join(words), "".join(words):
            start = -1
            while (start := spelling.find(phrase, start + 1)) >= 0:
                end = start + len(phrase)
                if not (is_spaced and (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())):
                    return text[start:end]
    return None


# A capital after a word or comma, where no sentence starts.
_CAPITALIZED = re.compile(r" ([A-ZÀ-ÞΑ-ΩА-Я](?<=[\w,] .)\w+)")


def name_shares(collection: Collection) -> Floats:
    """For each term, the share of its occurrences that have a capital inside a sentence."""
    counts = Counter(map(str.lower, chain.from_iterable(map(_CAPITALIZED.findall, collection.texts))))
    capitalized = np.zeros(len(collection.term_names))
    for language in dict.fromkeys(collection.languages):
        for stem, count in zip(language.concepts(list(counts)), counts.values(), strict=True):
            if stem in collection.concept_ids:
                capitalized[collection.concept_ids[stem]] += count
    shares: Floats = (capitalized / collection.term_counts.clip(min=1)).clip(max=1)
    return shares

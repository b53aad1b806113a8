"""From terms back to words that people can read."""

import re
from collections.abc import Sequence

from gistree.analysis.collection import Collection
from gistree.languages import unspaced


def spell(terms: Sequence[int], sentence: int, collection: Collection) -> list[str]:
    """Neighbouring terms as the sentence writes them: one phrase, or several if punctuation parts them."""
    text, own = collection.texts[sentence], collection.terms_of(sentence).tolist()
    start = next(place for place in range(len(own)) if own[place : place + len(terms)] == list(terms))
    words = collection.language_of(sentence).words(text)[start : start + len(terms)]
    phrase = _as_written(words, text)
    return [phrase] if phrase else [_as_written([word], text) or word for word in words]


def _as_written(words: list[str], text: str) -> str | None:
    pattern = "[ -]?".join(re.escape(word).replace("'", "['’]") for word in words)
    if unspaced.occurs_in(text):
        # Such words come simplified, and the two spellings have the same length.
        found = re.search(pattern, text, re.I) or re.search(pattern, unspaced.simplified(text), re.I)
    else:
        found = re.search(rf"(?<!\w){pattern}(?!\w)", text, re.I)
    return text[found.start() : found.end()] if found else None

"""How well a summary reads, by rule. Each figure is a share, and lower is better."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from gistree.document.punctuation import OPENING_QUOTES, ends_sentence
from gistree.text.collection import Collection
from gistree.text.languages.language import Language, count_words

_FEWEST_WORDS = 4


def readability(
    sentences: Sequence[str], sources: Sequence[int | None], collection: Collection, language: Language
) -> dict[str, float]:
    """`sources` holds each sentence's number in the collection, or None if it is not from there."""
    if not sentences:
        return {}
    shares = {}
    if cue := language.leaning:
        shares["leaning"] = fmean(
            bool(cue.match(text.lstrip(OPENING_QUOTES))) and not _has_context(position, sources, collection)
            for position, text in enumerate(sentences)
        )
    bigrams = [pair for text in sentences for pair in pairwise(language.words(text))]
    return shares | {
        "fragments": fmean(_is_fragment(text, language) for text in sentences),
        "repeated-bigrams": 1 - len(set(bigrams)) / len(bigrams) if bigrams else 0.0,
    }


def _has_context(position: int, sources: Sequence[int | None], collection: Collection) -> bool:
    """Whether it follows the sentence that its writer put before it."""
    sentence = sources[position]
    if position == 0 or sentence is None:
        return position > 0
    return sources[position - 1] == sentence - 1 and bool(collection.ordinals[sentence])


def _is_fragment(text: str, language: Language) -> bool:
    starts_midway = text[0].islower() and text[:2].islower()
    return starts_midway or not ends_sentence(text) or count_words(text, language.code) < _FEWEST_WORDS

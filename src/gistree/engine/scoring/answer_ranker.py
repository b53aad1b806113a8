"""Whether a question is answered at all, whether it is pointed, and which sentences are likely to answer it.

The weights are in a file of their own, which `scripts/build_answers.py` rebuilds.
"""

import json
from collections.abc import Mapping
from functools import cache
from itertools import pairwise

import numpy as np

from gistree.engine.scoring.answer_features import MOST_WORDS, Columns, answer_features, general_rarity
from gistree.models.background import look_up
from gistree.models.file import FOLDER
from gistree.text.collection import Collection
from gistree.text.query import BY_OTHERS, RIVAL, Query, asks_for_a_fact
from gistree.text.search import SAME_WORD, index_of
from gistree.text.sentences import split_sentences
from gistree.text.sparse import Floats, Mask, of_highest
from gistree.text.units import is_aside

WEIGHTS_FILE = FOLDER / "answers.json"
Weights = Mapping[str, float]

# How much of a question must be found. One word alone must be the larger part of it.
_LEAST_FOUND, _LEAST_FOR_ONE_WORD = 0.3, 0.5
# A share of the highest rarity, and a number of sentences.
_NEARLY_RAREST, _OFTEN = 0.75, 4
# In letters, of a word that counts as found within a compound.
_SHORTEST_PART = 5
# A story has at least this many sentences, and this share of them end as dialogue does.
_SHORTEST_STORY, _LEAST_DIALOGUE = 100, 0.015
_DIALOGUE = tuple(mark + quote for mark in "?!" for quote in "\"'”’")


@cache
def shipped_weights() -> Mapping[str, Weights]:
    """For "breadth", and for three rankers that each know more: "words", "embeddings" and "reranked"."""
    weights: dict[str, Weights] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def answer_chances(collection: Collection, query: Query, model: str = "", reranker: str = "") -> Floats:
    """Each sentence's odds of holding the answer, as a share of the best one's.

    With the name of an embedding `model`, meaning counts too. A `reranker` then reads the best few.
    """
    chances = _ranked(collection, query, model, reranker) if query.stems else np.zeros(len(collection))
    if not query.place.any():
        return chances
    # A place that is asked for is read from its start, and nothing elsewhere is a rival to it.
    return of_highest(query.place / query.place.cumsum().clip(min=1) + chances * RIVAL / 2)


def _ranked(collection: Collection, query: Query, model: str, reranker: str) -> Floats:
    weights = shipped_weights()
    if not model:
        return odds(answer_features(collection, query), weights["words"], query)
    from gistree.engine.scoring.embeddings import meaning_features, reranker_features

    features = meaning_features(collection, query, model)
    chances = odds(features, weights["embeddings"], query)
    if not reranker:
        return chances
    features |= reranker_features(collection, query, chances, reranker)
    return odds(features, weights["reranked"], query)


def odds(features: Columns, weights: Weights, query: Query) -> Floats:
    scores = np.sum([features[name] * weight for name, weight in weights.items()], axis=0)
    by_speaker = 1 if query.said is None else np.where(query.said, 1, BY_OTHERS)
    return of_highest(np.exp(scores - scores.max()) * by_speaker)


def is_pointed(collection: Collection, query: Query) -> bool:
    """Whether it wants its best passage, and not coverage of a subject."""
    if query.place.any() and (query.is_search or _has_asides(collection, query.place)):
        return True
    if not query.stems or query.misses_topic:
        return False
    if query.is_search and not asks_for_a_fact(query.text, collection.main_lists):
        return _has_asides(collection, query.relevance == 1)
    features, weights = breadth_features(collection, query), shipped_weights()["breadth"]
    # The corpora have too few short requests, such as "Describe the repairs", to teach this.
    if features["opens with a request"] and not features["asks for a fact"]:
        return False
    return sum(weights[name] * value for name, value in features.items()) < 0


def breadth_features(collection: Collection, query: Query) -> dict[str, float]:
    language = collection.main_lists
    sentences = list(filter(None, map(language.words, split_sentences(query.text, language))))
    # In "Which report…?", the word asks for one thing.
    pairs = [pair for sentence in sentences for pair in pairwise(["", *sentence])]
    words = {word for before, word in pairs if before not in language.question_words}
    is_fact = asks_for_a_fact(query.text, language)
    names_input = not words.isdisjoint(language.input_words)
    return {
        "constant": 1,
        "asks for a fact": is_fact,
        "several sentences": len(sentences) > 1,
        "opens with a request": any(sentence[0] in language.request_words for sentence in sentences),
        "request word": not words.isdisjoint(language.request_words),
        "theme word": not words.isdisjoint(language.theme_words),
        "word for the input": names_input,
        "open question on speech": 0 if is_fact else float(collection.spoken.mean()),
        "open question on a story": (names_input or not is_fact) and _is_story(collection),
    }


def _is_story(collection: Collection) -> bool:
    """Whether it is one long text in which people often ask and exclaim, between quotation marks."""
    if len(collection.documents) > 1 or len(collection) < _SHORTEST_STORY:
        return False
    return sum(text.endswith(_DIALOGUE) for text in collection.texts) > _LEAST_DIALOGUE * len(collection)


def _has_asides(collection: Collection, sentences: Mask) -> bool:
    """A summary that covers a subject would leave out such things as a table's rows."""
    return any(is_aside(collection.units[each].block) for each in np.flatnonzero(sentences).tolist())


def shares_too_little(collection: Collection, query: Query) -> bool:
    """Whether the input has only stray words of the question.

    Rare words count for more, and words count twice if they stand together in one sentence.
    """
    index, language = index_of(collection), collection.main_lists
    framing = language.concepts([*language.theme_words, *language.input_words])
    stems = [stem for stem in query.stems[:MOST_WORDS] if stem not in framing]
    if not stems or query.said is not None or query.place.any():
        return False
    holders = np.array([index.holders(stem) | index.labelled(stem) for stem in stems])
    rarities = general_rarity(stems, collection)
    # Without a table of rare words, a lone match cannot be told from the question's very subject.
    least_for_one = _LEAST_FOR_ONE_WORD if look_up((), language.code).all_documents else _LEAST_FOUND
    # Like spellings can only add to what is found, and are slow to look for.
    if not _is_too_little(holders, rarities, least_for_one):
        return False
    for row, stem in zip(holders, stems, strict=True):
        for other, likeness in index.like(stem).items():
            is_compound = min(len(stem), len(other)) >= _SHORTEST_PART and (stem in other or other in stem)
            if likeness >= SAME_WORD or is_compound:
                row |= index.holders(other)
    return _is_too_little(holders, rarities, least_for_one)


def _is_too_little(holders: Mask, rarities: Floats, least_for_one: float) -> bool:
    """`holders` has a row for each word of the question, and a column for each sentence."""
    # A word is no stray if it is about the rarest of the question, and the input keeps returning to it.
    if (holders[rarities >= _NEARLY_RAREST * rarities.max()].sum(axis=1) >= _OFTEN).any():
        return False
    found = holders.any(axis=1)
    share = (rarities @ found + (rarities @ holders).max()) / (2 * rarities.sum())
    return bool(share < (_LEAST_FOUND if found.sum() > 1 else least_for_one))

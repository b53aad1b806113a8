"""The best extract that can be found with the references in hand. It is a ceiling, and not a method."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gistree.budget import Budget
from gistree.engine.selection.draft import Draft, Pick
from gistree.evaluation.rouge import Scorer
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Sparse

# One greedy search is run for each, picking by gain / cost ** exponent, and the best result is kept.
_EXPONENTS = (0.5, 1.0)
_BIGRAM_WEIGHT = 2


def oracle_picks(collection: Collection, scorer: Scorer, budget: Budget, fill: bool) -> list[Pick]:
    """Maximizes ROUGE-1 recall plus twice ROUGE-2 recall. Any sentence may be picked."""
    if not len(collection):
        return []
    references = [Counter(_grams(tokens.words)) for tokens in scorer.references]
    ids = {gram: number for number, gram in enumerate(sum(references, Counter()))}
    found = [
        (sentence, ids[gram])
        for sentence, text in enumerate(collection.texts)
        for gram in _grams(scorer.tokenizer(text).words)
        if gram in ids
    ]
    rows, columns = np.array(found, np.intp).reshape(-1, 2).T
    counts = Sparse.counting(rows, columns, (len(collection), len(ids)))
    table = np.array([[reference[gram] for gram in ids] for reference in references], float)
    weights = np.array([_BIGRAM_WEIGHT if len(gram) == 2 else 1 for gram in ids], float)

    def searches() -> Iterator[tuple[float, list[Pick]]]:
        # Where only the best reference counts, each is tried alone.
        targets = [row[None] for row in table] if scorer.options.best else [table]
        for wanted in targets:
            for exponent in _EXPONENTS:
                draft = Draft(collection, budget, np.zeros(len(collection), np.intp), fill=fill)
                picks = _search(draft, counts, wanted, weights, exponent)
                text = "\n".join(collection.texts[pick.sentence][: pick.cut] for pick in picks)
                held = Counter(_grams(scorer.tokenizer(text).words))
                hits = np.minimum(wanted, [held[gram] for gram in ids])
                yield (hits * weights).sum() / ((wanted * weights).sum() or 1), picks

    return max(searches(), key=lambda search: search[0])[1]


def _grams(words: list[str]) -> list[tuple[str, ...]]:
    """Unigrams and bigrams."""
    return [*((word,) for word in words), *pairwise(words)]


def _search(draft: Draft, counts: Sparse, wanted: Floats, weights: Floats, exponent: float) -> list[Pick]:
    """`wanted` holds how often each reference has each gram."""
    missing = wanted.copy()
    while True:
        hits = np.minimum(missing[:, counts.columns], counts.values).sum(axis=0)
        gains = counts.sum_rows(hits * weights[counts.columns])
        sentence = draft.best(gains / draft.costs**exponent)
        if sentence is None or not gains[sentence]:
            return draft.picks
        draft.add(sentence, gains[sentence])
        own = counts.rows == sentence
        missing[:, counts.columns[own]] = np.maximum(missing[:, counts.columns[own]] - counts.values[own], 0)

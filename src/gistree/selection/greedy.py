"""Picking by scores that depend on the picks so far."""

from collections.abc import Callable

from gistree.analysis.sparse import Floats
from gistree.selection.draft import CAREFUL_PICKS, Draft

# From the picked sentences, what each sentence would add.
Gains = Callable[[list[int]], Floats]


def picked(draft: Draft) -> list[int]:
    return [pick.sentence for pick in draft.picks]


def select_greedily(draft: Draft, gains: Gains) -> None:
    scores = gains(picked(draft))
    while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(scores)) is not None:
        draft.add(sentence, scores[sentence])
        scores = gains(picked(draft))
    draft.add_by(scores)


def select_lazily(draft: Draft, bounds: Floats, gain: Callable[[int, list[int]], float]) -> None:
    """For gains that never grow: an old gain is a bound, so only the leader's is worked out again."""
    fresh: set[int] = set()
    while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(bounds)) is not None:
        if sentence in fresh:
            draft.add(sentence, bounds[sentence])
            fresh.clear()
        else:
            bounds[sentence] = gain(sentence, picked(draft))
            fresh.add(sentence)
    draft.add_by(bounds)

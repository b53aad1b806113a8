"""Picking by scores that depend on the picks so far."""

from collections.abc import Callable

from gistree.engine.selection.draft import CAREFUL_PICKS, Draft
from gistree.text.sparse import Floats

# From the picked sentences, what each sentence would add.
Gains = Callable[[list[int]], Floats]
# What one sentence would add.
Gain = Callable[[int], float]


def picked(draft: Draft) -> list[int]:
    return [pick.sentence for pick in draft.picks]


def select_greedily(draft: Draft, gains: Gains) -> None:
    scores = gains(picked(draft))
    while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(scores)) is not None:
        draft.add(sentence, scores[sentence])
        scores = gains(picked(draft))
    draft.add_by(scores)


def select_lazily(draft: Draft, bounds: Floats, gain_after: Callable[[list[int]], Gain]) -> None:
    """For gains that never grow: an old gain is a bound, so only the leader's is worked out again."""
    gain, fresh = gain_after([]), set[int]()
    while len(draft.picks) < CAREFUL_PICKS and (sentence := draft.best(bounds)) is not None:
        if sentence in fresh:
            draft.add(sentence, bounds[sentence])
            gain, fresh = gain_after(picked(draft)), set()
        else:
            bounds[sentence] = gain(sentence)
            fresh.add(sentence)
    draft.add_by(bounds)

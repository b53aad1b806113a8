"""Shares a summary among stories. Each story is ranked by itself, as if it were the whole input."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush

from gistree.engine.selection.draft import Draft, Pick, Picked
from gistree.text.collection import Subset

# Takes a story's number and a count, and gives up to that many of the story's picks.
Ranker = Callable[[int, int], Picked]

# The length of a story's first ranking. When it runs out, it is made _GROWTH times as long.
_RANKED_AT_FIRST, _GROWTH = 8, 4
# A story is passed over once more than this many of its picks in a row do not fit.
_MOST_MISSES = 3
# With this many stories in a row that have nothing short enough, the summary is full.
_MOST_PASSED = 8


def deal(draft: Draft, weights: Sequence[float], rank: Ranker) -> Mapping[int, int] | None:
    """Every story gets a line, in order. Each further line goes to the one furthest below its share."""
    parents: dict[int, int] = {}
    has_own_tree = False

    def ranking(story: int) -> Iterator[Pick]:
        nonlocal has_own_tree
        count, seen = _RANKED_AT_FIRST, set[int]()
        while True:
            picks, own_parents, notices = rank(story, count)
            draft.notices += [notice for notice in notices if notice not in draft.notices]
            has_own_tree |= own_parents is not None
            parents.update(own_parents or {})
            yield from (pick for pick in picks if pick.sentence not in seen)
            if len(picks) < count:
                return
            seen.update(pick.sentence for pick in picks)
            count *= _GROWTH

    rankings = [ranking(story) for story in range(len(weights))]
    # Each entry is (has a line, lines divided by weight, story, lines), and the smallest gets the next line.
    queue = [(False, 0.0, story, 0) for story in range(len(weights))]
    heapify(queue)
    # A pick can be added only after its anchor. None is the anchor of a pick that needs none.
    taken: set[int | None] = {None}
    passed = 0
    while queue and draft.room > 0 and passed < _MOST_PASSED:
        _, _, story, lines = heappop(queue)
        for misses, pick in enumerate(rankings[story]):
            if draft.fits(pick.sentence) and pick.anchor in taken:
                draft.add(pick.sentence, pick.score, pick.anchor, pick.reasons)
                taken.add(pick.sentence)
                heappush(queue, (True, (lines + 1.5) / weights[story], story, lines + 1))
                passed = 0
                break
            if misses == _MOST_MISSES:
                passed += 1
                break
    return parents if has_own_tree else None


def in_the_whole(picked: Picked, story: Subset) -> Picked:
    """A story's picks, with sentences and terms numbered as in the whole input."""
    sentences, terms = story.sentences.tolist(), story.terms.tolist()
    picks = [
        replace(
            pick,
            sentence=sentences[pick.sentence],
            anchor=None if pick.anchor is None else sentences[pick.anchor],
            reasons=tuple(tuple(terms[term] for term in reason) for reason in pick.reasons),
        )
        for pick in picked.picks
    ]
    parents = picked.parents and {
        sentences[child]: sentences[parent] for child, parent in picked.parents.items()
    }
    return Picked(picks, parents, picked.notices)

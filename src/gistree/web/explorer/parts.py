"""An outline at each of the lengths that the slider offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gistree.budget import Budget
from gistree.engine.outline.citing import sentences_of
from gistree.engine.outline.tree import Line, Order, arrange
from gistree.engine.selection.draft import NO_BIAS, Bias, Pick
from gistree.engine.summarizer import Picked, Summarizer
from gistree.summary import Summary

_MOST_LENGTHS = 40


@dataclass(frozen=True)
class Part:
    """A summary, or one of the three of a comparison."""

    # What the other formats would show, and its picks.
    summary: Summary
    picked: Picked
    order: Order
    bias: Bias = NO_BIAS

    def opening(self, summarizer: Summarizer) -> list[Line]:
        picks, lines = {pick.sentence: pick for pick in self.picked.picks}, self.summary.sentences
        return [
            Line(picks.get(sentence) or Pick(sentence, line.score), line.number, ())
            for sentence, line in zip(sentences_of(lines, summarizer.collection), lines, strict=True)
        ]

    def ranking(self, summarizer: Summarizer, length: int, taken: set[int]) -> Picked:
        """Its own picks first, so that the outline grows from them, and then some that are not `taken`."""
        own = [replace(pick, cut=None) for pick in self.picked.picks]
        if not 0 < len(own) < length:
            return self.picked._replace(picks=own)
        longer = summarizer.pick(Budget(length, "sentences"), bias=self.bias)
        taken = taken | {pick.sentence for pick in own}
        picks = [*own, *(pick for pick in longer.picks if pick.sentence not in taken)][:length]
        parents = longer.parents and {**longer.parents, **(self.picked.parents or {})}
        return Picked(picks, parents)

    def outlines(self, summarizer: Summarizer, ranking: Picked, depth: int | None) -> list[list[Line]]:
        """The shortest first. The opening one stands in for that of as many picks."""
        own, collection, subsuming = (
            len(self.picked.picks),
            summarizer.collection,
            summarizer.method.subsuming,
        )
        outlines = []
        for length in sorted({own, *_lengths(len(ranking.picks))}):
            if length == own:
                outlines.append(self.opening(summarizer))
            else:
                lines = arrange(collection, ranking.picks[:length], self.order, ranking.parents, subsuming)
                outlines.append([line for line in lines if not depth or line.number.count(".") < depth])
        return outlines


def _lengths(longest: int) -> Sequence[int]:
    if longest <= _MOST_LENGTHS:
        return range(1, longest + 1)
    lengths: list[int] = np.geomspace(1, longest, _MOST_LENGTHS).round().astype(int).tolist()
    return lengths

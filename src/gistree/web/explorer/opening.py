"""What a page opens on: the result that the other formats show, and the analysis to lengthen it from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from gistree.budget import UNITS, Budget, one_budget
from gistree.document import Document, DocumentList
from gistree.engine.expand import adjusted
from gistree.engine.outline.citing import sentences_of
from gistree.engine.outline.tree import Line, Order
from gistree.engine.selection.draft import NO_BIAS, Bias, Pick
from gistree.engine.summarizer import Picked, Summarizer
from gistree.errors import Notice
from gistree.reports.compare import Sides, aspect_pairs, by_group
from gistree.summary import Summary

# The most positions that the slider of length has.
_MOST_LENGTHS = 40


@dataclass(frozen=True)
class Panel:
    """One outline on the page: a summary, or one of the three of a comparison."""

    # What the other formats would show, and its picks.
    summary: Summary
    picked: Picked
    order: Order
    bias: Bias = NO_BIAS

    def first_outline(self, summarizer: Summarizer) -> list[Line]:
        """The summary's own lines."""
        picks, lines = {pick.sentence: pick for pick in self.picked.picks}, self.summary.sentences
        return [
            Line(picks.get(sentence) or Pick(sentence, line.score), line.number, ())
            for sentence, line in zip(sentences_of(lines, summarizer.collection), lines, strict=True)
        ]

    def ranking(self, summarizer: Summarizer, length: int, taken: set[int]) -> Picked:
        """The summary's picks, so that the outline grows from them, and then more that are not `taken`."""
        own = [replace(pick, cut=None) for pick in self.picked.picks]
        if not 0 < len(own) < length:
            return self.picked._replace(picks=own)
        longer = summarizer.pick(Budget(length, "sentences"), bias=self.bias)
        taken = taken | {pick.sentence for pick in own}
        picks = [*own, *(pick for pick in longer.picks if pick.sentence not in taken)][:length]
        parents = longer.parents and {**longer.parents, **(self.picked.parents or {})}
        return Picked(picks, parents)

    def outlines(self, summarizer: Summarizer, ranking: Picked, depth: int | None) -> list[list[Line]]:
        """An outline for each position of the slider, the shortest first. The summary itself is one."""
        own_length = len(self.picked.picks)
        outlines = []
        for length in sorted({own_length, *_slider_lengths(len(ranking.picks))}):
            if length == own_length:
                outlines.append(self.first_outline(summarizer))
            else:
                lines = summarizer.arrange(ranking._replace(picks=ranking.picks[:length]), self.order).lines()
                outlines.append([line for line in lines if not depth or line.number.count(".") < depth])
        return outlines


def _slider_lengths(longest: int) -> Sequence[int]:
    if longest <= _MOST_LENGTHS:
        return range(1, longest + 1)
    lengths: list[int] = np.geomspace(1, longest, _MOST_LENGTHS).round().astype(int).tolist()
    return lengths


class Opening(NamedTuple):
    summarizer: Summarizer
    panels: list[Panel]
    # How many documents the reader knows already, and how many levels of an outline to show.
    known: int = 0
    depth: int | None = None
    # Of a comparison: its sides, whether each document is on the first, and aspects with a sentence of each.
    names: tuple[str, ...] = ()
    is_first: tuple[bool, ...] = ()
    pairs: tuple[tuple[str, list[int]], ...] = ()

    @property
    def summary(self) -> Summary:
        return self.panels[0].summary

    @property
    def notices(self) -> list[Notice]:
        return list(dict.fromkeys(notice for panel in self.panels for notice in panel.summary.notices))


def open_summary(
    documents: DocumentList,
    *,
    known: Sequence[Document] = (),
    fill: bool = False,
    order: Order | None = None,
    depth: int | None = None,
    expand: Iterable[str] = (),
    **options: Any,
) -> Opening:
    """The keywords are those of `summarize`."""
    budget = _take_budget(options)
    summarizer = Summarizer(documents, known=known, **options)
    picked = summarizer.pick(budget, fill)
    summary = adjusted(summarizer, summarizer.outline(picked, order), depth, expand)
    return Opening(summarizer, [Panel(summary, picked, order or summarizer.usual_order)], len(known), depth)


def open_comparison(documents: DocumentList, *, fill: bool = False, **options: Any) -> Opening:
    """The documents are in two groups. The keywords are those of `compare`."""
    budget = _take_budget(options)
    _, is_first, names = by_group(documents)
    summarizer = Summarizer(documents, **options)
    collection = summarizer.collection
    sides = Sides(collection, np.array(is_first, bool), names)
    panels = [
        Panel(each.summary, each.picked, "outline", each.bias)
        for each in sides.parts(summarizer, budget, fill)
    ]
    pairs = tuple(
        (aspect, sentences_of(lines, collection)) for aspect, *lines in aspect_pairs(summarizer, sides)
    )
    return Opening(summarizer, panels, names=names, is_first=tuple(is_first), pairs=pairs)


def _take_budget(options: dict[str, Any]) -> Budget | None:
    return one_budget(**{unit: options.pop(unit) for unit in UNITS if unit in options})

"""What a page opens on: the result that the other formats show, and its shorter and longer outlines."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gistree.budget import UNITS, Budget, one_budget
from gistree.document import Document, DocumentList
from gistree.engine.expand import expanded, to_depth
from gistree.engine.outline.tree import Order
from gistree.engine.selection.draft import NO_BIAS, Bias, Picked
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice
from gistree.reports.compare import Sides, aspect_pairs, by_group
from gistree.reports.compress import compress
from gistree.reports.minutes import Minutes
from gistree.reports.pieces import laid_out
from gistree.reports.timeline import Chronicler
from gistree.summary import Sentence, Summary
from gistree.text.sparse import Mask

# The slider has at most this many positions, and reaches as many lines or half as many again as it opens on.
_MOST_LENGTHS = 40


class Panel(NamedTuple):
    """One outline on the page: a summary, or one of the three of a comparison."""

    summary: Summary
    # The same at other lengths, the shortest first.
    resized: Sequence[Summary]
    # The sentences that may be details of its lines.
    allowed: Mask | bool = True


class Expansion(NamedTuple):
    """A line's number, and the summary before and after the line gained its details."""

    number: str
    before: Summary
    after: Summary


class Opening(NamedTuple):
    summarizer: Summarizer
    panels: list[Panel]
    # What `--expand` asked for, in turn.
    expansions: Sequence[Expansion] = ()
    # How many documents the reader knows already.
    known: int = 0
    # What the page calls it.
    kind: str = "summary"
    # Of a comparison: its sides, whether each document is on the first, and aspects with a sentence of each.
    names: tuple[str, ...] = ()
    is_first: tuple[bool, ...] = ()
    pairs: tuple[tuple[str, Sentence, Sentence], ...] = ()

    @property
    def summary(self) -> Summary:
        """What the other formats show."""
        return self.expansions[-1].after if self.expansions else self.panels[0].summary

    @property
    def notices(self) -> list[Notice]:
        summaries = [self.summary, *(panel.summary for panel in self.panels)]
        return list(dict.fromkeys(notice for summary in summaries for notice in summary.notices))


def open_summary(
    documents: DocumentList,
    *,
    summarizer_type: type[Summarizer] = Summarizer,
    known: Sequence[Document] = (),
    fill: bool = False,
    order: Order | None = None,
    depth: int | None = None,
    expand: Iterable[str] = (),
    **options: Any,
) -> Opening:
    """The keywords are those of `summarize`."""
    budget = _take_budget(options)
    options.setdefault("parts", "auto")
    summarizer = summarizer_type(documents, known=known, **options)
    picked = summarizer.pick(budget, fill)
    summary = to_depth(summarizer.outline(picked, order), depth)
    ranking = _lengthened(summarizer, picked, _MOST_LENGTHS)
    panel = Panel(summary, [to_depth(each, depth) for each in _prefixes(summarizer, ranking, order)])
    expansions = []
    for number in expand if summarizer.has_content else ():
        before, summary = summary, expanded(summarizer, summary, number)
        expansions.append(Expansion(number.strip().rstrip("."), before, summary))
    return Opening(summarizer, [panel], expansions, len(known))


def open_timeline(documents: DocumentList, **options: Any) -> Opening:
    """The keywords are those of `timeline`."""
    return open_summary(documents, summarizer_type=Chronicler, **options)._replace(kind="timeline")


def open_minutes(documents: DocumentList, *, fill: bool = False, **options: Any) -> Opening:
    """The keywords are those of `minutes`."""
    budget = _take_budget(options)
    summarizer = Summarizer(documents, parts="auto", **options)
    minutes = Minutes(summarizer)
    summary = minutes.summary(budget, fill)
    lengths = _slider_lengths(min(2 * len(summary.sentences), len(summarizer.collection)))
    resized = [minutes.summary(Budget(length, "sentences")) for length in lengths]
    return Opening(summarizer, [Panel(summary, resized)], kind="minutes")


def open_compression(documents: DocumentList, **options: Any) -> Opening:
    """The keywords are those of `compress`. The page has no other lengths, and no details."""
    panel = Panel(compress(documents, **options), resized=[], allowed=False)
    _take_budget(options)
    summarizer = Summarizer(laid_out(documents, options.get("language")), **options)
    return Opening(summarizer, [panel], kind="compression")


def open_comparison(documents: DocumentList, *, fill: bool = False, **options: Any) -> Opening:
    """The documents are in two groups. The keywords are those of `compare`."""
    budget = _take_budget(options)
    _, is_first, names = by_group(documents)
    summarizer = Summarizer(documents, as_topic=True, **options)
    sides = Sides(summarizer.collection, np.array(is_first, bool), names)
    parts = sides.parts(summarizer, budget, fill)
    taken = [pick.sentence for part in parts for pick in part.picked.picks]
    panels = []
    for part in parts:
        ranking = _lengthened(summarizer, part.picked, _MOST_LENGTHS // len(parts), part.bias, taken)
        taken += [pick.sentence for pick in ranking.picks]
        panels.append(Panel(part.summary, _prefixes(summarizer, ranking, "outline"), part.bias.allowed))
    pairs = tuple(aspect_pairs(summarizer, sides))
    return Opening(summarizer, panels, kind="comparison", names=names, is_first=tuple(is_first), pairs=pairs)


def _take_budget(options: dict[str, Any]) -> Budget | None:
    return one_budget(**{unit: options.pop(unit) for unit in UNITS if unit in options})


def _lengthened(
    summarizer: Summarizer, picked: Picked, length: int, bias: Bias = NO_BIAS, taken: Iterable[int] = ()
) -> Picked:
    """The summary's own picks, so that the outline grows from them, and then more that are not `taken`."""
    own = [replace(pick, cut=None) for pick in picked.picks]
    if not own:
        return picked
    length = max(length, len(own) * 3 // 2)
    longer = summarizer.pick(Budget(length, "sentences"), bias=bias)
    taken = {*taken, *(pick.sentence for pick in own)}
    picks = [*own, *(pick for pick in longer.picks if pick.sentence not in taken)][:length]
    return longer._replace(
        picks=picks, parents=longer.parents and {**longer.parents, **(picked.parents or {})}
    )


def _prefixes(summarizer: Summarizer, ranking: Picked, order: Order | None) -> list[Summary]:
    return [
        summarizer.outline(ranking._replace(picks=ranking.picks[:length]), order)
        for length in _slider_lengths(len(ranking.picks))
    ]


def _slider_lengths(longest: int) -> Iterable[int]:
    if longest <= _MOST_LENGTHS:
        return range(1, longest + 1)
    return dict.fromkeys(round(longest ** (step / _MOST_LENGTHS)) for step in range(1, _MOST_LENGTHS + 1))

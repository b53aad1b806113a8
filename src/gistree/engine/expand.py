"""Less or more of an outline that is already made."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from gistree.budget import Budget
from gistree.engine.outline.affinity import Affinity, concept_weights
from gistree.engine.outline.citing import cited_sentence, sentences_of
from gistree.engine.outline.tree import Line
from gistree.engine.scoring.vectors import cosines, unit_vectors
from gistree.engine.selection.draft import Bias, Pick
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice, OptionError, check_count
from gistree.summary import Summary
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Mask, largest, of_highest

DETAILS = 3
_MOST_LISTED = 12
# So many of the sentences closest to a line compete for each new place under it.
_RIVALS = 3
_LEAST_SUPPORT, _REPEAT = 0.08, 0.6
# What it adds to follow the line in its document; that fades over so many sentences.
_FOLLOWING, _REACH = 0.2, 2


def adjusted(
    summarizer: Summarizer, summary: Summary, depth: int | None, expand: str | Iterable[str]
) -> Summary:
    summary = to_depth(summary, depth)
    for number in ([expand] if isinstance(expand, str) else expand) if summarizer.has_content else ():
        summary = expanded(summarizer, summary, number)
    return summary


def to_depth(summary: Summary, depth: int | None) -> Summary:
    if depth is None:
        return summary
    check_count("depth", depth)
    return replace(summary, sentences=tuple(line for line in summary.sentences if line.depth <= depth))


def expanded(
    summarizer: Summarizer, summary: Summary, number: str, sentences: int = DETAILS, among: Mask | bool = True
) -> Summary:
    """The line gains its last children, from `among` the sentences. No other line changes."""
    budget, collection, lines = Budget(sentences, "sentences"), summarizer.collection, summary.sentences
    number, numbers = str(number).strip().rstrip("."), [line.number for line in lines]
    if number not in numbers:
        listed = ", ".join(numbers[:_MOST_LISTED]) + "…" * (len(numbers) > _MOST_LISTED)
        raise OptionError(f"the outline has no line {number!r}; it has {listed or 'none'}")
    shown = sentences_of(lines, collection)
    parent = shown[numbers.index(number)]
    picks = supporting(summarizer, parent, shown, budget, among)
    if not picks:
        notice = Notice("nothing-to-add", f"the input says no more about line {number}")
        return replace(summary, notices=(*summary.notices, notice))
    affinity = Affinity(collection, np.array([parent, *(pick.sentence for pick in picks)]), subsuming=False)
    siblings, rank = sum(line.parent == number for line in lines), max(line.rank for line in lines)
    above = Line(Pick(parent, 0), number)
    added = [
        cited_sentence(
            collection,
            Line(
                pick,
                f"{number}.{siblings + place}",
                affinity.strongest_ties(place, 0),
                rank + place,
                above,
                lines[numbers.index(number)].part,
            ),
        )
        for place, pick in enumerate(picks, 1)
    ]
    end = 1 + max(place for place, each in enumerate(numbers) if f"{each}.".startswith(f"{number}."))
    return replace(summary, sentences=(*lines[:end], *added, *lines[end:]))


def supporting(
    summarizer: Summarizer, parent: int, shown: Sequence[int], budget: Budget, among: Mask | bool = True
) -> list[Pick]:
    """Sentences that say more about one of those shown, in reading order."""
    collection = summarizer.collection
    picks = summarizer.pick(budget, bias=_towards(parent, shown, int(budget.limit), collection, among)).picks
    return sorted(picks, key=lambda pick: collection.when(pick.sentence))


def _towards(
    parent: int, shown: Sequence[int], count: int, collection: Collection, among: Mask | bool
) -> Bias:
    support, vectors = _support(parent, collection) * among, unit_vectors(collection.incidence)
    for sentence in shown:
        support[cosines(vectors, sentence) > _REPEAT] = support[sentence] = 0
    allowed = np.zeros(len(collection), bool)
    allowed[largest(support, support >= _LEAST_SUPPORT, _RIVALS * count)] = True
    return Bias(allowed, of_highest(support) ** 4, shown=shown)


def _support(parent: int, collection: Collection) -> Floats:
    """Each sentence's affinity to the line, as for any parent."""
    incidence, weights = collection.incidence, concept_weights(collection)
    by_entry = weights[incidence.columns]
    totals = incidence.sum_rows(by_entry)
    shared = incidence.sum_rows(by_entry * np.isin(incidence.columns, incidence.row(parent)))
    gaps = np.arange(len(collection)) - parent
    follows = (collection.document_numbers == collection.document_numbers[parent]) & (gaps > 0)
    support: Floats = shared / np.sqrt(totals * totals[parent]).clip(min=1e-9)
    support += _FOLLOWING * follows * np.exp(-(gaps - 1).clip(min=0) / _REACH)
    return support

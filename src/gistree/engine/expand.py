"""Less or more of an outline that is already made."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from gistree.budget import Budget
from gistree.engine.outline.citing import sentences_of
from gistree.engine.outline.tree import Line
from gistree.engine.scoring.details import detail_odds
from gistree.engine.scoring.vectors import cosines, unit_vectors
from gistree.engine.selection.draft import Bias, Pick
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice, OptionError, check_count
from gistree.summary import Summary
from gistree.text.collection import Collection
from gistree.text.sparse import Mask, largest, of_highest

# How many sentences a line gains when it is expanded.
DETAILS = 3
# The most line numbers that an error message lists.
_MOST_LISTED = 12
# The _REACH sentences that follow a line in its document have _FOLLOWING added to their cosine with it.
_FOLLOWING, _REACH = 0.15, 5
# Only this many of the closest sentences are judged by the model of details.
_JUDGED = 50
# The method chooses among _RIVALS sentences for each new line. Each needs _LEAST_SUPPORT; see `_towards`.
_RIVALS, _LEAST_SUPPORT = 3, 0.004
# With a higher cosine, a sentence only repeats a line.
_REPEAT = 0.6


def adjusted(
    summarizer: Summarizer, summary: Summary, depth: int | None, expand: str | Iterable[str]
) -> Summary:
    """The summary cut to that depth, and then with those lines expanded."""
    summary = to_depth(summary, depth)
    if not summarizer.has_content:
        return summary
    for number in [expand] if isinstance(expand, str) else expand:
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
    """The summary with more details under one line, picked from `among`. No other line changes."""
    budget, collection, lines = Budget(sentences, "sentences"), summarizer.collection, summary.sentences
    number, numbers = str(number).strip().rstrip("."), [line.number for line in lines]
    if number not in numbers:
        listed = ", ".join(numbers[:_MOST_LISTED]) + ("…" if len(numbers) > _MOST_LISTED else "")
        raise OptionError(f"the outline has no line {number!r}; it has {listed or 'none'}")
    shown = sentences_of(lines, collection)
    parent = shown[numbers.index(number)]
    picks = supporting(summarizer, parent, shown, budget, among)
    if not picks:
        notice = Notice("nothing-to-add", f"the input says no more about line {number}")
        return replace(summary, notices=(*summary.notices, notice))
    siblings, rank = sum(line.parent == number for line in lines), max(line.rank for line in lines)
    above = Line(Pick(parent, 0), number, part=lines[numbers.index(number)].part)
    added = [
        summarizer.cited(Line(pick, f"{number}.{siblings + place}", rank + place, above, above.part))
        for place, pick in enumerate(picks, 1)
    ]
    end = 1 + max(place for place, each in enumerate(numbers) if f"{each}.".startswith(f"{number}."))
    return replace(summary, sentences=(*lines[:end], *added, *lines[end:]))


def supporting(
    summarizer: Summarizer, parent: int, shown: Sequence[int], budget: Budget, among: Mask | bool = True
) -> list[Pick]:
    """Sentences that say more about one of those shown, in reading order."""
    collection, among = summarizer.collection, among & summarizer.plan.story_with(parent)
    picks = summarizer.pick(budget, bias=_towards(parent, shown, int(budget.limit), collection, among)).picks
    return sorted(picks, key=lambda pick: collection.when(pick.sentence))


def _towards(
    parent: int, shown: Sequence[int], count: int, collection: Collection, among: Mask | bool
) -> Bias:
    """Favours each sentence by its support: its closeness to the line, times its odds of being a detail."""
    vectors, sentences = unit_vectors(collection.incidence), np.arange(len(collection))
    is_new = np.isin(sentences, shown, invert=True) & among
    for sentence in shown:
        is_new &= cosines(vectors, sentence) <= _REPEAT
    documents, closeness = collection.document_numbers, cosines(vectors, parent)
    follows = (documents == documents[parent]) & (sentences > parent) & (sentences <= parent + _REACH)
    closeness += _FOLLOWING * follows
    judged = largest(closeness, is_new & (closeness > 0), _JUDGED + count)
    support = np.zeros(len(collection))
    support[judged] = closeness[judged] * np.exp(detail_odds(collection, np.array([parent, *judged]))[0, 1:])
    allowed = np.isin(sentences, largest(support, support >= _LEAST_SUPPORT, _RIVALS * count))
    return Bias(allowed, of_highest(support) ** 2, shown=shown)

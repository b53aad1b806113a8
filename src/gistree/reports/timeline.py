"""A summary whose parts are dates: those that matter, in order, each with what happened."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, partial
from statistics import median_low
from typing import Any

import numpy as np

from gistree.budget import Budget, one_budget
from gistree.document import MAX_SIZE
from gistree.engine.methods import DEFAULT, ready_method
from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.outline.tree import Branch, Node, Order, Outline
from gistree.engine.scoring.vectors import centrality, cosines, unit_vectors
from gistree.engine.selection.context import Context
from gistree.engine.selection.coverage import Coverage
from gistree.engine.selection.draft import CAREFUL_PICKS, NO_BIAS, Bias, Draft, Picked, Selector
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice
from gistree.readers.objects import Documents
from gistree.summary import Part, Summary
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, largest, of_highest
from gistree.text.when import DAY, MONTH, YEAR, heading_date, is_past, mentions, told_date

_USUAL_LINES = 15
# The longest spans, in years, whose headings are days and months. A longer one has years as headings.
_YEARS_BY_DAY, _YEARS_BY_MONTH = 3, 10
# The span leaves out this share of the dated sentences at each end, which are background and plans.
_OUTLYING = 0.15
# How sure it is that a sentence tells the news of its date: if it plans for it, or was only written then.
_PLANNED, _WRITTEN_THEN = 0.3, 0.7
# The weight of a vote for a date that is not yet past, and of one for a month or year among days.
_NOT_YET_PAST, _VAGUE = 0.5, 0.3
# Exponents in a score: of the date's importance, and of how often that date's sentences have a word or pair.
_BY_IMPORTANCE, _BY_OWN_WORDS = 0.35, 0.25
# Multipliers after each pick: for the scores of its date's other sentences, and for the weights of its words.
_FADING, _DAMPING = 0.7, 0.05
# What each line costs a reader, in words.
_OVERHEAD = 8
# After each pick, _POOL sentences are scored again, and the best _RIVALS are checked for how they read.
_POOL, _RIVALS = 2000, 30
# The last line needs this share of the usual score.
_LEAST_SCORE = 0.25


def timeline(
    documents: Documents,
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    bytes: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    fill: bool = False,
    query: str | None = None,
    known: Documents = (),
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Summary:
    """What happened when: a summary whose `parts` are the dates that matter, in order.

    It takes many dated documents, or one that names its dates. The keywords are those of `summarize`.
    Without a length it has up to 15 lines. With no dates it is empty, and has the notice `no-dates`.

    >>> print(timeline("The mill closed in 1968. It is of brick. The mill opened in 1821."))
    1821
    1 The mill opened in 1821. [0:1]
    1968
    2 The mill closed in 1968. [0:1]
    """
    budget = one_budget(
        budget, words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio
    )
    chronicler = Chronicler(
        documents, query=query, known=known, language=language, stop_words=stop_words, max_size=max_size
    )
    return chronicler.summary(budget, fill, None)


class Chronicler(Summarizer):
    """A summarizer that picks by date, and arranges its picks by date."""

    prefers_latest = False

    def __init__(self, documents: Documents, **options: Any) -> None:
        options.update(parts="none", as_topic=True)
        super().__init__(documents, **options)
        self.method = Method("timeline", "The dates that matter.", self._score, choosy=False)
        self._settings = NoSettings()
        if self.has_content and not self._dates.is_dated.any():
            self.has_content = False
            subject = f"nothing on {self.question!r}" if self.query else "nothing in the input"
            advice = "give the documents dates, as in 2031-03-04-notes.txt, or use summarize"
            self.notices.append(Notice("no-dates", f"{subject} has a date; {advice}"))

    def pick(self, budget: Budget | None, fill: bool = False, bias: Bias = NO_BIAS) -> Picked:
        if not self.has_content:
            return Picked()
        dates = self._dates
        lines = min(_USUAL_LINES, len(set(filter(None, dates.of_sentence))))
        bias = replace(bias, allowed=dates.is_dated & bias.allowed)
        picked = super().pick(budget or Budget(lines, "sentences"), fill, bias)
        if picked.picks or picked.notices:
            return picked
        return Picked(notices=[Notice("nothing-new", "nothing that is new has a date")])

    def arrange(self, picked: Picked, order: Order | None = None) -> Outline:
        nodes = [Node(pick, rank) for rank, pick in enumerate(picked.picks, 1)]
        nodes.sort(key=lambda node: (self._dates.of_sentence[node.pick.sentence], node.pick.sentence))
        by_period = defaultdict(list)
        for node in nodes:
            by_period[self._dates.period_of(node.pick.sentence)].append(node)
        return Outline(
            [Branch(part, own) for part, own in enumerate(by_period.values())],
            [Part(heading=period, kind="date") for period in by_period],
        )

    @cached_property
    def _dates(self) -> "_Dates":
        return _Dates(self.collection, self.query)

    def _score(self, collection: Collection, query: Query | None, settings: NoSettings) -> Selector:
        default = ready_method(DEFAULT, None)
        coverage = default.score(collection, query, default.settings())
        assert isinstance(coverage, Coverage)
        return partial(_select, coverage, self._dates)


class _Dates:
    """The date of each sentence, and how much each date matters."""

    def __init__(self, collection: Collection, query: Query | None) -> None:
        self._collection = collection
        self._is_series = len({document.date for document in collection.documents} - {None}) > 1
        typical = of_highest(centrality(unit_vectors(collection.incidence), collection, query))
        self.relevance: Floats = typical * query.relevance if query else typical
        # Empty for a sentence that has none, or that is not on the query.
        self.of_sentence = [""] * len(collection)
        # How sure it is that each sentence tells the news of its date, up to 1.
        self.sureness = np.zeros(len(collection))
        # For each date, the weight of each source that mentions it.
        self._votes: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for sentence in np.flatnonzero(query.matches).tolist() if query else range(len(collection)):
            self._read(sentence)
        self.is_dated = self.sureness > 0

    def period_of(self, sentence: int) -> str:
        """The heading that it would stand under."""
        return self.of_sentence[sentence][: self._exactness]

    @cached_property
    def periods(self) -> tuple[Ints, Floats]:
        """For each sentence, a number for its period and the importance of that period."""
        names, numbers = np.unique([*map(self.period_of, range(len(self.sureness)))], return_inverse=True)
        votes: dict[str, float] = defaultdict(float)
        for date, weights in self._votes.items():
            vagueness = _VAGUE if len(date) < self._exactness else 1
            votes[date[: self._exactness]] += sum(weights.values()) * vagueness
        # "In March" says little beside the days of March.
        within = Counter(whole for name in names.tolist() for whole in {name[:YEAR], name[:MONTH], name})
        return numbers, np.array([votes[name] / within[name] for name in names.tolist()])[numbers]

    def _read(self, sentence: int) -> None:
        """Note the sentence's date, how sure that is, and its vote for each date that it mentions."""
        collection = self._collection
        text, unit = collection.texts[sentence], collection.units[sentence]
        found = mentions(collection, text, unit)
        written = str(collection.documents[unit.document].date or "")
        names_its_date = any(mention.is_told for mention in found)
        date = told_date(found) if names_its_date else heading_date(collection, unit)
        if date:
            self.sureness[sentence] = _PLANNED if written and date > written else 1
        elif written and self._is_series and not names_its_date:
            # A report opens with what has just happened, and goes on to background and comment.
            doubts = bool(found) + (not is_past(text, collection.language_of(sentence)))
            date = written
            self.sureness[sentence] = _WRITTEN_THEN / 2**doubts / np.sqrt(1 + collection.ordinals[sentence])
        self.of_sentence[sentence] = date or ""
        # Each document of a series has one vote for a date, so that a long one does not outvote the rest.
        source = unit.document if self._is_series else sentence
        for each in filter(None, [date, *(mention.date for mention in found)]):
            weight = self.relevance[sentence] ** 0.5 * (1 if each < written else _NOT_YET_PAST)
            self._votes[each][source] = max(self._votes[each][source], weight)

    @cached_property
    def _exactness(self) -> int:
        """The length of a heading: that of a day, a month or a year."""
        dated = np.flatnonzero(self.is_dated)
        years = np.array([int(self.of_sentence[sentence][:YEAR]) for sentence in dated.tolist()])
        order = np.argsort(years)
        sums = np.cumsum(self.sureness[dated[order]])
        first, last = years[order[np.searchsorted(sums / sums[-1], [_OUTLYING, 1 - _OUTLYING])]]
        if last - first <= _YEARS_BY_DAY:
            return DAY
        return MONTH if last - first <= _YEARS_BY_MONTH else YEAR


def _select(coverage: Coverage, dates: _Dates, draft: Draft) -> None:
    """As the default method covers its words and pairs, but leaning to important dates and to their words."""
    collection, ngrams, weights = coverage.collection, coverage.ngrams, coverage.weights.copy()
    periods, importance = dates.periods
    factors = np.sqrt(dates.sureness * coverage.factors) * dates.relevance * importance**_BY_IMPORTANCE
    factors = draft.boosted(factors) / (draft.sizes + _OVERHEAD)
    first_scores = ngrams.incidence.sum_rows(weights[ngrams.incidence.columns]) * factors
    pool = draft.shortlist(first_scores, min(_POOL, int(dates.is_dated.sum())))
    incidence, vectors = ngrams.incidence.take_rows(pool), unit_vectors(collection.incidence, pool)
    periods, factors, similarity = periods[pool], factors[pool], np.zeros(len(pool))
    _, places = np.unique(periods[incidence.rows] * len(ngrams) + incidence.columns, return_inverse=True)
    in_period = np.bincount(places, dates.sureness[pool][incidence.rows])[places] ** _BY_OWN_WORDS
    context = Context(collection)
    ease = cache(lambda row: context.reading(int(pool[row]), []).ease ** 0.5)
    while len(draft.picks) < CAREFUL_PICKS and draft.candidates[pool].any():
        scores = incidence.sum_rows(weights[incidence.columns] * in_period) * factors * (1 - similarity)
        rivals = {row: scores[row] * ease(row) for row in largest(scores, draft.candidates[pool], _RIVALS)}
        row = max(rivals, key=rivals.__getitem__)
        # Room that only a scrap would fit is left empty.
        if draft.is_ending(1) and rivals[row] < _LEAST_SCORE * median_low(pick.score for pick in draft.picks):
            return
        draft.add(int(pool[row]), rivals[row], reasons=ngrams.weightiest(incidence.row(row), weights))
        weights[incidence.row(row)] *= _DAMPING
        similarity = np.maximum(similarity, cosines(vectors, row).clip(max=1))
        factors[periods == periods[row]] *= _FADING
    if not draft.is_ending(1):
        draft.add_by(first_scores)

"""Documents analysed once, from which summaries of any length or bias are then picked."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import asdict
from functools import cached_property, partial
from typing import get_args

import numpy as np

from gistree.budget import Budget
from gistree.document import MAX_SIZE
from gistree.document.punctuation import ends_sentence
from gistree.engine.asking import understand
from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.methods import ready_method
from gistree.engine.methods.settings import make_settings
from gistree.engine.outline.citing import cited_sentence, document_infos
from gistree.engine.outline.tree import Line, Order, Outline, arrange, arrange_answers
from gistree.engine.parts.dealing import deal, in_the_whole
from gistree.engine.parts.plans import Parts, Plan, Stories, plan_for, plan_for_one_story
from gistree.engine.preparing import EMPTY, has_content, prepare, settle_budget
from gistree.engine.retellings import Retellings
from gistree.engine.selection.candidates import NEVER, ONLY_RELATED, tiers
from gistree.engine.selection.draft import CAREFUL_PICKS, NO_BIAS, Bias, Draft, Picked, Selector
from gistree.engine.selection.known import Known
from gistree.errors import Notice, unknown
from gistree.models.file import ModelSource
from gistree.readers.objects import Documents
from gistree.summary import Sentence, Summary
from gistree.text.collection import Collection, Subset, analyze
from gistree.text.sparse import Floats, Ints

# Picks that are out of date are barred and the selection is made again, at most this many times.
_MOST_UPDATES = 3
# The score multiplier for a sentence that brings such a pick up to date.
_UPDATE_BOOST = 3
# Stories keep their own analysis up to this many sentences in all. Keeping all would double a pile's memory.
_MOST_KEPT = 30_000


class Summarizer:
    """One input and one question. `summary` is `pick`, then `arrange`, then `cite`."""

    # Whether a sentence gives way to one that brings it up to date.
    prefers_latest = True

    def __init__(
        self,
        documents: Documents,
        *,
        query: str | None = None,
        meaning: bool = False,
        as_topic: bool = False,
        known: Documents = (),
        method: str | None = None,
        model: ModelSource | None = None,
        settings: Mapping[str, object] | None = None,
        parts: Parts = "none",
        language: str | None = None,
        stop_words: Iterable[str] = (),
        max_size: float = MAX_SIZE,
    ) -> None:
        """With `as_topic`, the query only narrows a report: it gets coverage, never one passage."""
        if parts not in get_args(Parts):
            raise unknown("value of parts", parts, get_args(Parts))
        self._has_parts = parts == "auto"
        self.method, self._as_topic = ready_method(method, model), as_topic
        self._settings = make_settings(self.method.settings, settings or {})
        stop_words = [stop_words] if isinstance(stop_words, str) else list(stop_words)
        asides = bool(query) and not as_topic
        self.collection, self._about_input = prepare(documents, language, stop_words, max_size, asides)
        # The input with and without its tables, code and the like. Every question to it shares these.
        self._collections = {asides: self.collection}
        self._read, about_known = prepare(known, language, stop_words, max_size, asides)
        self._about_known = [
            each for each in about_known if each.code != "empty-input" and each not in self._about_input
        ]
        if self._read.documents and not len(self._read):
            self._about_known.append(Notice("nothing-known", "the known documents have no sentences"))
        self._ask(query, meaning)

    def asking(self, question: str | None, meaning: bool) -> "Summarizer":
        """Another question to the same input."""
        other = self.afresh()
        # It is a cached property, which depends on the question.
        vars(other).pop("_freshness", None)
        other._ask(question, meaning)
        return other

    def _ask(self, question: str | None, meaning: bool) -> None:
        matching = self.method.matching(self._settings)
        if meaning:
            matching = matching._replace(embeds=True, reranks=True)
        if self._as_topic:
            matching = matching._replace(pointed=False, refuses=False)
        elif not matching.embeds:
            matching = matching._replace(advice="; --meaning also finds it in other words")
        about_query: list[Notice] = []
        self.question, self.meaning = question, meaning
        self.collection = self._analysed(asides=bool(question) and not self._as_topic)
        self.query = understand(question, self.collection, about_query, matching)
        if not self.query:
            self.collection = self._analysed(asides=False)
        self.has_content = has_content(self.collection, self.query)
        self.notices = [each for each in self._about_input if each != EMPTY]
        if not len(self.collection):
            self.notices.append(EMPTY)
        self.notices += about_query + self._about_known
        self.known, self.retellings = Known(self.collection, self._read), Retellings(self.collection)
        is_news = self.known.is_new & self.query.matches if self.query else self.known.is_new
        if self.has_content and not is_news.any():
            self.has_content = False
            subject = f" on {question!r}" if self.query else ""
            self.notices.append(Notice("nothing-new", f"there is nothing new{subject}"))

    def _analysed(self, asides: bool) -> Collection:
        if asides not in self._collections:
            self._collections[asides] = analyze(self.collection.documents, self.collection.languages, asides)
        return self._collections[asides]

    def afresh(self) -> "Summarizer":
        """The same analysis, not yet scored."""
        other = copy(self)
        for cached in "tiers", "selector", "plan", "_stories", "_rankings":
            vars(other).pop(cached, None)
        return other

    @cached_property
    def tiers(self) -> Ints:
        return tiers(self.collection, self.query, choosy=self.method.choosy, literal=self.method.literal)

    @cached_property
    def selector(self) -> Selector:
        """What the method's scorer makes of the input."""
        return self.method.score(self.collection, self.query, self._settings)

    @cached_property
    def plan(self) -> Plan:
        """An answer to a question has no parts: it goes wherever the answer is."""
        is_divided = self._has_parts and self.has_content and not self.query
        return plan_for(self.collection) if is_divided else Plan(self.collection)

    @cached_property
    def _freshness(self) -> Floats:
        return self.known.freshness(find_ngrams(self.collection, self.query))

    @property
    def is_pointed(self) -> bool:
        """Whether the query gets its best passage, and not coverage."""
        return self.query is not None and self.query.chances is not None

    @property
    def usual_order(self) -> Order:
        if self.is_pointed:
            return "answer"
        return "outline" if len(self.collection.documents) != 1 else "answer" if self.query else "source"

    def summary(self, budget: Budget | None, fill: bool, order: Order | None) -> Summary:
        return self.outline(self.pick(budget, fill), order, budget)

    def pick(self, budget: Budget | None, fill: bool = False, bias: Bias = NO_BIAS) -> Picked:
        if not self.has_content:
            return Picked()
        if budget is None and self.known.is_mostly_changes:
            budget = Budget(1, "ratio")
        # The details of an answer may lie far from any word of the question.
        is_open = budget == Budget(1, "ratio") or (self.is_pointed and bool(bias.shown))
        ranked = self.tiers.clip(max=ONLY_RELATED if is_open else NEVER)
        ranked[~(self.known.is_new & bias.allowed)] = NEVER
        if (ranked == NEVER).all():
            return Picked()
        if len(self.known.earlier):
            bias = bias.times(self._freshness)
        if self.method.follows_parts and not bias.shown:
            bias = self.plan.biased(bias)
        may_update = self.prefers_latest and budget != Budget(1, "ratio")
        budget = self.settled(budget)
        picked = self._select(Draft(self.collection, budget, ranked, fill=fill, bias=bias))
        if may_update:
            picked = self._up_to_date(picked, budget, ranked.copy(), fill, bias)
        if not picked.picks:
            # Speech without punctuation has no sentences to keep whole.
            ranked[[ends_sentence(text) for text in self.collection.texts]] = NEVER
            picked = self._select(Draft(self.collection, budget, ranked, fill=True, bias=bias))
        return picked if picked.picks else Picked(notices=[*picked.notices, nothing_fits(budget)])

    def settled(self, budget: Budget | None) -> Budget:
        """The length, where the caller left it open or gave a ratio."""
        stories = len(self.plan.stories) if isinstance(self.plan, Stories) else 1
        return settle_budget(budget, self.collection, self.query, fewest_lines=stories)

    def arrange(self, picked: Picked, order: Order | None = None) -> Outline:
        if order not in (None, *get_args(Order)):
            raise unknown("order", order, get_args(Order))
        order = order or self.usual_order
        if self.is_pointed and order == "answer":
            return arrange_answers(self.collection, picked.picks)
        division = self.plan.divide([pick.sentence for pick in picked.picks])
        return arrange(self.collection, picked.picks, order, picked.parents, division)

    def cite(self, outline: Outline, notices: Sequence[Notice] = ()) -> Summary:
        """An outline of these documents, as users get it."""
        shown = [line.pick.sentence for line in outline.lines()]
        return Summary(
            sentences=tuple(map(self.cited, outline.lines())),
            parts=tuple(outline.parts),
            documents=document_infos(self.collection),
            method=self.method.name,
            settings=asdict(self._settings),
            language=self.collection.main_language,
            query=self.question,
            notices=(*self.notices, *notices, *self.known.unshown(shown)),
        )

    def cited(self, line: Line) -> Sentence:
        return cited_sentence(self.collection, line, self.retellings, self.known)

    def outline(self, picked: Picked, order: Order | None = None, budget: Budget | None = None) -> Summary:
        summary = self.cite(self.arrange(picked, order), picked.notices)
        # A caller's count of the whole need not be the sum of its counts of the lines.
        if budget and budget.count and picked.picks and budget.measure(summary.text) > budget.limit:
            shorter = picked._replace(picks=picked.picks[:-1])
            if not shorter.picks:
                shorter = shorter._replace(notices=[*picked.notices, nothing_fits(budget)])
            return self.outline(shorter, order, budget)
        return summary

    def _up_to_date(self, picked: Picked, budget: Budget, ranked: Ints, fill: bool, bias: Bias) -> Picked:
        """Only picks are checked for later figures, since checking every sentence would be slow."""
        boosts = np.ones(len(ranked))
        for _ in range(_MOST_UPDATES):
            successors = {
                pick.sentence: later
                for pick in picked.picks[:CAREFUL_PICKS]
                if (later := self.retellings.successor(pick.sentence)) is not None and ranked[later] != NEVER
            }
            if not successors:
                break
            for earlier, later in successors.items():
                ranked[later], boosts[later] = min(ranked[later], ranked[earlier]), _UPDATE_BOOST
            ranked[list(successors)] = NEVER
            again = self._select(Draft(self.collection, budget, ranked, fill=fill, bias=bias.times(boosts)))
            picked = again if again.picks else picked
        return picked

    def _select(self, draft: Draft) -> Picked:
        if isinstance(self.plan, Stories) and not draft.bias.shown:
            parents = deal(draft, self.plan.weights, partial(self._rank_story, self.plan, draft))
        else:
            parents = self.selector(draft)
        return Picked(draft.picks, parents, draft.notices)

    def _rank_story(self, plan: Stories, draft: Draft, story: int, count: int) -> Picked:
        """The first picks of one story, as if it were the whole input."""
        own, boosts = plan.story_of == story, draft.bias.boosts
        allowed, boosts = draft.allowed[own], np.ones(own.sum()) if boosts is None else boosts[own]
        request = story, count, hash(allowed.tobytes()), hash(boosts.tobytes())
        if request not in self._rankings:
            subset, alone = self._story(plan, story)
            bias = Bias(allowed, None if (boosts == 1).all() else boosts)
            self._rankings[request] = in_the_whole(alone.pick(Budget(count, "sentences"), bias=bias), subset)
        return self._rankings[request]

    def _story(self, plan: Stories, story: int) -> tuple[Subset, "Summarizer"]:
        if story in self._stories:
            return self._stories[story]
        subset = self.collection.take(plan.stories[story])
        alone = self._of_one_story(subset)
        kept = sum(len(each.sentences) for each, _ in self._stories.values())
        if kept + len(subset.sentences) < _MOST_KEPT:
            self._stories[story] = subset, alone
        return subset, alone

    @cached_property
    def _stories(self) -> dict[int, tuple[Subset, "Summarizer"]]:
        """A cache of each story's own analysis. It is a cached property so that `afresh` empties it."""
        return {}

    @cached_property
    def _rankings(self) -> dict[tuple[int, ...], Picked]:
        """A cache of the stories' picks, since a repeated selection mostly asks the same of each."""
        return {}

    def _of_one_story(self, subset: Subset) -> "Summarizer":
        alone = self.afresh()
        alone.collection, alone.plan = subset.collection, plan_for_one_story(subset.collection)
        # What the reader knows, and what is out of date, reach it through the bias.
        alone.known, alone.prefers_latest = Known(subset.collection, analyze([], [])), False
        return alone


def nothing_fits(budget: Budget) -> Notice:
    return Notice("nothing-fits", f"no sentence fits in {budget.limit} {budget.unit}")

"""Minutes: what a meeting or a thread decided, who does what, what is open, and its topics."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from gistree.budget import Budget, one_budget
from gistree.document import MAX_SIZE
from gistree.engine.outline.citing import citation, tidied
from gistree.engine.outline.tree import Branch, Node, Outline
from gistree.engine.preparing import settle_budget
from gistree.engine.selection.draft import Bias, Pick
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice
from gistree.models.file import Model, shipped_model
from gistree.readers.objects import Documents
from gistree.reports.minutes.items import Item, Kind, possible_items
from gistree.reports.minutes.likelihood import likely
from gistree.reports.minutes.moves import find_moves
from gistree.reports.minutes.questions import open_questions
from gistree.reports.minutes.standing import standing
from gistree.reports.minutes.talk import Talk, Utterance
from gistree.summary import Part, Summary
from gistree.text.collection import Collection
from gistree.text.languages.meetings import HEADINGS, cues_of

_KINDS: tuple[Kind, ...] = ("decisions", "actions", "open")


def minutes(
    documents: Documents,
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    bytes: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    fill: bool = False,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Summary:
    """The minutes of a meeting, chat or mail thread: its decisions, actions, open questions and topics.

    Those are the summary's `parts`, less any that is empty. An action's first line has its `owner` and `due`,
    where they were said. A length goes first to the surest decisions, actions and questions, and what is left
    to the topics; without one, all of the former are given. Languages other than English and Chinese get only
    topics. The arguments are those of `summarize`.

    >>> talk = "Ann: We'll go with the hall.\\nBob: Good. I'll pay the deposit by Friday.\\nAnn: Thanks."
    >>> result = minutes(talk)
    >>> [part.heading for part in result.parts]
    ['Decisions', 'Actions']
    >>> result.sentences[1].owner, result.sentences[1].due
    ('Bob', 'by Friday')
    """
    budget = one_budget(
        budget, words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio
    )
    summarizer = Summarizer(
        documents, parts="auto", language=language, stop_words=stop_words, max_size=max_size
    )
    return Minutes(summarizer).summary(budget, fill)


class Minutes:
    """The items of a meeting, found once, for minutes of any length."""

    def __init__(self, summarizer: Summarizer, model: Model | None = None) -> None:
        self._summarizer = summarizer
        talk = Talk(summarizer.collection)
        self._items: list[Item] = []
        # Shown without what became of it, a joke or a rejected proposal would mislead.
        self._misleading = [
            each.sentence for each in talk.utterances if each.cues.replies["joke"].match(each.plain)
        ]
        if talk.utterances:
            moves = find_moves(talk)
            self._misleading += [move.utterance.sentence for move in moves if move.is_rejected]
            items = likely(talk, possible_items(talk, moves), model or shipped_model("minutes"))
            self._items = standing(talk, [*items, *open_questions(talk, moves)])

    def summary(self, budget: Budget | None, fill: bool = False) -> Summary:
        summarizer, collection = self._summarizer, self._summarizer.collection
        items, left = _fitting(self._items, budget and settle_budget(budget, collection, None))
        items.sort(key=lambda item: (_KINDS.index(item.kind), item.lines[0].at))
        topics, notices = Outline([]), _notices(collection, self._items)
        if len(collection) and (budget is None or left):
            is_free = np.ones(len(collection), bool)
            is_free[[line.sentence for item in items for line in item.lines]] = False
            is_free[self._misleading] = False
            picked = summarizer.pick(left, fill, Bias(is_free))
            topics = summarizer.arrange(picked, "source")
            notices += [] if items else picked.notices
        return _with_items(summarizer.cite(_outline(items, topics, collection), notices), items, collection)


def _fitting(items: list[Item], budget: Budget | None) -> tuple[list[Item], Budget | None]:
    """The likeliest items that fit and share no line, and the length that is left, if any is."""
    room = budget.room if budget else 0
    chosen: list[Item] = []
    shown: set[Utterance] = set()
    for item in sorted(items, key=lambda item: -item.likelihood):
        cost = (
            sum(budget.cost(line.text, line.words) + budget.separator for line in item.lines) if budget else 0
        )
        if cost <= room and shown.isdisjoint(item.lines):
            chosen.append(item)
            shown.update(item.lines)
            room -= cost
    if budget is None or room <= budget.separator:
        return chosen, None
    return chosen, replace(budget, limit=int(budget.limit) - (budget.room - room))


def _outline(items: Sequence[Item], topics: Outline, collection: Collection) -> Outline:
    headings = HEADINGS.get(collection.main_language, HEADINGS["en"])
    kinds = [kind for kind in _KINDS if any(item.kind == kind for item in items)]
    parts = [Part(heading=headings[kind], kind=kind) for kind in kinds]
    branches = [
        Branch(part, [_node(item) for item in items if item.kind == kind]) for part, kind in enumerate(kinds)
    ]
    for branch in topics.branches:
        heading = headings["topic"] if branch.part is None else topics.parts[branch.part].heading
        branches.append(Branch(len(parts), branch.nodes))
        parts.append(Part(heading=heading, kind="topic"))
    return Outline(branches, parts)


def _node(item: Item) -> Node:
    first, *others = (Node(Pick(line.sentence, item.likelihood), rank=0) for line in item.lines)
    first.children = others
    return first


def _with_items(summary: Summary, items: Sequence[Item], collection: Collection) -> Summary:
    """Gives the items' lines their owners, and their own places: "Agreed." may have been said many times."""
    lines = list(summary.sentences)
    said = [(item, utterance) for item in items for utterance in item.lines]
    by_likelihood = sorted(range(len(said)), key=lambda at: -said[at][0].likelihood)
    for rank, at in enumerate(by_likelihood, 1):
        item, utterance = said[at]
        lines[at] = replace(
            lines[at],
            **vars(citation(collection, utterance.unit)),
            text=utterance.text,
            tidy=tidied(collection, utterance.text, utterance.unit),
            rank=rank,
            also=(),
        )
        if utterance is item.lines[0]:
            lines[at] = replace(lines[at], owner=item.owner, due=item.due)
    lines[len(said) :] = [replace(line, rank=line.rank + len(said)) for line in lines[len(said) :]]
    return replace(summary, sentences=tuple(lines))


def _notices(collection: Collection, items: Sequence[Item]) -> list[Notice]:
    others = sorted({each.code for each in collection.languages if cues_of(each.code) is None})
    if others:
        cause = "decisions, actions and open questions are found only in English and Chinese"
        return [Notice("topics-only", f"{cause}, so the text in {', '.join(others)} gives only topics")]
    if len(collection) and not items:
        return [Notice("no-items", "no decision, action or open question was found, so these are topics")]
    return []

"""All that a page shows, worked out beforehand, so that it answers at once and offline."""

import hashlib
import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any

import numpy as np

from gistree.engine.concepts.relations import best_parents
from gistree.engine.expand import expanded
from gistree.engine.methods import DEFAULT
from gistree.engine.outline.citing import citation
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice
from gistree.printable import printable_line
from gistree.summary import Citation, Sentence, Summary, other_figures
from gistree.web.explorer.lines import Entry, LineTable, key_of, place_of
from gistree.web.explorer.opening import Expansion, Opening, Panel
from gistree.web.explorer.sources import Span, around, file_name, short_names, sources

# Sentences in a page without its sources, unless the summary and its details need more.
_MOST_HELD = 500
# However little room there is, the slider has this many longer outlines.
_FEWEST_LONGER = 5
_MOST_LINES_WITH_DETAILS = 80
# Characters of its source on each side of a line.
_LEAST_CONTEXT, _MOST_CONTEXT = 120, 300
_CONCEPTS, _MOST_PLACES_A_CONCEPT = 18, 500
_MOST_NOTICES_OF_A_KIND = 5


class _Room:
    """The sentences whose text is in the page. Without a limit, they would give away most of the input."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.held: dict[str, Citation] = {}

    def take(self, places: Iterable[Citation], share: float | None = None) -> bool:
        """Holds them all, unless that would fill more than this `share` of the room."""
        new = {key_of(place): place for place in _with_differing(places) if key_of(place) not in self.held}
        fits = share is None or not new or len(self.held) + len(new) <= share * self._limit
        if fits:
            self.held |= new
        return fits


def _with_differing(places: Iterable[Citation]) -> Iterator[Citation]:
    """A line brings the sentences that are shown under it for their other figures."""
    for place in places:
        yield place
        if isinstance(place, Sentence):
            yield from other_figures(place)


def contents(opening: Opening, embed_sources: bool, verbatim: bool = False) -> dict[str, Any]:
    """Only the page's own scripts read the result, so its shape may change."""
    summarizer, summary, notices = opening.summarizer, opening.summary, opening.notices
    collection = summarizer.collection
    table = LineTable(summarizer, verbatim)
    room = _Room(len(collection) * 2 if embed_sources else min(len(collection) // 2, _MOST_HELD))
    for each in summary, *(panel.summary for panel in opening.panels):
        room.take(each.sentences)
    room.take(line for _, *lines in opening.pairs for line in lines)
    shown_at_first = len(room.held)
    lengths = _lengths(opening.panels, room)
    details = _details(opening, lengths, room, table)
    excerpts = list(_excerpts(list(room.held.values()), shown_at_first, summarizer))
    concepts = _concepts(summarizer, room)
    excerpts += [Span(place.document, place.start, place.end) for place in room.held.values()]
    named = {place[0] for concept in concepts for place in concept["places"]}
    documents = sources(collection, summary.documents, excerpts, named, embed_sources, notices)
    for number in documents if opening.names else ():
        documents[number]["side"] = 0 if opening.is_first[number] else 1
    view = {
        "title": printable_line(_title(opening)),
        "kind": opening.kind,
        "method": None if summary.method in (DEFAULT, opening.kind) else summary.method,
        "isFocused": summarizer.query is not None,
        "isByMeaning": summarizer.meaning,
        "query": summary.query and printable_line(summary.query),
        "counts": {"documents": len(summary.documents), "known": opening.known, "sentences": len(collection)},
        "notices": list(_messages(notices)),
        "names": list(map(printable_line, short_names(opening.names))),
        "panels": [
            {"outlines": list(map(table.outline, own)), "opening": own.index(panel.summary)}
            for panel, own in zip(opening.panels, lengths, strict=True)
        ],
        "details": details,
        "expanded": list(dict.fromkeys(key_of(_parent(each)) for each in opening.expansions)),
        "pairs": [
            (printable_line(aspect), *(table.index(line, summary) for line in lines))
            for aspect, *lines in opening.pairs
        ],
        "lines": table.entries,
        "documents": documents,
        "concepts": concepts,
    }
    # By this, a browser tells whether the reader's place that it has kept is a place in this view.
    return view | {"id": hashlib.sha256(json.dumps(view).encode()).hexdigest()[:16]}


def _title(opening: Opening) -> str:
    documents = opening.summary.documents
    if opening.names == ("a", "b"):
        return "How side A and side B differ"
    if opening.names:
        first, second = map(file_name, opening.names)
        return "How {} and {} differ".format(
            *short_names(opening.names) if first == second else (first, second)
        )
    if len(documents) != 1:
        return f"{opening.kind.capitalize()} of {len(documents):,} documents"
    name = documents[0].title or file_name(documents[0].source)
    return name if opening.kind == "summary" else f"{opening.kind.capitalize()}: {name}"


def _lengths(panels: Sequence[Panel], room: _Room) -> list[list[Summary]]:
    """Each panel's outline for each position of the slider, the shortest first. Its own summary is one."""
    lengths, longer = [], []
    for panel in panels:
        size = len(panel.summary.sentences)
        by_size = {len(each.sentences): each for each in panel.resized}
        shorter = [by_size[each] for each in sorted(by_size) if each < size]
        lengths.append([*(each for each in shorter if room.take(each.sentences)), panel.summary])
        longer.append([by_size[each] for each in sorted(by_size) if each > size])
    # The panels take turns, and leave a third of the room for details and concepts.
    for step, turn in enumerate(zip_longest(*longer)):
        for own, summary in zip(lengths, turn, strict=True):
            if summary and room.take(summary.sentences, None if step < _FEWEST_LONGER else 2 / 3):
                own.append(summary)
    return lengths


def _details(
    opening: Opening, lengths: list[list[Summary]], room: _Room, table: LineTable
) -> dict[str, list[int]]:
    """By a line's key, what `--expand` adds under it.

    The lines that the page opens on come first, and their details are always held. While there is room,
    those of the details follow, and then those of the lines that longer outlines add.
    """
    details: dict[str, list[int]] = {}

    def add(expansion: Expansion, share: float | None) -> list[Sentence]:
        before = set(map(key_of, expansion.before.sentences))
        added = [line for line in expansion.after.sentences if key_of(line) not in before]
        added = added if room.take(added, share) else []
        own = details.setdefault(key_of(_parent(expansion)), [])
        own += [table.index(line, expansion.after) for line in added]
        return added

    for expansion in opening.expansions:
        add(expansion, None)
    first = [opening.summary, *(panel.summary for panel in opening.panels[1:])]
    at_first = {key_of(line) for summary in first for line in summary.sentences}
    waiting = deque(_in_turn(opening.panels, [[summary] for summary in first]))
    later = _in_turn(opening.panels, lengths)
    while len(details) < _MOST_LINES_WITH_DETAILS and (
        turn := waiting.popleft() if waiting else next(later, None)
    ):
        panel, summary, line = turn
        if key_of(line) not in details and np.any(panel.allowed):
            after = expanded(opening.summarizer, summary, line.number, among=panel.allowed)
            is_first = key_of(line) in at_first
            added = add(Expansion(line.number, summary, after), None if is_first else 1)
            waiting.extend((panel, after, each) for each in added if is_first)
    return {key: indexes for key, indexes in details.items() if indexes}


def _in_turn(
    panels: Sequence[Panel], summaries: list[list[Summary]]
) -> Iterator[tuple[Panel, Summary, Sentence]]:
    """Each line of each panel's summaries. The panels take turns, so that each gets its first details."""
    queues = [
        [(panel, summary, line) for summary in own for line in summary.sentences]
        for panel, own in zip(panels, summaries, strict=True)
    ]
    return (each for turn in zip_longest(*queues) for each in turn if each)


def _parent(expansion: Expansion) -> Sentence:
    return next(line for line in expansion.before.sentences if line.number == expansion.number)


def _excerpts(lines: list[Citation], shown_at_first: int, summarizer: Summarizer) -> Iterator[Span]:
    """The lines share a quarter of the input as their context, but those shown at first always have some."""
    documents = summarizer.collection.documents
    share = sum(len(document.text) for document in documents) // 4 // (2 * len(lines) or 1)
    for index, line in enumerate(lines):
        reach = min(max(share, _LEAST_CONTEXT if index < shown_at_first else 0), _MOST_CONTEXT)
        yield around(Span(line.document, line.start, line.end), reach, documents[line.document].text)


def _concepts(summarizer: Summarizer, room: _Room) -> list[Entry]:
    """The concept tree, parents first. A very common one's places are the page's lines and a sample."""
    if not summarizer.has_content:
        return []
    collection = summarizer.collection
    key = KeyConcepts(collection, summarizer.query, "phrase", [])
    best, lines = key.best(_CONCEPTS), {(place.document, place.start) for place in room.held.values()}
    entries, cited = [], []
    for each, parent in zip(best.tolist(), best_parents(key.spans.take_columns(best)), strict=True):
        concept, sentences = key.named(each)
        step = (len(sentences) - 1) // _MOST_PLACES_A_CONCEPT + 1
        units = (collection.units[sentence] for sentence in sentences.tolist())
        places = [
            citation(collection, unit)
            for at, unit in enumerate(units)
            if at % step == 0 or (unit.document, unit.start) in lines
        ]
        cited.append(places)
        entries.append(
            {
                "label": printable_line(concept.label),
                "count": concept.count,
                "parent": parent,
                "places": [list(place_of(place).values()) for place in places],
            }
        )
    # With the rarest first, the most concepts have all their text.
    for places in sorted(cited, key=len):
        room.take(places, 1)
    return entries


def _messages(notices: list[Notice]) -> Iterator[str]:
    for _, group in groupby(sorted(notices, key=lambda each: each.code), lambda each: each.code):
        messages = [printable_line(notice.message) for notice in group]
        yield from messages[:_MOST_NOTICES_OF_A_KIND]
        if len(messages) > _MOST_NOTICES_OF_A_KIND:
            yield f"and {len(messages) - _MOST_NOTICES_OF_A_KIND:,} more like that"

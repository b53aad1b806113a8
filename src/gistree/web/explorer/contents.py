"""All that a page shows, worked out beforehand, so that it answers at once and offline."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import Any

from gistree.budget import Budget
from gistree.document import Document
from gistree.engine.expand import DETAILS, supporting
from gistree.engine.outline.citing import cited_sentence
from gistree.engine.outline.tree import Line
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.selection.draft import Pick
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice
from gistree.printable import printable_line
from gistree.reports.concepts import word_nodes
from gistree.reports.rendering import explanation, footnote, line_text
from gistree.summary import Sentence, Summary
from gistree.text.collection import Collection
from gistree.web.explorer.opening import Opening
from gistree.web.explorer.sources import Span, around, sources

# The lines of all the longest outlines together, unless the first ones have more.
_MOST_LINES = 40
_MOST_LINES_WITH_DETAILS = 60
# Characters of its source on each side of a line.
_LEAST_CONTEXT, _MOST_CONTEXT = 120, 300
_CONCEPTS, _MOST_PLACES_A_CONCEPT = 18, 200
_MOST_NOTICES_OF_A_KIND = 5


def contents(opening: Opening, embed_sources: bool, verbatim: bool = False) -> dict[str, Any]:
    """Only the page's own scripts read the result, so its shape may change."""
    summarizer, summary, notices = opening.summarizer, opening.summary, opening.notices
    collection = summarizer.collection
    table = _LineTable(collection, summary, verbatim)
    for panel in opening.panels:
        table.numbered(panel.first_outline(summarizer))
    pairs = [
        (printable_line(aspect), *(table.index(Pick(sentence, 0)) for sentence in sentences))
        for aspect, sentences in opening.pairs
    ]
    shown_at_first = len(table)
    # Without this limit, the further lines of a short input and their excerpts would give away all of it.
    room = len(collection) * 2 if embed_sources else len(collection) // 2
    panels = _panels(opening, table, room)
    excerpts = _excerpts(table, shown_at_first, collection.documents)
    documents = sources(collection, summary.documents, excerpts, embed_sources, notices)
    if opening.names:
        for number, entry in documents.items():
            entry["side"] = 0 if opening.is_first[number] else 1
    starts = {(line["document"], line["start"]) for line in table.entries}
    return {
        "method": summary.method,
        "query": summary.query and printable_line(summary.query),
        "counts": {
            "documents": len(collection.documents),
            "known": opening.known,
            "sentences": len(collection),
        },
        "notices": list(_messages(notices)),
        "names": list(map(printable_line, opening.names)),
        "parts": panels,
        "pairs": pairs,
        "lines": table.entries,
        "documents": documents,
        "concepts": _concepts(summarizer, documents, starts),
    }


class _LineTable:
    """The sentences on a page. Each is kept once, and known by its index. Offsets are in code points."""

    def __init__(self, collection: Collection, summary: Summary, verbatim: bool) -> None:
        self._collection, self._summary, self._verbatim = collection, summary, verbatim
        self._indexes: dict[tuple[int, int | None], int] = {}
        self.entries: list[dict[str, Any]] = []

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, pick: Pick) -> bool:
        return (pick.sentence, pick.cut) in self._indexes

    def numbered(self, outline: Iterable[Line]) -> list[tuple[str, int]]:
        return [(line.number, self.index(line.pick)) for line in outline]

    def index(self, pick: Pick) -> int:
        """Adds the sentence if it is new."""
        if pick not in self:
            self._indexes[pick.sentence, pick.cut] = len(self)
            sentence = cited_sentence(self._collection, Line(pick, "1"))
            words = len(sentence.text.split()) if pick.cut else int(self._collection.lengths[pick.sentence])
            self.entries.append(self._entry(sentence) | {"words": words})
        return self._indexes[pick.sentence, pick.cut]

    def _entry(self, sentence: Sentence) -> dict[str, Any]:
        if self._verbatim:
            sentence = replace(sentence, tidy=None)
        text = line_text(sentence)
        bare = line_text(replace(sentence, time=None, speaker=None))
        return {
            "text": bare,
            # The time and the speaker.
            "lead": text.removesuffix(bare),
            "document": sentence.document,
            "start": sentence.start,
            "end": sentence.end,
            "page": sentence.page,
            "line": sentence.line,
            "section": sentence.section and printable_line(sentence.section),
            "footnote": footnote(sentence, self._summary),
            "why": explanation(sentence) if sentence.concepts else None,
            "details": [],
        }


def _panels(opening: Opening, table: _LineTable, room: int) -> list[dict[str, Any]]:
    """Each panel's outlines. They may take two thirds of the `room` for lines, and details take the rest."""
    summarizer, panels = opening.summarizer, opening.panels
    length = min(_MOST_LINES, room * 2 // 3) // len(panels)
    taken = {pick.sentence for panel in panels for pick in panel.picked.picks}
    entries, queues = [], []
    for panel in panels:
        ranking = panel.ranking(summarizer, length, taken)
        taken |= {pick.sentence for pick in ranking.picks}
        outlines, first = panel.outlines(summarizer, ranking, opening.depth), panel.first_outline(summarizer)
        entries.append({"outlines": list(map(table.numbered, outlines)), "opening": outlines.index(first)})
        picks = dict.fromkeys([*(line.pick for line in first), *ranking.picks])
        queues.append([(panel, first, pick) for pick in picks if pick in table])
    # The panels take turns, so that each gets details for its first lines.
    in_turn = [entry for turn in zip_longest(*queues) for entry in turn if entry]
    # Only the default method picks again without redoing all its work, so details are always its job.
    detailer = summarizer.with_default_method()
    for panel, first, pick in in_turn[:_MOST_LINES_WITH_DETAILS]:
        shown = [pick.sentence, *(line.pick.sentence for line in first[:_MOST_LINES_WITH_DETAILS])]
        among = panel.bias.allowed
        details = supporting(detailer, pick.sentence, shown, Budget(DETAILS, "sentences"), among)
        indexes = [table.index(each) for each in details if each in table or len(table) < room]
        table.entries[table.index(pick)]["details"] = indexes
    return entries


def _excerpts(table: _LineTable, shown_at_first: int, documents: Sequence[Document]) -> Iterator[Span]:
    """The lines share a quarter of the input as their context, but those shown at first always have some."""
    share = sum(len(document.text) for document in documents) // 4 // (2 * len(table) or 1)
    for index, line in enumerate(table.entries):
        least = _LEAST_CONTEXT if index < shown_at_first else 0
        span = Span(line["document"], line["start"], line["end"])
        yield around(span, min(max(share, least), _MOST_CONTEXT), documents[span.document].text)


def _concepts(
    summarizer: Summarizer, documents: Container[int], lines: Container[tuple[int, int]]
) -> list[dict[str, Any]]:
    """The concept tree, parents first. A concept's places are the `lines` that have it, and a few more."""
    if not summarizer.has_content:
        return []
    key = KeyConcepts(summarizer.collection, summarizer.query, "phrase", [])
    entries = []
    for concept, node in zip(key.best(_CONCEPTS).tolist(), word_nodes(key, _CONCEPTS), strict=True):
        units = (summarizer.collection.units[each] for each in key.sentences(concept).tolist())
        places = [(unit.document, unit.start, unit.end) for unit in units if unit.document in documents]
        step = len(places) // _MOST_PLACES_A_CONCEPT + 1
        entries.append(
            {
                "label": printable_line(node.concept.label),
                "count": node.concept.count,
                "parent": node.parent,
                "places": [each for at, each in enumerate(places) if at % step == 0 or each[:2] in lines],
            }
        )
    return entries


def _messages(notices: list[Notice]) -> Iterator[str]:
    for _, group in groupby(sorted(notices, key=lambda each: each.code), lambda each: each.code):
        messages = [printable_line(notice.message) for notice in group]
        yield from messages[:_MOST_NOTICES_OF_A_KIND]
        if len(messages) > _MOST_NOTICES_OF_A_KIND:
            yield f"and {len(messages) - _MOST_NOTICES_OF_A_KIND:,} more like that"

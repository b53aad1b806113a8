"""All that a page shows, worked out once, so that it answers at once and offline."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest
from typing import Any

from gistree.batch.tasks import Task
from gistree.budget import Budget
from gistree.document import Document
from gistree.engine.expand import DETAILS, supporting
from gistree.engine.selection.draft import Pick
from gistree.errors import Notice
from gistree.printable import printable_line
from gistree.web.explorer.concepts import concepts
from gistree.web.explorer.lines import Lines
from gistree.web.explorer.openings import Opening, compared, summarized
from gistree.web.explorer.sources import Span, around, sources

# Lines of the longest outlines together, unless the opening ones have more; and lines that get details.
_LONGEST, _MOST_DETAILED = 40, 60
# Characters on each side of a line.
_LEAST_CONTEXT, _MOST_CONTEXT = 120, 300
_MOST_NOTICES_OF_A_KIND = 5


def view(task: Task, *, embed_sources: bool, depth: int | None = None, **options: Any) -> dict[str, Any]:
    """The options are those of `Task.run`. Only the page reads the result, so its shape may change."""
    opening = compared(task, **options) if task.is_comparison else summarized(task, depth, **options)
    summarizer, summary = opening.summarizer, opening.parts[0].summary
    collection = summarizer.collection
    lines = Lines(collection, summary)
    for part in opening.parts:
        lines.numbered(part.opening(summarizer))
    pairs = [
        (printable_line(aspect), *(lines.index(Pick(each, 0)) for each in two))
        for aspect, two in opening.pairs
    ]
    shown = len(lines)
    # Otherwise the further lines of a short input, with their excerpts, would add up to all of it.
    room = len(collection) * 2 if embed_sources else len(collection) // 2
    parts = _parts(opening, lines, room, depth)
    notices = list(dict.fromkeys(notice for part in opening.parts for notice in part.summary.notices))
    excerpts = _excerpts(lines, shown, collection.documents)
    documents = sources(collection, summary.documents, excerpts, embed_sources, notices)
    for number, entry in documents.items() if opening.names else ():
        entry["side"] = 0 if opening.is_first[number] else 1
    return {
        "method": summary.method,
        "query": task.query and printable_line(task.query),
        "counts": {"documents": len(task.documents), "known": len(task.known), "sentences": len(collection)},
        "notices": list(_messages(notices)),
        "names": list(map(printable_line, opening.names)),
        "parts": parts,
        "pairs": pairs,
        "lines": lines.entries,
        "documents": documents,
        "concepts": concepts(
            summarizer, documents, {(each["document"], each["start"]) for each in lines.entries}
        ),
    }


def _parts(opening: Opening, lines: Lines, room: int, depth: int | None) -> list[dict[str, Any]]:
    """Longer outlines may take two thirds of the room for lines, and details take the rest."""
    summarizer, parts = opening.summarizer, opening.parts
    length = min(_LONGEST, room * 2 // 3) // len(parts)
    taken = {pick.sentence for part in parts for pick in part.picked.picks}
    entries, wanting = [], []
    for part in parts:
        ranking = part.ranking(summarizer, length, taken)
        taken |= {pick.sentence for pick in ranking.picks}
        outlines, first = part.outlines(summarizer, ranking, depth), part.opening(summarizer)
        entries.append({"outlines": list(map(lines.numbered, outlines)), "opening": outlines.index(first)})
        picks = dict.fromkeys([*(line.pick for line in first), *ranking.picks])
        wanting.append([(part, first, pick) for pick in picks if pick in lines])
    for part, first, pick in islice(filter(None, chain(*zip_longest(*wanting))), _MOST_DETAILED):
        shown = [pick.sentence, *(line.pick.sentence for line in first[:_MOST_DETAILED])]
        among = part.bias.allowed
        details = supporting(opening.detailer, pick.sentence, shown, Budget(DETAILS, "sentences"), among)
        indexes = [lines.index(each) for each in details if each in lines or len(lines) < room]
        lines.entries[lines.index(pick)]["details"] = indexes
    return entries


def _excerpts(lines: Lines, shown: int, documents: Sequence[Document]) -> Iterator[Span]:
    """The lines share a quarter of the input as their context, but those `shown` first always have some."""
    share = sum(len(document.text) for document in documents) // 4 // (2 * len(lines) or 1)
    for index, line in enumerate(lines.entries):
        reach = min(max(share, _LEAST_CONTEXT * (index < shown)), _MOST_CONTEXT)
        yield around(
            Span(line["document"], line["start"], line["end"]), reach, documents[line["document"]].text
        )


def _messages(notices: list[Notice]) -> Iterator[str]:
    for _, group in groupby(sorted(notices, key=lambda each: each.code), lambda each: each.code):
        messages = [printable_line(notice.message) for notice in group]
        yield from messages[:_MOST_NOTICES_OF_A_KIND]
        if len(messages) > _MOST_NOTICES_OF_A_KIND:
            yield f"and {len(messages) - _MOST_NOTICES_OF_A_KIND:,} more like that"

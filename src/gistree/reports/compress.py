"""Retrieved passages, shortened to fit a language model's context."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from gistree.budget import Budget, one_budget
from gistree.document import MAX_SIZE
from gistree.engine.asking import Matching, check_question, understand
from gistree.engine.outline.citing import citation, document_infos
from gistree.engine.preparing import prepare
from gistree.errors import Notice
from gistree.readers.objects import Documents, as_documents
from gistree.reports.pieces import FENCE, Piece, find_pieces, join, laid_out
from gistree.reports.priorities import Priorities
from gistree.summary import Part, Sentence, Summary
from gistree.text.collection import Collection
from gistree.text.languages.language import count_words, word_ends

# Without a length, this share of the words is kept, but no fewer than _FEWEST_WORDS.
_USUAL_SHARE, _FEWEST_WORDS = 0.2, 100


@dataclass(frozen=True, kw_only=True)
class Passage:
    """What is left of one passage, which may be nothing. `source` is its id, else its index."""

    source: str
    text: str
    metadata: Mapping[str, Any] | None = field(default=None, hash=False)


@dataclass(frozen=True, kw_only=True)
class Compression(Summary):
    """A summary whose `passages` are those given, shortened, one for each and in their order."""

    passages: tuple[Passage, ...]

    @property
    def text(self) -> str:
        """The passages, with an empty line between them."""
        return _as_one(passage.text for passage in self.passages)

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """A summary's JSON, with `passages`."""
        return super().to_dict() | {"passages": [dict(vars(passage)) for passage in self.passages]}


def compress(
    passages: Documents,
    query: str | None = None,
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    bytes: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    meaning: bool = False,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Compression:
    """Shorten passages to a length that they share, keeping what is likeliest to answer the query.

    Passages that fit come back unchanged. Otherwise what is kept is verbatim: a sentence with its heading,
    a row with its table's header, and a block of code whole. All of it counts towards the length, which is
    by default a fifth of the words, but at least 100. For tokens, give `budget=Budget(500, count=tokenize)`.
    With `meaning`, the query also matches other words for the same thing; that needs the `embeddings` extra.
    The passages may be in any form that `summarize` takes, and the other arguments are as they are there.

    >>> passages = ["# Fair\\n\\nIt opens in May.", "# Pump\\n\\nIt is red. A new one costs 2 million."]
    >>> [passage.text for passage in compress(passages, "What does a pump cost?", words=8).passages]
    ['', '# Pump\\n\\nA new one costs 2 million.']
    """
    budget = one_budget(
        budget, words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio
    )
    check_question(query)
    given = as_documents(passages, max_size)
    collection, notices = prepare(laid_out(given, language), language, stop_words, max_size, asides=True)
    texts = {number: document.original or document.text for number, document in enumerate(given)}
    gauge, kept = _Gauge(collection, budget, texts), find_pieces(collection)
    scores = dict.fromkeys(kept, 1.0)
    if not gauge.holds(kept, texts):
        matching = Matching(embeds=meaning, reranks=meaning, pointed=True, refuses=False)
        priorities = Priorities(collection, understand(query, collection, notices, matching), kept)
        kept = _choose(priorities, gauge)
        texts, scores = gauge.texts(kept), {piece: priorities.worth(piece) for piece in kept}
        notices += _shortfalls(kept, priorities.answer, gauge.budget)
    if any(text.strip() for text in texts.values()):
        notices = [notice for notice in notices if notice.code != "empty-input"]
    infos = document_infos(collection)
    lines, parts = _cited(scores, collection)
    return Compression(
        passages=tuple(
            Passage(source=info.source, text=texts.get(number, ""), metadata=given[number].metadata)
            for number, info in enumerate(infos)
        ),
        sentences=lines,
        parts=parts,
        documents=infos,
        method="compress",
        settings={"meaning": meaning},
        language=collection.main_language,
        query=query,
        notices=tuple(notices),
    )


def _as_one(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


class _Gauge:
    """Measures pieces against the budget: each one roughly, and together exactly."""

    def __init__(self, collection: Collection, budget: Budget | None, texts: Mapping[int, str]) -> None:
        self._collection = collection
        words = sum(self._words(text, number) for number, text in texts.items())
        if budget is None:
            budget = Budget(max(int(_USUAL_SHARE * words), _FEWEST_WORDS))
        elif budget.unit == "ratio":
            budget = Budget(max(1, int(budget.limit * words + 1e-9)))
        self.budget = budget

    def words(self, piece: Piece) -> int:
        return self._words(piece.marker + piece.text, piece.unit.document)

    def cost(self, piece: Piece) -> int:
        if self.budget.unit == "sentences":
            return int(piece.kind != "heading")
        marker = piece.marker if piece.unit.start == piece.unit.block.start else ""
        text = marker + piece.text
        return self.budget.cost(text, self._words(text, piece.unit.document)) + self.budget.separator

    def texts(self, pieces: Iterable[Piece]) -> dict[int, str]:
        """The text that these pieces make of each passage that has any, by the passage's number."""
        own = defaultdict(list)
        for piece in pieces:
            own[piece.unit.document].append(piece)
        return {number: join(own[number], self._collection.documents[number].text) for number in sorted(own)}

    def fits(self, pieces: Sequence[Piece]) -> bool:
        return self.holds(pieces, self.texts(pieces))

    def holds(self, pieces: Sequence[Piece], texts: Mapping[int, str]) -> bool:
        """Whether the texts fit, both when counted as one and when counted one by one."""
        budget, whole = self.budget, _as_one(texts.values())
        if budget.unit == "sentences":
            size = sum(map(self.cost, pieces))
        elif budget.count:
            size = max(budget.measure(whole), sum(budget.measure(text) for text in texts.values() if text))
        else:
            size = budget.cost(whole, sum(self._words(text, number) for number, text in texts.items()))
        return size <= budget.limit

    def _words(self, text: str, document: int) -> int:
        return count_words(text, self._collection.languages[document].code)


def _choose(priorities: Priorities, gauge: _Gauge) -> list[Piece]:
    """The pieces to keep, in the order of their choice."""
    ranked = priorities.ranked(gauge.words)
    opening = next(filter(gauge.fits, _openings(ranked, priorities, gauge)), None)
    if not opening:
        return []
    groups, kept = [opening], set(opening)
    room = gauge.budget.room - sum(map(gauge.cost, opening))

    def add(*pieces: Piece) -> bool:
        """Keep the pieces and those that they need, if all of them fit."""
        nonlocal room
        wanted = dict.fromkeys(each for piece in pieces for each in (piece, *piece.needs))
        group = [each for each in wanted if each not in kept]
        if (cost := sum(map(gauge.cost, group))) > room:
            return False
        groups.append(group)
        kept.update(group)
        room -= cost
        return True

    for piece in opening[0], *(each for each in ranked if each not in priorities.noise):
        neighbours = list(priorities.neighbours(piece))
        # A line that ends in a colon says little without what it introduces.
        introduced = [each for each in neighbours if each.unit.start > piece.unit.start][:1]
        is_lead_in = piece.text.endswith((":", "：")) and piece not in kept
        was_added = add(piece, *introduced) if is_lead_in else add(piece)
        if was_added:
            for other in *neighbours, *piece.outer_headings:
                add(other)
    # The count of the whole need not be the sum of the pieces' counts.
    fitting = _most(len(groups), lambda count: gauge.fits(list(chain(*groups[:count]))))
    return list(chain(*groups[:fitting]))


def _openings(ranked: Sequence[Piece], priorities: Priorities, gauge: _Gauge) -> Iterator[list[Piece]]:
    """Ways to begin, the best first. To lose a heading, to be cut, and to be noise are the last resorts."""
    if not ranked:
        return
    best, content = ranked[0], [piece for piece in ranked if piece not in priorities.noise] or ranked
    is_code = best.kind == "code" and bool(best.sentences)
    yield [best, *best.needs]
    if is_code and priorities.is_only_match(best):
        yield _some_lines(best, priorities.best_place(best), gauge)
    yield from ([piece, *piece.needs] for piece in content)
    yield from ([piece] for piece in content)
    if is_code:
        yield _some_lines(best, priorities.best_place(best), gauge)
    yield _first_words(best, priorities.collection, gauge)
    yield from ([piece] for piece in ranked)
    yield from (_first_words(piece, priorities.collection, gauge) for piece in ranked)


def _some_lines(code: Piece, best: int, gauge: _Gauge) -> list[Piece]:
    """As many lines as fit around the one at the offset `best`, still within their fences."""
    lines = re.findall(r".*\n|.+", code.text)
    opening = lines.pop(0) if FENCE.match(lines[0]) else ""
    closing = f"\n{lines.pop()}" if lines and FENCE.match(lines[-1]) else ""
    start = code.unit.start + len(opening)
    centre = code.text.count("\n", len(opening), best - code.unit.start)

    def cut(count: int) -> list[Piece]:
        first = max(0, min(centre - count // 3, len(lines) - count))
        offset, text = start + len("".join(lines[:first])), "".join(lines[first : first + count]).rstrip()
        line = code.unit.line and code.unit.line + bool(opening) + first
        unit = code.unit._replace(start=offset, end=offset + len(text), line=line)
        marker = code.marker if opening or not first else ""
        return [
            replace(code, unit=unit, text=opening + text + closing, marker=marker, is_cut=True),
            *code.needs,
        ]

    return cut(_most(len(lines), lambda count: gauge.fits(cut(count))))


def _first_words(piece: Piece, collection: Collection, gauge: _Gauge) -> list[Piece]:
    start, end = piece.unit.pieces[0]
    text = collection.documents[piece.unit.document].text[start:end]
    ends = word_ends(text, collection.languages[piece.unit.document].code) or [len(text)]

    def cut(count: int) -> list[Piece]:
        unit = piece.unit._replace(end=start + ends[count - 1], spans=())
        return [replace(piece, unit=unit, text=text[: ends[count - 1]], marker="", is_cut=True)]

    return cut(_most(len(ends), lambda count: gauge.fits(cut(count))))


def _most(highest: int, fits: Callable[[int], bool]) -> int:
    """The largest count up to `highest` that fits, or else 1."""
    return 1 + bisect_right(range(2, highest + 1), False, key=lambda count: not fits(count))


def _shortfalls(kept: Sequence[Piece], answer: Piece | None, budget: Budget) -> list[Notice]:
    length = f"{budget.limit} {budget.unit}"
    if not kept:
        return [Notice("nothing-fits", f"not even a word fits in {length}")]
    if kept[0].is_cut:
        return [Notice("cut-short", f"the best line or block does not fit in {length}, so it was cut")]
    if answer and answer not in kept:
        return [Notice("too-long", f"the best line or block does not fit in {length}, so it was left out")]
    return []


def _cited(
    scores: Mapping[Piece, float], collection: Collection
) -> tuple[tuple[Sentence, ...], tuple[Part, ...]]:
    """The pieces as a summary's lines, in their order, with each heading as a part."""
    ranks = {piece: rank for rank, piece in enumerate((each for each in scores if each.kind != "heading"), 1)}
    parts: dict[Piece, int] = {}
    lines = []
    for number, piece in enumerate(sorted(ranks, key=lambda each: (each.unit.document, each.unit.start)), 1):
        unit, heading = piece.unit, next((each for each in piece.needs if each.kind == "heading"), None)
        text = " ".join(collection.documents[unit.document].text[start:end] for start, end in unit.pieces)
        line = Sentence(
            **vars(citation(collection, unit)),
            text=" ".join(text.split()) if piece.kind == "sentence" else text,
            number=str(number),
            parent=None,
            part=parts.setdefault(heading, len(parts)) if heading else None,
            rank=ranks[piece],
            score=round(scores[piece], 6),
            section=unit.section,
            cut=piece.is_cut,
        )
        lines.append(line)
    return tuple(lines), tuple(Part(heading=" ".join(each.text.split()), kind="section") for each in parts)

"""The sentences that a page holds."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gistree.engine.outline.citing import cited_sentence
from gistree.engine.outline.tree import Line
from gistree.engine.selection.draft import Pick
from gistree.printable import printable_line
from gistree.reports.rendering.footnotes import explanation, footnote, line_text
from gistree.summary import Sentence, Summary
from gistree.text.collection import Collection


class Lines:
    """Each is kept once, and known by its index. Offsets are in code points."""

    def __init__(self, collection: Collection, summary: Summary) -> None:
        self._collection, self._summary = collection, summary
        self._indexes: dict[tuple[int, int | None], int] = {}
        self.entries: list[dict[str, Any]] = []

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, pick: Pick) -> bool:
        return (pick.sentence, pick.cut) in self._indexes

    def numbered(self, outline: Iterable[Line]) -> list[tuple[str, int]]:
        return [(line.number, self.index(line.pick)) for line in outline]

    def index(self, pick: Pick) -> int:
        if pick not in self:
            self._indexes[pick.sentence, pick.cut] = len(self)
            sentence = cited_sentence(self._collection, Line(pick, "1", ()), 1)
            words = len(sentence.text.split()) if pick.cut else int(self._collection.lengths[pick.sentence])
            self.entries.append(self._entry(sentence) | {"words": words})
        return self._indexes[pick.sentence, pick.cut]

    def _entry(self, sentence: Sentence) -> dict[str, Any]:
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

"""Which pieces of some passages are most worth keeping, and which are noise."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from gistree.budget import Budget
from gistree.engine.selection.answers import needed
from gistree.engine.selection.candidates import SCRAP, tiers
from gistree.engine.selection.draft import CAREFUL_PICKS
from gistree.engine.summarizer import Summarizer
from gistree.reports.pieces import Piece, is_only_markup
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, Mask

# A scrap is noise unless its odds of holding the answer are this share of the best line's.
_LIKELY = 0.05
# In words. Dividing by length alone would favour the shortest pieces too much.
_OVERHEAD = 10


class Priorities:
    """With a query, a piece is worth its odds of holding the answer; else, its rank in a general summary."""

    def __init__(self, collection: Collection, query: Query | None, pieces: Sequence[Piece]) -> None:
        self.collection, self._pieces = collection, pieces
        self._query, self._chances = query, query.chances if query else None
        # Reversed, so that a sentence that is repeated has the piece of its first place.
        self._piece_of = {sentence: piece for piece in reversed(pieces) for sentence, _ in piece.sentences}

    def worth(self, piece: Piece) -> float:
        return max((float(self._worths[sentence]) for sentence, _ in piece.sentences), default=0.0)

    def is_only_match(self, piece: Piece) -> bool:
        """Whether no other piece has anything to do with the query."""
        matches = np.flatnonzero(self._query.matches).tolist() if self._query else []
        return {self._piece_of.get(sentence) for sentence in matches} == {piece}

    def best_place(self, piece: Piece) -> int:
        """The offset of its best line."""
        return max(piece.sentences, key=lambda place: self._worths[place[0]])[1].start

    def ranked(self, words: Callable[[Piece], int]) -> list[Piece]:
        """The best, then the others by their worth for their length, then noise, and last bare headings."""
        content = [piece for piece in self._pieces if piece not in self.noise]
        content.sort(
            key=lambda piece: (piece is not self._best, -self.worth(piece) / (words(piece) + _OVERHEAD))
        )
        rest = [piece for piece in self._pieces if piece in self.noise]
        return content + sorted(rest, key=lambda piece: piece.kind == "heading")

    def neighbours(self, piece: Piece) -> Iterator[Piece]:
        """Those that it reads badly without, such as the code that its colon introduces."""
        collection = self.collection
        own = [sentence for sentence, unit in piece.sentences if collection.units[sentence] is unit]
        for sentence in own[:1]:
            for other in needed(collection, sentence):
                if other in self._piece_of and self._piece_of[other].kind != "header":
                    yield self._piece_of[other]

    @property
    def answer(self) -> Piece | None:
        """The likeliest, if the query matches anything."""
        return None if self._chances is None else self._best

    @cached_property
    def _best(self) -> Piece | None:
        return max((piece for piece in self._pieces if piece not in self.noise), key=self.worth, default=None)

    @cached_property
    def noise(self) -> set[Piece]:
        """Menus, credits, other scraps and repeats; and headings and headers, which come only with others."""
        noise = set()
        headings_over: dict[tuple[int, ...], set[str]] = {}
        for piece in self._pieces:
            sentences = tuple(sentence for sentence, _ in piece.sentences)
            headings = {each.text for each in piece.needs}
            # The same words under another heading say something else.
            is_repeat = sentences in headings_over and headings <= headings_over[sentences]
            headings_over.setdefault(sentences, set()).update(headings)
            is_scrap = piece.kind == "sentence" and self._scraps[list(sentences)].all()
            if is_repeat or is_scrap or piece.kind in ("heading", "header"):
                noise.add(piece)
        return noise

    @cached_property
    def _scraps(self) -> Mask:
        collection = self.collection
        scraps: Mask = tiers(collection, None, choosy=False) >= SCRAP
        scraps |= np.array([unit.block.role != "body" for unit in collection.units], bool)
        scraps |= np.array([is_only_markup(text) for text in collection.texts], bool)
        return scraps if self._chances is None else scraps & (self._chances < _LIKELY)

    @cached_property
    def _worths(self) -> Floats:
        return _general_worths(self.collection) if self._chances is None else self._chances


def _general_worths(collection: Collection) -> Floats:
    """A summary has no code or rows, so those are worth as much as the sentence before them."""
    summarizer = Summarizer(collection.documents, language=None, max_size=float("inf"))
    picks = summarizer.pick(Budget(CAREFUL_PICKS, "sentences")).picks
    ranks = {summarizer.collection.texts[pick.sentence]: rank for rank, pick in enumerate(picks, 1)}
    worths = np.zeros(len(collection))
    for sentence, (text, unit) in enumerate(zip(collection.texts, collection.units, strict=True)):
        if sentence and unit.block.kind in ("code", "table"):
            worths[sentence] = worths[sentence - 1]
        else:
            worths[sentence] = 1 / ranks.get(text, CAREFUL_PICKS + unit.start)
    return worths

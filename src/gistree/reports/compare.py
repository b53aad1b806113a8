"""What is particular to each of two sets of documents, and what they share."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from gistree.budget import Budget, one_budget
from gistree.document import MAX_SIZE, DocumentList
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.scoring.vectors import cosines_with_sum, unit_vectors
from gistree.engine.selection.draft import Bias, Pick, Picked
from gistree.engine.selection.known import LEAST_KEPT, earlier_versions, statements
from gistree.engine.summarizer import Summarizer
from gistree.errors import InputError, Notice
from gistree.models.file import ModelSource
from gistree.readers.objects import Documents, as_documents
from gistree.reports.aspects import Chooser, find_aspects
from gistree.reports.report import Report, Section, Table
from gistree.summary import Sentence, Summary, sentence_dict
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Mask, Sparse
from gistree.text.spelling import spell

PARTS = ("a", "b", "common")
_Split = tuple[DocumentList, list[bool], tuple[str, str]]
# A sentence is penalized for each word that the other side's summary, of a typical length, would have.
_OVERLAP_PENALTY, _TYPICAL_LINES = 1.55, 7
# An aspect of one side that the other mentions in passing is not shared.
_LEAST_BALANCE = 0.5
_MOST_PAIRS = 5


@dataclass(frozen=True, kw_only=True)
class Pair:
    """What each side of a `Comparison` says about one aspect.

    Attributes:
        aspect: Its name, in the documents' own spelling.
        a, b: The most typical sentence on it from each side.
    """

    aspect: str
    a: Sentence
    b: Sentence


@dataclass(frozen=True, kw_only=True)
class Comparison(Report):
    """What `compare` gives. Print it, or take `to_dict()`.

    Attributes:
        a, b: Summaries of what is particular to each side.
        common: A summary of the sentences that say the same on both sides. All three list the documents
            of both sides.
        pairs: A `Pair` for each of the aspects that both sides speak of most; or, if the sides are two
            versions of one text, for each sentence that was changed.
        names: The names of the two groups, or "a" and "b".
        notices: What was skipped or assumed.
    """

    a: Summary
    b: Summary
    common: Summary
    pairs: tuple[Pair, ...]
    names: tuple[str, str]
    notices: tuple[Notice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """As plain data, as `gistree compare --format json` prints it."""
        return {
            "names": list(self.names),
            "notices": list(map(asdict, self.notices)),
            **{part: getattr(self, part).to_dict() for part in PARTS},
            "pairs": [
                {"aspect": each.aspect, "a": sentence_dict(each.a), "b": sentence_dict(each.b)}
                for each in self.pairs
            ],
        }

    def _sections(self) -> Iterator[Section]:
        yield Section(f"Particular to {self.names[0]}", self.a)
        yield Section(f"Particular to {self.names[1]}", self.b)
        yield Section("In both", self.common)
        if self.pairs:
            yield Section(
                "Side by side", Table(self.names, [(each.aspect, each.a, each.b) for each in self.pairs])
            )


def compare(
    a: Documents,
    b: Documents | None = None,
    *,
    words: int | None = None,
    sentences: int | None = None,
    characters: int | None = None,
    bytes: int | None = None,
    ratio: float | None = None,
    budget: Budget | None = None,
    fill: bool = False,
    query: str | None = None,
    method: str | None = None,
    model: ModelSource | None = None,
    settings: Mapping[str, object] | None = None,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Comparison:
    """What is particular to each of two sets of documents, and what they share.

    Args:
        a, b: The two sides, each in any form that `summarize` takes. Without `b`, the documents of `a`
            must fall into two groups by their `group`.
        words, sentences, characters, bytes, ratio, budget: The length of each of the three summaries.

    The other keywords are those of `summarize`.

    >>> north = "The hotel is close to the station. The rooftop pool is heated all year."
    >>> south = "The hotel is close to the station. Breakfast costs twenty euros extra."
    >>> result = compare(north, south, sentences=1)
    >>> result.a.text, result.common.text
    ('The rooftop pool is heated all year.', 'The hotel is close to the station.')
    """
    budget = one_budget(
        budget, words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio
    )
    documents, is_first, names = by_group(as_documents(a, max_size)) if b is None else _joined(a, b, max_size)
    summarizer = Summarizer(
        documents,
        query=query,
        as_topic=True,
        method=method,
        model=model,
        settings=settings,
        language=language,
        stop_words=stop_words,
        max_size=max_size,
    )
    sides = Sides(summarizer.collection, np.array(is_first, bool), names)
    first, second, common = (part.summary for part in sides.parts(summarizer, budget, fill))
    notices = tuple(dict.fromkeys(first.notices + second.notices + common.notices))
    pairs = tuple(
        Pair(aspect=aspect, a=left, b=right) for aspect, left, right in aspect_pairs(summarizer, sides)
    )
    return Comparison(a=first, b=second, common=common, pairs=pairs, names=names, notices=notices)


def _joined(a: Documents, b: Documents, max_size: float) -> _Split:
    first, second = as_documents(a, max_size), as_documents(b, max_size)
    documents = DocumentList(first + second, first.notices + second.notices)
    return documents, [True] * len(first) + [False] * len(second), ("a", "b")


def by_group(documents: DocumentList) -> _Split:
    """The documents, whether each is in the first of their two groups, and the groups' names.

    Case and spaces do not count: "North" and "north " are one group.
    """
    names: dict[str, str] = {}
    keys = [str(document.group or "").strip().casefold() for document in documents]
    for number, (key, document) in enumerate(zip(keys, documents, strict=True)):
        if not key:
            name = document.id or f"document {number}"
            raise InputError(f"{name} has no group; give two sides, or a group for each document")
        names.setdefault(key, str(document.group).strip())
    if len(names) != 2:
        listed = ", ".join(map(repr, list(names.values())[:5]))
        raise InputError(
            f"a comparison needs two groups, and the documents have {len(names)}: {listed or 'none'}"
        )
    first, second = sorted(names) if names.keys() == {"a", "b"} else names
    return documents, [key == first for key in keys], (names[first], names[second])


class Part(NamedTuple):
    """One of a comparison's three summaries, with the picks and the bias that made it."""

    summary: Summary
    picked: Picked
    bias: Bias


class Sides:
    """The two sides of a comparison, within one collection."""

    def __init__(self, collection: Collection, is_first: Mask, names: tuple[str, str]) -> None:
        """`is_first` says of each document whether it is on the first side."""
        self._collection = collection
        said = list(statements(collection))
        sayings: tuple[set[str], set[str]] = set(), set()
        for sentence, unit in collection.places:
            sayings[0 if is_first[unit.document] else 1].add(said[sentence])
        # A sentence is on both sides if both say the same, in whatever form.
        first, second = (np.array([each in side for each in said], bool) for side in sayings)
        self.sentences = first, second
        first_forms = {each: sentence for sentence, each in reversed(list(enumerate(said)))}
        self._is_first_form = np.isin(np.arange(len(said)), list(first_forms.values()))
        for name, held in zip(names, self.sentences, strict=True):
            if not held.any():
                raise InputError(f"nothing to compare: side {name!r} has no sentences")

    def parts(self, summarizer: Summarizer, budget: Budget | None, fill: bool) -> list[Part]:
        """What is particular to the first side, what to the second, and what is common."""

        def part(bias: Bias) -> Part:
            picked = summarizer.pick(budget, fill, bias)
            return Part(summarizer.outline(picked, "outline", budget), picked, bias)

        first, second = self.sentences
        return [*map(part, self._biases()), part(Bias(first & second & self._is_first_form))]

    @cached_property
    def changes(self) -> dict[int, int]:
        """If the sides are two versions of one text, each changed sentence of the second with the first's."""
        collection, (first, second) = self._collection, self.sentences
        versions = earlier_versions(collection, second & ~first, collection, first & ~second)
        kept = np.count_nonzero(first & second) + len(versions)
        return versions if kept >= LEAST_KEPT * min(first.sum(), second.sum()) else {}

    def _biases(self) -> Iterator[Bias]:
        (first, second), words = self.sentences, self._collection.incidence
        for own, other, is_first in (first, second, True), (second, first, False):
            # For each word, the chance that a summary of the other side has it.
            chances = 1 - np.exp(-_TYPICAL_LINES * words.sum_columns(other[words.rows] / other.sum()))
            boosts = np.exp(-_OVERLAP_PENALTY * words.sum_rows(chances[words.columns]))
            yield Bias(own & ~other, boosts, partial(self._particular, is_first))

    def _particular(self, is_first: bool, incidence: Sparse) -> Floats:
        first_share = self.first_share(incidence)
        return np.sqrt(first_share if is_first else 1 - first_share)

    def first_share(self, incidence: Sparse) -> Floats:
        """For each column, the first side's share of it, from 0 to 1, as if the sides were of one size."""
        first, second = (
            incidence.sum_columns(side[incidence.rows] / max(side.sum(), 1)) for side in self.sentences
        )
        first_share: Floats = first / (first + second).clip(min=1e-12)
        return first_share


def _balance(first_share: Floats) -> Floats:
    """1 for what both sides have alike, and 0 for what only one has."""
    return 4 * first_share * (1 - first_share)


def _changed_pairs(summarizer: Summarizer, sides: Sides) -> Iterator[tuple[str, Sentence, Sentence]]:
    """Each under its heading, or else under the first content word that both versions have."""
    collection, query, chooser = summarizer.collection, summarizer.query, Chooser(summarizer)
    pairs = [(old, new) for new, old in sides.changes.items() if not query or query.matches[[old, new]].any()]
    for number, (old, new) in enumerate(pairs, 1):
        shared = [term for term in collection.terms_of(new).tolist() if term in collection.incidence.row(old)]
        aspect = collection.units[new].section or (spell(shared[:1], new, collection)[0] if shared else "")
        yield aspect, chooser.line(Pick(old, 0), number), chooser.line(Pick(new, 0), number)


def aspect_pairs(summarizer: Summarizer, sides: Sides) -> Iterator[tuple[str, Sentence, Sentence]]:
    """For the aspects that both speak of most, the most typical sentence of each. None is used twice."""
    if not summarizer.has_content:
        return
    if changes := list(_changed_pairs(summarizer, sides)):
        yield from changes
        return
    key, chooser = KeyConcepts(summarizer.collection, summarizer.query, "phrase", []), Chooser(summarizer)
    vectors, (first, second) = unit_vectors(key.collection.incidence), sides.sentences
    unused = [first & ~second, second & ~first]
    balance = _balance(sides.first_share(key.collection.incidence))
    aspects = [each for each in find_aspects(key).tolist() if balance[each] >= _LEAST_BALANCE]
    aspects.sort(key=lambda aspect: -min(side[key.sentences(aspect)].sum() for side in unused))
    number = 0
    for aspect in aspects:
        spans = [key.sentences(aspect)[side[key.sentences(aspect)]] for side in unused]
        if number < _MOST_PAIRS and all(map(len, spans)):
            number += 1
            both = vectors.take_rows(np.concatenate(spans))
            picks = [
                chooser.best(span, cosines_with_sum(vectors.take_rows(span), both, np.ones(both.shape[0])))
                for span in spans
            ]
            for side, pick in zip(unused, picks, strict=True):
                side[pick.sentence] = False
            yield key.concept(aspect).label, chooser.line(picks[0], number), chooser.line(picks[1], number)

"""Enough about some documents to tell whether they are coverage reading."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from gistree.document import MAX_SIZE
from gistree.engine.outline.citing import citation, document_infos
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.scoring.vectors import unit_vectors
from gistree.engine.selection.coverage import Coverage
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice
from gistree.readers.objects import Documents
from gistree.reports.aspects import Chooser
from gistree.reports.report import Item, Report, Section
from gistree.summary import DocumentInfo, Sentence, document_dict, sentence_dict
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Sparse
from gistree.text.units import Unit

_TOPICS = 10
# The mean for adults reading English silently (Brysbaert, 2019).
_WORDS_PER_MINUTE = 238
_BANDS, _HASHES_PER_BAND = 16, 4
# Two documents are nearly the same if they have this share of their runs of three words in common.
_ALIKE = 0.6
_MOST_COMPARED = 20


@dataclass(frozen=True, kw_only=True)
class Overview(Report):
    """What `overview` gives. Print it, or take `to_dict()`.

    Attributes:
        topics: The key phrases, the commonest first.
        first_date, last_date: The span of the documents' dates, or None if none has one.
        words, reading_minutes: The length of the whole.
        languages, speakers: How many words each has, the most first.
        duplicates: Groups of documents that are nearly the same, as indexes into `documents`.
        documents: Each document's source, title, date and language.
        sentences: A typical sentence of each document that has any.
        notices: What was skipped or assumed.
    """

    topics: tuple[str, ...]
    first_date: datetime.date | None
    last_date: datetime.date | None
    words: int
    reading_minutes: int
    languages: Mapping[str, int] = field(hash=False)
    speakers: Mapping[str, int] = field(hash=False)
    duplicates: tuple[tuple[int, ...], ...]
    documents: tuple[DocumentInfo, ...]
    sentences: tuple[Sentence, ...]
    notices: tuple[Notice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """As plain data, as `gistree overview --format json` prints it."""
        return vars(self) | {
            "topics": list(self.topics),
            "first_date": self.first_date and self.first_date.isoformat(),
            "last_date": self.last_date and self.last_date.isoformat(),
            "duplicates": list(map(list, self.duplicates)),
            "documents": list(map(document_dict, self.documents)),
            "sentences": list(map(sentence_dict, self.sentences)),
            "notices": list(map(asdict, self.notices)),
        }

    def _sections(self) -> Iterator[Section]:
        dates = dict.fromkeys(map(str, filter(None, [self.first_date, self.last_date])))
        facts = [
            Item("Topics:", ", ".join(self.topics)),
            Item("Dates:", " to ".join(dates)),
            Item("Length:", f"{self.words:,} words, about {self.reading_minutes:,} min to read"),
            Item("Languages:", _shares(self.languages, self.words)),
            Item("Speakers:", _shares(self.speakers, self.words)),
            *(
                Item("Nearly the same:", ", ".join(self.documents[each].source for each in group))
                for group in self.duplicates
            ),
        ]
        count = len(self.documents)
        heading = "1 document" if count == 1 else f"{count:,} documents"
        yield Section(heading, [fact for fact in facts if fact.content])
        yield Section("A line from each", [Item("•", line) for line in self.sentences])


def _shares(words: Mapping[str, int], total: int) -> str:
    return ", ".join(
        f"{name} {count / total:.0%}" if count < total else name for name, count in words.items()
    )


def overview(
    documents: Documents,
    *,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Overview:
    """The main topics, dates, length, languages, speakers and near duplicates, and a line a document.

    The arguments are those of `summarize`.

    >>> result = overview(["The river rose at dawn.", "Crews shut the old bridge."])
    >>> result.words, [sentence.text for sentence in result.sentences]
    (10, ['The river rose at dawn.', 'Crews shut the old bridge.'])
    """
    summarizer = Summarizer(documents, language=language, stop_words=stop_words, max_size=max_size)
    collection = summarizer.collection
    places = collection.places
    languages: Counter[str] = Counter()
    speakers: Counter[str] = Counter()
    for sentence, unit in places:
        languages[collection.languages[unit.document].code] += int(collection.lengths[sentence])
        speakers[unit.block.speaker or ""] += int(collection.lengths[sentence])
    del speakers[""]
    rows, columns = (
        np.array([(unit.document, sentence) for sentence, unit in places], np.intp).reshape(-1, 2).T
    )
    held = Sparse.counting(rows, columns, (len(collection.documents), len(collection)))
    dates = [document.date for document in collection.documents if document.date]
    return Overview(
        topics=tuple(_topics(collection)) if places else (),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        words=languages.total(),
        reading_minutes=math.ceil(languages.total() / _WORDS_PER_MINUTE),
        languages=dict(languages.most_common()),
        speakers=dict(speakers.most_common()),
        duplicates=tuple(map(tuple, near_duplicates(collection, held))) if places else (),
        documents=document_infos(collection),
        sentences=tuple(_lines(summarizer, held, places)) if places else (),
        notices=tuple(summarizer.notices),
    )


def _topics(collection: Collection) -> Iterator[str]:
    key = KeyConcepts(collection, None, "phrase", [])
    return (key.concept(each).label for each in key.best(_TOPICS).tolist())


def _lines(summarizer: Summarizer, held: Sparse, places: list[tuple[int, Unit]]) -> Iterator[Sentence]:
    """A line for each document, cited from that document even if an earlier one has it too."""
    collection, chooser = summarizer.collection, Chooser(summarizer)
    coverage = cast(Coverage, summarizer.selector)
    vectors, ngrams = unit_vectors(collection.incidence), coverage.ngrams.incidence
    # The default method judges by all the documents and not by one, so the square root weakens it.
    as_opening = np.sqrt(
        ngrams.sum_rows(coverage.weights[ngrams.columns]) / (collection.lengths + 8) * coverage.openings[0]
    )
    as_opening /= (1 + collection.ordinals * ~collection.spoken).clip(max=6) ** 0.3
    units = {(unit.document, sentence): unit for sentence, unit in reversed(places)}
    for document in np.flatnonzero(np.diff(held.starts)).tolist():
        own = held.row(document)
        pick = chooser.best(own, (_typicality(vectors, own) + 0.01) * (as_opening[own] + 1e-6))
        yield replace(
            chooser.line(pick, document + 1),
            **vars(citation(collection, units[document, pick.sentence])),
            also=(),
        )


def _typicality(vectors: Sparse, sentences: Ints) -> Floats:
    """Each one's likeness to their sum, at a cost that does not grow with the whole vocabulary."""
    own = vectors.take_rows(sentences)
    columns = np.unique(own.columns, return_inverse=True)[1]
    return own.sum_rows(own.values * np.bincount(columns, own.values)[columns])


def near_duplicates(collection: Collection, held: Sparse) -> list[list[int]]:
    """Groups of documents, by MinHash, without comparing all pairs. `held` has each one's sentences."""
    documents = np.flatnonzero(np.diff(held.starts))
    signatures = _signatures(collection, held.take_rows(documents))
    groups: dict[int, list[int]] = {}
    buckets: dict[tuple[int, bytes], list[int]] = defaultdict(list)
    for row, signature in enumerate(signatures):
        own = [buckets[band, part.tobytes()] for band, part in enumerate(signature.reshape(_BANDS, -1))]
        candidates = sorted({first for bucket in own for first in bucket[:_MOST_COMPARED]})
        first = next((each for each in candidates if np.mean(signatures[each] == signature) >= _ALIKE), row)
        groups.setdefault(first, []).append(int(documents[row]))
        if first == row:
            for bucket in own:
                bucket.append(row)
    return [group for group in groups.values() if len(group) > 1]


def _signatures(collection: Collection, held: Sparse) -> NDArray[np.uint64]:
    """Each document's MinHash signature, over its runs of three words within a sentence."""
    random, starts = np.random.default_rng(0), collection.term_starts
    sentences = np.repeat(np.arange(len(collection)), np.diff(starts))
    terms = collection.terms.astype(np.uint64) + np.uint64(1)
    # Each word's id and those of the two before it are packed into 21 bits each, and then scrambled.
    runs = terms.copy()
    for back in 1, 2:
        runs[back:] += (terms[:-back] * (sentences[back:] == sentences[:-back])) << np.uint64(21 * back)
    runs ^= runs * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(29)
    # `reduceat` needs an entry at the start of every sentence, even a last one without words.
    runs = np.append(runs, np.uint64(1))
    columns = [
        np.minimum.reduceat(np.minimum.reduceat(runs * factor, starts)[held.columns], held.starts[:-1])
        for factor in random.integers(2**64, size=_BANDS * _HASHES_PER_BAND, dtype=np.uint64) | np.uint64(1)
    ]
    return np.column_stack(columns)

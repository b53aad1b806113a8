"""Enough about some documents to tell whether they are worth reading."""

import datetime
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, cast

import numpy as np

from gistree.document import MAX_SIZE
from gistree.engine.outline.citing import citation, document_infos
from gistree.engine.preparing import Documents
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.scoring.vectors import unit_vectors
from gistree.engine.selection.coverage import Coverage
from gistree.engine.summarizer import Summarizer
from gistree.errors import Notice
from gistree.reports.aspects import Chooser
from gistree.reports.duplicates import near_duplicates
from gistree.reports.report import Item, Report, Section
from gistree.summary import DocumentInfo, Sentence, document_dict, sentence_dict
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Sparse
from gistree.text.units import Unit

_TOPICS = 10
# The mean for adults reading English silently (Brysbaert, 2019).
_WORDS_A_MINUTE = 238


@dataclass(frozen=True, kw_only=True)
class Overview(Report):
    topics: tuple[str, ...]
    first_date: datetime.date | None
    last_date: datetime.date | None
    words: int
    reading_minutes: int
    # The words in each language, and of each speaker; the most first.
    languages: Mapping[str, int] = field(hash=False)
    speakers: Mapping[str, int] = field(hash=False)
    # Groups of documents that are nearly the same, by their places in `documents`.
    duplicates: tuple[tuple[int, ...], ...]
    documents: tuple[DocumentInfo, ...]
    # One for each document that has any.
    sentences: tuple[Sentence, ...]
    notices: tuple[Notice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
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
        yield Section(f"{count:,} document{'s' * (count != 1)}", [fact for fact in facts if fact.content])
        yield Section("A line from each", [Item("•", line) for line in self.sentences])


def _shares(words: Mapping[str, int], total: int) -> str:
    return ", ".join(name + f" {count / total:.0%}" * (count < total) for name, count in words.items())


def overview(
    documents: Documents,
    *,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Overview:
    """The main topics, dates, length, languages, speakers and near duplicates, and a line a document."""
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
        reading_minutes=math.ceil(languages.total() / _WORDS_A_MINUTE),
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
    """Each is cited where its own document has it, though an earlier one may have it too."""
    collection, chooser = summarizer.collection, Chooser(summarizer)
    worth = cast(Coverage, summarizer.selector)
    vectors, ngrams = unit_vectors(collection.incidence), worth.ngrams.incidence
    # The default method judges by all the documents, so it has only half a say.
    as_opening = np.sqrt(
        ngrams.sum_rows(worth.weights[ngrams.columns]) / (collection.lengths + 8) * worth.openings[0]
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

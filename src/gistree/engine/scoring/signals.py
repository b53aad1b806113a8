"""What is known of each sentence and term before any learning. Nothing here is tied to a particular word."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gistree.engine.scoring.vectors import centrality, unit_vectors
from gistree.models.background import Background, background_of, look_up
from gistree.text.collection import Collection
from gistree.text.languages.sections import Purpose
from gistree.text.query import Query
from gistree.text.sparse import Floats, Ints, Sparse, batches, of_highest
from gistree.text.spelling import name_shares

Columns = dict[str, Floats]

PURPOSES: tuple[Purpose, ...] = (
    *("introduction", "related", "method", "results", "discussion", "conclusion", "appendix"),
)
_MOST_QUERY_TERMS = 50
_OTHER_QUOTE = re.compile("[“”«»「]")


@dataclass(frozen=True)
class Signals:
    collection: Collection
    query: Query | None
    uses_background: bool = True

    @cached_property
    def background(self) -> Background:
        collection = self.collection
        return background_of(collection) if self.uses_background else look_up(collection.term_names, "und")

    @cached_property
    def setting(self) -> dict[str, float]:
        """The kind of input, in numbers."""
        collection, query = self.collection, self.query
        documents = int(np.count_nonzero(np.bincount(collection.document_numbers)))
        # Each is capped near the most that training saw, so that larger input is not a new case.
        return {
            "documents": np.log(min(documents, 100)),
            "sentences": np.log(min(len(collection), 2000)),
            "document size": np.log(min(len(collection) / documents, 2000)),
            "spoken": collection.spoken.mean(),
            "query": query is not None,
            "query terms": np.log1p(min(query.terms, 25)) if query else 0,
            "named speaker": query is not None and query.said is not None,
            "matching": query.matches.mean() if query else 0,
            "background": self.terms["background"].any(),
        }

    @cached_property
    def sentences(self) -> Columns:
        collection, query = self.collection, self.query
        incidence = collection.incidence
        relevance = query.relevance if query else np.zeros(len(collection))
        content = np.diff(incidence.starts)
        return {
            "earliness": 1 / (1 + collection.ordinals),
            "position": collection.positions,
            "centrality": of_highest(centrality(unit_vectors(incidence), collection, query)),
            "relevance": relevance,
            "passage relevance": self._relevance_nearby(6),
            "section relevance": self._relevance_nearby(40),
            "by the named speaker": query.said if query and query.said is not None else relevance * 0,
            "personal": np.sqrt(self._mean_by_sentence(self.terms["personal"])),
            "title overlap": incidence.row_totals(self.terms["in titles"]) / (content + 3),
            "length": np.log(collection.lengths.clip(max=100)),
            "content": content / np.maximum(np.diff(collection.term_starts), 1),
            "passage content": _means(np.log1p(content), *self._windows(3)),
            "quoted": np.array(list(map(_has_quote, collection.texts)), float),
        }

    @cached_property
    def terms(self) -> Columns:
        collection, query = self.collection, self.query
        names = collection.term_names
        counts = collection.term_counts.clip(min=1)
        background = self.background
        expected = (background.counts + 3) / (background.all_words + 1) * len(collection.terms)
        personal = frozenset().union(*(language.personal for language in set(collection.languages)))
        titles = Counter(
            concept
            for document, language in zip(collection.documents, collection.languages, strict=True)
            if document.title
            for concept in set(collection.concepts_in(document.title, language))
        )
        return {
            "count": np.log(counts.clip(max=1000)),
            "frequency": np.log((counts / max(len(collection.terms), 1)).clip(min=2e-5)),
            "background": np.log1p(background.counts / (background.all_words + 1) * 2e5),
            "surprise": np.log(counts / expected) * bool(background.all_words),
            "function word": (np.arange(len(names)) >= len(collection.concept_ids)).astype(float),
            "personal": np.fromiter(map(personal.__contains__, names), float, len(names)),
            "name": name_shares(collection),
            "number": np.array([name[-1:].isdigit() or name[:1].isdigit() for name in names]).astype(float),
            "in query": self._by_term(dict.fromkeys(query.concepts.tolist(), 1) if query else {}),
            "in titles": np.sqrt(self._by_term(titles) / len(collection.documents)),
        }

    @cached_property
    def places(self) -> Columns:
        """Where each sentence stands in its paragraph, section and chapter, and what its section is for."""
        collection, structure = self.collection, self.collection.structure
        sections, chapters = structure.sections, structure.chapters
        paragraphs = structure.paragraphs.numbers
        last_of_section = (sections.starts + sections.sizes - 1)[sections.numbers]
        depths = np.array([min(len(section.headings), 3) for section in structure.outline], float)
        columns = {
            "opens section": paragraphs == paragraphs[sections.starts[sections.numbers]],
            "closes section": paragraphs == paragraphs[last_of_section],
            "first chapter": chapters.numbers == 0,
            "last chapter": chapters.numbers == len(chapters) - 1,
            "depth": depths[sections.numbers],
            "list item": collection.structure.is_entry,
            # No training document has kept its abstract, and a conclusion is the nearest thing to one.
            "conclusion": structure.is_for("conclusion", "summary"),
        }
        columns |= {name: structure.is_for(name) for name in PURPOSES if name not in columns}
        for name, runs in ("paragraph", structure.paragraphs), ("section", sections), ("chapter", chapters):
            sizes = runs.sizes[runs.numbers]
            columns[f"{name} earliness"] = 1 / (1 + runs.places)
            columns[f"{name} position"] = runs.places / sizes
            columns[f"{name} size"] = np.log(sizes.clip(max=200))
        return {name: values.astype(float) for name, values in columns.items()}

    @cached_property
    def in_headings(self) -> Floats:
        """For each term, whether a heading has it."""
        collection = self.collection
        concepts = {
            concept: 1
            for document, headings in collection.structure.outline
            for heading in headings[-1:]
            for concept in collection.concepts_in(heading.text, collection.languages[document])
        }
        return self._by_term(concepts)

    def share_of_sections(self, incidence: Sparse) -> Floats:
        """For each column, the root of the share of the sections that have it."""
        sections = self.collection.structure.sections
        shares: Floats = np.sqrt(incidence.group_counts(sections.numbers) / len(sections))
        return shares

    def _relevance_nearby(self, reach: int) -> Floats:
        """BM25 for the sentences around each, which is highest where all of the query's words meet."""
        collection = self.collection
        total = np.zeros(len(collection))
        if not self.query:
            return total
        starts, ends = self._windows(reach)
        for concept in self.query.concepts[:_MOST_QUERY_TERMS]:
            holders = np.bincount(collection.incidence.transposed.row(concept), minlength=len(collection))
            counts = _means(holders.astype(float), starts, ends) * (2 * reach + 1)
            rarity = np.log((len(collection) + 1) / holders.sum())
            total += rarity * counts / (counts + 2)
        return of_highest(total) ** 2

    def _mean_by_sentence(self, by_term: Floats) -> Floats:
        collection = self.collection
        totals = np.zeros(len(collection))
        for batch in batches(len(collection)):
            sentences, terms = collection.words_in(batch)
            totals[batch] = np.bincount(sentences, by_term[terms], len(totals[batch]))
        return totals / np.maximum(np.diff(collection.term_starts), 1)

    def _by_term(self, values: dict[int, int]) -> Floats:
        by_term = np.zeros(len(self.collection.term_names))
        by_term[list(values)] = list(values.values())
        return by_term

    def _windows(self, reach: int) -> tuple[Ints, Ints]:
        """The start and end of the sentences within so many of each, in the same document."""
        documents, own = self.collection.document_numbers, np.arange(len(self.collection))
        starts: Ints = np.maximum(own - reach, np.searchsorted(documents, documents))
        ends: Ints = np.minimum(own + reach + 1, np.searchsorted(documents, documents, "right"))
        return starts, ends


def _means(values: Floats, starts: Ints, ends: Ints) -> Floats:
    totals = np.concatenate([[0], np.cumsum(values)])
    means: Floats = (totals[ends] - totals[starts]).clip(min=0) / (ends - starts)
    return means


def _has_quote(text: str) -> bool:
    """Several times as quick as one pattern for them all."""
    if '"' in text or "``" in text or "''" in text:
        return True
    return not text.isascii() and _OTHER_QUOTE.search(text) is not None

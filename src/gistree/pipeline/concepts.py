"""From documents to the tree of their concepts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.analysis.sparse import Ints, largest
from gistree.concept import Concept, ConceptTree
from gistree.concepts.groups import regrouped
from gistree.concepts.labels import names_of
from gistree.concepts.phrases import absorbers, find_collocations
from gistree.concepts.relations import best_parents
from gistree.concepts.synsets import synonym_leaders, word_senses
from gistree.concepts.topics import find_topics
from gistree.document import MAX_SIZE
from gistree.errors import Notice, OptionError, unknown
from gistree.pipeline.preparing import Documents, has_content, prepare, understand
from gistree.saliency.frequency import importance
from gistree.saliency.keyness import keyness

Kind = Literal["word", "phrase", "synset", "topic"]

_DEEPEST, _MOST = 20, 1000
_WORDS_OF_A_TOPIC = 4
# Summaries gain from a heavy root, but then the other topics are left with only rare words.
_EVEN_LEVELS = (1.0, 1.0, 1.0)


class Node(NamedTuple):
    # Without its children.
    concept: Concept
    # An earlier node, or -1.
    parent: int


def concept_tree(
    documents: Documents,
    *,
    query: str | None = None,
    kind: Kind = "phrase",
    depth: int = 4,
    top: int = 40,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> ConceptTree:
    """The `top` concepts that best show what the documents are about, each under one that subsumes it."""
    if kind not in get_args(Kind):
        raise unknown("kind", kind, get_args(Kind))
    for name, value, most in ("depth", depth, _DEEPEST), ("top", top, _MOST):
        if not isinstance(value, int) or not 1 <= value <= most:
            raise OptionError(f"{name} must be a whole number from 1 to {most}, not {value!r}")
    collection, notices = prepare(documents, language, stop_words, max_size)
    asked = understand(query, collection, notices)
    find = _topic_nodes if kind == "topic" else _word_nodes
    nodes = find(_Vocabulary(collection, asked, kind, notices), top) if has_content(collection, asked) else []
    return ConceptTree(
        concepts=_under(-1, nodes, depth),
        kind=kind,
        language=collection.main_language,
        query=query,
        notices=tuple(notices),
    )


class _Vocabulary:
    """The concepts of one kind. Topics are made of phrases."""

    def __init__(
        self, collection: Collection, query: Query | None, kind: Kind, notices: list[Notice]
    ) -> None:
        frequency = importance(collection, query)
        self._leaders = np.arange(len(frequency))
        is_phrase = np.zeros(len(frequency), bool)
        self._as_phrases = kind in ("phrase", "topic")
        if self._as_phrases:
            self._leaders = absorbers(find_collocations(collection, frequency), len(frequency))
            sizes = collection.incidence.column_sizes()
            # The phrase, and not the word alone, is what most of these sentences have.
            is_absorbed = self._leaders != np.arange(len(sizes))
            is_phrase[self._leaders[is_absorbed & (sizes > sizes[self._leaders] / 2)]] = True
        elif kind == "synset":
            self._leaders = synonym_leaders(word_senses(collection, frequency, notices), len(frequency))
        self.collection, self.query, self.notices = regrouped(collection, self._leaders), query, notices
        incidence = self.collection.incidence
        self._sentences = np.flatnonzero(query.matches) if query else np.arange(len(collection))
        self.spans = incidence.take_rows(self._sentences)
        self.keyness = keyness(self.collection, query, is_phrase)

    def names(self, concept: int) -> list[str]:
        members = set(np.flatnonzero(self._leaders == concept).tolist())
        return names_of(
            members, self._sentences[self.spans.transposed.row(concept)], self.collection, self._as_phrases
        )


def _word_nodes(vocabulary: _Vocabulary, top: int) -> list[Node]:
    sizes = vocabulary.spans.column_sizes()
    concepts: Ints = largest(vocabulary.keyness, sizes >= np.clip(sizes.max(initial=0), 1, 2), top)
    concepts = concepts[np.argsort(-sizes[concepts], kind="stable")]
    parents = best_parents(vocabulary.spans.take_columns(concepts))
    return [
        Node(Concept(label=label, count=int(sizes[concept]), also=tuple(also)), parent)
        for concept, parent in zip(concepts.tolist(), parents, strict=True)
        for label, *also in [vocabulary.names(concept)]
    ]


def _topic_nodes(vocabulary: _Vocabulary, top: int) -> list[Node]:
    topics = find_topics(vocabulary.collection, vocabulary.query, vocabulary.notices, alphas=_EVEN_LEVELS)
    with_descendants = topics.counts.copy()
    for topic, parent in list(enumerate(topics.parents))[:0:-1]:
        with_descendants[parent] += with_descendants[topic]
    # A word names a topic if it is key, and much of it is there.
    telling = (with_descendants / with_descendants[0]) ** 1.5 * vocabulary.keyness[topics.concepts]
    nodes: list[Node] = []
    numbers, unnamed = {-1: -1}, np.ones(len(topics.concepts), bool)
    for topic in np.argsort(-np.array(topics.sizes), kind="stable").tolist():
        parent = topics.parents[topic]
        words = largest(telling[topic], unnamed & (with_descendants[topic] >= 2), _WORDS_OF_A_TOPIC)
        # An only child has the same sentences as its parent.
        if len(words) and len(nodes) < top and topics.parents.count(parent) + (not topic) > 1:
            label = ", ".join(vocabulary.names(word)[0] for word in topics.concepts[words].tolist())
            nodes.append(Node(Concept(label=label, count=topics.sizes[topic]), numbers[parent]))
            numbers[topic], unnamed[words] = len(nodes) - 1, False
        else:
            numbers[topic] = numbers[parent]
    return nodes


def _under(parent: int, nodes: Sequence[Node], depth: int) -> tuple[Concept, ...]:
    return tuple(
        replace(node.concept, children=_under(number, nodes, depth - 1))
        for number, node in enumerate(nodes)
        if depth and node.parent == parent
    )

"""From documents to the tree of their concepts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

import numpy as np

from gistree.document import MAX_SIZE
from gistree.engine.asking import Matching, understand
from gistree.engine.concepts.relations import best_parents
from gistree.engine.concepts.topics import find_topics
from gistree.engine.concepts.tree import Concept, ConceptTree
from gistree.engine.preparing import has_content, prepare
from gistree.engine.scoring.key_concepts import KeyConcepts, Kind
from gistree.errors import Notice, check_count, unknown
from gistree.readers.objects import Documents
from gistree.text.sparse import largest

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
    """The concepts that best show what the documents are about, each under one that subsumes it.

    Args:
        documents: In any form that `summarize` takes.
        query: If given, only the sentences that match it count.
        kind: What a concept is: a "word", a "phrase", a "synset" of English synonyms, or a "topic",
            which needs the `topics` extra.
        depth: The most levels of the tree.
        top: The most concepts in it.
        language, stop_words, max_size: As in `summarize`.

    >>> tree = concept_tree("The dam leaks. The dam is old. Crews watch the dam.")
    >>> tree.concepts[0].label, tree.concepts[0].count
    ('dam', 3)
    """
    if kind not in get_args(Kind):
        raise unknown("kind", kind, get_args(Kind))
    check_count("depth", depth)
    check_count("top", top)
    collection, notices = prepare(documents, language, stop_words, max_size)
    asked = understand(query, collection, notices, Matching(refuses=False))
    nodes: list[Node] = []
    if has_content(collection, asked):
        key = KeyConcepts(collection, asked, kind, notices)
        nodes = _topic_nodes(key, top, notices) if kind == "topic" else word_nodes(key, top)
        if not nodes:
            notices.append(Notice("no-concepts", "there is too little text to find any"))
    return ConceptTree(
        concepts=nested(-1, nodes, depth),
        kind=kind,
        language=collection.main_language,
        query=query,
        notices=tuple(notices),
    )


def word_nodes(key: KeyConcepts, top: int) -> list[Node]:
    concepts = key.best(top)
    parents = best_parents(key.spans.take_columns(concepts))
    return [Node(key.concept(each), parent) for each, parent in zip(concepts.tolist(), parents, strict=True)]


def _topic_nodes(key: KeyConcepts, top: int, notices: list[Notice]) -> list[Node]:
    topics = find_topics(key.collection, key.query, notices, alphas=_EVEN_LEVELS)
    with_descendants = topics.counts.copy()
    for topic, parent in reversed(list(enumerate(topics.parents))[1:]):
        with_descendants[parent] += with_descendants[topic]
    # A word is a good label for a topic if it is a key word, and most of its uses fall under that topic.
    telling = (with_descendants / with_descendants[0]) ** 1.5 * key.keyness[topics.concepts]
    nodes: list[Node] = []
    numbers, unnamed = {-1: -1}, np.ones(len(topics.concepts), bool)
    for topic in np.argsort(-np.array(topics.sizes), kind="stable").tolist():
        parent = topics.parents[topic]
        words = largest(telling[topic], unnamed & (with_descendants[topic] >= 2), _WORDS_OF_A_TOPIC)
        # An only child has the same sentences as its parent.
        is_only_child = topic != 0 and topics.parents.count(parent) == 1
        if len(words) and len(nodes) < top and not is_only_child:
            label = ", ".join(key.concept(word).label for word in topics.concepts[words].tolist())
            nodes.append(Node(Concept(label=label, count=topics.sizes[topic]), numbers[parent]))
            numbers[topic] = len(nodes) - 1
            unnamed[words] = False
        else:
            numbers[topic] = numbers[parent]
    return nodes


def nested(parent: int, nodes: Sequence[Node], depth: int) -> tuple[Concept, ...]:
    return tuple(
        replace(node.concept, children=nested(number, nodes, depth - 1))
        for number, node in enumerate(nodes)
        if depth and node.parent == parent
    )

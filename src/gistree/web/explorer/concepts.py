"""The concept tree on a page, with the places of each concept's sentences."""

from collections.abc import Container
from typing import Any

from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.summarizer import Summarizer
from gistree.printable import printable_line
from gistree.reports.concepts import word_nodes

_CONCEPTS, _MOST_PLACES = 18, 200


def concepts(
    summarizer: Summarizer, documents: Container[int], lines: Container[tuple[int, int]]
) -> list[dict[str, Any]]:
    """Each comes after its parent. Its places are those among the `lines`, and a sample of the rest."""
    if not summarizer.has_content:
        return []
    key = KeyConcepts(summarizer.collection, summarizer.query, "phrase", [])
    entries = []
    for concept, node in zip(key.best(_CONCEPTS).tolist(), word_nodes(key, _CONCEPTS), strict=True):
        units = (summarizer.collection.units[each] for each in key.sentences(concept).tolist())
        places = [unit[:3] for unit in units if unit.document in documents]
        step = len(places) // _MOST_PLACES + 1
        entries.append(
            {
                "label": printable_line(node.concept.label),
                "count": node.concept.count,
                "parent": node.parent,
                "places": [each for at, each in enumerate(places) if not at % step or each[:2] in lines],
            }
        )
    return entries

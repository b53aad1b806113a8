"""The concept tree as users get it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any

from gistree.errors import Notice
from gistree.printable import ShownAsPrinted, printable_line
from gistree.version import __version__


@dataclass(frozen=True, kw_only=True)
class Concept:
    """A node of a `ConceptTree`.

    Attributes:
        label: Its name, in the documents' own spelling.
        count: How many distinct sentences have it; with a query, of those that match.
        also: Its other phrases, or its synonyms.
        children: The more specific concepts under it.
    """

    label: str
    count: int
    also: tuple[str, ...] = ()
    children: tuple["Concept", ...] = ()


@dataclass(frozen=True, kw_only=True)
class ConceptTree(ShownAsPrinted):
    """What `concept_tree` gives: concepts from the general to the specific. Print it to see the tree.

    Attributes:
        concepts: Those of the top level.
        kind, query: As given to `concept_tree`.
        language: The documents' main language.
        notices: What was skipped or assumed.
    """

    concepts: tuple[Concept, ...]
    kind: str
    language: str
    query: str | None = None
    notices: tuple[Notice, ...] = ()

    def __str__(self) -> str:
        return "\n".join(line for top in self.concepts for line in [_caption(top), *_branches(top, "")])

    def to_dict(self) -> dict[str, Any]:
        """The tree as plain data, as `--format json` prints it."""
        return {
            "kind": self.kind,
            "language": self.language,
            "query": self.query,
            "version": __version__,
            "notices": [asdict(notice) for notice in self.notices],
            "concepts": list(map(_as_dict, self.concepts)),
        }

    def to_mermaid(self) -> str:
        """The tree as a Mermaid flowchart."""
        lines = ["flowchart LR"]
        for name, parent, concept in _numbered(self.concepts, None, count(1)):
            # Mermaid reads markup even inside quotes, so all punctuation goes by its code.
            label = re.sub(r"[^\w (),]|_", lambda found: f"#{ord(found[0])};", _caption(concept))
            edge = f"{parent} --> " if parent else ""
            lines.append(f'  {edge}{name}["{label}"]')
        return "\n".join(lines)

    def to_dot(self) -> str:
        """The tree in Graphviz's DOT language."""
        lines = ["digraph concepts {", "  rankdir=LR", "  node [shape=box, style=rounded]"]
        for name, parent, concept in _numbered(self.concepts, None, count(1)):
            label = re.sub(r'["\\]', r"\\\g<0>", _caption(concept)).replace("&", "&amp;")
            lines.append(f'  {name} [label="{label}"]')
            if parent:
                lines.append(f"  {parent} -> {name}")
        return "\n".join([*lines, "}"])


def _caption(concept: Concept) -> str:
    also = f", also {', '.join(concept.also)}" if concept.also else ""
    return printable_line(f"{concept.label} ({concept.count}{also})")


def _branches(parent: Concept, indent: str) -> Iterator[str]:
    for number, child in enumerate(parent.children, 1):
        fork, stem = ("└── ", "    ") if number == len(parent.children) else ("├── ", "│   ")
        yield indent + fork + _caption(child)
        yield from _branches(child, indent + stem)


def _as_dict(concept: Concept) -> dict[str, Any]:
    return vars(concept) | {"also": list(concept.also), "children": list(map(_as_dict, concept.children))}


def _numbered(
    concepts: Sequence[Concept], parent: str | None, numbers: Iterator[int]
) -> Iterator[tuple[str, str | None, Concept]]:
    for concept in concepts:
        name = f"c{next(numbers)}"
        yield name, parent, concept
        yield from _numbered(concept.children, name, numbers)

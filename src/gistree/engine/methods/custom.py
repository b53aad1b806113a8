"""Users' own methods. They score sentences; the budget, repeats and the outline are done for them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any

import numpy as np

from gistree.engine.methods import add_method
from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.selection.draft import Draft
from gistree.errors import OptionError
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True, kw_only=True)
class SourceSentence:
    """A distinct sentence of the input. `position` counts the sentences before it in its document."""

    text: str
    document: int
    position: int
    # The stems of its content words, each once.
    concepts: tuple[str, ...]
    speaker: str | None = None
    # For a sentence from a recording.
    acoustics: Mapping[str, float] | None = None


def register_method(
    name: str,
    score: Callable[[Sequence[SourceSentence], str | None, Any], Iterable[float]],
    *,
    description: str = "",
    settings: type = NoSettings,
) -> None:
    """Add a method. `score(sentences, query, settings)` gives a number for each sentence; higher is better.

    `settings` is a dataclass whose fields all have defaults.
    """
    if not re.fullmatch("[a-z0-9][a-z0-9_-]*", name):
        raise OptionError(f"a method's name is lower-case letters, digits and hyphens, not {name!r}")
    if not is_dataclass(settings) or any(each.default is MISSING for each in fields(settings)):
        raise OptionError("settings must be a dataclass whose fields all have defaults")

    def select(collection: Collection, query: Query | None, draft: Draft, chosen: Any) -> None:
        scores = np.fromiter(
            score(_source_sentences(collection), query.text if query else None, chosen), float
        )
        if len(scores) != len(collection) or not np.isfinite(scores).all():
            raise OptionError(f"method {name!r} must give one finite score for each sentence")
        draft.add_by(scores)

    add_method(Method(name, description, select, settings))


def _source_sentences(collection: Collection) -> list[SourceSentence]:
    stems = list(collection.concept_ids)
    return [
        SourceSentence(
            text=text,
            document=collection.units[sentence].document,
            position=int(collection.ordinals[sentence]),
            concepts=tuple(stems[concept] for concept in collection.incidence.row(sentence)),
            speaker=collection.units[sentence].block.speaker,
            acoustics=collection.units[sentence].place.acoustics,
        )
        for sentence, text in enumerate(collection.texts)
    ]

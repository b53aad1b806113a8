"""Users' own methods. They score sentences; the budget, repeats and the outline are done for them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any

import numpy as np

from gistree.engine.methods import add_method
from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.selection.draft import Selector, by_scores
from gistree.errors import OptionError
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True, kw_only=True)
class SourceSentence:
    """A distinct sentence of the input, as a method from `register_method` sees it.

    Attributes:
        text: The sentence.
        document: The index of its document.
        position: How many sentences come before it in that document.
        concepts: The stems of its content words, each once.
        speaker: Who said it, in a transcript.
        acoustics: Measures such as its pitch and energy, in a recording.
    """

    text: str
    document: int
    position: int
    concepts: tuple[str, ...]
    speaker: str | None = None
    acoustics: Mapping[str, float] | None = None


def register_method(
    name: str,
    score: Callable[[Sequence[SourceSentence], str | None, Any], Iterable[float]],
    *,
    description: str = "",
    settings: type = NoSettings,
) -> None:
    """Add a method of your own, for this process. It only scores sentences; gistree does the rest.

    Args:
        name: What `method=` will call it: lower-case letters, digits and hyphens.
        score: Called as `score(sentences, query, settings)` with the `SourceSentence`s and the query or
            None. It gives a finite number for each sentence; higher is better.
        description: A line for the list of methods.
        settings: A dataclass whose fields all have defaults. `score` gets an instance of it.

    >>> import gistree
    >>> register_method("longest", lambda sentences, query, settings: [len(s.text) for s in sentences])
    >>> text = "The river rose at dawn. Crews shut the old bridge by noon."
    >>> gistree.summarize(text, method="longest", sentences=1).text
    'Crews shut the old bridge by noon.'
    """
    if not re.fullmatch("[a-z0-9][a-z0-9_-]*", name):
        raise OptionError(f"a method's name is lower-case letters, digits and hyphens, not {name!r}")
    if not is_dataclass(settings) or any(each.default is MISSING for each in fields(settings)):
        raise OptionError("settings must be a dataclass whose fields all have defaults")

    def checked_score(collection: Collection, query: Query | None, chosen: Any) -> Selector:
        given = score(_source_sentences(collection), query.text if query else None, chosen)
        scores = np.fromiter(given, float)
        if len(scores) != len(collection) or not np.isfinite(scores).all():
            raise OptionError(f"method {name!r} must give one finite score for each sentence")
        return by_scores(scores)

    add_method(Method(name, description, checked_score, settings))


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

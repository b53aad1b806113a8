"""What a method is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gistree.engine.asking import BY_WORDS, Matching
from gistree.engine.selection.draft import Selector
from gistree.errors import missing_extra


@dataclass(frozen=True)
class NoSettings:
    pass


@dataclass(frozen=True)
class Method:
    """A scorer, which gives a selector.

    The scorer does the costly work, once for an input. The selector then fills any number of drafts, each
    with its own length and bias.
    """

    name: str
    description: str
    # The scorer. It takes the collection, the query and its settings; if it is trainable, also a `model`.
    score: Callable[..., Selector]
    # A frozen dataclass whose fields all have defaults.
    settings: type = NoSettings
    # Whether it prefers sentences that stand alone to any whole sentence.
    choosy: bool = True
    # Whether sentences that hold a word of the query come before all others.
    literal: bool = True
    # From its settings, how it wants a question to be matched.
    matching: Callable[[Any], Matching] = lambda settings: BY_WORDS
    # Whether its scores are shares that may be weighed by section and spread over the parts.
    follows_parts: bool = False
    # If so, it has a shipped model and a recipe in `gistree.training`.
    trainable: bool = False
    # The extra that it needs, and then the modules that show it to be installed.
    extra: tuple[str, ...] = ()

    @property
    def needs(self) -> str | None:
        return missing_extra(*self.extra) if self.extra else None

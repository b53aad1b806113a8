"""What a method is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from gistree.analysis.collection import Collection
from gistree.analysis.query import Query
from gistree.selection.draft import Draft


@dataclass(frozen=True)
class NoSettings:
    pass


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    # Fills the draft. It may return its own tree, as each pick's parent, in place of the shared step's.
    select: Callable[[Collection, Query | None, Draft, Any], Mapping[int, int] | None]
    # A frozen dataclass whose fields all have defaults.
    settings: type = NoSettings
    # Whether it prefers sentences that stand alone to any whole sentence.
    choosy: bool = True

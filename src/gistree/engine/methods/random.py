"""The floor that any method should clear."""

import zlib
from dataclasses import dataclass

import numpy as np

from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.selection.draft import Draft
from gistree.text.collection import Collection
from gistree.text.query import Query


@dataclass(frozen=True)
class Settings:
    seed: int = setting(0, "The same seed and input give the same summary.", between=(0, 2**32 - 1))


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    # With the seed alone, every task of a corpus would get the same positions.
    checksum = zlib.crc32(collection.lengths.astype("<i8").tobytes())
    draft.add_by(np.random.default_rng([settings.seed, checksum]).random(len(collection)))


METHOD = Method("random", "Whole sentences by chance, as a baseline.", select, Settings, choosy=False)

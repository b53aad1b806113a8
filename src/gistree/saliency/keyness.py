"""How well a concept shows what the input is about."""

import numpy as np

from gistree.analysis.collection import Collection
from gistree.analysis.names import name_shares
from gistree.analysis.query import Query
from gistree.analysis.sparse import Floats, Mask
from gistree.models.background import look_up
from gistree.saliency.frequency import importance

# Beyond this, a word that is rarer still in general says no more.
_MOST_SURPRISE = 3.5
# Such as a bare figure, or the stammer "th".
_SCRAP = 0.05


def keyness(collection: Collection, query: Query | None, is_phrase: Mask) -> Floats:
    """Its frequency, times how much commoner it is than in general."""
    frequency, names = importance(collection, query), list(collection.concept_ids)
    background = look_up(names, collection.main_language)
    words = np.diff(collection.term_starts)[query.matches if query else slice(None)].sum()
    expected = (background.counts + 3) / (background.all_words or np.inf) * words
    surprise = np.log(frequency.clip(min=1) / expected.clip(min=1e-9)).clip(0.1, _MOST_SURPRISE)
    surprise[is_phrase] = _MOST_SURPRISE
    is_scrap = np.array([name[0].isdigit() or (name.isascii() and len(name) < 3) for name in names], bool)
    is_name = name_shares(collection)[: len(names)] > 0.5
    values: Floats = frequency * surprise**2 * np.where(is_scrap & ~(is_name | is_phrase), _SCRAP, 1)
    return values

"""What other sentences make of one: they say the same, give another figure, or bring it up to date."""

import datetime
from collections.abc import Iterator
from functools import cache

import numpy as np

from gistree.engine.conflicts import Conflict, Conflicts
from gistree.text.collection import Collection
from gistree.text.languages import facts
from gistree.text.sameness import statement
from gistree.text.sparse import largest
from gistree.text.units import Unit

# A sentence is compared with the few others that have most of its words, and at least this share of them.
_MOST_COMPARED, _LEAST_SHARED = 8, 0.5


class Retellings:
    """Each answer is worked out when it is first asked for, from the few sentences that are most alike."""

    def __init__(self, collection: Collection) -> None:
        self._collection, self._conflicts = collection, Conflicts(collection)
        self._alike = cache(self._find_alike)
        self._statement = cache(lambda at: statement(collection.texts[at], collection.main_language))

    def other_places(self, sentence: int) -> list[Unit]:
        """Where else the same is said, in these words or in another form."""
        collection = self._collection
        places = list(collection.repeats.get(sentence, []))
        for other in self._alike(sentence):
            if self._statement(other) == self._statement(sentence):
                places += [collection.units[other], *collection.repeats.get(other, [])]
        return places

    def conflicts(self, sentence: int) -> list[Conflict]:
        """The sentences that give another figure for the same thing, the latest first."""
        found = self._conflicts.of(sentence)
        return sorted(found, key=lambda each: self._authority(each.sentence), reverse=True)

    def successor(self, sentence: int) -> int | None:
        """The sentence that makes this one out of date: a later figure, or the outcome of a forecast."""
        later = [each.sentence for each in self.conflicts(sentence)] + list(self._outcomes(sentence))
        if not later:
            return None
        latest = max(later, key=self._authority)
        is_dated = self._conflicts.written(sentence) and self._conflicts.written(latest)
        is_fulfilled = self._is_forecast(sentence) and not self._is_forecast(latest)
        is_newer = is_dated and self._authority(latest) > self._authority(sentence)
        return latest if is_fulfilled or is_newer else None

    def _authority(self, sentence: int) -> tuple[bool, datetime.date]:
        """A sort key: a fact outranks a forecast, and then the later outranks the earlier."""
        return not self._is_forecast(sentence), self._conflicts.written(sentence) or datetime.date.min

    def _is_forecast(self, sentence: int) -> bool:
        return bool(facts.FORECAST.search(self._conflicts.text(sentence)))

    def _outcomes(self, sentence: int) -> Iterator[int]:
        """Later sentences that tell as a fact all that this one foretells."""
        written, account = self._conflicts.written, self._conflicts.account
        then = written(sentence)
        if not then or not self._is_forecast(sentence):
            return
        for other in self._alike(sentence):
            if (written(other) or then) > then and not self._is_forecast(other):
                foretold = account(sentence).words
                if len(foretold) > 1 and foretold <= account(other).words:
                    yield other

    def _find_alike(self, sentence: int) -> list[int]:
        """The sentences that have the largest share of this one's words, the rare words counting most."""
        incidence = self._collection.incidence
        holders = incidence.transposed.take_rows(incidence.row(sentence))
        counts = np.diff(holders.starts)
        rarity = np.log(1 + len(self._collection) / counts) * (counts > 1)
        shared = holders.sum_columns(rarity[holders.rows]) / (rarity.sum() or 1)
        shared[sentence] = 0
        return sorted(largest(shared, shared >= _LEAST_SHARED, _MOST_COMPARED).tolist())

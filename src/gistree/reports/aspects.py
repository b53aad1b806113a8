"""Aspects, such as a hotel's staff or pool: finding them, and choosing a sentence to show for one."""

import numpy as np

from gistree.engine.concepts.relations import coverage_table
from gistree.engine.outline.tree import Line
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.selection.context import Context
from gistree.engine.selection.draft import Pick
from gistree.engine.summarizer import Summarizer
from gistree.models import wordnet
from gistree.summary import Sentence
from gistree.text.languages.reviews import GENERAL_NOUNS
from gistree.text.sparse import Floats, Ints, largest

_MOST_TRIED = 60
# A concept that lies this far within a commoner one, as "pressure" may in "shower", is the same aspect.
_SUBSUMED = 0.7
# How many of the best sentences are checked for whether they can be read alone.
_SHORTLIST = 4


def find_aspects(key: KeyConcepts, most_name_share: float = 1) -> Ints:
    """The key concepts that are nouns, where WordNet can tell, and that no other subsumes."""
    names = list(key.collection.concept_ids)
    is_particular = np.array([name not in GENERAL_NOUNS and not name[0].isdigit() for name in names], bool)
    concepts = key.best(_MOST_TRIED, is_particular & (key.name_shares <= most_name_share))
    if key.collection.main_language == "en":
        senses = wordnet.senses_of([names[each] for each in concepts.tolist()])
        concepts = concepts[np.array([not own or wordnet.is_noun(own[0]) for own in senses], bool)]
    spans = key.spans.take_columns(concepts)
    # A word in most sentences, such as "hotel", would subsume every aspect, so it subsumes none.
    coverage = coverage_table(spans) * (spans.column_sizes() <= spans.shape[0] / 2)
    aspects: Ints = concepts[coverage.max(axis=1, initial=0) < _SUBSUMED]
    return aspects


class Chooser:
    """Picks single lines, each of which must be read alone."""

    def __init__(self, summarizer: Summarizer) -> None:
        self._cited, self._context = summarizer.cited, Context(summarizer.collection)
        self._tiers = summarizer.tiers

    def best(self, sentences: Ints, scores: Floats) -> Pick:
        scores = scores / (1 + self._tiers[sentences].clip(min=1))
        shortlist = largest(scores, np.ones(len(scores), bool), _SHORTLIST).tolist()
        picks = [
            Pick(int(sentences[each]), float(scores[each] * self._context.reading(sentences[each], []).ease))
            for each in shortlist
        ]
        return max(picks, key=lambda pick: pick.score)

    def line(self, pick: Pick, number: int) -> Sentence:
        return self._cited(Line(pick, str(number), rank=number))

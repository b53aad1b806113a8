"""A sentence for each strong lexical chain."""

import numpy as np

from gistree.engine.concepts.chains import chain_leaders, chain_strengths, disambiguate, noun_senses
from gistree.engine.concepts.groups import regrouped
from gistree.engine.concepts.synsets import word_senses
from gistree.engine.methods.method import Method
from gistree.engine.methods.sequential import Settings
from gistree.engine.scoring.frequency import importance, sentence_factors
from gistree.engine.selection.damping import DampedScores, select_with_damping
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import largest

# A strong chain is so many standard deviations above the mean.
_STRONG = 2


def select(collection: Collection, query: Query | None, draft: Draft, settings: Settings) -> None:
    frequency = importance(collection, query)
    nouns = noun_senses(word_senses(collection, frequency, draft.notices))
    leaders = chain_leaders(disambiguate(nouns, collection), len(frequency))
    strengths = chain_strengths(leaders, frequency * np.isin(np.arange(len(frequency)), list(nouns)))
    chains = regrouped(collection, leaders).incidence
    factors = sentence_factors(collection, query, settings.position, settings.focus)
    damped = DampedScores(
        chains.with_values(np.ones(len(chains.values))), strengths + 1, factors, settings.damping
    )
    repeated = strengths[strengths > 0]
    least = repeated.mean() + _STRONG * repeated.std() if len(repeated) else 0
    for chain in largest(strengths, strengths > least, CAREFUL_PICKS).tolist():
        # The leader is the chain's commonest word, and so the one that shows best what it is about.
        holds = np.isin(np.arange(len(collection)), collection.incidence.transposed.row(chain))
        if (sentence := draft.best(np.where(holds, damped.scores, -1))) is not None and holds[sentence]:
            draft.add(sentence, damped.scores[sentence])
            damped.damp(sentence)
    select_with_damping(draft, damped)


METHOD = Method(
    "lexical-chains", "A sentence for each strong chain of related English nouns.", select, Settings
)

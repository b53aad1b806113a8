"""Methods that pick by the frequency of concepts, damped once covered: words, entities or chains."""

from dataclasses import dataclass

import numpy as np

from gistree.engine.concepts.chains import chain_leaders, chain_strengths, disambiguate, noun_senses
from gistree.engine.concepts.entities import with_entities
from gistree.engine.concepts.groups import regrouped, word_senses
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.frequency import importance, sentence_factors
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft, Selector
from gistree.engine.selection.selectors import DampedScores, select_with_damping, with_notices
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import largest

# A strong chain is this many standard deviations above the mean.
_STRONG = 2


@dataclass(frozen=True)
class SequentialSettings:
    damping: float = setting(0.5, "What a word's frequency is multiplied by once picked (α).", between=(0, 1))
    position: bool = setting(True, "Prefer sentences early in their document, unless there is a query.")
    focus: float = setting(
        2.5, "How much a close match to the query counts; 0 is the thesis.", between=(0, 20)
    )


def score_sequential(collection: Collection, query: Query | None, settings: SequentialSettings) -> Selector:
    """The thesis's system T (4.4.1)."""
    words = collection.incidence.with_values(np.ones(len(collection.incidence.values)))
    frequency = importance(collection, query)
    factors = sentence_factors(collection, query, settings.position, settings.focus)
    return lambda draft: select_with_damping(draft, DampedScores(words, frequency, factors, settings.damping))


SEQUENTIAL = Method(
    "sequential",
    "Frequent words per unit of length, damped once covered.",
    score_sequential,
    SequentialSettings,
)


def score_coreference(collection: Collection, query: Query | None, settings: SequentialSettings) -> Selector:
    notices = []
    if any(language.code != "en" for language in collection.languages):
        notices.append(Notice("english-only", "names and pronouns are resolved only in English text"))
    return with_notices(score_sequential(with_entities(collection), query, settings), notices)


COREFERENCE = Method(
    "coreference",
    "As sequential, with an entity's names and pronouns as one concept, by rules.",
    score_coreference,
    SequentialSettings,
)


def score_lexical_chains(
    collection: Collection, query: Query | None, settings: SequentialSettings
) -> Selector:
    frequency = importance(collection, query)
    notices: list[Notice] = []
    nouns = noun_senses(word_senses(collection, frequency, notices))
    leaders = chain_leaders(disambiguate(nouns, collection), len(frequency))
    strengths = chain_strengths(leaders, frequency * np.isin(np.arange(len(frequency)), list(nouns)))
    chains = regrouped(collection, leaders).incidence
    chains = chains.with_values(np.ones(len(chains.values)))
    factors = sentence_factors(collection, query, settings.position, settings.focus)
    repeated = strengths[strengths > 0]
    least = repeated.mean() + _STRONG * repeated.std() if len(repeated) else 0
    strong_chains = largest(strengths, strengths > least, CAREFUL_PICKS).tolist()

    def select(draft: Draft) -> None:
        damped = DampedScores(chains, strengths + 1, factors, settings.damping)
        for chain in strong_chains:
            # A chain's id is that of its commonest word. Pick the best sentence that has that very word.
            holds = np.isin(np.arange(len(collection)), collection.incidence.transposed.row(chain))
            sentence = draft.best(np.where(holds, damped.scores, -1))
            if sentence is not None and holds[sentence]:
                draft.add(sentence, damped.scores[sentence])
                damped.damp(sentence)
        select_with_damping(draft, damped)

    return with_notices(select, notices)


LEXICAL_CHAINS = Method(
    "lexical-chains",
    "A sentence for each strong chain of related English nouns.",
    score_lexical_chains,
    SequentialSettings,
)

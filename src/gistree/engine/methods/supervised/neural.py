"""Small neural networks that classify a sentence (Tsai et al.)."""

from dataclasses import dataclass

from gistree.engine.methods.settings import setting
from gistree.engine.methods.supervised.ranking import feature_table, ranking_method
from gistree.engine.scoring.sentence_features import opening_terms
from gistree.engine.scoring.signals import Signals
from gistree.models.file import Model
from gistree.models.sentence_networks import Network, network_odds
from gistree.text.sparse import Floats


@dataclass(frozen=True)
class Settings:
    network: Network = setting(
        "dnn", "What reads the words: their mean, a convolution, a recurrence or both."
    )


def odds(signals: Signals, settings: Settings, model: Model) -> Floats:
    documents, table = signals.collection.document_numbers, feature_table(signals, model)
    return network_odds(model, settings.network, opening_terms(signals), documents, table)


METHOD = ranking_method(
    "neural", "A small network over a sentence's words, its document's and its features.", odds, Settings
)

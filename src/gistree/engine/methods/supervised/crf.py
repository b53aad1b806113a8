"""A linear-chain conditional random field (Shen et al.)."""

from gistree.engine.methods.supervised.ranking import linear_scores, ranking_method
from gistree.engine.scoring.sentence_features import follows
from gistree.engine.scoring.signals import Signals
from gistree.models.classifiers import chain_odds
from gistree.models.file import Model
from gistree.models.network import shaped
from gistree.text.sparse import Floats


def odds(signals: Signals, settings: object, model: Model) -> Floats:
    (bond,) = shaped(model, {"bond": "I"}, I=1)
    chained = follows(signals.collection.document_numbers)
    return chain_odds(linear_scores(signals, settings, model), chained, bond.item())


METHOD = ranking_method("crf", "Labels a document's sentences together, each swayed by its neighbours.", odds)

"""A Gaussian mixture for each class (Murray et al.)."""

from gistree.engine.methods.supervised.ranking import feature_table, ranking_method
from gistree.engine.scoring.signals import Signals
from gistree.models.classifiers import mixture_ratio
from gistree.models.file import Model
from gistree.text.sparse import Floats


def odds(signals: Signals, settings: object, model: Model) -> Floats:
    return mixture_ratio(model, feature_table(signals, model))


METHOD = ranking_method("gmm", "The likelihood ratio of two Gaussian mixtures over sentence features.", odds)

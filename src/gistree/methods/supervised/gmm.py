"""A Gaussian mixture for each class (Murray et al.)."""

from gistree.analysis.sparse import Floats
from gistree.methods.supervised.ranking import feature_table, ranking_method
from gistree.models.classifiers import mixture_ratio
from gistree.models.file import Model
from gistree.saliency.signals import Signals


def odds(signals: Signals, settings: object, model: Model) -> Floats:
    return mixture_ratio(model, feature_table(signals, model))


METHOD = ranking_method("gmm", "The likelihood ratio of two Gaussian mixtures over sentence features.", odds)

"""A naive Bayes classifier (Kupiec et al.)."""

from gistree.analysis.sparse import Floats
from gistree.methods.supervised.ranking import feature_table, ranking_method
from gistree.models.classifiers import naive_bayes
from gistree.models.file import Model
from gistree.saliency.signals import Signals


def odds(signals: Signals, settings: object, model: Model) -> Floats:
    return naive_bayes(model, feature_table(signals, model))


METHOD = ranking_method("bayes", "A naive Bayes classifier of sentence features.", odds)

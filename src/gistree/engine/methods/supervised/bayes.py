"""A naive Bayes classifier (Kupiec et al.)."""

from gistree.engine.methods.supervised.ranking import feature_table, ranking_method
from gistree.engine.scoring.signals import Signals
from gistree.models.classifiers import naive_bayes
from gistree.models.file import Model
from gistree.text.sparse import Floats


def odds(signals: Signals, settings: object, model: Model) -> Floats:
    return naive_bayes(model, feature_table(signals, model))


METHOD = ranking_method("bayes", "A naive Bayes classifier of sentence features.", odds)

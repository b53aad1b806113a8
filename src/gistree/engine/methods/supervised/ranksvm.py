"""A ranking support vector machine (Joachims)."""

from gistree.engine.methods.supervised.ranking import linear_scores, ranking_method

METHOD = ranking_method(
    "ranksvm", "A linear ranker, trained on pairs of a summary sentence and another.", linear_scores
)

"""A linear support vector machine (Hirao et al.)."""

from gistree.engine.methods.supervised.ranking import linear_scores, ranking_method

METHOD = ranking_method(
    "svm", "Sentences furthest on the summary's side of a trained hyperplane.", linear_scores
)

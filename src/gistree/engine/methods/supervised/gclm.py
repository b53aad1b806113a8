"""The global conditional log-linear model (Roark et al.)."""

from gistree.engine.methods.supervised.ranking import linear_scores, ranking_method

METHOD = ranking_method(
    "gclm", "A linear ranker, trained to make summary sentences likely among all.", linear_scores
)

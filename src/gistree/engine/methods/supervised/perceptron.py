"""An averaged ranking perceptron (Collins)."""

from gistree.engine.methods.supervised.ranking import linear_scores, ranking_method

METHOD = ranking_method("perceptron", "A linear ranker, trained on its own worst mistakes.", linear_scores)

"""All that the risk framework learns is its prior, the Bayesian classifier."""

from gistree.training.bayes import fit, sample

__all__ = ["fit", "sample"]

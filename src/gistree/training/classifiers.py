"""Trains the classifiers and rankers of sentences. Each `fit_` function gives a model's arrays."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize  # type: ignore[import-untyped, unused-ignore]
from sklearn.mixture import GaussianMixture
from sklearn.svm import LinearSVC

from gistree.models.classifiers import bins_of, chain_odds, forward_odds
from gistree.models.file import Arrays
from gistree.text.sparse import Floats, Ints
from gistree.training.samples import Pool, Samples, pooled, stacked

_BAYES_BINS = 16
_GMM_COMPONENTS, _GMM_DRAWS = 8, 20_000
# Added to each variance, in standard units: many features are 0 for whole kinds of input.
_VARIANCE_FLOOR = 2.0
_PAIRS_PER_SENTENCE, _MOST_PAIRS = 10, 100_000
_PERCEPTRON_PASSES = 30
# The perceptron compares a summary sentence with the best of this many others. The best of all the
# others is often as good as a summary sentence, and teaches nothing.
_RIVALS = 3


def fit_bayes(samples: Sequence[Samples], seed: int) -> Arrays:
    """Naive Bayes: how often each class has a feature in each of its bins."""
    pool = pooled(samples)
    table, _ = stacked(pool.tasks)
    # The edges follow the summary sentences, since the ranking matters most among them.
    edges = np.quantile(
        table[pool.labels], np.arange(1, _BAYES_BINS + 1) / _BAYES_BINS, axis=0, method="lower"
    ).T
    bins = bins_of(table, edges[:, :-1].astype(float))
    # Add-one smoothing, so that no empty bin decides alone.
    others, summary = (
        1 + np.array([np.bincount(column, pool.weights * members, _BAYES_BINS) for column in bins.T])
        for members in (~pool.labels, pool.labels)
    )
    share = np.mean([task.labels.mean() for task in pool.tasks])
    # The classes weigh the same, so the ratio of their counts is that of their likelihoods.
    evidence = np.log(summary / others).astype(np.float32)
    return {"edges": edges, "weights": evidence, "biases": np.log([share / (1 - share)])}


def fit_gmm(samples: Sequence[Samples], seed: int) -> Arrays:
    """One mixture of Gaussians for the summary sentences, and one for the others."""
    pool = pooled(samples)
    rows = pool.draw(int(np.clip(10 * len(pool.table), 200, _GMM_DRAWS)), np.random.default_rng(seed))
    classes = [_components(pool, rows[pool.labels[rows] == label], seed) for label in (False, True)]
    return {
        name: np.array([[component[part] for component in each] for each in classes], np.float32)
        for part, name in enumerate(("weights", "biases", "heights"))
    }


def _components(pool: Pool, rows: Ints, seed: int) -> list[tuple[Floats, Floats, float]]:
    mixture = GaussianMixture(_GMM_COMPONENTS, reg_covar=_VARIANCE_FLOOR, random_state=seed).fit(
        pool.table[rows]
    )
    return [
        (*pool.layer(root, -mean @ root), np.log(share) + np.log(root.diagonal()).sum())
        for share, mean, root in zip(
            mixture.weights_, mixture.means_, mixture.precisions_cholesky_, strict=True
        )
    ]


def fit_svm(samples: Sequence[Samples], seed: int) -> Arrays:
    """A linear support vector machine that tells summary sentences from the others."""
    pool = pooled(samples)
    machine = LinearSVC(C=0.1, dual=False).fit(pool.table, pool.labels, pool.weights)
    return pool.linear(machine.coef_, machine.intercept_.item())


def fit_ranksvm(samples: Sequence[Samples], seed: int) -> Arrays:
    """A ranker: a classifier of the difference between a summary sentence and another of its task."""
    pool, random = pooled(samples), np.random.default_rng(seed)
    pairs = min(_PAIRS_PER_SENTENCE * len(pool.table), _MOST_PAIRS)
    differences = []
    for rows in pool.spans:
        table, labels = pool.table[rows], pool.labels[rows]
        count = math.ceil(pairs * pool.weights[rows].sum() / len(pool.table))
        differences.append(random.choice(table[labels], count) - random.choice(table[~labels], count))
    table = np.concatenate(differences)
    # The SVM needs two classes, so every other pair is taken the other way round.
    signs = (-1) ** np.arange(len(table))
    return pool.linear(
        LinearSVC(C=0.1, dual=False, fit_intercept=False).fit(table * signs[:, None], signs).coef_
    )


def fit_perceptron(samples: Sequence[Samples], seed: int) -> Arrays:
    """An averaged perceptron. The objective in Chen's slides has no maximum, so it learns from mistakes.

    Each summary sentence that fails to beat the best of a few others pulls the weights its way.
    """
    pool, random = pooled(samples), np.random.default_rng(seed)
    spans = pool.spans
    weights, total = np.zeros(pool.table.shape[1]), np.zeros(pool.table.shape[1])
    shares = np.array([pool.weights[rows].sum() for rows in spans])
    tasks = random.choice(len(spans), _PERCEPTRON_PASSES * len(spans), p=shares / shares.sum())
    for task in tasks:
        table, labels = pool.table[spans[task]], pool.labels[spans[task]]
        summary, others = table[labels], table[random.permutation(np.flatnonzero(~labels))[:_RIVALS]]
        margins = summary - others[np.argmax(others @ weights)]
        weights += margins[margins @ weights <= 0].sum(axis=0) / len(summary)
        total += weights
    return pool.linear(total / len(tasks))


def fit_gclm(samples: Sequence[Samples], seed: int) -> Arrays:
    """The global conditional log-linear model: a softmax over each task's sentences."""
    pool = pooled(samples)
    starts, sizes = [rows.start for rows in pool.spans], [len(task.labels) for task in pool.tasks]
    wanted = pool.weights * pool.labels
    totals = np.add.reduceat(wanted, starts).repeat(sizes)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = pool.table @ weights
        log_probabilities = scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)
        return -float(wanted @ log_probabilities), (totals * np.exp(log_probabilities) - wanted) @ pool.table

    return pool.linear(_minimize_with_prior(loss, pool.table.shape[1]))


def fit_crf(samples: Sequence[Samples], seed: int) -> Arrays:
    """A linear-chain conditional random field, by maximum likelihood.

    With two labels, the four transition weights reduce to a bias and a `bond`, the bonus for two
    summary sentences in a row.
    """
    pool = pooled(samples)
    labels, follows = pool.labels, np.concatenate([task.follows for task in pool.tasks])
    together = labels & np.roll(labels, 1) & follows
    # A chain's labels have one likelihood, so all the sentences of a task weigh the same.
    weights = np.concatenate(
        [np.full(len(task.labels), task.weights[task.labels > 0][0]) for task in pool.tasks]
    )
    weights /= weights.mean()

    def loss(parameters: Floats) -> tuple[float, Floats]:
        bias, bond = parameters[-2:]
        scores = pool.table @ parameters[:-2] + bias
        forward = forward_odds(scores, follows, bond)
        probabilities = _sigmoid(chain_odds(scores, follows, bond))
        both = probabilities * _sigmoid(np.roll(forward, 1) + bond) * follows
        errors = weights * (probabilities - labels)
        value = weights @ (np.logaddexp(0, forward) - scores * labels - bond * together)
        return value, np.append(errors @ pool.table, [errors.sum(), weights @ (both - together)])

    parameters = _minimize_with_prior(loss, pool.table.shape[1] + 2)
    return {**pool.linear(parameters[:-2], parameters[-2]), "bond": parameters[-1:]}


def _sigmoid(odds: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(odds / 2)) / 2
    return probabilities


def _minimize_with_prior(loss: Callable[[Floats], tuple[float, Floats]], size: int) -> Floats:
    """The best parameters under a standard normal prior. `loss` gives its value and its gradient."""

    def penalized(parameters: Floats) -> tuple[float, Floats]:
        value, gradient = loss(parameters)
        return value + float(parameters @ parameters) / 2, gradient + parameters

    parameters: Floats = minimize(penalized, np.zeros(size), jac=True, method="L-BFGS-B", tol=1e-6).x
    return parameters

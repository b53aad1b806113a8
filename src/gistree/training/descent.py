"""Fits the log-linear models, which scikit-learn lacks."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize  # type: ignore[import-untyped, unused-ignore]

from gistree.text.sparse import Floats


def minimum(loss: Callable[[Floats], tuple[float, Floats]], size: int) -> Floats:
    """The best parameters under a standard normal prior. `loss` gives its value and its gradient."""

    def penalized(parameters: Floats) -> tuple[float, Floats]:
        value, gradient = loss(parameters)
        return value + float(parameters @ parameters) / 2, gradient + parameters

    parameters: Floats = minimize(penalized, np.zeros(size), jac=True, method="L-BFGS-B", tol=1e-6).x
    return parameters

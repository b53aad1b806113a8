"""A model's arrays as the layers of a perceptron, and as corrections for particular words.

With one layer it is linear. The corrections are needed because no feature shows that summaries drop
"said" and "today".
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistree.errors import InputError
from gistree.models.file import Arrays, Model, damaged
from gistree.text.sparse import Floats, find_sorted

# A value for each row, or one for them all.
Features = Mapping[str, NDArray[Any] | float]
Layer = tuple[NDArray[Any], NDArray[Any]]
Checksums = NDArray[np.uint32]

# The layers of this many rows fit in the processor's cache.
_ROWS_AT_ONCE = 1500


def as_table(features: Features, names: Sequence[str], rows: int) -> NDArray[np.float32]:
    columns = np.empty((len(names), rows), np.float32)
    for column, name in zip(columns, names, strict=True):
        column[:] = features[name]
    return columns.T


def as_arrays(layers: Iterable[Layer]) -> Arrays:
    return {
        f"{part}-{number}": array.astype(np.float32)
        for number, layer in enumerate(layers)
        for part, array in zip(("weights", "biases"), layer, strict=True)
    }


def table_for(model: Model, features: Features, rows: int) -> NDArray[np.float32]:
    _check_features(model, features)
    return as_table(features, model.features, rows)


def _check_features(model: Model, features: Features) -> None:
    if unknown := [name for name in model.features if name not in features]:
        raise InputError(f"{model.name}: this gistree lacks the feature {unknown[0]!r}; upgrade gistree")


def shaped(model: Model, shapes: Mapping[str, str], **sizes: int) -> list[Floats]:
    """The named arrays, checked against their shapes.

    A shape has a letter for each axis, and a letter has one size throughout. F is the number of features,
    and `sizes` fixes others.
    """
    sizes["F"] = len(model.features)
    arrays = [model.arrays.get(name, np.zeros(0)) for name in shapes]
    for array, axes in zip(arrays, shapes.values(), strict=True):
        if (
            not array.size
            or array.shape != tuple(map(sizes.setdefault, axes, array.shape))
            or array.ndim != len(axes)
        ):
            raise damaged(model.name)
    return [array.astype(float) for array in arrays]


def predict(model: Model, features: Features, rows: int, outputs: int = 1) -> Floats:
    """A column for each output. Negative values are zeroed between layers."""
    _check_features(model, features)
    (first_weights, first_biases), *layers = _layers(model, outputs)
    # A feature that is the same for every row only adds to the first layer's biases.
    varying = {name: each for name in model.features if isinstance(each := features[name], np.ndarray)}
    constants = np.array([0 if name in varying else features[name] for name in model.features], np.float32)
    first_biases = first_biases + constants @ first_weights
    first_weights = first_weights[[model.features.index(name) for name in varying]]
    results = np.empty((rows, outputs))
    for start in range(0, rows, _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        table = np.empty((len(varying), len(results[block])), np.float32)
        for number, column in enumerate(varying.values()):
            table[number] = column[block]
        values = table.T @ first_weights + first_biases
        for weights, biases in layers:
            values = np.maximum(values, 0, out=values) @ weights + biases
        results[block] = values
    return results


def _layers(model: Model, outputs: int) -> list[Layer]:
    layers, width = [], len(model.features)
    for number in range(max(1, sum(name.startswith("weights-") for name in model.arrays))):
        weights, biases = (
            model.arrays.get(f"{part}-{number}", np.zeros(0)) for part in ("weights", "biases")
        )
        if weights.shape != (width, *biases.shape) or biases.ndim != 1:
            raise damaged(model.name)
        layers.append((weights, biases))
        width = len(biases)
    if width != outputs:
        raise damaged(model.name)
    return layers


def lexicon_arrays(terms: Checksums, corrections: Floats) -> Arrays:
    """The terms are sorted, and the first is 0, which stands for all that have no correction."""
    return {"terms": terms, "corrections": corrections.astype(np.float32)}


def corrections_for(model: Model, wanted: Checksums) -> Floats:
    terms, corrections = (model.arrays.get(name, np.zeros(0)) for name in ("terms", "corrections"))
    if terms.ndim != 1 or terms.shape != corrections.shape or not len(terms):
        raise damaged(model.name)
    rows, found = find_sorted(terms, wanted)
    return np.where(found, corrections[rows], 0).astype(float)

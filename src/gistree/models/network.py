"""The arrays of a model that are the layers of a perceptron. With one layer it is linear."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistree.errors import InputError
from gistree.models.file import Arrays, Model, damaged
from gistree.text.sparse import Floats

# A value for each row, or one for them all.
Features = Mapping[str, NDArray[Any] | float]
Layer = tuple[NDArray[Any], NDArray[Any]]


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
    if unknown := [name for name in model.features if name not in features]:
        raise InputError(f"{model.name}: this gistree lacks the feature {unknown[0]!r}; upgrade gistree")
    return as_table(features, model.features, rows)


def shaped(model: Model, shapes: Mapping[str, str], **sizes: int) -> list[Floats]:
    """The named arrays. A shape has a letter an axis, of one size throughout; F is for the features."""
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
    values = table_for(model, features, rows)
    for number, (weights, biases) in enumerate(_layers(model, outputs)):
        values = (values.clip(min=0) if number else values) @ weights + biases
    return values.astype(float)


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

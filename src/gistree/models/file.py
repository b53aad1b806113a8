"""A trained model, and its file: numpy's zip of plain arrays, which can hold no code."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistree.errors import InputError, OptionError

FORMAT = 1
FOLDER = Path(__file__).with_name("data")
_MOST_MEGABYTES = 200

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Model:
    method: str
    # In the order of the arrays' columns. They are looked up by name, so old files outlive new features.
    features: tuple[str, ...]
    arrays: Arrays
    name: str = "the model"

    def network(self, name: str = "") -> "Model":
        """One of the file's networks. The features and arrays of any but the first start with `name/`."""
        features = tuple(each.rpartition("/")[2] for each in self.features if each.rpartition("/")[0] == name)
        arrays = {
            key.rpartition("/")[2]: array
            for key, array in self.arrays.items()
            if key.rpartition("/")[0] == name
        }
        return Model(self.method, features, arrays, self.name)

    def to_bytes(self) -> bytes:
        header: dict[str, Any] = {"format": FORMAT, "method": self.method, "features": self.features}
        file = io.BytesIO()
        np.savez(file, **{**header, **self.arrays})
        return file.getvalue()


ModelSource = str | os.PathLike[str] | Model


def damaged(name: str) -> InputError:
    return InputError(f"{name}: not a gistree model, or damaged")


def load_model(path: str | os.PathLike[str]) -> Model:
    if not isinstance(path, str | os.PathLike):
        raise OptionError(f"a model is the path of a file from `gistree train`, not {type(path).__name__}")
    name = os.fspath(path)
    try:
        with Path(path).open("rb") as file:
            arrays = _read_arrays(file, name)
    except OSError as error:
        raise InputError(f"{name}: {str(error.strerror).lower()}") from None
    version, method, features = (arrays.pop(key, np.zeros(0)) for key in ("format", "method", "features"))
    if version.shape or version.dtype.kind != "i" or version < 1:
        raise damaged(name)
    if version > FORMAT:
        raise InputError(f"{name}: model format {version} is newer than this gistree reads; upgrade gistree")
    is_named = method.dtype.kind == features.dtype.kind == "U" and (method.ndim, features.ndim) == (0, 1)
    if not is_named or not all(
        each.dtype.kind in "iuf" and np.isfinite(each).all() for each in arrays.values()
    ):
        raise damaged(name)
    return Model(str(method), tuple(features.tolist()), arrays, name)


@cache
def shipped_model(method: str) -> Model:
    return load_model(FOLDER / f"{method}.npz")


def _read_arrays(file: io.BufferedReader, name: str) -> dict[str, NDArray[Any]]:
    try:
        with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            if (
                archive.zip
                and sum(entry.file_size for entry in archive.zip.infolist()) <= _MOST_MEGABYTES * 1e6
            ):
                return {key: np.asarray(archive[key]) for key in archive.files}
    except Exception:  # zipfile, zlib and numpy each have several errors for a damaged file.
        raise damaged(name) from None
    raise InputError(f"{name}: a model may hold at most {_MOST_MEGABYTES} MB")

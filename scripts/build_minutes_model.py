"""Rebuilds the weights that `gistree minutes` ships: build_minutes_model.py FOLDER_OF_CORPORA."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))

from minutes import examples

from gistree.models.file import FOLDER
from gistree.training.minutes import fit

if __name__ == "__main__":
    (FOLDER / "minutes.npz").write_bytes(fit(list(examples(Path(sys.argv[1])).values())).to_bytes())

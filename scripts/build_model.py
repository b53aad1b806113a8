"""Rebuilds the shipped models: build_model.py FOLDER_OF_CORPORA [METHOD...]."""

import sys
from functools import partial
from pathlib import Path

from corpora import TRAINING, load
from tqdm import tqdm

import gistree
from gistree.models.file import FOLDER


def main(folder: Path, methods: list[str]) -> None:
    corpora = [load(folder, corpus) for corpus in TRAINING]
    for method in methods or ["learned", "word-saliency"]:
        training = gistree.train(*corpora, method=method, folds=0, progress=partial(tqdm, disable=None))
        training.save(FOLDER / f"{method}.npz")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

"""Rebuilds the shipped models: build_model.py FOLDER_OF_CORPORA [METHOD...]."""

import sys
from functools import partial
from pathlib import Path

from corpora import load, training_corpora
from tqdm import tqdm

from gistree.engine.methods import get_method, method_names
from gistree.evaluation.cases import make_cases
from gistree.models.file import FOLDER
from gistree.readers.file import ReadOptions
from gistree.training.fitting import Trainer, sharing_samples


def main(folder: Path, methods: list[str]) -> None:
    for group in sharing_samples(methods or [name for name in method_names() if get_method(name).trainable]):
        files = [make_cases(load(folder, corpus), {}, ReadOptions()) for corpus in training_corpora(group[0])]
        trainer = Trainer(files, group[0], get_method(group[0]).settings(), 0, partial(tqdm, disable=None))
        for method in group:
            (FOLDER / f"{method}.npz").write_bytes(trainer.fit(method=method).to_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

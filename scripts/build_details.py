"""Rebuilds the model of which sentence details which: build_details.py FOLDER_OF_CORPORA.

A paragraph's later sentences count as details of its first. Against them stand sentences of other
paragraphs nearby, and each true pair turned round. It prints how well held-out documents are told apart.
"""

import sys
from pathlib import Path

import numpy as np
from corpora import LONG_DOCUMENTS, load
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier

from gistree.engine.scoring.details import pair_features
from gistree.evaluation.cases import make_cases
from gistree.models.file import FOLDER, Model
from gistree.models.network import as_arrays
from gistree.readers.file import ReadOptions
from gistree.text.collection import Collection
from gistree.training.samples import example_of

TASKS_A_CORPUS, SENTENCES_A_STRETCH, FALSE_PAIRS_A_TRUE_ONE = 120, 60, 3
# Every so many documents are held out.
HELD_OUT = 5


def pairs(collection: Collection, chance: np.random.Generator) -> tuple[tuple[str, ...], np.ndarray]:
    """The features' names, and a row of them for each pair, with its label last."""
    paragraphs, rows, features = collection.structure.paragraphs, [], {}
    for start in range(0, len(collection), SENTENCES_A_STRETCH):
        sentences = np.arange(start, min(start + SENTENCES_A_STRETCH, len(collection)))
        features = pair_features(collection, sentences)
        together = paragraphs.numbers[sentences] == paragraphs.numbers[sentences, None]
        opens = paragraphs.places[sentences] == 0
        true = together & opens[:, None] & ~opens
        share = FALSE_PAIRS_A_TRUE_ONE * true.sum() / max(1, (~together).sum())
        false = (~together & (chance.random(true.shape) < share)) | true.T
        rows.append(np.column_stack([table[true | false] for table in (*features.values(), true)]))
    return tuple(features), np.concatenate(rows)


def main(folder: Path) -> None:
    chance = np.random.default_rng(0)
    tasks = [task for corpus in LONG_DOCUMENTS for task in load(folder, corpus)[:TASKS_A_CORPUS]]
    found = [pairs(example_of(case).collection, chance) for case in make_cases(tasks, {}, ReadOptions())]
    held_out = np.concatenate([table for _, table in found[::HELD_OUT]])
    training = np.concatenate([table for number, (_, table) in enumerate(found) if number % HELD_OUT])
    network = MLPClassifier((16,), batch_size=512, learning_rate_init=0.005, tol=1e-3, random_state=0)
    network.fit(training[:, :-1], training[:, -1])
    predicted = network.predict_proba(held_out[:, :-1])[:, 1]
    cosines = held_out[:, found[0][0].index("cosine")]
    for name, values in ("The model", predicted), ("Cosine alone", cosines):
        print(f"{name}: area under the ROC curve {roc_auc_score(held_out[:, -1], values):.3f}")
    arrays = as_arrays(zip(network.coefs_, network.intercepts_, strict=True))
    (FOLDER / "details.npz").write_bytes(Model("details", found[0][0], arrays).to_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))

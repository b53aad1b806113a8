"""Rebuilds the two models of a reader's judgement: build_reader.py FOLDER_OF_CORPORA.

`line-labels.csv` holds the lines of long outlines, by where they start. Each is model-labelled, from the
outline alone: whether it is worth keeping, whether it is understood, and which earlier line it details.
"""

import csv
import sys
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corpora import load
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.preprocessing import StandardScaler

from gistree.batch.tasks import make_task
from gistree.engine.concepts.ngrams import find_ngrams
from gistree.engine.scoring.details import pair_features
from gistree.engine.scoring.document_features import document_features
from gistree.engine.scoring.signals import Signals
from gistree.engine.summarizer import Summarizer
from gistree.models.file import FOLDER, Model
from gistree.models.network import as_arrays, as_table
from gistree.text.collection import Collection

LABELS = Path(__file__).with_name("line-labels.csv")


class Outline(NamedTuple):
    collection: Collection
    # Each line's row of the label file, and its sentence.
    lines: list[dict[str, str]]
    sentences: np.ndarray


class Examples(NamedTuple):
    """Those from one outline."""

    names: tuple[str, ...]
    table: np.ndarray
    labels: list[bool]


def labelled_outlines(folder: Path) -> Iterator[Outline]:
    tasks_of = cache(lambda corpus: {task["id"]: task for task in load(folder, corpus)})
    with LABELS.open(newline="") as file:
        for (corpus, task), rows in groupby(csv.DictReader(file), lambda row: (row["corpus"], row["task"])):
            collection = Summarizer(make_task(tasks_of(corpus)[task], files=None).documents).collection
            at = {
                (str(unit.document), str(unit.start)): number for number, unit in enumerate(collection.units)
            }
            lines = [row for row in rows if (row["document"], row["start"]) in at]
            yield Outline(collection, lines, np.array([at[row["document"], row["start"]] for row in lines]))


def kept_lines(outline: Outline) -> Examples:
    collection = outline.collection
    features = document_features(find_ngrams(collection, None), Signals(collection, None))
    table = as_table(features, tuple(features), len(collection))[outline.sentences]
    return Examples(
        tuple(features), table, [row["worth"] == row["understood"] == "1" for row in outline.lines]
    )


def details(outline: Outline) -> Examples:
    """Each line with each one above it in its part."""
    features, lines = pair_features(outline.collection, outline.sentences), outline.lines
    parts = np.array([row["part"] for row in lines])
    parents, children = np.nonzero(np.triu(parts[:, None] == parts, 1))
    table = np.column_stack([values[parents, children] for values in features.values()])
    pairs = zip(parents, children, strict=True)
    return Examples(
        tuple(features), table, [lines[parent]["line"] == lines[child]["parent"] for parent, child in pairs]
    )


def build(name: str, examples: list[Examples]) -> None:
    scaler, model = StandardScaler(), LogisticRegression(C=0.03)
    table = scaler.fit_transform(np.concatenate([each.table for each in examples]))
    labels = [label for each in examples for label in each.labels]
    outlines = [number for number, each in enumerate(examples) for _ in each.labels]
    held_out = cross_val_predict(
        model, table, labels, groups=outlines, cv=GroupKFold(), method="predict_proba"
    )
    print(f"{name}: held out, the area under the ROC curve is {roc_auc_score(labels, held_out[:, 1]):.3f}")
    model.fit(table, labels)
    weights = model.coef_.T / scaler.scale_[:, None]
    arrays = as_arrays([(weights, model.intercept_ - scaler.mean_ @ weights)])
    (FOLDER / f"{name}.npz").write_bytes(Model(name, examples[0].names, arrays).to_bytes())


def main(folder: Path) -> None:
    outlines = list(labelled_outlines(folder))
    build("keeping", [kept_lines(each) for each in outlines if len(each.collection.documents) == 1])
    build("details", [details(each) for each in outlines])


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""The shared recipe: a model scores the table of features, and the best sentences are taken."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistree.engine.methods.method import Method, NoSettings
from gistree.engine.scoring.sentence_features import sentence_features
from gistree.engine.scoring.signals import Signals
from gistree.engine.selection.draft import Draft
from gistree.models.file import Model
from gistree.models.network import predict, table_for
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats

Scoring = Callable[[Signals, Any, Model], Floats]


def ranking_method(name: str, description: str, scores: Scoring, settings: type = NoSettings) -> Method:
    def select(
        collection: Collection, query: Query | None, draft: Draft, chosen: object, model: Model
    ) -> None:
        draft.add_by(scores(Signals(collection, query), chosen, model))

    return Method(name, description, select, settings, literal=False, trainable=True)


def feature_table(signals: Signals, model: Model) -> NDArray[np.float32]:
    return table_for(model, sentence_features(signals), len(signals.collection))


def linear_scores(signals: Signals, settings: object, model: Model) -> Floats:
    return predict(model, sentence_features(signals), len(signals.collection))[:, 0]

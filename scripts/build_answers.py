"""Rebuilds the weights that answer questions: build_answers.py FOLDER_OF_CORPORA.

It needs the `train` and `embeddings` extras. Most of its quarter of an hour goes to the cross-encoder.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from gistree.batch.tasks import make_task
from gistree.engine.preparing import prepare
from gistree.engine.scoring.answer_features import Columns, answer_features, place_features
from gistree.engine.scoring.answer_ranker import WEIGHTS_FILE, Weights, breadth_features, odds
from gistree.engine.scoring.embeddings import meaning_features, reranker_features
from gistree.evaluation.answers import AnswerKey
from gistree.models.encoder import ENGLISH, RERANKER
from gistree.text.collection import Collection
from gistree.text.query import Query, analyze_query
from gistree.text.search import index_of

Task = dict[str, Any]

QUESTIONS = tuple(
    f"{name}-dev" for name in ("qasper", "nq", "contracts", "trial-questions", "policy", "covidqa", "wikiqa")
)
MULTILINGUAL = "xquad-dev"
BROAD = ("duc2006", "qmsum-val", "squality-dev")
# Its questions were written from the answer's own words, so they would teach too much trust in words.
_MULTILINGUAL_WEIGHT = 0.1
# A corpus of so many questions has a weight of 1 for each; a larger one has less.
_USUAL_SIZE = 80


@dataclass(frozen=True)
class Example:
    corpus: str
    task: Task
    collection: Collection
    query: Query | None

    @property
    def key(self) -> AnswerKey:
        return AnswerKey(self.task.get("answers", ()), self.task.get("evidence", ()))

    @cached_property
    def answers(self) -> np.ndarray:
        return np.array([self.key.is_found([text]) for text in self.collection.texts])

    @cached_property
    def by_words(self) -> Columns:
        return answer_features(self.collection, self.query)

    @cached_property
    def by_embeddings(self) -> Columns:
        return meaning_features(self.collection, self.query, ENGLISH)

    def reranked(self, weights: Weights) -> Columns:
        chances = odds(self.by_embeddings, weights, self.query)
        return self.by_embeddings | reranker_features(self.collection, self.query, chances, RERANKER)


def load_examples(folder: Path) -> list[Example]:
    """Questions on the same documents share one collection."""
    examples, collections = [], {}
    for corpus in *QUESTIONS, MULTILINGUAL, *BROAD:
        for line in (folder / f"{corpus}.jsonl").read_bytes().splitlines():
            task = json.loads(line)
            if corpus == MULTILINGUAL:
                # Its evidence is a whole paragraph, and its measure is the short answer.
                del task["evidence"]
            key = hash(str(task["documents"]))
            if key not in collections:
                documents = make_task(task, files=None).documents
                collections[key], _ = prepare(documents, task["language"], (), max_size=100, asides=True)
            query = analyze_query(task["query"], collections[key])
            examples.append(Example(corpus, task, collections[key], query))
    return examples


def fit(examples: Sequence[Example], meaning: bool = True) -> dict[str, Weights]:
    examples = [each for each in examples if each.query and each.query.stems]
    answered = [each for each in examples if each.corpus not in BROAD and each.answers.any()]
    weights = {
        "breadth": _fit_breadth(examples),
        "words": _fit_ranker(answered, [each.by_words for each in answered]),
    }
    if meaning:
        english = [each for each in answered if each.corpus in QUESTIONS]
        weights["embeddings"] = _fit_ranker(english, [each.by_embeddings for each in english])
        weights["reranked"] = _fit_ranker(english, [each.reranked(weights["embeddings"]) for each in english])
    return weights


def _fit_breadth(examples: Sequence[Example]) -> Weights:
    """The log odds that a question is from a corpus of broad ones."""
    rows = [breadth_features(each.collection, each.query) for each in examples]
    regression = LogisticRegression(fit_intercept=False).fit(
        [list(row.values()) for row in rows], [each.corpus in BROAD for each in examples], _shares(examples)
    )
    return _named(list(rows[0]), regression.coef_[0])


def _fit_ranker(examples: Sequence[Example], features: Sequence[Columns]) -> Weights:
    """A softmax over each document's sentences, which should give much to those that hold the answer."""
    names, shares = list(features[0]), _shares(examples)
    table = np.concatenate([np.transpose([each[name] for name in names]) for each in features])
    is_answer = np.concatenate([each.answers for each in examples])
    question = np.repeat(np.arange(len(examples)), [len(each.answers) for each in examples])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        sizes = np.exp(table @ weights)
        of_all, of_answers = np.bincount(question, sizes), np.bincount(question, sizes * is_answer)
        errors = sizes * shares[question] * (1 / of_all[question] - is_answer / of_answers[question])
        return shares @ np.log(of_all / of_answers) + weights @ weights / 2, errors @ table + weights

    # To match the question in one more way must never count against a sentence.
    free = place_features(index_of(examples[0].collection))
    bounds = [(None if name in free else 0, None) for name in names]
    return _named(names, minimize(loss_and_gradient, np.zeros(len(names)), jac=True, bounds=bounds).x)


def _shares(examples: Sequence[Example]) -> np.ndarray:
    sizes = Counter(each.corpus for each in examples)
    weights = {corpus: (_USUAL_SIZE / size) ** 0.5 for corpus, size in sizes.items()}
    weights[MULTILINGUAL] = _MULTILINGUAL_WEIGHT
    return np.array([weights[each.corpus] for each in examples])


def _named(names: Sequence[str], values: np.ndarray) -> Weights:
    return {name: round(value, 2) + 0.0 for name, value in zip(names, values.tolist(), strict=True)}


if __name__ == "__main__":
    WEIGHTS_FILE.write_text(json.dumps(fit(load_examples(Path(sys.argv[1]))), indent=2) + "\n")

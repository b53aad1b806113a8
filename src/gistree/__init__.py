"""Summarize documents into a cited, general-to-specific outline of their own sentences."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistree.concept import Concept, ConceptTree
from gistree.document import Document
from gistree.errors import GistreeError, InputError, Notice, OptionError
from gistree.summary import Citation, DocumentInfo, Sentence, Summary
from gistree.version import __version__

if TYPE_CHECKING:
    from gistree.evaluation.comparison import evaluate
    from gistree.evaluation.results import Estimate, Evaluation, EvaluationRow
    from gistree.evaluation.rouge import rouge
    from gistree.evaluation.rouge.scores import RougeScores, Score
    from gistree.methods.custom import SourceSentence, register_method
    from gistree.pipeline import summarize
    from gistree.pipeline.concepts import concept_tree
    from gistree.reading import read
    from gistree.training import Training, train

__all__ = [
    "Citation",
    "Concept",
    "ConceptTree",
    "Document",
    "DocumentInfo",
    "Estimate",
    "Evaluation",
    "EvaluationRow",
    "GistreeError",
    "InputError",
    "Notice",
    "OptionError",
    "RougeScores",
    "Score",
    "Sentence",
    "SourceSentence",
    "Summary",
    "Training",
    "__version__",
    "concept_tree",
    "evaluate",
    "read",
    "register_method",
    "rouge",
    "summarize",
    "train",
]

# Imported on first use, so that `gistree --help` does not wait for numpy.
_LAZY = {
    "Estimate": "gistree.evaluation.results",
    "Evaluation": "gistree.evaluation.results",
    "EvaluationRow": "gistree.evaluation.results",
    "RougeScores": "gistree.evaluation.rouge.scores",
    "Score": "gistree.evaluation.rouge.scores",
    "SourceSentence": "gistree.methods.custom",
    "Training": "gistree.training",
    "concept_tree": "gistree.pipeline.concepts",
    "evaluate": "gistree.evaluation.comparison",
    "read": "gistree.reading",
    "register_method": "gistree.methods.custom",
    "rouge": "gistree.evaluation.rouge",
    "summarize": "gistree.pipeline",
    "train": "gistree.training",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'gistree' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__

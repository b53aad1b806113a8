"""Summarize documents into a cited, general-to-specific outline of their own sentences."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistree.budget import Budget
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
    from gistree.kinds.contrast import Comparison, Pair, compare
    from gistree.kinds.criticism import Aspect, Opinions, opinions
    from gistree.kinds.indication import Overview, overview
    from gistree.methods.custom import SourceSentence, register_method
    from gistree.pipeline import summarize
    from gistree.pipeline.concepts import concept_tree
    from gistree.pipeline.ranking import Analysis, analyze
    from gistree.reading import read
    from gistree.training import Training, train

__all__ = [
    "Analysis",
    "Aspect",
    "Budget",
    "Citation",
    "Comparison",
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
    "Opinions",
    "OptionError",
    "Overview",
    "Pair",
    "RougeScores",
    "Score",
    "Sentence",
    "SourceSentence",
    "Summary",
    "Training",
    "__version__",
    "analyze",
    "compare",
    "concept_tree",
    "evaluate",
    "opinions",
    "overview",
    "read",
    "register_method",
    "rouge",
    "summarize",
    "train",
]

# Imported on first use, so that `gistree --help` does not wait for numpy.
_LAZY = {
    name: f"gistree.{module}"
    for module, names in {
        "evaluation.comparison": "evaluate",
        "evaluation.results": "Estimate Evaluation EvaluationRow",
        "evaluation.rouge": "rouge",
        "evaluation.rouge.scores": "RougeScores Score",
        "kinds.contrast": "Comparison Pair compare",
        "kinds.criticism": "Aspect Opinions opinions",
        "kinds.indication": "Overview overview",
        "methods.custom": "SourceSentence register_method",
        "pipeline": "summarize",
        "pipeline.concepts": "concept_tree",
        "pipeline.ranking": "Analysis analyze",
        "reading": "read",
        "training": "Training train",
    }.items()
    for name in names.split()
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'gistree' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__

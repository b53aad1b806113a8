"""Summarize documents into a cited, general-to-specific outline of their own sentences."""

from importlib import import_module

from gistree.version import __version__

# Not imported from `typing`, which takes longer to load than Python takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from gistree.budget import Budget
    from gistree.document import Document
    from gistree.engine.analyze import Analysis, analyze
    from gistree.engine.concepts.tree import Concept, ConceptTree
    from gistree.engine.methods.custom import SourceSentence, register_method
    from gistree.engine.summarize import summarize
    from gistree.errors import GistreeError, InputError, Notice, OptionError
    from gistree.evaluation.evaluate import evaluate
    from gistree.evaluation.results import Estimate, Evaluation, EvaluationRow
    from gistree.evaluation.rouge import RougeScores, Score, rouge
    from gistree.readers import read
    from gistree.reports.compare import Comparison, Pair, compare
    from gistree.reports.compress import Compression, Passage, compress
    from gistree.reports.concepts import concept_tree
    from gistree.reports.minutes import minutes
    from gistree.reports.opinions import Aspect, Opinions, opinions
    from gistree.reports.overview import Overview, overview
    from gistree.reports.timeline import timeline
    from gistree.summary import Citation, DocumentInfo, Excerpt, Part, Sentence, Summary
    from gistree.training import Training, train

__all__ = [
    "Analysis",
    "Aspect",
    "Budget",
    "Citation",
    "Comparison",
    "Compression",
    "Concept",
    "ConceptTree",
    "Document",
    "DocumentInfo",
    "Estimate",
    "Evaluation",
    "EvaluationRow",
    "Excerpt",
    "GistreeError",
    "InputError",
    "Notice",
    "Opinions",
    "OptionError",
    "Overview",
    "Pair",
    "Part",
    "Passage",
    "RougeScores",
    "Score",
    "Sentence",
    "SourceSentence",
    "Summary",
    "Training",
    "__version__",
    "analyze",
    "compare",
    "compress",
    "concept_tree",
    "evaluate",
    "minutes",
    "opinions",
    "overview",
    "read",
    "register_method",
    "rouge",
    "summarize",
    "timeline",
    "train",
]

# Imported on first use, so that the command starts at once: `--help` is quick, and Ctrl-C is caught.
_LAZY = {
    name: f"gistree.{module}"
    for module, names in {
        "budget": "Budget",
        "document": "Document",
        "errors": "GistreeError InputError Notice OptionError",
        "summary": "Citation DocumentInfo Excerpt Part Sentence Summary",
        "engine.concepts.tree": "Concept ConceptTree",
        "evaluation.evaluate": "evaluate",
        "evaluation.results": "Estimate Evaluation EvaluationRow",
        "evaluation.rouge": "RougeScores Score rouge",
        "reports.compare": "Comparison Pair compare",
        "reports.compress": "Compression Passage compress",
        "reports.minutes": "minutes",
        "reports.opinions": "Aspect Opinions opinions",
        "reports.timeline": "timeline",
        "reports.overview": "Overview overview",
        "engine.methods.custom": "SourceSentence register_method",
        "engine.summarize": "summarize",
        "reports.concepts": "concept_tree",
        "engine.analyze": "Analysis analyze",
        "readers": "read",
        "training": "Training train",
    }.items()
    for name in names.split()
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'gistree' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__

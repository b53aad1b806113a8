"""The registry of methods."""

from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

from gistree.engine.methods.method import Method
from gistree.errors import InputError, OptionError, unknown
from gistree.models.file import Model, ModelSource, load_model, shipped_model

DEFAULT = "learned"

# In the order of `gistree methods`. A built-in one is `module:NAME`, and is imported on first use.
_REGISTRY: dict[str, Method | str] = {
    "learned": "learned:METHOD",
    "hierarchical": "hierarchical:HIERARCHICAL",
    "sequential": "sequential:SEQUENTIAL",
    "phrase": "hierarchical:PHRASE",
    "synset": "hierarchical:SYNSET",
    "hlda": "hlda:HLDA",
    "lexical-chains": "sequential:LEXICAL_CHAINS",
    "word-saliency": "word_saliency:WORD_SALIENCY",
    "mmr": "vector_space:MMR",
    "lexrank": "graphs:LEXRANK",
    "lead": "baselines:LEAD",
    "random": "baselines:RANDOM",
    "bm25": "baselines:BM25",
    "luhn": "baselines:LUHN",
    "sumbasic": "baselines:SUMBASIC",
    "vsm": "vector_space:VSM",
    "lsa": "vector_space:LSA",
    "textrank": "graphs:TEXTRANK",
    "mrw": "graphs:MRW",
    "ilp": "ilp:ILP",
    "ilp-concepts": "ilp:ILP_CONCEPTS",
    "submodular": "submodular:SUBMODULAR",
    "coreference": "sequential:COREFERENCE",
    "discourse": "vector_space:DISCOURSE",
    "dlm": "generative:DLM",
    "klm": "generative:KLM",
    "rnnlm": "generative:RNNLM",
    "embedding": "generative:EMBEDDING",
    "bayes": "supervised:BAYES",
    "gmm": "supervised:GMM",
    "svm": "supervised:SVM",
    "ranksvm": "supervised:RANKSVM",
    "perceptron": "supervised:PERCEPTRON",
    "gclm": "supervised:GCLM",
    "crf": "supervised:CRF",
    "neural": "supervised:NEURAL",
    "risk": "risk:RISK",
}


def method_names() -> list[str]:
    return list(_REGISTRY)


def get_method(name: str) -> Method:
    entry = _REGISTRY.get(str(name).lower())
    if entry is None:
        raise unknown("method", name, _REGISTRY)
    method: Method = resolve_name(f"{__name__}.{entry}") if isinstance(entry, str) else entry
    return method


def as_model(source: ModelSource | None) -> Model | None:
    """Loads a model from its path if need be, and refuses one for a method that this version lacks."""
    model = source if source is None or isinstance(source, Model) else load_model(source)
    if model and model.method not in _REGISTRY:
        raise InputError(f"{model.name}: this gistree lacks the method {model.method!r}; upgrade gistree")
    return model


def ready_method(name: str | None, model: ModelSource | None) -> Method:
    """The named method (or else the model's, or the default), bound to that model or to its shipped one."""
    given = as_model(model)
    method = get_method(name or (given.method if given else DEFAULT))
    if given and not (given.method == method.name and method.trainable):
        raise OptionError(f"{given.name} is a model for {given.method!r}, which {method.name!r} cannot use")
    if method.needs:
        raise InputError(f"{method.name!r} needs {method.needs}")
    if not method.trainable:
        return method
    own = given or shipped_model(method.name)
    return replace(method, score=partial(method.score, model=own))


def add_method(method: Method) -> None:
    """Register a user's method. It may replace an earlier one of theirs, as when a notebook cell is rerun."""
    if isinstance(_REGISTRY.get(method.name), str):
        raise OptionError(f"{method.name!r} is a built-in method; choose another name")
    _REGISTRY[method.name] = method

"""`gistree.evaluate`: from its arguments to a contest."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from gistree.batch.lines import Record
from gistree.document import MAX_SIZE
from gistree.engine.methods import DEFAULT
from gistree.errors import OptionError, unknown
from gistree.evaluation.contest import Contest, Progress
from gistree.evaluation.loading import Loader, Summaries
from gistree.evaluation.results import Evaluation
from gistree.evaluation.rouge.measures import parse_measures
from gistree.evaluation.rouge.scorer import Options
from gistree.evaluation.systems import method_systems
from gistree.models.file import ModelSource
from gistree.readers import PathName
from gistree.readers.file import SPEECH_MODEL, ReadOptions

_PAPERS_MEASURES = "1,2,SU4"


def evaluate(
    tasks: PathName | Iterable[Record],
    methods: str | Iterable[str] = (),
    *,
    summaries: Summaries = (),
    settings: Mapping[str, object] | None = None,
    model: ModelSource | None = None,
    limit: Mapping[str, float] | None = None,
    fill: bool = False,
    rouge: Mapping[str, Any] | None = None,
    bounds: bool = True,
    seed: int = 0,
    references: PathName | None = None,
    topics: PathName | None = None,
    encoding: str | None = None,
    max_size: float = MAX_SIZE,
    speech_model: str = SPEECH_MODEL,
    progress: Progress = iter,
) -> Evaluation:
    """Compare methods, and summaries made elsewhere, on a task file, a folder, or tasks as dicts.

    A method is `name` or `name:key=value,key=value`. `summaries` is files, or maps a row's name to a file or
    to each task's summary by id. `model` serves the rows of its method, and adds one if there is none.
    `limit`, such as `{"words": 100}`, replaces each task's own. `rouge` holds
    keywords of `gistree.rouge`. `bounds` adds the rows random, oracle and references. `progress` wraps the
    list of tasks, as `tqdm` does.
    """
    options = rouge_options(rouge or {})
    check_seed(seed)
    specs = [methods] if isinstance(methods, str) else list(methods)
    systems = method_systems(specs or ([] if summaries or model else [DEFAULT]), settings or {}, seed, model)
    loader = Loader(limit or {}, ReadOptions(encoding=encoding, max_size=max_size, speech_model=speech_model))
    cases = loader.cases(tasks, references, topics)
    given = loader.summaries(summaries, cases)

    names = [*(system.name for system in systems), *given]
    if bounds:
        floor = [] if any(system.name == "random" for system in systems) else ["random"]
        systems += method_systems(floor, {}, seed)
        names += [*floor, "oracle", "references"]
    if len(set(names)) < len(names):
        raise OptionError(f"two rows would be named {Counter(names).most_common(1)[0][0]!r}; rename one")
    contest = Contest(options, fill, max_size, seed, given, bounds)
    evaluation = contest.hold([(case, systems) for case in cases], names, progress)
    return replace(evaluation, notices=(*loader.notices, *evaluation.notices))


def check_seed(seed: object) -> None:
    if not isinstance(seed, int) or not 0 <= seed < 2**32:
        raise OptionError(f"seed must be a whole number from 0 to {2**32 - 1}, not {seed!r}")


def rouge_options(given: Mapping[str, Any]) -> Options:
    known = [each.name for each in fields(Options) if each.name not in ("words", "bytes")]
    for name in given:
        if name not in known:
            raise unknown("ROUGE option", name, known)
    return Options(**{**given, "measures": parse_measures(given.get("measures", _PAPERS_MEASURES))})

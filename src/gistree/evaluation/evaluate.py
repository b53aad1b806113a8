"""`gistree.evaluate`: loads tasks, runs several systems on each, and gathers their scores."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from gistree.batch.lines import Record, blaming
from gistree.batch.tasks import check_limit
from gistree.document import MAX_SIZE
from gistree.engine.methods import DEFAULT
from gistree.errors import InputError, Notice, OptionError, unknown
from gistree.evaluation.cases import Case, make_cases, read_cases
from gistree.evaluation.folders import FolderReader
from gistree.evaluation.judge import ComparisonJudge, Judge, Verdict
from gistree.evaluation.pairs import as_text
from gistree.evaluation.results import Evaluation
from gistree.evaluation.rouge import Options
from gistree.evaluation.rouge.measures import parse_measures
from gistree.evaluation.statistics import make_rows
from gistree.evaluation.systems import MethodSystem, Output, method_systems, read_outputs
from gistree.models.file import ModelSource
from gistree.readers import PathName
from gistree.readers.file import SPEECH_MODEL, ReadOptions
from gistree.reports.compare import Comparison
from gistree.summary import Summary

SummariesByTask = Mapping[Any, str | Summary | Comparison]
Summaries = PathName | Iterable[PathName] | Mapping[str, PathName | SummariesByTask]
Progress = Callable[[Sequence[Any]], Iterable[Any]]
# A case, and the systems to run on it. In cross-validation their models differ from case to case.
Round = tuple[Case, Sequence[MethodSystem]]
# The measures that papers usually report.
_DEFAULT_MEASURES = "1,2,SU4"


@dataclass(frozen=True)
class Loader:
    """Reads and checks the tasks and the given summaries, before any method runs."""

    limit: Mapping[str, Any]
    options: ReadOptions
    notices: list[Notice] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not isinstance(self.limit, Mapping):
            raise OptionError(f"limit is a unit and a number, such as {{'words': 100}}, not {self.limit!r}")
        check_limit(dict(self.limit))

    def cases(
        self, tasks: PathName | Iterable[Record], references: PathName | None, topics: PathName | None
    ) -> list[Case]:
        name = os.fspath(tasks) if isinstance(tasks, str | os.PathLike) else None
        limit = dict(self.limit)
        if name and Path(name).is_dir():
            reader = FolderReader(limit, self.options, self.notices)
            cases = reader.cases(Path(name), *(Path(path) if path else None for path in (references, topics)))
        elif (references or topics) and (name is None or Path(name).exists()):
            raise OptionError("references and topics go with a folder of tasks; a task file holds its own")
        elif isinstance(tasks, str | os.PathLike):
            cases = read_cases(os.fspath(tasks), limit, self.options, self.notices)
        else:
            cases = make_cases(tasks, limit, self.options)
        with blaming(name or "the tasks"):
            if not cases:
                raise InputError("no tasks were found")
            repeated, count = Counter(case.id for case in cases).most_common(1)[0]
            if count > 1:
                raise InputError(f"{count} tasks have the id {repeated!r}")
        return cases

    def summaries(self, given: Summaries, cases: Sequence[Case]) -> dict[str, dict[str, Output]]:
        """Each system's summaries, by its name and then by task."""
        if isinstance(given, str | os.PathLike):
            given = [given]
        named = given if isinstance(given, Mapping) else _named(given)
        systems = {str(name): self._outputs(each) for name, each in named.items()}
        for name, outputs in systems.items():
            # A mean over only the tasks that a system managed would flatter it.
            if missing := [case.id for case in cases if case.id not in outputs]:
                raise InputError(
                    f"{name} has no summary for {len(missing)} of {len(cases)} tasks, such as {missing[0]}"
                )
        return systems

    def _outputs(self, given: PathName | SummariesByTask) -> dict[str, Output]:
        if not isinstance(given, Mapping):
            return read_outputs(_file_name(given), self.options.encoding, self.options.max_size)
        return {
            str(task): Output.of(each)
            if isinstance(each, Summary | Comparison)
            else Output(as_text(each, "summaries"))
            for task, each in given.items()
        }


def _file_name(given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise OptionError("summaries are files, or else a mapping such as {'theirs': {task_id: text}}")
    return os.fsdecode(given)


def _named(paths: Iterable[PathName]) -> dict[str, PathName]:
    """By the file's name without its suffix, unless two files share that."""
    names = list(map(_file_name, paths))
    stems = Counter(Path(name).stem for name in names)
    return {Path(name).stem if stems[Path(name).stem] == 1 else name: name for name in names}


@dataclass(frozen=True)
class _CaseResult:
    verdicts: dict[str, Verdict]
    signature: str
    # Those about the task itself.
    notices: list[Notice]


@dataclass(frozen=True)
class Experiment:
    """Runs and scores several systems on the same cases."""

    options: Options
    fill: bool
    max_size: float
    seed: int
    # Summaries made elsewhere, by the system's name and then by task.
    given: Mapping[str, Mapping[str, Output]] = field(default_factory=dict)
    # Whether to add the rows "oracle" and "references".
    bounds: bool = False

    def run(self, rounds: Sequence[Round], names: Sequence[str], progress: Progress = iter) -> Evaluation:
        """`names` are the rows, in order."""
        first, systems = rounds[0]
        for system in systems:
            system.warm_up(first.task)
        results = {case.id: self._run_case(case, systems) for case, systems in progress(rounds)}
        figures = {
            name: {
                task: each.verdicts[name].figures for task, each in results.items() if name in each.verdicts
            }
            for name in names
        }
        return Evaluation(
            rows=make_rows(figures, self.seed),
            signatures=tuple(dict.fromkeys(each.signature for each in results.values())),
            limits=tuple(dict.fromkeys(_limit_text(case.task.limit) for case, _ in rounds)),
            fill=self.fill,
            seed=self.seed,
            notices=tuple(_notices(results)),
        )

    def _run_case(self, case: Case, systems: Sequence[MethodSystem]) -> _CaseResult:
        with blaming(f"task {case.id}"):
            outputs = {system.name: system.run(case.task, self.fill, self.max_size) for system in systems}
            judge_class = ComparisonJudge if case.answers.parts else Judge
            judge = judge_class(case, self.options)
            outputs |= {name: judge.within_limit(by_task[case.id]) for name, by_task in self.given.items()}
            if self.bounds:
                outputs["oracle"] = judge.oracle(self.fill)
            verdicts = {name: judge.verdict(output) for name, output in outputs.items()}
            if self.bounds and len(case.answers.references) > 1:
                verdicts["references"] = judge.verdict_on_references()
        return _CaseResult(verdicts, judge.scorer.signature, judge.notices)


def _limit_text(limit: Mapping[str, float | None]) -> str:
    return next((f"{size} {unit}" for unit, size in limit.items() if size), "default")


def _notices(results: Mapping[str, _CaseResult]) -> Iterator[Notice]:
    """One for each code, with its first place and how many tasks it concerns."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for task, result in results.items():
        for notice in result.notices:
            found[notice.code].setdefault(task, notice.message)
        for name, verdict in result.verdicts.items():
            for notice in verdict.notices:
                found[notice.code].setdefault(task, f"{name}: {notice.message}")
    for code, by_task in found.items():
        task, message = next(iter(by_task.items()))
        others = f" and {len(by_task) - 1:,} more" if len(by_task) > 1 else ""
        yield Notice(code, f"task {task}{others}: {message}")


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
    """Compare methods, and summaries made elsewhere, on tasks that have reference summaries.

    Args:
        tasks: A task file, a folder of tasks, or tasks as dicts.
        methods: A row for each, as `name` or `name:key=value,key=value`. The others are tested against
            the first. With no methods, summaries or model, the default method runs.
        summaries: Summaries made elsewhere: files, or a mapping from a row's name to a file or to each
            task's summary by id.
        settings: Settings for every method that has them.
        model: A trained model for the rows of its method. It adds a row if there is none.
        limit: A length such as `{"words": 100}`, in place of each task's own.
        fill: Whether summaries use the whole length, by cutting their last sentence.
        rouge: Keywords of `gistree.rouge`, but for the lengths.
        bounds: Whether to add the rows "random", "oracle" and "references".
        seed: Decides the random methods, the intervals and the tests.
        references: For a folder of tasks, the folder of their references.
        topics: For a folder of tasks, NIST's topic file, which gives the queries.
        encoding, max_size, speech_model: How files are read, as in `gistree.read`.
        progress: Wraps the list of tasks, as `tqdm` does.

    >>> task = {
    ...     "id": "flood",
    ...     "documents": [{"text": "The river flooded the town. Crews shut the bridge."}],
    ...     "references": ["The river flooded the town."],
    ... }
    >>> result = evaluate([task], ["lead"], limit={"words": 5})
    >>> result["lead"].figures["rouge-2-recall"].mean
    1.0
    """
    options = rouge_options(rouge or {})
    check_seed(seed)
    specs = [methods] if isinstance(methods, str) else list(methods)
    if not (specs or summaries or model):
        specs = [DEFAULT]
    systems = method_systems(specs, settings or {}, seed, model)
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
    experiment = Experiment(options, fill, max_size, seed, given, bounds)
    evaluation = experiment.run([(case, systems) for case in cases], names, progress)
    return replace(evaluation, notices=(*loader.notices, *evaluation.notices))


def check_seed(seed: object) -> None:
    if not isinstance(seed, int) or not 0 <= seed < 2**32:
        raise OptionError(f"seed must be a whole number from 0 to {2**32 - 1}, not {seed!r}")


def rouge_options(given: Mapping[str, Any]) -> Options:
    known = [each.name for each in fields(Options) if each.name not in ("words", "bytes")]
    for name in given:
        if name not in known:
            raise unknown("ROUGE option", name, known)
    return Options(**{**given, "measures": parse_measures(given.get("measures", _DEFAULT_MEASURES))})

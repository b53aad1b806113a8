"""Runs and scores several systems on the same tasks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from gistree.batch.lines import Record, blaming
from gistree.document import MAX_SIZE
from gistree.errors import Notice, OptionError, unknown
from gistree.evaluation.cases import Case
from gistree.evaluation.judge import Judge, Verdict
from gistree.evaluation.loading import Loader, Summaries
from gistree.evaluation.results import Evaluation
from gistree.evaluation.rouge.measures import parse_measures
from gistree.evaluation.rouge.scorer import Options
from gistree.evaluation.statistics import make_rows
from gistree.evaluation.systems import MethodSystem, Output, method_systems
from gistree.methods import DEFAULT
from gistree.reading.file import SPEECH_MODEL, ReadOptions
from gistree.reading.sources import PathName

_PAPERS_MEASURES = "1,2,SU4"


def evaluate(
    tasks: PathName | Iterable[Record],
    methods: str | Iterable[str] = (),
    *,
    summaries: Summaries = (),
    settings: Mapping[str, object] | None = None,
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
    progress: Callable[[Sequence[Any]], Iterable[Any]] = iter,
) -> Evaluation:
    """Compare methods, and summaries made elsewhere, on a task file, a folder, or tasks as dicts.

    A method is `name` or `name:key=value,key=value`. `summaries` is files, or maps a row's name to a file or
    to each task's summary by id. `limit`, such as `{"words": 100}`, replaces each task's own. `rouge` holds
    keywords of `gistree.rouge`. `bounds` adds the rows random, oracle and references. `progress` wraps the
    list of tasks, as `tqdm` does.
    """
    options = _rouge_options(rouge or {})
    if not isinstance(seed, int) or not 0 <= seed < 2**32:
        raise OptionError(f"seed must be a whole number from 0 to {2**32 - 1}, not {seed!r}")
    specs = [methods] if isinstance(methods, str) else list(methods)
    if not isinstance(limit or {}, Mapping):
        raise OptionError(f"limit is a unit and a number, such as {{'words': 100}}, not {limit!r}")
    systems = method_systems(specs or ([] if summaries else [DEFAULT]), settings or {}, seed)
    loader = Loader(
        dict(limit or {}), ReadOptions(encoding=encoding, max_size=max_size, speech_model=speech_model)
    )
    cases = loader.cases(tasks, references, topics)
    given = loader.summaries(summaries, cases)

    names = [*(system.name for system in systems), *given]
    if bounds:
        floor = [] if any(system.name == "random" for system in systems) else ["random"]
        systems += method_systems(floor, {}, seed)
        names += [*floor, "oracle", "references"]
    if len(set(names)) < len(names):
        raise OptionError(f"two rows would be named {Counter(names).most_common(1)[0][0]!r}; rename one")
    for system in systems:
        system.warm_up(cases[0].task)
    contest = _Contest(systems, given, bounds, options, fill, max_size)
    results = {case.id: contest(case) for case in progress(cases)}
    figures = {
        name: {task: each.verdicts[name].figures for task, each in results.items() if name in each.verdicts}
        for name in names
    }
    return Evaluation(
        rows=make_rows(figures, seed),
        signatures=tuple(dict.fromkeys(each.signature for each in results.values())),
        limits=tuple(dict.fromkeys(_spelt(case.task.limit) for case in cases)),
        fill=fill,
        seed=seed,
        notices=(*loader.notices, *_notices(results)),
    )


@dataclass(frozen=True)
class _Result:
    verdicts: dict[str, Verdict]
    signature: str
    # Those about the task itself.
    notices: list[Notice]


@dataclass(frozen=True)
class _Contest:
    systems: list[MethodSystem]
    given: Mapping[str, Mapping[str, Output]]
    bounds: bool
    options: Options
    fill: bool
    max_size: float

    def __call__(self, case: Case) -> _Result:
        with blaming(f"task {case.id}"):
            outputs = {
                system.name: system.run(case.task, self.fill, self.max_size) for system in self.systems
            }
            judge = Judge(case, self.options)
            outputs |= {name: judge.within_limit(by_task[case.id]) for name, by_task in self.given.items()}
            if self.bounds:
                outputs["oracle"] = judge.oracle(self.fill)
            verdicts = {name: judge.verdict(output) for name, output in outputs.items()}
            if self.bounds and len(case.answers.references) > 1:
                verdicts["references"] = judge.verdict_on_references()
        return _Result(verdicts, judge.scorer.signature, judge.notices)


def _rouge_options(given: Mapping[str, Any]) -> Options:
    known = [each.name for each in fields(Options) if each.name not in ("words", "bytes")]
    for name in given:
        if name not in known:
            raise unknown("ROUGE option", name, known)
    return Options(**{**given, "measures": parse_measures(given.get("measures", _PAPERS_MEASURES))})


def _spelt(limit: Mapping[str, float | None]) -> str:
    return next((f"{size} {unit}" for unit, size in limit.items() if size), "default")


def _notices(results: Mapping[str, _Result]) -> Iterator[Notice]:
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

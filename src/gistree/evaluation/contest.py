"""Runs and scores several systems on the same cases."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gistree.batch.lines import blaming
from gistree.errors import Notice
from gistree.evaluation.cases import Case
from gistree.evaluation.judge import Judge, Verdict
from gistree.evaluation.parts import PartsJudge
from gistree.evaluation.results import Evaluation
from gistree.evaluation.rouge.scorer import Options
from gistree.evaluation.statistics import make_rows
from gistree.evaluation.systems import MethodSystem, Output

Progress = Callable[[Sequence[Any]], Iterable[Any]]
# A case, and the systems to run on it. In cross-validation their models differ from case to case.
Round = tuple[Case, Sequence[MethodSystem]]


@dataclass(frozen=True)
class _Result:
    verdicts: dict[str, Verdict]
    signature: str
    # Those about the task itself.
    notices: list[Notice]


@dataclass(frozen=True)
class Contest:
    options: Options
    fill: bool
    max_size: float
    seed: int
    # Summaries made elsewhere, by the system's name and then by task.
    given: Mapping[str, Mapping[str, Output]] = field(default_factory=dict)
    bounds: bool = False

    def hold(self, rounds: Sequence[Round], names: Sequence[str], progress: Progress = iter) -> Evaluation:
        """`names` are the rows, in order."""
        first, systems = rounds[0]
        for system in systems:
            system.warm_up(first.task)
        results = {case.id: self._play(case, systems) for case, systems in progress(rounds)}
        figures = {
            name: {
                task: each.verdicts[name].figures for task, each in results.items() if name in each.verdicts
            }
            for name in names
        }
        return Evaluation(
            rows=make_rows(figures, self.seed),
            signatures=tuple(dict.fromkeys(each.signature for each in results.values())),
            limits=tuple(dict.fromkeys(_spelt(case.task.limit) for case, _ in rounds)),
            fill=self.fill,
            seed=self.seed,
            notices=tuple(_notices(results)),
        )

    def _play(self, case: Case, systems: Sequence[MethodSystem]) -> _Result:
        with blaming(f"task {case.id}"):
            outputs = {system.name: system.run(case.task, self.fill, self.max_size) for system in systems}
            judge = (PartsJudge if case.answers.parts else Judge)(case, self.options)
            outputs |= {name: judge.within_limit(by_task[case.id]) for name, by_task in self.given.items()}
            if self.bounds:
                outputs["oracle"] = judge.oracle(self.fill)
            verdicts = {name: judge.verdict(output) for name, output in outputs.items()}
            if self.bounds and len(case.answers.references) > 1:
                verdicts["references"] = judge.verdict_on_references()
        return _Result(verdicts, judge.scorer.signature, judge.notices)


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

"""What is compared: our methods, and summaries made elsewhere."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

from gistree.batch.lines import Record, blaming, parse_record, read_lines, record_id
from gistree.batch.tasks import Task
from gistree.document import Document, DocumentList
from gistree.engine.methods import DEFAULT, as_model, get_method
from gistree.engine.methods.settings import make_settings
from gistree.errors import InputError, Notice, OptionError, unknown
from gistree.evaluation.pairs import summary_of
from gistree.evaluation.rouge.tokenizers import split_lines
from gistree.models.file import Model, ModelSource
from gistree.reports.compare import PARTS, Comparison
from gistree.summary import Summary


@dataclass(frozen=True)
class Output:
    """One summary, a sentence a line."""

    text: str
    # The lines that were not cut to fit, where that is known. Only they are judged as sentences.
    whole: Sequence[str] | None = None
    seconds: float | None = None
    notices: tuple[Notice, ...] = ()
    # The three summaries of a comparison.
    parts: Sequence["Output"] = ()

    @classmethod
    def joining(cls, parts: Sequence["Output"], seconds: float | None = None) -> Self:
        return cls("\n".join(part.text for part in parts), seconds=seconds, parts=parts)

    @classmethod
    def of(cls, summary: Summary | Comparison, seconds: float | None = None) -> Self:
        if isinstance(summary, Comparison):
            return cls.joining([cls.of(getattr(summary, part)) for part in PARTS], seconds)
        whole = [line.text for line in summary.sentences if not line.cut]
        return cls(summary.text, whole, seconds, summary.notices)


@dataclass(frozen=True)
class MethodSystem:
    """One of our methods with its settings, under the name of its row."""

    name: str
    method: str
    settings: Mapping[str, object]
    model: Model | None = None

    def run(self, task: Task, fill: bool, max_size: float) -> Output:
        # The published methods are scored as published, without parts.
        undivided = {"parts": "none"} if self.method != DEFAULT and task.takes("parts") else {}
        start = time.process_time()
        summary = task.run(
            method=self.method,
            model=self.model,
            settings=self.settings,
            fill=fill,
            max_size=max_size,
            **undivided,
        )
        return Output.of(summary, time.process_time() - start)

    def warm_up(self, task: Task) -> None:
        """Run once untimed, so that the first row does not pay for loading modules and dictionaries."""
        opening = DocumentList([Document(task.documents[0].text[:1000])])
        self.run(replace(task, documents=opening, known=(), kind="summarize"), fill=False, max_size=1)


def method_systems(
    specs: Iterable[str], shared: Mapping[str, object], seed: int, source: ModelSource | None = None
) -> list[MethodSystem]:
    """From `name` or `name:key=value,key=value`. A method takes the shared settings that it has."""
    systems, known, specs, model = [], [], list(map(str, specs)), as_model(source)
    if model and model.method not in (spec.partition(":")[0].strip().lower() for spec in specs):
        specs.insert(0, model.method)
    shared = {str(key).lower().replace("-", "_"): value for key, value in shared.items()}
    for spec in specs:
        name, _, pairs = spec.partition(":")
        method = get_method(name.strip())
        keys = [each.name.lower() for each in fields(method.settings)]
        settings = {key: value for key, value in shared.items() if key in keys} | _own_settings(pairs)
        make_settings(method.settings, settings)
        settings_text = ",".join(f"{key}={value}" for key, value in settings.items())
        seeded = ({"seed": seed} if "seed" in keys else {}) | settings
        own_model = model if model and model.method == method.name else None
        systems.append(
            MethodSystem(f"{method.name}:{settings_text}".rstrip(":"), method.name, seeded, own_model)
        )
        known += keys
    for key in shared:
        if key not in known:
            raise unknown("setting", key, dict.fromkeys(known))
    return list({system.name: system for system in systems}.values())


def _own_settings(pairs: str) -> dict[str, object]:
    parts = [pair.partition("=") for pair in pairs.split(",") if pair.strip()]
    for key, equals, _ in parts:
        if not equals:
            raise OptionError(f"a method's settings follow it as NAME:KEY=VALUE,KEY=VALUE, not {key!r}")
    return {key.strip(): value.strip() for key, _, value in parts}


def read_outputs(name: str, encoding: str | None, max_size: float) -> dict[str, Output]:
    """Lines of `id` and `summary`, or the output of `gistree batch`."""
    outputs = {}
    for line in read_lines(name, encoding, max_size):
        with blaming(f"{name}, line {line.number}"):
            record = parse_record(line, max_size)
            task = str(record_id(record))
            if task in outputs:
                raise InputError(f"a second summary for task {task}")
            outputs[task] = _output(record)
    return outputs


def _output(record: Record) -> Output:
    if all(isinstance(record.get(part), dict) for part in PARTS):
        return Output.joining([_output(record[part]) for part in PARTS])
    lines = record["sentences"] if isinstance(record.get("sentences"), list) else []
    cut = [each.get("text") for each in lines if isinstance(each, dict) and each.get("cut")]
    text = summary_of(record)
    return Output(text, [each for each in split_lines(text) if each not in cut])

"""What the commands that read documents and print one result have in common."""

import shutil
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from gistree.cli import options
from gistree.cli.inputs import find_inputs, nothing_in
from gistree.cli.output import open_output, report_notices
from gistree.errors import Notice
from gistree.readers import read_all
from gistree.reports.rendering.reports import FORMS, render

_WIDEST = 100


class _Result(Protocol):
    @property
    def notices(self) -> tuple[Notice, ...]: ...


R = TypeVar("R", bound=_Result)


def width_for(output: str | None) -> int:
    """0, for no wrapping, unless the output is a terminal."""
    return 0 if output else min(shutil.get_terminal_size((0, 0)).columns, _WIDEST)


def show(
    make: Callable[..., R],
    render: Callable[[R], str],
    inputs: Sequence[Sequence[str]],
    choices: dict[str, Any],
) -> None:
    """`make` gets the documents of each of the inputs, and then the user's other choices."""
    output, exclude = choices.pop("output"), choices.pop("exclude")
    reading, given = options.read_options(choices), options.given(choices)
    with open_output(output) as stream:
        documents = []
        for paths in inputs:
            notices: list[Notice] = []
            documents.append(read_all(find_inputs(paths, exclude, notices, output), reading, notices))
        result = make(*documents, **given)
        notices = [notice for notice in result.notices if notice.code != "empty-input"]
        report_notices(notices)
        if len(notices) < len(result.notices):
            raise nothing_in(inputs[0])
        if text := render(result):
            stream.write(text + "\n")


def show_report(make: Callable[..., Any], inputs: Sequence[Sequence[str]], choices: dict[str, Any]) -> None:
    form, output = choices.pop("form"), choices["output"]
    form = form or options.format_of(output, FORMS, "outline")
    show(make, lambda report: render(report, form, width_for(output)), inputs, choices)

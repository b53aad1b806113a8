"""A line of JSON for each line of input."""

from collections.abc import Iterable, Mapping
from typing import Any

from gistree.cli.output import open_output
from gistree.errors import InputError
from gistree.rendering.json import json_text


def write_results(results: Iterable[Mapping[str, Any]], source: str, what: str, output: str | None) -> None:
    """All are written, and only then is an `error` among them raised."""
    from tqdm import tqdm

    done, failed, first_failure = 0, 0, ""
    with open_output(output) as stream, tqdm(results, unit=f" {what}", disable=None, leave=False) as progress:
        for result in progress:
            stream.write(json_text(result) + "\n")
            done += 1
            if "error" in result:
                failed += 1
                first_failure = first_failure or f"line {result['line']}: {result['error']}"
        if not done:
            raise InputError(f"{source}: no {what}")
    if failed:
        raise InputError(f"{source}: {failed} of {done} {what} failed; the first at {first_failure}")

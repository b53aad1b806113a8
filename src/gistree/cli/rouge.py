"""`gistree rouge`."""

from typing import Any

import click

from gistree.cli import options
from gistree.cli.output import check_not_input, open_output, report_notices
from gistree.cli.results import write_results
from gistree.errors import InputError, Notice
from gistree.readers import read
from gistree.readers.decoding import check_encoding
from gistree.reports.rendering.json import json_text


@click.command()
@click.argument("paths", metavar="SUMMARY REFERENCE...", nargs=-1)
@click.option("--pairs", metavar="FILE.jsonl", help="Score lines of id, summary and references instead.")
@options.rouge("1,2,3,4,L,W-1.2,SU4")
@click.option("--words", type=int, metavar="N", help="Score only the first N words of each text.")
@click.option("--bytes", type=int, metavar="N", help="Score only the first N bytes of each text.")
@options.encoding
@options.max_size
@click.option(
    "--format", "form", type=options.choice("text", "json"), help="Default: text, or json for -o FILE.json."
)
@options.output
def rouge(
    paths: tuple[str, ...],
    pairs: str | None,
    measures: tuple[str, ...],
    encoding: str | None,
    max_size: float,
    form: str | None,
    output: str | None,
    **choices: Any,
) -> None:
    """Score a summary file against reference files, a sentence a line.

    The defaults are those of NIST's evaluations. With --pairs, text gives the means and JSON a line a pair.
    """
    from gistree.batch.lines import read_lines
    from gistree.evaluation.pairs import mean_scores, pair_result
    from gistree.evaluation.rouge import Options, Scorer
    from gistree.evaluation.rouge.measures import parse_measures

    if len(paths) < 2 if pairs is None else paths:
        raise click.UsageError("give a summary and at least one reference, or else --pairs")
    chosen = Options(measures=parse_measures(measures), **choices)
    check_encoding(encoding)
    as_json = (form or options.format_of(output, ["json"], "text")) == "json"
    if pairs is None:
        summary, references = (
            read(some, encoding=encoding, max_size=max_size) for some in (paths[:1], paths[1:])
        )
        check_not_input(output, [each.id for each in summary + references])
        if len(summary) != 1:
            raise click.UsageError(f"{paths[0]} holds {len(summary)} documents; name one summary")
        if empty := [each.id for each in references if not each.text.strip()]:
            raise InputError(f"{empty[0]}: the reference is empty")
        report_notices(references.notices)
        scores = Scorer([each.text for each in references], chosen).score(summary[0].text)
    else:
        check_not_input(output, [pairs])
        lines = read_lines(pairs, encoding, max_size)
        if as_json:
            notices: dict[str, Notice] = {}
            results = (pair_result(line, chosen, max_size, notices) for line in lines)
            write_results(results, pairs, "pairs", output)
            report_notices(list(notices.values()))
            return
        scores = mean_scores(lines, pairs, chosen, max_size)
    report_notices(scores.notices)
    with open_output(output) as stream:
        stream.write((json_text(scores.to_dict()) if as_json else str(scores)) + "\n")

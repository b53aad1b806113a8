"""`gistree rouge`, `evaluate` and `train`: the commands that work with reference summaries."""

import shutil
from contextlib import ExitStack
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

import click

from gistree.cli import options
from gistree.cli.batch import write_results
from gistree.cli.files import open_output, report_notices
from gistree.errors import InputError, Notice
from gistree.printable import printable_line
from gistree.readers import read
from gistree.readers.decoding import check_encoding
from gistree.reports.rendering import json_text


@options.command
@click.argument("paths", metavar="SUMMARY REFERENCE...", nargs=-1)
@options.input_option(
    "--pairs", metavar="FILE.jsonl", help="Score lines of id, summary and references instead."
)
@options.rouge("1,2,3,4,L,W-1.2,SU4")
@options.length_option("--words", type=int, metavar="N", help="Score only the first N words of each text.")
@options.length_option("--bytes", type=int, metavar="N", help="Score only the first N bytes of each text.")
@options.encoding
@options.max_size
@options.output_option(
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

    if (pairs is None and len(paths) < 2) or (pairs is not None and paths):
        raise click.UsageError("give a summary and at least one reference, or else --pairs")
    chosen = Options(measures=parse_measures(measures), **choices)
    check_encoding(encoding)
    as_json = (form or options.format_of(output, ["json"], "text")) == "json"
    if pairs is None:
        summary, references = (
            read(some, encoding=encoding, max_size=max_size) for some in (paths[:1], paths[1:])
        )
        if len(summary) != 1:
            raise click.UsageError(f"{paths[0]} holds {len(summary)} documents; name one summary")
        if empty := [each.id for each in references if not each.text.strip()]:
            raise InputError(f"{empty[0]}: the reference is empty")
        report_notices(references.notices)
        scores = Scorer([each.text for each in references], chosen).score(summary[0].text)
    else:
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


_FORMATS = ("text", "markdown", "json", "csv")


@options.command
@click.argument("tasks", metavar="TASKS")
@options.method_option(
    "--method",
    "methods",
    metavar="NAME[:KEY=VALUE,...]",
    multiple=True,
    help="A row for this method. The first row is the one that the others are tested against.",
)
@options.model
@options.settings
@options.input_option(
    "--summaries", metavar="FILE.jsonl", multiple=True, help="A row for these lines of id and summary."
)
@options.method_option(
    "--bounds/--no-bounds", default=True, help="Add the rows random, oracle and references (default)."
)
@options.lengths
@options.fill
@options.input_option(
    "--references", metavar="FOLDER", help="The references for a folder of tasks, if they are apart."
)
@options.input_option("--topics", metavar="FILE", help="NIST's topic file for a folder of tasks.")
@options.rouge("1,2,SU4")
@options.rouge_option(
    "--score",
    type=options.choice("recall", "precision", "f"),
    default="recall",
    help="Which of ROUGE's to show (default: recall). JSON and CSV have all.",
)
@click.option(
    "--seed", type=int, default=0, metavar="N", help="For the intervals, the tests and the random row."
)
@options.output_option("--plot", metavar="FILE", help="Also draw the scores, as PNG, SVG or PDF.")
@options.speech_model
@options.encoding
@options.max_size
@options.form(_FORMATS)
@options.output
def evaluate(score: str, plot: str | None, form: str | None, output: str | None, **choices: Any) -> None:
    """Compare methods on a JSON Lines file of tasks, or on a folder.

    There, each task is a folder that holds documents/ and references/. A length replaces each task's own.
    """
    from tqdm import tqdm

    from gistree.evaluation import evaluate as evaluating
    from gistree.evaluation.results import draw, image_format
    from gistree.evaluation.rouge import Options

    limit = options.limit_of(choices)
    rouge = {each.name: choices.pop(each.name) for each in fields(Options) if each.name in choices}
    # Even a new file is refused there, since the next run would read it.
    for name in filter(None, [output, plot]):
        folder = Path(name).resolve().parent
        inputs = [(folder.parent, choices["tasks"]), (folder, choices["references"])]
        if any(given and place.is_relative_to(Path(given).resolve()) for place, given in inputs):
            raise InputError(f"{name} would be among the tasks' own files; write elsewhere")
    form = form or options.format_of(output, _FORMATS, "text")
    width = 0 if output else shutil.get_terminal_size((0, 0)).columns
    progress = partial(tqdm, unit=" tasks", disable=None, leave=False)
    # Both files are opened first, so that a wrong name does not cost a long run.
    with ExitStack() as files:
        picture = (image_format(plot), files.enter_context(open_output(plot))) if plot else None
        stream = files.enter_context(open_output(output))
        evaluation = evaluating.evaluate(limit=limit, rouge=rouge, progress=progress, **choices)
        report_notices(evaluation.notices)
        stream.write(evaluation.table(form, score=score, width=width) + "\n")
        if picture:
            picture[1].buffer.write(draw(evaluation, picture[0], score))


@options.command
@click.argument("tasks", metavar="TASKS...", nargs=-1, required=True)
@options.output_option("-o", "--output", metavar="MODEL", required=True, help="Write the model here.")
@options.method_option(
    "--method", metavar="NAME", help="Which to train: learned (the default), svm, crf, neural and others."
)
@options.settings
@click.option("--folds", type=int, default=4, metavar="N", help="For the report (default 4); 0 skips it.")
@click.option("--seed", type=int, default=0, metavar="N", help="For the samples, the fit and the folds.")
@options.lengths
@options.fill
@options.speech_model
@options.encoding
@options.max_size
def train(tasks: tuple[str, ...], output: str, **choices: Any) -> None:
    """Fit a method to your own documents and summaries, for --model.

    TASKS are files or folders as `gistree evaluate` takes them. Each gets a cross-validated report, to which
    a length and --fill apply.
    """
    from tqdm import tqdm

    from gistree import training

    if output == "-":
        raise click.UsageError("a model is binary; name a file for it")
    limit, progress = options.limit_of(choices), partial(tqdm, disable=None, leave=False)
    # The file is opened first, so that a wrong name does not cost a long run.
    with open_output(output) as file:
        result = training.train(*tasks, limit=limit, progress=progress, **choices)
        file.buffer.write(bytes(result))
    report_notices(
        [*result.notices, *(each for report in result.reports.values() for each in report.notices)]
    )
    for name, report in result.reports.items():
        table = report.table(width=shutil.get_terminal_size((0, 0)).columns)
        click.echo(f"{printable_line(name)}, with 'trained' cross-validated by topic:\n{table}\n")

"""`gistree summarize --clip`."""

from collections.abc import Sequence

import click

from gistree.cli.output import is_same_file
from gistree.document import Document
from gistree.errors import InputError, Notice, check_extra
from gistree.readers.file import Source
from gistree.readers.formats import RECORDING, named_format
from gistree.summary import Summary


def check_clip(name: str, sources: Sequence[Source], output: str | None, each: bool) -> None:
    """Before any recognition, which is slow."""
    if each or is_same_file(name, output):
        raise click.UsageError("--clip needs a file of its own, and does not go with --each")
    if all(named_format(source.name) is not RECORDING for source in sources):
        raise click.UsageError("--clip needs a recording among the input")
    check_extra(*RECORDING.extra)
    from gistree.readers.audio.clip import check_clip_name

    check_clip_name(name)


def audio_summary(summary: Summary, documents: Sequence[Document], name: str, notices: list[Notice]) -> bytes:
    from gistree.readers.audio.clip import clip

    stretches = [
        (recording.path, line.time, line.time_end)
        for line in summary.sentences
        if (recording := documents[line.document].recording) and line.time is not None and line.time_end
    ]
    if not stretches:
        raise InputError(f"cannot write {name}: no line of the summary comes from a recording")
    if missing := len(summary.sentences) - len(stretches):
        notices.append(Notice("partial-clip", f"{name} lacks {missing} of the lines, which have no sound"))
    return clip(stretches, name)

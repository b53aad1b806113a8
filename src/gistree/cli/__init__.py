"""The `gistree` command. Commands import the library when they run, so that `--help` is quick."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

import click

from gistree.cli.files import report
from gistree.errors import GistreeError, OptionError, unknown
from gistree.version import __version__

# What a shell reports for a program ended by Ctrl-C, and by a closed pipe.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


# The commands as `--help` groups them, each with the module that holds a function of its name.
_GROUPS = {
    "Summarize": {
        "summarize": "summarize",
        "minutes": "summarize",
        "timeline": "summarize",
        "compress": "reports",
    },
    "Look into documents": {
        "overview": "reports",
        "concepts": "reports",
        "compare": "reports",
        "opinions": "reports",
        "text": "listings",
    },
    "Run at scale, or for other programs": {"batch": "batch", "serve": "serve", "mcp": "mcp"},
    "Choose, score and train methods": {
        "methods": "listings",
        "rouge": "evaluate",
        "evaluate": "evaluate",
        "train": "evaluate",
    },
}
_COMMANDS = {name: module for group in _GROUPS.values() for name, module in group.items()}


class _Commands(click.Group):
    """Imports a command only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _COMMANDS:
            if cmd_name in ("help", "version"):
                raise OptionError(f"unknown command {cmd_name!r}; did you mean --{cmd_name}?")
            if os.path.isfile(cmd_name) or "/" in cmd_name:  # noqa: PTH113
                raise OptionError(f"a command comes first, as in: gistree summarize {cmd_name}")
            raise unknown("command", cmd_name, self.list_commands(ctx))
        command: click.Command = getattr(import_module(f"{__name__}.{_COMMANDS[cmd_name]}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each with the first paragraph of its help, which click would cut short."""
        helps = {name: self.get_command(ctx, name).help or "" for name in _COMMANDS}
        width = max(map(len, _COMMANDS))
        for heading, names in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), helps[name].partition("\n\n")[0]) for name in names])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gistree")
def gistree() -> None:
    """Summarize documents into a cited outline of their own sentences."""


def main() -> NoReturn:
    # Our matrices are too small to gain from more BLAS threads, and starting them takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Large input makes millions of objects that stay, and by default Python looks through them all too often.
    gc.set_threshold(50_000, 1, 1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _replace_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        with gistree.make_context("gistree", sys.argv[1:] or ["--help"]) as context:
            gistree.invoke(context)
    except click.exceptions.Exit as finished:
        sys.exit(finished.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except GistreeError as error:
        _fail(str(error), 2 if isinstance(error, OptionError) else 1)
    except KeyboardInterrupt:
        _fail("interrupted", _INTERRUPTED)
    except MemoryError:
        _fail("out of memory; summarize less at once", 1)
    except OSError as error:
        # Python would otherwise try again to flush standard output as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            _fail("the output was closed before it was all written", _PIPE_CLOSED)
        _fail(f"{error.filename or 'output'}: {(error.strerror or str(error)).lower()}", 1)
    sys.exit(0)


def _replace_closed_streams() -> None:
    """Else the next file to be opened would take a closed stream's number, and get what was meant for it."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115


def _fail(message: str, status: int) -> NoReturn:
    report("error", message)
    sys.exit(status)

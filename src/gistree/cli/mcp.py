"""`gistree mcp`."""

from typing import Any

import click

from gistree.cli import options
from gistree.errors import check_extra


@options.command
@click.argument("folders", metavar="FOLDER...", nargs=-1, required=True)
@options.meaning
@options.exclude
@options.input_option("--language", metavar="CODE", help="The documents' language (default: detect each).")
@options.speech_model
@options.encoding
@options.max_size
def mcp(folders: tuple[str, ...], meaning: bool, exclude: tuple[str, ...], **choices: Any) -> None:
    """Let an agent skim, search and read these folders, and nothing else.

    This is a Model Context Protocol server on standard input and output, for a client to start.
    """
    check_extra("mcp", "mcp")
    if meaning:
        from gistree.models.encoder import EXTRA

        check_extra(*EXTRA)
    from gistree.integrations.folders import Folders

    served = Folders(folders, exclude, options.read_options(choices))
    # The SDK is slow to import, and a wrong folder should show at once.
    from gistree.integrations.mcp import make_server

    make_server(served, meaning).run()

"""`gistree serve`."""

import os
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

import click

from gistree.cli import options
from gistree.cli.files import nothing_in, report, report_notices
from gistree.document import DocumentList
from gistree.errors import Notice, check_extra
from gistree.readers import find_sources, read_all
from gistree.readers.file import ReadOptions

_COUNT, _AMOUNT = click.IntRange(1), click.FloatRange(0, min_open=True)
# With two, one slow summary leaves a worker for the rest.
_JOBS = min(4, max(2, os.cpu_count() or 1))


def _limit(flag: str, kind: Any, default: float, metavar: str, what: str) -> options.Decorator:
    return options.server_option(
        flag, type=kind, default=default, metavar=metavar, help=f"{what} (default {default})."
    )


@options.command
@click.argument("paths", metavar="[PATH...]", nargs=-1)
@options.server_option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="Default: 127.0.0.1, this machine only."
)
@_limit("--port", click.IntRange(0, 65535), 8000, "N", "0 takes any free port")
@options.server_option("--allow-host", metavar="NAME", multiple=True, help="Also answer to this host name.")
@_limit("--jobs", click.IntRange(1, 1024), _JOBS, "N", "How many worker processes to use")
@_limit("--max-requests", _COUNT, 16, "N", "Answer 503 beyond so many requests in flight")
@_limit("--max-body", _AMOUNT, 20, "MB", "Answer 413 to a larger request")
@_limit("--max-seconds", _AMOUNT, 60, "S", "Stop work that takes longer")
@_limit("--max-memory", _COUNT, 4000, "MB", "Stop work that takes more, on Linux")
@options.exclude
@options.input_option("--language", metavar="CODE", help="The language of the PATHs (default: detect each).")
@options.reading
def serve(
    paths: tuple[str, ...],
    host: str,
    port: int,
    allow_host: tuple[str, ...],
    exclude: tuple[str, ...],
    **choices: Any,
) -> None:
    """Serve the explorer, opened on any PATHs, and the HTTP API.

    The options for reading are for the PATHs; a request gives its own.
    """
    check_extra("web", "fastapi", "python_multipart", "uvicorn")
    from gistree.web.admission import Hosts, is_loopback
    from gistree.web.pool import Limits
    from gistree.web.server import Server, listen

    limits = Limits(**{each.name: choices.pop(each.name) for each in fields(Limits)})
    reading = options.read_options(choices)
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        documents, hosts = _read(paths, exclude, reading), Hosts(host, allow_host)
        if not is_loopback(address):
            report("note", "there is no authentication: anyone who reaches this port can use and read it all")
        server = Server(documents, reading.max_size, limits, hosts, on_ready=lambda: report("serving", url))
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _read(paths: tuple[str, ...], exclude: tuple[str, ...], reading: ReadOptions) -> DocumentList:
    notices: list[Notice] = []
    documents = read_all(find_sources(paths, exclude, notices), reading, notices)
    report_notices(notices)
    if paths and not any(document.text.strip() for document in documents):
        raise nothing_in(paths)
    # The language stays with them, whatever later requests add.
    return DocumentList(
        [replace(each, language=reading.language or each.language) for each in documents], notices
    )

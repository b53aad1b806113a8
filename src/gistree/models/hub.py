"""Finds any model's files, in a folder or on Hugging Face."""

import logging
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gistree.errors import OptionError

# Takes patterns of file names, and gives the folder that holds those of the files that exist.
Fetch = Callable[[list[str]], Path]

# Some models also come at another precision, as in model.fp32.safetensors.
_VARIANTS = "model.*.safetensors"


@dataclass(frozen=True)
class Hub:
    """The models of one kind. A name may end in `@` and a commit or tag, which pins the model."""

    kind: str
    example: str

    def unusable(self, name: str, why: str) -> OptionError:
        return OptionError(f"the {self.kind} model {name!r} {why}")

    def identity_of(self, name: str) -> str:
        """What a cache knows a model by. For a folder it changes with the files."""
        if folder := folder_named(name):
            files = [(file.name, file.stat()) for file in sorted(folder.iterdir()) if file.is_file()]
            return ascii(
                [folder.resolve(), *((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)]
            )
        if not re.fullmatch(r"\w[\w.-]*/[\w.-]+(?:@\w[\w.-]*)?", name):
            raise self.unusable(name, f"is neither a folder nor a Hugging Face name, such as {self.example}")
        return name

    def files_of(self, name: str, gather: Callable[[Fetch], Path], progress: bool) -> Path:
        """What `gather` finds. The network is used only for what was not downloaded before."""
        if folder := folder_named(name):
            return gather(lambda patterns: folder)
        with _quiet_hub(bars=progress and sys.stderr.isatty()):
            with suppress(OptionError):
                return gather(partial(self._fetch, name, offline=True))
            return gather(partial(self._fetch, name, offline=False))

    def _fetch(self, name: str, patterns: list[str], offline: bool) -> Path:
        from huggingface_hub import snapshot_download

        repository, _, revision = name.partition("@")
        try:
            return Path(
                snapshot_download(
                    repository,
                    revision=revision or None,
                    allow_patterns=patterns,
                    ignore_patterns=_VARIANTS,
                    local_files_only=offline,
                )
            )
        except Exception as error:  # The hub lets its HTTP library's errors through.
            option = f" --revision {revision}" if revision else ""
            why = (
                "is not a folder and could not be downloaded; check the name and the connection, or run "
                f"`hf download {repository}{option} --local-dir FOLDER` on another machine "
                "and name that folder instead"
            )
            raise self.unusable(name, why) from error


def folder_named(name: str) -> Path | None:
    with suppress(OSError, RuntimeError):
        if name and (folder := Path(name).expanduser()).is_dir():
            return folder
    return None


@contextmanager
def _quiet_hub(bars: bool) -> Iterator[None]:
    from huggingface_hub.utils.tqdm import (
        are_progress_bars_disabled,
        disable_progress_bars,
        enable_progress_bars,
    )

    logger = logging.getLogger("huggingface_hub")
    with warnings.catch_warnings(action="ignore"), ExitStack() as restore:
        restore.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        if not bars and not are_progress_bars_disabled():
            restore.callback(enable_progress_bars)
            disable_progress_bars()
        yield

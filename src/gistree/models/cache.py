"""Where transcripts and converted models are kept. A cache that cannot be written only costs time."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# Raise it with any change to what is kept, or to how that is computed.
_VERSION = 1


def entry_for(kind: str, *key: object) -> Path:
    return _folder() / kind / f"v{_VERSION}-{hashlib.sha256(ascii(key).encode()).hexdigest()[:32]}"


@contextmanager
def drafting(entry: Path) -> Iterator[Path]:
    """A path to make a file or folder at, which then becomes the entry in one step."""
    try:
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix=".draft-", dir=entry.parent, ignore_cleanup_errors=True)
    except OSError:
        scratch = TemporaryDirectory(ignore_cleanup_errors=True)
    with scratch as folder:
        draft = Path(folder, entry.name)
        yield draft
        with suppress(OSError):
            # Only a file is replaced by renaming; a damaged folder has to go first.
            shutil.rmtree(entry, ignore_errors=True)
            draft.replace(entry)


def _folder() -> Path:
    if own := os.environ.get("GISTREE_CACHE"):
        return Path(own).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gistree")

"""From what the user names to the files to read, in an order that no file system changes."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

from gistree.errors import InputError, Notice
from gistree.readers.formats import why_skipped, why_unreadable
from gistree.readers.source import Source, cause_of

PathName = str | os.PathLike[str]


def find_sources(
    paths: PathName | Iterable[PathName], exclude: str | Iterable[str], notices: list[Notice]
) -> list[Source]:
    finder = _Finder([exclude] if isinstance(exclude, str) else list(exclude), notices)
    names = [paths] if isinstance(paths, str | os.PathLike) else paths
    distinct = dict.fromkeys(os.fspath(name) for name in names)
    return [source for name in distinct for source in finder.expand(name)]


class _Finder:
    def __init__(self, exclude: list[str], notices: list[Notice]) -> None:
        self.exclude = [Path(pattern).as_posix() for pattern in exclude]
        self.notices = notices
        # Guards against a file named twice, and against loops of links.
        self.seen: set[str] = set()

    def expand(self, name: str) -> Iterator[Source]:
        if name == "-":
            yield Source(None, named_outright=True)
        elif not name:
            raise InputError("the path is empty")
        elif os.path.lexists(name) or not re.search(r"[*?[]", name):
            yield from self._visit(Path(os.path.expanduser(name)), named_outright=True)  # noqa: PTH111
        elif matches := glob.glob(os.path.expanduser(name), recursive=True):  # noqa: PTH111, PTH207
            spelt_out = Path(name).expanduser().parents
            for match in map(Path, sorted(matches, key=_natural_order)):
                if not any(self._excludes(folder) for folder in match.parents if folder not in spelt_out):
                    yield from self._visit(match, named_outright=False)
        else:
            raise InputError(f"{name}: no file matches")

    def _visit(self, path: Path, *, named_outright: bool) -> Iterator[Source]:
        real_path = os.path.realpath(path)
        if self._excludes(path) or real_path in self.seen:
            return
        self.seen.add(real_path)
        source = Source(path, named_outright)
        try:
            size = path.stat().st_size
            if not named_outright and (cause := why_skipped(path.name)):
                source.reject(cause, self.notices)
            elif path.is_dir():
                for child in sorted(path.iterdir(), key=lambda child: _natural_order(child.name)):
                    yield from self._visit(child, named_outright=False)
            elif not named_outright and not path.is_file():
                source.reject("not a regular file", self.notices)
            elif cause := why_unreadable(path.name):
                source.reject(cause, self.notices)
            else:
                yield Source(path, named_outright, size)
        except OSError as error:
            source.reject(cause_of(error), self.notices)

    def _excludes(self, path: Path) -> bool:
        name = f"/{path.as_posix()}"
        return any(fnmatch(name, f"*/{pattern.removeprefix('**/').lstrip('/')}") for pattern in self.exclude)


def _natural_order(name: str) -> tuple[str, str]:
    """Sorts part2 before part10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name

"""Which files of a folder are whose documents, references and query."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gistree.errors import InputError, Notice
from gistree.evaluation import duc
from gistree.readers.formats import why_skipped, why_unreadable

_DOCUMENTS, _REFERENCES, _QUERY = ("documents", "docs"), ("references", "refs", "models"), ("query.txt",)


class Layout(NamedTuple):
    name: str
    documents: Path
    references: list[Path]
    query: Path | None = None
    # What may lie among the documents without being one.
    others: Sequence[Path] = ()


@dataclass(frozen=True)
class LayoutFinder:
    notices: list[Notice]

    def layouts(self, root: Path, references: Path | None) -> list[Layout]:
        references = references or _named(root, _REFERENCES)
        if references is None:
            return [_self_contained(folder) for folder in self._entries(root) if folder.is_dir()]
        whole = _task(root.resolve().name, root, [], references)
        others = {path.resolve() for path in whole.others}
        entries = [entry for entry in self._entries(whole.documents) if entry.resolve() not in others]
        answers = self._entries(references)
        if folders := [part for entry in entries if entry.is_dir() for part in _parts(entry)]:
            owned = _by_task(answers, [folder.name for folder in folders])
            return [_task(folder.name, folder, owned[folder.name], references) for folder in folders]
        if own := _by_task(answers, [whole.name])[whole.name]:
            return [whole._replace(references=own)]
        if owned := _by_task(answers, [file.stem for file in entries]):
            self._note("each document is a task, since references are named after documents")
            return [Layout(file.stem, file, owned[file.stem], whole.query) for file in entries]
        self._note(f"one task of {len(entries)} documents, since no reference is named after a document")
        return [whole._replace(references=answers)]

    def _note(self, reading: str) -> None:
        self.notices.append(Notice("assumed-layout", reading))

    def _entries(self, folder: Path) -> list[Path]:
        entries = []
        for entry in _listing(folder):
            cause = why_skipped(entry.name)
            cause = cause or (
                "empty" * (not _listing(entry)) if entry.is_dir() else why_unreadable(entry.name)
            )
            if cause:
                self.notices.append(Notice("skipped-file", f"skipped {entry}: {cause}"))
            else:
                entries.append(entry)
        return entries


def _task(name: str, folder: Path, references: list[Path], all_references: Path) -> Layout:
    query = _named(folder, _QUERY)
    others = [path for path in (all_references, _named(folder, _REFERENCES), query) if path]
    return Layout(name, _named(folder, _DOCUMENTS) or folder, references, query, others)


def _self_contained(folder: Path) -> Layout:
    references = _named(folder, _REFERENCES)
    if not references:
        raise InputError(
            f"{folder} needs the folders 'documents' and 'references'; or else give --references"
        )
    return _task(folder.name, folder, [references], references)


def _parts(folder: Path) -> list[Path]:
    """TAC keeps the tasks D0801A-A and D0801A-B inside D0801A."""
    parts = [entry for entry in _listing(folder) if entry.is_dir() and entry.name[:-1] == f"{folder.name}-"]
    return parts or [folder]


def _by_task(references: list[Path], names: list[str]) -> dict[str, list[Path]]:
    """Each goes to the task with the longest name that starts its own, as in `name.2.txt`."""
    tasks = {duc.task_key(name): name for name in names} | {name.casefold(): name for name in names}
    owned = defaultdict(list)
    for path in references:
        if name := next(filter(None, map(tasks.get, _prefixes(path.name.casefold()))), None):
            owned[name].append(path)
    return owned


def _prefixes(name: str) -> Iterator[str]:
    return (name[: end.start()] for end in reversed(list(re.finditer("[._]|$", name))))


def _named(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((entry for entry in _listing(folder) if entry.name.lower() in names), None)


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {str(error.strerror).lower()}") from None

"""Cases from folders of documents and references."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from gistree.batch.lines import blaming
from gistree.batch.tasks import Task
from gistree.document import DocumentList
from gistree.errors import InputError, Notice
from gistree.evaluation import duc
from gistree.evaluation.cases import Answers, Case
from gistree.reading import read

_DOCUMENTS, _REFERENCES = ("documents", "docs"), ("references", "refs", "models")


class _Layout(NamedTuple):
    """Where one task's parts are."""

    name: str
    documents: Path
    references: list[Path]
    query: Path | None = None


@dataclass(frozen=True)
class FolderReader:
    limit: dict[str, Any]
    encoding: str | None
    max_size: float
    notices: list[Notice]

    def cases(self, root: Path, references: Path | None, topics: Path | None) -> list[Case]:
        queries = {}
        if topics:
            markup = "\n".join(document.text for document in self._read([topics]))
            with blaming(str(topics)):
                queries = duc.topic_queries(markup)
        cases = []
        for layout in self._layouts(root, references):
            key = duc.task_key(layout.name)
            # An update task, D0703A-B, shares the topic D0703A.
            query = queries.get(key) or queries.get(duc.task_key(key.rpartition("-")[0]))
            if topics and not query:
                raise InputError(f"{topics}: no topic for task {layout.name}")
            with blaming(f"task {layout.name}"):
                cases.append(self._case(layout, query))
        return cases

    def _case(self, layout: _Layout, query: str | None) -> Case:
        paths, words = _of_one_length(layout.references, self.limit.get("words"))
        references = self._read(paths)
        texts = [each.text for each in references if each.text.strip()]
        if not texts:
            raise InputError("no references were found")
        documents = self._read([layout.documents])
        if not documents:
            raise InputError(f"no documents in {layout.documents}")
        if {Path(str(each.id)).resolve() for each in documents} & {
            Path(str(each.id)).resolve() for each in references
        }:
            raise InputError("its references are among its documents; move them to a folder of their own")
        if layout.query and not query:
            query = " ".join(self._read([layout.query])[0].text.split()) or None
        limit = self.limit or ({"words": words} if words else {})
        return Case(layout.name, Task(documents, query, None, limit), Answers(texts))

    def _read(self, paths: list[Path]) -> DocumentList:
        documents = read(paths, encoding=self.encoding, max_size=self.max_size)
        self.notices.extend(documents.notices)
        return DocumentList(documents)

    def _layouts(self, root: Path, references: Path | None) -> Iterator[_Layout]:
        documents = _entry(root, _DOCUMENTS)
        references = references or _entry(root, _REFERENCES)
        if references is None:
            yield from (_own_folder(folder) for folder in _entries(root) if folder.is_dir())
            return
        by_key = _by_task(references)
        entries = [entry for entry in _entries(documents or root) if entry.resolve() != references.resolve()]
        if folders := [entry for entry in entries if entry.is_dir()]:
            for folder in folders:
                yield _Layout(folder.name, folder, by_key[duc.task_key(folder.name)])
        elif len(entries) > 1 and any(duc.task_key(file.stem) in by_key for file in entries):
            message = "each document is a task, since references are named after documents"
            self.notices.append(Notice("task-per-file", message))
            yield from (_Layout(file.stem, file, by_key[duc.task_key(file.stem)]) for file in entries)
        else:
            yield _Layout(
                root.resolve().name, documents or root, _entries(references), _entry(root, ("query.txt",))
            )


def _own_folder(folder: Path) -> _Layout:
    documents, references = _entry(folder, _DOCUMENTS), _entry(folder, _REFERENCES)
    if not (documents and references):
        raise InputError(
            f"{folder} needs the folders 'documents' and 'references'; or else give --references"
        )
    return _Layout(folder.name, documents, [references], _entry(folder, ("query.txt",)))


def _by_task(references: Path) -> dict[str, list[Path]]:
    """A task's references are in a folder of its name, or are files such as `name.txt` and `name.2.txt`."""
    found = defaultdict(list)
    for entry in _entries(references):
        parts = entry.name.split(".")
        for count in range(len(parts) if entry.is_dir() else 1, len(parts) + 1):
            found[duc.task_key(".".join(parts[:count]))].append(entry)
    return found


def _of_one_length(references: list[Path], wanted: int | None) -> tuple[list[Path], int | None]:
    """Some years of DUC have references of several lengths in one folder."""
    by_words = defaultdict(list)
    for path in references:
        by_words[duc.model_words(path.name)].append(path)
    lengths = sorted(filter(None, by_words))
    if not lengths:
        return references, None
    if len(lengths) > 1 and wanted not in lengths:
        raise InputError(f"its references have {' or '.join(map(str, lengths))} words; choose with --words")
    words = wanted if wanted in lengths else lengths[0]
    return by_words[words], words


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX")))
    except OSError as error:
        raise InputError(f"{folder}: {str(error.strerror).lower()}") from None


def _entry(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((entry for entry in _entries(folder) if entry.name.lower() in names), None)

"""Cases from folders of documents and references, including the layouts and names of DUC and TAC."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from gistree.batch.lines import blaming
from gistree.batch.tasks import Task
from gistree.document import Document, DocumentList
from gistree.errors import InputError, Notice
from gistree.evaluation.cases import Answers, Case
from gistree.readers import find_sources, read_all
from gistree.readers.decoding import decode
from gistree.readers.file import ReadOptions, Source
from gistree.readers.formats import why_skipped, why_unreadable
from gistree.readers.sgml import content, element

# D0601.M.250.A.B: the topic, M for many documents or P for one, the words, the selector and the author.
_NIST_REFERENCE = re.compile(r"d\d+(?:-[a-z])?\.(?P<kind>[mp])\.(?P<words>\d+)\.[a-z]\.\w+", re.IGNORECASE)
_DOCUMENTS, _REFERENCES, _QUERY = ("documents", "docs"), ("references", "refs", "models"), ("query.txt",)


def _task_key(name: str) -> str:
    """What the names of a task's documents and references share. NIST's D0601A goes with D0601.M.250.A.B."""
    return re.sub(r"^(d\d{2,5})[a-z]?(?=$|-[a-z]$)", r"\1", name.casefold())


def _reference_length(name: str) -> int | None:
    """The length that a reference's name gives, if it is named as NIST's are; 0 for a single document's."""
    found = _NIST_REFERENCE.match(name)
    if not found:
        return None
    return int(found["words"]) if found["kind"].lower() == "m" else 0


def _topic_queries(markup: str) -> dict[str, str]:
    """Each topic's title and narrative, by task key."""
    queries = {}
    for topic in element("topic").finditer(markup):
        attribute = re.match(r"""<topic\s+id\s*=\s*["']?([\w-]+)""", topic[0], re.IGNORECASE)
        name = attribute[1] if attribute else content("num", topic[2])
        title, narrative = content("title", topic[2]), content("narr|narrative", topic[2])
        queries[_task_key(name)] = ". ".join(filter(None, [title.removesuffix("."), narrative]))
    if not queries:
        raise InputError("no <topic> elements; this is not one of NIST's topic files")
    return queries


class Layout(NamedTuple):
    """Where one task's documents, references and query are."""

    name: str
    documents: Path
    references: list[Path]
    query: Path | None = None
    # What may lie among the documents without being one.
    others: Sequence[Path] = ()


@dataclass(frozen=True)
class LayoutFinder:
    """Works out which files of a folder belong to which task, and notes what it assumed."""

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
            if cause := why_skipped(entry.name) or _why_unusable(entry):
                self.notices.append(Notice("skipped-file", f"skipped {entry}: {cause}"))
            else:
                entries.append(entry)
        return entries


def _why_unusable(entry: Path) -> str | None:
    if not entry.is_dir():
        return why_unreadable(entry.name)
    return None if _listing(entry) else "empty"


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
    """Each task's references. One goes to the longest task name that starts its own, as in `name.2.txt`."""
    tasks = {_task_key(name): name for name in names} | {name.casefold(): name for name in names}
    owned = defaultdict(list)
    for path in references:
        if name := next(filter(None, map(tasks.get, _prefixes(path.name.casefold()))), None):
            owned[name].append(path)
    return owned


def _prefixes(name: str) -> Iterator[str]:
    """The name cut at each dot or underscore, longest first."""
    return (name[: end.start()] for end in reversed(list(re.finditer("[._]|$", name))))


def _named(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((entry for entry in _listing(folder) if entry.name.lower() in names), None)


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {str(error.strerror).lower()}") from None


@dataclass(frozen=True)
class FolderReader:
    """Reads a folder of tasks. `limit`, unless empty, replaces the length that the references' names give."""

    limit: dict[str, Any]
    options: ReadOptions
    notices: list[Notice]

    def cases(self, root: Path, references: Path | None, topics: Path | None) -> list[Case]:
        with blaming(str(topics)):
            queries = _topic_queries(self._text(topics)) if topics else {}
        cases = []
        for layout in LayoutFinder(self.notices).layouts(root, references):
            key = _task_key(layout.name)
            # An update task, D0703A-B, shares the topic D0703A.
            query = queries.get(key) or queries.get(key.rpartition("-")[0])
            if topics and not query:
                raise InputError(f"{topics}: no topic for task {layout.name}")
            with blaming(f"task {layout.name}"):
                cases.append(self._case(layout, query))
        return cases

    def _case(self, layout: Layout, query: str | None) -> Case:
        paths, words = _of_one_length(layout.references, self.limit.get("words"))
        references = self._read(paths)
        if not references:
            raise InputError("no references were found")
        if empty := [each.id for each in references if not each.text.strip()]:
            raise InputError(f"{empty[0]}: the reference is empty")
        documents = self._read([layout.documents], layout.others)
        if not documents:
            raise InputError(f"no documents in {layout.documents}, apart from its references")
        if layout.query and not query:
            query = " ".join(self._text(layout.query).split()) or None
        task = Task(DocumentList(documents), query, None, self.limit or ({"words": words} if words else {}))
        return Case(layout.name, task, Answers([each.text for each in references]))

    def _read(self, paths: list[Path], leaving_out: Iterable[Path] = ()) -> list[Document]:
        others = [path.resolve() for path in leaving_out]
        sources = [
            source
            for source in find_sources(paths, (), self.notices)
            if not any(map(Path(source.name).resolve().is_relative_to, others))
        ]
        return read_all(sources, self.options, self.notices)

    def _text(self, path: Path) -> str:
        return decode(Source(path, named_outright=True).read(self.options.max_size), self.options.encoding)


def _of_one_length(references: list[Path], wanted: int | None) -> tuple[list[Path], int | None]:
    """Some years of DUC have references of several lengths in one folder."""
    by_words = defaultdict(list)
    for path in references:
        by_words[_reference_length(path.name)].append(path)
    lengths = sorted(filter(None, by_words))
    if not lengths:
        return references, None
    if len(lengths) > 1 and wanted not in lengths:
        raise InputError(f"its references have {' or '.join(map(str, lengths))} words; choose with --words")
    words = wanted if wanted in lengths else lengths[0]
    return by_words[words], words

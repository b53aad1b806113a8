"""Cases from folders of documents and references."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gistree.batch.lines import blaming
from gistree.batch.tasks import Task
from gistree.document import Document, DocumentList
from gistree.errors import InputError, Notice
from gistree.evaluation import duc
from gistree.evaluation.cases import Answers, Case
from gistree.evaluation.layouts import Layout, LayoutFinder
from gistree.readers import find_sources, read_all
from gistree.readers.decoding import decode
from gistree.readers.file import ReadOptions, Source


@dataclass(frozen=True)
class FolderReader:
    limit: dict[str, Any]
    options: ReadOptions
    notices: list[Notice]

    def cases(self, root: Path, references: Path | None, topics: Path | None) -> list[Case]:
        with blaming(str(topics)):
            queries = duc.topic_queries(self._text(topics)) if topics else {}
        cases = []
        for layout in LayoutFinder(self.notices).layouts(root, references):
            key = duc.task_key(layout.name)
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
        by_words[duc.model_words(path.name)].append(path)
    lengths = sorted(filter(None, by_words))
    if not lengths:
        return references, None
    if len(lengths) > 1 and wanted not in lengths:
        raise InputError(f"its references have {' or '.join(map(str, lengths))} words; choose with --words")
    words = wanted if wanted in lengths else lengths[0]
    return by_words[words], words

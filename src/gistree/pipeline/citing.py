"""From picks to the public types, with their sources."""

import re
from collections.abc import Sequence
from itertools import islice

from gistree.analysis.collection import Collection
from gistree.analysis.places import place_of
from gistree.analysis.units import Unit
from gistree.selection.draft import Pick
from gistree.summary import Citation, DocumentInfo, Sentence


def document_infos(collection: Collection) -> tuple[DocumentInfo, ...]:
    return tuple(
        DocumentInfo(
            source=_source(collection, number),
            title=document.title,
            date=document.date,
            language=collection.languages[number].code,
            author=document.author,
            group=document.group,
        )
        for number, document in enumerate(collection.documents)
    )


def cited_sentences(
    collection: Collection, picks: Sequence[Pick], lines: Sequence[tuple[Pick, str]]
) -> tuple[Sentence, ...]:
    ranks = {pick.sentence: rank for rank, pick in enumerate(picks, 1)}
    return tuple(_sentence(collection, pick, number, ranks[pick.sentence]) for pick, number in lines)


def _sentence(collection: Collection, pick: Pick, number: str, rank: int) -> Sentence:
    text, unit = collection.texts[pick.sentence][: pick.cut], collection.units[pick.sentence]
    repeats = collection.repeats.get(pick.sentence, [])
    if pick.cut:
        document = collection.documents[unit.document]
        visible = re.compile(r"\S").finditer(document.text, unit.start)
        end = next(islice(visible, len(text) - text.count(" ") - 1, None)).end()
        unit = unit._replace(end=end, place=place_of(document, unit.start, end))
    return Sentence(
        **vars(_citation(collection, unit)),
        text=text,
        number=number,
        parent=number.rpartition(".")[0] or None,
        rank=rank,
        score=round(pick.score, 6) + 0.0,
        section=unit.section,
        confidence=unit.place.confidence,
        acoustics=unit.place.acoustics,
        cut=pick.cut is not None,
        also=tuple(_citation(collection, repeat) for repeat in repeats),
    )


def _citation(collection: Collection, unit: Unit) -> Citation:
    return Citation(
        document=unit.document,
        source=_source(collection, unit.document),
        start=unit.start,
        end=unit.end,
        line=unit.line,
        page=unit.place.page,
        speaker=unit.block.speaker,
        time=unit.place.time,
        time_end=unit.place.time_end,
    )


def _source(collection: Collection, number: int) -> str:
    name = collection.documents[number].id
    return str(number if name is None else name)

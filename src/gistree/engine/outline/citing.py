"""From picks to the public types, with their sources."""

from collections.abc import Sequence

from gistree.engine.outline.tree import Line
from gistree.engine.retellings import Retellings
from gistree.engine.scoring.details import ties
from gistree.engine.selection.known import Known
from gistree.errors import OptionError
from gistree.summary import Citation, DocumentInfo, Excerpt, Sentence
from gistree.text.collection import Collection
from gistree.text.spelling import spell
from gistree.text.tidy import tidy
from gistree.text.units import Unit, cut_short
from gistree.text.when import when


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


def sentences_of(lines: Sequence[Sentence], collection: Collection) -> list[int]:
    """From a summary's lines back to the collection's sentences."""
    places = {(unit.document, unit.start): sentence for sentence, unit in enumerate(collection.units)}
    found = [places.get((line.document, line.start), -1) for line in lines]
    if not all(
        each >= 0 and collection.texts[each].startswith(line.text)
        for each, line in zip(found, lines, strict=True)
    ):
        raise OptionError("that summary is of other documents")
    return found


def cited_sentence(collection: Collection, line: Line, retellings: Retellings, known: Known) -> Sentence:
    pick, parent = line.pick, line.parent
    text, unit = collection.texts[pick.sentence][: pick.cut], collection.units[pick.sentence]
    earlier = known.versions.get(pick.sentence)
    shared = ties(collection, pick.sentence, parent.pick.sentence) if parent else ()
    date = when(collection, collection.texts[pick.sentence], unit)
    if pick.cut:
        unit = cut_short(unit, text, collection.documents[unit.document])
    return Sentence(
        **vars(citation(collection, unit)),
        text=text,
        tidy=tidied(collection, text, unit),
        number=line.number,
        parent=parent.number if parent else None,
        part=line.part,
        rank=line.rank,
        score=round(pick.score, 6) + 0.0,
        concepts=tuple(each for terms in pick.reasons for each in spell(terms, pick.sentence, collection)),
        ties=tuple(spell([concept], pick.sentence, collection)[0] for concept in shared),
        headings=tuple(heading.text for heading in unit.headings),
        section=unit.section,
        cells=() if pick.cut else unit.cells,
        confidence=unit.place.confidence,
        acoustics=unit.place.acoustics,
        cut=pick.cut is not None,
        when=date,
        also=tuple(citation(collection, repeat) for repeat in retellings.other_places(pick.sentence)),
        differs=tuple(excerpt(collection, *conflict) for conflict in retellings.conflicts(pick.sentence)),
        was=None if earlier is None else excerpt(known.earlier, earlier),
    )


def tidied(collection: Collection, text: str, unit: Unit) -> str | None:
    if unit.block.kind in ("code", "table"):
        return None
    language, document = collection.languages[unit.document], collection.documents[unit.document]
    shorter = tidy(text, language, spoken=unit.block.is_spoken, document=document.text)
    return None if shorter == text else shorter


def citation(collection: Collection, unit: Unit) -> Citation:
    return Citation(
        document=unit.document,
        source=_source(collection, unit.document),
        start=unit.start,
        end=unit.end,
        spans=unit.spans,
        line=unit.line,
        page=unit.place.page,
        speaker=unit.block.speaker,
        time=unit.place.time,
        time_end=unit.place.time_end,
        metadata=collection.documents[unit.document].metadata,
    )


def excerpt(collection: Collection, sentence: int, figure: str | None = None) -> Excerpt:
    place = citation(collection, collection.units[sentence])
    return Excerpt(**vars(place), text=collection.texts[sentence], figure=figure)


def _source(collection: Collection, number: int) -> str:
    name = collection.documents[number].id
    return str(number if name is None else name)

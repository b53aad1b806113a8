"""What reviews praise and what they fault."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gistree.document import MAX_SIZE
from gistree.engine.preparing import Documents
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.scoring.vectors import cosines_with_sum, unit_vectors
from gistree.engine.selection.draft import Pick
from gistree.engine.summarizer import Summarizer
from gistree.errors import InputError, Notice, check_count, check_extra
from gistree.reports.aspects import Chooser, find_aspects
from gistree.reports.report import Item, Report, Section
from gistree.reports.sentiment import EXTRA, polarity, valence
from gistree.summary import Sentence, sentence_dict
from gistree.text.sparse import Floats, Ints

# A weaker valence is no opinion.
_OPINION = 0.22
_MOST_READ = 2000


@dataclass(frozen=True, kw_only=True)
class Aspect:
    """How many sentences are for it and against it, and a typical one of each."""

    label: str
    positive: int
    negative: int
    praise: Sentence | None
    fault: Sentence | None


@dataclass(frozen=True, kw_only=True)
class Opinions(Report):
    aspects: tuple[Aspect, ...]
    notices: tuple[Notice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        aspects = [
            vars(each)
            | {
                "praise": each.praise and sentence_dict(each.praise),
                "fault": each.fault and sentence_dict(each.fault),
            }
            for each in self.aspects
        ]
        return {"notices": list(map(asdict, self.notices)), "aspects": aspects}

    def _sections(self) -> Iterator[Section]:
        for each in self.aspects:
            items = [Item(sign, line) for sign, line in [("+", each.praise), ("−", each.fault)] if line]
            yield Section(f"{each.label}: {each.positive:,} for, {each.negative:,} against", items)


def opinions(
    documents: Documents,
    *,
    query: str | None = None,
    top: int = 8,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Opinions:
    """The `top` aspects on which English reviews hold the most opinions. It needs the `sentiment` extra."""
    check_count("top", top)
    check_extra(*EXTRA)
    summarizer = Summarizer(
        documents, query=query, language=language, stop_words=stop_words, max_size=max_size
    )
    notices = summarizer.notices
    if not summarizer.has_content:
        return Opinions(aspects=(), notices=tuple(notices))
    if others := ", ".join(sorted({each.code for each in summarizer.collection.languages} - {"en"})):
        if summarizer.collection.main_language != "en":
            raise InputError(f"opinions are found only in English, and this text is in {others}")
        notices.append(Notice("english-only", f"opinions in {others} were not counted"))
    if len({each.group for each in summarizer.collection.documents}) > 1:
        notices.append(Notice("pooled-groups", "the reviews of all groups are counted together"))
    aspects = tuple(_Critic(summarizer).aspects(top))
    notices += [Notice("no-opinions", "no praise or blame was found")] * (not aspects)
    return Opinions(aspects=aspects, notices=tuple(notices))


class _Critic:
    def __init__(self, summarizer: Summarizer) -> None:
        self._collection, self._notices = summarizer.collection, summarizer.notices
        self._key, self._chooser = (
            KeyConcepts(self._collection, summarizer.query, "phrase", []),
            Chooser(summarizer),
        )
        self._vectors = unit_vectors(self._collection.incidence)
        self._is_shown = np.zeros(len(self._collection), bool)

    def aspects(self, top: int) -> Iterator[Aspect]:
        key = self._key
        # A name is no aspect, and nor is a word of praise or blame.
        labels = {each: key.concept(each).label for each in find_aspects(key, most_capitals=0.6).tolist()}
        judged = {each: self._judge(each) for each, label in labels.items() if not polarity(label)}
        counts = {
            each: [round(weights[sign * values >= _OPINION].sum()) for sign in (1, -1)]
            for each, (_, values, weights) in judged.items()
        }
        fewest = 2 if any(sum(each) > 2 for each in counts.values()) else 1
        held = sorted(
            (each for each in counts if sum(counts[each]) >= fewest), key=lambda each: -sum(counts[each])
        )
        for number, aspect in enumerate(held[:top], 1):
            sentences, values, _ = judged[aspect]
            picks = [self._typical(sentences, values * sign, sign) for sign in (1, -1)]
            praise, fault = (self._chooser.line(pick, number) if pick else None for pick in picks)
            positive, negative = counts[aspect]
            yield Aspect(
                label=labels[aspect], positive=positive, negative=negative, praise=praise, fault=fault
            )

    def _judge(self, aspect: int) -> tuple[Ints, Floats, Floats]:
        """Its sentences, their valences, and how many each stands for."""
        sentences, members = self._key.sentences(aspect), self._key.members(aspect)
        step = -(-len(sentences) // _MOST_READ)
        notice = Notice(
            "estimated-counts", f"counts are estimated from {_MOST_READ:,} sentences an aspect at most"
        )
        if step > 1 and notice not in self._notices:
            self._notices.append(notice)
        read = sentences[::step]
        values = np.array([valence(self._collection, each, members) for each in read.tolist()])
        return read, values, self._collection.copies[read] * len(sentences) / len(read)

    def _typical(self, sentences: Ints, strengths: Floats, sign: int) -> Pick | None:
        """Plainly on that side, short, and like the others on it."""
        on_side = strengths >= _OPINION
        sentences, strengths = sentences[on_side], strengths[on_side]
        if not len(sentences):
            return None
        vectors = self._vectors.take_rows(sentences)
        agrees = np.array(
            [sign * polarity(self._collection.texts[each]) >= _OPINION for each in sentences.tolist()]
        )
        scores = (
            cosines_with_sum(vectors, vectors, strengths) * strengths.clip(max=0.5) * np.where(agrees, 1, 0.3)
        )
        scores /= np.sqrt(self._collection.lengths[sentences].clip(min=12)) * (
            1 + 9 * self._is_shown[sentences]
        )
        pick = self._chooser.best(sentences, scores)
        self._is_shown[pick.sentence] = True
        return pick

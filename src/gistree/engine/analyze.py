"""One ranking of the sentences, of which every summary is a prefix."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from gistree.budget import Budget, one_budget
from gistree.document import MAX_SIZE
from gistree.engine.expand import DETAILS, expanded, to_depth
from gistree.engine.outline.tree import Order
from gistree.engine.parts.plans import Parts
from gistree.engine.selection.draft import Pick, Picked
from gistree.engine.summarizer import Summarizer, nothing_fits
from gistree.models.file import ModelSource
from gistree.readers.objects import Documents
from gistree.summary import Summary

# The first ranking is enough for about a thousand words. When it runs out, it is made _GROWTH times as long.
_RANKED_AT_FIRST, _GROWTH = 40, 5


class Analysis:
    """Documents that are read and ranked already, so that each further summary of them is quick.

    Get one from `gistree.analyze`. Then call `summary` for any length or question, and `expand` for detail.
    """

    def __init__(self, summarizer: Summarizer) -> None:
        self._summarizer, self._asked = summarizer, _RANKED_AT_FIRST
        self._ranking = summarizer.pick(Budget(self._asked, "sentences"))
        self._last_question: Analysis | None = None

    def summary(
        self,
        *,
        words: int | None = None,
        sentences: int | None = None,
        characters: int | None = None,
        bytes: int | None = None,
        ratio: float | None = None,
        budget: Budget | None = None,
        order: Order | None = None,
        depth: int | None = None,
        query: str | None = None,
        meaning: bool | None = None,
    ) -> Summary:
        """The longest start of the ranking that fits. It holds every shorter summary's sentences.

        A `query` or `meaning` takes the place of the one given to `analyze`. Nothing is embedded twice.
        The other arguments are those of `summarize`.
        """
        analysis = self._asking(query, meaning)
        summarizer, collection = analysis._summarizer, analysis._summarizer.collection
        budget = one_budget(
            budget, words=words, sentences=sentences, characters=characters, bytes=bytes, ratio=ratio
        )
        budget = summarizer.settled(budget)
        picks, room = [], budget.room
        for pick in analysis._ranked():
            text, length = collection.texts[pick.sentence], int(collection.lengths[pick.sentence])
            room -= budget.cost(text, length) + budget.separator
            if room < 0:
                break
            picks.append(pick)
        notices = list(analysis._ranking.notices)
        if room < 0 and not picks:
            notices.append(nothing_fits(budget))
        picked = Picked(picks, analysis._ranking.parents, notices)
        return to_depth(summarizer.outline(picked, order, budget), depth)

    def expand(self, summary: Summary, number: str, *, sentences: int = DETAILS) -> Summary:
        """A summary of these documents, with up to so many more sentences under one of its lines.

        Args:
            summary: One that this analysis gave.
            number: The line's, such as "1.2".
            sentences: The most to add.
        """
        analysis = self._last_question
        if not analysis or analysis._summarizer.question != summary.query:
            analysis = self._asking(summary.query)
        return expanded(analysis._summarizer, summary, number, sentences)

    def _asking(self, query: str | None, meaning: bool | None = None) -> "Analysis":
        """The ranking for another question. The last one is kept, for its other lengths and details."""
        own = self._summarizer
        asked = own.question if query is None else query, own.meaning if meaning is None else meaning
        for known in filter(None, (self, self._last_question)):
            if (known._summarizer.question, known._summarizer.meaning) == asked:
                return known
        self._last_question = analysis = Analysis(own.asking(*asked))
        return analysis

    def _ranked(self) -> Iterator[Pick]:
        for place in count():
            # A ranking that is shorter than was asked for has every sentence already.
            if place == len(self._ranking.picks) and place >= self._asked:
                self._rank_more()
            if place == len(self._ranking.picks):
                return
            yield self._ranking.picks[place]

    def _rank_more(self) -> None:
        """Some methods would start a longer ranking differently, so the start that is known stays."""
        self._asked *= _GROWTH
        longer, known = self._summarizer.pick(Budget(self._asked, "sentences")), self._ranking.picks
        seen = {pick.sentence for pick in known}
        self._ranking = longer._replace(
            picks=[*known, *(pick for pick in longer.picks if pick.sentence not in seen)]
        )


def analyze(
    documents: Documents,
    *,
    query: str | None = None,
    meaning: bool = False,
    known: Documents = (),
    method: str | None = None,
    model: ModelSource | None = None,
    settings: Mapping[str, object] | None = None,
    parts: Parts = "auto",
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Analysis:
    """Do the work of `summarize` once, for summaries of any length and for detail on demand.

    The arguments are those of `summarize`. The length is given later, to `Analysis.summary`.

    >>> analysis = analyze("The dam leaks after the storm. Repairs to the dam will cost 2 million.")
    >>> [len(analysis.summary(sentences=count).sentences) for count in (1, 2)]
    [1, 2]
    """
    return Analysis(
        Summarizer(
            documents,
            query=query,
            meaning=meaning,
            known=known,
            method=method,
            model=model,
            settings=settings,
            parts=parts,
            language=language,
            stop_words=stop_words,
            max_size=max_size,
        )
    )

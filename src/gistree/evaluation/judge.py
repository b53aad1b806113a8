"""Every figure for one summary of one case: ROUGE, answers found, marked sentences, and readability."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from gistree.budget import one_budget
from gistree.document import DocumentList
from gistree.document.punctuation import OPENING_QUOTES, ends_sentence
from gistree.engine.preparing import settle_budget
from gistree.errors import Notice
from gistree.evaluation.cases import Answers, Case
from gistree.evaluation.oracle import oracle_picks
from gistree.evaluation.rouge import Options, RougeScores, Scorer
from gistree.evaluation.rouge.measures import parse_measures
from gistree.evaluation.rouge.tokenizers import split_lines
from gistree.evaluation.systems import Output
from gistree.reports.compare import by_group
from gistree.text.collection import Collection, analyze
from gistree.text.languages import get_language
from gistree.text.languages.detection import choose_languages
from gistree.text.languages.language import Language, count_words
from gistree.text.query import analyze_query
from gistree.text.sameness import fingerprint
from gistree.text.sentences import split_sentences
from gistree.text.units import Unit

Figures = dict[str, float]
# A shorter sentence counts as a fragment.
_FEWEST_WORDS = 4


class Verdict(NamedTuple):
    """The figures of one summary, by name."""

    figures: Figures
    notices: tuple[Notice, ...] = ()


class Judge:
    """Scores any number of summaries of one case."""

    def __init__(self, case: Case, options: Options) -> None:
        task, self._references = case.task, case.answers.references
        self._collection = analyze(task.documents, choose_languages(task.documents, task.language, (), []))
        self._language = get_language(self._collection.main_language)
        self._sources = {fingerprint(text): number for number, text in enumerate(self._collection.texts)}
        self._marked = marked_sentences(self._collection, case.answers)
        self._key = case.answers.key
        self._limit = one_budget(**task.limit)
        query = analyze_query(task.query, self._collection) if task.query and len(self._collection) else None
        self._budget = settle_budget(self._limit, self._collection, query)

        options = replace(options, language=options.language or task.language)
        options = replace(options, words=task.limit.get("words"), bytes=task.limit.get("bytes"))
        self.scorer = Scorer(self._references, options, self._language.code)
        content = replace(options, measures=parse_measures("1"), remove_stop_words=True)
        self._content_scorer = Scorer(self._references, content, self._language.code)
        self.notices = list(self.scorer.score("").notices)
        if (case.answers.highlights or case.answers.turns) and not self._marked:
            self.notices.append(Notice("unmatched-marks", "the marked passages are not in the documents"))
        if not self._limit:
            self.notices.append(Notice("no-limit", "no length is set, and recall favours long summaries"))

    def verdict(self, output: Output) -> Verdict:
        scores = self.scorer.score(output.text)
        figures = _rouge_figures(scores, self._content_scorer.score(output.text))
        sentences = self._sentences(output)
        sources = [self._sources.get(fingerprint(text)) for text in sentences]
        if self._key:
            figures["answers-found"] = float(self._key.is_found(sentences))
        if self._marked:
            figures |= agreement(sources, self._marked)
        figures |= readability(sentences, sources, self._collection, self._language)
        figures["words"] = count_words(output.text, self._language.code)
        if output.seconds is not None:
            figures["cpu-seconds"] = output.seconds
        return Verdict(figures, output.notices + scores.notices)

    def verdict_on_references(self) -> Verdict:
        """The mean for each reference against the others."""
        verdicts = []
        for number, text in enumerate(self._references):
            figures = _rouge_figures(
                self.scorer.score_reference(number), self._content_scorer.score_reference(number)
            )
            sentences = self._sentences(Output(text))
            figures |= readability(sentences, [None] * len(sentences), self._collection, self._language)
            verdicts.append(Verdict(figures | {"words": count_words(text, self._language.code)}))
        return mean_verdict(verdicts)

    def oracle(self, fill: bool) -> Output:
        texts = self._collection.texts
        picks = sorted(
            oracle_picks(self._collection, self.scorer, self._budget, fill), key=lambda p: p.sentence
        )
        text = "\n".join(texts[pick.sentence][: pick.cut] for pick in picks)
        return Output(text, [texts[pick.sentence] for pick in picks if not pick.cut])

    def within_limit(self, output: Output) -> Output:
        """A summary from elsewhere, cut at the task's limit if it runs over."""
        sentences, budget = self._sentences(output), self._budget
        costs = (budget.cost(text, count_words(text, self._language.code)) for text in sentences)
        fitting = sum(total <= budget.limit for total in accumulate(costs))
        if not self._limit or fitting == len(sentences):
            return output
        text = "\n".join(sentences[:fitting])
        if self._limit.unit in ("words", "bytes"):
            # ROUGE cuts at these itself, in NIST's way.
            text = output.text
        elif self._limit.unit == "characters":
            text = output.text[: int(budget.limit)]
        notice = Notice("over-limit", "a summary runs over the limit, and only its start was scored")
        return Output(text, whole=sentences[:fitting], notices=(notice,))

    def _sentences(self, output: Output) -> list[str]:
        """A line is one sentence if the documents have it so; else it may be a paragraph."""
        given = split_lines(output.text) if output.whole is None else output.whole
        lines = [" ".join(line.split()) for line in given if line.strip()]
        pieces = (
            piece.strip()
            for line in lines
            for piece in (
                [line] if fingerprint(line) in self._sources else split_sentences(line, self._language)
            )
        )
        return list(filter(None, pieces))


def mean_verdict(verdicts: Sequence[Verdict]) -> Verdict:
    values = defaultdict(list)
    for verdict in verdicts:
        for name, value in verdict.figures.items():
            values[name].append(value)
    notices = tuple(notice for verdict in verdicts for notice in verdict.notices)
    return Verdict({name: fmean(each) for name, each in values.items()}, notices)


def _rouge_figures(scores: RougeScores, content: RougeScores) -> Figures:
    figures = {
        f"rouge-{measure.lower()}-{part}": value
        for measure, score in scores.items()
        for part, value in score._asdict().items()
    }
    return figures | {"content-recall": content["1"].recall}


class ComparisonJudge(Judge):
    """Scores a comparison by the mean over its three summaries.

    A plain summary from elsewhere is still scored as one, against the task's `references`.
    """

    def __init__(self, case: Case, options: Options) -> None:
        super().__init__(case, options)
        documents, is_first, _ = by_group(case.task.documents)
        sides = [
            DocumentList(each for each, first in zip(documents, is_first, strict=True) if first == wanted)
            for wanted in (True, False)
        ]
        # The sides may have nothing in common.
        self._judges = [
            Judge(Case(case.id, replace(case.task, documents=own), Answers(references)), options)
            for own, references in zip([*sides, documents], case.answers.parts, strict=True)
            if references
        ]
        self._fewest_references = min(map(len, filter(None, case.answers.parts)))

    def verdict(self, output: Output) -> Verdict:
        if not output.parts:
            return super().verdict(output)
        verdict = mean_verdict(list(map(Judge.verdict, self._judges, output.parts)))
        language = self._language
        first, second = (set(language.concepts(language.words(part.text))) for part in output.parts[:2])
        verdict.figures["shared-words"] = len(first & second - {None})
        if output.seconds is not None:
            verdict.figures["cpu-seconds"] = output.seconds
        return verdict

    def verdict_on_references(self) -> Verdict:
        if self._fewest_references < 2:
            return Verdict({})
        return mean_verdict([judge.verdict_on_references() for judge in self._judges])

    def oracle(self, fill: bool) -> Output:
        return Output.joining([judge.oracle(fill) for judge in self._judges])

    def within_limit(self, output: Output) -> Output:
        if not output.parts:
            return super().within_limit(output)
        return Output.joining(list(map(Judge.within_limit, self._judges, output.parts)))


def marked_sentences(collection: Collection, answers: Answers) -> set[int]:
    """The sentences that people marked.

    One counts if it starts in a relevant turn, or if it and a highlight overlap by half of the shorter.
    """
    passages = [place for text in answers.highlights for place in _places(text, collection)]

    def is_marked(unit: Unit) -> bool:
        in_turn = unit.document == 0 and any(
            first < (unit.line or 0) <= last + 1 for first, last in answers.turns
        )
        return in_turn or any(
            2 * (min(end, unit.end) - max(start, unit.start)) >= min(end - start, unit.end - unit.start)
            for document, start, end in passages
            if document == unit.document
        )

    return {
        sentence
        for sentence, unit in enumerate(collection.units)
        if any(map(is_marked, [unit, *collection.repeats.get(sentence, [])]))
    }


def agreement(picked: Sequence[int | None], marked: set[int]) -> dict[str, float]:
    """How well the picks match the marked sentences. A pick that is not in the documents is None."""
    hits = len(marked.intersection(picked))
    return {
        "sentence-precision": hits / (len(picked) or 1),
        "sentence-recall": hits / len(marked),
        "sentence-f": 2 * hits / (len(picked) + len(marked)),
    }


def _places(highlight: str, collection: Collection) -> Iterator[tuple[int, int, int]]:
    """Where the highlight first stands in each document, whatever the line breaks."""
    pattern = re.compile(r"\s+".join(map(re.escape, highlight.split())))
    for number, document in enumerate(collection.documents):
        if found := pattern.search(document.text):
            yield number, *found.span()


def readability(
    sentences: Sequence[str], sources: Sequence[int | None], collection: Collection, language: Language
) -> dict[str, float]:
    """How well a summary reads, by rule. Each figure is a share, and lower is better.

    `sources` holds each sentence's number in the collection, or None if it is not from there.
    """
    if not sentences:
        return {}
    shares = {}
    if cue := language.leaning:
        shares["leaning"] = fmean(
            bool(cue.match(text.lstrip(OPENING_QUOTES))) and not _has_context(position, sources, collection)
            for position, text in enumerate(sentences)
        )
    bigrams = [pair for text in sentences for pair in pairwise(language.words(text))]
    return shares | {
        "fragments": fmean(_is_fragment(text, language) for text in sentences),
        "repeated-bigrams": 1 - len(set(bigrams)) / len(bigrams) if bigrams else 0.0,
    }


def _has_context(position: int, sources: Sequence[int | None], collection: Collection) -> bool:
    """Whether it follows the sentence that its writer put before it."""
    sentence = sources[position]
    if position == 0:
        return False
    if sentence is None:
        return True
    return sources[position - 1] == sentence - 1 and bool(collection.ordinals[sentence])


def _is_fragment(text: str, language: Language) -> bool:
    starts_midway = text[0].islower() and text[:2].islower()
    return starts_midway or not ends_sentence(text) or count_words(text, language.code) < _FEWEST_WORDS

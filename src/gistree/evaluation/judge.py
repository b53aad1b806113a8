"""Every figure for the summaries of one case."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from gistree.budget import one_budget
from gistree.engine.lengths import settle_budget
from gistree.errors import Notice
from gistree.evaluation.cases import Case
from gistree.evaluation.marks import agreement, marked_sentences
from gistree.evaluation.oracle import oracle_picks
from gistree.evaluation.readability import readability
from gistree.evaluation.rouge.measures import parse_measures
from gistree.evaluation.rouge.scorer import Options, Scorer
from gistree.evaluation.rouge.scores import RougeScores
from gistree.evaluation.rouge.tokens import split_lines
from gistree.evaluation.systems import Output
from gistree.text.collection import analyze, wording
from gistree.text.languages import get_language
from gistree.text.languages.detection import choose_languages
from gistree.text.languages.language import count_words
from gistree.text.query import analyze_query
from gistree.text.sentences import split_sentences

Figures = dict[str, float]


class Verdict(NamedTuple):
    figures: Figures
    notices: tuple[Notice, ...] = ()


class Judge:
    def __init__(self, case: Case, options: Options) -> None:
        task, self._references = case.task, case.answers.references
        self._collection = analyze(task.documents, choose_languages(task.documents, task.language, (), []))
        self._language = get_language(self._collection.main_language)
        self._sources = {wording(text): number for number, text in enumerate(self._collection.texts)}
        self._marked = marked_sentences(self._collection, case.answers)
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
        sources = [self._sources.get(wording(text)) for text in sentences]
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
            for piece in ([line] if wording(line) in self._sources else split_sentences(line, self._language))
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

"""The figures for a comparison: the mean over its three summaries."""

from dataclasses import replace

from gistree.document import DocumentList
from gistree.evaluation.cases import Answers, Case
from gistree.evaluation.judge import Judge, Verdict, mean_verdict
from gistree.evaluation.rouge.scorer import Options
from gistree.evaluation.systems import Output
from gistree.reports.compare import by_group


class PartsJudge(Judge):
    """A plain summary from elsewhere is still judged as one, against the task's `references`."""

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
        return mean_verdict(
            [judge.verdict_on_references() for judge in self._judges if self._fewest_references > 1]
        )

    def oracle(self, fill: bool) -> Output:
        return Output.joining([judge.oracle(fill) for judge in self._judges])

    def within_limit(self, output: Output) -> Output:
        if not output.parts:
            return super().within_limit(output)
        return Output.joining(list(map(Judge.within_limit, self._judges, output.parts)))

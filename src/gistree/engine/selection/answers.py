"""For a pointed question: the likeliest answers, each with the neighbours that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from gistree.document.punctuation import OPENING_QUOTES, QUESTION_MARKS, ends_sentence, final_mark
from gistree.engine.selection.draft import CAREFUL_PICKS, Draft
from gistree.text.collection import Collection
from gistree.text.query import RIVAL
from gistree.text.search import index_of
from gistree.text.sparse import Floats, largest

_MOST_RIVALS = 3
# In words: what a line costs a reader beside its own length.
_OVERHEAD = 3
_MOST_FOLLOWERS = 6


@dataclass(frozen=True)
class BestAnswers:
    """A selector. The likeliest answer comes first, and then those that are likeliest for their length."""

    collection: Collection
    chances: Floats

    def __call__(self, draft: Draft) -> None:
        # Within one document, like sentences tell different facts, as the rows of a table do.
        draft.trusts_own_document = True
        cost_of_a_word = draft.costs.sum() / self.collection.lengths.sum()
        for_length = self.chances / (draft.costs + _OVERHEAD * cost_of_a_word)
        while len(draft.picks) < CAREFUL_PICKS:
            answer = draft.best(for_length if draft.picks else self.chances)
            if answer is None:
                return
            # It goes in first, so that it is never left out for the sake of a neighbour.
            draft.add(answer, self.chances[answer])
            # The neighbours of an unlikely answer would take the room of other answers.
            is_likely = len(draft.picks) == 1 or self.chances[answer] >= RIVAL
            for neighbour in needed(self.collection, answer) if is_likely else ():
                if draft.is_free(neighbour):
                    if draft.costs[neighbour] > draft.room:
                        break
                    draft.add(neighbour, self.chances[neighbour])
        draft.add_by(for_length)


def answer_length(collection: Collection, chances: Floats) -> int:
    """In sentences: the best answer and its rivals, with what they need."""
    answers = largest(chances, chances >= RIVAL, _MOST_RIVALS).tolist()
    return len({*answers, *(each for answer in answers for each in needed(collection, answer))})


def passages(collection: Collection, picked: Sequence[int]) -> list[list[int]]:
    """The picks in groups that are read together. Each is in the source's order, and the best comes first."""
    paragraphs, ranks = index_of(collection).paragraphs, {each: rank for rank, each in enumerate(picked)}
    group_of: dict[int, list[int]] = {}
    for sentence in sorted(picked):
        before = _needed_before(collection, sentence)
        if before not in group_of and sentence - 1 in group_of:
            goes_on = (
                paragraphs[sentence - 1] == paragraphs[sentence] and ranks[sentence - 1] < ranks[sentence]
            )
            if goes_on or sentence in _needed_after(collection, sentence - 1):
                before = sentence - 1
        group_of[sentence] = group_of[before] if before is not None and before in group_of else []
        group_of[sentence].append(sentence)
    return list({group_of[sentence][0]: group_of[sentence] for sentence in picked}.values())


def needed(collection: Collection, sentence: int) -> list[int]:
    """The neighbours without which it would not be understood, or would not be the whole answer."""
    before = _needed_before(collection, sentence)
    return ([] if before is None else [before]) + _needed_after(collection, sentence)


def _needed_before(collection: Collection, sentence: int) -> int | None:
    """The lead-in of a list, or the sentence before one that opens with a word such as "They"."""
    index, kind = index_of(collection), collection.units[sentence].block.kind
    leaning = collection.language_of(sentence).leaning
    is_inside = sentence > 0 and index.paragraphs[sentence - 1] == index.paragraphs[sentence]
    is_prose = not collection.spoken[sentence] and kind not in ("code", "table")
    if (
        is_inside
        and is_prose
        and leaning
        and leaning.match(collection.texts[sentence].lstrip(OPENING_QUOTES))
    ):
        return sentence - 1
    # A row is clear from the names of its columns.
    has_lead_in = index.lead_ins[sentence] >= 0 and not collection.units[sentence].cells
    return int(index.lead_ins[sentence]) if has_lead_in else None


def _needed_after(collection: Collection, sentence: int) -> list[int]:
    """What a colon introduces; the reply to a question; what a term means; the rest of some code."""
    index, unit, text = index_of(collection), collection.units[sentence], collection.texts[sentence]
    following = range(sentence + 1, min(sentence + 1 + _MOST_FOLLOWERS, len(collection)))
    after = [each for each in following if index.sections[each] == index.sections[sentence]]
    if introduced := [each for each in after if index.lead_ins[each] == sentence]:
        return [each for each in introduced if not index.headers[each]]
    if unit.block.kind == "code":
        return [each for each in after if index.paragraphs[each] == index.paragraphs[sentence]]
    is_label = unit.block.kind == "paragraph" and not ends_sentence(text)
    return after[:1] if is_label or final_mark(text) in QUESTION_MARKS + ":：" else []

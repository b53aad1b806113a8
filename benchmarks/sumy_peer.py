"""sumy's methods, the peers for speed and for reading."""

import re

import sentencex
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.luhn import LuhnSummarizer
from sumy.summarizers.sum_basic import SumBasicSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words
from tasks import Task

SUMMARIZERS = {
    "lexrank": LexRankSummarizer,
    "textrank": TextRankSummarizer,
    "lsa": LsaSummarizer,
    "luhn": LuhnSummarizer,
    "sumbasic": SumBasicSummarizer,
}


class Tokenizer:
    """Stands in for sumy's own, which is slower and needs a download."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return sentencex.segment("en", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", sentence)


def summarize(task: Task, method: str, *, fill: bool = False) -> list[str]:
    """The best sentences up to the task's length, in their own order.

    With `fill`, the one that crosses the limit comes last, for ROUGE to cut.
    """
    ((unit, limit),) = task["limit"].items()
    crossing = []

    def within_limit(ranked: list) -> list:
        kept, room = [], limit
        for each in ranked:
            text = str(each.sentence)
            room -= {"words": len(text.split()), "sentences": 1}.get(unit, len(text))
            if room < 0 and kept:
                crossing.append(text)
                break
            kept.append(each)
        return kept

    summarizer = SUMMARIZERS[method](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    text = "\n\n".join(document["text"] for document in task["documents"])
    whole = summarizer(PlaintextParser.from_string(text, Tokenizer()).document, within_limit)
    return [*map(str, whole), *(crossing if fill else [])]


def lexrank(task: Task) -> list[str]:
    return summarize(task, "lexrank")

"""sumy's LexRank, the peer for speed and for reading."""

import re

import sentencex
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words
from tasks import Task


class Tokenizer:
    """Stands in for sumy's own, which is slower and needs a download."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return sentencex.segment("en", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", sentence)


def lexrank(task: Task) -> list[str]:
    """The best sentences up to the task's length, in their own order."""
    ((unit, limit),) = task["limit"].items()

    def within_limit(ranked: list) -> list:
        kept, room = [], limit
        for each in ranked:
            text = str(each.sentence)
            room -= {"words": len(text.split()), "sentences": 1}.get(unit, len(text))
            if room < 0 and kept:
                break
            kept.append(each)
        return kept

    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    text = "\n\n".join(document["text"] for document in task["documents"])
    return list(map(str, summarizer(PlaintextParser.from_string(text, Tokenizer()).document, within_limit)))

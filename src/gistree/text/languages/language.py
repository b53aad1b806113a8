"""All that gistree knows about one language, and how words are found and counted in any script."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import Stemmer

from gistree.text.languages import unspaced


def _word_pattern(marks: str = "") -> re.Pattern[str]:
    """Words with their inner apostrophes; figures such as `$4.5m`, `12%`, `covid-19` and `u.s` stay whole."""
    letters = rf"\w[\w{marks}]*+"
    joint = r"'|[.,](?<=\d.)(?=\d)|-(?<=[a-z]-)(?=\d+(?![\w-]))|\.(?<=\b[a-z]\.)(?=[a-z]\b)"
    return re.compile(rf"[$£€¥]?{letters}(?:(?:{joint}){letters})*+%?")


_ASCII_WORD = _word_pattern()
# One that marks emphasis or stands for a dash, and not one inside a name such as `HTTP_PROXY`.
_LOOSE_UNDERSCORE = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")


@cache
def _any_word() -> re.Pattern[str]:
    # `\w` leaves out combining marks, and so would break a Hindi word at every vowel sign.
    marks = (chr(point) for point in range(0x300, 0x3100) if unicodedata.category(chr(point))[0] == "M")
    return _word_pattern("".join(marks) + "\u200c\u200d")


def fold(text: str) -> str:
    """One spelling for the forms that a reader sees as the same."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("\xad", "").replace("İ", "i")
    return text.lower()


def find_words(text: str, language: str) -> list[str]:
    """The words of `text`, folded."""
    text = fold(text)
    if unspaced.occurs_in(text):
        text = " ".join(unspaced.split(unspaced.join_wraps(text), language))
    if "_" in text:
        text = _LOOSE_UNDERSCORE.sub(" ", text)
    return (_ASCII_WORD if text.isascii() else _any_word()).findall(text)


def word_ends(text: str, language: str) -> list[int]:
    """Where each word ends as a budget counts them: by whitespace, or by a splitter where there is none."""
    ends = []
    for chunk in re.finditer(r"\S+", text):
        if unspaced.occurs_in(chunk[0]):
            end = chunk.start()
            for piece in unspaced.split(chunk[0], language):
                end += len(piece)
                if any(map(str.isalnum, piece)):
                    ends.append(end)
        else:
            ends.append(chunk.end())
    return ends


def count_words(text: str, language: str) -> int:
    return len(word_ends(text, language)) if unspaced.occurs_in(text) else len(text.split())


# They join a function word to the next word, as in "c'est".
_ELIDING = ("fr", "it", "ca")


def _no_sign(text: str, is_first: bool = False) -> bool:
    return False


def _no_phrases(text: str, stop_words: frozenset[str]) -> Iterable[tuple[list[str], bool]]:
    return ()


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    stop_words: frozenset[str] = frozenset()
    # True of a library's list, made from word counts: it may hold the very word that a query asks for.
    stops_some_content: bool = False
    # A Snowball algorithm.
    stemmer: str | None = None
    # The base of each form that the stemmer cannot reach.
    irregular: Mapping[str, str] = field(default_factory=dict)
    # The user's own stop words, stemmed so that "pump" also stops "pumps".
    stopped_concepts: frozenset[str] = frozenset()
    # Shorter words are taken for function words; it stands in for a missing stop list.
    shortest_content_word: int = 1
    # Words whose full stop never ends a sentence, and those whose stop does only before a function word.
    titles: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    # Matches what carries a sentence on after an abbreviation, though it has a capital.
    after_abbreviation: re.Pattern[str] | None = None
    # Where those lists are thin: whether a word with a full stop is one of them, given the next word.
    looks_abbreviated: Callable[[str, str], bool] | None = None
    # Words that tell the summarizer what to do ("describe"), not what a query is about.
    request_words: frozenset[str] = frozenset()
    # Words for the input itself, which after such a request ("summarize the meeting") name no subject.
    input_words: frozenset[str] = frozenset()
    # Words that ask about a subject as a whole ("its significance"), and that an answer need not use.
    theme_words: frozenset[str] = frozenset()
    # Words that open a question, even one without a question mark.
    question_words: frozenset[str] = frozenset()
    # Match a question that asks for one fact, and one that asks how something turned out.
    fact_question: re.Pattern[str] | None = None
    outcome_question: re.Pattern[str] | None = None
    # Matches the end of a question where it names no subject, as in "What does it mean?".
    question_ending: re.Pattern[str] | None = None
    # Content words in writing, but mostly padding or courtesy in speech.
    small_talk: frozenset[str] = frozenset()
    # The function words of one who speaks to another, which summaries seldom keep.
    personal: frozenset[str] = frozenset()
    # Matches a sentence that needs the one before it, or that is talk with no content.
    leaning: re.Pattern[str] | None = None
    # Whether a sentence has a subtler sign of needing an earlier one, such as "the latter".
    points_back: Callable[[str], bool] = _no_sign
    # The same for weak signs, right about one time in three. It is also told if the sentence is the first.
    hints_back: Callable[[str, bool], bool] = _no_sign
    # From a sentence and the stop words: each phrase like "the bill", and whether it is the subject.
    definite_phrases: Callable[[str, frozenset[str]], Iterable[tuple[list[str], bool]]] = _no_phrases
    # A pattern for each kind of question, and one for the sentences that could answer it.
    answer_cues: Sequence[tuple[re.Pattern[str], re.Pattern[str]]] = ()
    # The same for whole questions that front or back matter answers, and for that matter after its heading.
    matter_cues: Sequence[tuple[re.Pattern[str], re.Pattern[str]]] = ()

    def words(self, text: str) -> list[str]:
        return find_words(text, self.code)

    def concepts(self, words: Sequence[str]) -> list[str | None]:
        """The stem of each content word, and None for each function word."""
        content = [word for word in words if word not in self.stop_words]
        if self.shortest_content_word > 1:
            content = [word for word in content if len(word) >= self.shortest_content_word or word.isdigit()]
        if self.code in _ELIDING:
            content = [word for word in content if word.rpartition("'")[2] not in self.stop_words]
        bases = list(map(self.irregular.get, content, content))
        # The stemmer's cache only slows it down on a vocabulary, where no word repeats.
        stems = Stemmer.Stemmer(self.stemmer, 0).stemWords(bases) if self.stemmer else bases
        # Some stemmers leave nothing of a word that is all endings.
        stem_of = {word: stem or word for word, stem in zip(content, stems, strict=True)}
        if self.stopped_concepts:
            stem_of = {word: stem for word, stem in stem_of.items() if stem not in self.stopped_concepts}
        return list(map(stem_of.get, words))

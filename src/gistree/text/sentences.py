"""Sentence boundaries within a block: sentencex, and the repairs it needs."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import sentencex

from gistree.document.punctuation import ends_sentence
from gistree.text.languages.english import CLAUSE_BREAKS, LEADING_APOSTROPHE, MISSED_SENTENCE_END
from gistree.text.languages.language import Language

# sentencex takes quadratic time on long Chinese text, so it sees this many characters at once.
_WINDOW = 2000
# Sizes are in UTF-8 bytes, which compare better across scripts than characters do.
_LONGEST_QUOTATION = 400
_LONGEST_SENTENCE = 1000
_LONGEST_UNPUNCTUATED = 220

_SURROGATE = re.compile("[\ud800-\udfff]")
# Markdown's, as in "**Stop.** Then wait." It belongs to the sentence before.
_END_OF_EMPHASIS = re.compile(r"(?<=[.!?])\*+(?= |$)")
_QUOTES_AND_BRACKETS = re.compile(r"[\"'`“”‘’«»„「」『』()（）\[\]]")
# A bracket, a quote, or the article of "l'art."
_OPENING_MARKS = re.compile(r"^[(\[\"'`“‘]*(?:[lLdD]['’])?")
_GOES_ON = re.compile(r"[a-z\d(\[]")
# Two sentences with no space between them, given as the two words; and not an address, a file's name or
# a name in code.
_NO_SPACE_AFTER_STOP = re.compile(
    r"(?!.*[/@\\=])(?:.*[\W\d])?(?:[^\W\d]{2,}|\d+|\W)[.!?][\"”')]* "
    r"(?!(?:Com|Org|Net|Txt|Pdf|[A-Z]{2,3})\b|\w*_|[A-Z]{2,}[a-z]{2}|(?!Ma?c)\w*[a-z][A-Z])\w+(?:['’-]\w+)*[,.!?]?"
)


def split_sentences(block: str, language: Language) -> list[str]:
    """Pieces that add up to `block`, a sentence each."""
    block = block.replace("\n", " ")
    if language.code == "en" and _is_one_plain_sentence(block):
        return [block]
    masked = block if block.isascii() else _SURROGATE.sub("\ufffd", block)
    if " '" in masked or "‘" in masked or masked.startswith("'"):
        masked = LEADING_APOSTROPHE.sub("A", masked)
    # sentencex takes all from "<5 mg" to a later ">" for one bracket.
    masked = masked.replace("<", "=")
    if "*" in masked:
        masked = _END_OF_EMPHASIS.sub(lambda stars: " " * len(stars[0]), masked)
    pieces = _split_by_windows(masked, language)
    if masked == block:
        return pieces
    return [block[start:end] for start, end in pairwise(accumulate(map(len, pieces), initial=0))]


def _is_one_plain_sentence(block: str) -> bool:
    """Whether its only stop is at the end, as in half the paragraphs of news. sentencex would cut at "B)"."""
    words = block.rstrip("\"'")[:-1]
    has_inner_stop = "." in words or "?" in words or "!" in words
    return len(block) <= _LONGEST_UNPUNCTUATED and block.isascii() and not has_inner_stop


def _split_by_windows(block: str, language: Language) -> list[str]:
    if len(block) <= _WINDOW:
        return _split_window(block, language)
    sentences: list[str] = []
    start = 0
    while start < len(block):
        found = _split_window(block[start : start + _WINDOW], language)
        if start + _WINDOW < len(block) and len(found) > 1:
            # The window's end may have cut it.
            found.pop()
        sentences += found
        start += sum(map(len, found))
    return sentences


def _split_window(text: str, language: Language) -> list[str]:
    sentences: list[str] = []
    for sentence in _segment(text, language):
        size = _size(sentence)
        if size > _LONGEST_QUOTATION:
            sentences += _split_quotations(sentence, language)
        elif size > _LONGEST_UNPUNCTUATED and "," not in sentence:
            sentences += _cut(sentence)
        else:
            sentences.append(sentence)
    return sentences


def _segment(text: str, language: Language) -> list[str]:
    sentences: list[str] = []
    for piece in sentencex.segment(language.code, text) or [text]:
        if sentences and _is_false_end(sentences[-1], piece, language):
            piece = sentences.pop() + piece
        while missed := MISSED_SENTENCE_END.search(piece):
            sentences.append(piece[: missed.end()])
            piece = piece[missed.end() :]
        sentences.append(piece)
    return sentences


def _is_false_end(before: str, after: str, language: Language) -> bool:
    if (
        not before.strip()
        or not after.strip()
        or (after.startswith(("と", "って")) and before.endswith("」"))
    ):
        return True
    last_word = before.rsplit(None, 1)[-1]
    if before[-1] in ".!?" and after[0].isascii() and after[0].isalnum():
        return not _NO_SPACE_AFTER_STOP.fullmatch(f"{last_word[-60:]} {after.split(None, 1)[0][:60]}")
    if not last_word.endswith("."):
        # As in '"Is it?" she asked' and "Alder et al. [12] measured".
        return last_word[-1] in "\"'”’]" and after.lstrip()[0].islower()
    written = last_word[:-1]
    if not written.isalpha():
        written = _OPENING_MARKS.sub("", written)
    word = written.lower()
    if word in language.titles:
        return word in language.stop_words or not last_word.islower() or not _opens(after, language)
    if word in language.abbreviations and (
        _GOES_ON.match(after) or (language.after_abbreviation and language.after_abbreviation.match(after))
    ):
        return True
    if language.looks_abbreviated is None or not word or _opens(after, language):
        return False
    # A text without capitals gives no sign of where its sentences start.
    return not before.islower() and language.looks_abbreviated(written, after.split(None, 1)[0])


def _opens(text: str, language: Language) -> bool:
    """Whether the text starts with a capitalised function word, as only a sentence does."""
    return text[0].isupper() and text.split(None, 1)[0].lower() in language.stop_words


def _split_quotations(sentence: str, language: Language) -> Iterator[str]:
    """sentencex never splits inside quotes, and an unclosed one swallows all that follows."""
    start = end = 0
    for piece in _segment(_QUOTES_AND_BRACKETS.sub(" ", sentence), language):
        end += len(piece)
        # An opening quote belongs to the next sentence.
        stop = start + len(sentence[start:end].rstrip("“‘„「『`(（[")) if end < len(sentence) else end
        if stop < len(sentence) and sentence[start:stop].endswith((' "', " '")):
            stop -= 1
        if stop > start:
            yield from _cut(sentence[start:stop])
            start = stop


def _cut(sentence: str) -> Iterator[str]:
    """Breaks up what is too long to be one sentence, such as speech without punctuation."""
    size = _size(sentence)
    if size > _LONGEST_UNPUNCTUATED:
        punctuated = size <= _LONGEST_SENTENCE and (ends_sentence(sentence) or re.search("[,;:，]", sentence))
        longest = len(sentence) * (_LONGEST_QUOTATION if "," in sentence else _LONGEST_UNPUNCTUATED) // size
        while not punctuated and len(sentence) > longest:
            low, high = longest // 3, min(longest, len(sentence) - longest // 4)
            ends = (found.end() for cut in CLAUSE_BREAKS for found in cut.finditer(sentence, low, high))
            end = next(ends, high)
            yield sentence[:end]
            sentence = sentence[end:]
    yield sentence


def _size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())

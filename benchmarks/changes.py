"""Whether a change of one thing in a sentence is ever hidden by `known`, `also` or a comparison's "In both".

Each sentence is drawn from a corpus, and gets one change of a kind that it allows, the rarer kinds first.
"""

import argparse
import random
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tasks import load, meets

import gistree
from gistree.text.languages import get_language
from gistree.text.sentences import split_sentences

CORPORA = {"duc2006": ("en", 1000), "papers-medical-dev": ("en", 300), "vcsum-segments-dev": ("zh", 700)}
# Each word is changed for the other of its pair.
_PAIRS = {
    "unit": "miles/kilometers percent/points mg/g ml/l hours/days years/months 米/里 元/美元 小时/分钟",
    "magnitude": "million/billion hundred/thousand 万/亿 百/千",
    "comparison": "more/less above/below before/after </> ≤/≥ 以上/以下 之前/之后",
    "quantifier": "all/some many/few every/no always/never both/neither 所有/一些 都/也 很多/很少",
    "modal": "may/must will/might can/should could/would 可以/必须 可能/一定 应该/能够",
    "particle": "on/off up/down in/out over/under with/without 了/着 进/出 上/下",
    "opposite": "rose/fell won/lost high/low good/bad new/old first/last 大/小 好/坏 高/低 买/卖",
}
_PATTERNS = {
    "figure": (r"\d(?=\D*$)", lambda found: str((int(found[0]) + 1) % 10)),
    "decimal point": (r"(?<![\w.,])\d+\b(?![.,])", r".\g<0>"),
    "sign": (r"(?<![\w.,-])\d", r"-\g<0>"),
    "negation": (
        r"\b(?:is|was|are|were)\b|(?<!不)(?=是)",
        lambda found: f"{found[0]} not" if found[0] else "不",
    ),
    "roles": (r"\b(the (\w{4,}))\b(.+)\b(the (?!\2)\w{4,})\b|(我们)(.+)(他们)", r"\4\3\1\7\6\5"),
}


def _exchange(pairs: str) -> tuple[str, Callable[[re.Match[str]], str]]:
    others = dict(pair.split("/") for pair in pairs.split())
    others |= {second: first for first, second in others.items()}
    words = (rf"\b{word}\b" if word.isascii() and word.isalpha() else word for word in others)
    return "|".join(words), lambda found: others[found[0]]


CHANGES = {
    kind: partial(re.compile(pattern).sub, new, count=1)
    for kind, (pattern, new) in (_PATTERNS | {kind: _exchange(each) for kind, each in _PAIRS.items()}).items()
}


def sentences(path: Path, language: str, chance: random.Random) -> Iterator[str]:
    """Those that gistree reads, alone, as just that sentence."""
    texts = [document["text"] for task in load(path) for document in task["documents"]]
    blocks = sorted({" ".join(block.split()) for text in texts for block in text.split("\n\n")})
    for block in chance.sample(blocks, len(blocks)):
        text = chance.choice(split_sentences(block, get_language(language))).strip()
        if len(text) > 10 and gistree.summarize(text, ratio=1, language=language).text == text:
            yield text


def respaced(text: str) -> str:
    """With wider spaces, and hard-wrapped."""
    return textwrap.fill(
        text.replace(" ", "  ", 2).replace("，", "， "), 72, break_on_hyphens=False, break_long_words=False
    )


def is_new(old: str, new: str, language: str) -> bool:
    return bool(gistree.summarize(new, known=old, ratio=1, language=language).sentences)


def is_hidden(old: str, new: str, language: str) -> bool:
    both = gistree.summarize([old, new], ratio=1, language=language).sentences
    common = gistree.compare(old, new, ratio=1, language=language).common
    return not is_new(old, new, language) or any(line.also for line in both) or bool(common.sentences)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of corpora")
    folder, chance = parser.parse_args().folder, random.Random(0)
    kinds: Counter[str] = Counter()
    hidden = false_news = 0
    for corpus, (language, count) in CORPORA.items():
        wanted = kinds.total() + count
        for old in sentences(folder / f"{corpus}.jsonl", language, chance):
            if possible := [kind for kind, change in CHANGES.items() if change(old) != old]:
                kind = min(possible, key=kinds.__getitem__)
                kinds[kind] += 1
                if is_hidden(old, CHANGES[kind](old), language):
                    hidden += 1
                    print(f"hidden, {kind}: {CHANGES[kind](old)}")
                if is_new(old, old, language) or is_new(old, respaced(old), language):
                    false_news += 1
                    print(f"taken for new: {old}")
            if kinds.total() == wanted:
                break
    print(f"{kinds.total()} sentences: {dict(kinds)}")
    return all(
        [meets("changes hidden", hidden, at_most=0), meets("unchanged, but new", false_news, at_most=0)]
    )


if __name__ == "__main__":
    sys.exit(not main())

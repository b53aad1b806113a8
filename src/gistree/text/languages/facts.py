"""The words that decide whether two sentences state the same fact, in English and Chinese."""

import re

LANGUAGES = ("en", "zh")
NEGATION = re.compile(
    r"\b(?:not|no|never|none|nobody|nothing|neither|cannot|without)\b|n['’]t\b|[不没沒未无無]", re.IGNORECASE
)
# Words that keep a sentence from asserting what the rest of it says; and a figure's minus sign.
HEDGE = re.compile(
    r"\b(?:if|unless|whether|nearly|almost|may|might|must|will|would|could|should|can)\b"
    r"|\b(?:refus|den(?=y|ie)|alleg|expect|(?:fail|plan|hop|tr(?=y|ie))(?=\w* to\b))"
    r"|(?<![\w%])[-−–](?=[$£€]?\d)|如果|可能|将|將|计划|計劃|拒绝|拒絕|否认|否認"
)

_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
FIGURES = {
    word: str(number)
    for words, first, step in [
        (f"{_UNITS} {_TEENS}", 1, 1),
        (_TENS, 20, 10),
        ("一 二 三 四 五 六 七 八 九 十", 1, 1),
    ]
    for number, word in zip(range(first, 100, step), words.split(), strict=False)
} | {"两": "2"}

# Function words that change what is said.
DECISIVE = frozenset(
    """
    may might up down before after above below over under more less fewer most least all few some many half
    against until since next last first second third
    今天 明天 昨天 今年 明年 去年 之前 之后 第一 第二 第三 两个 可能
    """.split()
)

# Content words that a retelling adds or drops freely.
INCIDENTAL = """
    report announce confirm state add note official authority spokesman spokeswoman source statement
    total overall people due result cause lead led force make made take took taken place come came left
    remain currently finally earlier called known
"""

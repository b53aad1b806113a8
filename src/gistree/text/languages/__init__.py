"""What differs by language."""

import re
from functools import lru_cache
from importlib import import_module

from gistree.errors import unknown
from gistree.text.languages.codes import NAMES, STEMMERS
from gistree.text.languages.language import Language
from gistree.text.languages.words import fold

UNKNOWN = "und"

# Languages with a module of their own; the rest are put together from libraries.
_MODULES = {"en": "english", "zh": "chinese"}
_ALIASES = {name: code for code, name in NAMES.items()} | {"nb": "no", "nn": "no", "eng": "en", "zho": "zh"}


def language_code(name: str) -> str:
    """The code for `en`, `EN-us` or `English`. Any well-formed code is accepted."""
    code = re.split("[-_]", name.strip().lower())[0]
    code = _ALIASES.get(code, code)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise unknown("language", name, NAMES.values())
    return code


@lru_cache(maxsize=128)
def get_language(code: str) -> Language:
    if code in _MODULES:
        language: Language = import_module(f"{__name__}.{_MODULES[code]}").LANGUAGE
        return language
    import stopwordsiso

    stop_words = frozenset(map(fold, stopwordsiso.stopwords(code)))
    return Language(code, stop_words, STEMMERS.get(code), shortest_content_word=1 if stop_words else 4)

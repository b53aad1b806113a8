"""What differs by language. `get_language` gives all that is known about one."""

import re
from functools import lru_cache
from importlib import import_module

from gistree.errors import unknown
from gistree.text.languages.language import Language


def _table(text: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in text.split())


# Snowball names each algorithm after its language.
STEMMERS = _table("""
    ar:arabic ca:catalan cs:czech da:danish de:german el:greek en:english eo:esperanto es:spanish
    et:estonian eu:basque fa:persian fi:finnish fr:french ga:irish hi:hindi hu:hungarian hy:armenian
    id:indonesian it:italian lt:lithuanian ne:nepali nl:dutch no:norwegian pl:polish pt:portuguese
    ro:romanian ru:russian sr:serbian st:sesotho sv:swedish ta:tamil tr:turkish yi:yiddish
""")

NAMES = STEMMERS | _table("""
    af:afrikaans bg:bulgarian bn:bengali br:breton gl:galician gu:gujarati ha:hausa he:hebrew hr:croatian
    ja:japanese ko:korean ku:kurdish la:latin lv:latvian mr:marathi ms:malay sk:slovak sl:slovenian
    so:somali sw:swahili th:thai tl:tagalog uk:ukrainian ur:urdu vi:vietnamese yo:yoruba zh:chinese zu:zulu
""")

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
    # Imported late, so that English does not wait for the other stop lists.
    from gistree.text.languages.others import other_language

    return other_language(code, STEMMERS.get(code))

"""The languages that have a stemmer or a stop list, by ISO 639-1 code."""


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

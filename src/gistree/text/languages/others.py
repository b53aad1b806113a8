"""Languages without a module of their own: a stopwords-iso list, corrected, and common abbreviations."""

import re

import stopwordsiso

from gistree.text.languages.language import Language, fold
from gistree.text.languages.requests import request_words

# Those lists were made from word counts, so they hold common nouns, verbs and adjectives. A text or a
# query may be about any of these.
_CONTENT_WORDS = {
    "ar": "اطار اعادة ايار زيارة سنة سنوات شخصا صباح مساء صفر عام عاما عامة عدد عين قوة لقاء مايو مليار"
    " مليون نهاية يوم ايام الوقت للامم لوكالة برس حار",
    "bg": "автентичен време глас година години годишен ден дни евтин екип живот лесен лош мек месец мокър"
    " нов нова нови новина син смях часа юмрук",
    "ca": "estat llarg poder sons mode",
    "cs": "clanek clanku clanky článek článku články design email strana tema téma tipy zpravy zprávy večer"
    " chuti den nove novy nové nový",
    "da": "mand lav stor store lille tag",
    "de": "beispiel dasein ende ernst gott jahr jahre jahren macht mann mensch menschen mittel ordnung recht"
    " rechte rechten rechter rechtes sache schlecht schluss startseite suche tag tage tagen teil uhr zeit"
    " wissen offen neue neuen hoch leicht ehrlich",
    "es": "acuerdo cuenta dia dias día días empleais emplean emplear empleas empleo estado estados"
    " fin final general horas largo lugar mayor medio nueva nuevas nuevo nuevos pais paìs poder sal tiempo"
    " total trabaja trabajais trabajamos trabajan trabajar trabajas trabajo usa uso valor verdad verdadera"
    " verdadero",
    "fr": "début dos droite effet essai état été étés exterieur force gens haut maximale mine minimale mot"
    " naturel naturelle naturelles nouveau nouveaux ouvert ouverte ouverts parole passé personnes pièce"
    " pur pure retour sujet tente valeur voie stop",
    "hi": "घर वर्ग वरग",
    "it": "anni anno anticipo attesa caso citta città conclusione consiglio cortesia forza futuro generale"
    " gente giorni giorno gruppo lato luogo male mesi miliardi milioni mondo nome nuovi nuovo ore paese"
    " peccato persone piedi posto registrazione scopo stati tempo titolo uomo vita",
    "no": "arbeid bruke folk lage makt navn part punkt rett slutt start tid tilstand verdi",
    "pl": "lat roku kierunku nowe",
    "pt": "ano anos apoio área caminho comprido conselho corrente custa desligado dia direita dúvida estado"
    " falta fim final geral grupo hora horas inicio iniciar ligado local lugar maioria maiorias máximo mês"
    " meses nível noite nome nova novas novo novos número obra pessoas poder ponto pontos posição povo"
    " questão relação sistema tempo trabalhar trabalho valor verdade verdadeiro viagem",
    "ro": "acord halbă nevoie noroc mare nou spate timp vreme frumos",
    "ru": "белый вечер взгляд вид вода война вопрос времени время глаз год года году голова голос город"
    " дверь дел дело день деньги дом дорога душа ждать жена женщина жизнь жить земля имя книга комната"
    " конец лет лицо любить люди мать машина место миллионов минута мир мира мор москва народ новый нога"
    " ночь окно отец писать плечо пол правда процентов путь работа работать ребенок решить россия рука"
    " русский свет сила слово случай советский старый стол сторона страна суть товарищ тысяч улица утро"
    " час часть человек",
    "sl": "januar februar marec april maj junij julij avgust september oktober november december ponedeljek"
    " torek sreda četrtek petek sobota nedelja datum dan leto mesec dolg pravo stran",
    "sv": "beslut beslutat beslutit dag dagar dagarna hög höger högre vänster vänstra långsam långsammare"
    " nummer rätt likställd likställda",
    "tr": "kaynak milyar milyon trilyon",
}
# And the function words that they lack.
_FUNCTION_WORDS = {
    "de": "worum wovon worüber womit wofür wozu",
    "uk": "і в у на не а о по при над через після між зі ж би чим щоб якщо ні вже ще лише тільки дуже буде"
    " будуть я його йому їй їм їхній ця ці цього цієї цих цьому той того тому яка яке які яких якого свій"
    " свої своє свого себе хто чому тут там може можна усі всі",
    "ur": "کا کے کی کو میں سے نے پر تک اور یا یہ وہ اس ان ہے ہیں ہو تھا تھی تھے کہ بھی ہی نہیں نہ لیے لئے"
    " ایک جو جس کر گیا گئی گئے گا گی رہا رہی رہے کیا تو",
}

# The words that open a sentence which needs the one before it.
_LEANING = {
    "de": "Aber Und Oder Doch Denn Jedoch Allerdings Andererseits Außerdem Auch Zudem Daher Deshalb Dabei"
    " Dadurch Damit Danach Dann Dazu Dafür Zuvor Dies Diese Dieses Diesen Er Ihre Seine Hier Somit Trotzdem",
    "es": "Pero Y Además También Entonces Así Esto Eso Estos Estas Ese Esa Él Ella Ellos Su Sus Luego Aunque",
    "fr": "Mais Et Ou Donc Cependant Toutefois Pourtant Néanmoins Ainsi Ensuite Puis Cela Ceci Ces"
    " Cette Elle Ils Elles Son Sa Ses Leur Celui-ci Celle-ci",
    "it": "Ma E Però Tuttavia Inoltre Anche Quindi Poi Ciò Questi Queste Lui Lei Essi Infatti",
    "nl": "Maar En Ook Daarom Daarna Bovendien Echter Toch Dus Dat Die Deze Hij Zij Hun",
    "pt": "Mas E Porém Contudo Também Então Assim Isso Isto Esse Essa Ele Ela Eles Seu Sua",
    "ru": "Но И А Однако Также Поэтому Затем Тогда Это Эти Этот Эта Он Она Они Его Её Их Кроме",
}

# See `Language.titles` and `Language.abbreviations`.
_TITLES = {
    "cs": "dr mudr judr ing mgr prof doc sv např tj tzv",
    "de": "dr prof hr st bzw ca vgl sog ggf inkl evtl",
    "es": "sr sra srta sres dr dra dña prof lic ing ud uds",
    "fr": "mm mme mmes mlle dr pr mgr st ste cf",
    "it": "sig sigg dott prof avv ing on sen cfr",
    "nl": "dhr mevr dr drs mr ir prof bijv",
    "pl": "dr prof mgr inż ks św ul np tzw m.in",
    "pt": "sr sra srs dr dra prof eng",
    "ru": "проф акад им ул св тов",
    "uk": "проф акад ім вул св",
}
_ABBREVIATIONS = """
    art arts al p pp fig vol no nr núm chap cap pág pag págs tab abs abb kap str odst ust env tel tél
    ст стр рис табл гл п г см
"""


def other_language(code: str, stemmer: str | None) -> Language:
    stop_words = set(map(fold, stopwordsiso.stopwords(code)))
    stop_words -= set(fold(_CONTENT_WORDS.get(code, "")).split())
    stop_words |= set(fold(_FUNCTION_WORDS.get(code, "")).split())
    if code == "ro":
        # The list has the old letters with a cedilla, where today's text has a comma below.
        stop_words |= {word.replace("ş", "ș").replace("ţ", "ț") for word in stop_words}
    return Language(
        code,
        frozenset(stop_words),
        stemmer=stemmer,
        stops_some_content=True,
        request_words=request_words(code),
        shortest_content_word=1 if stop_words else 4,
        leaning=re.compile(rf"(?:{'|'.join(_LEANING[code].split())})\b") if code in _LEANING else None,
        titles=frozenset(_TITLES.get(code, "").split()),
        abbreviations=frozenset(_ABBREVIATIONS.split()),
        looks_abbreviated=_looks_abbreviated_in_german if code == "de" else _looks_abbreviated,
    )


def _looks_abbreviated(word: str, following: str) -> bool:
    """An initial ("G. Verdi"); or, before a small letter, an ordinal ("3. mars") or a very short word."""
    is_initial = len(word) == 1 and word.isupper()
    return is_initial or (following[0].islower() and (word.isdigit() or len(word) <= 3))


def _looks_abbreviated_in_german(word: str, following: str) -> bool:
    """Nouns have capitals there, as in "im 19. Jahrhundert"."""
    return (word.isdigit() and len(word) <= 2) or _looks_abbreviated(word, following)

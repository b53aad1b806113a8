"""How people ask for a summary, in each language that has a stop list."""

from functools import cache

from gistree.text.languages.language import find_words

# A language's code; the words of "What is this text about?"; and after a bar, "summarize" and "describe".
_PHRASES = """
af waaroor gaan dit die teks dokument | opsomming beskryf
ar عم عن ماذا عما يتحدث يدور هذا النص المقال موضوع ما هو | لخص صف اشرح
bg за какво става дума въпрос се отнася този текст текста | обобщи опиши
bn এটা এটি লেখাটি কী কি নিয়ে সম্পর্কে বিষয়ে | সারসংক্ষেপ
br diwar benn petra eo an destenn |
ca de què va tracta parla això aquest text document | resumeix descriu
cs o čem to je pojednává co jde ten tento text dokument | shrň shrňte popiš popište
da hvad handler drejer det sig om teksten dokumentet | opsummer beskriv
de worum worüber wovon um was geht geht's gehts handelt es sich in im dem diesem der text dokument artikel
de | fasse fassen zusammen zusammenfassung beschreibe beschreiben erkläre erklären lautet nennt heißt hieß
el περί τίνος πρόκειται για τι ποιο πράγμα αφορά μιλάει μιλά θέμα είναι αυτό το κείμενο | σύνοψη περίγραψε
en what what's is it this all about |
eo pri kio temas ĝi la teksto | resumu priskribu
es de qué que se trata va habla esto este el texto documento artículo | resume resumen describe explica
et millest see räägib on jutt tekst | kokkuvõte kirjelda
eu zeri buruz buruzkoa zertaz da ari hau testua | laburtu
fa درباره دربارهٔ در مورد چیست چیه چه است موضوع این آن متن | خلاصه
fi mistä se tämä kertoo on kyse teksti tekstissä | tiivistä kuvaile
fr de quoi s'agit il parle ça cela ce traite t le texte document article | résume résumez décris décrivez
ga cad faoi céard atá sé é an téacs i gceist |
gl de que vai se trata isto o texto | resume describe
gu આ તે શેના શાના વિશે છે | સારાંશ
ha game da me menene yake magana a kan wannan |
he על מה במה זה מדובר עוסק מדבר הטקסט המסמך | סכם תאר
hi यह किस किसके बारे विषय में है लेख | सारांश
hr o čemu se radi govori je riječ ovaj tekst | sažmi opiši
hu miről szól van szó ez a szöveg | összefoglalás
hy ինչի մասին է սա այն տեքստը | ամփոփիր
id tentang apa ini itu teks isinya | ringkas ringkaskan jelaskan
it di cosa che si tratta parla questo il testo documento articolo | riassumi riassunto descrivi
ja これは 何についてですか 何の話ですか 何について書かれていますか この文章は どんな内容ですか なんの | 要約
ko 이것은 이 글은 무엇에 관한 대한 것입니까 것인가요 건가요 무슨 어떤 내용인가요
ko 내용입니까 내용이야 | 요약해 요약
ku ev li ser çi ye derbarê de |
la de quo qua re agitur quid est hoc |
lt apie ką tai yra kalbama šis tekstas | apibendrink aprašyk
lv par ko tas ir runa šis teksts | apkopo apraksti
mr हे कशाबद्दल कशाविषयी आहे | सारांश
ms tentang mengenai apa apakah ia ini teks | ringkaskan huraikan
nl waar waarover gaat het dit over deze de tekst document | vat samen samenvatting beschrijf
no hva handler dreier det seg om teksten dokumentet | oppsummer beskriv
pl o czym to jest co chodzi mowa ten tekst dokument | streść podsumuj opisz
pt do de sobre o que é se trata fala isto isso este texto documento | resuma resumo descreva
ro despre ce este e vorba acest text textul | rezumă descrie
ru о чём чем это этот идёт идет речь говорится в текст тексте документ статья | перескажи опиши резюмируй
sk o čom to je čo ide tento text | zhrň opíš
sl o čem za kaj gre govori to besedilo | povzemi opiši
so maxay maxuu ku saabsan tahay yahay |
st e bua ka mabapi le eng |
sv vad handlar det om texten dokumentet | sammanfatta beskriv
sw inahusu kuhusu ni nini hii | fupisha eleza
th เรื่องนี้เกี่ยวกับอะไร มันเกี่ยวกับอะไร | สรุป
tl tungkol saan ito ang teksto | ibuod ilarawan
tr bu ne neyle hakkında ilgili anlatıyor konusu nedir metin | özetle açıkla
uk про що це цей йдеться ідеться мова текст тексті документ | підсумуй опиши
ur یہ کس بارے میں ہے کے متعلق | خلاصہ
vi nó bài này văn bản nói về cái điều gì |
yo kí ni ó dá lé lórí nípa |
zh 这是关于什么的 这篇文章讲了什么 讲的是什么 说的是什么 主要内容是什么 大意 讲什么 |
zu imayelana ikhuluma nani ngani |
"""


@cache
def general_words(code: str) -> frozenset[str]:
    """A question whose content words are all among these asks about the whole input."""
    return frozenset(find_words(" ".join(line.partition("|")[0] for line in _lines(code)), code))


def request_words(code: str) -> frozenset[str]:
    return frozenset(find_words(" ".join(line.partition("|")[2] for line in _lines(code)), code))


def _lines(code: str) -> list[str]:
    return [line.removeprefix(code) for line in _PHRASES.splitlines() if line.startswith(f"{code} ")]

import pytest
from texts import codes, collect, concepts

import gistree
from gistree.text import sparse
from gistree.text.languages import unspaced


def test_figures_are_content_words():
    assert concepts("Up 12% to $4.5m in Q3 after COVID-19.") == ["12%", "$4.5m", "q3", "covid-19"]


def test_ordinary_nouns_are_not_stop_words():
    assert concepts("The fire in the world of research.") == ["fire", "world", "research"]


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("en", "Pump pumps pumped.", 1),
        ("en", "Rise rose risen rising.", 1),
        ("en", "The mayor’s mayor's mayors.", 1),
        ("de", "Die Brücke und die Brücken.", 1),
        ("ru", "Мост и мосты.", 1),
        ("zh", "经济。經濟。", 1),
        ("zh", "這是我們的問題。", 1),
    ],
)
def test_forms_of_a_word_are_one_concept(language, text, count):
    assert len(concepts(text, language)) == count


def test_words_with_combining_marks_stay_whole():
    assert collect("पुल आज खुला।").languages[0].words("पुल आज खुला।") == ["पुल", "आज", "खुला"]


def test_a_hard_wrap_does_not_break_a_chinese_word():
    assert "人工智能" in concepts(gistree.Document.from_sentences(["人工\n智能发展很快。"]))


def test_each_document_gets_its_own_language():
    texts = {
        "en": "The bridge is open and the people are glad.",
        "fr": "Le pont est ouvert et les habitants sont contents de la nouvelle.",
        "de": "Die Brücke ist offen und die Leute sind sehr froh darüber.",
        "es": "El puente está abierto y los vecinos están muy contentos con la noticia.",
        "ru": "Мост открыт, и люди очень рады этому.",
        "hi": "पुल आज खुला। लोग खुश हैं।",
        "zh": "大橋明天開放。",
        "ja": "橋は明日開通します。",
        "th": "สะพานเปิดแล้ววันนี้",
    }
    assert [info.language for info in gistree.summarize(texts.values()).documents] == list(texts)


@pytest.mark.parametrize("name", ["fr", "FR", "fr-CA", "French"])
def test_the_language_can_be_named(name):
    assert gistree.summarize("The dam leaks.", language=name).language == "fr"


def test_a_misspelt_language_gets_the_nearest():
    with pytest.raises(gistree.OptionError, match="did you mean 'english'"):
        gistree.summarize("The dam leaks.", language="inglish")


def test_a_language_without_lists_still_works():
    summary = gistree.summarize("Takk fyrir. Stíflan lekur. Stíflan er gömul.", language="is", sentences=1)
    assert (summary.text.split()[0], codes(summary)) == ("Stíflan", ["unknown-language"])


@pytest.mark.parametrize(("has_icu", "notices"), [(True, []), (False, ["rough-words"])])
def test_japanese_works_with_and_without_icu(monkeypatch, has_icu, notices):
    monkeypatch.setattr(unspaced, "has_icu", lambda: has_icu)
    summary = gistree.summarize("こんにちは。ダムが漏れた。ダムは古い。ダムを直す。", sentences=1)
    assert "ダム" in summary.text
    assert codes(summary) == notices


def test_users_stop_words_cover_every_form():
    text = "Pumps fail. Pumps rust. Pumps leak. Valves stick. Valves jam."
    assert gistree.summarize(text, sentences=1).text.startswith("Pumps")
    assert gistree.summarize(text, sentences=1, stop_words=["PUMP"]).text.startswith("Valves")


def test_an_elided_function_word_is_no_concept():
    assert len(concepts("C'est l'eau qu'il voulait.", "fr")) == len(concepts("Est eau il voulait.", "fr"))


def test_a_name_with_an_underscore_is_one_concept():
    assert concepts("Set HTTP_PROXY _ the _last_ step.") == ["set", "http_proxi", "last", "step"]


@pytest.mark.parametrize(
    ("language", "text", "query"),
    [
        ("ru", "Мост открыт. Вода поднялась до крыш. Люди рады.", "вода"),
        ("ru", "Мост открыт. Вода поднялась до крыш. Люди рады.", "Что стало с водой?"),
        ("es", "El puente abre hoy. El empleo creció en marzo. Hace sol.", "empleo"),
        ("de", "Die Brücke ist alt. Das Recht gilt überall. Es regnet.", "Recht"),
        # A word that stays on its stop list.
        ("sv", "Bron är gammal. Rummet har sex stolar. Det regnar.", "sex"),
    ],
)
def test_a_stop_list_does_not_swallow_the_subject_of_a_query(language, text, query):
    summary = gistree.summarize(text, query=query, language=language, sentences=1)
    assert (summary.text, codes(summary)) == (collect(text, language=language).texts[1], [])


def test_a_question_with_no_subject_gets_a_general_summary():
    summary = gistree.summarize("Es geht um die Brücke. Sie ist alt.", query="Worum geht es?", language="de")
    assert codes(summary) == ["general-query"]


@pytest.mark.parametrize(
    ("language", "text"),
    [("uk", "І не в мості, а на мості."), ("ur", "دریا کا دریا میں دریا سے۔"), ("ro", "Pod și pod.")],
)
def test_the_commonest_words_are_stopped(language, text):
    assert len(concepts(text, language)) == 1


def test_words_found_by_chunks_and_in_batches_are_those_of_each_sentence(monkeypatch):
    monkeypatch.setattr(sparse, "_SENTENCES_AT_ONCE", 2)
    collection = collect(
        "The U.S. paid $4.5m -- for “pumps”, re-used. Pumps, PUMPS and ﬁlters… It's 12%.",
        "大桥明天开放。The bridge opens. 市民很高兴，票价5元。",
        "Le pont est ouvert et les habitants sont contents. C'est l'été.",
        "The pumps were sold with the bridge.",
    )
    for sentence, text in enumerate(collection.texts):
        language = collection.language_of(sentence)
        words = language.words(text)
        stems = language.concepts(words)
        names = [collection.term_names[term] for term in collection.terms_of(sentence)]
        assert names == [stem or word for word, stem in zip(words, stems, strict=True)]
        concept_names = {collection.term_names[each] for each in collection.incidence.row(sentence)}
        assert concept_names == set(stems) - {None}


def test_a_word_that_is_all_endings_is_its_own_concept():
    assert "" not in concepts("Η ίδια γέφυρα, το ίδιο φράγμα, εις όταν έως.", "el")
    assert gistree.summarize(
        "Η ίδια γέφυρα έπεσε εις όταν. Το ίδιο φράγμα έσπασε.", sentences=2, language="el"
    ).text

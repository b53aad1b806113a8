import pytest
from texts import collect, split

from gistree import Document


@pytest.mark.parametrize(
    "marked",
    [
        "Bring dry food, e.g. rice. |The hut is approx. 3 km past Mt. Orr.",
        "The ferry sank.|Nobody was hurt.",
        "Open notes.txt for version 3.5 at https://example.org/a.Html today.",
        "THE PUMP FAILED. |CREWS ARE ON SITE.",
        "They thanked Ms. Orr at 9 a.m. Tuesday.",
        "Two members voted no. |Rep. Orr abstained.",
        "The U.S. Navy sent pumps. |They came late.",
        '"Is it safe?" she asked. |Nobody knew.',
        "市长说：“大桥明天开放。”|居民很高兴。|票价未定",
        "市長說：「大橋明天開放。」|居民很高興。",
        "Мост открыт. |Люди рады.",
        "पुल आज खुला। |लोग खुश हैं।",
        "Rain fell 🌧. |Roads shut.",
        "Alder et al. [12] measured the flow at three weirs.",
        "Alder et al. (2031) measured it. |See para. 12 and Art. 5 of the lease.",
        "A lost link raises client.ConnectError after ten seconds.",
        "All instances of repl.REPLServer read lines.",
        "Change settings.DIR_MODE first. |The ferry sank.|McLeod swam.",
        "In the '90s prices fell. |The farmers' union objected.",
        "Give 'em time. |The boys' club agreed.",
        "Doses of <5 mg were safe. |Doses of >5 mg were not.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("fr", "La peine est fixée par l'art. 5 du règlement du port. |Elle est doublée la nuit."),
        ("fr", "Le maire, M. Jean Dupont, et Mme. Roux ont parlé. |Voici le plan B. |Il est bon."),
        ("es", "Habló D. Juan. |Véase la pág. 5."),
        ("it", "Musica di G. Verdi. |Bella."),
        ("de", "Im 19. Jahrhundert brach der Damm. |Es waren 19. |Die Stadt stand."),
        ("no", "Demningen brast 3. mars i fjor. |Den var gammel."),
        ("hr", "Brana je pukla 3. ožujka 2031. godine. |Bila je stara."),
        ("hu", "A gát 2031. március 3. napján szakadt át. |Régi volt."),
        ("tr", "Baraj 3. kez yıkıldı. |Eskiydi."),
        ("ru", "Это видно на рис. 5 в отчёте. |Мост открыт."),
    ],
)
def test_ordinals_initials_and_abbreviations_end_no_sentence(language, marked):
    texts = collect(marked.replace("|", ""), language=language).texts
    assert texts == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_hard_wraps_are_joined_and_offsets_index_the_original(line_end):
    text = f"Rain fell.{line_end * 2}The council voted to close{line_end}the old bridge in June."
    collection = collect(text)
    unit = collection.units[1]
    assert collection.texts[1] == "The council voted to close the old bridge in June."
    assert (text[unit.start : unit.end], unit.line) == (text[text.index("The") :], 3)


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("Flood update\nThe river fell overnight.", "Flood update"),
        ("Flood update\n\nThe river fell overnight.", "Flood update"),
        ("Flood update\n============\nThe river fell overnight.", "Flood update"),
        ("## Flood update\nThe river fell overnight.", "Flood update"),
        ("2. Flood update.\n\nThe river fell overnight.", "Flood update"),
        ("2. State of the River. The river fell overnight.", "State of the River"),
        ("```\nx = read(river).\n```\nThe river fell overnight.", None),
        ("Gauge   Level   Trend\nWeir    5.4     down\n\nThe river fell overnight.", None),
        ("---\ntitle: Flood.\n---\nThe river fell overnight.", None),
    ],
)
def test_structure_is_not_part_of_any_sentence(text, section):
    collection = collect(text)
    assert (collection.texts, collection.units[0].section) == (["The river fell overnight."], section)


@pytest.mark.parametrize("markers", ["- -", "* *", "• •", "1. 2.", "1) 2)", "(a) (b)"])
def test_each_list_item_is_a_unit(markers):
    assert split("# Plan\n{} buy sand\n{} fill bags".format(*markers.split())) == ["buy sand", "fill bags"]


def test_a_wrapped_clause_is_no_heading():
    text = "(a) Tenants must report any leak to the Council or\n    Water Board within a day; and\n\n(b) Pay."
    assert split(text)[0] == "Tenants must report any leak to the Council or Water Board within a day; and"


def test_a_wrapped_paragraph_in_capitals_is_no_heading():
    lines = ["THE MAKER TAKES NO BLAME WHATEVER FOR FLOODS CAUSED BY THIS", "PUMP, ITS HOSES, OR ITS VALVES."]
    assert split("\n".join(lines)) == [" ".join(lines)]


def test_a_turn_that_breaks_off_is_no_heading():
    assert "we never tested the pump" in split("Bob: Why?\nAnn: we never tested the pump\nBob: I see.")


@pytest.mark.parametrize(
    "furniture",
    [
        "WEXCOMBE (AP) -- {}",
        "WEXCOMBE, March 4 (Valley Wire) - {}",
        "WEXCOMBE, Kan. — {}",
        "WEXCOMBE _ {}",
        "NEW YORK — {}",
        "London (CNN) — {}",
        "{}\n\nReporting by Ann Orr in Leeds and Bob de Lee; editing by Cy Wu",
        "{}\n\nAnn Orr contributed to this report.",
        "By Ann Orr\n\n{}",
        "By ANN ORR, Staff Writer\n{}",
        "{}\n\n(Reporting by Ann Orr; Editing by Bob Lee)",
        "{}\n\nCopyright 2031 Valley Wire. All rights reserved.",
        "{} Enditem",
    ],
)
def test_datelines_bylines_and_wire_codes_are_dropped(furniture):
    assert split(furniture.format("The river fell overnight.")) == ["The river fell overnight."]


def test_a_chinese_dateline_is_dropped():
    assert split("新华社北京3月5日电（记者 张三）大桥明天开放。（完）") == ["大桥明天开放。"]


@pytest.mark.parametrize(
    "text",
    [
        "NASA — the space agency — sent pumps.",
        "US - China talks resumed.",
        "By Monday the river fell.",
        "FALSE — The vaccine contains a tracking chip.",
        "WARNING — The tank may hold fumes for a week.",
        "RAM (Random Access Memory) — The part that forgets.",
        "Timeout (seconds) - How long to wait.",
        "Reporting by banks improved after the audit.",
        "Editing by Valley Bank improved too.",
        "Copyright 2031 rules changed the market.",
        "All rights reserved by the lease pass to the heir.",
        "Delays contributed to this report being late.",
    ],
)
def test_prose_that_looks_like_a_dateline_or_credit_is_kept(text):
    assert split(text) == [text]


def test_given_sentences_are_not_split_again():
    assert split(Document.from_sentences(["Good fan. Loud though", "Cheap"])) == [
        "Good fan. Loud though",
        "Cheap",
    ]


def test_no_sentence_spans_two_documents():
    assert collect("The dam leaks", "Crews will seal the dam.").texts == [
        "The dam leaks",
        "Crews will seal the dam.",
    ]


def test_an_unclosed_quote_does_not_swallow_the_text():
    text = 'He said "' + " ".join(f"Pump {number} failed at noon." for number in range(200)) + '"'
    assert len(split(text)) == 200


def test_speech_without_punctuation_is_cut_into_spans():
    text = " ".join(f"so then we check valve {number} and we note the pressure" for number in range(60))
    spans = split(text)
    assert " ".join(spans) == text
    assert max(len(span.split()) for span in spans) < 60


@pytest.mark.parametrize("space", ["\xa0", "\u2009", "\u202f"])
def test_typeset_spaces_act_as_plain_ones(space):
    text = "By Ann Lee\nLEEDS, May 7 (Wire) -- Mr. Orr shut the dam. Crews came.\n\n- Buy sand"
    assert split(text.replace(" ", space)) == ["Mr. Orr shut the dam.", "Crews came.", "Buy sand"]


def test_letters_and_numbers_in_brackets_do_not_end_a_sentence():
    text = "Is it: A) the pump, B) the gate or C) the wall?"
    assert split(text) == [text]

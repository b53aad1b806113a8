"""Questions: what can be matched, what comes first, and when nothing answers."""

import bm25s
import pytest
import stopwordsiso
from texts import REPORTS, codes

import gistree
from gistree import Document
from gistree.evaluation.answers import AnswerKey
from gistree.text.languages import NAMES, get_language
from gistree.text.languages.requests import general_words

GUIDE = (
    "# Guide\n\n## Timeouts\n\nThe default is five seconds.\n\n"
    "## Plans\n\n| Plan | Price |\n|---|---|\n| Team | 40 euros |"
)
MANUAL = """# Pump manual

The pump moves water from the cellar to the drain. It weighs nine kilos.

## Cleaning

Before each winter, replace these parts:

- the rubber seal
- the intake filter

The motors are sealed at the factory. They last about twelve years.

## Settings

```
max_pressure = 4
idleDelay = 30
```

Can the pump run dry?

No, that would ruin the bearings.
"""
TALK = """Chair: Let us start with the venue for the party.
Treasurer: The hall costs nine hundred and the barn costs six hundred.
Secretary: The barn has no parking for the guests though.
Chair: The deposit is due on Friday at the latest.
Treasurer: The hall has a better kitchen than the barn.
"""


def ask(documents, question, **options):
    return gistree.summarize(documents, query=question, **options)


def lines(summary):
    return [(line.number, line.text) for line in summary.sentences]


@pytest.mark.parametrize("question", ["timeouts", "What is the timeout?"])
def test_a_heading_finds_the_sentence_under_it(question):
    assert ask(GUIDE, question).text == "The default is five seconds."


@pytest.mark.parametrize("question", ["How much is the Team plan?", "price", "team"])
def test_a_row_is_shown_with_the_names_of_its_columns(question):
    summary = ask(GUIDE, question)
    assert summary.text == "| Team | 40 euros |"
    assert "Plan: Team; Price: 40 euros" in str(summary)
    assert summary.to_dict()["sentences"][0]["cells"] == [["Plan", "Team"], ["Price", "40 euros"]]


@pytest.mark.parametrize("question", [None, "What is it about?"])
def test_a_general_summary_leaves_tables_out(question):
    assert ask(GUIDE, question, ratio=1).text == "The default is five seconds."


def test_a_lead_in_brings_its_list_and_an_item_its_lead_in():
    lead_in = ("1", "Before each winter, replace these parts:")
    items = [("1.1", "the rubber seal"), ("1.2", "the intake filter")]
    assert lines(ask(MANUAL, "Which parts must I replace?"))[:3] == [lead_in, *items]
    assert lines(ask(MANUAL, "Is there an intake filter?"))[:2] == [lead_in, ("1.1", "the intake filter")]


def test_a_short_lead_in_is_matched_too():
    text = "We meet at the gate.\n\nPlease bring:\n- a tent\n- a stove\n\nThe trip starts at noon."
    assert ask(text, "What should I bring?").text == "Please bring:\na tent\na stove"


def test_an_answer_brings_the_sentence_that_it_leans_on_only_if_there_is_room():
    question, answer = "How many years do they last?", "They last about twelve years."
    assert lines(ask(MANUAL, question)) == [("1", "The motors are sealed at the factory."), ("1.1", answer)]
    assert ask(MANUAL, question, sentences=1).text == answer
    assert gistree.analyze(MANUAL, query=question).summary(sentences=1).text == answer


def test_a_question_in_the_text_brings_its_reply():
    assert ask(MANUAL, "Can it run dry?").text == "Can the pump run dry?\nNo, that would ruin the bearings."


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("max_pressure", "max_pressure = 4"),
        ("What is idleDelay?", "idleDelay = 30"),
        ("What is the idle delay?", "idleDelay = 30"),
        ("What is the max pressure?", "max_pressure = 4"),
        ("maxPressure", "max_pressure = 4"),
    ],
)
def test_an_identifier_is_found_in_code(question, line):
    assert ask(MANUAL, question, sentences=1).text == line


OPTIONS = """# Options

## -c, --continue

Goes on with a file that was fetched in part. Some servers refuse it.

## --all

Fetches every file.

## Notes

All servers limit how often you continue, and `-C` shows the limit.
"""
PAPER = """# Roofs

## Findings

Slate roofs last longest, as Smith wrote. Their owners attended to them least.

## Attendees

Ann Lee, Bob Ray

## Acknowledgements

This work was supported by the Tile Trust.

## References

Smith, J. (2020). Roofs of England. London: Gable Press.

## Author

Cy Dunn
"""


@pytest.mark.parametrize(
    ("question", "start"),
    [("-c", "Goes on"), ("What does --continue do?", "Goes on"), ("--all", "Fetches"), ("-C", "All servers")],
)
def test_an_option_is_found_as_it_is_written(question, start):
    assert ask(OPTIONS, question).text.startswith(start)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("references", "Smith, J. (2020). Roofs of England. London: Gable Press."),
        ("Which press is in London?", "Smith, J. (2020). Roofs of England. London: Gable Press."),
        ("Who attended?", "Ann Lee, Bob Ray"),
        ("Who funded this work?", "This work was supported by the Tile Trust."),
        ("Who wrote it?", "Cy Dunn"),
    ],
)
def test_front_and_back_matter_is_picked_only_when_asked_about(question, answer):
    assert ask(PAPER, question).text == answer
    assert answer not in gistree.summarize(PAPER, ratio=1).text


def test_a_title_tells_documents_apart():
    documents = [
        Document("The entrance fee is five euros.", title="Harbour museum"),
        Document("The entrance fee is nine euros.", title="Botanical garden"),
    ]
    assert "nine" in ask(documents, "What is the entrance fee at the garden?", sentences=1).text


def test_an_author_is_asked_for_like_a_speaker():
    documents = [
        Document("The launch should move to June.", author="Ann Okafor"),
        Document("Ann is wrong, and the launch should stay in May.", author="Bob Lindqvist"),
    ]
    assert "June" in ask(documents, "When does Ann want the launch?", sentences=1).text
    assert "May" in ask(documents, "Lindqvist", sentences=1).text


@pytest.mark.parametrize("question", ["如何处理错误", "错误处理", "怎样处理错误？"])
def test_chinese_words_match_however_they_are_cut_or_ordered(question):
    text = "程序出错时会抛出异常。错误处理需要捕获异常并记录日志。今天天气很好。"
    assert ask(text, question).sentences[0].text == "错误处理需要捕获异常并记录日志。"


@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("de", "Worum geht es?"),
        ("de", "What is it about?"),
        ("fr", "De quoi s'agit-il ?"),
        ("es", "¿De qué trata el texto?"),
        ("it", "Di cosa parla?"),
        ("ru", "О чём этот текст?"),
        ("pl", "O czym to jest?"),
        ("tr", "Bu ne hakkında?"),
        ("ar", "عن ماذا يتحدث النص؟"),
        ("zh", "这篇文章讲了什么？"),
        ("ja", "これは何についてですか？"),
    ],
)
def test_what_is_it_about_is_a_general_question(language, question):
    summary = ask("Alpha beta gamma delta. Gamma delta omega.", question, language=language)
    assert codes(summary) == ["general-query"]


def test_every_language_with_a_stop_list_can_ask_what_it_is_about():
    assert [code for code in NAMES if stopwordsiso.has_lang(code) and not general_words(code)] == []


@pytest.mark.parametrize(
    ("language", "text", "questions"),
    [
        ("ru", "Мост закрыли в среду. Вода поднялась на два метра.", ["вода", "Что известно о воде?"]),
        (
            "es",
            "El puente cerró el lunes. El empleo creció este año.",
            ["empleo", "¿Qué pasa con el empleo?"],
        ),
        ("de", "Die Brücke ist gesperrt. Viele Menschen warten am Ufer.", ["Menschen", "Wo sind Menschen?"]),
        ("it", "Il ponte è chiuso. Il governo ha deciso ieri.", ["governo", "Che cosa fa il governo?"]),
    ],
)
def test_no_stop_list_swallows_the_subject(language, text, questions):
    for question in questions:
        summary = ask(text, question, language=language, sentences=1)
        assert (summary.text, codes(summary)) == (text.partition(". ")[2], [])


@pytest.mark.parametrize(
    "question", ["Who won the chess tournament in the town?", "What is the water of Mars made of?", "zebra"]
)
def test_a_stray_word_is_no_answer_and_a_miss_suggests_meaning(question):
    summary = ask(gistree.read(REPORTS), question)
    assert (summary.sentences, codes(summary)) == ((), ["no-match"])
    assert "--meaning" in summary.notices[0].message


def test_a_short_word_does_not_match_a_longer_one():
    assert codes(ask(GUIDE, "What is the price of tea in China?")) == ["no-match"]


def test_a_pointed_question_gets_one_passage_and_a_broad_one_coverage():
    pointed, broad = "When is the deposit due?", "Summarize what was said about the hall and the barn."
    assert ask(TALK, pointed).text == "The deposit is due on Friday at the latest."
    for question, kind, other in (pointed, "passage", "coverage"), (broad, "coverage", "passage"):
        own, same, forced = (
            ask(TALK, question, sentences=2, settings={"answer": each}) for each in ("auto", kind, other)
        )
        assert own.sentences == same.sentences != forced.sentences


def test_a_request_gets_coverage():
    own, coverage = (
        ask(gistree.read(REPORTS), "Describe the repairs", settings={"answer": each})
        for each in ("auto", "coverage")
    )
    assert own.sentences == coverage.sentences


def test_an_open_question_on_a_story_gets_coverage():
    story = " ".join(f'Mara rowed past buoy {number}. "Is that island {number}?"' for number in range(60))
    question = "What does Mara learn about the island?"
    own, coverage = (
        ask(story, question, sentences=3, settings={"answer": each}) for each in ("auto", "coverage")
    )
    assert (
        own.sentences == coverage.sentences != ask(story, question, settings={"answer": "passage"}).sentences
    )


def test_a_word_is_found_within_a_compound():
    text = "Die Brücke ist gesperrt. Die Siedler kamen mit einem Schiff. Das Wetter war schlecht."
    assert (
        ask(text, "Wie heißt das Schiff der Wikingersiedler?").text == "Die Siedler kamen mit einem Schiff."
    )


def test_one_analysis_answers_many_questions():
    analysis = gistree.analyze(GUIDE)
    for question in "timeouts", "How much is the Team plan?", "zebra", "What is it about?":
        again, fresh = analysis.summary(query=question), ask(GUIDE, question)
        assert (lines(again), again.notices) == (lines(fresh), fresh.notices)
    assert lines(analysis.summary()) == lines(gistree.summarize(GUIDE))


def test_an_answer_can_be_expanded():
    analysis = gistree.analyze(gistree.read(REPORTS))
    answer = analysis.summary(query="How much will the new barrier cost?", sentences=1)
    assert [line.number for line in analysis.expand(answer, "1", sentences=2).sentences] == [
        "1",
        "1.1",
        "1.2",
    ]


def test_bm25_scores_as_a_search_library_does():
    english, question = get_language("en"), "What will the new flood barrier cost the council?"
    summary = ask(gistree.read(REPORTS), question, method="bm25", ratio=1)

    def stems(text):
        return list(filter(None, english.concepts(english.words(text))))

    peer = bm25s.BM25(k1=1.2, b=0.75)
    peer.index([stems(line.text) for line in summary.sentences], show_progress=False)
    # The library leaves out the constant factor k1 + 1.
    expected = 2.2 * peer.get_scores(stems(question))
    assert [line.score for line in summary.sentences] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("key", "lines", "is_found"),
    [
        (AnswerKey(answers=["40 Euros"]), ["| Team | 40 euros |"], True),
        (AnswerKey(answers=["40"]), ["It costs 400."], False),
        (AnswerKey(answers=["日志"]), ["需要记录日志。"], True),
        (AnswerKey(evidence=["the dam broke"]), ["At noon, the dam broke!"], True),
        (AnswerKey(evidence=["It rained. The old dam broke at noon."]), ["The old dam broke at noon."], True),
        (AnswerKey(evidence=["It rained. The old dam broke at noon."]), ["It rained."], False),
        (AnswerKey(answers=["noon"], evidence=["The dam broke at noon."]), ["We met at noon."], False),
    ],
)
def test_an_answer_is_found_by_its_words(key, lines, is_found):
    assert key.is_found(lines) is is_found


def test_evaluate_reports_answers_found():
    tasks = [
        {"id": query, "documents": [{"text": GUIDE}], "query": query, "answers": [answer]}
        for query, answer in [("timeouts", "five seconds"), ("Team", "40 euros")]
    ]
    evaluation = gistree.evaluate(tasks, ["learned", "bm25"], limit={"sentences": 1}, bounds=False)
    assert evaluation["learned"].figures["answers-found"].mean == 1
    assert evaluation["bm25"].tasks["Team"]["answers-found"] == 1
    assert "answers found" in str(evaluation)


def test_a_name_that_the_input_keeps_using_is_no_stray_word():
    text = "Lexington built the mill. Lexington hired nobody. Robots served Lexington. Lexington left."
    assert gistree.summarize(text, query="Who is Lexington, and what traits does he demonstrate?").text

import datetime

import pytest
from texts import codes

import gistree
from gistree.evaluation.evaluate import Loader
from gistree.readers.file import ReadOptions

ARTICLE = """\
<DOC>
<DOCNO> APW20310304.0012 </DOCNO>
<DOCTYPE> NEWS STORY </DOCTYPE>
<BODY>
<SLUG> BC-Flood </SLUG>
<HEADLINE>
River floods town
</HEADLINE>
<TEXT>
<P>
   WEXCOMBE (AP) -- The river flooded
Hill &amp; Sons on Monday. &QL;
</P>
<P>
Crews repaired the pump.
</P>
<ANNOTATION> (STORY CAN END HERE) </ANNOTATION>
</TEXT>
</BODY>
<TRAILER> AP-NY-03-04-31 </TRAILER>
</DOC>
"""
TOPICS = [
    "<topic>\n<num> D3101A </num>\n<title> Floods </title>\n"
    "<narr>\nWho repaired\nthe pump?\n</narr>\n</topic>",
    '<TACtaskdata><topic id = "D3101A"><title>Floods</title>'
    "<narrative>Who repaired the pump?</narrative></topic>",
]


def found(references=None, topics=None, **limit):
    cases = Loader(limit, ReadOptions()).cases("set", references, topics)
    return {case.id: ([each.text for each in case.task.documents], case.answers.references) for case in cases}


@pytest.mark.parametrize(
    "names",
    [
        "a/documents/1.txt a/references/1.txt a/references/2.txt b/documents/1.txt b/references/1.txt",
        "a/Docs/1.txt a/Refs/1.txt a/Refs/2.txt b/DOCUMENTS/1.txt b/References/1.txt",
        "documents/a/1.txt references/a/1.txt references/a/2.txt documents/b/1.txt references/b/1.txt",
        "documents/a/1.txt references/a.1.txt references/a.2.txt documents/b/1.txt references/B.txt",
        "documents/a.txt references/a.1.txt references/a.2.txt documents/b.txt references/b.txt",
        "documents/a.txt references/a_1.txt references/a_2.txt documents/b.txt references/b_ref.txt",
    ],
)
def test_the_usual_layouts_give_the_same_tasks(folder, names):
    files = {f"set/{name}": text for name, text in zip(names.split(), "A R1 R2 B R3".split(), strict=True)}
    folder(files | {"set/.DS_Store": b"\0", "set/README.txt": "About."})
    folder(
        {f"{name}~": "Old." for name in files}
        | {f"{name.rpartition('/')[0]}/Desktop.ini": "[x]" for name in files}
    )
    assert found() == {"a": (["A"], ["R1", "R2"]), "b": (["B"], ["R3"])}


def test_a_folder_may_be_one_task_with_a_query(folder):
    texts = {
        "documents/x.txt": "The dam leaks.",
        "documents/y.txt": "Rain fell.",
        "references/1.txt": "Rain fell.",
    }
    folder({f"set/{name}": text for name, text in (texts | {"query.txt": "rain?\r\n"}).items()})
    evaluation = gistree.evaluate("set", "lead", limit={"sentences": 1})
    assert (evaluation["lead"].tasks["set"]["rouge-2-f"], codes(evaluation)) == (1, ["assumed-layout"])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_nists_documents_give_their_story_title_date_and_lines(folder, line_end):
    folder({"APW1": ARTICLE.replace("\n", line_end)})
    summary = gistree.summarize(gistree.read("APW1"), ratio=1)
    lines = [(line.text, line.line) for line in summary.sentences]
    assert lines == [("The river flooded Hill & Sons on Monday.", 11), ("Crews repaired the pump.", 15)]
    assert (summary.documents[0].title, summary.documents[0].date) == (
        "River floods town",
        datetime.date(2031, 3, 4),
    )


def test_a_file_may_hold_several_of_nists_older_documents(folder):
    wire = """
        <DOC>\n<DOCNO> AP880911-0016 </DOCNO>\n<TEXT>\nRain fell.\n</TEXT>\n<TEXT>Roads shut.</TEXT>\n</DOC>
        <doc><date><p>May 2, 1989, Tuesday</p></date><text><p>One.</p><p>Two.</p></text></doc>
    """
    folder({"wire": wire})
    assert [(each.id, str(each.date), each.text.split()) for each in gistree.read("wire")] == [
        ("wire#1", "1988-09-11", ["Rain", "fell.", "Roads", "shut."]),
        ("wire#2", "1989-05-02", ["One.", "Two."]),
    ]


@pytest.mark.parametrize("topics", TOPICS)
def test_nists_folders_topics_and_models_are_matched_by_name(folder, topics):
    models = {"D3101.M.250.A.B": "One.", "D3101.M.250.A.C": "Two.", "D3102.M.250.B.B": "Another task's."}
    folder(
        {"set/D3101A/APW1": ARTICLE, "topics.xml": topics}
        | {f"models/{n}": text for n, text in models.items()}
    )
    (case,) = Loader({}, ReadOptions()).cases("set", "models", "topics.xml")
    assert (case.id, case.answers.references) == ("D3101A", ["One.", "Two."])
    assert (case.task.query, case.task.limit) == ("Floods. Who repaired the pump?", {"words": 250})


def test_a_reference_goes_only_to_the_task_whose_name_fits_best(folder):
    names = ["1", "1.1", "d101a", "d101b"]
    folder({f"set/{kind}/{name}.txt": name for name in names for kind in ("documents", "references")})
    assert found() == {name: ([name], [name]) for name in names}


def test_one_of_nists_topics_gets_only_its_own_references(folder):
    folder({"D3101A/1": "A", "models/D3101.M.250.A.B": "Own.", "models/D3102.M.250.B.B": "Other."})
    (case,) = Loader({}, ReadOptions()).cases("D3101A", "models", None)
    assert case.answers.references == ["Own."]


def test_the_parts_of_an_update_topic_are_tasks(folder):
    folder({f"set/D3101A/D3101A-{part}/1": part for part in "AB"})
    folder({f"models/D3101-{part}.M.100.A.C": f'<SUM\nSIZE="100">Of {part}.</SUM>' for part in "AB"})
    assert found("models") == {"D3101A-A": (["A"], ["\nOf A."]), "D3101A-B": (["B"], ["\nOf B."])}


@pytest.mark.parametrize("document", ["documents/1.txt", "1.txt"])
def test_neither_references_nor_a_query_are_ever_documents(folder, document):
    folder(
        {
            f"set/a/{document}": "A",
            "set/a/references/1.txt": "Own.",
            "set/a/query.txt": "Why?",
            "gold/a.txt": "R",
        }
    )
    assert found("gold") == {"a": (["A"], ["R"])}
    assert found() == {"a": (["A"], ["Own."])}


@pytest.mark.parametrize(
    "markup",
    [
        "<DOC><DOCNO>X1</DOCNO><BODY><P>Rain fell</P><P>Roads shut.</P></BODY></DOC>",
        "<DOC>\n<DOCNO>X1</DOCNO>\nRain fell\n\nRoads shut.\n</DOC>",
        '<DOCSTREAM><DOC id="X"><TEXT><!-- PJG --><P>Rain fell</P><P><s\nn="2">Roads shut.</s></TEXT>',
    ],
)
def test_no_markup_is_left_and_no_story_is_lost(folder, markup):
    folder({"wire": markup})
    assert [part.strip() for part in gistree.read("wire")[0].text.strip().split("\n\n")] == [
        "Rain fell",
        "Roads shut.",
    ]


def test_of_models_in_several_lengths_one_must_be_chosen(folder):
    models = {"D061.M.050.J.B": "Short.", "D061.M.100.J.B": "Long.", "D061.P.100.J.B.AP1": "Of one article."}
    folder({"set/d061j/AP1": "A"} | {f"models/{name}": text for name, text in models.items()})
    assert found("models", words=100) == {"d061j": (["A"], ["Long."])}
    with pytest.raises(gistree.InputError, match="50 or 100 words; choose with --words"):
        found("models")


@pytest.mark.parametrize(
    ("names", "options", "cause"),
    [
        ("a/1.txt", {}, "needs the folders 'documents' and 'references'"),
        ("1.txt", {}, "no tasks were found"),
        ("documents/a/1.txt references/b/1.txt", {}, "task a: no references were found"),
        ("gold/1.txt", {"references": "set/gold"}, "apart from its references"),
        ("a/1.txt", {"references": "nowhere"}, "nowhere: no such file"),
        ("a/docs/1.txt a/refs/1.txt", {"topics": "set/a/docs/1.txt"}, "not one of NIST's topic files"),
    ],
)
def test_a_wrong_layout_is_explained(folder, names, options, cause):
    folder({f"set/{name}": "Text." for name in names.split()})
    with pytest.raises(gistree.InputError, match=cause):
        found(**options)

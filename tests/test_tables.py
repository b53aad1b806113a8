import csv
import json
import sys
from datetime import date

import clevercsv
import pytest
from texts import codes

from gistree import InputError, read, summarize
from gistree.readers.delimited import find_delimiter
from gistree.readers.tables import TEXT_NAMES

CSV = """\
ID,Date,Shop,Stars,Review Text
r1,2031-03-04,North,5,"The café is quiet, and the ""flat white"" is good."
r2,2031-03-25,South,1,"Tables were dirty.
Nobody came; we left."
"""
TEXTS = ['The café is quiet, and the "flat white" is good.', "Tables were dirty.\nNobody came; we left."]
DATES = [date(2031, 3, 4), date(2031, 3, 25)]
JSONL = "".join(
    json.dumps({"id": n, "date": str(DATES[n]), "review": {"body": TEXTS[n]}}) + "\n" for n in (0, 1)
)


def delimited(mark):
    return CSV.replace("quiet,", "quiet\0").replace(",", mark).replace("\0", ",")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", CSV),
        ("t.CSV", CSV.replace("\n", "\r\n").encode("utf-8-sig")),
        ("t.csv", delimited(";").encode("cp1252")),
        ("t.csv", "sep=;\n" + delimited(";")),
        ("t.csv", delimited("\t").encode("utf-16")),
        ("t.tsv", delimited("\t")),
        ("t.csv", delimited("|")),
        ("t.csv", delimited(", ")),
        ("t.csv", "\n" + CSV.replace("\nr", "\n,,,,\n\nr") + "\n\n"),
        ("t.csv", "Reviews\n\n" + CSV),
        ("t.csv", "Reviews,,,,\n,,,,\n" + CSV),
        ("t.csv", "Our reviews, March 2031\nExported,today\n" + CSV),
        ("t.csv", CSV.replace("Review Text", "REVIEW_TEXT").replace("Date", " DATE ")),
        ("t.csv", CSV.replace("Review Text", "What did you think?")),
        ("t.csv", CSV.replace("\nr2", "\nID,Date,Shop,Stars,Review Text\nr2")),
        ("t.csv", CSV.replace("2031-03-04", "04/03/2031").replace("2031-03-25", "25/03/2031")),
        ("t.csv", CSV.replace("2031-03-04", "3/4/2031 9:00").replace("2031-03-25", "3/25/2031 9:00")),
        ("t.jsonl", JSONL),
        ("t.jsonl", ("\n" + JSONL.replace("body", "Body", 1).replace("\n", "\r\n\r\n")).encode("utf-16")),
        ("t.json", JSONL),
        ("t.json", f"[{','.join(JSONL.splitlines())}]"),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(folder, name, content):
    folder({name: content})
    documents = read(name)
    assert [(each.id, each.text, each.date) for each in documents] == [
        (f"{name}#{n + 1}", TEXTS[n], DATES[n]) for n in (0, 1)
    ]
    assert set(codes(documents)) <= {"guessed-encoding"}


@pytest.mark.parametrize(
    "content",
    [
        "review\nQuiet, and cheap.\nIt is dirty.\n",
        "Reviews of March\n\ncomment\nQuiet, and cheap.\nIt is dirty.\n",
        '"Quiet, and cheap."\nIt is dirty.\n',
        '1,"Quiet, and cheap."\n2,It is dirty.\n',
        'text,stars\n"Quiet, and cheap.",5\nN/A,3\n,2\n<b>It</b> is dirty.\n',
    ],
)
def test_one_column_no_header_and_empty_cells(folder, content):
    folder({"t.csv": content})
    assert [each.text for each in read("t.csv")] == ["Quiet, and cheap.", "It is dirty."]


def test_rows_are_cited_by_number_and_line_or_by_their_id(folder, run):
    folder({"t.csv": CSV})
    assert "t.csv#2: [1] line 3" in run("summarize", "t.csv", "--query", "dirty").stdout
    fields = (
        "--text-field",
        "review_text",
        "--id-field",
        "id",
        "--group-field",
        "SHOP",
        "--date-field",
        "date",
    )
    result = json.loads(run("summarize", "t.csv", *fields, "--query", "dirty", "--format", "json").stdout)
    assert result["documents"][1] == {
        "source": "r2",
        "title": None,
        "date": "2031-03-25",
        "language": "en",
        "group": "South",
    }
    assert (result["sentences"][0]["source"], "line" in result["sentences"][0]) == ("r2", False)
    assert run("text", "t.csv", "--document", 1).stdout == TEXTS[1]


def test_ambiguous_dates_are_left_out_with_one_notice(folder):
    folder({"t.csv": CSV.replace("2031-03-04", "04/03/2031").replace("2031-03-25", "05/03/2031")})
    documents = read("t.csv")
    assert ([each.date for each in documents], codes(documents)) == ([None, None], ["unread-date"])


def test_a_long_cell_is_read(folder):
    folder({"t.csv": "id,text\n1," + "Rain fell. " * 20_000})
    assert len(read("t.csv")[0].text) == 219_999


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        (
            "t.csv",
            "id,pros,cons\n1,It is very quiet,It is very dirty\n",
            {},
            "--text-field.*'id', 'pros', 'cons'",
        ),
        ("t.csv", "year,rain\n2031,5\n", {}, "--text-field"),
        ("t.csv", CSV, {"text_field": "reviewtxt"}, "did you mean 'Review Text'"),
        ("t.csv", CSV[:-9], {}, "quote that opens on line 3 is never closed"),
        ("t.csv", CSV + "r3,,,,Quiet, and cheap.\n", {}, "line 5 has more fields"),
        ("t.csv", "id,text\n", {}, "no rows"),
        ("t.csv", "", {}, "no rows"),
        ("t.csv", b"PK\3\4\0\0\xff\xfe" * 20, {}, "binary"),
        ("t.jsonl", JSONL[:-9], {}, "line 2 is not a whole JSON object"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(folder, name, content, options, cause):
    folder({name: content})
    with pytest.raises(InputError, match=cause):
        read(name, **options)


def test_a_tasks_document_may_be_a_path_beside_the_task_file(folder, run):
    task = {"id": 1, "query": "dirty", "documents": [{"path": "t.csv"}, {"path": "a.txt", "id": "memo"}]}
    folder({"set/t.csv": CSV, "set/a.txt": "Rain fell.", "set/tasks.jsonl": json.dumps(task)})
    result = json.loads(run("batch", "set/tasks.jsonl").stdout)
    assert [each["source"] for each in result["documents"]] == ["set/t.csv#1", "set/t.csv#2", "memo"]
    assert result["text"] == "Tables were dirty."


@pytest.mark.parametrize(
    ("name", "module", "extra"),
    [
        ("a.pdf", "pypdfium2", "files"),
        ("a.html", "trafilatura", "files"),
        ("a.mp3", "faster_whisper", "audio"),
    ],
)
def test_a_format_without_its_extra_gives_the_install_command(folder, monkeypatch, name, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    folder({name: "Rain fell.", "b.txt": "Roads shut."})
    with pytest.raises(InputError, match=rf'pip install "gistree\[{extra}\]"'):
        read(name)
    assert summarize(read(".")).text == "Roads shut."


A, B, C = "The battery died after two days.", "The screen is far too dim.", "The case cracked on day one."
ROWS = f"1,{A}\n2,{B}\n3,{C}\n"
QUALTRICS = 'StartDate,Q1\nStart Date,What did you think?\n"{""ImportId"":""a""}","{""ImportId"":""b""}"\n'


def texts_and_codes(folder, content, name="t.csv", **options):
    folder({name: content})
    documents = read(name, **options)
    return [each.text for each in documents], codes(documents)


@pytest.mark.parametrize(
    "content",
    [
        f"id,kind,details\n1,bug,{A}\n2,feedback,{B}\n3,Text,{C}\n",
        f"1,Comment,{A}\n2,bug,{B}\n3,bug,{C}\n",
        f"feedback,{A}\nbug,{B}\nbug,{C}\n",
        f"name,Please tell us what you think.\nAnn,{A}\nBob,{B}\nEve,{C}\n",
        f"id,text,2030,2031\n1,{A},4,5\n2,{B},4,5\n3,{C},4,5\n",
        f"Total,3\nopinion,stars\n{A},1\n{B},2\n{C},3\n",
        f"Reviews from the month of March\ncomment\n{A}\n{B}\n{C}\n",
        f"id,text,stars\n1,{A}\n2,{B},4\n3,{C}",
        "id,text\n" + ROWS.replace("\n", ",\n"),
        ",text\n" + ROWS,
        ROWS,
        QUALTRICS + ROWS,
        "Customer reviews, March 2031\nno,opinion\n" + ROWS,
        "Customer reviews\nno,What did you think of it?\n" + ROWS,
        "Report,Customer reviews\nExported,2031-03-01\n\nno,opinion\n" + ROWS,
        "Note,These are all the reviews of March.\nno,opinion\n" + ROWS,
        "Exported by,Ann Lee\nTimestamp,Please tell us what you think.\n" + ROWS,
        "When,Please tell us what you think.\n" + ROWS,
    ],
)
def test_the_header_is_found_and_no_row_is_lost(folder, content):
    assert texts_and_codes(folder, content) == ([A, B, C], [])


@pytest.mark.parametrize(
    ("name", "head", "texts"),
    [
        ("t.csv", None, ["great phone with a long life", "it cracked within a week", "slow"]),
        ("t.csv", None, ["Good", A, B]),
        ("t.tsv", "id\ttext", ['"Best" phone I own.', '"Never again, I said.', A, 'The 6" screen is dim.']),
        ("t.tsv", "id\ttext", ['"Never again, I said.', A, 'It measures 6"']),
        ("t.tsv", "id\ttext", ['"Never again, I said.', A]),
        ("t.csv", "id,text", ["If a < b and c > d then a <b or c> d for <name>."]),
    ],
)
def test_cells_are_read_as_they_are_written(folder, name, head, texts):
    mark = "\t" if name == "t.tsv" else ","
    content = f"{head or ''}\n" + "".join(f"{n}{mark}{text}\n" for n, text in enumerate(texts, 1))
    assert texts_and_codes(folder, content, name) == (texts, [])
    assert texts_and_codes(folder, content, name, text_field="text" if head else "2") == (texts, [])


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("comment\nGood, cheap\nSlow, noisy", ["Good, cheap", "Slow, noisy"]),
        (f"text\nGreat,love it\n{A}\n", ["Great,love it", A]),
        ("Well, it is very cheap.\nSadly, it is slow.\n", ["Well, it is very cheap.", "Sadly, it is slow."]),
        ("id,product,comment\n" + f"1,Acme Phone Pro Max,{A}\n" + "2,Acme Phone Pro Max,\n" * 9, [A]),
        (f"id,review,company_reply\n1,Battery died fast.,{A} {B} {C}\n", ["Battery died fast."]),
        (
            'id,text\n1,"He said \\"no\\", and left."\n2,"5\\", wide"\n',
            ['He said "no", and left.', '5", wide'],
        ),
        (f'text,stars\n"{A}\n{B}",5\n"Good, cheap\nand fast",4\n', [f"{A}\n{B}", "Good, cheap\nand fast"]),
        (f'id,text,stars\n1,"{A}\nSlow, noisy",5\n', [f"{A}\nSlow, noisy"]),
        ('id,text\n1,"It is in C:\\"\n', ["It is in C:\\"]),
        (f'id,text\n1,<h2 id=a><font color="red">{A}</font></h2><img src="x.png"/>\n2,<p></p>\n', [A]),
    ],
)
def test_the_text_is_found_among_commas_columns_and_markup(folder, content, texts):
    assert texts_and_codes(folder, content) == (texts, [])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (f"id,text,stars,note\n1,Good, but the battery dies fast,2\n2,{A},4,\n3,{B},3,\n", "uneven-rows"),
        (f"id,text\n1,{A}\n{B}\n2,{C}\n", "uneven-rows"),
        (f"Great phone\n{A}\n{B}\n", "guessed-header"),
        (f'id,text\n1,"Best ever\n2,{A}\n3,It measures 6"\n', "stray-quote"),
    ],
)
def test_a_doubtful_row_gets_a_notice(folder, content, code):
    assert texts_and_codes(folder, content)[1] == [code]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"id,text,stars\n1,{A},3\n2,The scr", "line 3 stops in the middle of a row"),
        ("id,text\n1,Good, cheap\n2,Slow, noisy\n", "line 2 has more fields"),
        (f"id,review,response\n1,Battery died fast.,{A} {B} {C}\n", "--text-field"),
    ],
)
def test_a_cut_or_ambiguous_table_is_refused(folder, content, cause):
    with pytest.raises(InputError, match=cause):
        texts_and_codes(folder, content)


@pytest.mark.parametrize(("field", "value"), [("id", "1"), ("_id", "a"), ("ID", "1")])
def test_the_exact_spelling_of_a_name_wins(folder, field, value):
    folder({"t.csv": f"_id,id,text\na,1,{A}\n", "t.jsonl": json.dumps({"id": 1, "_id": "a", "text": A})})
    assert [read(name, id_field=field)[0].id for name in ("t.csv", "t.jsonl")] == [value, value]


@pytest.mark.parametrize(
    "spelling", ["25/Mar/24 10:00 AM", "3/25/24 10:00", "25.03.24", "1711360800", "1711360800000", "45376"]
)
def test_short_years_and_unix_times_are_dates_only_in_a_column(folder, spelling):
    name = f"{spelling.replace('/', '-').replace(':', '')}.txt"
    folder({"t.csv": f"date,text\n{spelling},{A}\n", name: A})
    assert (read("t.csv")[0].date, read(name)[0].date) == (date(2024, 3, 25), None)


def test_the_delimiter_is_found_where_the_sniffers_fail():
    tables = [
        "Well, it is very cheap.\nSadly, it is slow.\n",
        "id;text\n" + "1;Well, it is good, cheap, and fast\n" * 30,
        "Report, March\n\nname;text\n" + "Ann;Good, cheap and fast\n" * 30,
    ]
    right = ["", ";", ";"]
    assert [find_delimiter(text, TEXT_NAMES)[0] for text in tables] == right
    for sniffer in csv.Sniffer(), clevercsv.Sniffer():
        dialects = [sniffer.sniff(text, list("\t;|,")) for text in tables]
        assert [each.delimiter if each else "" for each in dialects] != right


def test_markup_in_a_cell_keeps_its_meaning(folder):
    content = "id,text\n1,It holds 10<sup>6</sup> litres and costs <del>450</del> 400 euros.\n"
    assert texts_and_codes(folder, content) == (["It holds 10⁶ litres and costs 400 euros."], [])


def test_json_lines_may_be_one_array(folder):
    assert texts_and_codes(folder, json.dumps([{"text": A}, {"text": B}], indent=2), "t.jsonl") == (
        [A, B],
        [],
    )


def test_half_an_emoji_in_json_is_replaced(folder):
    content = json.dumps({"text": "Good 👍 at C:\\ud83d, but cut \ud83d"})
    assert texts_and_codes(folder, content, "t.jsonl") == (["Good 👍 at C:\\ud83d, but cut \ufffd"], [])

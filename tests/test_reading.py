import os
import subprocess
import sys
from datetime import date

import pytest
from texts import CHINESE, codes

from gistree import InputError, OptionError, read, summarize

WESTERN = "Café shut. It cost £5 to reopen the café — “a bargain”."
TRADITIONAL = "新建的跨海大橋明天正式開放。跨海大橋全長十二公里，建設歷時五年。"
MARKDOWN = """\
---
title: "Flood notes"
date: 4 March 2031
---
# Update

The **river** fell [overnight](https://example.org)
by `2` metres. Roads &amp; rails ~~shut~~ opened.

## Plan
- [x] buy sand
- fill bags

```python
print("Not prose.")
```

| Gauge | Note |
|---|---|
| Weir | Not prose either. |

> Crews are tired.[^1]
"""


def names(documents):
    return [document.id for document in documents]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Café shut.", "cp1252"),
        ("It cost £5.", "cp1252"),
        ("L’été était très sec.\n", "cp1252"),
        ("The fee is €5.", "cp1252"),
        ("Die Brücke über den Fluss wird für größere Lastwagen geöffnet.", "cp850"),
        ("Склад откроется в понедельник, если не будет снега.", "cp866"),
        ("The fee is €5.\n", "utf-8"),
        ("Çığ düştü, öğrenciler üşüdü.", "utf-8"),
        ("It is 20°.\n", "utf-8-sig"),
        ("No.\n", "ascii"),
        ("Rain fell.", "utf-16-le"),
        ("다리는 내일 개통된다. 주민들은 기뻐했다.\n", "euc-kr"),
        pytest.param("Rain fell. " * 20_000 + "It cost €5.", "utf-8", id="late"),
        *[(WESTERN, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")],
        (CHINESE, "gb18030"),
        (CHINESE, "utf-16"),
        (TRADITIONAL, "big5"),
    ],
)
def test_common_encodings_give_the_same_text(folder, text, encoding):
    folder({"a.txt": text.encode(encoding)})
    assert read("a.txt")[0].text == text


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
def test_a_sign_that_close_encodings_disagree_on_is_right_or_gets_a_notice(folder, encoding):
    text = "Repairs cost £4,000 and took ½ a year. The council paid for them in March, and work ended soon."
    folder({"a.txt": text.encode(encoding)})
    documents = read("a.txt")
    assert documents[0].text == text or codes(documents) == ["guessed-encoding"]


def test_another_encoding_can_be_named(folder):
    folder({"a.txt": "Мост открыт.".encode("cp1251")})
    assert read("a.txt", encoding="cp1251")[0].text == "Мост открыт."
    with pytest.raises(InputError, match=r"a\.txt: not utf-8"):
        read("a.txt", encoding="utf-8")
    with pytest.raises(OptionError, match="unknown encoding"):
        read("a.txt", encoding="klingon")


def test_a_damaged_byte_gets_a_notice_that_names_the_option(folder):
    text = "The café reopened on Monday — a week early. Its cellar is \ufffdstill damp. Repairs cost €9,000."
    folder({"a.txt": text.encode().replace("\ufffd".encode(), b"\x81")})
    (guess,) = read("a.txt").notices
    assert (guess.code, "--encoding" in guess.message) == ("guessed-encoding", True)
    named = read("a.txt", encoding="utf-8")
    assert (named[0].text, codes(named)) == (text, ["replaced-bytes"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_terminals_colour_codes_are_not_text(folder, encoding):
    folder({"a.log": "\x1b[32mThe backup finished.\x1b[0m\n\x1b[1;31mIt is full.\x1b[K".encode(encoding)})
    assert read("a.log")[0].text == "The backup finished.\nIt is full."


def test_padding_with_nul_does_not_make_a_text_binary(folder):
    folder({"a.log": b"The backup finished at noon.\0\0\nThe second disk is nearly full.\n" * 9})
    documents = read("a.log", encoding="utf-8")
    assert documents[0].text.count("noon. \nThe second") == 9
    assert "NUL" in documents.notices[0].message


def test_plain_text_loads_no_other_formats_reader(folder):
    folder({"a.txt": "The pump failed at noon."})
    check = "import sys, gistree; gistree.read('a.txt'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    readers = {name.split(".")[2] for name in loaded if name.startswith("gistree.readers.")}
    assert readers <= {"decoding", "file", "formats", "objects", "plain"}


def test_a_glob_reads_each_file_once_however_folders_link_to_themselves(folder):
    root = folder(dict.fromkeys(["d/a.txt", "d/e/b.txt", "elsewhere/c.txt"], "Text."))
    for name in "d/0", "d/1", "d/e/2":
        (root / name).symlink_to(root / "d")
    (root / "d/link").symlink_to(root / "elsewhere")
    assert names(read("d/**/*.txt")) == ["d/a.txt", "d/e/b.txt", "d/link/c.txt"]
    assert len(read("**")) == 3


def test_a_folder_is_read_recursively_in_natural_order(folder):
    folder(dict.fromkeys(["d/part10.txt", "d/Part2.MD", "d/more/LICENSE"], "Text."))
    assert names(read(["d", "d/part10.txt"])) == ["d/more/LICENSE", "d/Part2.MD", "d/part10.txt"]


def test_globs_and_exclusions(folder):
    folder(dict.fromkeys(["d/a.txt", "d/b.md", "d/old/c.txt", "odd[1].txt"], "Text."))
    assert names(read("d/**/*.txt")) == ["d/a.txt", "d/old/c.txt"]
    assert names(read("d", exclude=["*.md", "old/"])) == ["d/a.txt"]
    assert names(read("d/**/*.txt", exclude="old")) == ["d/a.txt"]
    assert names(read("odd[1].txt")) == ["odd[1].txt"]


def test_in_a_folder_what_cannot_be_read_is_skipped_with_a_notice(folder):
    root = folder({"a.txt": "Rain fell.", ".hidden": "Text.", "b.bin": b"\0\1\2\xff" * 50, "c.doc": "Word"})
    (root / "loop").symlink_to(root)
    (root / "broken").symlink_to("nowhere")
    os.mkfifo(root / "pipe")
    documents = read(".")
    assert names(documents) == ["a.txt"]
    assert codes(summarize(documents)) == ["skipped-file"] * 5


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("b.bin", "binary"),
        ("c.doc", r"not read \.doc"),
        ("gone.txt", "no such file"),
        ("*.rst", "no file matches"),
    ],
)
def test_a_file_named_outright_must_be_readable(folder, name, cause):
    folder({"b.bin": b"\0\1\2\xff" * 50, "c.doc": "Word"})
    with pytest.raises(InputError, match=cause):
        read(name)


def test_input_over_the_limit_is_refused_unread(folder):
    with (folder({"a.txt": "Text."}) / "huge.txt").open("wb") as sparse_file:
        sparse_file.truncate(10**11)
    with pytest.raises(InputError, match=r"huge\.txt.*limit of 100 MB"):
        read(".")


@pytest.mark.parametrize(
    "name",
    [
        "2031-03-14-a",
        "a_20310314",
        "2031_3_14",
        "14 March 2031",
        "Mar 14, 2031",
        "14.03.2031",
        "03-14-2031",
        "2031年3月14日",
    ],
)
def test_a_date_comes_from_the_name(folder, name):
    folder({f"{name}.txt": "Text."})
    assert read(".")[0].date == date(2031, 3, 14)


def test_an_ambiguous_date_is_not_guessed(folder):
    folder({"03-04-2031.txt": "Text."})
    documents = read(".")
    assert documents[0].date is None
    assert "2031-03-04 or 2031-04-03" in documents.notices[0].message


@pytest.mark.parametrize("change", [("\n", "\n"), ("\n", "\r\n"), ("# ", "#\xa0")])
def test_markdown_loses_its_markup_and_keeps_its_lines(folder, change):
    folder({"2020-01-01.md": MARKDOWN.replace(*change)})
    (document,) = read(".")
    lines = summarize(document, ratio=1).sentences
    assert (document.title, document.date) == ("Flood notes", date(2031, 3, 4))
    assert [(line.text, line.line, line.section) for line in lines] == [
        ("The river fell overnight by 2 metres.", 7, "Update"),
        ("Roads & rails opened.", 8, "Update"),
        ("buy sand", 11, "Plan"),
        ("fill bags", 12, "Plan"),
        ("Crews are tired.", 22, "Plan"),
    ]
    assert all(document.text[line.start : line.end].split() == line.text.split() for line in lines)

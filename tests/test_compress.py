"""Shortening passages for a language model."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistree
from gistree import Budget, Document, compress

CODE = """\
```python
client = Client(retries=3)

if client.is_down():
    client.reconnect(backoff=2)
```"""
HEADER = "| Plan | Price |\n|---|---:|"
GUIDE = f"""\
# Guide

The client talks to the billing service over the network. It was first released in the spring.

## Timeouts

The default is five seconds. Slow networks may need a good deal longer than that.

## Retries

Tell the client how often to try again:

{CODE}

## Plans

{HEADER}
| Solo | 10 euros |
| Team | 40 euros |
| Firm | 90 euros |

Every invoice is sent by mail on the first day of the month.
"""
FAIR = "The town fair opens in May with a parade.  Tickets cost four pounds\nat the gate. Dogs are welcome."
CHAT = "Ann: Can we open on Friday?\nBob: We can. The paint will be dry by Thursday night.\nAnn: Good."
CHINESE = "# 水泵\n\n水泵在洪水来临前坏了。新水泵的价格是两百万元。今天天气很好。"
MIXED = [GUIDE, FAIR, CHAT, CHINESE, "", "---", "- one item\n- and another one\r\n"]


def texts(result):
    return [passage.text for passage in result.passages]


def tokens(text):
    """Like a real tokenizer, it counts line breaks and adds a mark at each end."""
    return ["<s>", *re.findall(r"\w{1,4}|\n+|\S", text), "</s>"]


@pytest.mark.parametrize(
    "length", [{"words": 500}, {"ratio": 1}, {"sentences": 40}, {"budget": Budget(999, count=tokens)}]
)
def test_what_fits_passes_through_unchanged(length):
    result = compress(MIXED, "something else", **length)
    assert texts(result) == MIXED
    assert not result.notices


def test_passages_keep_their_order_ids_and_metadata():
    given = {"a": FAIR, "b": CHINESE, "c": GUIDE}
    passages = [Document(text, id=name, metadata={"of": name}) for name, text in given.items()]
    result = compress(passages, "What do tickets and the Team plan cost?", words=28)
    assert [(each.source, each.metadata) for each in result.passages] == [(n, {"of": n}) for n in "abc"]
    assert [bool(text) for text in texts(result)] == [True, False, True]
    assert result.text == "\n\n".join(texts(result)[::2]) == str(result)
    assert [line.metadata["of"] for line in result.sentences] == sorted(
        line.source for line in result.sentences
    )


def test_a_line_keeps_its_heading_and_outer_ones_if_there_is_room():
    assert (
        compress([FAIR, GUIDE], "default timeout", words=7).text
        == "## Timeouts\n\nThe default is five seconds."
    )
    assert compress([FAIR, GUIDE], "default timeout", words=9).text.startswith("# Guide\n\n## Timeouts\n\n")


def test_a_row_keeps_its_header():
    result = compress([FAIR, GUIDE], "How much is the Team plan?", words=14)
    assert result.text == f"## Plans\n\n{HEADER}\n| Team | 40 euros |"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_code_is_whole_and_follows_what_introduces_it(line_end):
    result = compress([FAIR, GUIDE.replace("\n", line_end)], "reconnect backoff", words=18)
    expected = f"## Retries\n\nTell the client how often to try again:\n\n{CODE}"
    assert result.text.replace("\r\n", "\n") == expected
    assert result.sentences[-1].text == CODE.replace("\n", line_end)


def test_code_is_whole_or_absent_at_every_length():
    for words in range(1, 70):
        text = compress(GUIDE, "When is the invoice sent?", words=words).text
        assert CODE in text or not re.search(r"```|client[.( ]=?(?:is_|re| Cl)", text)


def test_indented_code_keeps_its_indentation():
    text = f"{FAIR}\n\nStart the pump like this:\n\n    pumpctl start\n      --quiet\n\n{FAIR.upper()}"
    assert (
        compress(text, "pumpctl", words=8).text
        == "Start the pump like this:\n\n    pumpctl start\n      --quiet"
    )


@pytest.mark.parametrize(
    "block",
    [
        "def retry(team):\n    for plan in team:\n        call(plan)\n\n    return None",
        '{\n  "team": {\n    "price": 40\n  },\n  "solo": 10\n}',
        "<table>\n<tr><th>Plan</th></tr>\n<tr><td>Team</td></tr>\n</table>",
        "<pre>\nteam add ann\n\nteam list\n</pre>",
        "+------+-------+\n| Plan | Price |\n+======+=======+\n| Team | 40    |\n+------+-------+",
    ],
)
def test_code_and_tables_that_are_not_markdown_are_kept_whole(block):
    text = f"{FAIR}\n\n{block}\n\nEvery invoice is sent by mail."
    assert compress(text, "team", words=len(block.split())).text == block


def test_a_passage_cut_in_the_middle_of_code_still_has_its_prose():
    text = f"    client.close()\n```\n\n{FAIR}"
    assert compress(text, "Are dogs welcome?", words=3).text == "Dogs are welcome."


def test_code_that_answers_but_cannot_fit_is_cut_to_the_lines_around_the_answer():
    lines = [f"option_{number} = {number}" for number in range(60)]
    lines[40] = "keepalive = 30"
    result = compress([FAIR, "\n".join(["```toml", *lines, "```"])], "keepalive", words=11)
    assert result.text == "\n".join(["```toml", *lines[39:42], "```"])
    assert result.sentences[0].cut
    assert [notice.code for notice in result.notices] == ["cut-short"]


@pytest.mark.parametrize("query", ["How often does the client try again?", "client.reconnect backoff"])
def test_code_that_cannot_fit_is_left_out_if_prose_matches_too(query):
    results = [compress(GUIDE, query, words=words) for words in range(5, 30)]
    assert all(CODE in each.text or "```" not in each.text for each in results)


def test_a_best_match_that_is_left_out_gets_a_notice():
    result = compress(GUIDE, "client.reconnect backoff", words=7)
    assert [notice.code for notice in result.notices] == ["too-long"]


def test_a_lead_in_is_not_left_without_what_it_introduces():
    text = f"{FAIR}\n\nFor the fair, bring:\n\n- a warm coat that will keep out the wind and the rain"
    for words in range(9, 33):
        assert not compress(text, "When does the fair open?", words=words).text.endswith(":")


def test_tags_and_badges_are_noise_and_no_headings():
    badges = '<p align="center">\n\n[![Build of the fair](b.svg)](ci.html) [Fair news](news.html)\n\n</p>'
    assert compress(f"{badges}\n\n{FAIR}", "dogs", words=len(FAIR.split()) + 6).text == FAIR


def test_a_passage_that_shows_no_language_is_searched_like_the_others():
    names = "→ " + " ".join(f"plugin{letter}" for letter in "abcdefghijklmnopqrstuvwxyz") + "\n\n- connectors"
    result = compress([FAIR, names], "connector", words=2)
    assert (result.text, result.notices) == ("- connectors", ())


def test_speech_keeps_its_speaker_and_an_item_its_bullet():
    assert compress([CHAT, FAIR], "When will the paint be dry?", words=9).text == (
        "Bob: The paint will be dry by Thursday night."
    )
    steps = "1. Close the valve. Wait for the pressure to fall.\n2. Remove the old seal from the shaft."
    assert compress(steps, "pressure", words=7).text == "1. Wait for the pressure to fall."


def test_code_in_a_chat_is_still_code():
    text = f"Q: How do I retry?\nA: Like this.\n\n{CODE}\n\nQ: And stop?\nA: Press stop."
    assert compress(text, "reconnect", words=len(CODE.split())).text == CODE


def test_a_bold_sentence_keeps_its_closing_stars():
    text = f"**Never run the pump dry.** Prime it with water first.\n\n{FAIR}"
    assert compress(text, "run dry", words=5).text == "**Never run the pump dry.**"
    assert compress(text, "prime", words=5).text == "Prime it with water first."


def test_chinese_is_counted_in_its_words():
    assert compress([FAIR, CHINESE], "水泵的价格", words=9).text == "# 水泵\n\n新水泵的价格是两百万元。"


@pytest.mark.parametrize("query", [None, "zeppelins", "the fair"])
def test_noise_and_repeats_go_first(query):
    noisy = (
        f"Home | News | Sport | Log in\n\nSkip to content\n\n{FAIR}\n\nCopyright 2031 Town News\n\nShare this"
    )
    other = "Dogs are welcome. The parade starts at the old mill and ends beside the river."
    result = compress([noisy, other], query, words=len(f"{FAIR} {other}".split()) + 2)
    assert all(words in result.text for words in ("opens in May", "four pounds", "Dogs", "old mill"))
    assert not re.search("Log in|Copyright|Share|Dogs.*Dogs", result.text, re.S)


def test_the_same_words_under_another_heading_are_no_repeat():
    default = "The default is five seconds."
    text = f"## Reads\n\n{default}\n\n## Writes\n\n{default}\n\n# Fair\n\n{FAIR}"
    assert "## Writes\n\nThe default" in compress(text, "default for writes", words=14).text


@pytest.mark.parametrize(
    ("passage", "kept"),
    [
        ("# A very long heading indeed\n\nDogs are welcome.", "Dogs are welcome."),
        ("the pump failed and the crews came and then it rained", "the pump failed"),
        ("Share this\n\nThe pump failed at noon on Monday.", "The pump failed"),
        ("Copyright 2031 Town News", "Copyright 2031 Town"),
        ("# One\n\n# Two", "# One"),
    ],
)
def test_something_is_kept_whenever_anything_fits(passage, kept):
    assert compress(passage, "zeppelins", words=3).text == kept


def test_arguments_in_the_wrong_order_are_refused():
    with pytest.raises(gistree.OptionError, match="query must be a string, not list"):
        compress("Are dogs welcome?", [FAIR])


def test_an_empty_result_says_why():
    assert [each.code for each in compress(FAIR, characters=2).notices] == ["nothing-fits"]
    assert [each.code for each in compress(["", " "], "pump").notices] == ["empty-input"]
    assert compress([], "pump").passages == ()


def test_without_a_length_a_fifth_is_kept_but_short_passages_are_left_alone():
    assert compress(FAIR).text == FAIR
    many = [f"Pump {number} moves water from the river to tank {number}." for number in range(100)]
    assert len(compress(many, "pump").text.split()) == 200


FRAGMENTS = [*GUIDE.split("\n\n"), *MIXED, "```", "    x = 1", "| a | b |", "> Quoted words.", "Title\n====="]
FRAGMENTS += ["f() {\n  x\n}", "<pre>", "a\n</pre>", "+---+\n| c |"]


@given(
    st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=4).map("\n\n".join), max_size=3),
    st.sampled_from([None, "Team plan", "reconnect", "水泵", "zeppelins"]),
    st.integers(12, 200),
    st.sampled_from(["tokens", "characters", "bytes"]),
)
def test_any_result_is_verbatim_and_within_its_length_however_it_is_counted(passages, query, limit, unit):
    count = {"tokens": tokens, "characters": str, "bytes": str.encode}[unit]
    budget = Budget(limit, count=tokens) if unit == "tokens" else Budget(limit, unit)
    result = compress(passages, query, budget=budget)
    assert len(count(result.text)) <= limit
    assert sum(len(count(text)) for text in texts(result) if text) <= limit
    assert result.text.strip() or not re.search(r"\w", "".join(passages))
    for line in result.sentences:
        written = passages[line.document]
        source = Document(written).text if line.speaker else written
        assert line.text.split() == source[line.start : line.end].split()
        assert " ".join(line.text.split()) in " ".join(result.passages[line.document].text.split())


def test_the_command_keeps_a_files_markdown(run, folder):
    folder({"guide.md": GUIDE, "fair.txt": FAIR})
    arguments = "compress", "fair.txt", "guide.md", "--query", "How much is the Team plan?", "--words", 14
    assert run(*arguments).stdout == f"## Plans\n\n{HEADER}\n| Team | 40 euros |\n"
    answer = json.loads(run(*arguments, "--format", "json").stdout)
    assert answer.keys() == gistree.summarize(FAIR).to_dict().keys() | {"passages"}
    assert [each["source"] for each in answer["passages"]] == ["fair.txt", "guide.md"]
    assert answer["sentences"][-1]["line"] == GUIDE.splitlines().index("| Team | 40 euros |") + 1
    assert run("compress", "guide.md", "--words", 500).stdout == GUIDE


def test_a_page_shows_what_was_kept_at_its_place_in_the_source(run, folder):
    root = folder({"guide.md": GUIDE, "fair.txt": FAIR})
    run("compress", "fair.txt", "guide.md", "--query", "reconnect", "--words", 18, "-o", "kept.html")
    view = json.loads(
        re.search(r'application/json"[^>]*>(.*?)</script>', (root / "kept.html").read_text("utf-8"))[1]
    )
    kept = [GUIDE[line["start"] : line["end"]] for line in view["lines"]]
    assert kept == ["Tell the client how often to try again:", CODE]


def test_a_task_may_be_of_this_kind(run):
    documents = [{"text": FAIR, "metadata": {"chunk": 7}}, {"text": GUIDE}]
    task = {"id": 1, "kind": "compress", "query": "dogs", "limit": {"words": 3}, "documents": documents}
    assert json.loads(run("batch", "-", stdin=json.dumps(task)).stdout)["passages"] == [
        {"source": "0", "text": "Dogs are welcome.", "metadata": {"chunk": 7}},
        {"source": "1", "text": "", "metadata": None},
    ]

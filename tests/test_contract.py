"""What holds for every registered method."""

import json
import tracemalloc
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from texts import CHINESE, REPORTS, codes

import gistree
from gistree import Document
from gistree.engine.methods import get_method, method_names
from gistree.engine.summarizer import Summarizer


def choices_of(kind):
    if kind is bool:
        return True, False
    return get_args(kind) if get_origin(kind) is Literal else ()


def systems(name):
    """The method, and then the method with each other choice of a setting."""
    method = get_method(name)
    is_slow = name in ("embedding", "rnnlm")
    yield pytest.param({"method": name}, id=name, marks=pytest.mark.slow if is_slow else ())
    for setting, kind in get_type_hints(method.settings).items():
        for choice in choices_of(kind):
            if choice != getattr(method.settings, setting):
                system = {"method": name, "settings": {setting: choice}}
                yield pytest.param(system, id=f"{name}:{setting}={choice}", marks=pytest.mark.slow)


@pytest.fixture(scope="module", params=[each for name in method_names() for each in systems(name)])
def system(request):
    return request.param


WORDS = "the a of not dam pump river town crews flood gate rain café 12% 3.5 e.g. Mr. мост 🌧".split()
SIZES = {
    "words": lambda text: len(text.split()),
    "sentences": lambda text: len(text.splitlines()),
    "characters": len,
    "bytes": lambda text: len(text.encode()),
}
sentences = st.builds(
    lambda words, end: " ".join(words).capitalize() + end,
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=14),
    st.sampled_from([". ", ". ", ".\n", ".\r\n\r\n", "? ", "\n", ".\n- ", '." ']),
)
collections = st.lists(st.lists(sentences, max_size=12).map("".join), min_size=1, max_size=3)
choices = st.fixed_dictionaries(
    {
        "fill": st.booleans(),
        "query": st.sampled_from([None, None, "dam", "river flood"]),
        "order": st.sampled_from([None, "outline", "source", "answer", "rank"]),
    }
)


def assert_well_formed(summary, texts):
    lines = summary.sentences
    for line in lines:
        assert " ".join(Document(texts[line.document]).text[line.start : line.end].split()) == line.text
        assert line.parent == (line.number.rpartition(".")[0] or None)
    whole = [line.text for line in lines if not line.cut]
    assert len(set(whole)) == len(whole)
    assert sorted(line.rank for line in lines) == list(range(1, len(lines) + 1))
    numbers = [tuple(map(int, line.number.split("."))) for line in lines]
    assert numbers == sorted(set(numbers))
    assert {line.parent for line in lines} <= {None, *(line.number for line in lines if not line.cut)}
    assert lines or summary.notices
    json.dumps(summary.to_dict(), allow_nan=False)


@settings(max_examples=25)
@given(texts=collections, unit=st.sampled_from(list(SIZES)), limit=st.integers(1, 150), options=choices)
def test_the_budget_is_kept_and_every_line_is_true(system, texts, unit, limit, options):
    summary = gistree.summarize(texts, **{unit: limit}, **options, **system)
    assert SIZES[unit](summary.text) <= limit
    assert_well_formed(summary, texts)
    assert summary == gistree.summarize(texts, **{unit: limit}, **options, **system)


@settings(max_examples=25)
@given(text=st.text(st.characters() | st.sampled_from(".。 \n-#`\ud800的"), max_size=80), options=choices)
def test_any_text_at_all_is_accepted(system, text, options):
    assert_well_formed(gistree.summarize(text, words=5, **options, **system), [text])


def test_tiny_input(system):
    assert gistree.summarize("The pump failed.", **system).text == "The pump failed."
    assert gistree.summarize("It is.", **system).text == "It is."
    assert codes(gistree.summarize("", **system)) == ["empty-input"]


def test_chinese(system):
    summary = gistree.summarize(CHINESE, characters=45, **system)
    assert "大桥" in summary.text
    assert len(summary.text) <= 45
    assert_well_formed(summary, [CHINESE])


def test_chinese_words_are_counted_by_the_splitter(system):
    assert gistree.summarize("大桥明天开放。", words=2, fill=True, **system).text == "大桥明天"


def test_a_query_steers_the_summary(system):
    assert "marsh" in gistree.summarize(gistree.read(REPORTS), query="marsh", sentences=1, **system).text


def test_a_ratio_of_one_gives_every_distinct_sentence(system):
    text = " ".join(f"Pump {number % 150} in zone {number % 5} lost pressure." for number in range(300))
    summary = gistree.summarize(text, ratio=1, **system)
    assert len(summary.sentences) == 150
    assert_well_formed(summary, [text])


def test_fill_uses_the_whole_length(system):
    assert len(gistree.summarize(gistree.read(REPORTS), words=77, fill=True, **system).text.split()) == 77


@pytest.mark.slow
@pytest.mark.parametrize("method", method_names())
def test_long_repetitive_input_needs_no_table_of_all_pairs(method):
    text = "\n".join(f"Pump {number} in zone {number % 97} lost pressure." for number in range(45_000))
    # Analysis is the same for every method, and tracing it would take most of the time.
    summarizer = Summarizer(text, method=method)
    tracemalloc.start()
    summary = summarizer.summary(gistree.Budget(5, "sentences"), fill=False, order=None)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(summary.sentences) == 5
    # One byte for each pair would be 2 GB.
    assert peak < 1e9

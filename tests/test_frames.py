"""Mappings, and the frames and columns of pandas and polars, as documents."""

import datetime
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import gistree
from gistree import Document, InputError

HOTELS = Path(__file__).parents[1] / "examples" / "hotels.csv"
DAM, PUMP = "The dam leaks badly.", "A pump failed at dawn."
each_library = pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])


def cited(given):
    summary = gistree.summarize(given, ratio=1, order="source")
    return [(line.source, line.text) for line in summary.sentences]


def test_a_mapping_is_of_ids_to_texts():
    assert cited({"dam": DAM, 7: PUMP}) == [("dam", DAM), ("7", PUMP)]
    assert cited({"dam": Document(DAM), "x": Document(PUMP, id="own")}) == [("dam", DAM), ("own", PUMP)]
    assert cited({"text": DAM}) == [("text", DAM)]


@each_library
def test_a_frame_gives_the_summary_of_its_csv_file(library):
    assert gistree.summarize(library.read_csv(HOTELS)).text == gistree.summarize(gistree.read(HOTELS)).text


@each_library
def test_missing_cells_are_left_out_and_rows_keep_their_places(library):
    frame = library.DataFrame(
        {"stars": [1.0, 2.0, float("nan")], "note": [DAM, None, PUMP], "title": [None] * 3}
    )
    assert cited(frame) == cited(frame["note"]) == [("0", DAM), ("2", PUMP)]
    assert [each.title for each in gistree.summarize(frame).documents] == [None, None]


@each_library
@pytest.mark.parametrize(
    "date", [datetime.date(2031, 3, 4), datetime.datetime(2031, 3, 4, 23, 30), "4 March 2031"]
)
def test_a_frames_usual_columns_are_used(library, date):
    columns = {
        "ID": [11, 12],
        "Title": ["Dam", None],
        "Date": [date, None],
        "Group": ["x", "y"],
        "Text": [DAM, PUMP],
    }
    frame = library.DataFrame(columns)
    summary = gistree.summarize(frame)
    assert [(each["source"], each["title"], each["date"]) for each in summary.to_dict()["documents"]] == [
        ("11", "Dam", "2031-03-04"),
        ("12", None, None),
    ]
    assert not summary.notices
    assert gistree.compare(frame).b.text == PUMP


def test_pandas_rows_are_cited_by_their_labels():
    frame = pd.DataFrame({0: [DAM, pd.NA, PUMP]}, index=["a", "b", "c"], dtype="string")
    assert cited(frame) == cited(frame[0]) == [("a", DAM), ("c", PUMP)]


@each_library
def test_every_call_takes_a_frame(library):
    frame = library.read_csv(HOTELS)
    assert len(gistree.overview(frame).documents) == len(frame)
    assert gistree.concept_tree(frame).concepts
    assert gistree.analyze(frame).summary(sentences=1).text
    assert not gistree.summarize(frame, known=frame).text
    assert gistree.compare(frame[:2], frame[2:]).a.text
    assert [each.code for each in gistree.summarize(frame[:0]).notices] == ["empty-input"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (None, "not NoneType; give several as a list"),
        (np.array(DAM), "not ndarray"),
        ([[DAM]], "not list"),
        (HOTELS, "gistree.read opens files"),
        (DAM.encode(), "decode it"),
        ([{"text": DAM}], "for a record"),
        ({"id": "a", "text": DAM}, "for one record"),
        ({"notes": [DAM]}, "the document 'notes' must be a string or a Document, not list"),
        (pd.Series([1, 2]), "not int"),
        (pl.LazyFrame({"text": [DAM]}), "collect"),
        (pd.DataFrame({"a": [DAM], "b": [PUMP]}), r"frame\[name\]; the columns are 'a', 'b'"),
        (pd.DataFrame([[DAM, PUMP]], columns=["text", "text"]), "two columns of one name"),
    ],
)
def test_an_odd_argument_is_told_what_to_give(given, cause):
    with pytest.raises(InputError, match=cause):
        gistree.summarize(given)


def test_neither_library_is_imported():
    code = "import gistree, sys; gistree.summarize({'a': 'A dam.'}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"gistree", "pandas", "polars"}.intersection(modules) == {"gistree"}

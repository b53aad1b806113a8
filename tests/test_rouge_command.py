import json

import pytest

PAIRS = [
    {"id": "a", "summary": "rain fell", "references": ["rain fell", "snow came down late"]},
    {"id": 2, "summary": ["Roads shut.", "Rain fell."], "references": "Rain fell.\nRoads shut."},
]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_a_summary_file_is_scored_against_files_and_folders(run, folder):
    folder({"summary.txt": "rain fell", "a.txt": "rain fell", "more/b.txt": "snow came down late"})
    done = run("rouge", "summary.txt", "a.txt", "more", "--measure", "1")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[1].split() == ["ROUGE-1", "0.33333", "0.50000", "0.40000"]
    assert "references:pooled" in done.stdout
    best = run("rouge", "-", "a.txt", "more", "--best", "--format", "json", stdin="rain fell")
    assert json.loads(best.stdout)["scores"]["1"] == [1, 1, 1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_reference_in_another_encoding_scores_the_same(run, folder, encoding):
    text = "Le café de la gare est fermé.\r\nLes élèves sont partis."
    folder({"summary.txt": text, "reference.txt": text.encode(encoding)})
    assert json.loads(run("rouge", "summary.txt", "reference.txt", "--format", "json").stdout)["scores"][
        "2"
    ] == [1, 1, 1]


def test_pairs_give_a_line_each_with_nists_measures(run):
    done = run("rouge", "--pairs", "-", "--format", "json", stdin=lines(*PAIRS))
    first, second = map(json.loads, done.stdout.splitlines())
    assert list(first) == ["id", "scores", "signature", "notices"]
    assert list(first["scores"]) == ["1", "2", "3", "4", "L", "W-1.2", "SU4"]
    assert (first["id"], first["scores"]["1"]) == ("a", [0.33333, 0.5, 0.4])
    assert (second["id"], second["scores"]["L"]) == (2, [1, 1, 1])


def test_pairs_as_text_give_the_means(run):
    done = run("rouge", "--pairs", "-", stdin=lines(*PAIRS))
    assert done.stdout.splitlines()[1].split() == ["ROUGE-1", "0.66667", "0.75000", "0.70000"]


def test_a_bad_pair_loses_no_other(run):
    done = run(
        "rouge",
        "--pairs",
        "-",
        "--format",
        "json",
        stdin=lines(PAIRS[0], {"id": "x", "summary": "a"}, PAIRS[1]),
    )
    first, failed, last = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert (failed["id"], failed["line"]) == ("x", 2)
    assert failed["error"].startswith("an entry needs 'references'")
    assert (first["id"], last["id"]) == ("a", 2)


def test_dropped_letters_are_reported_once(run):
    pair = {"id": 1, "summary": "The café shut.", "references": ["The bar shut."]}
    done = run("rouge", "--pairs", "-", "--format", "json", stdin=lines(pair, pair))
    assert (done.returncode, done.stderr.count("drops letters such as 'é'")) == (0, 1)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("a.txt", 2, "at least one reference"),
        ("a.txt a.txt --pairs a.txt", 2, "or else --pairs"),
        ("a.txt missing.txt", 1, "missing.txt: no such file"),
        ("a.txt empty.txt", 1, "empty.txt: the reference is empty"),
        ("a.txt a.txt --measure Q", 2, "unknown measure 'Q'"),
        ("a.txt a.txt --words 0", 2, "at least 1"),
        ("a.txt a.txt -o a.txt", 1, "also an input"),
        ("--pairs a.txt", 1, "a.txt, line 1: not valid JSON"),
        ("--pairs empty.txt", 1, "no pairs"),
    ],
)
def test_bad_input_gets_one_clear_line(run, folder, arguments, status, cause):
    folder({"a.txt": "Rain fell.", "empty.txt": ""})
    done = run("rouge", *arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr

"""The default's summaries of the examples, pinned so that no change of picks goes unseen.

After a change made on purpose, run `python tests/test_golden_picks.py` and read the diff.
"""

import json
from pathlib import Path

import gistree

EXAMPLES = Path(__file__).parents[1] / "examples"
GOLDEN = Path(__file__).parent / "data" / "golden_picks.txt"


def summaries():
    reports = gistree.read(EXAMPLES / "reports")
    for words in 40, 100, 250:
        yield f"reports, {words} words", gistree.summarize(reports, words=words)
    yield "reports, 3 sentences", gistree.summarize(reports, sentences=3)
    yield "reports, filled to 300 bytes", gistree.summarize(reports, bytes=300, fill=True)
    for query in "Why did the barrier fail?", "What will the repairs cost?", "shelters":
        yield f"reports, on {query!r}", gistree.summarize(reports, words=60, query=query)
    yield "later reports, the first two known", gistree.summarize(reports[2:], known=reports[:2], words=80)
    yield "hotels, 60 words", gistree.summarize(gistree.read(EXAMPLES / "hotels.csv"), words=60)
    for task in map(json.loads, (EXAMPLES / "tasks.jsonl").read_text("utf-8").splitlines()):
        texts = [document["text"] for document in task["documents"]]
        yield f"the task {task['id']}", gistree.summarize(texts, **task["limit"])


def picks():
    lines = []
    for name, summary in summaries():
        lines += [f"# {name}", *(f"{line.number} {line.text}" for line in summary.sentences), ""]
    return "\n".join(lines)


def test_the_default_picks_what_it_did():
    assert picks() == GOLDEN.read_text("utf-8"), "if this is meant: python tests/test_golden_picks.py"


if __name__ == "__main__":
    GOLDEN.write_text(picks(), "utf-8", newline="")

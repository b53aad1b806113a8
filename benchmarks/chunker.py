"""`phrase` with spaCy's noun and verb phrases as candidates, beside its own runs of content words.

Needs spaCy and its `en_core_web_sm`, which gistree does not install.
"""

import argparse
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
import spacy
from tasks import load, summarize

import gistree
from gistree.text.collection import Collection
from gistree.text.sparse import Ints


def parsed_chunks(nlp: spacy.Language, collection: Collection) -> Ints:
    """A noun chunk is a candidate, together with the verb whose object it is."""
    numbers: list[int] = []
    for sentence, parsed in enumerate(nlp.pipe(collection.texts)):
        heads = {token.i: token.i for token in parsed}
        for chunk in parsed.noun_chunks:
            head = chunk.root.head if chunk.root.dep_ == "dobj" else chunk.root
            heads |= dict.fromkeys(range(chunk.start, chunk.end), head.i)
        text, end = parsed.text.lower(), 0
        for word in collection.language_of(sentence).words(parsed.text):
            start = max(text.find(word, end), end)
            end = start + len(word)
            span = parsed.char_span(start, start + 1, alignment_mode="expand")
            numbers.append(sentence * 10_000 + (heads[span[0].i] if span else -1))
    return np.array(numbers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="the name or folder of en_core_web_sm")
    parser.add_argument("corpora", nargs="+", type=Path, metavar="TASKS.jsonl")
    arguments = parser.parse_args()
    nlp = spacy.load(arguments.model, disable=["ner", "lemmatizer"])
    for corpus in arguments.corpora:
        tasks, start = load(corpus), time.process_time()
        runs = {task["id"]: summarize(task, method="phrase") for task in tasks}
        middle = time.process_time()
        with patch("gistree.engine.concepts.groups.candidate_chunks", lambda own, _: parsed_chunks(nlp, own)):
            parsed = {task["id"]: summarize(task, method="phrase") for task in tasks}
        ratio = (time.process_time() - middle) / (middle - start)
        print(f"{corpus.stem}: spaCy takes {ratio:.0f} times as long")
        print(gistree.evaluate(tasks, summaries={"runs": runs, "spaCy": parsed}, fill=True, bounds=False))


if __name__ == "__main__":
    main()

"""Rebuilds the table of word senses. Needs Debian's `wordnet-base`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistree.models.background import checksums
from gistree.models.wordnet import PATH
from gistree.text.languages import get_language

WORDNET = Path("/usr/share/wordnet")
# Nouns come first. Each has the digits that stand for it in a sense key.
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
LETTERS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
# For an adjective, what it is similar to stands in for a hypernym.
HYPERNYMS, LINKS = ("@", "&"), ("#m", "#s", "#p", "!")
MOST_SENSES = 6

Key = tuple[str, str]


class Synset(NamedTuple):
    # As written, so a name has its capital.
    words: list[str]
    pointers: list[tuple[str, Key]]


def entries(name: str) -> Iterator[list[str]]:
    return (line.split() for line in (WORDNET / name).read_text().splitlines() if line[0] != " ")


def read_synsets() -> dict[Key, Synset]:
    synsets = {}
    for part in PARTS:
        for offset, _, _, size, *rest in entries(f"data.{part}"):
            end = 2 * int(size, 16)
            pointers = rest[end + 1 : end + 1 + 4 * int(rest[end])]
            synsets[part, offset] = Synset(
                [word.partition("(")[0] for word in rest[:end:2]],
                [
                    (pointers[at], (LETTERS[pointers[at + 2]], pointers[at + 1]))
                    for at in range(0, len(pointers), 4)
                ],
            )
    return synsets


def senses_by_stem(synsets: dict[Key, Synset]) -> dict[str, list[Key]]:
    """The senses of single words that are no names, those most often tagged in WordNet's corpus first."""
    tags = {
        (key.split("%")[0], key.split("%")[1][0], int(number)): int(count)
        for key, number, count in entries("cntlist.rev")
    }
    english, found = get_language("en"), defaultdict(list)
    for order, (part, digits) in enumerate(PARTS.items()):
        for word, _, size, *rest in entries(f"index.{part}"):
            if word.isalpha() and len(word) > 2 and (stem := english.concepts([word])[0]):
                for number, offset in enumerate(rest[-int(size) :], 1):
                    if word in synsets[part, offset].words:
                        count = sum(tags.get((word, digit, number), 0) for digit in digits)
                        found[stem].append((-count, number, order, (part, offset)))
    return {
        stem: list(dict.fromkeys(sense[-1] for sense in sorted(senses)))[:MOST_SENSES]
        for stem, senses in found.items()
    }


def packed(name: str, rows: list[list[int]]) -> dict[str, np.ndarray]:
    values = np.array([value for row in rows for value in row], np.int32)
    return {name: values, f"{name} sizes": np.array([len(row) for row in rows], np.uint8)}


def main() -> None:
    synsets = read_synsets()
    numbers = {key: number for number, key in enumerate(synsets)}
    nouns = [synset for (part, _), synset in synsets.items() if part == "noun"]
    senses = senses_by_stem(synsets)
    stems = dict(sorted(zip(checksums(list(senses)).tolist(), senses.values(), strict=True)))

    def pointed(among: Iterable[Synset], kinds: tuple[str, ...]) -> list[list[int]]:
        return [[numbers[key] for kind, key in each.pointers if kind in kinds] for each in among]

    np.savez_compressed(
        PATH,
        stems=np.array(list(stems), np.uint32),
        **packed("senses", [[numbers[key] for key in keys] for keys in stems.values()]),
        **packed("hypernyms", pointed(synsets.values(), HYPERNYMS)),
        **packed("links", pointed(nouns, LINKS)),
    )
    print(f"{len(stems):,} stems, {PATH.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

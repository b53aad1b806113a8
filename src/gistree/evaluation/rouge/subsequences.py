"""Weighted longest common subsequences (Lin 2004). With a weight of 1 they are the plain ones."""

from collections import Counter
from collections.abc import Container, Iterator

from gistree.evaluation.rouge.tokens import Tokens


def weighted_hits(summary: Tokens, reference: Tokens, weight: float) -> float:
    """Each line of the reference is matched with every line of the summary; no word is credited twice."""
    unspent = Counter(summary.words) & Counter(reference.words)
    powers = [length**weight for length in range(max(map(len, reference.lines), default=0) + 2)]
    vocabularies = list(map(set, summary.lines))
    hits = 0.0
    for line in reference.lines:
        own = set(line)
        matched: set[int] = set()
        for other, vocabulary in zip(summary.lines, vocabularies, strict=True):
            shared = own & vocabulary
            if shared:
                matched.update(_subsequence(line, other, shared, powers))
        run = 0
        for position in sorted(matched):
            if unspent[line[position]]:
                unspent[line[position]] -= 1
                run += 1
                # As in NIST's script, a run whose last word is spent goes on into the next one.
                if weight == 1 or position + 1 not in matched:
                    hits += powers[run]
                    run = 0
    return hits


def _subsequence(line: list[str], other: list[str], shared: set[str], powers: list[float]) -> Iterator[int]:
    """Its positions in `line`. Of equally good ones, this is the one that NIST's script finds."""
    rows = _essential(line, shared)
    columns = [other[position] for position in _essential(other, shared)]
    table = _table([line[position] for position in rows], columns, powers)
    row, column = len(rows), len(columns)
    while row and column:
        if line[rows[row - 1]] == columns[column - 1]:
            row, column = row - 1, column - 1
            yield rows[row]
        elif table[row - 1][column] >= table[row][column - 1]:
            row -= 1
        else:
            column -= 1


def _essential(words: list[str], shared: Container[str]) -> list[int]:
    """The shared words and the word after each. A gap of any length acts like a gap of one."""
    found = [word in shared for word in words]
    return [position for position, here in enumerate(found) if here or (position and found[position - 1])]


def _table(rows: list[str], columns: list[str], powers: list[float]) -> list[list[float]]:
    """The weight of the best subsequence of every two prefixes."""
    above = [0.0] * (len(columns) + 1)
    table = [above]
    runs_above: dict[int, int] = {}
    for word in rows:
        score = 0.0
        scores, runs = [score], {}
        for column, other in enumerate(columns, 1):
            if word == other:
                run = runs[column] = runs_above.get(column - 1, 0) + 1
                score = above[column - 1] + powers[run] - powers[run - 1]
            elif above[column] > score:
                score = above[column]
            scores.append(score)
        table.append(scores)
        above, runs_above = scores, runs
    return table

"""How well a pile of unrelated news stories is told apart, and what a very large pile costs."""

import argparse
import random
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

from tasks import Task, load, meets

import gistree

PILES, STORIES, MOST_ARTICLES, WORDS = 40, 8, 9, 400
LARGE = 10_000


def articles(task: Task, chance: random.Random) -> list[gistree.Document]:
    """Some of a story's. Each has the story's name as its id, which no method reads."""
    count = min(chance.randint(1, MOST_ARTICLES), len(task["documents"]))
    return [
        gistree.Document(each["text"], id=f"{task['id']} {number}")
        for number, each in enumerate(chance.sample(task["documents"], count))
    ]


def judge_piles(stories: list[Task]) -> list[bool]:
    chance, have_a_line, in_own_story = random.Random(0), [], []
    for _ in range(PILES):
        pile = [each for task in chance.sample(stories, STORIES) for each in articles(task, chance)]
        chance.shuffle(pile)
        summary = gistree.summarize(pile, words=WORDS)
        lines = Counter((line.part, pile[line.document].id.split()[0]) for line in summary.sentences)
        have_a_line.append(len({story for _, story in lines}) / STORIES)
        # A story has one part at most, and a part one story: that with which it shares the most lines.
        matched: dict[int | None, str] = {}
        for (part, story), _ in lines.most_common():
            if part not in matched and story not in matched.values():
                matched[part] = story
        in_own_story += [matched.get(part) == story for part, story in lines.elements()]
    singles = ([each["text"] for each in task["documents"]] for task in stories)
    whole = [not gistree.summarize(texts, words=WORDS).parts for texts in singles]
    return [
        meets("% of stories with a line", 100 * fmean(have_a_line), at_least=95),
        meets("% of lines under their own story", 100 * fmean(in_own_story), at_least=90),
        meets("% of single stories that stay whole", 100 * fmean(whole), at_least=85),
    ]


def judge_growth(stories: list[Task]) -> bool:
    """Each article is a real one's opening and a few more of its paragraphs."""
    chance = random.Random(0)
    real = [each["text"].split("\n\n") for task in stories for each in task["documents"]]
    seconds = []
    for count in LARGE // 10, LARGE:
        pile = [
            "\n\n".join([first, *chance.sample(rest, min(len(rest), 5))])
            for first, *rest in chance.choices(real, k=count)
        ]
        start = time.process_time()
        summary = gistree.summarize(pile, words=WORDS)
        seconds.append(time.process_time() - start)
        print(f"{count} articles: {seconds[-1]:.1f} s, {len(summary.parts)} parts")
    return meets("times as long for ten times the articles", seconds[1] / seconds[0], at_most=13)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, nargs="+", help="files in which each task is one story")
    stories = [task for path in parser.parse_args().tasks for task in load(path)]
    return all([*judge_piles(stories), judge_growth(stories)])


if __name__ == "__main__":
    sys.exit(not main())

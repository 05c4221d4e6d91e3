"""Group examples, and pad them into arrays of few distinct shapes: each new shape is compiled."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tpr.baselines.examples import Example, Words

Batch = dict[str, NDArray[Any]]

# A batch of long stories is cut short at this many padded words, which bounds the memory of a step.
BATCH_WORDS = 150_000


def batches(
    examples: Sequence[Example], size: int, by_story: bool, rng: np.random.Generator | None = None
) -> list[list[int]]:
    """Positions of examples, in groups of similar length so that little is padding.

    Args:
        by_story: Whether to keep the questions of a story together.
        rng: Shuffles the groups, and blurs the lengths so that groups differ from epoch to epoch.
    """
    units: dict[object, list[int]] = {}
    for position, example in enumerate(examples):
        units.setdefault(example.passage if by_story else position, []).append(position)
    members = list(units.values())
    # Short stories all count alike: sorting them would save little, and make batches less varied.
    lengths = np.array([max(examples[unit[-1]].length, 64) for unit in members], dtype=float)
    if rng:
        lengths *= rng.uniform(0.8, 1.25, len(members))
    groups: list[list[int]] = []
    rows: set[int] = set()
    told = width = 0
    for unit in np.argsort(lengths, kind="stable").tolist():
        for position in members[unit]:
            example = examples[position]
            rows.add(unit)
            told, width = max(told, example.told), max(width, example.width)
            too_big = len(rows) > 1 and batch_rows(len(rows)) * told * width > BATCH_WORDS
            if not groups or len(groups[-1]) == size or too_big:
                groups.append([])
                rows, told, width = {unit}, example.told, example.width
            groups[-1].append(position)
    return [groups[index] for index in rng.permutation(len(groups))] if rng else groups


def bucket(size: int, least: int = 1) -> int:
    """The first of `least`, twice that, four times that and so on that holds `size`."""
    while least < size:
        least *= 2
    return least


def batch_rows(count: int) -> int:
    """The rows to give `count` examples. The sizes suit the usual batch of 50."""
    return 1 if count == 1 else bucket(count, 25) if count > 10 else 10


def pad(rows: Sequence[Sequence[int]], height: int, width: int) -> NDArray[np.int32]:
    """The rows at the top left of an array of zeros."""
    array = np.zeros((height, width), np.int32)
    for index, row in enumerate(rows):
        array[index, : len(row)] = row
    return array


def pad_words(rows: Sequence[Sequence[int]], height: int, least: int) -> NDArray[np.int32]:
    """`pad`, to the bucket of the longest row."""
    return pad(rows, height, bucket(max(map(len, rows)), least))


def pad_column(values: Sequence[int], height: int) -> NDArray[np.int32]:
    """The values, then zeros."""
    return pad([values], 1, height).ravel()


def distinct_sentences(examples: Sequence[Example]) -> Batch:
    """Each distinct sentence once, so that it is encoded once.

    Returns:
        `words` [sentence, word], whose row 0 is empty; `story` [example, position] and
        `question` [example], which hold its row numbers; `relevant` [example, position], the labels.
    """
    rows: dict[Words, int] = {(): 0}
    questions = [rows.setdefault(example.question, len(rows)) for example in examples]
    stories = [[rows.setdefault(words, len(rows)) for words in example.sentences] for example in examples]
    height = batch_rows(len(examples))
    story = pad_words(stories, height, 10)
    relevant = np.zeros(story.shape, bool)
    for index, example in enumerate(examples):
        relevant[index, list(example.support)] = True
    # The table grows with the stories, so that its size seldom makes a new shape by itself.
    least = 256 if story.shape[1] <= 20 else 512
    width = -(-max(8, *map(len, rows)) // 4) * 4
    words = pad(list(rows), bucket(len(rows), least), width)
    return {"words": words, "story": story, "question": pad_column(questions, height), "relevant": relevant}

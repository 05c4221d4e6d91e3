"""Choose the questions to learn from, give them relevance labels, and set some aside."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from kg.corpora.records import Record
from kg.errors import StoryKGError
from tpr.baselines.examples import Example, answer_items
from tpr.baselines.settings import Recipe

DEVELOPMENT_SHARE = 0.1
STORIES_PER_CALL = 500


def teachable(records: Iterable[Record], recipe: Recipe) -> list[Record]:
    """The stories with only the questions that have the labels which the recipe needs.

    Raises:
        StoryKGError: If fewer than two stories are left.
    """
    kept = _with_questions(
        record._replace(lines=[line for line in record.lines if not line.is_question or answer_items(line)])
        for record in records
    )
    if not kept:
        raise StoryKGError("no question has an answer to learn from")
    if recipe.attends and recipe.relevance == "proofs":
        kept = _with_questions(label_from_proofs(kept))
        if not kept:
            raise StoryKGError("the reasoner bears out none of the answers, so it has no proofs to teach")
    elif recipe.attends and not any(line.support for record in kept for line in record.questions):
        raise StoryKGError(
            f"the {recipe.kind} model learns from supporting sentences, and no question names any; "
            "use --relevance proofs to take them from the reasoner"
        )
    if len(kept) < 2:
        raise StoryKGError("training needs at least two stories with answers: one is set aside to stop early")
    return kept


def _with_questions(records: Iterable[Record]) -> list[Record]:
    return [record for record in records if record.questions]


def label_from_proofs(records: Sequence[Record]) -> Iterator[Record]:
    """The stories, with each question's support taken from the reasoner's proof of its label.

    A question that the reasoner answers otherwise is left out: that proof is not of the label.
    """
    from tpr import Settings, answer_batch
    from tpr.labels import matches

    for start in range(0, len(records), STORIES_PER_CALL):
        some = records[start : start + STORIES_PER_CALL]
        pairs = [(story, asked) for story in map(Record.read, some) for asked in story.questions]
        answers = iter(answer_batch(pairs, Settings()))
        for record in some:
            lines = []
            for line in record.lines:
                if not line.is_question:
                    lines.append(line)
                elif matches((answer := next(answers)).text, line.label or ""):
                    lines.append(line._replace(support=tuple(answer.support)))
            yield record._replace(lines=lines)


def split(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """Training and development examples, nine to one. No story is in both."""
    stories: dict[object, list[Example]] = {}
    for example in examples:
        stories.setdefault(example.passage, []).append(example)
    groups = list(stories.values())
    training: list[Example] = []
    development: list[Example] = []
    first, *others = np.random.default_rng(seed).permutation(len(groups))
    training += groups[first]
    for index in others:
        (development if len(development) < DEVELOPMENT_SHARE * len(examples) else training).extend(
            groups[index]
        )
    return training, development

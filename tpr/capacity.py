"""How many dimensions a story needs: accuracy with random vectors, against the exact answers."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from kg import LimitExceeded, Story, StoryKGError
from kg.story import Asked
from tpr.algebra import worst_overlap
from tpr.reasoner import Reasoner, Settings, answer_batch

MAX_FACTS: Final = 500


class Capacity(NamedTuple):
    """The outcome at one dimension, as means over the codebooks that were drawn.

    Attributes:
        accuracy: The share of answers that equal the exact ones.
        overlap: The largest |cosine| between two of the story's symbols.
    """

    dim: int
    accuracy: float
    overlap: float


def capacity_curve(
    story: Story, questions: Sequence[Asked], dims: Iterable[int], *, reading: str = "default", draws: int = 5
) -> list[Capacity]:
    """Answer the questions by tensors alone, with `draws` random codebooks at each dimension.

    >>> story = Story.from_text("Ola took the pen. Ola went to the den. Where is the pen?")
    >>> low, high = capacity_curve(story, story.questions, [1, 256])
    >>> low.accuracy < high.accuracy == 1
    True

    Raises:
        StoryKGError: If there is no question.
        LimitExceeded: If the story has more than `MAX_FACTS` facts.
    """
    if len(story.facts) > MAX_FACTS:
        raise LimitExceeded(f"dimensions are compared on stories of at most {MAX_FACTS} facts")
    if not questions:
        raise StoryKGError("there is no question to compare dimensions on")
    items = [(story, asked) for asked in questions]
    exact = [answer.text for answer in answer_batch(items, Settings(reading, "graph", brief=True))]
    symbols = len(Reasoner(story).vectors().names)

    def accuracy(dim: int, seed: int) -> float:
        answers = answer_batch(items, Settings(reading, "tpr", dim, seed=seed, brief=True))
        return fmean(answer.text == right for answer, right in zip(answers, exact, strict=True))

    return [
        Capacity(
            dim,
            fmean(accuracy(dim, seed) for seed in range(draws)),
            fmean(worst_overlap(symbols, dim, seed) for seed in range(draws)),
        )
        for dim in dims
    ]

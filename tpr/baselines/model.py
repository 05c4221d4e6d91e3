"""A network with its weights and vocabulary: it answers questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

from kg.corpora.records import Line, Record
from kg.story import Story
from tpr.baselines.batching import Batch, batches, bucket
from tpr.baselines.compiling import compiled
from tpr.baselines.examples import Example, Passage, Vocabulary, Words, encode
from tpr.baselines.layers import STARTS, Network, Output, Weights
from tpr.baselines.multihop import MultiHop
from tpr.baselines.prediction import Prediction
from tpr.baselines.published import Attentive, BagOfWords, MeanPooled
from tpr.baselines.settings import Recipe

NETWORKS: dict[str, type[Network]] = {
    "bow": BagOfWords,
    "lstm": MeanPooled,
    "attention": Attentive,
    "multihop": MultiHop,
}


def build_network(recipe: Recipe, vocabulary: Vocabulary) -> Network:
    """The network for a recipe. Tables are rounded up, so that similar corpora share compiled code."""
    return NETWORKS[recipe.kind](
        words=bucket(len(vocabulary.words) + 1, 64),
        answers=bucket(len(vocabulary.answers) + 1, 16),
        slots=vocabulary.slots,
        hops=max(vocabulary.hops, 1) if recipe.kind == "multihop" else 0,
        word_size=recipe.word_size,
        cells=recipe.cells,
        hidden=recipe.hidden,
        start=STARTS[recipe.start],
    )


@partial(jax.jit, static_argnums=0)
def start_weights(network: Network, seed: int) -> Weights:
    """Random weights."""
    batch = network.pack([Example(Passage("", [1], [(1,)]), "", (1,), 1, 1, 1, ())], None)
    return dict(network.init(jax.random.key(seed, impl="rbg"), batch, False)["params"])


@compiled
def _run(network: Network, weights: Weights, batch: Batch) -> Any:
    return network.apply({"params": weights}, batch, False)


class Guess(NamedTuple):
    """A network's output for one example; `log_probability` is [slot, answer]."""

    answer: Words
    probability: float
    log_probability: NDArray[np.float32]
    attention: list[float]
    chosen: list[int]


class History(NamedTuple):
    """How a model was trained.

    Attributes:
        fingerprint: A digest of the stories, recipe and embeddings.
        training, development: The numbers of questions in the two splits.
        epochs, best: How many epochs ran, and which one's weights were kept.
        accuracy: That epoch's share of right answers on the development split.
        embedded: How many words started from a file's vectors.
    """

    fingerprint: str
    training: int
    development: int
    embedded: int
    epochs: int = 0
    best: int = 0
    accuracy: float = 0.0


@dataclass(frozen=True)
class Model:
    """A trained model, as `train` and `load_model` give it."""

    recipe: Recipe
    vocabulary: Vocabulary
    history: History
    weights: Weights

    @property
    def description(self) -> str:
        """One line on what it is and how it was trained."""
        recipe, history = self.recipe, self.history
        vectors = "word vectors started at random"
        if history.embedded:
            vectors = f"{history.embedded} of {len(self.vocabulary.words)} word vectors started from a file"
        parts = [f"{recipe.kind} model", f"seed {recipe.seed}", f"trained on {history.training:,} questions"]
        parts += [vectors] * (recipe.kind != "bow") + [f"relevance from {recipe.relevance}"] * recipe.attends
        return ", ".join(parts)

    def predict(self, records: Iterable[Record]) -> list[Prediction]:
        """Answer every question in the stories, each as of its place. Labels are not read.

        Raises:
            StoryKGError: If a story has facts but no text, or it or a sentence is too long.
        """
        examples = encode(records, self.vocabulary)
        guesses = dict(self.guess(examples))
        return [self._word(example, guesses[position]) for position, example in enumerate(examples)]

    def ask(self, story: Story | Record, question: str) -> Prediction:
        """Answer one question as of the end of a story."""
        if isinstance(story, Story):
            lines = [Line(number, text) for number, text in story.sentences.items()]
            story = Record(story.id, lines, graph=None if all(story.sentences.values()) else story)
        lines = [line for line in story.lines if not line.is_question]
        return self.predict([story._replace(lines=[*lines, Line(0, question, is_question=True)])])[0]

    def guess(self, examples: Sequence[Example]) -> Iterator[tuple[int, Guess]]:
        """Each example's position and the network's output for it, in no set order."""
        network = build_network(self.recipe, self.vocabulary)
        for positions in batches(examples, 50, network.by_story):
            batch = network.pack([examples[position] for position in positions], self.weights)
            output: Output = jax.device_get(_run(network, self.weights, batch))
            logits = np.array(output.logits[..., : len(self.vocabulary.answers) + 1])
            logits[:, 0, 0] = -np.inf  # an answer has at least one item
            logs = logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)
            for row, position in enumerate(positions):
                answer = tuple(takewhile(bool, logs[row].argmax(1).tolist()))
                probability = float(np.exp(logs[row, : len(answer) + 1].max(1).sum()))
                attention, chosen = [], []
                if output.attention is not None and output.chosen is not None:
                    attention = output.attention[row, : examples[position].told].tolist()
                    chosen = np.flatnonzero(output.chosen[row]).tolist()
                yield position, Guess(answer, probability, logs[row], attention, chosen)

    def _word(self, example: Example, guess: Guess) -> Prediction:
        numbers = example.passage.numbers
        return Prediction(
            story=example.passage.id,
            question=example.text,
            text=",".join(self.vocabulary.answers[item - 1] for item in guess.answer),
            probability=guess.probability,
            support=tuple(numbers[position] for position in guess.chosen),
            attention=dict(zip(numbers, guess.attention, strict=False)),
            unseen=example.unseen,
        )

"""The three networks of "Solving the Prerequisites": bag of words, LSTM, and LSTM with attention."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, ClassVar

import flax.linen as nn
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from numpy.typing import NDArray

from tpr.baselines.batching import Batch, batch_rows, distinct_sentences, pad_column, pad_words
from tpr.baselines.compiling import compiled
from tpr.baselines.examples import Example, Passage, Words
from tpr.baselines.layers import LSTM, Answerer, Embedding, Network, Output, Weights, mean_pool


class BagOfWords(Network):
    """Word counts of the facts and of the question, into the feed-forward layers."""

    @nn.nowrap
    def pack(self, examples: Sequence[Example], weights: Weights | None) -> Batch:
        counts = np.zeros((2, batch_rows(len(examples)), self.words), np.float32)
        for row, example in enumerate(examples):
            for part, words in enumerate((chain(*example.sentences), example.question)):
                np.add.at(counts[part, row], [word for word in words if word > 0], 1)
        return {"facts": counts[0], "question": counts[1]}

    @nn.compact
    def __call__(self, batch: Batch, teach: bool) -> Output:
        answerer = Answerer(self.hidden, self.slots, self.answers, self.start, name="answerer")
        return Output(answerer(jnp.asarray(batch["facts"]), jnp.asarray(batch["question"])))


class MeanPooled(Network):
    """One LSTM reads the facts word by word, another the question; their mean states give the answer.

    The questions of a story share one pass over it: each takes the mean of the states up to its place.
    """

    by_story: ClassVar[bool] = True

    @nn.nowrap
    def pack(self, examples: Sequence[Example], weights: Weights | None) -> Batch:
        latest: dict[Passage, Example] = {example.passage: example for example in examples}
        rows = {passage: row for row, passage in enumerate(latest)}
        texts = [list(chain(*example.sentences)) for example in latest.values()]
        spans = [(rows[example.passage], example.length) for example in examples]
        return _pack_reading(examples, texts, spans)

    def setup(self) -> None:
        self.embedding = Embedding(self.words, self.word_size)
        self.facts = LSTM(self.cells, self.start)
        self.question = LSTM(self.cells, self.start)
        self.answerer = Answerer(self.hidden, self.slots, self.answers, self.start)

    def __call__(self, batch: Batch, teach: bool) -> Output:
        states = self.facts(self.embedding(batch["texts"]))
        in_text = nn.one_hot(batch["text"], states.shape[0])
        so_far = jnp.arange(states.shape[1]) < batch["length"][:, None]
        facts = jnp.einsum("brt,rtc->bc", in_text[:, :, None] * so_far[:, None], states)
        facts /= jnp.maximum(batch["length"], 1)[:, None]
        questions = mean_pool(self.question(self.embedding(batch["questions"])), batch["questions"])
        return Output(self.answerer(facts, questions[batch["asked"]]))


def _pack_reading(
    examples: Sequence[Example], texts: Sequence[Sequence[int]], spans: Sequence[tuple[int, int]]
) -> Batch:
    """Arrays for `MeanPooled`. An example's span is its row of `texts`, and how many words of it to read."""
    height = batch_rows(len(examples))
    questions: dict[Words, int] = {}
    asked = [questions.setdefault(example.question, len(questions)) for example in examples]
    return {
        "texts": pad_words(texts, batch_rows(len(texts)), 16),
        "text": pad_column([row for row, _ in spans], height),
        "length": pad_column([length for _, length in spans], height),
        "questions": pad_words(list(questions), batch_rows(len(questions)), 6),
        "asked": pad_column(asked, height),
    }


class Attentive(MeanPooled):
    """A third LSTM, over bags of words, judges each sentence; `MeanPooled` reads the relevant ones."""

    by_story: ClassVar[bool] = False

    @nn.nowrap
    def pack(self, examples: Sequence[Example], weights: Weights | None) -> Batch:
        batch = distinct_sentences(examples)
        told = batch["story"] != 0
        chosen = told if weights is None else choose(np.asarray(_judge(self, weights, batch)), told)
        texts = [
            [word for position in np.flatnonzero(row) for word in example.passage.sentences[position]]
            for example, row in zip(examples, chosen, strict=False)
        ]
        spans = [(row, len(text)) for row, text in enumerate(texts)]
        return batch | _pack_reading(examples, texts, spans) | {"chosen": chosen}

    def setup(self) -> None:
        super().setup()
        self.fact_bag = Embedding(self.words, self.word_size)
        self.question_bag = Embedding(self.words, self.word_size)
        self.relevance = LSTM(self.cells, self.start)
        self.verdict = nn.Dense(1, kernel_init=self.start)

    def judge(self, batch: Batch) -> Array:
        """The log-odds [example, position] that each sentence is relevant, given those up to it."""
        facts = self.fact_bag(batch["words"]).sum(1)[batch["story"]]
        question = self.question_bag(batch["words"][batch["question"]]).sum(1)
        return self.verdict(self.relevance(facts + question[:, None]))[..., 0]

    def __call__(self, batch: Batch, teach: bool) -> Output:
        odds = self.judge(batch)
        errors = optax.sigmoid_binary_cross_entropy(odds, batch["relevant"]) * (batch["story"] != 0)
        logits = super().__call__(batch, teach).logits
        return Output(logits, nn.sigmoid(odds), jnp.asarray(batch["chosen"]), errors.sum(1))


@compiled
def _judge(network: Attentive, weights: Weights, batch: Batch) -> Any:
    odds: Any = network.apply({"params": weights}, batch, method="judge")
    return nn.sigmoid(odds)


def choose(probability: NDArray[np.float32], told: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """In each row, the sentences that are more likely relevant than not; if none is, the top two."""
    probability = np.where(told, probability, -1)
    above = probability > 0.5
    top_two = np.zeros_like(told)
    np.put_along_axis(top_two, np.argsort(-probability, axis=1, kind="stable")[:, :2], True, axis=1)
    return np.where(above.any(1, keepdims=True), above, top_two & told)

"""Attention over several hops: choose one sentence, then look again in the light of it."""

from collections.abc import Sequence
from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from tpr.baselines.batching import Batch, distinct_sentences
from tpr.baselines.examples import Example
from tpr.baselines.layers import LSTM, Answerer, Embedding, Network, Output, Weights, mean_pool

NEVER = -1e9


class Text(NamedTuple):
    """Encoded sentences: `words` [..., word], their `roles` [..., word, size], and a `gist` [..., size]."""

    words: Array
    roles: Array
    gist: Array


class Trail(NamedTuple):
    """What the hops so far have found, for each example.

    Attributes:
        state: A summary of the question and of the chosen sentences.
        last: The position of the latest choice; at first, the end of the story.
        chosen: [example, position].
        with_last, with_earlier: Each sentence's `overlap` with the latest choice, and with those before it.
        going: Whether the example has not yet stopped.
    """

    state: Array
    last: Array
    chosen: Array
    with_last: Array
    with_earlier: Array
    going: Array


def overlap(story: Text, other: Text) -> Array:
    """[example, position, size]: over the words that a sentence shares with `other`, role times role.

    It says how the two are linked ("its subject is the other's object") whatever the shared word is.
    """
    same = (story.words[..., None] == other.words[:, None, None]) & (story.words[..., None] != 0)
    return (story.roles * jnp.einsum("bswv,bvd->bswd", same.astype(jnp.float32), other.roles)).sum(2)


class MultiHop(Network):
    """Each hop picks one more sentence or stops; the answer comes from the sentences picked.

    The labels are a set, with no order: a hop is right if it picks any relevant sentence that is left.
    """

    @nn.nowrap
    def pack(self, examples: Sequence[Example], weights: Weights | None) -> Batch:
        return distinct_sentences(examples)

    @nn.nowrap
    def prime(self, weights: Weights, examples: Sequence[Example]) -> Weights:
        sentences = {words for example in examples for words in (*example.sentences, example.question)}
        uses = np.bincount([word for words in sentences for word in set(words)], minlength=self.words)
        return weights | {"dullness": jnp.asarray(uses / len(sentences), jnp.float32)}

    @nn.compact
    def __call__(self, batch: Batch, teach: bool) -> Output:
        sentences = self._encode(jnp.asarray(batch["words"]))
        story = Text(*(part[batch["story"]] for part in sentences))
        question = Text(*(part[batch["question"]] for part in sentences))
        told = jnp.asarray(batch["story"] != 0)
        with_question = overlap(story, question)
        nothing = jnp.zeros_like(with_question)
        state = jnp.tanh(nn.Dense(self.hidden, name="start")(question.gist))
        trail = Trail(state, told.sum(1), jnp.zeros_like(told), nothing, nothing, jnp.ones(len(told), bool))
        hops = nn.scan(
            Hop,
            variable_broadcast="params",
            split_rngs={"params": False},
            in_axes=nn.broadcast,
            length=self.hops,
        )
        trail, (attention, losses) = hops(self.hidden, teach, name="hop")(
            trail, story, with_question, told, jnp.asarray(batch["relevant"])
        )
        answerer = Answerer(self.hidden, self.slots, self.answers, self.start, name="answerer")
        return Output(answerer(trail.state, question.gist), attention.max(0), trail.chosen, losses.sum(0))

    def _encode(self, words: Array) -> Text:
        vectors = Embedding(self.words, self.word_size, name="embedding")(words)
        forward = LSTM(self.cells, self.start, name="forward")(vectors)
        # Padding goes last in both directions, where it can change no word's state.
        mirror = ((words != 0).sum(1, keepdims=True) - 1 - jnp.arange(words.shape[1])) % words.shape[1]
        flip = nn.one_hot(mirror, words.shape[1])
        backward = flip @ LSTM(self.cells, self.start, name="backward")(flip @ vectors)
        states = jnp.concatenate([forward, backward], axis=-1)
        gist = mean_pool(nn.relu(nn.Dense(self.hidden, name="gist")(4 * states)), words)
        # A word's role comes from the words around it, so that all names in one place have the same role.
        edge = jnp.zeros_like(forward[:, :1])
        before = jnp.concatenate([edge, forward[:, :-1]], axis=1)
        after = jnp.concatenate([(backward * (words != 0)[..., None])[:, 1:], edge], axis=1)
        roles = jnp.tanh(nn.Dense(self.cells, name="roles")(8 * jnp.concatenate([before, after], axis=-1)))
        # Sharing "the" says little. Training starts each word's dullness at the share of sentences with it.
        dullness = self.param("dullness", nn.initializers.zeros, (self.words,))
        return Text(
            words, roles * jnp.where(words > 0, 1 - dullness[jnp.maximum(words, 0)], 1)[..., None], gist
        )


class Hop(nn.Module):
    """One look at the story."""

    hidden: int
    teach: bool

    @nn.compact
    def __call__(
        self, trail: Trail, story: Text, with_question: Array, told: Array, relevant: Array
    ) -> tuple[Trail, tuple[Array, Array]]:
        offset = jnp.arange(told.shape[1]) - trail.last[:, None]
        order = jnp.stack([offset < 0, offset > 0, offset == -1, offset == 1], axis=-1)
        features = jnp.concatenate(
            [story.gist, with_question, trail.with_last, trail.with_earlier, order], axis=-1
        )
        log_probability = self._attend(trail.state, features, told & ~trail.chosen)

        left = relevant & ~trail.chosen
        right = jnp.concatenate([left, ~left.any(1, keepdims=True)], axis=1)
        of_right = jnp.where(right, log_probability, NEVER)
        loss = -jax.nn.logsumexp(of_right, axis=1) * trail.going
        choice = (of_right if self.teach else log_probability).argmax(1)

        going = trail.going & (choice < told.shape[1])
        rows, at = jnp.arange(len(told)), jnp.minimum(choice, told.shape[1] - 1)
        found = nn.relu(nn.Dense(self.hidden, name="read")(features[rows, at]))
        state, _ = nn.GRUCell(self.hidden, name="update")(trail.state, found)
        after = Trail(
            jnp.where(going[:, None], state, trail.state),
            at,
            trail.chosen | (nn.one_hot(at, told.shape[1], dtype=bool) & going[:, None]),
            overlap(story, Text(*(part[rows, at] for part in story))),
            trail.with_earlier + trail.with_last,
            going,
        )
        return after, (jnp.exp(log_probability[:, :-1]) * trail.going[:, None], loss)

    def _attend(self, state: Array, features: Array, free: Array) -> Array:
        """Log-probabilities [example, position + 1] of picking each free sentence or, last, of stopping.

        A sentence has a score, and may also shade all those before it or after it. So "the latest that
        fits" needs no notion of position, and holds in a story of any length.
        """
        gain, shift = jnp.split(nn.Dense(2 * self.hidden, name="query")(state)[:, None], 2, axis=-1)
        seen = nn.relu(nn.Dense(self.hidden, name="key")(features) * (1 + gain) + shift)
        scores = nn.Dense(3, name="scores")(seen)
        shade = nn.softplus(scores[..., 1:] - 2) * free[..., None]
        earlier, later = shade[..., 0], shade[..., 1]
        score = (
            scores[..., 0] - (jax.lax.cumsum(earlier, 1, reverse=True) - earlier) - (later.cumsum(1) - later)
        )
        stop = nn.Dense(1, name="stop")(state) - shade.sum((1, 2))[:, None]
        return nn.log_softmax(jnp.concatenate([jnp.where(free, score, NEVER), stop], axis=1))

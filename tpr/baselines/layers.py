"""The parts that the networks share."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any, ClassVar, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
from jax import Array

from tpr.baselines.batching import Batch
from tpr.baselines.examples import Example

Weights = dict[str, Any]
Initializer = Callable[..., Array]


def _scaled(key: Array, shape: tuple[int, int], dtype: Any = jnp.float32) -> Array:
    return jax.random.normal(key, shape, dtype) / sqrt(shape[0])


STARTS: dict[str, Initializer] = {"published": nn.initializers.normal(0.001**0.5), "scaled": _scaled}


class Output(NamedTuple):
    """What a network makes of a batch.

    Attributes:
        logits: [example, slot, answer]; answer 0 ends a list.
        attention, chosen: [example, position]: each sentence's weight, and whether it was read.
        relevance_loss: [example]: how far the attention is from the labels.
    """

    logits: Array
    attention: Array | None = None
    chosen: Array | None = None
    relevance_loss: Array | float = 0.0


class Network(nn.Module):
    """Sizes, and the interface of the four networks. Equal sizes share compiled code."""

    words: int
    answers: int
    slots: int
    hops: int
    word_size: int
    cells: int
    hidden: int
    start: Initializer

    by_story: ClassVar[bool] = False

    @nn.nowrap
    def pack(self, examples: Sequence[Example], weights: Weights | None) -> Batch:
        """Lay examples out as arrays. `weights` is None before the network has any."""
        raise NotImplementedError

    @nn.nowrap
    def prime(self, weights: Weights, examples: Sequence[Example]) -> Weights:
        """Fit the starting weights to the training examples."""
        return weights

    def __call__(self, batch: Batch, teach: bool) -> Output:
        """Answer a batch. Only if `teach` may the relevance labels steer the attention."""
        raise NotImplementedError


class Embedding(nn.Module):
    """Word vectors. They start about as long as GloVe's. Padding and unseen words get zeros."""

    words: int
    size: int

    @nn.compact
    def __call__(self, words: Any) -> Array:
        table = self.param("vectors", nn.initializers.normal(0.6), (self.words, self.size))
        return jnp.where(words[..., None] > 0, table[jnp.maximum(words, 0)], 0)


class LSTM(nn.Module):
    """Inputs [row, time, size] to hidden states [row, time, cells]."""

    cells: int
    start: Initializer

    @nn.compact
    def __call__(self, inputs: Array) -> Array:
        drive = nn.Dense(4 * self.cells, kernel_init=self.start, name="input")(inputs.swapaxes(0, 1))
        recurrent = self.param("recurrent", self.start, (self.cells, 4 * self.cells))
        states: Array = _recur(drive, recurrent)
        return states.swapaxes(0, 1)


def _unroll(drive: Array, recurrent: Array) -> Array:
    def step(carry: tuple[Array, Array], now: Array) -> tuple[tuple[Array, Array], Array]:
        state, cell = carry
        write, keep, show, new = jnp.split(now + state @ recurrent, 4, axis=-1)
        cell = nn.sigmoid(keep + 1) * cell + nn.sigmoid(write) * jnp.tanh(new)
        state = nn.sigmoid(show) * jnp.tanh(cell)
        return (state, cell), state

    zeros = jnp.zeros((drive.shape[1], recurrent.shape[0]))
    return jax.lax.scan(step, (zeros, zeros), drive)[1]


def _forward(drive: Array, recurrent: Array) -> tuple[Array, tuple[Array, Any]]:
    states, pull_back = jax.vjp(lambda drive: _unroll(drive, recurrent), drive)
    return states, (states, pull_back)


def _backward(kept: tuple[Array, Any], of_states: Array) -> tuple[Array, Array]:
    # One product after the loop gives the recurrent gradient; summing it step by step takes twice as long.
    states, pull_back = kept
    (of_drive,) = pull_back(of_states)
    return of_drive, jnp.einsum("trc,trg->cg", states[:-1], of_drive[1:])


_recur = jax.custom_vjp(_unroll)
_recur.defvjp(_forward, _backward)


class Answerer(nn.Module):
    """Two ReLU layers, then a distribution over answers for each item of a list or route."""

    hidden: int
    slots: int
    answers: int
    start: Initializer

    @nn.compact
    def __call__(self, *parts: Array) -> Array:
        values = jnp.concatenate(parts, axis=-1)
        for name in "first", "second":
            values = nn.relu(nn.Dense(self.hidden, kernel_init=self.start, name=name)(values))
        logits = nn.Dense(self.slots * self.answers, kernel_init=self.start, name="output")(values)
        return logits.reshape(-1, self.slots, self.answers)


def mean_pool(states: Array, words: Any) -> Array:
    """The mean of [row, time, size] over the times that hold a word."""
    present = jnp.asarray(words != 0)[..., None]
    return (states * present).sum(1) / jnp.maximum(present.sum(1), 1)

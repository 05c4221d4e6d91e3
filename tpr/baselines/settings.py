"""What a training run is told, and what it reports."""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple, Self

from kg.errors import StoryKGError

KINDS = ("bow", "lstm", "attention", "multihop")

_CHOICES = {
    "kind": KINDS,
    "optimizer": ("adagrad", "adam"),
    "start": ("published", "scaled"),
    "relevance": ("labels", "proofs"),
}
_RANGES = {
    "seed": (0, 2**31 - 1),
    "learning_rate": (1e-9, 10),
    "l2": (0, 10),
    "batch": (1, 4096),
    "cells": (1, 2048),
    "hidden": (1, 4096),
    "word_size": (1, 4096),
    "epochs": (1, inf),
    "patience": (1, inf),
}


@dataclass(frozen=True)
class Recipe:
    """Which model to train, and how. `Recipe.of(kind)` has the defaults for that kind.

    Attributes:
        start: How weights start: with the `published` variance, 0.001, or `scaled` to each layer's inputs.
        l2: The weight, λ, of the squared norm of the parameters in the loss.
        batch: Questions per step.
        cells: The size of each LSTM.
        hidden: The size of the two ReLU layers.
        word_size: The length of a word vector; a file of embeddings sets it.
        epochs: The most passes over the training questions.
        patience: Stop after this many epochs with no gain on the development questions.
        relevance: What tells the sentences to attend to: the file's `labels`, or the reasoner's `proofs`.
    """

    kind: str
    seed: int = 0
    optimizer: str = "adagrad"
    learning_rate: float = 0.01
    start: str = "published"
    l2: float = 1e-6
    batch: int = 50
    cells: int = 256
    hidden: int = 128
    word_size: int = 50
    epochs: int = 60
    patience: int = 25
    relevance: str = "labels"

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise StoryKGError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        for name, (least, most) in _RANGES.items():
            if not least <= (value := getattr(self, name)) <= most:
                bound = f"at least {least}" if most == inf else f"from {least} to {most}"
                raise StoryKGError(f"{name.replace('_', ' ')} must be {bound}, not {value}")
        if self.relevance == "proofs" and not self.attends:
            raise StoryKGError(f"the {self.kind} model has no attention, and so no use for proofs")

    @classmethod
    def of(cls, kind: str, **changes: object) -> Self:
        """The defaults for a kind of model, with those changes that are not None."""
        given = {name: value for name, value in changes.items() if value is not None}
        return replace(cls(kind), **{**_DEFAULTS.get(kind, {}), **given})  # type: ignore[arg-type]

    @property
    def attends(self) -> bool:
        """Whether the model chooses sentences, and so learns from relevance labels."""
        return self.kind in ("attention", "multihop")


# Where the published settings learn too little; docs/baselines.md has the measurements.
_DEFAULTS: dict[str, dict[str, object]] = {
    "lstm": {"start": "scaled", "optimizer": "adam", "learning_rate": 0.003},
    "attention": {"start": "scaled"},
    "multihop": {"optimizer": "adam", "learning_rate": 0.005, "start": "scaled", "cells": 32, "hidden": 64},
}


class Epoch(NamedTuple):
    """One pass over the training questions.

    Attributes:
        loss: The mean training loss.
        accuracy: The share of development questions answered as labelled.
        best: The number of the epoch whose weights are kept so far.
    """

    number: int
    loss: float
    accuracy: float
    best: int

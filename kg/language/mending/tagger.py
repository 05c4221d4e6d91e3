"""The tagger: two small bidirectional LSTM layers over the sum of each token's cue vectors."""

from base64 import b64decode
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Final, NamedTuple

from kg.language.mending.cues import Cues

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[np.float32]

WEIGHTS: Final = Path(__file__).with_name("weights.txt")
LAYERS: Final = 2
_WINDOW, _MARGIN = 64, 24
"""A long text is scored a window at a time, with a margin of tokens on each side for context."""


class Scores(NamedTuple):
    """For each token, the log odds that it starts a sentence, and that it has a capital of its own."""

    starts: list[float]
    capitals: list[float]


def score(cues: Sequence[Cues]) -> Scores:
    """Score the tokens of a text of any length."""
    if len(cues) <= _WINDOW + 2 * _MARGIN:
        return _score(tuple(cues))
    scores = Scores([], [])
    for start in range(0, len(cues), _WINDOW):
        margin = min(start, _MARGIN)
        window = _score(tuple(cues[start - margin : start + _WINDOW + _MARGIN]))
        for whole, part in zip(scores, window, strict=True):
            whole += part[margin : margin + _WINDOW]
    return scores


@lru_cache(4096)
def _score(cues: tuple[Cues, ...]) -> Scores:
    import numpy as np

    if not cues:
        return Scores([], [])
    weights = _weights()
    states = np.stack([_vector(each) for each in cues])
    for layer in range(LAYERS):
        states = _both_ways(states, *(weights[f"{part}{layer}"] for part in ("input", "state", "bias")))
    return Scores(*(states @ weights["output"] + weights["offset"]).T.tolist())


@lru_cache(16384)
def _vector(cues: Cues) -> "Array":
    weights = _weights()
    return sum((weights[name] for cue in cues if (name := f"cue:{cue}") in weights), weights["any"])


def _both_ways(inputs: "Array", from_input: "Array", from_state: "Array", bias: "Array") -> "Array":
    """One layer. Its forward and backward passes run side by side, along the first axis of each weight."""
    import numpy as np

    size = from_state.shape[1]
    given = (np.stack([inputs, inputs[::-1]]) @ from_input + bias).swapaxes(0, 1)[:, :, None]
    states = np.zeros((len(inputs) + 1, 2, 1, size), np.float32)
    cell = states[0]
    for at, row in enumerate(given):
        squashed = np.tanh(row + states[at] @ from_state)
        gates = squashed * 0.5 + 0.5
        cell = gates[..., :size] * cell + gates[..., size : 2 * size] * squashed[..., 3 * size :]
        states[at + 1] = gates[..., 2 * size : 3 * size] * np.tanh(cell)
    return np.hstack([states[1:, 0, 0], states[:0:-1, 1, 0]])


@cache
def _weights() -> "dict[str, Array]":
    """Each line of the file is a name, a shape, a scale, and signed bytes in Base64."""
    import numpy as np

    weights = {}
    for line in WEIGHTS.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, shape, scale, data = line.split()
            values = np.frombuffer(b64decode(data), np.int8).reshape([*map(int, shape.split("x"))])
            weights[name] = values * np.float32(scale)
    return weights

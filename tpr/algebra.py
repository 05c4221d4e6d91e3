"""The algebra: codebooks of symbol vectors, and bind, unbind and clean-up.

Symbols are numbered from 0 within each story. A batch of vectors has one row each.
"""

from functools import lru_cache
from typing import Any, Final, Protocol

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Vectors = NDArray[Any]

THRESHOLD: Final = 0.5
"""Two unit vectors stand for the same symbol if their inner product exceeds this."""
_SERIAL_PRODUCT: Final = 1 << 18
"""Above this many multiplications BLAS wakes its threads, which costs more than they save here."""


class Basis(Protocol):
    """A way of giving each symbol a unit vector.

    Attributes:
        width: The numbers stored for each vector.
        capacity: The symbols that it has vectors for.
        exact: Whether the vectors are orthogonal, so that there is no crosstalk.
    """

    width: int
    capacity: int
    exact: bool

    def encode(self, symbols: Ints) -> Vectors:
        """The vector of each symbol."""

    def inner(self, left: Vectors, right: Vectors) -> NDArray[Any]:
        """The inner product of each row of `left` with the same row of `right`."""

    def cleanup(self, vectors: Vectors, symbols: Ints) -> Ints:
        """For each row, the nearest of the first `symbols[row]` codebook vectors."""


class DenseBasis:
    """Distributed vectors: the rows of `codebook`, of shape (symbols, d)."""

    def __init__(self, codebook: Floats, exact: bool) -> None:
        self.codebook, self._transposed = codebook, codebook.T.copy()
        self.capacity, self.width = codebook.shape
        self.exact = exact

    def encode(self, symbols: Ints) -> Vectors:
        """The vector of each symbol."""
        return self.codebook.take(symbols, axis=0)

    def inner(self, left: Vectors, right: Vectors) -> Floats:
        """Row by row, `Σᵢ leftᵢ rightᵢ`."""
        products: Floats = np.einsum("nd,nd->n", left, right)
        return products

    def cleanup(self, vectors: Vectors, symbols: Ints) -> Ints:
        """`argmax(C v)` for each row `v`, over its story's part of the codebook `C`."""
        nearest = np.empty(len(vectors), np.int64)
        step = max(16, _SERIAL_PRODUCT // self.codebook.size)
        for start in range(0, len(vectors), step):
            scores = vectors[start : start + step] @ self._transposed
            if not self.exact:
                scores[np.arange(self.capacity) >= symbols[start : start + step, None]] = -np.inf
            nearest[start : start + step] = scores.argmax(axis=1)
        return nearest


class StandardBasis:
    """One axis a symbol. These vectors are sparse, so each is stored as the position of its single 1."""

    width = 1
    capacity = 2**31
    exact = True

    def encode(self, symbols: Ints) -> Vectors:
        """The vector of each symbol."""
        return symbols

    def inner(self, left: Vectors, right: Vectors) -> Bools:
        """1 where both rows have their 1 on the same axis, else 0."""
        products: Bools = left == right
        return products

    def cleanup(self, vectors: Vectors, symbols: Ints) -> Ints:
        """The axis of each row."""
        return vectors


STANDARD: Final = StandardBasis()


@lru_cache(maxsize=32)
def orthonormal_basis(dim: int, seed: int = 0) -> DenseBasis:
    """A random rotation of the axes of `dim` dimensions: dense, and free of crosstalk."""
    rotation, _ = np.linalg.qr(np.random.default_rng(seed).standard_normal((dim, dim)))
    return DenseBasis(np.ascontiguousarray(rotation, dtype=np.float32), exact=True)


@lru_cache(maxsize=8)
def random_basis(symbols: int, dim: int, seed: int = 0) -> DenseBasis:
    """Random unit vectors, as in the paper. A symbol's vector does not depend on how many there are."""
    codebook = np.random.default_rng(seed).standard_normal((symbols, dim), dtype=np.float32)
    return DenseBasis(codebook / np.linalg.norm(codebook, axis=1, keepdims=True), exact=False)


def worst_overlap(symbols: int, dim: int, seed: int = 0) -> float:
    """The largest |cosine| between two of that many random symbol vectors. Past 0.5 they can be confused."""
    codebook = random_basis(symbols, dim, seed).codebook
    worst = 0.0
    for start in range(0, symbols, 1024):
        overlaps = np.triu(codebook[start : start + 1024] @ codebook[start:].T, k=1)
        worst = max(worst, float(np.abs(overlaps).max()))
    return worst


def bind(filler: Floats, role: Floats) -> Floats:
    """The tensor product `filler roleᵀ`: (d,), (d,) → (d, d)."""
    return np.outer(filler, role)


def unbind(tensor: Floats, filler: Floats) -> Floats:
    """`fillerᵀ tensor`, which is what `filler` was bound to: (d, d), (d,) → (d,).

    >>> key, mary = np.eye(2)
    >>> unbind(bind(key, mary), key).tolist()
    [0.0, 1.0]
    """
    return filler @ tensor


def spans(start: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """Every (row, position) with `start[row] <= position < stop[row]`, in order."""
    lengths = np.maximum(stop - start, 0)
    rows = np.arange(len(lengths)).repeat(lengths)
    return rows, np.arange(len(rows)) + (start + lengths - lengths.cumsum()).take(rows)

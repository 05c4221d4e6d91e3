"""`Reach`: transitive closure in bulk, by products with a sparse matrix in the standard basis.

A batch of frontier vectors is a sparse Boolean matrix, held as its (row, symbol) entries. Multiplying it by
the relation's matrix takes every walk one step on. Nothing but that matrix is kept between calls.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Final

import numpy as np

from kg.primitives import Reach, Reached
from tpr.algebra import Bools, Ints, spans
from tpr.inference.memory import no_ints
from tpr.inference.space import Batch, World

_MARKS: Final = 1 << 26
"""How many (row, symbol) marks are held at once, which sets how many walks go together."""


class StepMatrix:
    """`M = Σ subject objectᵀ` over a relation's steps, beside its transpose for walks from the far end."""

    def __init__(self, world: World, request: Reach) -> None:
        from scipy.sparse import csgraph, csr_array

        self.size = size = len(world.names)
        tails, heads = np.concatenate(
            [_steps(world, request.end, *source) for source in request.sources], axis=1
        )
        matrix = csr_array((np.ones(len(tails), bool), (tails, heads)), shape=(size, size))
        transpose = matrix.T.tocsr()
        self.starts = np.concatenate((matrix.indptr[:-1], transpose.indptr + matrix.nnz)).astype(np.int64)
        self.columns = np.concatenate((matrix.indices, transpose.indices + size)).astype(np.int64)
        self.degrees = np.diff(self.starts)
        components, ranks = csgraph.connected_components(matrix, connection="strong")
        # SciPy numbers components so that no step goes up in rank, but does not promise to.
        self.ranks = ranks if (ranks[tails] >= ranks[heads]).all() else np.zeros_like(ranks)
        is_acyclic = components == size and not (tails == heads).any()
        self.is_forest = is_acyclic and min(self.degrees[:size].max(), self.degrees[size:].max()) <= 1
        self.branches_forwards = self.degrees[:size].max() > 1

    def times(self, rows: Ints, symbols: Ints) -> tuple[Ints, Ints]:
        """The entries of `F M`, with repeats, for the frontier `F` that has these entries."""
        sources, entries = spans(self.starts.take(symbols), self.starts.take(symbols + 1))
        return rows.take(sources), self.columns.take(entries)

    def spread(self, origins: Ints) -> tuple[Ints, Ints]:
        """The entries of `F (M + M² + …)`, by row, for the frontier with one origin in each row."""
        found = [(no_ints(), no_ints())]
        if self.is_forest:
            # No two walks of a row can meet, so nothing need be marked.
            rows, symbols = np.arange(len(origins)), origins
            while len(rows):
                rows, symbols = self.times(rows, symbols)
                found.append((rows, symbols))
        else:
            for first, marks, symbols in self._chunks(origins):
                rows, marked = np.arange(len(symbols)), []
                while len(rows):
                    rows, symbols = self._unmarked(marks, *self.times(rows, symbols))
                    marked.append((rows, symbols))
                rows, symbols = (np.concatenate(part) for part in zip(*marked, strict=True))
                marks[rows * 2 * self.size + symbols] = False
                found.append((rows + first, symbols))
        rows, symbols = (np.concatenate(part) for part in zip(*found, strict=True))
        return rows, symbols % self.size

    def connects(self, origins: Ints, goals: Ints) -> Bools:
        """Whether `originᵀ (M + M² + …) goal` is not zero, for each row."""
        met = np.zeros(len(origins), bool)
        possible = ((self.ranks[origins] >= self.ranks[goals]) & (goals > 0)).nonzero()[0]
        origins, goals = origins[possible], goals[possible]
        if self.is_forest:
            rows = np.arange(len(origins))
            symbols, ends = (
                (goals + self.size, origins + self.size) if self.branches_forwards else (origins, goals)
            )
            while len(rows):
                rows, symbols = self.times(rows, symbols)
                met[possible[rows[symbols == ends.take(rows)]]] = True
        else:
            for first, marks, part in self._chunks(origins):
                chunk = slice(first, first + len(part))
                met[possible[chunk]] = self._meet(marks, part, goals[chunk])
        return met

    def _meet(self, marks: Bools, origins: Ints, goals: Ints) -> Bools:
        """Contract from both ends, the cheaper one first, masking what cannot lie between them."""
        size, count = self.size, len(origins)
        highest, lowest, met = self.ranks[origins], self.ranks[goals], np.zeros(count, bool)
        rows, symbols = np.tile(np.arange(count), 2), np.concatenate((origins, goals + size))
        marked = [rows * 2 * size + symbols]
        marks[marked[0]] = True
        while len(rows):
            far = symbols >= size
            work = np.bincount(2 * rows + far, self.degrees.take(symbols), 2 * count).reshape(-1, 2)
            alive = (work.all(axis=1) & ~met).take(rows)
            moving = far == (work[:, 1] < work[:, 0]).take(rows)
            next_rows, reached = self.times(rows[alive & moving], symbols[alive & moving])
            ranks = self.ranks.take(reached % size)
            between = (ranks <= highest.take(next_rows)) & (ranks >= lowest.take(next_rows))
            next_rows, reached = next_rows[between], reached[between]
            met[next_rows[marks.take(next_rows * 2 * size + (reached + size) % (2 * size))]] = True
            next_rows, reached = self._unmarked(marks, next_rows, reached)
            marked.append(next_rows * 2 * size + reached)
            resting = alive & ~moving
            rows, symbols = (
                np.concatenate((rows[resting], next_rows)),
                np.concatenate((symbols[resting], reached)),
            )
        marks[np.concatenate(marked)] = False
        return met

    def _chunks(self, origins: Ints) -> Iterator[tuple[int, Bools, Ints]]:
        """Runs of rows, each with marks that must be left clear for the next."""
        step = max(1, min(len(origins), _MARKS // (2 * self.size)))
        marks = np.zeros(step * 2 * self.size, bool)
        for first in range(0, len(origins), step):
            yield first, marks, origins[first : first + step]

    def _unmarked(self, marks: Bools, rows: Ints, symbols: Ints) -> tuple[Ints, Ints]:
        """The distinct entries that are not yet marked; marks them."""
        keys = rows * (2 * self.size) + symbols
        keys = keys[~marks.take(keys)].astype(np.uint32)
        keys.sort()
        distinct = np.ones(len(keys), bool)
        distinct[1:] = keys[1:] != keys[:-1]
        keys = keys[distinct].astype(np.int64)
        marks[keys] = True
        rows = keys // (2 * self.size)
        return rows, keys - rows * (2 * self.size)


def _steps(world: World, end: int, relation: str, reverse: bool) -> Ints:
    """The subjects and the objects of one stated relation: (2, facts)."""
    _, _, subjects, objects = Batch([world]).stated([relation], [end])
    ends = np.array((objects, subjects) if reverse else (subjects, objects))
    return ends[:, ends.all(axis=0)]


def reach(worlds: Sequence[World], requests: Sequence[Reach]) -> list[Reached]:
    """Answer each bulk request from its relation's matrix."""
    return [_reach(world, request) for world, request in zip(worlds, requests, strict=True)]


def _reach(world: World, request: Reach) -> Reached:
    key = (request.sources, request.end, len(world.names))
    if key not in world.matrices:
        world.matrices = {old: matrix for old, matrix in world.matrices.items() if old[1:] == key[1:]}
        world.matrices[key] = StepMatrix(world, request)
    matrix: StepMatrix = world.matrices[key]
    origins = _symbols(world, request.starts)
    if request.goals is not None:
        goals, met = request.goals, matrix.connects(origins, _symbols(world, request.goals))
        return Reached(met.astype(np.int64).tolist(), lambda row: [goals[row]] if met[row] else [])
    rows, symbols = matrix.spread(origins + matrix.size * request.backwards)
    counts = np.bincount(rows, minlength=len(origins))
    symbols, stops = (
        symbols[rows.astype(np.min_scalar_type(len(origins))).argsort(kind="stable")],
        counts.cumsum(),
    )
    names = world.names
    return Reached(
        counts.tolist(),
        lambda row: [names[s] for s in symbols[stops[row] - counts[row] : stops[row]].tolist()],
    )


def _symbols(world: World, names: Sequence[str]) -> Ints:
    return np.fromiter(map(world.symbols.get, names, repeat(0)), np.int64, len(names))

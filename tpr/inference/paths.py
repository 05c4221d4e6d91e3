"""`Walk` by repeated contraction with the relation tensor, and `Offset` by products of rotations."""

from collections.abc import Sequence
from itertools import compress, count, repeat
from operator import eq
from typing import Final

import numpy as np

from kg.primitives import BACKWARD, FORWARD, Hop, Layout, Offset, Tree, Walk, any_direction
from kg.relations import DIRECTIONS
from kg.tuples import from_columns, new
from tpr.algebra import Bools, Ints, Vectors
from tpr.inference.memory import OBJECT, RELATION, SUBJECT, Memory
from tpr.inference.space import NEGATED, Batch, World

STEP_ANGLE: Final = 2.0**-32
"""One step east turns one plane by this angle and one step north another, so the two commute."""
_STEPS: Final = np.array(list(DIRECTIONS.values()))
_DIRECTION_NUMBERS: Final = {relation: number for number, relation in enumerate(DIRECTIONS)}

Crossing = tuple[int, int, int, int, bool, str, str]
"""A link that a walk could cross: its row, the nodes from and to, its moment, whether it is crossed
backwards, its relation, and the name at its far end. Nodes are numbered as they are reached, origins first;
the far node is -1 if it had been reached before."""


def walk(worlds: Sequence[World], requests: Sequence[Walk]) -> list[Tree]:
    """Unbind each frontier vector from both sides of the links, `xᵀ(s oᵀ)` and `(s oᵀ)x`, level by level."""
    return _spread(Batch(worlds), requests, None)


def _spread(batch: Batch, requests: Sequence[Walk], crossings: list[Crossing] | None) -> list[Tree]:
    space, memory = batch.space, batch.space.links
    _, origins, links, ends, goals, most_hops = zip(*requests, strict=True)
    end, symbols = batch.keys(ends), batch.symbols(origins)
    seeks_cycle = np.fromiter(map(eq, origins, goals), bool, len(requests))
    trees: list[Tree] = [{} for _ in requests]
    rows = symbols.nonzero()[0]
    frontier, came_by = space.basis.encode(symbols[rows]), np.full(len(rows), -1)
    names, nodes, depth = list(origins), rows, 0
    while len(rows):
        depth += 1
        sources, slots, turned, reached = _links_of(memory, frontier, batch.starts[rows], end[rows], came_by)
        rows, keys = rows[sources], memory.keys[slots]
        candidates = zip(
            count(),
            rows.tolist(),
            nodes[sources].tolist(),
            batch.names(rows, reached),
            batch.names(rows, memory.unbind(RELATION, slots)),
            (space.flags[keys] & NEGATED > 0).tolist(),
            (keys - batch.starts[rows]).tolist(),
            turned.tolist(),
        )
        fresh, first = [], len(names)
        for index, row, node, name, relation, negated, moment, back in candidates:
            if not (name and links[row](relation, negated) & (BACKWARD if back else FORWARD)):
                continue
            is_new = name not in trees[row] and (name != origins[row] or name == goals[row])
            if crossings is not None:
                crossings.append((row, node, len(names) if is_new else -1, moment, back, relation, name))
            if is_new:
                trees[row][name] = new(Hop, (names[node], name, moment, back))
                names.append(name)
                fresh.append(index)
        going = [goals[row] not in trees[row] and depth < most_hops[row] for row in rows[fresh].tolist()]
        nodes = np.flatnonzero(going)
        kept = np.array(fresh, np.int64)[nodes]
        rows, frontier, nodes = rows[kept], reached[kept], nodes + first
        came_by = np.where(seeks_cycle[rows], -1, slots[kept])
    return trees


def _links_of(
    memory: Memory, frontier: Vectors, start: Ints, end: Ints, came_by: Ints
) -> tuple[Ints, Ints, Bools, Vectors]:
    """The links of each frontier vector, latest first, but for the slot that it came by.

    Gives for each its row of the frontier, its slot, whether that is its object, and its other end.
    """
    ahead, forward = memory.probe({SUBJECT: frontier}, start, end)
    behind, backward = memory.probe({OBJECT: frontier}, start, end)
    sources, slots = np.concatenate((ahead, behind)), np.concatenate((forward, backward))
    onward = (slots != came_by[sources]).nonzero()[0]
    order = onward[(-slots[onward]).argsort(kind="stable")]
    reached = np.concatenate((memory.unbind(OBJECT, forward), memory.unbind(SUBJECT, backward)))
    return sources[order], slots[order], order >= len(forward), reached.take(order, 0)


def offset(worlds: Sequence[World], requests: Sequence[Offset]) -> list[Layout]:
    """Multiply the rotations along each walk from the origin, and read the position off their angles.

    A rotation of two planes is held as two unit complex numbers.
    """
    batch = Batch(worlds)
    timelines, origins, ends, most_hops = zip(*requests, strict=True)
    walks = from_columns(Walk, timelines, origins, repeat(any_direction), ends, repeat(None), most_hops)
    crossings: list[Crossing] = []
    trees = _spread(batch, list(walks), crossings)
    layouts = [new(Layout, ({origin: (0, 0)}, tree, [])) for origin, tree in zip(origins, trees, strict=True)]
    if not crossings:
        return layouts
    *numbers, relations, names = zip(*crossings, strict=True)
    rows, tails, heads, moments, turned = np.array(numbers, np.int64)
    steps = _STEPS[np.fromiter(map(_DIRECTION_NUMBERS.__getitem__, relations), np.int64, len(rows))]
    distances = batch.space.amounts[batch.starts[rows] + moments] * (2 * turned - 1)
    rotations = np.exp(1j * STEP_ANGLE * steps * distances[:, None])

    in_tree = heads >= 0
    placed = np.concatenate((np.ones((len(requests), 2), complex), rotations[in_tree]))
    parents = np.concatenate((np.arange(len(requests)), tails[in_tree]))
    # Each pass doubles the length of walk that a node's product covers.
    while (parents >= len(requests)).any():
        placed, parents = placed * placed.take(parents, 0), parents[parents]

    nodes = list(zip(rows[in_tree].tolist(), compress(names, in_tree.tolist()), strict=True))
    positions = np.rint(np.angle(placed[len(requests) :]) / STEP_ANGLE).astype(np.int64).T.tolist()
    for (row, name), position in zip(nodes, zip(*positions, strict=True), strict=True):
        layouts[row].positions[name] = position

    if len(loops := (~in_tree).nonzero()[0]):
        node_of = dict(zip([*enumerate(origins), *nodes], count()))
        heads = np.array([node_of[crossings[at][0], names[at]] for at in loops.tolist()])
        error = np.abs(np.angle(placed[tails[loops]] * rotations[loops] / placed[heads])).max(axis=1)
        unclosed = loops[error > STEP_ANGLE / 2]
        for row, moment in sorted({*zip(rows[unclosed].tolist(), moments[unclosed].tolist(), strict=True)}):
            layouts[row].clashes.append(moment)
    return layouts

"""`Walk` by repeated contraction with the relation tensor, and `Offset` by products of rotations."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from kg.primitives import BACKWARD, FORWARD, Hop, Layout, Offset, Tree, Walk, any_direction
from kg.relations import DIRECTIONS
from tpr.inference.memory import OBJECT, RELATION, SUBJECT
from tpr.inference.space import NEGATED, Batch, World

STEP_ANGLE: Final = 2.0**-32
"""One step east turns one plane by this angle and one step north another, so the two commute."""

Crossing = tuple[int, str, Hop]
"""A link that a walk could cross: the walk's row, the link's relation and the hop."""


def walk(worlds: Sequence[World], requests: Sequence[Walk]) -> list[Tree]:
    """Unbind each frontier vector from both sides of the links, `xᵀ(s oᵀ)` and `(s oᵀ)x`, level by level."""
    return _spread(Batch(worlds), requests, None)


def _spread(batch: Batch, requests: Sequence[Walk], crossings: list[Crossing] | None) -> list[Tree]:
    space, memory = batch.space, batch.space.links
    _, origins, links, ends, goals, most_hops = zip(*requests, strict=True)
    end, symbols = batch.keys(ends), batch.symbols(origins)
    trees: list[Tree] = [{} for _ in requests]
    rows = symbols.nonzero()[0]
    frontier = space.basis.encode(symbols[rows])
    names = [origins[row] for row in rows.tolist()]
    came_by, depth = [-1] * len(names), 0
    while len(rows):
        depth += 1
        (ahead, forward), (behind, backward) = (
            memory.probe({role: frontier}, batch.starts[rows], end[rows]) for role in (SUBJECT, OBJECT)
        )
        slots = np.concatenate((forward, backward))
        order = (-slots).argsort(kind="stable")
        sources, slots, turned = np.concatenate((ahead, behind))[order], slots[order], order >= len(forward)
        reached = np.concatenate((memory.unbind(OBJECT, forward), memory.unbind(SUBJECT, backward)))[order]
        rows, keys = rows[sources], memory.keys[slots]
        candidates = zip(
            rows.tolist(),
            sources.tolist(),
            batch.names(rows, reached),
            batch.names(rows, memory.unbind(RELATION, slots)),
            (space.flags[keys] & NEGATED > 0).tolist(),
            (keys - batch.starts[rows]).tolist(),
            turned.tolist(),
            strict=True,
        )
        fresh: list[tuple[Any, ...]] = []
        for index, (row, source, name, relation, negated, moment, back) in enumerate(candidates):
            is_new = name not in trees[row] and (name != origins[row] or name == goals[row])
            # The way that a walk came needs no second look.
            if not name or not (is_new or (crossings is not None and moment != came_by[source])):
                continue
            if links[row](relation, negated) & (BACKWARD if back else FORWARD):
                hop = Hop(names[source], name, moment, back)
                if crossings is not None:
                    crossings.append((row, relation, hop))
                if is_new:
                    trees[row][name] = hop
                    fresh.append((index, row, name, moment))
        fresh = [
            entry for entry in fresh if goals[entry[1]] not in trees[entry[1]] and depth < most_hops[entry[1]]
        ]
        kept, names, came_by = ([entry[field] for entry in fresh] for field in (0, 2, 3))
        rows, frontier = rows[kept], reached[kept]
    return trees


def offset(worlds: Sequence[World], requests: Sequence[Offset]) -> list[Layout]:
    """Multiply the rotations along each walk from the origin, and read the position off their angles.

    A rotation of two planes is held as two unit complex numbers.
    """
    batch = Batch(worlds)
    crossings: list[Crossing] = []
    trees = _spread(
        batch,
        [Walk(timeline, origin, any_direction, end, None, hops) for timeline, origin, end, hops in requests],
        crossings,
    )
    nodes = {(row, request.origin): row for row, request in enumerate(requests)}
    for row, tree in enumerate(trees):
        for name in tree:
            nodes[row, name] = len(nodes)
    table = [
        (
            row,
            nodes[row, hop.start],
            nodes[row, hop.stop],
            hop.moment,
            hop.turned,
            trees[row].get(hop.stop) is hop,
        )
        for row, _, hop in crossings
    ]
    rows, tails, heads, moments, turned, in_tree = np.array(table, np.int64).reshape(-1, 6).T
    steps = np.array([DIRECTIONS[relation] for _, relation, _ in crossings]).reshape(-1, 2)
    distances = batch.space.amounts[batch.starts[rows] + moments] * (2 * turned - 1)
    rotations = np.exp(1j * STEP_ANGLE * steps * distances[:, None])

    placed, parents = np.ones((len(nodes), 2), complex), np.arange(len(nodes))
    placed[heads[in_tree > 0]], parents[heads[in_tree > 0]] = rotations[in_tree > 0], tails[in_tree > 0]
    # Each pass doubles the length of walk that a node's product covers.
    while (parents >= len(requests)).any():
        placed, parents = placed * placed[parents], parents[parents]

    layouts = [Layout({}, tree, []) for tree in trees]
    positions = np.rint(np.angle(placed) / STEP_ANGLE).astype(np.int64).tolist()
    for (row, name), (east, north) in zip(nodes, positions, strict=True):
        layouts[row].positions[name] = (east, north)
    error = np.abs(np.angle(placed[tails] * rotations / placed[heads])).max(axis=1, initial=0)
    open_loops = error > STEP_ANGLE / 2
    for row, moment in sorted({*zip(rows[open_loops].tolist(), moments[open_loops].tolist(), strict=True)}):
        layouts[row].clashes.append(moment)
    return layouts

"""Positions for drawing a story of directions as a map."""

from collections.abc import Collection

import networkx as nx

from kg.plans import Plan, Scene
from kg.primitives import Layout, Offset
from kg.relations import DIRECTIONS
from kg.replay import Replay

Position = tuple[int, int]


def map_positions(replay: Replay, names: Collection[str]) -> dict[str, Position]:
    """Cells, as (east, north), for those of the names that the story gives a direction.

    The order along each axis is true to the story, but not the distances. Parts of the map that no
    direction joins lie side by side.

    >>> from kg import Fact, Story
    >>> story = Story.from_facts([Fact("mill", "north of", "inn"), Fact("pier", "east of", "inn", amount=9)])
    >>> sorted(map_positions(Replay(story), ["inn", "mill", "pier"]).items())
    [('inn', (0, 0)), ('mill', (0, 1)), ('pier', (1, 0))]
    """
    scene = replay.scene()
    if scene.timeline.outline.relations.keys().isdisjoint(DIRECTIONS):
        return {}
    return replay.run(scene, _cells(scene, names))


def _cells(scene: Scene, names: Collection[str]) -> Plan[dict[str, Position]]:
    cells: dict[str, Position] = {}
    for origin in names:
        if origin in cells:
            continue
        layout: Layout = yield Offset(scene.timeline, origin, scene.end)
        if not layout.tree:
            continue
        shown = [name for name in layout.positions if name in names]
        east, north = (_ranks(_along(scene, layout, axis), shown) for axis in (0, 1))
        margin = max((cell[0] + 1 for cell in cells.values()), default=0)
        cells |= {name: (margin + east[name], north[name]) for name in shown}
    return cells


def _ranks(values: dict[str, int], names: list[str]) -> dict[str, int]:
    order = sorted({values[name] for name in names})
    return {name: order.index(values[name]) for name in names}


def _along(scene: Scene, layout: Layout, axis: int) -> dict[str, int]:
    """Coordinates on one axis. Where single steps do not close a loop, some are stretched until they do."""
    steps = {name: position[axis] for name, position in layout.positions.items()}
    if not layout.clashes:
        return steps
    at_most: nx.DiGraph[str] = nx.DiGraph()
    apart: list[tuple[str, str]] = []
    for fact in scene.facts:
        if fact.relation in DIRECTIONS and not (fact.negated or fact.options) and fact.subject in steps:
            sign, one, other = DIRECTIONS[fact.relation][axis], fact.subject, str(fact.object)
            at_most.add_edges_from([(other, one)] * (sign >= 0) + [(one, other)] * (sign <= 0))
            apart += [(one, other)] * bool(sign)
    lines = nx.condensation(at_most)
    line_of = lines.graph["mapping"]
    if any(line_of[one] == line_of[other] for one, other in apart):
        return steps  # No map fits, so the link that closes the loop is drawn the wrong way.
    return steps | {
        name: rank
        for rank, generation in enumerate(nx.topological_generations(lines))
        for line in generation
        for name in lines.nodes[line]["members"]
    }

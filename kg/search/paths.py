"""`Walk` and `Offset` by breadth-first search."""

from kg.primitives import BACKWARD, FORWARD, Hop, Layout, Offset, Tree, Walk, any_direction
from kg.relations import DIRECTIONS
from kg.search.fact_graph import FactGraph


def walk(graph: FactGraph, request: Walk) -> Tree:
    """Search level by level."""
    _, start, links, end, goal, hops_left = request
    tree: Tree = {}
    frontier = [start]
    while frontier and goal not in tree and hops_left:
        hops_left -= 1
        crossings = [
            (moment, name, other, way)
            for name in frontier
            for moment, other, way, relation, negated in graph.links(name)
            if moment < end
            and other not in tree
            and (other != start or goal == start)
            and links(relation, negated) & way
        ]
        frontier = []
        for moment, name, other, way in sorted(crossings, reverse=True):
            if other not in tree:
                tree[other] = Hop(name, other, moment, way == BACKWARD)
                frontier.append(other)
    return tree


def offset(graph: FactGraph, request: Offset) -> Layout:
    """Add up the steps along the walks from the origin, then test every other direction against the sums."""
    timeline, origin, end, most_hops = request
    tree = walk(graph, Walk(timeline, origin, any_direction, end, None, most_hops))
    positions, depths = {origin: (0, 0)}, {origin: 0}
    for hop in tree.values():
        positions[hop.stop] = _moved(graph, positions[hop.start], hop.moment, 1 if hop.turned else -1)
        depths[hop.stop] = depths[hop.start] + 1
    used = {hop.moment for hop in tree.values()}
    clashes = {
        moment
        for name, position in positions.items()
        if depths[name] < most_hops
        for moment, other, way, relation, negated in graph.links(name)
        if moment not in used
        and moment < end
        and any_direction(relation, negated)
        and _moved(graph, positions[other], moment, 1 if way == FORWARD else -1) != position
    }
    return Layout(positions, tree, sorted(clashes))


def _moved(graph: FactGraph, position: tuple[int, int], moment: int, sign: int) -> tuple[int, int]:
    fact = graph.facts[moment]
    east, north = DIRECTIONS[fact.relation]
    steps = sign * (1 if fact.amount is None else fact.amount)
    return position[0] + steps * east, position[1] + steps * north

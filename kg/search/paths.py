"""`Walk` and `Offset` by breadth-first search."""

from kg.primitives import BACKWARD, FORWARD, Hop, Layout, Offset, Tree, Walk, any_direction, is_timeless
from kg.relations import DIRECTIONS
from kg.search.fact_graph import NO_EDGES, NOWHERE, FactGraph
from kg.tuples import new


def walk(graph: FactGraph, request: Walk) -> Tree:
    """Search level by level."""
    _, start, links, end, goal, hops_left = request
    ways = ((FORWARD, graph.successors), (BACKWARD, graph.predecessors))
    tree: Tree = {}
    barred = (NOWHERE,) if goal == start else (NOWHERE, start)
    frontier = [start] if start in graph.successors else []
    while frontier and goal not in tree and hops_left:
        hops_left -= 1
        crossings = []
        for name in frontier:
            for way, neighbours in ways:
                for other, facts in neighbours[name].items():
                    if other in tree or other in barred:
                        continue
                    for moment, fact in facts.items():
                        if moment < end and links(fact.relation, fact.negated) & way and is_timeless(fact):
                            crossings.append((moment, name, other, way))
        crossings.sort(reverse=True)
        frontier = []
        for moment, name, other, way in crossings:
            if other not in tree:
                tree[other] = new(Hop, (name, other, moment, way == BACKWARD))
                frontier.append(other)
    return tree


def offset(graph: FactGraph, request: Offset) -> Layout:
    """Add up the steps along the walks from the origin, then test every other direction against the sums."""
    timeline, origin, end, most_hops = request
    tree = walk(graph, new(Walk, (timeline, origin, any_direction, end, None, most_hops)))
    positions, depths, used = {origin: (0, 0)}, {origin: 0}, set()
    for start, stop, moment, turned in tree.values():
        positions[stop] = _moved(graph, positions[start], moment, 1 if turned else -1)
        depths[stop] = depths[start] + 1
        used.add(moment)
    clashes = [
        moment
        for name, position in positions.items()
        for other, facts in graph.successors.get(name, NO_EDGES).items()
        for moment in facts
        if moment not in used
        and moment < end
        and other in positions
        and min(depths[name], depths[other]) < most_hops
        and any_direction(facts[moment].relation, facts[moment].negated)
        and is_timeless(facts[moment])
        and _moved(graph, positions[other], moment, 1) != position
    ]
    return new(Layout, (positions, tree, sorted(clashes)))


def _moved(graph: FactGraph, position: tuple[int, int], moment: int, sign: int) -> tuple[int, int]:
    fact = graph.facts[moment]
    east, north = DIRECTIONS[fact.relation]
    steps = sign if fact.amount is None else sign * fact.amount
    return position[0] + steps * east, position[1] + steps * north

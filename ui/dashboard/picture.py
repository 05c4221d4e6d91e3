"""What the graph shows: which nodes, where they lie, and which edges at a point of the telling."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import cos, sin
from typing import Final, NamedTuple

import networkx as nx

from kg import Atom, Story
from kg.answers import Step
from kg.facts import GENDER, IN, IS, IS_A, WITH
from kg.maps import map_positions
from kg.relations import DIRECTIONS
from kg.replay import Link, Replay, names_in
from kg.rules import Term

MAX_NODES: Final = 40
_NEIGHBOURHOOD: Final = 12
_MOST_CITED: Final = 24
_MAX_EDGES: Final = 150
_AXIOMS: Final = ("owl:", "rdfs:", "rdf:first", "rdf:rest")

Point = tuple[float, float]


class Edge(NamedTuple):
    """An arrow, with the attributes of a `Link`."""

    start: str
    stop: str
    label: str
    inferred: bool = False
    possible: bool = False
    in_proof: bool = False


class Picture(NamedTuple):
    """Nodes and their positions, with y upwards. They stay put whatever the question or the time."""

    positions: dict[str, Point]
    neighbours: "nx.Graph[str]"
    is_map: bool


def whole_graph(story: Story) -> "nx.Graph[str]":
    """All that is ever linked. Each node has the sentence that `first` names it."""
    graph: nx.Graph[str] = nx.Graph()
    for fact in story.facts:
        is_axiom = fact.relation.startswith(_AXIOMS) or str(fact.object).startswith("owl:")
        if fact.relation != GENDER and not is_axiom:
            _join(graph, names_in(fact), fact.sentence)
    for rule in story.rules if story.naming is None else ():
        terms = (term for atom in (rule.head, *rule.body) for term in (atom.subject, atom.object))
        _join(
            graph,
            [term for term in terms if isinstance(term, str) and term not in ("thing", "person")],
            rule.sentence,
        )
    return graph


def _join(graph: "nx.Graph[str]", names: list[str], sentence: int) -> None:
    for name in names:
        graph.add_node(name, first=min(graph.nodes.get(name, {}).get("first", sentence), sentence))
        if name != names[0]:
            graph.add_edge(names[0], name)


def choose_nodes(graph: "nx.Graph[str]", proof: Sequence[Step], selected: str | None) -> tuple[str, ...]:
    """All the nodes, or of a large graph those of the proof, the selected one, and their nearest."""
    if len(graph) <= MAX_NODES:
        return tuple(graph)
    cited = (
        str(name) for step in reversed(proof) for name in (step.conclusion.subject, step.conclusion.object)
    )
    core = [name for name in dict.fromkeys(cited) if name in graph][:_MOST_CITED] or [
        max(graph, key=graph.degree)
    ]
    for name in core:  # It grows as it is walked, so the search is breadth first.
        room = max(_NEIGHBOURHOOD - len(core), 0)
        core += [*islice((near for near in graph[name] if near not in core), room)]
    return tuple(dict.fromkeys([*core, selected] if selected else core))


def arrange(replay: Replay, graph: "nx.Graph[str]", names: Sequence[str]) -> Picture:
    """A map if the story gives directions, else a layout that keeps linked nodes near."""
    part: nx.Graph[str] = nx.Graph()
    part.add_nodes_from(names)
    part.add_edges_from((name, other) for name in names for other in names if graph.has_edge(name, other))
    if cells := map_positions(replay, names):
        return Picture(_around_map(part, cells), part, True)
    reach = dict(nx.all_pairs_shortest_path_length(part))
    apart = max((max(steps.values()) for steps in reach.values()), default=0) * 0.6 + 1
    distances = {name: {other: reach[name].get(other, apart) ** 0.75 for other in names} for name in names}
    found = nx.kamada_kawai_layout(part, distances) if len(names) > 1 else dict.fromkeys(names, (0, 0))
    return Picture(_lying_flat({name: (float(x), float(y)) for name, (x, y) in found.items()}), part, False)


def _lying_flat(points: dict[str, Point]) -> dict[str, Point]:
    """Turn the layout so that its longest reach runs across the page."""
    places = {name: complex(*point) for name, point in points.items()}
    longest = max((a - b for a in places.values() for b in places.values()), key=abs, default=1) or 1
    turned = {name: place * abs(longest) / longest for name, place in places.items()}
    return {name: (place.real, place.imag) for name, place in turned.items()}


def _around_map(part: "nx.Graph[str]", cells: dict[str, tuple[int, int]]) -> dict[str, Point]:
    """What has no direction goes by the nearest place that has. Those that share a cell fan out from it."""
    below = min(north for _, north in cells.values()) - 1
    crowd: Counter[tuple[int, int]] = Counter()
    points: dict[str, Point] = {}
    strays = 0
    for name in sorted(part, key=lambda name: name not in cells):
        cell = next((cells[near] for near in nx.bfs_tree(part, name) if near in cells), None)
        if cell is None:
            cell, strays = (strays % 5, below - strays // 5), strays + 1
        turn, radius = 1.57 * crowd[cell] - 0.8 + 0.5 * (crowd[cell] // 5), 0.36 * bool(crowd[cell])
        points[name] = (cell[0] + radius * cos(turn), cell[1] + radius * sin(turn))
        crowd[cell] += 1
    return {name: points[name] for name in part}


def edges(story: Story, picture: Picture, links: list[Link], steps: Sequence[Step]) -> list[Edge]:
    """The links that hold, with the steps of a proof laid over them."""
    holding = {link.atom: link for link in links[-_MAX_EDGES:]}
    found = {atom: _edge(story, link) for atom, link in holding.items()}
    inside = {atom.subject: atom.object for atom in holding if atom.relation == IN}
    used = {premise for step in steps for premise in step.premises}
    for step in steps:
        atom, inferred = step.conclusion, step.rule != "stated"
        if atom in holding:
            either = [other for other in holding if other[:2] == atom[:2] and holding[other].possible]
            for cited in either if holding[atom].possible else [atom]:
                found[cited] = found[cited]._replace(in_proof=True)
        elif not (inferred and picture.is_map and atom in used):
            edge = _edge(story, Link(atom, inferred))._replace(in_proof=True)
            has_ended = (
                atom.relation in (IN, WITH)
                and not atom.negated
                and atom.object not in _containers(atom.subject, inside)
            )
            found[atom] = edge._replace(label=f"was {edge.label}") if has_ended else edge
        if step.rule == "route":
            found.pop(atom, None)
            found |= _walk(step)
    shown = picture.positions
    return [edge for edge in found.values() if edge.start in shown and edge.stop in shown]


def _containers(name: Term | None, inside: Mapping[Term, Term | None]) -> list[Term | None]:
    """Those that the arrows lead to from this name."""
    passed = [name]
    while (last := passed[-1]) is not None and last in inside and inside[last] not in passed:
        passed.append(inside[last])
    return passed[1:]


def _edge(story: Story, link: Link) -> Edge:
    subject, words, target, negated = link.atom
    if link.amount is not None:
        words = f"{link.amount} went to" if words in (IN, WITH) else f"{words} ({link.amount})"
    elif words == IN and story.sorts.get(str(target)) == "person":
        words = "held by"
    if negated:
        words = words.replace("is", "is not") if words in (IS, IS_A) else f"not {words}"
    return Edge(
        str(subject), str(target or ""), "maybe " * link.possible + words, link.inferred, link.possible
    )


def _walk(route: Step) -> Iterator[tuple[Atom, Edge]]:
    """The links of a route, each turned the way that it is walked."""
    here = str(route.conclusion.subject)
    for number, link in enumerate(route.premises, 1):
        there = str(link.object if link.subject == here else link.subject)
        if link.relation in DIRECTIONS:
            yield link, Edge(here, there, f"step {number}", in_proof=True)
        here = there

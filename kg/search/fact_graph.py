"""A timeline as a NetworkX graph."""

from collections import defaultdict
from typing import Final

import networkx as nx

from kg.primitives import BACKWARD, FORWARD, denies, is_timeless, places
from kg.timeline import Timeline

NOWHERE: Final = ""

Link = tuple[int, str, int, str, bool]
"""A fact's moment, its other end, the way that it is crossed, its relation, and whether it is negated."""


class FactGraph:
    """One edge from subject to object for each pair that some fact joins, with the moments of those facts."""

    def __init__(self, timeline: Timeline) -> None:
        self.facts = timeline.facts
        self.graph: nx.DiGraph[str] = nx.DiGraph()
        # The graph's own dictionaries, as NetworkX's algorithms use them: its views cost more than a search.
        self._successors, self._predecessors = self.graph._succ, self.graph._pred  # type: ignore[attr-defined]
        self.size = 0
        self._leaving: dict[str, list[int]] = {}
        self._entering: dict[str, list[int]] = {}
        self._histories: dict[str, tuple[list[int], list[int]]] = {}
        self._links: dict[str, list[Link]] = {}
        self._by_field: dict[str, dict[str, list[int]]] = {}

    def catch_up(self) -> None:
        """Add the facts told since the last call."""
        edges: dict[tuple[str, str], list[int]] = defaultdict(list)
        for moment, fact in enumerate(self.facts[self.size :], self.size):
            edges[fact.subject, fact.object or NOWHERE].append(moment)
            if fact.options:
                for option in {*fact.options} - {fact.object}:
                    edges[fact.subject, option].append(moment)
        for moment in range(self.size, len(self.facts)) if self.size else ():
            self._index(moment)
        for pair in [pair for pair in edges if self.graph.has_edge(*pair)] if self.size else ():
            self.graph.edges[pair]["moments"] += edges.pop(pair)
        self.graph.add_edges_from(
            [(tail, head, {"moments": moments}) for (tail, head), moments in edges.items()]
        )
        self.size = len(self.facts)

    def leaving(self, name: str) -> list[int]:
        """The moments of the facts whose subject this is, in order."""
        if name not in self._leaving:
            self._leaving[name] = [*dict.fromkeys(_moments(self._successors.get(name, {})))]
        return self._leaving[name]

    def entering(self, name: str) -> list[int]:
        """The moments of the facts that have it as object or alternative, in order."""
        if name not in self._entering:
            self._entering[name] = _moments(self._predecessors.get(name, {}))
        return self._entering[name]

    def having(self, field: str, value: str) -> list[int]:
        """The moments of the facts with that agent, source or relation, in order."""
        if field not in self._by_field:
            index = self._by_field[field] = defaultdict[str, list[int]](list)
            for moment in range(self.size):
                index[getattr(self.facts[moment], field)].append(moment)
        return self._by_field[field].get(value, [])

    def history(self, name: str) -> tuple[list[int], list[int]]:
        """The moments at which an entity was placed, and those at which a place was denied of it."""
        if name not in self._histories:
            self._histories[name] = ([], [])
            for moment in self.leaving(name):
                self._record(moment)
        return self._histories[name]

    def links(self, name: str) -> list[Link]:
        """The timeless facts that join an entity to another."""
        if name not in self._links:
            self._links[name] = links = []
            for way, moments in ((FORWARD, self.leaving(name)), (BACKWARD, self.entering(name))):
                for moment in moments:
                    fact = self.facts[moment]
                    if fact.object is not None and is_timeless(fact):
                        other = fact.object if way == FORWARD else fact.subject
                        links.append((moment, other, way, fact.relation, fact.negated))
        return self._links[name]

    def _record(self, moment: int) -> None:
        fact = self.facts[moment]
        if places(fact):
            self._histories[fact.subject][0].append(moment)
        elif denies(fact):
            self._histories[fact.subject][1].append(moment)

    def _index(self, moment: int) -> None:
        fact = self.facts[moment]
        self._leaving.get(fact.subject, []).append(moment)
        for name in {fact.object or NOWHERE, *fact.options}:
            self._entering.get(name, []).append(moment)
        if fact.subject in self._histories:
            self._record(moment)
        self._links.pop(fact.subject, None)
        self._links.pop(fact.object or NOWHERE, None)
        for field, index in self._by_field.items():
            index[getattr(fact, field)].append(moment)


def _moments(edges: dict[str, dict[str, list[int]]]) -> list[int]:
    moments: list[int] = []
    for edge in edges.values():
        moments += edge["moments"]
    moments.sort()
    return moments

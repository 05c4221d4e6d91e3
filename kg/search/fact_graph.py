"""A timeline as a NetworkX graph."""

from collections import defaultdict
from itertools import chain
from typing import Any, Final

import networkx as nx

from kg.facts import Fact
from kg.primitives import denies, places
from kg.timeline import Timeline

NOWHERE: Final = ""

Edges = dict[str, dict[int, Fact]]
"""For each neighbour of an entity, the facts that join the two, by their moments."""

NO_EDGES: Final[Edges] = {}


class FactGraph:
    """One edge from subject to object for each pair that some fact joins. Its data are those facts.

    Attributes:
        successors, predecessors: The graph's own dictionaries, as NetworkX's algorithms use them. Its views
            and `add_edge` cost more than a whole search of a short story.
    """

    __slots__ = (
        "_by_field",
        "_entering",
        "_histories",
        "_leaving",
        "facts",
        "graph",
        "predecessors",
        "size",
        "successors",
    )

    def __init__(self, timeline: Timeline) -> None:
        self.facts = timeline.facts
        self.graph: Any = nx.DiGraph()
        self.successors: dict[str, Edges] = self.graph._succ  # type: ignore[attr-defined]
        self.predecessors: dict[str, Edges] = self.graph._pred  # type: ignore[attr-defined]
        self.size = 0
        self._leaving: dict[str, list[int]] = {}
        self._entering: dict[str, list[int]] = {}
        self._histories: dict[str, tuple[list[int], list[int]]] = {}
        self._by_field: dict[str, dict[str, list[int]]] = {}

    def catch_up(self) -> None:
        """Add the facts told since the last call."""
        nodes, successors, predecessors = self.graph._node, self.successors, self.predecessors
        for moment, fact in enumerate(self.facts[self.size :], self.size):
            tail = fact.subject
            if tail not in nodes:
                nodes[tail], successors[tail], predecessors[tail] = {}, {}, {}
            edges = successors[tail]
            for head in _heads(fact) if fact.options else (fact.object or NOWHERE,):
                if head in edges:
                    edges[head][moment] = fact
                    continue
                if head not in nodes:
                    nodes[head], successors[head], predecessors[head] = {}, {}, {}
                edges[head] = predecessors[head][tail] = {moment: fact}
        is_indexed = self._histories or self._leaving or self._entering or self._by_field
        for moment in range(self.size, len(self.facts)) if is_indexed else ():
            self._index(moment)
        self.size = len(self.facts)

    def rewind(self, timeline: Timeline) -> "FactGraph":
        """Become the graph of a revision of the timeline, by removing the facts that they do not share."""
        for moment in reversed(range(timeline.shared, self.size)):
            fact = self.facts[moment]
            for head in _heads(fact):
                del self.successors[fact.subject][head][moment]
                if not self.successors[fact.subject][head]:
                    self.graph.remove_edge(fact.subject, head)
            for moments in (*self._indices(fact), *self._histories.get(fact.subject, ())):
                if moments[-1:] == [moment]:
                    moments.pop()
        self.facts, self.size = timeline.facts, min(self.size, timeline.shared)
        return self

    def leaving(self, name: str) -> list[int]:
        """The moments of the facts whose subject this is, in order."""
        if name not in self._leaving:
            self._leaving[name] = _moments(self.successors.get(name, NO_EDGES))
        return self._leaving[name]

    def entering(self, name: str) -> list[int]:
        """The moments of the facts that have it as object or alternative, in order."""
        if name not in self._entering:
            self._entering[name] = _moments(self.predecessors.get(name, NO_EDGES))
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
        history = self._histories.get(name)
        if history is None:
            history = self._histories[name] = ([], [])
            if edges := self.successors.get(name):
                self._record(history, _moments(edges))
        return history

    def _record(self, history: tuple[list[int], list[int]], moments: list[int]) -> None:
        facts = self.facts
        for moment in moments:
            if places(facts[moment]):
                history[0].append(moment)
            elif denies(facts[moment]):
                history[1].append(moment)

    def _index(self, moment: int) -> None:
        fact = self.facts[moment]
        for moments in self._indices(fact):
            moments.append(moment)
        if fact.subject in self._histories:
            self._record(self._histories[fact.subject], [moment])

    def _indices(self, fact: Fact) -> list[list[int]]:
        """The lists of moments made so far in which the fact belongs."""
        return [
            self._leaving.get(fact.subject, []),
            *[self._entering.get(name, []) for name in _heads(fact)],
            *[index[getattr(fact, field)] for field, index in self._by_field.items()],
        ]


def _heads(fact: Fact) -> dict[str, None]:
    return dict.fromkeys((fact.object or NOWHERE, *fact.options))


def _moments(edges: Edges) -> list[int]:
    return sorted({*chain.from_iterable(edges.values())})

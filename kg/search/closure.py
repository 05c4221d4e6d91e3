"""`Reach` by NetworkX's own searches."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any

import networkx as nx

from kg.primitives import Reach, Reached
from kg.program import stated_as


class Steps:
    """The graph of a relation's steps, which takes in only the parts that questions have led to."""

    def __init__(self, request: Reach) -> None:
        self._graph: nx.DiGraph[str] = nx.DiGraph()
        # Most entities have one step, and a list for each would double the time and the memory.
        self._first_steps: dict[str, str] = {}
        self._other_steps: dict[str, list[str]] = defaultdict(list)
        first_step = self._first_steps.setdefault
        for name, reverse in request.sources:
            relation, negated = stated_as(name)
            tail, head = (0, 2) if reverse == request.backwards else (2, 0)
            facts: Iterable[Any] = islice(request.timeline.facts, request.end)
            for fact in facts:
                fits = fact.relation == relation and fact.negated == negated and not fact.options
                if fits and fact.object and first_step(fact[tail], fact[head]) is not fact[head]:
                    self._other_steps[fact[tail]].append(fact[head])

    def reach(self, request: Reach) -> Reached:
        """Search from each start."""
        self._take_in(request.starts)
        if request.goals is None:
            found = list(map(self._descendants, request.starts))
        else:
            pairs = zip(request.starts, request.goals, strict=True)
            found = [[goal] if self._connects(start, goal) else [] for start, goal in pairs]
        return Reached(list(map(len, found)), found.__getitem__)

    def _take_in(self, starts: Iterable[str]) -> None:
        todo, edges = list(starts), []
        while todo:
            name = todo.pop()
            if name in self._first_steps:
                for other in (self._first_steps.pop(name), *self._other_steps.pop(name, ())):
                    edges.append((name, other))
                    todo.append(other)
        self._graph.add_edges_from(edges)

    def _connects(self, start: str, goal: str) -> bool:
        graph = self._graph
        if start not in graph or goal not in graph:
            return False
        origins = graph.successors(start) if start == goal else [start]
        return any(nx.has_path(graph, origin, goal) for origin in origins)

    def _descendants(self, start: str) -> list[str]:
        """With the start itself, if it lies on a cycle."""
        if start not in self._graph:
            return []
        found = nx.descendants(self._graph, start)
        on_cycle = any(name in found or name == start for name in self._graph.predecessors(start))
        return [*found, *[start] * on_cycle]

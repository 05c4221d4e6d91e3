"""The graph engine."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from kg.graph import StoryGraph
from kg.plans import Scene, run, state
from kg.primitives import Derive, Locate, Match, Offset, Reach, Reached, Request, Walk
from kg.readings import load_reading
from kg.rules import Atom
from kg.search.closure import Steps
from kg.search.containment import locate, match
from kg.search.fact_graph import FactGraph
from kg.search.paths import offset, walk
from kg.search.tabling import Tables
from kg.timeline import Timeline, carry_over

_SEARCHES: dict[type, Callable[[FactGraph, Any], Any]] = {
    Locate: locate,
    Match: match,
    Walk: walk,
    Offset: offset,
}


class GraphEngine:
    """Answers requests one at a time, on a graph of each timeline."""

    def __init__(self) -> None:
        self._graphs: dict[Timeline, FactGraph] = {}
        self._steps: dict[tuple[Any, ...], Steps] = {}

    def solve(self, requests: Sequence[Request]) -> list[Any]:
        """The reply to each request."""
        tables: dict[Hashable, Tables] = {}
        replies: list[Any] = []
        for request in requests:
            if isinstance(request, Reach):
                replies.append(self._reach(request))
                continue
            graph = self._graphs.get(request.timeline)
            if graph is None:
                graph = self._graphs[request.timeline] = FactGraph(request.timeline)
            if graph.size != len(graph.facts):
                graph.catch_up()
            if isinstance(request, Derive):
                key = request.premises_key
                if key not in tables:
                    tables[key] = Tables(graph, request)
                replies.append(tables[key].solve(request))
            else:
                replies.append(_SEARCHES[type(request)](graph, request))
        return replies

    def keep_only(self, timelines: set[Timeline]) -> None:
        """Forget all other timelines."""
        self._graphs = carry_over(self._graphs, timelines, FactGraph.rewind)
        self._steps = {key: steps for key, steps in self._steps.items() if key[0] in timelines}

    def _reach(self, request: Reach) -> Reached:
        key = (request.timeline, request.end, request.sources, request.backwards)
        if key not in self._steps:
            self._steps = {old: steps for old, steps in self._steps.items() if old[:2] == key[:2]}
            self._steps[key] = Steps(request)
        return self._steps[key].reach(request)


def end_state(story: StoryGraph) -> list[Atom]:
    """Where everything is when the story ends: `x in` its own container, and `x at` its place."""
    return run([state(Scene(story, load_reading("default")))], GraphEngine())[0]

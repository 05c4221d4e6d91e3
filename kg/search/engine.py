"""The graph engine."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from kg.graph import StoryGraph
from kg.plans import Scene, run, state
from kg.primitives import Derive, Locate, Match, Offset, Reach, Request, Walk
from kg.readings import load_reading
from kg.rules import Atom
from kg.search.containment import locate, match
from kg.search.fact_graph import FactGraph
from kg.search.paths import offset, reach, walk
from kg.search.tabling import Tables
from kg.timeline import Timeline

_SEARCHES: dict[type, Callable[[FactGraph, Any], Any]] = {
    Locate: locate,
    Match: match,
    Walk: walk,
    Offset: offset,
    Reach: reach,
}


class GraphEngine:
    """Answers requests one at a time, on a graph of each timeline."""

    def __init__(self) -> None:
        self._graphs: dict[Timeline, FactGraph] = {}

    def solve(self, requests: Sequence[Request]) -> list[Any]:
        """The reply to each request."""
        tables: dict[Hashable, Tables] = {}
        replies = []
        for request in requests:
            graph = self._graphs.get(request.timeline)
            if graph is None:
                graph = self._graphs[request.timeline] = FactGraph(request.timeline)
            if graph.size != len(graph.facts) and not isinstance(request, Reach):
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
        self._graphs = {timeline: graph for timeline, graph in self._graphs.items() if timeline in timelines}


def end_state(story: StoryGraph) -> list[Atom]:
    """Where everything is when the story ends: `x in` its own container, and `x at` its place."""
    return run([state(Scene(story, load_reading("default")))], GraphEngine())[0]

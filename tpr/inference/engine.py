"""The tensor engine."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from kg.primitives import Derive, Locate, Match, Offset, Reach, Request, Walk
from kg.timeline import Timeline, carry_over
from tpr.algebra import Basis
from tpr.inference.closure import reach
from tpr.inference.containment import locate, match
from tpr.inference.paths import offset, walk
from tpr.inference.rules import derive
from tpr.inference.space import Encoding, Space, World


class TensorEngine:
    """Compiles each timeline once, and answers all requests of one type and one space together."""

    def __init__(self, encoding: Encoding) -> None:
        self._basis_for = lru_cache(maxsize=1024)(encoding.basis_for)
        self._worlds: dict[Timeline, World] = {}
        self._solvers: dict[type, Callable[[Sequence[World], Sequence[Any]], Sequence[Any]]] = {
            Locate: locate,
            Match: match,
            Walk: walk,
            Offset: offset,
            Reach: reach,
            Derive: partial(derive, encoding=encoding),
        }

    def solve(self, requests: Sequence[Request]) -> list[Any]:
        """The reply to each request."""
        worlds = self.compile([request.timeline for request in requests])
        groups = list(zip([world.space for world in worlds], map(type, requests), strict=True))
        if groups and groups.count(groups[0]) == len(groups):
            return list(self._solvers[groups[0][1]](worlds, requests))
        batches = defaultdict(list)
        for index, group in enumerate(groups):
            batches[group].append(index)
        replies: list[Any] = [None] * len(requests)
        for (_, kind), indices in batches.items():
            found = self._solvers[kind]([worlds[i] for i in indices], [requests[i] for i in indices])
            for index, reply in zip(indices, found, strict=True):
                replies[index] = reply
        return replies

    def keep_only(self, timelines: set[Timeline]) -> None:
        """Forget all other timelines."""
        self._worlds = carry_over(self._worlds, timelines, lambda world, new: world.space.rewind(world, new))

    def compile(self, timelines: Sequence[Timeline]) -> list[World]:
        """The world of each timeline, with all its facts so far in memory."""
        new: dict[Basis, list[World]] = defaultdict(list)
        for timeline in dict.fromkeys(timelines):
            world = self._worlds.get(timeline)
            if world is not None and (world.size == len(timeline.facts) or self._extend(world)):
                continue
            world = World(timeline)
            new[self._number(world)].append(world)
        for basis, worlds in new.items():
            Space(basis).store(worlds)
            self._worlds.update({world.timeline: world for world in worlds})
        return [self._worlds[timeline] for timeline in timelines]

    def _number(self, world: World) -> Basis:
        world.number_new_facts()
        return self._basis_for(len(world.names), len(world.timeline.facts))

    def _extend(self, world: World) -> bool:
        """Append a story's new facts, unless it has outgrown its basis."""
        if not world.space.can_extend(world) or self._number(world) is not world.space.basis:
            return False
        world.space.store([world])
        return True

"""Triple patterns in batches, with results that are only spelt out when they are looked at."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final, cast, overload

import numpy as np

from kg import plans
from kg.facts import IN
from kg.plans import Closure, Explain, Proof, Scene
from kg.primitives import Engine, Reached
from kg.program import Triple
from tpr.algebra import Ints
from tpr.answer import Result

_BULK_FACTS: Final = 500
"""From this many facts on, closures go through a sparse matrix; below, importing SciPy would cost more."""


class Matches(Sequence[list[Result]]):
    """The results of each pattern of a batch, in order. Each list is built when it is asked for.

    Attributes:
        counts: How many results each pattern has, as an array. For one with no variable, 1 is yes.
    """

    def __init__(
        self,
        scene: Scene,
        engines: dict[str, Engine],
        columns: tuple[Sequence[str | None], ...],
        in_bulk: bool | None,
    ) -> None:
        self._scene, self._engines = scene, engines
        self._subjects, self._relations, self._objects = columns
        self.counts: Ints = np.zeros(len(self._subjects), np.int64)
        self._groups: list[tuple[Closure, list[Reached]]] = []
        self._group_of = np.full(len(self), -1)
        self._row_of = np.zeros(len(self), np.int64)
        if in_bulk or (in_bulk is None and scene.end >= _BULK_FACTS):
            self._reach_in_bulk()
        rest = (self._group_of < 0).nonzero()[0].tolist()
        found = [
            plans.run([plans.query(scene, *self._pattern(i)) for i in rest], e) for e in engines.values()
        ]
        self._found = dict(zip(rest, zip(*found, strict=True), strict=True))
        self.counts[rest] = [len(triples) for triples in found[0]]

    def __len__(self) -> int:
        return len(self.counts)

    @overload
    def __getitem__(self, index: int) -> list[Result]: ...
    @overload
    def __getitem__(self, index: slice) -> list[list[Result]]: ...
    def __getitem__(self, index: int | slice) -> list[Result] | list[list[Result]]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        each = self._found.get(index) or tuple(self._reached(index))
        return [
            Result(
                self._scene,
                triple,
                explain,
                tuple(n for n, own in zip(self._engines, each, strict=True) if triple in own),
            )
            for triple, explain in sorted((each[-1] | each[0]).items())
        ]

    def __repr__(self) -> str:
        return (
            repr(self[:])
            if self.counts.sum() <= 100
            else f"<{self.counts.sum():,} results of {len(self):,} patterns>"
        )

    @property
    def checked(self) -> bool:
        """Whether both engines ran, and found the same triples for every pattern."""
        if len(self._engines) < 2:
            return False
        return all(one.keys() == other.keys() for one, other in self._found.values()) and all(
            set(one.names(row)) == set(other.names(row))
            for _, (one, other) in self._groups
            for row in range(len(one.counts))
        )

    def _pattern(self, index: int) -> tuple[str | None, str | None, str | None]:
        return self._subjects[index], self._relations[index], self._objects[index]

    def _alike(self) -> dict[tuple[str | None, bool, bool], Sequence[int]]:
        """The patterns by relation, and by whether the subject and the object are variables."""
        size, free = len(self), (self._subjects.count(None), self._objects.count(None))
        if size and self._relations.count(self._relations[0]) == size and set(free) <= {0, size}:
            return {(self._relations[0], bool(free[0]), bool(free[1])): range(size)}
        alike = defaultdict(list)
        for index in range(size):
            subject, relation, object_ = self._pattern(index)
            alike[relation, subject is None, object_ is None].append(index)
        return dict(alike)

    def _reach_in_bulk(self) -> None:
        known = plans.run([plans.query_premises(self._scene)], next(iter(self._engines.values())))[0]
        for (relation, no_subject, no_object), indices in self._alike().items():
            if relation in (None, IN) or (no_subject and no_object) or known.given:
                continue
            if (closure := Closure.of(self._scene, known.program, relation)) is None:
                continue
            whole = len(indices) == len(self)
            subjects, objects = (
                cast("Sequence[str]", column if whole else [column[index] for index in indices])
                for column in (self._subjects, self._objects)
            )
            starts, goals = (objects, None) if no_subject else (subjects, None if no_object else objects)
            reached = [
                plans.run([closure.reach(starts, goals, no_subject)], e)[0] for e in self._engines.values()
            ]
            where = slice(None) if whole else list(indices)
            self.counts[where], self._row_of[where] = reached[0].counts, np.arange(len(indices))
            self._group_of[where] = len(self._groups)
            self._groups.append((closure, reached))

    def _reached(self, index: int) -> Iterator[dict[Triple, Explain]]:
        closure, replies = self._groups[self._group_of[index]]
        subject = self._subjects[index]
        for engine, reached in zip(self._engines.values(), replies, strict=True):
            names = reached.names(int(self._row_of[index]))
            pairs = [
                (name, str(self._objects[index])) if subject is None else (subject, name) for name in names
            ]
            yield {(s, closure.relation, o): partial(_prove, closure, engine, s, o) for s, o in pairs}


def _prove(closure: Closure, engine: Engine, subject: str, object_: str, proof: Proof) -> None:
    closure.prove(proof, plans.run([closure.path(subject, object_)], engine)[0])

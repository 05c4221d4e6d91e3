"""Running plans on one engine while another checks it.

A plan's result depends only on the replies that it is sent. So while two engines give the same replies, one
run of the plans stands for both. Each is handed just the requests that it would have had on its own.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from kg.plans.running import Plan, run
from kg.primitives import Consequences, Layout, Request, Solver

T = TypeVar("T")


def run_checked(
    make_plans: Callable[[], Iterable[Plan[T]]], engine: Solver, checker: Solver
) -> tuple[list[T], list[T]]:
    """The results of the plans by each engine. If any replies differ, the checker gets a run of its own."""
    pair = _Pair(engine, checker)
    results = run(make_plans(), pair)
    return results, results if pair.agrees else run(make_plans(), checker)


class _Pair:
    """Gives the first engine's replies, and notes whether the second has always given the same."""

    def __init__(self, engine: Solver, checker: Solver) -> None:
        self._engine, self._checker = engine, checker
        self.agrees = True

    def solve(self, requests: Sequence[Request]) -> list[Any]:
        replies = self._engine.solve(requests)
        if self.agrees:
            checks = self._checker.solve(requests)
            self.agrees = len(checks) == len(replies) and all(map(_same, replies, checks))
        return replies


def _same(one: Any, other: Any) -> bool:
    kind = type(one)
    if kind is Consequences:
        # A triple may have several derivations, and each engine gives the one that it found first.
        return bool(one.pairs.keys() == other.pairs.keys())
    if one != other:
        return False
    if kind is Layout:
        return [*one.tree] == [*other.tree]
    return kind is not dict or [*one] == [*other]

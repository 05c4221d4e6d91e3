"""Running plans. A plan is a generator that yields a request, or a list of them, and is sent the replies.

Many plans run side by side, so that an engine gets their requests in batches.
"""

from collections.abc import Generator, Iterable
from typing import Any, Final, NamedTuple, TypeVar

from kg.answers import Status
from kg.plans.proof import Explain
from kg.primitives import Request, Solver

T = TypeVar("T")
Plan = Generator[Request | list[Request], Any, T]


class Finding(NamedTuple):
    """What a plan concludes.

    Attributes:
        explain: Writes the proof, if it is asked for. A guessed step turns `proved` into `likely`.
        exhaustive: The answer also rests on nothing else having been said, as a list or a count does.
    """

    text: str
    status: Status
    explain: Explain | None = None
    alternatives: tuple[str, ...] = ()
    exhaustive: bool = False


UNKNOWN: Final = Finding("unknown", "unknown")


def conflict(explain: Explain) -> Finding:
    """No answer, because the sentences that it would rest on contradict each other."""
    return Finding("unknown", "conflict", explain)


def gather(plans: Iterable[Plan[T]]) -> Generator[list[Request], list[Any], list[T]]:
    """Run plans side by side, as one plan that gives all their results."""
    waiting: list[tuple[int, Plan[T], int | slice]] = [(index, plan, 0) for index, plan in enumerate(plans)]
    results: list[Any] = [None] * len(waiting)
    replies: list[Any] = [None]
    while True:
        requests: list[Request] = []
        running, waiting = waiting, []
        for index, plan, where in running:
            try:
                asked = plan.send(replies[where])
            except StopIteration as finished:
                results[index] = finished.value
                continue
            if isinstance(asked, list):
                waiting.append((index, plan, slice(len(requests), len(requests) + len(asked))))
                requests += asked
            else:
                waiting.append((index, plan, len(requests)))
                requests.append(asked)
        if not waiting:
            return results
        replies = yield requests


def run(plans: Iterable[Plan[T]], engine: Solver) -> list[T]:
    """The result of each plan, with one engine answering all their requests."""
    together = gather(plans)
    try:
        requests = next(together)
        while True:
            requests = together.send(engine.solve(requests))
    except StopIteration as finished:
        results: list[T] = finished.value
        return results

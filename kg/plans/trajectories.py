"""Where was it before? Has it ever been there?"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from kg.plans.events import denied_event
from kg.plans.meetings import trace
from kg.plans.proof import Proof, all_of
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.plans.trails import Trail
from kg.plans.whereabouts import spot
from kg.questions import AdjacentStop, Event, Visited
from kg.rules import Atom

_RIVAL_STATES: Final = 16
"""How much further back than the answer a trajectory is searched for alternatives."""
_STATES_IN_TURN: Final = 3
_STATES_IN_STRETCH: Final = 2
_MOST_STRETCHES: Final = 100


def states(scene: Scene, subject: str, enough: Callable[[list[Trail]], bool]) -> Plan[list[Trail]]:
    """The subject's trajectory from the end backwards, one trail for each change, until there is enough."""
    trails: list[Trail] = []
    ahead: dict[int, Trail] = {}
    at = horizon = scene.end
    while at >= 0:
        if scene.alone and at <= horizon and len(trails) >= _STATES_IN_TURN:
            horizon = yield from _look_ahead(scene, subject, at, len(trails), ahead)
        trails.append(ahead.pop(at) if at in ahead else (yield from trace(scene, subject, at)))
        if trails[-1].clash or enough(trails):
            break
        at = _before(trails[-1])
    return trails


def _before(trail: Trail) -> int:
    """The last moment of the state before this one."""
    return min(trail.began, trail.at - 1)


def _look_ahead(scene: Scene, subject: str, at: int, seen: int, found: dict[int, Trail]) -> Plan[int]:
    """Trace more of a trajectory in stretches, side by side, and give the moment down to which that went.

    An engine takes about as long over one request as over twenty, so this is quicker than a state at a time.
    """

    def stretch(at: int, stop: int) -> Plan[None]:
        while at > stop:
            found[at] = trail = yield from trace(scene, subject, at)
            at = _before(trail)

    width = max(1, _STATES_IN_STRETCH * (scene.end - at) // seen)
    horizon = max(-1, at - width * min(max(seen, _RIVAL_STATES), _MOST_STRETCHES))
    yield from gather([stretch(start, max(horizon, start - width)) for start in range(at, horizon, -width)])
    return horizon


def adjacent_stop(scene: Scene, question: AdjacentStop) -> Plan[Finding]:
    """Find the latest arrival at the place, or departure from it, and give the stop on the other side."""
    place, before = question.place, question.side == "before"
    level = "any" if scene.sorts.get(place, "place") == "place" else "container"
    stops: list[tuple[Trail, str, bool, int]] = []
    moves: list[tuple[int, int, str]] = []

    def enough(trails: list[Trail]) -> bool:
        trail = trails[-1]
        name, there = spot(scene, trail, level), place in trail.containers
        # What the subject is still inside, or carried by, is no stop of its own.
        carrier = scene.is_person(name) or (
            level == "any" and not scene.is_place(name) and _travels(scene, trail, stops)
        )
        if name is not None and (there or not carrier):
            if stops and stops[-1][2] == before and there != before:
                moves.append((stops[-1][3], len(trails) - 1, name if before else stops[-1][1]))
            stops.append((trail, name, there, len(trails) - 1))
        return bool(moves) and (scene.brief or len(trails) > moves[0][1] + _RIVAL_STATES)

    trails = yield from states(scene, question.subject, enough)
    if not moves:
        return conflict(trails[-1].clash) if trails[-1].clash else UNKNOWN
    later, earlier, answer = moves[0]
    between = trails[later + 1 : earlier]
    if any(trail.options for trail in between):
        return UNKNOWN

    def explain(proof: Proof) -> None:
        first, second = (answer, place) if before else (place, answer)
        premises = [trails[earlier].prove(proof, first), trails[later].prove(proof, second)]
        arrival = scene.facts[trails[later].began].sentence
        gaps = [t.since for t in between if t.since >= 0 and scene.facts[t.since].sentence != arrival]
        proof.cite(gaps)
        proof.infer(
            "trajectory",
            filter(None, premises),
            Atom(first, "before", second),
            guess="there was no stop in between" if gaps else "",
            words=f"{proof.name(question.subject)} went from {proof.name(first)} to {proof.name(second)}",
        )

    rivals = dict.fromkeys(name for _, _, name in moves if name != answer)
    return Finding(answer, "proved", explain, tuple(rivals))


def _travels(scene: Scene, trail: Trail, stops: list[tuple[Trail, str, bool, int]]) -> bool:
    """Whether the subject's nearest container is being carried, or goes along to the next stop."""
    containers = trail.containers
    return any(map(scene.is_person, containers)) or bool(
        stops and containers[:1] == stops[-1][0].containers[:1]
    )


def _stayed_away(scene: Scene, trail: Trail, place: str) -> Finding:
    """Whoever "stayed" somewhere else is taken not to have gone to the place."""
    if not trail.hops or scene.facts[trail.hops[0].moment].verb not in ("stay", "remain", "stay behind"):
        return UNKNOWN

    def explain(proof: Proof) -> None:
        absent = Atom(trail.subject, "in", place, True)
        proof.infer(
            "staying", [proof.stated(trail.hops[0].moment)], absent, guess="whoever stayed did not go"
        )

    return Finding("no", "likely", explain)


def visited(scene: Scene, question: Visited) -> Plan[Finding]:
    """Search the trajectory for the place, and for the other one if the question orders the two."""
    place, other = question.place, question.before
    trails = yield from states(
        scene, question.subject, lambda so_far: other is None and place in so_far[-1].containers
    )
    if trails[-1].clash:
        return conflict(trails[-1].clash)
    there = [trail for trail in trails if place in trail.containers]
    if not there:
        denied = yield from denied_event(scene, Event(subject=question.subject, object=place))
        return denied if denied is not UNKNOWN else _stayed_away(scene, trails[0], place)
    if other is None:
        return Finding("yes", "proved", lambda proof: there[0].prove(proof, place))
    elsewhere = [trail for trail in trails if other in trail.containers]
    if not elsewhere:
        return UNKNOWN
    first, last = there[-1], elsewhere[0]
    explain = all_of([lambda proof: first.prove(proof, place), lambda proof: last.prove(proof, other)])
    return Finding("yes" if first.at < last.at else "no", "proved", explain)

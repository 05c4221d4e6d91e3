"""Where someone must have been: handing over, taking and putting happen in one place."""

from __future__ import annotations

from typing import NamedTuple

from kg.facts import HANDS_ON, IN, Fact
from kg.plans.proof import Explain, Proof, all_of
from kg.plans.running import Plan, gather
from kg.plans.scene import Scene
from kg.plans.trails import Trail, follow, held_by
from kg.primitives import Hit, Hop, places
from kg.questions import Event
from kg.rules import Atom

Stay = tuple[str, int]
"""An entity and the moment since which it has been in one place that was not stated."""

Lead = tuple[str, int]
"""An entity that was at the place sought from that moment until its next move."""


class Meeting(NamedTuple):
    """An action that puts `near`, which is at the place sought, together with `far`."""

    moment: int
    near: Trail
    far: Trail
    earlier: Meeting | None


def trace(scene: Scene, subject: str, at: int) -> Plan[Trail]:
    """The chain of containers, with its place inferred from meetings if none is stated."""
    trail = yield from follow(scene, subject, at)
    if trail.place(scene) is None:
        trail = yield from complete(scene, trail)
    return trail


def complete(scene: Scene, trail: Trail) -> Plan[Trail]:
    """Extend a chain that reaches no place by the nearest meetings that tell one."""
    if trail.clash or not scene.timeline.outline.has_meetings or "place" not in scene.sorts.values():
        return trail
    sightings = yield from _sightings(scene, trail)
    if not sightings:
        return trail
    # Of nested places the innermost tells most.
    place, meeting = max(sightings.items(), key=lambda item: len(sightings.keys() & item[1].far.containers))
    for other, rival in sightings.items():
        if other != place and other not in meeting.far.containers:
            return trail._replace(clash=all_of([_meeting_at(place, meeting), _meeting_at(other, rival)]))
    above = yield from follow(scene, place, trail.at)
    return trail.extended(Hop(trail.top, place, meeting.moment), _meeting_at(place, meeting), above)


def parties(fact: Fact) -> list[str]:
    """Who and what must be in one place, just before the fact, for it to happen."""
    if fact.action not in HANDS_ON or fact.negated or fact.agent is None or fact.options:
        return []
    thing = fact.subject if fact.amount is None else None
    return [*dict.fromkeys(filter(None, (fact.agent, thing, fact.object)))]


def _sightings(scene: Scene, trail: Trail) -> Plan[dict[str, Meeting]]:
    """Search outwards from the top's stay, through meetings and contents, until some place is met."""
    stays: dict[Stay, Meeting | None] = {(trail.top, trail.since): None}
    leads: list[Lead] = [(trail.top, trail.since)]
    followed = set(leads)
    trails: dict[int, list[Trail]] = {}
    sightings: dict[str, Meeting] = {}
    while leads and not sightings:
        found = yield from gather([_follow_lead(scene, *lead) for lead in leads])
        leads = [lead for _, contents in found for lead in contents]
        moments = sorted({moment for meetings, _ in found for moment in meetings}, reverse=True)
        new = [moment for moment in moments if moment not in trails]
        located = yield from gather(
            [
                gather([follow(scene, party, moment) for party in parties(scene.facts[moment])])
                for moment in new
            ]
        )
        trails.update(zip(new, located, strict=True))
        for moment in moments:
            present = [party for party in trails[moment] if not party.clash]
            near = next((p for p in present if (p.top, p.since) in stays and p.place(scene) is None), None)
            if near is None:
                continue
            for far in present:
                meeting = Meeting(moment, near, far, stays[near.top, near.since])
                if (place := far.place(scene)) is not None:
                    sightings.setdefault(place, meeting)
                elif (far.top, far.since) not in stays:
                    stays[far.top, far.since] = meeting
                    leads.append((far.top, far.since))
        leads = [lead for lead in dict.fromkeys(leads) if lead not in followed]
        followed.update(leads)
    return sightings


def _follow_lead(scene: Scene, name: str, since: int) -> Plan[tuple[list[int], list[Lead]]]:
    """The meetings that an entity takes part in during one stay, and what is in it or left beside it."""
    start = since + 1
    move: list[Hit] = yield scene.match(Event(subject=name), start=start, among="placings", pick="first")
    end = move[0].moment + 1 if move else scene.end
    acts, gets = yield [
        scene.match(event, start=start, end=end) for event in (Event(agent=name), Event(object=name))
    ]
    carries = yield from held_by(scene, name, start)
    meetings = [hit.moment for hit in (*move, *acts, *gets) if len(parties(scene.facts[hit.moment])) > 1]
    contents = [(hit.name, hit.moment) for hit in gets if places(scene.facts[hit.moment])]
    return meetings, [*contents, *[(str(hit.name), since) for hit in carries]]


def _meeting_at(place: str, last: Meeting) -> Explain:
    def explain(proof: Proof) -> None:
        known = last.far.prove(proof, place)
        meeting: Meeting | None = last
        while meeting is not None:
            premises = [] if meeting is last else meeting.far.prove_all(proof)
            premises += [
                *([known] if known else []),
                proof.stated(meeting.moment),
                *meeting.near.prove_all(proof),
            ]
            who = meeting.near.top
            words = f"{proof.name(who)} was in {proof.name(place)}"
            given = "handing over, taking and putting happen in one place"
            known = proof.infer("same place", premises, Atom(who, IN, place), given=given, words=words)
            meeting = meeting.earlier

    return explain

"""Where someone must have been: handing over, taking and putting happen in one place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, NamedTuple

from kg.facts import HANDS_ON, IN, WITH, Fact
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import Plan, gather
from kg.plans.scene import Scene
from kg.plans.trails import Trail, follow, held_by, narrow
from kg.primitives import Hit, Hop, places
from kg.questions import Event
from kg.rules import Atom

Stay = tuple[str, int]
"""An entity and the moment since which it has been in one place that was not stated."""

Lead = tuple[str, int, int]
"""An entity that was at the place sought after one moment, until its next move or at most another moment."""

ONE_PLACE: Final = "handing over, taking and putting happen in one place"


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
    """Extend a chain that reaches no place by the nearest meetings that tell one, or that rule some out."""
    if trail.clash or not scene.timeline.outline.has_meetings or "place" not in scene.sorts.values():
        return trail
    search = _Search(scene, trail)
    yield from search.run()
    if scene.timeline.outline.has_doubts and len(search.stays) + len(search.sightings) > 1:
        yield from search.weigh_doubts()
        if not search.sightings:
            return (yield from search.pool_doubts())
    sightings = search.sightings
    if not sightings:
        return trail
    # Of nested places the innermost tells most.
    place, meeting = max(sightings.items(), key=lambda item: len(sightings.keys() & item[1].far.containers))
    for other, rival in sightings.items():
        if other != place and other not in meeting.far.containers:
            return trail._replace(clash=all_of([_meeting_at(place, meeting), _meeting_at(other, rival)]))
    above = yield from follow(scene, place, trail.at)
    was_denied = any(denial.stop == place for denial in trail.denials)
    explain = _meeting_at(place, meeting, "someone came there untold" if was_denied else "")
    return trail.extended(Hop(trail.top, place, meeting.moment), explain, above)


def parties(fact: Fact) -> list[str]:
    """Who and what must be in one place, just before the fact, for it to happen."""
    if fact.action not in HANDS_ON or fact.negated or fact.agent is None or fact.options:
        return []
    thing = fact.subject if fact.amount is None else None
    return [*dict.fromkeys(filter(None, (fact.agent, thing, fact.object)))]


class _Search:
    """The stays that meetings put in one place with the top of a trail.

    Attributes:
        stays: Each, with the meeting that led to it.
        sightings: The stated places that were met.
    """

    def __init__(self, scene: Scene, trail: Trail) -> None:
        self.scene, self.trail = scene, trail
        self.stays: dict[Stay, Meeting | None] = {(trail.top, trail.since): None}
        self.sightings: dict[str, Meeting] = {}
        self._ends: dict[Stay, int] = {}
        self._whole: dict[Stay, Trail] = {}

    def run(self) -> Plan[None]:
        """Search outwards, through meetings and contents, until some place is met."""
        scene = self.scene
        leads: list[Lead] = [(self.trail.top, self.trail.since, scene.end)]
        followed = set(leads)
        trails: dict[int, list[Trail]] = {}
        while leads and not self.sightings:
            found = yield from gather([self._follow_lead(*lead) for lead in leads])
            leads = [lead for _, contents in found for lead in contents]
            moments = sorted({moment for meetings, _ in found for moment in meetings}, reverse=True)
            new = [
                (moment, party)
                for moment in moments
                if moment not in trails
                for party in parties(scene.facts[moment])
            ]
            for party in (yield from gather([follow(scene, party, moment) for moment, party in new])):
                trails.setdefault(party.at, []).extend(() if party.clash else [party])
            for moment in moments:
                leads += self._meet(moment, trails[moment])
            leads = [lead for lead in dict.fromkeys(leads) if lead not in followed]
            followed.update(leads)

    def _meet(self, moment: int, present: list[Trail]) -> Iterator[Lead]:
        scene, stays = self.scene, self.stays
        near = next((p for p in present if (p.top, p.since) in stays and p.place(scene) is None), None)
        if near is None:
            return
        for far in present:
            meeting = Meeting(moment, near, far, stays[near.top, near.since])
            if (place := far.place(scene)) is not None:
                self.sightings.setdefault(place, meeting)
            elif (far.top, far.since) not in stays:
                stays[far.top, far.since] = meeting
                yield far.top, far.since, scene.end

    def _follow_lead(self, name: str, since: int, limit: int) -> Plan[tuple[list[int], list[Lead]]]:
        """The meetings that an entity takes part in during one stay, and what is in it or left beside it."""
        scene, start = self.scene, since + 1
        move: list[Hit] = yield scene.match(
            Event(name), start=start, end=limit, among="placings", pick="first"
        )
        end = move[0].moment + 1 if move else limit
        self._ends[name, since] = move[0].moment if move else limit
        acts, gets = yield [
            scene.match(event, start=start, end=end) for event in (Event(agent=name), Event(object=name))
        ]
        carries = (yield from held_by(scene, name, start)) if start else []
        meetings = [hit.moment for hit in (*move, *acts, *gets) if len(parties(scene.facts[hit.moment])) > 1]
        contents = [
            (hit.name, hit.moment, end if fact.relation == IN else limit)
            for hit in gets
            if places(fact := scene.facts[hit.moment])
        ]
        return meetings, [*contents, *[(str(hit.name), since, end) for hit in carries]]

    def weigh_doubts(self) -> Plan[None]:
        """Find all that was said of each stay, and drop the sightings that this rules out."""
        stays = [stay for stay in self.stays if stay in self._ends]
        whole = yield from gather([follow(self.scene, stay[0], self._ends[stay]) for stay in stays])
        self._whole = {stay: trail for stay, trail in zip(stays, whole, strict=True) if not trail.hops}
        self.sightings = {place: last for place, last in self.sightings.items() if self._still_there(last)}

    def _still_there(self, last: Meeting) -> bool:
        around = {last.far.subject, *last.far.containers}
        for meeting in _back_from(last):
            earlier, stay = meeting.earlier, (meeting.near.top, meeting.near.since)
            first, second = sorted((meeting.moment, earlier.moment if earlier else self.trail.at))
            for trail in (self._whole.get(stay, meeting.near), *([] if earlier else [self.trail])):
                if any(first < denial.moment < second and denial.stop in around for denial in trail.denials):
                    return False
                if trail.options and around.isdisjoint(trail.options):
                    return False
        return True

    def pool_doubts(self) -> Plan[Trail]:
        """Give the trail the alternatives that all the stays share, and the denials of any."""
        trail, scene = self.trail, self.scene
        options, denials, inferred = list(trail.options), list(trail.denials), dict(trail.inferred or {})
        choice: list[Explain] = [trail.prove_options] if options else []
        for stay, other in self._whole.items():
            if (last := self.stays[stay]) is None:
                continue
            shared = [option for option in options or other.options if option in other.options]
            if shared and shared != options:
                options = shared
                choice += [other.prove_options, _meeting_at(None, last)]
            for denial in other.denials:
                also = "nobody left afterwards" if denial.moment > last.moment else ""
                denials.insert(0, Hop(trail.top, denial.stop, denial.moment))
                inferred[denials[0]] = all_of([citing(denial.moment), _meeting_at(None, last, also)])
        pooled = trail._replace(options=options, denials=denials, inferred=inferred, choice=all_of(choice))
        return (yield from narrow(scene, pooled))


def _back_from(last: Meeting | None) -> Iterator[Meeting]:
    while last is not None:
        yield last
        last = last.earlier


def _meeting_at(place: str | None, last: Meeting, also: str = "") -> Explain:
    """The proof that a search's start is at the place, or else with the far party of the last meeting."""

    def explain(proof: Proof) -> None:
        known = [*filter(None, [last.far.prove(proof, place)])] if place else last.far.prove_all(proof)
        for meeting in _back_from(last):
            premises = [] if meeting is last else meeting.far.prove_all(proof)
            premises += [*known, proof.stated(meeting.moment), *meeting.near.prove_all(proof)]
            who, where = meeting.near.top, place or last.far.top
            words = f"{proof.name(who)} was {'in' if place else 'with'} {proof.name(where)}"
            conclusion = Atom(who, IN if place else WITH, where)
            guess = f"{ONE_PLACE}, and {also}" if also else ""
            known = [
                proof.infer("same place", premises, conclusion, given=ONE_PLACE, guess=guess, words=words)
            ]

    return explain

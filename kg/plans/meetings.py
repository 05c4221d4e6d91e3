"""Where someone must have been: handing over, taking and putting happen in one place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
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
_FEW_LEADS: Final = 8


class Meeting(NamedTuple):
    """An action that puts `near`, which is at the place sought, together with `far`."""

    moment: int
    near: Trail
    far: Trail
    earlier: Meeting | None


class _Followed(NamedTuple):
    """The meetings that a lead takes part in, what is in it or left beside it, and when its stay ends."""

    meetings: list[int]
    contents: list[Lead]
    end: int


def trace(scene: Scene, subject: str, at: int) -> Plan[Trail]:
    """The chain of containers, with its place inferred from meetings if none is stated."""
    trail = yield from follow(scene, subject, at)
    if trail.place(scene) is None:
        trail = yield from complete(scene, trail)
    return trail


def trace_all(scene: Scene, sought: Iterable[tuple[str, int]]) -> Plan[list[Trail]]:
    """`trace` for each entity and moment. What several of the searches pass through is looked up once."""
    trails = yield from gather([follow(scene, subject, at) for subject, at in sought])
    lost = [i for i, trail in enumerate(trails) if trail.place(scene) is None and _may_meet(scene, trail)]
    if lost:
        for index, trail in zip(lost, (yield from _complete(scene, [trails[i] for i in lost])), strict=True):
            trails[index] = trail
    return trails


def complete(scene: Scene, trail: Trail) -> Plan[Trail]:
    """Extend a chain that reaches no place by the nearest meetings that tell one, or that rule some out."""
    return (yield from _complete(scene, [trail]))[0] if _may_meet(scene, trail) else trail


def _may_meet(scene: Scene, trail: Trail) -> bool:
    return not trail.clash and scene.timeline.outline.has_meetings and "place" in scene.sorts.values()


def _complete(scene: Scene, trails: list[Trail]) -> Plan[list[Trail]]:
    survey = _Survey(scene)
    searches = {stay: _Search(scene, stay) for stay in {(t.top, t.since): None for t in trails}}
    yield from survey.run([*searches.values()])
    if scene.timeline.outline.has_doubts:
        yield from survey.hear_out([s for s in searches.values() if len(s.stays) + len(s.sightings) > 1])
    return (yield from gather([_conclude(scene, t, searches[t.top, t.since]) for t in trails]))


def _conclude(scene: Scene, trail: Trail, search: _Search) -> Plan[Trail]:
    sightings = search.sightings
    if search.whole is not None:
        whole = search.whole
        sightings = {place: last for place, last in sightings.items() if _still_there(trail, whole, last)}
        if not sightings:
            return (yield from narrow(scene, _pool_doubts(trail, whole, search.stays)))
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
    """The stays that meetings put in one place with a first one.

    Attributes:
        stays: Each, with the meeting that led to it.
        sightings: The stated places that were met.
        leads: Those to follow next.
        followed: Those followed so far, in order.
        whole: All that was said of each stay, if there are doubts to weigh.
    """

    def __init__(self, scene: Scene, first: Stay) -> None:
        self.scene = scene
        self.stays: dict[Stay, Meeting | None] = {first: None}
        self.sightings: dict[str, Meeting] = {}
        self.leads: list[Lead] = [(*first, scene.end)]
        self.followed: dict[Lead, _Followed] = {}
        self.whole: dict[Stay, Trail] | None = None

    def advance(self, known: dict[Lead, _Followed], present: dict[int, list[Trail]]) -> None:
        """Go one step outwards, through the meetings and contents of the leads."""
        found = {lead: known[lead] for lead in self.leads}
        self.followed.update(found)
        leads = [lead for each in found.values() for lead in each.contents]
        for moment in sorted({moment for each in found.values() for moment in each.meetings}, reverse=True):
            leads += self._meet(moment, present[moment])
        self.leads = [lead for lead in dict.fromkeys(leads) if lead not in self.followed]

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


class _Survey:
    """Runs searches in step, and keeps what the engine has told any of them."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._known: dict[Lead, _Followed] = {}
        self._present: dict[int, list[Trail]] = {}
        self._times_followed: Counter[str] = Counter()
        self._pasts: dict[str, int] = {}

    def run(self, searches: list[_Search]) -> Plan[None]:
        """Take each search outwards until it meets some place, or has no lead left."""
        scene, known, present = self.scene, self._known, self._present
        while searches:
            leads = {lead: None for search in searches for lead in search.leads if lead not in known}
            found = yield from self._follow([*leads])
            known.update(zip(leads, found, strict=True))
            moments = {moment for each in found for moment in each.meetings if moment not in present}
            plans = [follow(scene, party, at) for at in moments for party in parties(scene.facts[at])]
            for party in (yield from gather(plans)):
                present.setdefault(party.at, []).extend(() if party.clash else [party])
            for search in searches:
                search.advance(known, present)
            searches = [search for search in searches if search.leads and not search.sightings]

    def _follow(self, leads: list[Lead]) -> Plan[list[_Followed]]:
        scene, pasts, times = self.scene, self._pasts, self._times_followed
        names = [lead[0] for lead in leads]
        times.update(names)
        if busy := {name: None for name in names if times[name] > _FEW_LEADS and name not in pasts}:
            found = yield [scene.match(Event(object=name)) for name in busy]
            pasts.update(zip(busy, map(len, found), strict=True))
        return (yield from gather([_follow_lead(scene, *lead, pasts.get(lead[0], 0)) for lead in leads]))

    def hear_out(self, searches: list[_Search]) -> Plan[None]:
        """Give each search all that was said of its stays, up to their ends."""
        ends = []
        for search in searches:
            ended = {lead[:2]: each.end for lead, each in search.followed.items()}
            ends.append({stay: (stay[0], ended[stay]) for stay in search.stays if stay in ended})
        sought = {last: None for each in ends for last in each.values()}
        found = yield from gather([follow(self.scene, *last) for last in sought])
        trails = dict(zip(sought, found, strict=True))
        for search, each in zip(searches, ends, strict=True):
            search.whole = {stay: trails[last] for stay, last in each.items() if not trails[last].hops}


def _follow_lead(scene: Scene, name: str, since: int, limit: int, past: int) -> Plan[_Followed]:
    """Look into one stay. `past` is how many facts `held_by` might go through, or 0 if not counted."""
    start = since + 1
    move: list[Hit] = yield scene.match(Event(name), start=start, end=limit, among="placings", pick="first")
    end = move[0].moment + 1 if move else limit
    acts, gets = yield [
        scene.match(event, start=start, end=end) for event in (Event(agent=name), Event(object=name))
    ]
    if not start:
        carries = []
    elif end - start < past:
        carries = yield from _stirred_in(scene, name, since, end)
    else:
        carries = yield from held_by(scene, name, start)
    meetings = [hit.moment for hit in (*move, *acts, *gets) if len(parties(scene.facts[hit.moment])) > 1]
    contents = [
        (hit.name, hit.moment, end if fact.relation == IN else limit)
        for hit in gets
        if places(fact := scene.facts[hit.moment])
    ]
    contents += [(str(hit.name), since, end) for hit in carries]
    return _Followed(meetings, contents, move[0].moment if move else limit)


def _stirred_in(scene: Scene, holder: str, since: int, end: int) -> Plan[list[Hit]]:
    """Of what is held as a stay begins, that which its facts name, or that has such a thing inside.

    Nothing else can lead to a meeting. So someone who gathers ever more is not searched anew at each move.
    """
    held: list[Hit] = []
    seen: set[str | None] = set()
    names = {name for fact in scene.facts[since:end] for name in (fact.agent, fact.subject, *_holders(fact))}
    while new := sorted(filter(None, names - seen)):
        seen.update(new)
        found = yield [scene.match(Event(name), end=since + 1, among="placings", pick="last") for name in new]
        placings = [(hit, scene.facts[hit.moment]) for hits in found for hit in hits]
        held += [hit for hit, fact in placings if fact.relation == IN and holder in _holders(fact)]
        names = {name for _, fact in placings for name in _holders(fact)}
    return sorted(held)


def _holders(fact: Fact) -> tuple[str | None, ...]:
    return fact.object, *fact.options


def _still_there(start: Trail, whole: dict[Stay, Trail], last: Meeting) -> bool:
    """Whether nothing that was said of the stays on the way rules out a sighting."""
    around = {last.far.subject, *last.far.containers}
    for meeting in _back_from(last):
        earlier, stay = meeting.earlier, (meeting.near.top, meeting.near.since)
        first, second = sorted((meeting.moment, earlier.moment if earlier else start.at))
        for trail in (whole.get(stay, meeting.near), *([] if earlier else [start])):
            if any(first < denial.moment < second and denial.stop in around for denial in trail.denials):
                return False
            if trail.options and around.isdisjoint(trail.options):
                return False
    return True


def _pool_doubts(trail: Trail, whole: dict[Stay, Trail], stays: dict[Stay, Meeting | None]) -> Trail:
    """Give the trail the alternatives that all the stays share, and the denials of any."""
    options, denials, inferred = list(trail.options), list(trail.denials), dict(trail.inferred or {})
    choice: list[Explain] = [trail.prove_options] if options else []
    for stay, other in whole.items():
        if (last := stays[stay]) is None:
            continue
        shared = [option for option in options or other.options if option in other.options]
        if shared and shared != options:
            options = shared
            choice += [other.prove_options, _meeting_at(None, last)]
        for denial in other.denials:
            also = "nobody left afterwards" if denial.moment > last.moment else ""
            denials.insert(0, Hop(trail.top, denial.stop, denial.moment))
            inferred[denials[0]] = all_of([citing(denial.moment), _meeting_at(None, last, also)])
    return trail._replace(options=options, denials=denials, inferred=inferred, choice=all_of(choice))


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

"""Where has it been? Who has had it? Was it there at some time that day? When, and for how long?"""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import partial
from itertools import groupby
from typing import Final

from kg.facts import IN, WITH, Time
from kg.plans.events import fitting
from kg.plans.meetings import trace, trace_all
from kg.plans.moments import DAY, moment_of
from kg.plans.proof import all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict
from kg.plans.scene import Scene
from kg.plans.trajectories import states
from kg.plans.whereabouts import spot
from kg.primitives import Hit
from kg.questions import Event, Holders, HowLong, Sometime, Stops, WhenDid, WhereMightBe
from kg.wording import clock_time, duration, listed, weekday

_RELATIVE: Final = re.compile(r"later|earlier|(before|after)( that|wards)?$|next day|following|previous|^$")
_MOST_MOMENTS: Final = 200


def stops(scene: Scene, question: Stops) -> Plan[Finding]:
    """The places on the subject's trajectory."""
    trails = yield from states(scene, question.subject, lambda _: False)
    if trails[-1].clash:
        return conflict(trails[-1].clash)
    level = "any" if scene.is_person(question.subject) else "place"
    found = [(name, trail) for trail in trails[::-1] if (name := spot(scene, trail, level))]
    found = [next(same) for name, same in groupby(found, lambda stop: stop[0]) if not scene.is_person(name)]
    names = [name for name, _ in found]
    explain = all_of([partial(trail.prove, container=name) for name, trail in found])
    text = listed(names if question.repeats else dict.fromkeys(names))
    return Finding(text, "proved", explain, exhaustive=True) if names else UNKNOWN


def hands(scene: Scene, thing: str, start: int = 0) -> Plan[list[Hit]]:
    """Unbind each transfer of a thing into its two people, in the order of time."""
    event = Event(subject=thing, relation=IN)
    dropped = Event(subject=thing, relation=WITH, actions=("drop",))
    sources, holders, droppers = yield [
        scene.match(event, "source", start, among="placings"),
        scene.match(event, "object", start, among="placings"),
        scene.match(dropped, "source", start, among="placings"),
    ]
    hits = sorted(sources + holders + droppers, key=lambda hit: hit.moment)
    return [hit for hit in hits if scene.is_person(hit.name) and not scene.facts[hit.moment].options]


def holders(scene: Scene, question: Holders) -> Plan[Finding]:
    """The people through whose hands the thing has gone."""
    hits = [next(same) for _, same in groupby((yield from hands(scene, question.subject)), lambda h: h.name)]
    names = [str(hit.name) for hit in hits]
    text = listed(names if question.repeats else dict.fromkeys(names))
    return (
        Finding(text, "proved", citing(*[hit.moment for hit in hits]), exhaustive=True) if hits else UNKNOWN
    )


def sometime(scene: Scene, question: Sometime) -> Plan[Finding]:
    """Look for the container on the chain after each fact of that stretch of time. It never gives no."""
    last = yield from moment_of(scene, question.during, question.subject)
    if last is None:
        return UNKNOWN
    first = bisect_left(scene.facts, question.during.clock, hi=last.at, key=lambda fact: fact.time.clock)
    moments = range(last.at, max(first, last.at - _MOST_MOMENTS), -1)
    for trail in (yield from trace_all(scene, [(question.subject, at) for at in moments])):
        if question.container in trail.containers and not trail.clash and trail.began >= first:
            return Finding("yes", "proved", partial(trail.prove, container=question.container))
    return UNKNOWN


def where_might_be(scene: Scene, question: WhereMightBe) -> Plan[Finding]:
    """The open alternatives of an either/or."""
    trail = yield from trace(scene, question.subject, scene.end)
    if trail.clash or not trail.options or trail.place(scene):
        return UNKNOWN
    return Finding(listed(trail.options), "proved", all_of([trail.prove, trail.prove_options]))


def when_did(scene: Scene, question: WhenDid) -> Plan[Finding]:
    """The time of the latest event that fits and has one."""
    hits = yield from fitting(scene, question.event, "subject")
    for hit in sorted(hits, key=lambda hit: bool(scene.facts[hit.moment].time.words))[-1:]:
        fact = scene.facts[hit.moment]
        if (fact.time.words or fact.context) and (text := _named(fact.time, question)):
            return Finding(text, "proved" if fact.time.words else "likely", citing(hit.moment))
    return UNKNOWN


def _named(time: Time, question: WhenDid) -> str:
    """A time as the story words it, or by its day or hour if those words are relative or say too much."""
    words = re.sub(r"^((on|at|in|the) )+", "", time.words, flags=re.IGNORECASE)
    relative = _RELATIVE.search(words.lower())
    by_day = question.unit == "day" or (relative and question.unit != "time" and time.span > 0)
    if by_day and question.monday is not None and time.span <= DAY and time.before is None:
        return weekday(time.clock - question.monday)
    if relative and words and not time.span and question.midnight is not None:
        return clock_time(time.clock - question.midnight)
    return words


def how_long(scene: Scene, question: HowLong) -> Plan[Finding]:
    """From the arrival to the next move, if both are timed."""
    hits: list[Hit] = yield scene.match(Event(question.subject), "object", among="placings")
    there = [index for index, hit in enumerate(hits) if hit.name == question.place]
    if not there:
        return UNKNOWN
    first = there[-1]
    while first - 1 in there:
        first -= 1
    stay = [hit.moment for hit in hits[first : there[-1] + 2]]
    arrival, departure = scene.facts[stay[0]].time, scene.facts[stay[-1]].time
    length = round(departure.clock - arrival.clock)
    ended = hits[-1].name != question.place and (departure.words or scene.facts[stay[-1]].object is None)
    return (
        Finding(duration(length), "proved", citing(*stay)) if ended and arrival.words and length else UNKNOWN
    )

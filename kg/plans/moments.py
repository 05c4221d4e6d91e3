"""Finding the moment that a question is about."""

from bisect import bisect_left, bisect_right
from functools import partial
from typing import NamedTuple

from kg.answers import support
from kg.plans.compounds import guessed
from kg.plans.events import fitting
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import Finding, Plan
from kg.plans.scene import Scene
from kg.primitives import Hit
from kg.questions import Around, During, Event, When

DAY = 24 * 60
_SETTLING = ("move", "live", "join", "settle", "emigrate", "relocate", "transfer")


class Moment(NamedTuple):
    """A point in time, as the number of facts that have happened, and the proof that it is the one meant.

    Attributes:
        by_clock: Whether time words found it, so that a proof needs a sentence with a time in it.
        guess: What is assumed in taking those facts to have happened by then.
    """

    at: int
    explain: Explain | None = None
    by_clock: bool = False
    guess: str = ""

    def backing(self, finding: Finding) -> Finding:
        """The finding, with that proof before its own."""
        if finding.explain is None or not (self.explain or self.by_clock):
            return finding
        explain = all_of([self.explain, finding.explain])
        finding = finding._replace(explain=partial(self._dated, explain) if self.by_clock else explain)
        return guessed(finding, self.guess) if self.guess else finding

    def _dated(self, explain: Explain, proof: Proof) -> None:
        """Write the proof and, if none of its sentences has a time, cite the nearest that has."""
        scene = proof.scene
        if "dated" not in scene.shared:
            moments = [moment for moment in range(scene.end) if scene.facts[moment].time.words]
            scene.shared["dated"] = moments, {scene.facts[moment].sentence for moment in moments}
        moments, sentences = scene.shared["dated"]
        proof.conclusions(explain)
        used = support(proof.steps)
        if used and moments and sentences.isdisjoint(used):
            proof.stated(moments[min(bisect_left(moments, self.at), len(moments) - 1)])


def moment_of(scene: Scene, when: When, subject: str) -> Plan[Moment | None]:
    """The moment meant by `when` in a question about `subject`; None if the story does not cover it."""
    if isinstance(when, During):
        return (yield from _during(scene, when, subject))
    if isinstance(when, Around):
        hits = yield from fitting(scene, when.event, "subject")
        if not hits:
            return None
        moment = hits[-1].moment
        return Moment(moment + (when.side == "after"), citing(moment))
    if when == "now":
        return Moment(scene.end)
    hits = yield scene.match(Event(subject=subject), among="placings", pick="first")
    if not hits:
        return Moment(0)
    first = hits[0].moment
    return Moment(first + (scene.facts[first].action in ("be", "go", "put")))


def _during(scene: Scene, when: During, subject: str) -> Plan[Moment | None]:
    if not scene.timeline.outline.has_time_words:
        return None
    search = bisect_left if when.span else bisect_right
    at = search(scene.facts, when.clock + when.span, hi=scene.end, key=lambda fact: fact.time.clock)
    hits: list[Hit] = []
    if subject:
        hits = yield scene.match(Event(subject=subject), end=at, among="placings", pick="last")
    if when.span >= DAY and scene.is_person(subject):
        # People come and go between days, so only what is told of that very day counts.
        time = scene.facts[hits[0].moment].time if hits else None
        settled = bool(hits) and when.span > 7 * DAY and scene.facts[hits[0].moment].verb in _SETTLING
        if time is None or (time.clock + max(time.span, 1) <= when.clock and not settled):
            return None
    if 1 < when.span < DAY and hits and scene.is_person(subject):
        time = scene.facts[hits[0].moment].time
        if time.words and time.span and time.clock + time.span <= when.clock:
            return None if time.span >= DAY else Moment(at, None, True, f"{subject} had not moved on by then")
    if when.span == DAY and hits and (yield from _is_under_way(scene, hits[0].moment, subject, when)):
        return Moment(at, None, True, "it had not yet set out for its next stop")
    is_open = bool(hits) and not when.span and _may_be_later(scene, hits[0].moment, at, when)
    return Moment(at, None, True, "what is told with no time had happened by then" if is_open else "")


def _is_under_way(scene: Scene, moment: int, subject: str, when: During) -> Plan[bool]:
    """Whether a day falls between two sightings of something that gets about with nobody said to move it."""
    time = scene.facts[moment].time
    if not time.words or time.clock + max(time.span, 1) > when.clock:
        return False
    following: list[Hit] = yield scene.match(Event(subject), start=moment + 1, among="placings", pick="first")
    return any(scene.facts[hit.moment].agent in (None, subject) for hit in following)


def _may_be_later(scene: Scene, moment: int, at: int, when: During) -> bool:
    """Whether a move is only known to follow an earlier hour, with nothing to show that it came so soon."""
    fact = scene.facts[moment]
    if fact.time.words or fact.action == "be" or not fact.context or fact.time.clock >= when.clock:
        return False
    return fact.time.clock > 0 and not any(scene.facts[later].time.words for later in range(moment, at))


def as_stated(scene: Scene, when: When, subject: str, moment: Moment) -> Plan[Moment]:
    """Go back to where the subject was said to be on a day, if only undated moves follow that."""
    if not isinstance(when, During) or not when.span or not subject:
        return moment
    start = bisect_left(scene.facts, when.clock, hi=moment.at, key=lambda fact: fact.time.clock)
    hits: list[Hit] = yield scene.match(Event(subject=subject), start=start, end=moment.at, among="placings")
    dated = [fact for hit in hits if (fact := scene.facts[hit.moment]).time.words]
    if dated and dated[-1].time[:2] == (when.clock, when.span) and scene.is_place(dated[-1].object):
        for hit in hits:
            fact = scene.facts[hit.moment]
            if (
                fact.sentence > dated[-1].sentence
                and fact.action == "go"
                and fact.time[:2] == dated[-1].time[:2]
            ):
                return moment._replace(at=hit.moment)
    return moment

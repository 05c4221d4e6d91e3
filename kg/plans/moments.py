"""Finding the moment that a question is about."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from kg.plans.events import fitting
from kg.plans.proof import Explain, all_of, citing
from kg.plans.running import Finding, Plan
from kg.plans.scene import Scene
from kg.questions import Around, During, Event, When

DAY = 24 * 60
_SETTLING = ("move", "live", "join", "settle", "emigrate", "relocate", "transfer")


class Moment(NamedTuple):
    """A point in time, as the number of facts that have happened, and the proof that it is the one meant."""

    at: int
    explain: Explain | None = None

    def backing(self, finding: Finding) -> Finding:
        """The finding, with that proof before its own."""
        if self.explain is None or finding.explain is None:
            return finding
        return finding._replace(explain=all_of([self.explain, finding.explain]))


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
    if when.span >= DAY and scene.is_person(subject):
        # People come and go between days, so only what is told of that very day counts.
        hits = yield scene.match(Event(subject=subject), end=at, among="placings", pick="last")
        time = scene.facts[hits[0].moment].time if hits else None
        settled = bool(hits) and when.span > 7 * DAY and scene.facts[hits[0].moment].verb in _SETTLING
        if time is None or (time.clock + max(time.span, 1) <= when.clock and not settled):
            return None
    return Moment(at)

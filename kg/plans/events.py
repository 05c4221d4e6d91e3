"""Who did what? Did it happen?"""

from collections.abc import Iterator
from typing import Final

from kg.facts import IN
from kg.plans.proof import citing
from kg.plans.running import UNKNOWN, Finding, Plan
from kg.plans.scene import Scene
from kg.primitives import Hit
from kg.questions import Event, Happened, Role, WhoDid
from kg.wording import count_word, listed

RECENT: Final = 1000
"""In a long story, earlier events count as alternatives only within about this many facts of the latest."""


def windows(scene: Scene) -> Iterator[int]:
    """Ever earlier moments to search from, ending with the start of the story."""
    width = RECENT
    while width < scene.end:
        yield scene.end - width
        width *= 8
    yield 0


def fitting(scene: Scene, event: Event, want: Role, every: bool = False) -> Plan[list[Hit]]:
    """The latest events that happened and fit the pattern, or every one, in time order."""
    facts, hits = scene.facts, []
    for start in (0,) if every else windows(scene):
        found: list[Hit] = yield scene.match(event, want, start)
        if hits := [hit for hit in found if not facts[hit.moment].negated and not facts[hit.moment].options]:
            break
    if event.verb:
        return [hit for hit in hits if facts[hit.moment].verb == event.verb] or hits
    return hits


def who_did(scene: Scene, question: WhoDid) -> Plan[Finding]:
    """Unbind the role from the events that fit. The latest answers, and the others are alternatives."""
    hits = yield from fitting(scene, question.event, question.role, every=question.pick != "last")
    latest = {hit.name: hit.moment for hit in hits if hit.name}
    if not latest:
        return UNKNOWN
    if question.pick == "count":
        counted = {
            hit.moment: amount for hit in hits if (amount := scene.facts[hit.moment].amount) is not None
        }
        single = [moment for moment in latest.values() if moment not in counted]
        total = count_word(sum(counted.values()) + len(single))
        return Finding(total, "proved", citing(*counted, *single), exhaustive=True)
    if question.pick == "all":
        return Finding(listed(latest), "proved", citing(*latest.values()), exhaustive=True)
    named = [hit for hit in (hits if question.pick == "first" else reversed(hits)) if hit.name]
    answer, *others = dict.fromkeys(str(hit.name) for hit in named)
    return Finding(answer, "proved", citing(named[0].moment), tuple(others))


def happened(scene: Scene, question: Happened) -> Plan[Finding]:
    """Find the event, or the statement that it did not happen."""
    hits = yield from fitting(scene, question.event, "subject", every=question.before is not None)
    if not hits:
        return (yield from denied_event(scene, question.event))
    if question.before is None:
        return Finding("yes", "proved", citing(hits[-1].moment))
    others = yield from fitting(scene, question.before, "subject")
    if not others:
        return UNKNOWN
    first, last = hits[0].moment, others[-1].moment
    return Finding("yes" if first < last else "no", "proved", citing(first, last))


def denied_event(scene: Scene, event: Event) -> Plan[Finding]:
    """`no` if the story says that the event did not happen, else `unknown`."""
    hits: list[Hit] = yield scene.match(event)
    for hit in reversed(hits):
        fact = scene.facts[hit.moment]
        if fact.negated and (fact.action != "be" or fact.relation != IN):
            return Finding("no", "proved", citing(hit.moment))
    return UNKNOWN

"""Who did what? Did it happen?"""

from collections.abc import Iterator
from typing import Final

from kg.facts import IN, IS, WITH
from kg.plans.proof import citing
from kg.plans.running import UNKNOWN, Finding, Plan
from kg.plans.scene import Scene
from kg.primitives import Hit
from kg.questions import During, Event, Happened, InState, Role, Thwarted, WhoDid
from kg.wording import count_word, is_plural, listed

_LOANS: Final = ("lend", "loan", "borrow")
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
        verbs = _LOANS if event.verb in _LOANS else (event.verb,)
        return [hit for hit in hits if facts[hit.moment].verb in verbs] or ([] if event.exact else hits)
    return hits


def _within(scene: Scene, hits: list[Hit], during: During | None) -> list[Hit]:
    """The events that fall in a stretch of time, if one is given."""
    if during is None or not scene.timeline.outline.has_time_words:
        return [] if during else hits
    start, end = during.clock, during.clock + max(during.span, 1)
    return [hit for hit in hits if start <= scene.facts[hit.moment].time.clock < end]


def who_did(scene: Scene, question: WhoDid) -> Plan[Finding]:
    """Unbind the role from the events that fit. The latest answers, and the others are alternatives."""
    hits = yield from fitting(scene, question.event, question.role, every=question.pick != "last")
    hits = _within(scene, hits, question.during)
    latest = {hit.name: hit.moment for hit in hits if hit.name}
    if not latest:
        return UNKNOWN
    if question.pick == "count":
        counted = {
            hit.moment: amount for hit in hits if (amount := scene.facts[hit.moment].amount) is not None
        }
        single = [moment for moment in latest.values() if moment not in counted]
        if question.role == "subject" and any(is_plural(scene.facts[moment].subject) for moment in single):
            return UNKNOWN
        total = count_word(sum(counted.values()) + len(single))
        return Finding(total, "proved", citing(*counted, *single), exhaustive=True)
    if question.pick == "all":
        return Finding(listed(latest), "proved", citing(*latest.values()), exhaustive=True)
    named = [hit for hit in (hits if question.pick == "first" else reversed(hits)) if hit.name]
    # "Ola and Kit went to the den" is one event, with two answers.
    sentence = scene.facts[named[0].moment].sentence
    joint = (
        sorted(hit for hit in named if sentence and _alike(scene, hit, named[0], question.role)) or named[:1]
    )
    answers = dict.fromkeys(str(hit.name) for hit in joint)
    others = dict.fromkeys(str(hit.name) for hit in named if hit.name not in answers)
    return Finding(listed(answers), "proved", citing(*[hit.moment for hit in joint]), tuple(others))


def _alike(scene: Scene, hit: Hit, other: Hit, role: Role) -> bool:
    """Whether two facts are one clause's doing, told of each member of a group."""
    first, second = scene.facts[hit.moment], scene.facts[other.moment]
    same_clause = (first.sentence, first.verb, first.object) == (second.sentence, second.verb, second.object)
    return same_clause and (role == "subject" or first.action == "go" or hit == other)


def happened(scene: Scene, question: Happened) -> Plan[Finding]:
    """Find the event, or the statement that it did not happen."""
    hits = yield from fitting(scene, question.event, "subject", every=question.before is not None)
    if not hits:
        return (yield from denied_event(scene, question.event))
    if not (hits := _within(scene, hits, question.during)):
        return UNKNOWN
    if question.before is None:
        return Finding("yes", "proved", citing(hits[-1].moment))
    others = yield from fitting(scene, question.before, "subject")
    if not others:
        return UNKNOWN
    first, last = hits[0].moment, others[-1].moment
    return Finding("yes" if first < last else "no", "proved", citing(first, last))


def in_state(scene: Scene, question: InState) -> Plan[Finding]:
    """The latest statement of the adjective, or of one that rules it out."""
    hits: list[Hit] = yield scene.match(Event(question.subject, IS), "object")
    for hit in reversed(hits):
        negated = scene.facts[hit.moment].negated
        if hit.name == question.adjective or (hit.name in question.rivals and not negated):
            return Finding(
                "yes" if hit.name == question.adjective and not negated else "no",
                "proved",
                citing(hit.moment),
            )
    return UNKNOWN


def thwarted(scene: Scene, question: Thwarted) -> Plan[Finding]:
    """The denial is of something like what was asked, so it makes a no only likely."""
    finding = yield from denied_event(scene, question.event)
    return finding if finding is UNKNOWN else finding._replace(status="likely")


def denied_event(scene: Scene, event: Event) -> Plan[Finding]:
    """`no` if the story says that the event did not happen, else `unknown`."""
    hits: list[Hit] = yield scene.match(event)
    for hit in reversed(hits):
        fact = scene.facts[hit.moment]
        if fact.negated and (fact.action != "be" or fact.relation != IN):
            return Finding("no", "proved", citing(hit.moment))
    if event.subject is None:
        return UNKNOWN
    # A thwarted event is often told in part, or in other words: "refused to hand it over".
    for hit in reversed((yield scene.match(Event(subject=event.subject)))):
        fact = scene.facts[hit.moment]
        told, asked = (
            {fact.object, fact.agent, fact.source} - {None},
            {event.object, event.agent, event.source} - {None},
        )
        if not fact.negated or fact.relation not in (IN, WITH):
            continue
        if fact.action == "go" and fact.object is None and fact.source is not None:
            # Whoever never left one place did not go to another.
            moves = yield scene.match(
                Event(event.subject, actions=("go",)), start=hit.moment, among="placings"
            )
            if not moves and event.object not in (None, fact.source):
                return Finding("no", "likely", citing(hit.moment))
        elif fact.guess and (told <= asked or asked <= told):
            return Finding("no", "likely", citing(hit.moment))
    return UNKNOWN

"""Where is it? Is it there?"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from kg.facts import IN, Sort
from kg.plans.compounds import guessed
from kg.plans.deduction import placed_by_rule
from kg.plans.doubts import if_all_is_understood
from kg.plans.meetings import complete, trace
from kg.plans.moments import Moment, as_stated, moment_of
from kg.plans.proof import Explain, Proof, all_of
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.plans.trails import Trail, denial_of, follow
from kg.primitives import Hop
from kg.questions import IsIn, Together, When, WhereIs
from kg.rules import Atom
from kg.wording import phrase

DISJOINT: Final = "places are disjoint unless the story nests them"
CARRIES_WHAT_IS_TOLD: Final = "someone carries just what the story says"


def as_of(scene: Scene, when: When, subject: str, plan: Callable[[int], Plan[Finding]]) -> Plan[Finding]:
    """Run a plan at the moment that a question names."""
    return plan(scene.end) if when == "now" else _as_of(scene, when, subject, plan)


def _as_of(scene: Scene, when: When, subject: str, plan: Callable[[int], Plan[Finding]]) -> Plan[Finding]:
    moment: Moment | None = yield from moment_of(scene, when, subject)
    if moment is None:
        return UNKNOWN
    moment = yield from as_stated(scene, when, subject, moment)
    return moment.backing((yield from plan(moment.at)))


def spot(scene: Scene, trail: Trail, level: str = "any") -> str | None:
    """The link of the chain that answers "where": the nearest place, failing that the nearest container."""
    nearest = None
    for hop in trail.hops:
        # A container that was never moved or placed, such as a drawer, is as good as a place.
        if nearest and level == "any" and hop in (trail.inferred or ()) and not scene.is_person(hop.start):
            return hop.start
        if nearest and level == "any" and hop.start.startswith(f"{hop.stop} "):
            # "The kitchen table" says all that "the kitchen" does.
            return hop.start
        if not hop.turned:
            if level == "container" or scene.sorts.get(hop.stop) == "place":
                return hop.stop
            nearest = hop.stop if nearest is None or scene.is_person(nearest) else nearest
    return None if level == "place" else nearest


def where_is(scene: Scene, question: WhereIs) -> Plan[Finding]:
    """Follow the chain of containers."""

    def plan(at: int) -> Plan[Finding]:
        trail = yield from follow(scene, question.subject, at)
        answer = spot(scene, trail, question.level)
        if not scene.is_place(answer) and not (answer and question.level == "container"):
            trail = yield from complete(scene, trail)
            answer = spot(scene, trail, question.level)
        if trail.clash:
            return conflict(trail.clash)
        ruled = {}
        if scene.rule_count and question.when == "now":
            ruled = yield from placed_by_rule(scene, question.subject)
        if answer is None and len(ruled) == 1:
            return Finding(next(iter(ruled)), "proved", all_of(ruled.values()))
        if answer is None:
            return Finding("unknown", "unknown", trail.prove_all, tuple(trail.options))
        place = answer if scene.is_place(answer) else None
        finding = Finding(answer, "proved", lambda proof: trail.prove(proof, place))
        if ruled and not ruled.keys() <= {*trail.containers}:
            return guessed(finding, "the place that was told holds, though a rule gives another")
        return if_all_is_understood(scene, finding) if scene.is_person(answer) else finding

    return as_of(scene, question.when, question.subject, plan)


def is_in(scene: Scene, question: IsIn) -> Plan[Finding]:
    """Look for the container on the chain; else show that the subject is elsewhere."""
    subject, container = question.subject, question.container

    def plan(at: int) -> Plan[Finding]:
        trail = yield from follow(scene, subject, at)
        finding = yield from within(scene, trail, container, scene.sorts.get(container, question.sort))
        if finding.text == "unknown" and scene.rule_count and question.when == "now":
            ruled = yield from placed_by_rule(scene, subject)
            if container in ruled:
                return Finding("yes", "proved", ruled[container])
        if finding.text == "maybe" and question.could:
            return finding._replace(text="yes", status="proved")
        return finding

    return as_of(scene, question.when, subject, plan)


def within(scene: Scene, trail: Trail, container: str, sort: Sort = "place", depth: int = 0) -> Plan[Finding]:
    """Whether the trail's subject is in the container."""
    if container not in trail.containers and sort != "person" and trail.place(scene) is None:
        trail = yield from complete(scene, trail)
    if trail.clash:
        return conflict(trail.clash)
    if container in trail.containers:
        if scene.reading.either_is_maybe and scene.facts[trail.hops[0].moment].options == (container,) == (
            scene.facts[trail.hops[0].moment].object,
        ):
            return Finding("maybe", "unknown", trail.prove)
        return Finding("yes", "proved", lambda proof: trail.prove(proof, container))
    outer = yield from follow(scene, container, trail.at)
    for around in (container, *outer.containers) if trail.denials or trail.since >= 0 else ():
        if (denial := denial_of(scene, trail, around)) is not None:
            return Finding("no", "proved", _denied(trail, outer, denial))
    if trail.options and trail.place(scene) is None and depth < 2:
        return (yield from _either(scene, trail, container, sort, depth))
    return _elsewhere(scene, trail, outer, sort)


def _elsewhere(scene: Scene, trail: Trail, outer: Trail, sort: Sort) -> Finding:
    """Whether the subject's own chain, which lacks the container, rules it out."""
    container, place, containers = outer.subject, trail.place(scene), trail.containers
    assumption, guess = DISJOINT, ""
    if sort == "place":
        if place is None or place == container or place in outer.containers:
            return UNKNOWN
    elif not trail.hops:
        return UNKNOWN
    elif sort == "person":
        assumption, place = CARRIES_WHAT_IS_TOLD, next(iter(containers), None)
    else:
        merely_there = containers[:1] == [place] and scene.facts[trail.hops[0].moment].action == "be"
        if merely_there and place in (outer.place(scene) or place, *outer.containers):
            if outer.hops or not scene.is_person(trail.subject):
                return UNKNOWN
            guess = f"what holds a person is not in the {place} unless the story says so"
        assumption = "a thing is in one place at a time"

    def explain(proof: Proof) -> None:
        premises = [
            trail.prove(proof, place),
            outer.prove(proof) if assumption not in (DISJOINT, CARRIES_WHAT_IS_TOLD) else None,
        ]
        conclusion = Atom(trail.subject, IN, container, True)
        proof.infer("elsewhere", filter(None, premises), conclusion, given=assumption, guess=guess)

    return Finding("no", "likely" if guess else "proved", explain)


def _denied(trail: Trail, outer: Trail, denial: Hop) -> Explain:
    member, around = denial.start, denial.stop

    def explain(proof: Proof) -> None:
        hops = [hop.start for hop in trail.hops]
        below = trail._replace(hops=trail.hops[: hops.index(member)]) if member in hops else trail
        premises = [below.prove(proof), trail.prove_denial(proof, denial)]
        if around != outer.subject:
            premises.append(outer.prove(proof, around))
        if (member, around) != (trail.subject, outer.subject):
            proof.infer("elsewhere", filter(None, premises), Atom(trail.subject, IN, outer.subject, True))

    return explain


def _either(scene: Scene, trail: Trail, container: str, sort: Sort, depth: int) -> Plan[Finding]:
    """Try each alternative of an open either/or."""
    aboves = yield from gather([follow(scene, option, trail.at) for option in trail.options])
    cases = [
        trail.extended(Hop(trail.top, above.subject, trail.since), _supposing(trail, above.subject), above)
        for above in aboves
    ]
    findings = yield from gather([within(scene, case, container, sort, depth + 1) for case in cases])
    answers = {finding.text for finding in findings}
    if answers in ({"yes"}, {"no"}):

        def explain(proof: Proof) -> None:
            cases = proof.conclusions(
                all_of([trail.prove_options, *[finding.explain for finding in findings]])
            )
            proof.infer("in either case", cases, Atom(trail.subject, IN, container, answers == {"no"}))

        return Finding(findings[0].text, "proved", explain)
    if answers == {"no", "unknown"} and sort == "place":
        guess = "what is named as an alternative to one place is in no other place that the story names"

        def assume(proof: Proof) -> None:
            cases = proof.conclusions(trail.prove_options)
            proof.infer("in either case", cases, Atom(trail.subject, IN, container, True), guess=guess)

        return Finding("no", "likely", assume)
    if answers & {"yes", "maybe"}:
        possible = [
            above.prove for above, finding in zip(aboves, findings, strict=True) if finding.text != "no"
        ]
        return Finding("maybe", "unknown", all_of([trail.prove, trail.prove_options, *possible]))
    return UNKNOWN


def _supposing(trail: Trail, option: str) -> Explain:
    def explain(proof: Proof) -> None:
        case = Atom(trail.top, IN, option)
        proof.infer(
            "one case",
            proof.conclusions(trail.prove_options),
            case,
            words=f"perhaps {phrase(case, proof.scene.sorts)}",
        )

    return explain


def together(scene: Scene, question: Together) -> Plan[Finding]:
    """Look for a common link of the two chains, or for a place of one that the other is not in."""

    def plan(at: int) -> Plan[Finding]:
        one, other = yield from gather(
            [trace(scene, name, at) for name in (question.subject, question.other)]
        )
        for trail, rest in ((one, other), (other, one)):
            if (place := rest.place(scene)) is not None:
                finding = yield from within(scene, trail, place)
                if finding.status != "unknown" and (finding.text != "yes" or trail.place(scene) == place):
                    return finding._replace(explain=all_of([rest.prove, finding.explain]))
        if (one.top, one.since) == (other.top, other.since) and not scene.is_place(one.top):
            return Finding("yes", "proved", all_of([one.prove, other.prove]))
        return UNKNOWN

    return as_of(scene, question.when, question.subject, plan)

"""Who has it? Whose is it?"""

from __future__ import annotations

from itertools import pairwise

from kg.facts import BELONGS_TO, IN
from kg.plans.doubts import if_all_is_understood
from kg.plans.events import windows
from kg.plans.histories import hands
from kg.plans.proof import Proof, all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict
from kg.plans.scene import Scene
from kg.plans.trails import Trail, follow
from kg.plans.whereabouts import CARRIES_WHAT_IS_TOLD, as_of
from kg.primitives import Hit
from kg.questions import AdjacentHolder, Event, WhoHas, WhoOwns
from kg.rules import Atom

SWAPPING = ("swap", "swop", "trade", "exchange", "barter")
"""The verbs of a gift that makes the thing the other's own."""


def who_has(scene: Scene, question: WhoHas) -> Plan[Finding]:
    """The nearest person on the chain of containers."""

    def plan(at: int) -> Plan[Finding]:
        trail = yield from follow(scene, question.subject, at)
        if trail.clash:
            return conflict(trail.clash)
        holder = next(filter(scene.is_person, trail.containers), None)
        if holder is not None:
            return Finding(holder, "proved", lambda proof: trail.prove(proof, holder))
        people = tuple(filter(scene.is_person, trail.options))
        if people or not trail.hops:
            return Finding("unknown", "unknown", trail.prove_all, people)

        placed = scene.facts[trail.hops[0].moment]
        if placed.verb in ("keep", "store") and placed.agent is not None and trail.containers:
            return _kept_by(Finding(placed.agent, "proved"), trail, trail.containers[0])
        for container in trail.containers:
            keeper = yield from who_owns(scene, WhoOwns(container))
            if scene.is_person(keeper.text):
                return _kept_by(keeper, trail, container)

        def explain(proof: Proof) -> None:
            nobody = Atom(trail.subject, IN, "nobody")
            words = f"nobody has {proof.name(trail.subject)}"
            proof.infer("no holder", trail.prove_all(proof), nobody, given=CARRIES_WHAT_IS_TOLD, words=words)

        return if_all_is_understood(scene, Finding("nobody", "proved", explain))

    return as_of(scene, question.when, question.subject, plan)


def _kept_by(keeper: Finding, trail: Trail, container: str) -> Finding:
    """What lies in Ola's shed is, loosely, something that Ola has."""

    def explain(proof: Proof) -> None:
        premises = [trail.prove(proof, container), *proof.conclusions(all_of([keeper.explain]))]
        guess = "people have what is in a place or container of theirs"
        words = f"{proof.name(keeper.text)} has {proof.name(trail.subject)}"
        proof.infer(
            "keeping", filter(None, premises), Atom(trail.subject, IN, keeper.text), guess=guess, words=words
        )

    return Finding(keeper.text, "likely", explain, ("nobody",))


def adjacent_holder(scene: Scene, question: AdjacentHolder) -> Plan[Finding]:
    """Of the people through whose hands the thing went, read off the one next to the holder."""
    for start in windows(scene):
        pairs = pairwise((yield from hands(scene, question.subject, start)))
        passes = [pair[:: -1 if question.side == "before" else 1] for pair in pairs][::-1]
        if passes := [(own, other) for own, other in passes if own.name == question.holder != other.name]:
            break
    if not passes:
        return UNKNOWN
    answer, *others = dict.fromkeys(str(other.name) for _, other in passes)
    return Finding(answer, "proved", citing(*sorted(hit.moment for hit in passes[0])), tuple(others))


def titles(scene: Scene, thing: str, at: int) -> Plan[list[Hit]]:
    """Each time that a thing is said to be somebody's, or becomes theirs in a swap."""
    told, gifts = yield [
        scene.match(event, "object", end=at)
        for event in (Event(thing, BELONGS_TO), Event(thing, IN, actions=("give",)))
    ]
    swaps = [hit for hit in gifts if scene.facts[hit.moment].verb in SWAPPING]
    # In "swapped it for Kit's tent", the tent may be called Kit's after it has changed hands.
    swapped = {scene.facts[hit.moment].sentence for hit in swaps}
    return sorted([hit for hit in told if scene.facts[hit.moment].sentence not in swapped] + swaps)


def who_owns(scene: Scene, question: WhoOwns) -> Plan[Finding]:
    """The latest owner that the story names. Holding a thing is not owning it."""

    def plan(at: int) -> Plan[Finding]:
        for hit in reversed((yield from titles(scene, question.subject, at))):
            fact = scene.facts[hit.moment]
            if fact.options or (hit.name is None and not fact.negated):
                break
            if not fact.negated:
                answer = (
                    str(hit.name) if question.owner is None else "yes" if hit.name == question.owner else "no"
                )
                return Finding(answer, "proved", citing(hit.moment))
            if fact.action == "be":
                return Finding("no", "proved", citing(hit.moment)) if hit.name == question.owner else UNKNOWN
        return UNKNOWN

    return as_of(scene, question.when, question.subject, plan)

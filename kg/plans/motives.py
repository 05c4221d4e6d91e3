"""Why did they do it? Where will they go?"""

from __future__ import annotations

from collections import Counter
from functools import partial

from kg.facts import IN, IS
from kg.plans.events import fitting
from kg.plans.proof import Proof
from kg.plans.running import UNKNOWN, Finding, Plan
from kg.plans.scene import Scene
from kg.primitives import Hit
from kg.questions import Event, WhereNext, Why
from kg.readings import background
from kg.rules import Atom
from kg.wording import retell

_WANTING = ("need", "want", "look for", "search for", "crave")
_NEARBY = 12
"""How many facts from a deed its sentence's other facts are looked for."""


def why(scene: Scene, question: Why) -> Plan[Finding]:
    """The reason that the story gives; else the state or the want that it tells of just before or after."""
    event = question.event
    if question.negated:
        hits = [hit for hit in (yield scene.match(event, "agent")) if scene.facts[hit.moment].negated]
    else:
        hits = yield from fitting(scene, event, "agent")
    if not hits:
        return UNKNOWN
    for hit in reversed(hits):
        if scene.facts[hit.moment].reason:
            return Finding(scene.facts[hit.moment].reason, "proved", partial(_cite_reason, moment=hit.moment))
    moment, fact = hits[-1].moment, scene.facts[hits[-1].moment]
    agent = hits[-1].name or fact.subject
    motive = yield from _motive(scene, agent, moment)
    if motive is None or motive.moment == moment:
        return UNKNOWN

    def explain(proof: Proof) -> None:
        deed = fact.object if fact.action == "go" else fact.subject
        cause = "being" if scene.facts[motive.moment].relation == IS else "wanting the"
        proof.infer(
            "motive",
            proof.cite((motive.moment, moment)),
            Atom(str(motive.name), "leads to", deed),
            guess="what someone does follows from the state that they are in",
            words=f"{proof.name(agent)} did so because of {cause} {motive.name}",
        )

    return Finding(str(motive.name), "likely", explain)


def _cite_reason(proof: Proof, moment: int) -> None:
    """Cite a deed, and the reason that its sentence gives for it."""
    facts, sorts = proof.scene.facts, proof.scene.sorts
    deed = facts[moment]
    causes = [
        index
        for index in range(max(moment - _NEARBY, 0), min(moment + _NEARBY, proof.scene.end))
        if index != moment and facts[index].sentence == deed.sentence and facts[index].object == deed.reason
    ][:1]
    because = f"because {retell(facts[causes[0]], sorts)}" if causes else f"for this reason: {deed.reason}"
    proof.infer(
        "stated reason",
        proof.cite((*causes, moment)),
        Atom(deed.reason, "leads to", deed.object if deed.action == "go" else deed.subject),
        words=f"{retell(deed, sorts)} {because}",
    )


def _motive(scene: Scene, agent: str, moment: int) -> Plan[Hit | None]:
    """The state or want that an errand began with, or that the next sentence gives for it."""
    state = yield from _latest_state(scene, agent, moment)
    wanting = [name for name in scene.timeline.outline.relations if name.startswith(_WANTING)]
    found: list[list[Hit]] = yield [scene.match(Event(agent, name), "object") for name in wanting]
    wants = [hit for hits in found for hit in hits if _is_wanted(scene, hit)]
    earlier = [hit for hit in (state, *wants) if hit is not None and hit.moment < moment]
    if earlier:
        # A state accounts for one errand: going somewhere, and what is done there.
        moves = yield scene.match(_going(agent), start=max(earlier).moment, end=moment + 1, among="placings")
        if len(moves) <= 1:
            return max(earlier)
    states = yield scene.match(Event(subject=agent, relation=IS), "object", start=moment)
    known = [hit for hit in states if hit.name in background("motives")["states"]]
    for hit in sorted(hit for hit in (*known, *wants) if hit.moment > moment)[:1]:
        moves = yield scene.match(Event(agent=agent), start=moment + 1, end=hit.moment + 1, among="placings")
        told, deed = scene.facts[hit.moment], scene.facts[moment]
        if not moves and not told.negated and told.sentence - deed.sentence <= 1:
            later = yield scene.match(_going(agent), start=hit.moment, among="placings", pick="first")
            return None if later else hit
    return None


def where_next(scene: Scene, question: WhereNext) -> Plan[Finding]:
    """Where others in the same state went; else where the background defaults say."""
    subject = question.subject
    state = yield from _latest_state(scene, subject, scene.end)
    if state is None:
        return UNKNOWN
    alike: list[Hit] = yield scene.match(Event(relation=IS, object=state.name))
    alike = [hit for hit in alike if not scene.facts[hit.moment].negated]
    moves = yield [
        scene.match(_going(str(hit.name)), "object", hit.moment, among="placings", pick="first")
        for hit in alike
    ]
    examples = [(hit, went[0]) for hit, went in zip(alike, moves, strict=True) if went and went[0].name]
    if any(hit.moment == state.moment for hit, _ in examples):
        return UNKNOWN
    ranked = [place for place, _ in Counter(went.name for _, went in reversed(examples)).most_common()]
    answer = ranked[0] if ranked else background("motives")["destinations"].get(state.name)
    if answer is None:
        return UNKNOWN

    def explain(proof: Proof) -> None:
        evidence = [
            moment for hit, went in examples if went.name == answer for moment in (hit.moment, went.moment)
        ]
        habit = proof.infer(
            "induction" if evidence else "default",
            proof.cite(evidence[-2:]),
            Atom(str(state.name), "leads to", answer),
            guess="people in the same state do the same" if evidence else "what people usually do",
            words=f"someone who is {state.name} goes to the {answer}",
        )
        words = f"{proof.name(subject)} will go to the {answer}"
        proof.infer(
            "motive", (proof.stated(state.moment), habit), Atom(subject, "will go to", answer), words=words
        )

    return Finding(answer, "likely", explain, tuple(ranked[1:]))


def _is_wanted(scene: Scene, hit: Hit) -> bool:
    """Whether a want is for a thing: wanting to go somewhere is no reason for going there."""
    known = hit.name is not None and not scene.facts[hit.moment].negated
    return known and not scene.is_place(hit.name) and hit.name != scene.facts[hit.moment].subject


def _going(agent: str) -> Event:
    return Event(subject=agent, relation=IN, actions=("go",))


def _latest_state(scene: Scene, agent: str, end: int) -> Plan[Hit | None]:
    """The agent's latest adjective that still holds: a known state, else any that is no lasting trait."""
    hits: list[Hit] = yield scene.match(Event(subject=agent, relation=IS), "object", end=end)
    latest = {hit.name: hit for hit in hits}
    holding = sorted(hit for hit in latest.values() if not scene.facts[hit.moment].negated)
    known = [hit for hit in holding if hit.name in background("motives")["states"]]
    candidates = known or [hit for hit in holding if hit.name not in background("motives")["traits"]]
    return candidates[-1] if candidates else None

"""Did it happen? The ways in which a story can tell that it did not."""

from itertools import product

from kg.compounds import (
    Among,
    Assuming,
    Exists,
    Opposite,
)
from kg.facts import IN
from kg.language.asking.event_patterns import event_of
from kg.language.asking.referents import name
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.questions import (
    Event,
    Happened,
    Question,
    Thwarted,
    WhoHas,
)


def signs_against(scene: Scene, frame: Frame) -> list[Question]:
    """What the story may tell of an event that did not happen, if not in the question's words."""
    clause = frame.clause
    doers = scene.resolved.get(frame.agent, []) if frame.agent is not None else []
    clauses = (clause, *clause.complements)
    used = dict(scene.resolved)
    others = [name for one in clauses for phrase in one.phrases() for name in resolve(scene, phrase)]
    # Looking a phrase up here does not take account of it.
    scene.resolved = used
    signs: list[Question] = []
    for doer, other in product(doers[:1], dict.fromkeys(others)):
        if other != doer and scene.sort(other) == "thing":
            signs.append(Thwarted(Event(other, agent=doer)))
        if other != doer and scene.sort(other) is not None:
            signs.append(Thwarted(Event(doer, IN, other, actions=("go",))))
    if frame.theme is not None and frame.kind in ("give", "lend", "sell", "go", "lead", "carry"):
        signs += _left_alone(scene, scene.resolved.get(frame.theme, []))
    returns = clause.verb == "return" or "back" in clause.particles
    if doers and frame.kind == "give" and returns and frame.theme is not None:
        kept = Exists(Among(WhoHas(name(scene, frame.theme)), (doers[0],)))
        signs.append(Assuming(Opposite(kept), "whoever still has it has not given it back"))
    if doers and frame.kind in ("give", "lend", "sell", "buy") and frame.theme is not None:
        used = dict(scene.resolved)
        signs += _done_otherwise(scene, event_of(scene, clause)[0])
        scene.resolved = used
    return signs


def _left_alone(scene: Scene, things: list[str]) -> list[Question]:
    """What was "kept", or "stayed" somewhere, and never moved was not sold or taken away."""
    told = [fact for fact in scene.lately() if fact.subject in things[:1] and fact.relation == IN]
    if (
        not told
        or told[-1].verb not in ("keep", "stay", "remain")
        or any(fact.action != "be" for fact in told)
    ):
        return []
    kept = Happened(Event(things[0], IN, verb=told[-1].verb, exact=True))
    return [Assuming(Opposite(kept), "what stayed or was kept did not move")]


def _done_otherwise(scene: Scene, event: Event) -> list[Question]:
    """Ola did not sell it to Kit, if she sold it to Una or he had it from somebody else."""
    giver, taker = event.source or event.agent, event.object
    moves = [
        fact
        for fact in scene.lately()
        if fact[:2] == (event.subject, IN) and fact.action in ("give", "sell") and not fact.negated
    ]
    may_be_so = any(
        fact.object == taker and (giver is None or fact.source in (None, giver)) for fact in moves
    )
    told = next((fact for fact in moves if giver in (None, fact.source) or fact.object == taker), None)
    if may_be_so or told is None or taker is None or taker not in scene.cast:
        return []
    other = Happened(Event(event.subject, IN, told.object, actions=(told.action,)))
    return [Assuming(Opposite(other), "the story tells of each time that it changed hands")]

"""Asking an engine what the rules yield."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kg.facts import IN, IS_A, WITH
from kg.plans.meetings import trace_all
from kg.plans.proof import Explain, Proof
from kg.plans.running import Plan
from kg.plans.scene import Scene
from kg.plans.trails import Trail
from kg.primitives import Consequences, Derive
from kg.program import Program, Triple
from kg.rules import Atom, Rule


class Premises(NamedTuple):
    """A scene's rules, and the triples that they may use beside its timeless facts."""

    scene: Scene
    program: Program
    given: tuple[Triple, ...]
    explains: dict[Triple, Explain]

    def derive(self, subject: str | None, relation: str, object: str | None) -> Derive:
        """The request for a pattern; None is a variable."""
        return Derive(
            self.scene.timeline, self.program, self.given, self.scene.end, subject, relation, object
        )

    def prove(self, proof: Proof, found: Consequences, pair: tuple[str, str]) -> Atom:
        """Write out the derivation of one of an engine's results."""
        return proof.derived(found.reason, found.pairs[pair], self.explains)

    def proof_of(self, found: Consequences, *pairs: tuple[str, str]) -> Explain:
        """The same, for when it is asked for."""
        return lambda proof: [self.prove(proof, found, pair) for pair in pairs]


def premises(scene: Scene, generic: str | None = None, extra: Sequence[Rule] = ()) -> Plan[Premises]:
    """Prepare a scene's rules. `generic` is a kind that stands for any one of its members."""
    key = (Premises, generic, len(extra))
    if key in scene.shared:
        shared: Premises = scene.shared[key]
        return shared
    reading, extra = scene.reading, tuple(extra)
    if extra not in scene.programs:
        rules = [*scene.story.rules[: scene.rule_count], *extra]
        scene.programs[extra] = Program(rules, reading.contraposition, reading.anyone_is_anything)
    program = scene.programs[extra]
    kinds = {object_ for _, relation, object_ in program.conditions if relation == IS_A}
    given: list[Triple] = [] if generic is None else [(generic, IS_A, generic)]
    if "thing" in kinds:
        given += [(name, IS_A, "thing") for name in scene.sorts]
    if "person" in kinds:
        given += [(name, IS_A, "person") for name in scene.sorts if scene.is_person(name)]
    if all(relation != IN for _, relation, _ in program.conditions):
        scene.shared[key] = prepared = Premises(scene, program, tuple(given), {})
        return prepared
    # These come from an engine, so they are not kept where the other engine's plans would find them.
    explains = containment((yield from everything_located(scene)))
    return Premises(scene, program, (*given, *explains), explains)


def placed_by_rule(scene: Scene, subject: str) -> Plan[dict[str, Explain]]:
    """Where the rules put something at the end of the scene, with the proofs."""
    if not any(rule.head.relation == IN for rule in scene.story.rules[: scene.rule_count]):
        return {}
    known = yield from premises(scene)
    found: Consequences = yield known.derive(subject, IN, None)
    return {
        pair[1]: known.proof_of(found, pair)
        for pair in sorted(found.pairs)
        if found.reason(found.pairs[pair]).clause is not None
    }


def everything_located(scene: Scene) -> Plan[list[Trail]]:
    """The chain of containers of every entity at the end of the scene."""
    if IN not in scene.timeline.outline.relations and WITH not in scene.timeline.outline.relations:
        return []
    return (yield from trace_all(scene, [(name, scene.end) for name in scene.sorts]))


def containment(trails: list[Trail]) -> dict[Triple, Explain]:
    """Each `x in y` that the trails show, with its proof."""
    return {
        (trail.subject, IN, container): partial(trail.prove, container=container)
        for trail in trails
        if not trail.clash
        for container in trail.containers
    }

"""Triple patterns: queries with variables, all that can be inferred, and the state at the end."""

from functools import partial

from kg.facts import IN, WITH
from kg.plans.deduction import Premises, containment, everything_located, premises
from kg.plans.meetings import trace
from kg.plans.proof import Explain
from kg.plans.running import Plan, gather
from kg.plans.scene import Scene
from kg.plans.whereabouts import spot
from kg.primitives import Consequences
from kg.program import Triple, signed, stated_as, to_atom
from kg.relations import COMPASS, PICTURE, is_comparison
from kg.rules import Atom, Rule, inverse, transitive


def query(
    scene: Scene, subject: str | None, relation: str | None, object: str | None
) -> Plan[dict[Triple, Explain]]:
    """The triples that fit a pattern, stated or not, each with its proof. None is a variable."""
    known = yield from query_premises(scene)
    relations = [relation] if relation is not None else _relations(known)
    found: list[Consequences] = yield [known.derive(subject, name, object) for name in relations]
    results: dict[Triple, Explain] = {
        (pair[0], name, pair[1]): partial(known.prove, found=consequences, pair=pair)
        for name, consequences in zip(relations, found, strict=True)
        for pair in sorted(consequences.pairs)
    }
    if IN in relations:
        if subject is None:
            trails = yield from everything_located(scene)
        else:
            trails = [(yield from trace(scene, subject, scene.end))]
        results |= {triple: why for triple, why in containment(trails).items() if object in (None, triple[2])}
    return results


def inferred(scene: Scene) -> Plan[list[Atom]]:
    """All that follows by the rules, or from containment at the end, and was not stated."""
    known = yield from query_premises(scene)
    denied = [name for name in known.program.heads if name == signed(stated_as(name)[0], True)]
    found = yield from gather([query(scene, None, name, None) for name in (*_relations(known), *denied)])
    stated = {
        Atom(fact.subject, fact.relation, fact.object, fact.negated) for fact in scene.facts[: scene.end]
    }
    return [atom for triples in found for triple in triples if (atom := to_atom(triple)) not in stated]


def state(scene: Scene) -> Plan[list[Atom]]:
    """Where everything is at the end of the scene: `x in` its own container, and `x at` its place."""
    atoms = []
    for trail in (yield from everything_located(scene)):
        for relation, level in ((IN, "container"), ("at", "place")):
            if not trail.clash and (answer := spot(scene, trail, level)) is not None:
                atoms.append(Atom(trail.subject, relation, answer))
    return atoms


def query_premises(scene: Scene) -> Plan[Premises]:
    """The story's rules, and those that give directions and comparisons their meaning."""
    if "built-in rules" not in scene.shared:
        relations = scene.timeline.outline.relations if scene.sorts else {}
        rules: list[Rule] = [transitive(name) for name in relations if is_comparison(name)]
        for words in (COMPASS, PICTURE):
            names = list(words)
            for one, other in zip(names[:4], names[4:], strict=True):
                if one in relations or other in relations:
                    rules += [transitive(one), *inverse(one, other)]
        scene.shared["built-in rules"] = rules
    return premises(scene, extra=scene.shared["built-in rules"])


def _relations(known: Premises) -> list[str]:
    concluded = [name for name in known.program.heads if stated_as(name) == (name, False)]
    return [
        *dict.fromkeys(
            IN if name == WITH else name for name in (*known.scene.timeline.outline.relations, *concluded)
        )
    ]

"""Is it bigger? Which is the biggest?"""

from __future__ import annotations

from kg.plans.orders import Order, exceeds, path_to, rank, scale
from kg.plans.proof import Explain
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hop, Tree, Walk
from kg.questions import Compare, Event, Extreme
from kg.wording import listed


def compare(scene: Scene, question: Compare) -> Plan[Finding]:
    """Walk down the scale from each of the two."""
    verdict, explain = yield from rank(scene, scale(question.relation), question.subject, question.other)
    if question.choose is None or verdict == "conflict":
        return exceeds(verdict, explain)
    if verdict not in (">", "<"):
        return UNKNOWN
    first_wins = (verdict == ">") == (question.choose == "more")
    return Finding(question.subject if first_wins else question.other, "proved", explain)


def extreme(scene: Scene, question: Extreme) -> Plan[Finding]:
    """Find the one from which a walk along the scale reaches all the others."""
    order, field = scale(question.relation), list(question.among)
    candidates = field
    if not field:
        highs, lows = yield [
            scene.match(Event(relation=question.relation), role) for role in ("subject", "object")
        ]
        field = [*dict.fromkeys(hit.name for hit in highs + lows if hit.name)]
        beaten = {
            hit.name for hit in (highs if question.least else lows) if not scene.facts[hit.moment].negated
        }
        candidates = [name for name in field if name not in beaten]
        if len(candidates) > 1:
            return UNKNOWN
        candidates = candidates or field[:1]
    for candidate in candidates:
        beyond, behind = yield from gather(
            [_beyond(scene, order, candidate, up) for up in (question.least, not question.least)]
        )
        for name in sorted(beyond.keys() & behind.keys()):
            return conflict(_proving(order, [beyond[name], behind[name]]))
        if len(field) > 1 and all(name in beyond for name in field if name != candidate):
            paths = [beyond[name] for name in field if name != candidate]
            return Finding(candidate, "proved", _proving(order, paths), exhaustive=not question.among)
    return UNKNOWN


def all_beyond(scene: Scene, comparison: str, name: str, upwards: bool) -> Plan[Finding]:
    """Everything that is above, or below, one entity on a scale."""
    order = scale(comparison)
    paths = yield from _beyond(scene, order, name, upwards)
    return Finding(listed(paths), "proved", _proving(order, list(paths.values()))) if paths else UNKNOWN


def _beyond(scene: Scene, order: Order, start: str, upwards: bool) -> Plan[dict[str, list[Hop]]]:
    """Each entity strictly above or below `start`, with the downhill walk between the two."""

    def uphill(relation: str, negated: bool) -> int:
        return {FORWARD: BACKWARD, BACKWARD: FORWARD}.get(order.links(relation, negated), 0)

    tree: Tree = yield Walk(scene.timeline, start, uphill if upwards else order.links, scene.end)
    paths = {name: path_to(tree, name) or [] for name in tree}
    if upwards:
        paths = {
            name: [Hop(hop.stop, hop.start, hop.moment) for hop in path[::-1]] for name, path in paths.items()
        }
    return {name: path for name, path in paths.items() if order.descends(scene, path)}


def _proving(order: Order, paths: list[list[Hop]]) -> Explain:
    return lambda proof: [order.prove(proof, path) for path in paths]

"""Is it bigger? Which is the biggest, or the second biggest? What is the whole order?"""

from __future__ import annotations

from itertools import pairwise

from kg.plans.orders import Order, exceeds, order_of, path_to, rank
from kg.plans.proof import Explain
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hit, Hop, Tree, Walk
from kg.questions import Beyond, Compare, Event, Extreme, Ranking
from kg.wording import listed, ordinal

Paths = dict[str, list[Hop]]
"""Entities, each with a downhill walk between it and one other."""

_MOST_RANKED = 200


def compare(scene: Scene, question: Compare) -> Plan[Finding]:
    """Walk down the scale from each of the two."""
    order, flipped = order_of(question.relation)
    pair = (question.other, question.subject) if flipped else (question.subject, question.other)
    verdict, explain = yield from rank(scene, order, *pair)
    if question.choose is None or verdict == "conflict":
        return exceeds(verdict, explain)
    if verdict not in (">", "<"):
        return UNKNOWN
    first_wins = (verdict == ">") == (question.choose == "more")
    return Finding(question.subject if first_wins else question.other, "proved", explain)


def extreme(scene: Scene, question: Extreme) -> Plan[Finding]:
    """Find the one that has just so many on one side of it, and all the others on the other."""
    order, flipped = order_of(question.relation)
    least = question.least != flipped
    field, outdone = yield from _field(scene, order, least)
    field = list(question.among) or field
    skip = question.skip if question.skip is not None else len(field) // 2 if len(field) % 2 else -1
    candidates = field if skip or question.among else [name for name in field if name not in outdone]
    for candidate in (candidates or field[:1])[:_MOST_RANKED] if len(field) > 1 else ():
        behind, ahead = yield from gather([_beyond(scene, order, candidate, up) for up in (least, not least)])
        for name in sorted(behind.keys() & ahead.keys()):
            return conflict(_proving(order, [behind[name], ahead[name]]))
        paths = [(behind | ahead).get(name) for name in field if name != candidate]
        if all(paths) and len(ahead.keys() & field) == skip:
            explain = _proving(order, [path for path in paths if path])
            return Finding(candidate, "proved", explain, exhaustive=not question.among)
    return UNKNOWN


def ranking(scene: Scene, question: Ranking) -> Plan[Finding]:
    """Sort by how many each one exceeds. That is an order only if no two are level or unranked."""
    order, flipped = order_of(question.relation)
    least = question.least != flipped
    field, _ = yield from _field(scene, order, least)
    if not 1 < len(field) <= _MOST_RANKED:
        return UNKNOWN
    below = dict(
        zip(field, (yield from gather([_beyond(scene, order, n, least) for n in field])), strict=True)
    )
    field.sort(key=lambda name: -len(below[name]))
    links = [below[name].get(following) for name, following in pairwise(field)]
    if not all(links) or below[field[-1]] or question.subject not in (None, *field):
        return UNKNOWN
    text = listed(field) if question.subject is None else ordinal(field.index(question.subject) + 1)
    return Finding(text, "proved", _proving(order, [link for link in links if link]), exhaustive=True)


def beyond(scene: Scene, question: Beyond) -> Plan[Finding]:
    """Everything that is above, or below, one entity on a scale; or the nearest of those."""
    order, flipped = order_of(question.relation)
    upwards = question.less == flipped
    paths = yield from _beyond(scene, order, question.other, upwards)
    if question.nearest and len(paths) <= _MOST_RANKED:
        further = yield from gather([_beyond(scene, order, name, upwards) for name in paths])
        paths = {name: path for name, path in paths.items() if all(name not in rest for rest in further)}
        if len(paths) > 1:
            return UNKNOWN
    if paths:
        return Finding(listed(paths), "proved", _proving(order, list(paths.values())), exhaustive=True)
    top = yield from extreme(scene, Extreme(question.relation, question.less))
    nobody = "nobody" if scene.is_person(question.other) else "nothing"
    return top._replace(text=nobody) if top.text == question.other else UNKNOWN


def all_beyond(scene: Scene, comparison: str, name: str, upwards: bool) -> Plan[Finding]:
    """`Beyond`, for a comparison that is asked as a `Neighbour`."""
    return beyond(scene, Beyond(comparison, name, not upwards))


def _field(scene: Scene, order: Order, least: bool) -> Plan[tuple[list[str], set[str | None]]]:
    """All on the scale, and those that one fact keeps from being the most (or the least)."""
    relations = [name for name in scene.timeline.outline.relations if order.links(name, False)]
    found: list[list[Hit]] = yield [
        scene.match(Event(relation=name), role) for name in relations for role in ("subject", "object")
    ]
    outdone = set()
    for index, hits in enumerate(found):
        for hit in hits:
            fact = scene.facts[hit.moment]
            is_lower = (order.links(fact.relation, fact.negated) == FORWARD) == bool(index % 2)
            if order.is_strict(fact.relation, fact.negated) and is_lower != least:
                outdone.add(hit.name)
    return [*dict.fromkeys(hit.name for hits in found for hit in hits if hit.name)], outdone


def _beyond(scene: Scene, order: Order, start: str, upwards: bool) -> Plan[Paths]:
    """Each entity strictly above or below `start`, with the downhill walk between the two."""

    def uphill(relation: str, negated: bool) -> int:
        ways = order.links(relation, negated)
        return {FORWARD: BACKWARD, BACKWARD: FORWARD}.get(ways, ways)

    tree: Tree = yield Walk(scene.timeline, start, uphill if upwards else order.links, scene.end)
    paths = {name: path_to(tree, name) or [] for name in tree}
    if upwards:
        paths = {
            name: [Hop(hop.stop, hop.start, hop.moment) for hop in path[::-1]] for name, path in paths.items()
        }
    return {name: path for name, path in paths.items() if order.descends(scene, path)}


def _proving(order: Order, paths: list[list[Hop]]) -> Explain:
    return lambda proof: [order.prove(proof, path) for path in paths]

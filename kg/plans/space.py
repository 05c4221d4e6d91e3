"""Directions, positions and routes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Final

from kg.plans.comparisons import all_beyond
from kg.plans.orders import AXES, Verdict, exceeds, path_to, rank
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hit, Hop, Layout, Links, Offset, Tree, Walk, any_direction
from kg.questions import Bearing, Between, Directions, Event, LiesToward, Neighbour
from kg.relations import COMPASS, DIRECTIONS, OVERLAP, PICTURE
from kg.rules import Atom
from kg.wording import listed

Step = tuple[int, int]

_COMPASS_WORDS: Final = {step: name.removesuffix(" of") for name, step in COMPASS.items()}
_PICTURE_WORDS: Final = {step: name.removesuffix(" of") for name, step in PICTURE.items()}
_MOVES: Final = _PICTURE_WORDS | {(0, 1): "up", (0, -1): "down"}
_WHOLE_MAP: Final = 200
"""In a story of more facts, only the map around a walk is searched for loops that do not close."""
_SIGNS: Final = {">": 1, "=": 0, "<": -1}
_FLIPPED: Final[dict[Verdict, Verdict]] = {">": "<", "<": ">", ">=": "<=", "<=": ">="}


def lies_toward(scene: Scene, question: LiesToward) -> Plan[Finding]:
    """Test each axis that the direction names."""
    step = DIRECTIONS[question.direction]
    axes = [axis for axis in (0, 1) if step[axis] or not any(step)]
    ranks = yield from _rank_on_axes(scene, question.subject, question.other, axes)
    findings = []
    for axis, (verdict, explain) in zip(axes, ranks, strict=True):
        if not step[axis] and verdict in _SIGNS:
            findings.append(Finding("yes" if verdict == "=" else "no", "proved", explain))
        else:
            findings.append(exceeds(_FLIPPED.get(verdict, verdict) if step[axis] < 0 else verdict, explain))
    for finding in findings:
        if finding.status == "conflict" or finding.text == "no":
            return finding
    if UNKNOWN not in findings:
        return Finding("yes", "proved", all_of([finding.explain for finding in findings]))
    hits: list[Hit] = yield scene.match(Event(question.subject, question.direction, question.other))
    return next(
        (Finding("no", "proved", citing(h.moment)) for h in hits if scene.facts[h.moment].negated), UNKNOWN
    )


def bearing(scene: Scene, question: Bearing) -> Plan[Finding]:
    """Rank the two on both axes, and name the result."""
    ranks = yield from _rank_on_axes(scene, question.subject, question.other, (0, 1))
    for verdict, explain in ranks:
        if verdict == "conflict":
            return conflict(explain)
    (east, across), (north, along) = ranks
    if east not in _SIGNS or north not in _SIGNS or question.subject not in scene.sorts:
        return UNKNOWN
    step = (_SIGNS[east], _SIGNS[north])
    words = question.words or ("picture" if scene.timeline.outline.relations.keys() & PICTURE else "compass")
    text = (_PICTURE_WORDS if words == "picture" else _COMPASS_WORDS).get(step, "overlap")
    return Finding(text, "proved", across if across is along else all_of([across, along]))


def _rank_on_axes(
    scene: Scene, one: str, other: str, axes: Sequence[int]
) -> Plan[list[tuple[Verdict, Explain]]]:
    """By offset where the distances are known, else by order along each axis."""
    if one != other and (scene.reading.unit_steps or scene.timeline.outline.has_amounts):
        most_hops = scene.end
        if scene.end > _WHOLE_MAP:
            way = path_to((yield Walk(scene.timeline, other, any_direction, scene.end, one)), one)
            most_hops = len(way or ()) + 2
        layout: Layout = yield Offset(scene.timeline, other, scene.end, most_hops)
        path = path_to(layout.tree, one)
        if path and is_measured(scene, [hop.moment for hop in path]):
            for moment in layout.clashes:
                loop = loop_through(scene, layout, moment)
                if is_measured(scene, loop) and any(hop.moment in loop for hop in path):
                    return [("conflict", citing(*loop))] * len(axes)
            explain, position = _adding_up(path, layout), layout.positions[one]
            return [
                (">" if position[axis] > 0 else "<" if position[axis] < 0 else "=", explain) for axis in axes
            ]
    return (yield from gather([rank(scene, AXES[axis], one, other) for axis in axes]))


def is_measured(scene: Scene, moments: list[int]) -> bool:
    """Whether each of these directions has a known distance."""
    facts = scene.facts
    return scene.reading.unit_steps or all(
        facts[m].amount is not None or facts[m].relation == OVERLAP for m in moments
    )


def loop_through(scene: Scene, layout: Layout, moment: int) -> list[int]:
    """The loop of directions that one more fact closes in a layout's tree."""
    fact = scene.facts[moment]
    one, other = (
        {hop.moment for hop in path_to(layout.tree, end or "") or ()} for end in (fact.subject, fact.object)
    )
    return sorted((one ^ other) | {moment})


def _adding_up(path: list[Hop], layout: Layout) -> Explain:
    def explain(proof: Proof) -> None:
        origin, so_far = path[0].start, proof.stated(path[0].moment)
        given = "each direction is one step" if proof.scene.reading.unit_steps else ""
        for hop in path[1:]:
            east, north = layout.positions[hop.stop]
            words = f"{proof.name(hop.stop)} is at ({east}, {north}) from {proof.name(origin)}"
            conclusion = Atom(hop.stop, f"at ({east}, {north}) from", origin)
            before = layout.positions[hop.start]
            moves = (before, (east - before[0], north - before[1]))
            premises = (so_far, proof.stated(hop.moment))
            so_far = proof.infer("offset", premises, conclusion, given=given, words=words, moves=moves)

    return explain


def neighbour(scene: Scene, question: Neighbour) -> Plan[Finding]:
    """Walk in a straight line. The first stop answers, and the farther ones are alternatives."""
    if question.relation not in DIRECTIONS:
        return (yield from all_beyond(scene, question.relation, question.other, not question.converse))
    east, north = DIRECTIONS[question.relation]
    step = (-east, -north) if question.converse else (east, north)
    tree: Tree = yield Walk(scene.timeline, question.other, _straight(step), scene.end)
    if not tree:
        return UNKNOWN
    answer, *farther = tree
    if (clash := (yield from _opposed(scene, [tree[answer]]))) is not None:
        return clash
    return Finding(answer, "proved", citing(tree[answer].moment), tuple(farther))


def between(scene: Scene, question: Between) -> Plan[Finding]:
    """The stops on a straight walk from one to the other."""
    lines = [
        Walk(scene.timeline, question.subject, _straight(step), scene.end, question.other) for step in _MOVES
    ]
    for tree in (yield [*lines]):
        if (path := path_to(tree, question.other)) and len(path) > 1:
            return Finding(
                listed(hop.stop for hop in path[:-1]), "proved", citing(*[hop.moment for hop in path])
            )
    return UNKNOWN


def directions(scene: Scene, question: Directions) -> Plan[Finding]:
    """A shortest walk along stated links, from each stop to the next."""
    legs = [(start, goal) for start, goal in pairwise(question.stops) if start != goal]
    trees = yield [Walk(scene.timeline, start, any_direction, scene.end, goal) for start, goal in legs]
    paths = [path_to(tree, goal) for tree, (_, goal) in zip(trees, legs, strict=True)]
    if not paths or None in paths:
        return UNKNOWN
    route = [hop for path in paths for hop in path or ()]
    if (clash := (yield from _opposed(scene, route))) is not None:
        return clash
    moves = [
        (_COMPASS_WORDS if scene.facts[hop.moment].relation in COMPASS else _MOVES).get(_step(scene, hop), "")
        for hop in route
    ]
    text = listed(filter(None, moves))

    def explain(proof: Proof) -> None:
        start, goal = route[0].start, route[-1].stop
        words = f"from {proof.name(start)} to {proof.name(goal)}, go {text.replace(',', ', ')}"
        proof.infer(
            "route", proof.cite(hop.moment for hop in route), Atom(start, "leads to", goal), words=words
        )

    return Finding(text, "proved", explain)


@cache
def _straight(step: Step) -> Links:
    """The links that move a walk one way."""
    ways = {
        name: BACKWARD * (own == step) | FORWARD * (own == (-step[0], -step[1]))
        for name, own in DIRECTIONS.items()
    }
    return lambda relation, negated: 0 if negated else ways.get(relation, 0)


def _step(scene: Scene, hop: Hop) -> Step:
    east, north = DIRECTIONS.get(scene.facts[hop.moment].relation, (0, 0))
    return (east, north) if hop.turned else (-east, -north)


def _opposed(scene: Scene, hops: list[Hop]) -> Plan[Finding | None]:
    """A conflict, if the story gives the two ends of some hop another direction too."""
    for hop in hops if scene.timeline.outline.has_repeated_pairs else ():
        ahead, back = yield [scene.match(Event(one, None, other)) for one, other in (hop[:2], hop[1::-1])]
        for hit, turned in (*[(hit, False) for hit in ahead], *[(hit, True) for hit in back]):
            fact = scene.facts[hit.moment]
            same = _step(scene, Hop(hop.start, hop.stop, hit.moment, turned)) == _step(scene, hop)
            if fact.relation in DIRECTIONS and not fact.options and same == fact.negated:
                return conflict(citing(*sorted((hit.moment, hop.moment))))
    return None

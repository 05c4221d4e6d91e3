"""Orders along one scale or axis, by walking downhill."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from kg.plans.proof import Explain, Proof, all_of
from kg.plans.running import UNKNOWN, Finding, Plan, conflict
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hop, Links, Tree, Walk
from kg.relations import DIRECTIONS, SAME_COLUMN, SAME_ROW
from kg.rules import Atom

Verdict = Literal[">", ">=", "=", "<=", "<", "conflict", "unknown"]


class Order(NamedTuple):
    """A way of ranking entities.

    Attributes:
        links: The ways that go downhill or stay level.
        is_strict: Whether a fact of this relation, negated or not, really goes downhill.
        above, level: The relations that a proof concludes.
    """

    links: Links
    is_strict: Callable[[str, bool], bool]
    above: str
    level: str

    def descends(self, scene: Scene, path: list[Hop]) -> bool:
        """Whether some hop of the walk is strict."""
        return any(
            self.is_strict(fact.relation, fact.negated) for fact in (scene.facts[hop.moment] for hop in path)
        )

    def prove(self, proof: Proof, path: list[Hop]) -> None:
        """Chain the hops of a walk together."""
        so_far, strict = None, False
        for hop in path:
            told = proof.stated(hop.moment)
            strict = strict or self.is_strict(told.relation, told.negated)
            conclusion = Atom(path[0].start, self.above if strict else self.level, hop.stop)
            so_far = told if so_far is None else proof.infer("transitivity", (so_far, told), conclusion)


@lru_cache(maxsize=256)
def scale(comparison: str) -> Order:
    """The order of one comparison. "Not taller than" is a level link, read from the other end."""

    def links(relation: str, negated: bool) -> int:
        return 0 if relation != comparison else BACKWARD if negated else FORWARD

    return Order(links, lambda _, negated: not negated, comparison, f"no less {comparison}")


def _axis(index: int, aligned: str, above: str) -> Order:
    ways = {name: (FORWARD | BACKWARD, FORWARD, BACKWARD)[step[index]] for name, step in DIRECTIONS.items()}
    ways[aligned] = FORWARD | BACKWARD
    return Order(
        lambda relation, negated: 0 if negated else ways.get(relation, 0),
        lambda relation, _: ways.get(relation) != FORWARD | BACKWARD,
        above,
        aligned,
    )


AXES: Final = (
    _axis(0, SAME_COLUMN, "farther east or right than"),
    _axis(1, SAME_ROW, "farther north or up than"),
)


def order_of(relation: str) -> tuple[Order, bool]:
    """The order for a comparison or for one of the four main directions, and whether that runs against it."""
    if relation not in DIRECTIONS:
        return scale(relation), False
    east, north = DIRECTIONS[relation]
    return AXES[not east], (east or north) < 0


def path_to(tree: Tree, goal: str) -> list[Hop] | None:
    """The walk from a tree's start to the goal, if that was reached."""
    path: list[Hop] = []
    name = goal
    while name in tree and not (path and name == goal):
        path.append(tree[name])
        name = path[-1].start
    return path[::-1] or None


def rank(scene: Scene, order: Order, one: str, other: str) -> Plan[tuple[Verdict, Explain]]:
    """How `one` stands to `other`, with the proof."""
    if one == other:
        return "=", all_of(())
    trees = yield [
        Walk(scene.timeline, start, order.links, scene.end, goal)
        for start, goal in ((one, other), (other, one))
    ]
    down, up = path_to(trees[0], other), path_to(trees[1], one)
    strict = order.descends(scene, (down or []) + (up or []))
    verdict: Verdict = "unknown"
    if down and up:
        verdict = "conflict" if strict else "="
    elif down or up:
        verdict = (">" if strict else ">=") if down else ("<" if strict else "<=")
    return verdict, lambda proof: [order.prove(proof, path) for path in (down, up) if path]


def exceeds(verdict: Verdict, explain: Explain) -> Finding:
    """The answer to "is one above the other?"."""
    if verdict == "conflict":
        return conflict(explain)
    return (
        UNKNOWN
        if verdict in (">=", "unknown")
        else Finding("yes" if verdict == ">" else "no", "proved", explain)
    )

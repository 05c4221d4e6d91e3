"""Puzzles of things laid out in a plane or along a scale: neighbours, routes, positions, space and size."""

from collections.abc import Callable, Iterator
from itertools import product

from kg.corpora.generator.script import Asker, Draft, Query, yes_or_no

Step = tuple[int, int]
"""A displacement, as (east, north)."""

_COMPASS = {(0, 1): "north", (1, 0): "east", (0, -1): "south", (-1, 0): "west"}
_SIDES = {(0, 1): "above", (1, 0): "to the right of", (0, -1): "below", (-1, 0): "to the left of"}
_BEARINGS = {
    (0, 1): ("above", "above", "directly over", "north of"),
    (1, 1): ("upper-right", "to the upper right of", "above and to the right of", "north-east of"),
    (1, 0): ("right", "to the right of", "on the right side of", "east of"),
    (1, -1): ("lower-right", "to the lower right of", "below and to the right of", "south-east of"),
    (0, -1): ("below", "below", "directly under", "south of"),
    (-1, -1): ("lower-left", "to the lower left of", "below and to the left of", "south-west of"),
    (-1, 0): ("left", "to the left of", "on the left side of", "west of"),
    (-1, 1): ("upper-left", "to the upper left of", "above and to the left of", "north-west of"),
    (0, 0): ("overlap", "at the same place as", "in the same place as"),
}
"""For each direction its label, then the ways to state it."""
_CLOCK = {(0, 1): 12, (1, 0): 3, (0, -1): 6, (-1, 0): 9}
_DISTANCES = {2: "two", 3: "three"}
_GRID_STEPS = [*_BEARINGS] * 4 + [(x * far, y * far) for x, y in _COMPASS for far in _DISTANCES]


def _back(step: Step) -> Step:
    return -step[0], -step[1]


def _signs(x: int, y: int) -> Step:
    return (x > 0) - (x < 0), (y > 0) - (y < 0)


class Node:
    """Something that lies one `step` from its `parent`, as the draft's clause `clause` says."""

    __slots__ = ("clause", "depth", "links", "name", "parent", "step")

    def __init__(self, name: str, parent: "Node | None" = None, step: Step = (0, 0)) -> None:
        self.name = name
        self.parent = parent or self
        self.step = step
        self.depth: int = parent.depth + 1 if parent else 0
        self.clause = -1
        self.links: dict[Step, tuple[Node, int]] = {}


class Layout:
    """A chain of `hops` links with branches to fill the draft; with gaps, also a pair that is linked to none.

    There is one path between any two nodes, so no sentences can clash.

    Args:
        category: The words that name the nodes.
        steps: Gives the steps that may lead on from a node. Along the chain it gets the number of links left.
        wording: States that the first name lies one step from the second.
    """

    def __init__(
        self,
        draft: Draft,
        category: str,
        steps: Callable[[Node, int | None], list[Step]],
        wording: Callable[[str, Step, str], str],
    ) -> None:
        rng = self._rng = draft.rng
        self._hops = draft.hops

        def grow(parent: Node, choices: list[Step]) -> Node:
            node = Node(draft.words.take(category), parent, rng.choice(choices))
            if rng.random() < 0.5:
                node.clause = draft.add(wording(node.name, node.step, parent.name))
            else:
                node.clause = draft.add(wording(parent.name, _back(node.step), node.name))
            parent.links[node.step] = node, node.clause
            node.links[_back(node.step)] = parent, node.clause
            return node

        self.nodes = [Node(draft.words.take(category))]
        for left in reversed(range(draft.hops)):
            self.nodes.append(grow(self.nodes[-1], steps(self.nodes[-1], left)))
        self.apart: list[Node] = []
        if draft.gaps:
            first = Node(draft.words.take(category))
            self.apart = [first, grow(first, steps(first, None))]
        while draft.room:
            parent = rng.choice(self.nodes)
            if choices := steps(parent, None):
                self.nodes.append(grow(parent, choices))
        self._spans = self._far_pairs()

    def _far_pairs(self) -> Iterator[tuple[Node, Node]]:
        deep = [node for node in self.nodes if node.depth >= self._hops]
        node = deep[0]
        while True:
            ancestor = node
            for _ in range(self._hops):
                ancestor = ancestor.parent
            yield node, ancestor
            node = self._rng.choice(deep)

    def pair(self, linked: bool) -> list[Node]:
        """Two nodes that are `hops` links apart (at first the ends of the chain), or not linked at all."""
        pair = list(next(self._spans) if linked else map(self._rng.choice, (self.nodes, self.apart)))
        self._rng.shuffle(pair)
        return pair

    def open_pair(self, axis: int) -> list[Node]:
        """Two nodes whose order on an axis is untold: if possible, as the path goes both forth and back."""
        for _ in range(3):
            pair = self._rng.sample(self.nodes, 2)
            if {1, -1} <= {step[axis] for step in walk(*pair)[0]}:
                return pair
        return self.pair(linked=False)


def walk(start: Node, end: Node) -> tuple[list[Step], list[int]]:
    """The steps from one node to a linked one, and the clauses that state them."""
    up, down = [], []
    while start is not end:
        if start.depth >= end.depth:
            up.append(start)
            start = start.parent
        else:
            down.append(end)
            end = end.parent
    steps = [_back(node.step) for node in up] + [node.step for node in reversed(down)]
    return steps, [node.clause for node in up + down]


def _offset(subject: Node, other: Node) -> tuple[Step, list[int]]:
    steps, clauses = walk(other, subject)
    return _signs(sum(x for x, _ in steps), sum(y for _, y in steps)), clauses


def _rooms(draft: Draft) -> Layout:
    return Layout(
        draft,
        "places",
        lambda node, _: [step for step in _COMPASS if step not in node.links],
        lambda name, step, other: f"the {name} is {_COMPASS[step]} of the {other}",
    )


def _one_way(draft: Draft, steps: list[Step]) -> list[Step]:
    """The steps into one random quadrant. They never cancel, so distances do not matter to their sum."""
    east, north = draft.rng.choice(list(product((1, -1), repeat=2)))
    return [step for step in steps if step[0] * east >= 0 and step[1] * north >= 0]


def neighbours(draft: Draft) -> Asker:
    """What is north of the den?"""
    rng, layout = draft.rng, _rooms(draft)
    dead_ends = [node for node in layout.nodes if len(node.links) == 1]

    def ask(answerable: bool) -> Query:
        node = rng.choice(layout.nodes if answerable else dead_ends)
        step, (neighbour, clause) = rng.choice(list(node.links.items()))
        toward = step if answerable else _back(step)
        if rng.random() < 0.5:
            text = f"What is {_COMPASS[toward]} of the {node.name}?"
        else:
            text = f"What is the {node.name} {_COMPASS[_back(toward)]} of?"
        return Query(text, neighbour.name, [clause]) if answerable else Query(text)

    return ask


def routes(draft: Draft) -> Asker:
    """How do you go from the den to the yard?"""
    layout = _rooms(draft)

    def ask(answerable: bool) -> Query:
        start, end = layout.pair(answerable)
        text = f"How do you go from the {start.name} to the {end.name}?"
        if not answerable:
            return Query(text)
        steps, clauses = walk(start, end)
        return Query(text, ",".join(_COMPASS[step] for step in steps), clauses)

    return ask


def positions(draft: Draft) -> Asker:
    """Is the cone above the sphere? Only the axis that the question names counts."""
    steps = _one_way(draft, list(_SIDES))
    layout = Layout(
        draft,
        "shapes",
        lambda *_: steps,
        lambda name, step, other: f"the {name} is {_SIDES[step]} the {other}",
    )

    def ask(answerable: bool) -> Query:
        side = draft.rng.choice(list(_SIDES))
        axis = 0 if side[0] else 1
        subject, other = layout.pair(linked=True) if answerable else layout.open_pair(axis)
        text = f"Is the {subject.name} {_SIDES[side]} the {other.name}?"
        if not answerable:
            return Query(text)
        offset, clauses = _offset(subject, other)
        return Query(text, yes_or_no(offset[axis] == side[axis]), clauses)

    return ask


def sizes(draft: Draft) -> Asker:
    """Is the hat bigger than the pen? Does it fit in it? The scale is the first axis."""
    rng = draft.rng
    steps = [rng.choice(((1, 0), (-1, 0)))]

    def wording(name: str, step: Step, other: str) -> str:
        verb = "is bigger than" if step[0] > 0 else "fits inside"
        return f"the {name} {verb} the {other}"

    layout = Layout(draft, "things", lambda *_: steps, wording)

    def ask(answerable: bool) -> Query:
        subject, other = layout.pair(linked=True) if answerable else layout.open_pair(0)
        form, sign = rng.choice((("Is the {} bigger than the {}?", 1), ("Does the {} fit in the {}?", -1)))
        text = form.format(subject.name, other.name)
        if not answerable:
            return Query(text)
        offset, clauses = _offset(subject, other)
        return Query(text, yes_or_no(offset[0] == sign), clauses)

    return ask


def grid(draft: Draft) -> Asker:
    """Where is A from B, if each direction is one step?

    A long random walk nearly always ends on a diagonal, far from its start. So the chain is steered to a near
    cell in a random direction: all nine labels are equally likely, and every step counts.
    """
    rng = draft.rng
    far = min(draft.hops, 2)
    goal = [sign * rng.randint(1, far) for sign in rng.choice(list(_BEARINGS))]

    def steps(node: Node, left: int | None) -> list[Step]:
        if left is None:
            return _GRID_STEPS
        goal[:] = goal[0] - node.step[0], goal[1] - node.step[1]
        if max(map(abs, goal)) + max(_DISTANCES) <= left:
            return _GRID_STEPS
        return [(x, y) for x, y in _GRID_STEPS if max(abs(goal[0] - x), abs(goal[1] - y)) <= left]

    return _bearings(draft, steps)


def plane(draft: Draft) -> Asker:
    """Where is A from B? The answer is the same whatever the unstated distances are."""
    steps = _one_way(draft, _GRID_STEPS)
    return _bearings(draft, lambda *_: steps)


def _bearings(draft: Draft, steps: Callable[[Node, int | None], list[Step]]) -> Asker:
    rng = draft.rng

    def wording(name: str, step: Step, other: str) -> str:
        if distance := _DISTANCES.get(max(map(abs, step))):
            way = rng.choice((_SIDES[_signs(*step)], f"{_COMPASS[_signs(*step)]} of"))
            return f"{name} is {distance} steps {way} {other}"
        if step in _CLOCK and rng.random() < 0.2:
            return f"{name} is at {_CLOCK[step]} o'clock from {other}"
        return f"{name} {rng.choice(('is', 'is', 'sits', 'lies'))} {rng.choice(_BEARINGS[step][1:])} {other}"

    layout = Layout(draft, "markers", steps, wording)

    def ask(answerable: bool) -> Query:
        subject, other = layout.pair(answerable)
        # This form of question is the one that scoring answers on a grid.
        text = f"What is the relation of the agent {subject.name} to the agent {other.name}?"
        if not answerable:
            return Query(text)
        offset, clauses = _offset(subject, other)
        return Query(text, _BEARINGS[offset][0], clauses)

    return ask

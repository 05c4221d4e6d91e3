"""A story's facts in the order of time: all that an engine is given."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import TypeVar

from kg.facts import HANDS_ON, Fact
from kg.relations import DIRECTIONS, KIN_SUFFIX

Built = TypeVar("Built")


class Outline:
    """What kinds of fact a timeline has, so that plans need not look for the others."""

    def __init__(self) -> None:
        self.size = 0
        self.has_amounts = self.has_meetings = self.has_time_words = False
        self.has_doubts = self.has_repeated_pairs = False
        self._pairs: set[frozenset[str | None]] = set()
        self.relations: dict[str, None] = {}

    def note(self, facts: Sequence[Fact]) -> None:
        """Take in more facts."""
        self.size += len(facts)
        for fact in facts:
            self.relations[fact.relation] = None
            if fact.action in HANDS_ON:
                self.has_meetings = True
            if fact.negated or fact.options:
                self.has_doubts = True
            if fact.amount is not None:
                self.has_amounts = True
            if fact.time.words:
                self.has_time_words = True
            if fact.relation in DIRECTIONS or fact.relation.endswith(KIN_SUFFIX):
                pair = frozenset((fact.subject, fact.object))
                self.has_repeated_pairs |= pair in self._pairs
                self._pairs.add(pair)


class Timeline:
    """Facts in time order. A fact's index here is its *moment*.

    Engines keep what they compile for as long as they are given the same timeline, so it may only grow at
    the end. A step back in time makes a new one, a *revision*.

    Attributes:
        mark: Stands for this timeline without keeping it alive.
        revises, shared: The mark of the one that this revises, and how many first facts the two have alike.
    """

    __slots__ = ("_original", "_outline", "facts", "mark", "revises", "shared")

    def __init__(self, facts: list[Fact]) -> None:
        self.facts, self.mark = facts, object()
        self.revises: object = None
        self.shared = 0
        self._original: Timeline | None = None
        self._outline: Outline | None = None

    def revised(self, shared: int, rest: list[Fact]) -> "Timeline":
        """A revision that has this one's first `shared` facts, and then the rest."""
        revision = Timeline(self.facts[:shared])
        revision.facts += rest
        revision.revises, revision.shared, revision._original = self.mark, shared, self._original or self
        return revision

    @property
    def outline(self) -> Outline:
        """The outline of all the story's facts so far."""
        if self._original is not None:
            return self._original.outline
        if self._outline is None:
            self._outline = Outline()
        if self._outline.size < len(self.facts):
            self._outline.note(self.facts[self._outline.size :])
        return self._outline


def carry_over(
    built: dict[Timeline, Built], wanted: set[Timeline], rewind: Callable[[Built, Timeline], Built | None]
) -> dict[Timeline, Built]:
    """Of what an engine has built, that which serves the wanted timelines, as it is or after `rewind`."""
    kept = {timeline: each for timeline, each in built.items() if timeline in wanted}
    spare = {timeline.mark: timeline for timeline in built if timeline not in wanted}
    for timeline in wanted - kept.keys() if spare else ():
        old = spare.pop(timeline.revises, None)
        # Taking more than half apart would cost more than starting again.
        if old and 2 * timeline.shared > len(old.facts) and (rewound := rewind(built[old], timeline)):
            kept[timeline] = rewound
    return kept


def time_order(facts: Sequence[Fact], indices: Iterable[int] | None = None) -> list[int]:
    """The indices of `facts`, which are in the order of telling, from the earliest event to the latest.

    Args:
        indices: Order only these, which ascend and include the facts that they come just before.
    """
    earlier: dict[int, list[int]] = {}
    anchored = []
    for index in range(len(facts)) if indices is None else indices:
        if (anchor := _anchor(facts, index)) is not None:
            earlier.setdefault(anchor, []).append(index)
        else:
            anchored.append(index)
    anchored.sort(key=lambda index: facts[index].time.clock)
    backwards = []
    while anchored:
        backwards.append(anchored.pop())
        anchored += earlier.get(backwards[-1], ())
    return backwards[::-1]


def extend_order(order: list[int], facts: Sequence[Fact], told: int) -> int:
    """Turn the time order of some first facts into that of the first `told`. Gives how many stay in place."""
    kept, new = len(order), range(len(order), told)
    anchors = {anchor for index in new if (anchor := _anchor(facts, index)) is not None and anchor < kept}
    earliest = min((facts[index].time.clock for index in new if _anchor(facts, index) is None), default=inf)
    while kept and (
        anchors or _anchor(facts, order[kept - 1]) is not None or facts[order[kept - 1]].time.clock > earliest
    ):
        kept -= 1
        anchors.discard(order[kept])
    order[kept:] = time_order(facts, [*sorted(order[kept:]), *new])
    return kept


def _anchor(facts: Sequence[Fact], index: int) -> int | None:
    """The earlier-told fact that this one comes just before, if any."""
    anchor = facts[index].time.before
    return anchor if anchor is not None and 0 <= anchor < index else None

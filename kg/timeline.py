"""A story's facts in the order of time: all that an engine is given."""

from collections.abc import Sequence

from kg.facts import HANDS_ON, Fact
from kg.relations import DIRECTIONS, KIN_SUFFIX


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
    the end.
    """

    __slots__ = ("_outline", "facts")

    def __init__(self, facts: list[Fact]) -> None:
        self.facts = facts
        self._outline: Outline | None = None

    @property
    def outline(self) -> Outline:
        """The outline of all its facts so far."""
        if self._outline is None:
            self._outline = Outline()
        if self._outline.size < len(self.facts):
            self._outline.note(self.facts[self._outline.size :])
        return self._outline


def time_order(facts: Sequence[Fact]) -> list[int]:
    """The indices of `facts`, which are in the order of telling, from the earliest event to the latest."""
    earlier: dict[int, list[int]] = {}
    anchored = []
    for index, fact in enumerate(facts):
        anchor = fact.time.before
        if anchor is not None and 0 <= anchor < index:
            earlier.setdefault(anchor, []).append(index)
        else:
            anchored.append(index)
    anchored.sort(key=lambda index: facts[index].time.clock)
    backwards = []
    while anchored:
        backwards.append(anchored.pop())
        anchored += earlier.get(backwards[-1], ())
    return backwards[::-1]

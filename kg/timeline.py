"""A story's facts in the order of time: all that an engine is given."""

from collections.abc import Sequence

from kg.facts import Fact, Sort


class Timeline:
    """Facts in time order. A fact's index here is its *moment*.

    Engines keep what they compile for as long as they are given the same timeline, so it may only grow at
    the end, and its entities keep their sorts.
    """

    __slots__ = ("facts", "sorts")

    def __init__(self, facts: Sequence[Fact], sorts: dict[str, Sort]) -> None:
        self.facts = facts
        self.sorts = sorts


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

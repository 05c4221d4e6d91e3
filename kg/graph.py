"""The story graph: what was stated, and nothing that was inferred."""

from collections.abc import Iterable
from typing import NamedTuple

from kg.facts import HANDS_ON, IN, UNTIMED, Fact, Sort
from kg.rules import Rule
from kg.timeline import Timeline, time_order


class Unread(NamedTuple):
    """A sentence that was not read, or not all of it.

    Attributes:
        reason: Where the reading stopped, in words.
        mentions: The entities that the unread part refers to, by name or pronoun, and could change.
    """

    sentence: int
    reason: str
    mentions: frozenset[str] = frozenset()


class StoryGraph:
    """Sentences, facts and rules, each in the order of telling. All three only grow.

    Attributes:
        sentences: The text of each statement, by its number.
        sorts: The sort of each entity; change it with `set_sort`. Adjectives and kinds have none.
    """

    def __init__(self, id: str = "0") -> None:
        self.id = id
        self.sentences: dict[int, str] = {}
        self.facts: list[Fact] = []
        self.rules: list[Rule] = []
        self.unread: list[Unread] = []
        self.sorts: dict[str, Sort] = {}
        self._in_order = 0
        self._timelines: dict[int | None, Timeline] = {}

    def set_sort(self, name: str, sort: Sort) -> None:
        """Give an entity its sort, or correct it."""
        if self.sorts.get(name, sort) != sort:
            self._timelines.clear()
        self.sorts[name] = sort

    def add(self, statements: Iterable[Fact | Rule]) -> None:
        """Add facts and rules that come from no reader. New entities get the sort that their role implies."""
        for statement in statements:
            if isinstance(statement, Rule):
                self.rules.append(statement)
            else:
                self.facts.append(statement)
                for name, sort in _implied_sorts(statement):
                    self.sorts.setdefault(name, sort)

    def timeline(self, told: int | None = None) -> Timeline:
        """A timeline that starts with the first `told` facts (by default all), in the order of time."""
        facts = self.facts
        told = len(facts) if told is None else told
        if told > self._in_order:
            self._in_order = _ordered_prefix(facts, self._in_order)
        # Most stories are told in order, and then one timeline serves every point of the telling.
        key = None if told <= self._in_order else told
        if key not in self._timelines:
            ordered = facts if key is None else [facts[index] for index in time_order(facts[:told])]
            self._timelines = {None: self._timelines[None]} if None in self._timelines else {}
            self._timelines[key] = Timeline(ordered, self.sorts)
        return self._timelines[key]


def _ordered_prefix(facts: list[Fact], known: int) -> int:
    """How many facts from the start are told in the order of time, given that `known` are."""
    last = facts[known - 1].time if known else facts[0].time
    for index in range(known, len(facts)):
        time = facts[index].time
        if time is not UNTIMED or last is not UNTIMED:
            if time.before is not None or time.clock < last.clock:
                return index
            last = time
    return len(facts)


def _implied_sorts(fact: Fact) -> Iterable[tuple[str, Sort]]:
    if fact.agent is not None:
        yield fact.agent, "person"
    if fact.relation == IN:
        yield fact.subject, "thing"
        if fact.object is not None:
            handed = fact.action != "put" and fact.action in HANDS_ON | {"send", "sell"}
            for container in (fact.object, *fact.options):
                yield container, "person" if handed else "thing" if fact.action == "put" else "place"

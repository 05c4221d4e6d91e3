"""The story graph: what was stated, and nothing that was inferred."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from kg.facts import IN, UNTIMED, Fact, Sort
from kg.rules import Rule
from kg.timeline import Timeline, extend_order

_CONTAINER_SORTS: Final[dict[str, tuple[int, Sort]]] = {
    "be": (0, "place"),
    "put": (1, "thing"),
    "go": (2, "place"),
}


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
        sorts: The sort of each entity. Adjectives and kinds have none.
    """

    def __init__(self, id: str = "0") -> None:
        self.id = id
        self.sentences: dict[int, str] = {}
        self.facts: list[Fact] = []
        self.rules: list[Rule] = []
        self.unread: list[Unread] = []
        self.sorts: dict[str, Sort] = {}
        self._in_order = 0
        self._as_told: Timeline | None = None
        self._sorted: Timeline | None = None
        self._sorted_from = 0
        self._order: list[int] = []
        """The index in `facts` of each fact of `_sorted`."""

    def add(self, statements: Iterable[Fact | Rule]) -> None:
        """Add facts and rules that come from no reader. New entities get the sort that their roles imply."""
        surest: dict[str, tuple[int, Sort]] = {}
        for statement in statements:
            if isinstance(statement, Rule):
                self.rules.append(statement)
                continue
            self.facts.append(statement)
            for name, sureness, sort in _implied_sorts(statement):
                surest[name] = max(surest.get(name, (sureness, sort)), (sureness, sort))
        for name, (_, sort) in surest.items():
            self.sorts.setdefault(name, sort)

    def timeline(self, told: int | None = None) -> Timeline:
        """A timeline that starts with the first `told` facts (by default all), in the order of time."""
        facts = self.facts
        told = len(facts) if told is None else told
        if told > self._in_order:
            self._in_order += _in_order(
                facts[self._in_order - 1] if self._in_order else None, facts, self._in_order, told
            )
        if self._as_told is None:
            self._as_told = Timeline(facts)
        # Most stories are told in order, and then one timeline serves every point of the telling.
        if told <= self._in_order:
            return self._as_told
        # After a step back in time, one serves until the next such step.
        last, order = self._sorted, self._order
        if last is None or told < self._sorted_from:
            last, order[:] = self._as_told, range(self._in_order)
        elif _in_order(last.facts[-1], facts, len(order), told) >= told - len(order):
            last.facts += facts[len(order) : told]
            order += range(len(order), told)
            return last
        shared = extend_order(order, facts, told)
        self._sorted = last.revised(shared, [facts[index] for index in order[shared:]])
        self._sorted_from = told
        return self._sorted


def _in_order(previous: Fact | None, facts: list[Fact], start: int, stop: int) -> int:
    """How many facts, from `start` and before `stop`, follow `previous` in the order of time."""
    last = previous.time if previous else facts[start].time
    for index in range(start, stop):
        time = facts[index].time
        if time is not UNTIMED or last is not UNTIMED:
            if time.before is not None or time.clock < last.clock:
                return index - start
            last = time
    return stop - start


def _implied_sorts(fact: Fact) -> Iterable[tuple[str, int, Sort]]:
    """What a fact suggests that its entities are, and how surely."""
    if fact.agent is not None:
        yield fact.agent, 3, "person"
    if fact.relation == IN:
        is_name_in_noun = fact.subject[:1].isupper() and (fact.object or "")[:1].islower()
        yield (fact.subject, 2, "person") if is_name_in_noun else (fact.subject, 1, "thing")
        for container in filter(None, (fact.object, *fact.options)):
            yield container, *_CONTAINER_SORTS.get(fact.action, (3, "person"))

"""Compiling timelines into memories. Stories of like size share one space, and so one batch."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count, islice
from operator import getitem, itemgetter
from typing import Any, Final, Literal, NamedTuple, get_args

import numpy as np

from kg.errors import LimitExceeded
from kg.facts import WITH, Action, Fact
from kg.primitives import denies, is_timeless, places
from kg.program import stated_as
from kg.timeline import Timeline
from tpr.algebra import STANDARD, Basis, Ints, Vectors, orthonormal_basis, random_basis
from tpr.inference.memory import OBJECT, RELATION, ROLES, SUBJECT, Growing, Memory, no_ints

ACTION_BITS: Final = {action: 1 << bit for bit, action in enumerate(get_args(Action))}
PLACING, DENIAL, TIMELESS, NEGATED, BESIDE, CHOICE, COUNTED = (
    1 << bit for bit in range(len(ACTION_BITS), len(ACTION_BITS) + 7)
)

DENSE_SYMBOLS: Final = 128
DENSE_SLOTS: Final = 4096
MAX_DENSE_NUMBERS: Final = 1 << 28

_ROLE_FIELDS = itemgetter(*map(Fact._fields.index, ("subject", "relation", "object", "agent", "source")))
_OPTIONS = itemgetter(Fact._fields.index("options"))
_TYPE_FIELDS = ("relation", "action", "options", "amount", "negated")


class Encoding(NamedTuple):
    """How symbols get their vectors.

    Attributes:
        dim: Draw random unit vectors in this many dimensions. By default they are orthonormal.
        basis: "auto" is dense for ordinary stories and sparse for large ones.
        seed: Picks the random vectors, or the rotation of the orthonormal ones.
    """

    dim: int | None = None
    basis: Literal["auto", "dense", "sparse"] = "auto"
    seed: int = 0

    def basis_for(self, symbols: int, slots: int) -> Basis:
        """A basis with room for that many symbols.

        Raises:
            LimitExceeded: If dense vectors were asked for, and would not fit in memory.
        """
        large = symbols > DENSE_SYMBOLS or slots > DENSE_SLOTS
        if self.dim is None and (self.basis == "sparse" or (self.basis == "auto" and large)):
            return STANDARD
        capacity = max(32, 1 << (symbols - 1).bit_length())
        width = self.dim or capacity
        if max(slots, capacity) * max(width, capacity) > MAX_DENSE_NUMBERS:
            raise LimitExceeded(f"{slots:,} facts on {symbols:,} symbols are too many for dense vectors")
        return random_basis(capacity, width, self.seed) if self.dim else orthonormal_basis(width, self.seed)


class World:
    """One timeline's symbols, and where its slots are in a space. Symbol 0 is nobody and nowhere."""

    __slots__ = ("matrices", "names", "rows", "size", "space", "start", "symbols", "timeline")
    space: "Space"
    start: int

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.symbols: dict[str | None, int] = defaultdict(count(1).__next__, {None: 0})
        self.names: list[str] = [""]
        self.size = 0
        self.matrices: dict[Any, Any] = {}

    def number_new_facts(self) -> None:
        """Turn the facts told since the last call into `rows` of symbols, ready to be stored."""
        symbols, facts = self.symbols, self.timeline.facts[self.size :]
        fillers = chain.from_iterable(map(_ROLE_FIELDS, facts))
        self.rows = np.fromiter(map(symbols.__getitem__, fillers), np.int32, len(ROLES) * len(facts))
        for options in filter(None, map(_OPTIONS, facts)):
            for option in options:
                symbols[option]
        self.names += [*islice(reversed(symbols), len(symbols) - len(self.names))][::-1]  # type: ignore[arg-type]


class _Flags(dict[tuple[object, ...], int]):
    """What type of fact each combination of fields makes, worked out once."""

    def __missing__(self, fields: tuple[object, ...]) -> int:
        fact = Fact("", "")._replace(**dict(zip(_TYPE_FIELDS, fields, strict=True)))  # type: ignore[arg-type]
        self[fields] = flags = (
            ACTION_BITS[fact.action]
            | PLACING * places(fact)
            | DENIAL * denies(fact)
            | TIMELESS * is_timeless(fact)
            | NEGATED * fact.negated
            | BESIDE * (fact.relation == WITH)
            | CHOICE * bool(fact.options)
            | COUNTED * (fact.amount is not None)
        )
        return flags


class Space:
    """The memories of some worlds. A slot's key is its fact's moment plus its world's `start`.

    Attributes:
        facts: One slot for each fact.
        placings: containee ⊗ container, with one slot for each alternative of an either/or.
        denials: containee ⊗ a container that it is not in.
        links: The timeless triples.
    """

    def __init__(self, basis: Basis) -> None:
        self.basis = basis
        self.facts, self.placings, self.denials, self.links = (Memory(basis) for _ in range(4))
        self.has_choices = False
        self._flags = Growing(no_ints())
        self._amounts = Growing(no_ints())

    @property
    def flags(self) -> Ints:
        """The action and type of the fact with each key."""
        return self._flags.values

    @property
    def amounts(self) -> Ints:
        """The amount of the fact with each key; 1 if it states none."""
        return self._amounts.values

    def can_extend(self, world: World) -> bool:
        """Whether the world's new facts can just be appended."""
        return world.start + world.size == len(self.facts)

    def rewind(self, world: World, timeline: Timeline) -> World | None:
        """Turn a long story's world into its revision's, by dropping the slots that they do not share."""
        if self.basis is not STANDARD or not self.can_extend(world):
            return None
        world.timeline, world.size, world.matrices = timeline, min(world.size, timeline.shared), {}
        for memory in (self.facts, self.placings, self.denials, self.links):
            memory.drop_from(world.start + world.size)
        for values in (self._flags, self._amounts):
            values.truncate(world.start + world.size)
        return world

    def store(self, worlds: Sequence[World]) -> None:
        """Bind the numbered facts of each world into slots."""
        first = len(self.facts)
        facts: list[Fact] = []
        rows = []
        for world in worlds:
            world.space, world.start = self, first + len(facts) - world.size
            facts += world.timeline.facts[world.size :]
            world.size = first + len(facts) - world.start
            rows.append(world.rows)
            del world.rows
        symbols = (np.concatenate(rows) if len(rows) > 1 else rows[0]).reshape(-1, len(ROLES))
        types = map(itemgetter(*map(Fact._fields.index, _TYPE_FIELDS)), facts)
        flags = np.fromiter(map(_Flags().__getitem__, types), np.int64, len(facts))
        self._flags.extend(flags)
        amounts, counted = np.ones(len(facts), np.int64), (flags & COUNTED).nonzero()[0].tolist()
        amounts[counted] = np.array([facts[index].amount for index in counted], np.int64)
        self._amounts.extend(amounts)
        keys = np.arange(first, first + len(facts))
        self.facts.store(keys, symbols)
        for memory, flag in ((self.denials, DENIAL), (self.links, TIMELESS)):
            chosen = (flags & flag).nonzero()[0]
            memory.store(keys.take(chosen), symbols.take(chosen, 0))

        chosen = (flags & PLACING).nonzero()[0]
        choices = chosen[flags[chosen] & CHOICE > 0].tolist()
        ends = [world.start + world.size - first for world in worlds] if choices else []
        alternatives = [
            (index, worlds[bisect_right(ends, index)].symbols[option])
            for index in choices
            for option in dict.fromkeys(facts[index].options)
            if option != facts[index].object
        ]
        placed = symbols.take(chosen, 0)
        if alternatives:
            self.has_choices = True
            indices, containers = np.array(alternatives).T
            more = symbols[indices]
            more[:, OBJECT] = containers
            chosen, placed = np.concatenate((chosen, indices)), np.concatenate((placed, more))
            order = chosen.argsort(kind="stable")
            chosen, placed = chosen[order], placed[order]
        self.placings.store(keys[chosen], placed)


class Batch:
    """The worlds of some requests, one for each row, all in one space."""

    def __init__(self, worlds: Sequence[World]) -> None:
        self.space = worlds[0].space
        self.worlds = worlds
        self.starts = np.array([world.start for world in worlds])
        self._names = [world.names for world in worlds]
        self._sizes = np.fromiter(map(len, self._names), np.int64, len(worlds))

    def keys(self, moments: Sequence[int]) -> Ints:
        """Each row's moment as a key."""
        keys: Ints = self.starts + moments
        return keys

    def symbols(self, names: Sequence[str | None]) -> Ints:
        """Each row's name as a symbol; 0 if its story does not have it."""
        return np.array([world.symbols.get(name, 0) for world, name in zip(self.worlds, names, strict=True)])

    def names(self, rows: Ints, vectors: Vectors) -> list[str]:
        """Clean up each vector against the codebook of its row's story."""
        return self.spell(rows, self.cleanup(rows, vectors))

    def spell(self, rows: Ints, symbols: Ints) -> list[str]:
        """The name of each symbol in its row's story."""
        return list(map(getitem, map(self._names.__getitem__, rows.tolist()), symbols.tolist()))

    def cleanup(self, rows: Ints, vectors: Vectors) -> Ints:
        """Clean up each vector as `names` does, but to its symbol."""
        return self.space.basis.cleanup(vectors, self._sizes.take(rows))

    def stated(
        self, relations: Sequence[str], ends: Sequence[int], known: dict[int, Ints] | None = None
    ) -> tuple[Ints, Ints, Ints, Ints]:
        """The row, moment, subject and object of each stated fact of its row's signed relation.

        Args:
            known: For the subject or the object, the symbol that each row's facts must have.
        """
        space, links = self.space, self.space.links
        names, negated = zip(*map(stated_as, relations), strict=True)
        symbols = self.symbols(names)
        end = np.where(symbols > 0, self.keys(ends), self.starts)
        cues = {role: space.basis.encode(each) for role, each in {**(known or {}), RELATION: symbols}.items()}
        rows, slots = links.probe(cues, self.starts, end)
        kept = (space.flags[links.keys[slots]] & NEGATED > 0) == np.array(negated)[rows]
        rows, slots = rows[kept], slots[kept]
        subjects, objects = (self.cleanup(rows, links.unbind(role, slots)) for role in (SUBJECT, OBJECT))
        return rows, links.keys[slots] - self.starts[rows], subjects, objects

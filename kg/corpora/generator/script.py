"""A story being written: its sentences, and the questions that a part of it offers."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from kg.corpora.generator.words import Words, capitalised
from kg.corpora.records import Line

UNKNOWN = "unknown"


class Query(NamedTuple):
    """A question with its true label, and the sentences that bear the label out."""

    text: str
    label: str = UNKNOWN
    support: Iterable[int] = ()


def yes_or_no(holds: bool) -> str:
    """The label of a question whose answer the story settles."""
    return "yes" if holds else "no"


class Script:
    """The lines so far. Statements are numbered from 1; questions take no number."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.told = 0

    def tell(self, clause: str) -> int:
        """Add the clause as a sentence, and return its number."""
        self.told += 1
        self.lines.append(Line(self.told, f"{capitalised(clause)}."))
        return self.told

    def ask(self, query: Query) -> None:
        """Add a question."""
        self.lines.append(Line(0, query.text, True, query.label, tuple(sorted(set(query.support)))))


class Draft:
    """A puzzle: sentences that are written all at once, and told in a random order.

    Attributes:
        size: How many sentences it must have.
        hops: How many links a question must span, where the puzzle has links.
        gaps: Whether it must leave something untold, for questions that have no answer.
    """

    def __init__(self, rng: Random, words: Words, size: int, hops: int, gaps: bool) -> None:
        self.rng = rng
        self.words = words
        self.size = size
        self.hops = hops
        self.gaps = gaps
        self.clauses: list[str] = []
        self._turns: list[float] = []

    @property
    def room(self) -> int:
        """How many sentences are still to be written."""
        return self.size - len(self.clauses)

    def add(self, clause: str, after: int | None = None) -> int:
        """Write a clause, to be told at any time or after another one, and return its index."""
        self._turns.append(self.rng.uniform(0 if after is None else self._turns[after], 1))
        self.clauses.append(clause)
        return len(self.clauses) - 1

    def order(self) -> list[int]:
        """The indices of the clauses, in the order of telling."""
        return sorted(range(len(self.clauses)), key=self._turns.__getitem__)


Asker = Callable[[bool], Query]
"""Makes a question that has an answer (given True) or has none. Its support holds indices of the draft."""

Puzzle = Callable[[Draft], Asker]
"""Fills a draft with exactly its number of sentences."""

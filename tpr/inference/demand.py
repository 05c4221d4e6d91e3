"""Making forward chaining goal-directed, by the magic-sets rewriting.

A demand is itself a triple. Each clause waits for a demand for its head, and makes demands for its
conditions, so on a large graph only what bears on the question is derived.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from kg.program import NO_OBJECT, Clause, Pattern, Program, known_first, variables
from kg.rules import Term

Mode = tuple[str, bool, bool]
"""A relation, and whether its subject and its object are known."""

DEMAND: Final = "\x03"


class Production(NamedTuple):
    """Patterns to contract in order, the first with the newest slots only, and the slot that results."""

    body: tuple[Pattern, ...]
    head: Pattern
    clause: Clause | None


def demand(pattern: Pattern, subject_known: bool, object_known: bool) -> Pattern:
    """The triple that asks for `pattern`."""
    subject, relation, object_ = pattern
    return (
        subject if subject_known else NO_OBJECT,
        f"{DEMAND}{subject_known:d}{object_known:d}{relation}",
        object_ if object_known else NO_OBJECT,
    )


def everything(program: Program, relations: Iterable[str]) -> list[Production]:
    """The productions that derive all facts of the given relations."""
    productions: list[Production] = []
    todo = list(dict.fromkeys(relations))
    for relation in todo:
        for clause in program.clauses(relation, False, False):
            productions += _variants(clause.body, clause.head, clause)
            todo += dict.fromkeys(pattern[1] for pattern in clause.body if pattern[1] not in todo)
    return productions


@lru_cache(maxsize=4)
def on_demand(program: Program, modes: tuple[Mode, ...]) -> list[Production]:
    """The productions that derive just what demands of these distinct modes call for."""
    productions: list[Production] = []
    todo = list(modes)
    seen, derived = set(todo), set(program.heads)
    for mode in todo:
        for clause in program.clauses(*mode):
            body: tuple[Pattern, ...] = (demand(clause.head, *mode[1:]),)
            for pattern in clause.body:
                if pattern[1] in derived:
                    subject_known, object_known = (_is_known(term, body) for term in pattern[::2])
                    productions += _variants(
                        body, demand(pattern, subject_known, object_known), None, derived
                    )
                    if (wanted := (pattern[1], subject_known, object_known)) not in seen:
                        seen.add(wanted)
                        todo.append(wanted)
                body += (pattern,)
            productions += _variants(body, clause.head, clause, derived)
    return productions


def _is_known(term: Term, body: tuple[Pattern, ...]) -> bool:
    return isinstance(term, str) or term in variables(body)


def _variants(
    body: tuple[Pattern, ...], head: Pattern, clause: Clause | None, growing: set[str] | None = None
) -> list[Production]:
    """One production for each pattern that a new slot could match."""
    if len(body) == 1:
        return [Production(body, head, clause)]
    return [
        Production((first, *known_first(body[:index] + body[index + 1 :], variables([first]))), head, clause)
        for index, first in enumerate(body)
        if growing is None or index == 0 or first[1] in growing
    ]

"""If-then rules over triples, and the usual axioms written as such rules."""

from typing import NamedTuple

Term = str | int
"""A name, or a variable. Variables are small numbers, so that no name can be taken for one."""

X, Y, Z = 0, 1, 2

EXCEPTION = "exception"
"""The name of a rule that overrides a more general one, so that the two are no contradiction."""


class Atom(NamedTuple):
    """A triple that may hold variables. A relation with no object ("can swim") has None there."""

    subject: Term
    relation: str
    object: Term | None = None
    negated: bool = False


class Rule(NamedTuple):
    """If every atom of `body` holds, so does `head`. Each variable of the head occurs in the body.

    The world is open: a negated atom holds only where it is stated or derived.

    "Wolves are afraid of mice" is `Rule((Atom(X, "is a", "wolf"),), Atom(X, "afraid of", "mouse"))`.
    "Someone" and "people" add `Atom(X, "is a", "person")` to the body; "everything", with no other
    condition, is `Atom(X, "is a", "thing")`.

    Attributes:
        name: What a proof calls the rule, if it is not a sentence of the story.
        guess, context, sentence: As in `Fact`.
    """

    body: tuple[Atom, ...]
    head: Atom
    name: str = ""
    guess: str = ""
    context: tuple[int, ...] = ()
    sentence: int = 0


def transitive(relation: str) -> Rule:
    """x r y and y r z give x r z."""
    return chain((relation, relation), relation)._replace(name="transitivity")


def symmetric(relation: str) -> Rule:
    """x r y gives y r x."""
    return Rule((Atom(X, relation, Y),), Atom(Y, relation, X), "symmetry")


def inverse(relation: str, opposite: str) -> tuple[Rule, Rule]:
    """x r y gives y s x, and the other way round."""
    return (
        Rule((Atom(X, relation, Y),), Atom(Y, opposite, X), "inverse"),
        Rule((Atom(X, opposite, Y),), Atom(Y, relation, X), "inverse"),
    )


def implies(relation: str, wider: str) -> Rule:
    """x r y gives x s y."""
    return Rule((Atom(X, relation, Y),), Atom(X, wider, Y), "subproperty")


def chain(relations: tuple[str, ...], result: str) -> Rule:
    """A walk along `relations`, in order, gives `result` between its ends."""
    body = tuple(Atom(index, relation, index + 1) for index, relation in enumerate(relations))
    return Rule(body, Atom(0, result, len(relations)), "property chain")

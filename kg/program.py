"""Rules, rewritten into the clauses that both engines run.

Negation is open-world, so a negated relation is just another relation. Transitivity is made linear: a
transitive relation is the closure of its single *steps*, and a question about one entity of a long chain
then costs the chain's length, not its square.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from kg.errors import LimitExceeded, StoryKGError
from kg.facts import IS_A
from kg.rules import Atom, Rule, Term, X, Y, Z

Triple = tuple[str, str, str]
Pattern = tuple[Term, str, Term]

NO_OBJECT: Final = ""
MAX_DERIVED: Final = 5_000_000

# Control characters keep the relations made here apart from any that a user can name.
_NOT: Final = "\x01"
_STEP: Final = "\x02"


def signed(relation: str, negated: bool) -> str:
    """The relation's name in clauses."""
    return _NOT + relation if negated else relation


def stated_as(relation: str) -> tuple[str, bool]:
    """The relation, and whether negated, of the stated facts that a clause's relation holds of."""
    relation = relation.removeprefix(_STEP)
    return relation.removeprefix(_NOT), relation.startswith(_NOT)


def to_pattern(atom: Atom) -> Pattern:
    """An atom as clauses hold it."""
    return (
        atom.subject,
        signed(atom.relation, atom.negated),
        NO_OBJECT if atom.object is None else atom.object,
    )


def to_atom(triple: Pattern) -> Atom:
    """The inverse of `to_pattern`."""
    relation, negated = stated_as(triple[1])
    return Atom(triple[0], relation, None if triple[2] == NO_OBJECT else triple[2], negated)


def check_growth(derived: int) -> None:
    """Refuse to go on once the rules have yielded too much."""
    if derived > MAX_DERIVED:
        raise LimitExceeded(f"the rules yield more than {MAX_DERIVED:,} facts; ask about a named entity")


class Clause(NamedTuple):
    """A rule in the form that engines run. With no `rule`, it only renames its one premise."""

    head: Pattern
    body: tuple[Pattern, ...]
    rule: Rule | None = None
    contraposed: bool = False


class Program:
    """The clauses of a set of rules.

    Args:
        contrapose: Also reason from a denied conclusion to a denied condition.
        anyone_is_anything: Drop the condition that "someone" is a person.

    Raises:
        StoryKGError: If a rule's head has a variable that its body lacks.
    """

    def __init__(self, rules: Sequence[Rule], contrapose: bool = True, anyone_is_anything: bool = False):
        self._by_head: dict[str, list[Clause]] = defaultdict(list)
        self._ordered: dict[tuple[str, bool, bool], list[Clause]] = {}
        self.transitive: dict[str, Rule] = {}
        clauses = []
        for rule in rules:
            clause = _to_clause(rule, anyone_is_anything)
            if _extends(clause) and clause.body[1][1] == clause.head[1]:
                self.transitive[clause.head[1]] = rule
            else:
                clauses.append(clause)
            # Axioms of a graph have names, and a graph states no negations to reason back from.
            if contrapose and not rule.name:
                clauses += _contrapositives(clause)
        # A rule that is told again yields nothing more, and proofs cite its first telling.
        firsts: dict[tuple[Pattern, tuple[Pattern, ...]], Clause] = {}
        for clause in clauses:
            firsts.setdefault((clause.head, clause.body), clause)
        clauses = list(firsts.values())
        for clause in self._linear(clauses) if self.transitive else clauses:
            self._by_head[clause.head[1]].append(clause)
        self.conditions = {pattern for clause in clauses for pattern in clause.body}

    @property
    def heads(self) -> list[str]:
        """The relations that some clause concludes."""
        return list(self._by_head)

    def clauses(self, relation: str, subject_known: bool, object_known: bool) -> list[Clause]:
        """The clauses that conclude `relation`, each body in the order that uses known terms first."""
        key = (relation, subject_known, object_known)
        if key not in self._ordered:
            clauses = list(self._by_head.get(relation, ()))
            if relation in self.transitive:
                step = _STEP + relation
                first, second = (step, relation) if object_known and not subject_known else (relation, step)
                body = ((X, first, Y), (Y, second, Z))
                clauses.append(Clause((X, relation, Z), body, self.transitive[relation]))
            for index, clause in enumerate(clauses):
                if len(clause.body) > 1:
                    ends = zip(clause.head[::2], (subject_known, object_known), strict=True)
                    known = {term for term, is_known in ends if is_known}
                    clauses[index] = clause._replace(body=known_first(clause.body, known))
            self._ordered[key] = clauses
        return self._ordered[key]

    def step_sources(self, relation: str) -> dict[tuple[str, bool], tuple[Clause, ...]] | None:
        """The stated relations whose facts are the steps of `relation`, if it is just their closure.

        Each key is a relation and whether it is reversed; its value is the clauses that copy it into a step.
        """
        if relation not in self.transitive:
            return None
        sources: dict[tuple[str, bool], tuple[Clause, ...]] = {(relation, False): ()}
        todo = list(sources)
        for name, reverse in todo:
            for clause in self._by_head.get(_STEP + name, ()):
                if not _copies(clause):
                    return None
                subject, step, _ = clause.body[0]
                source = (step.removeprefix(_STEP), reverse != (subject != clause.head[0]))
                if source not in sources:
                    sources[source] = (clause, *sources[name, reverse])
                    todo.append(source)
        return sources

    def _linear(self, clauses: list[Clause]) -> Iterator[Clause]:
        """Give step relations to the transitive relations and to all that are copied into them."""
        stepped = dict.fromkeys(self.transitive)
        copies = [clause for clause in clauses if _copies(clause)]
        while more := [c.body[0][1] for c in copies if c.head[1] in stepped and c.body[0][1] not in stepped]:
            stepped |= dict.fromkeys(more)
        for relation in self.transitive:
            yield Clause((X, relation, Y), ((X, _STEP + relation, Y),))
        for clause in clauses:
            if _extends(clause) and clause.body[1][1] in self.transitive:
                clause = clause._replace(body=(clause.body[0], _step(clause.body[1])))
            if clause.head[1] not in self.transitive:
                yield clause
            if clause.head[1] in stepped:
                body = (_step(clause.body[0]),) if _copies(clause) else clause.body
                yield clause._replace(head=_step(clause.head), body=body)


def known_first(body: Iterable[Pattern], known: set[Term]) -> tuple[Pattern, ...]:
    """Order patterns so that each has as few unknown variables as can be when its turn comes."""
    known, waiting, ordered = set(known), list(body), []
    while waiting:
        best = min(waiting, key=lambda pattern: len(variables([pattern]) - known))
        waiting.remove(best)
        ordered.append(best)
        known |= variables([best])
    return tuple(ordered)


def variables(patterns: Iterable[Pattern]) -> set[Term]:
    """The variables that occur in the patterns."""
    return {term for pattern in patterns for term in pattern if isinstance(term, int)}


def _to_clause(rule: Rule, anyone_is_anything: bool) -> Clause:
    head, body = to_pattern(rule.head), [to_pattern(atom) for atom in rule.body]
    if anyone_is_anything:
        people = [pattern for pattern in body if pattern[1:] == (IS_A, "person") and variables([pattern])]
        body = [pattern for pattern in body if pattern not in people]
        body += [(subject, IS_A, "thing") for subject, _, _ in people if subject not in variables(body)]
    if not body or not variables([head]) <= variables(body):
        raise StoryKGError(f"a rule needs a body that holds each variable of its head: {rule.head}")
    return Clause(head, tuple(body), rule)


def _contrapositives(clause: Clause) -> Iterator[Clause]:
    for index, condition in enumerate(clause.body):
        body = (_denied(clause.head), *clause.body[:index], *clause.body[index + 1 :])
        if variables([condition]) <= variables(body):
            yield Clause(_denied(condition), body, clause.rule, contraposed=True)


def _denied(pattern: Pattern) -> Pattern:
    relation, negated = stated_as(pattern[1])
    return pattern[0], signed(relation, not negated), pattern[2]


def _step(pattern: Pattern) -> Pattern:
    return pattern[0], _STEP + pattern[1], pattern[2]


def _copies(clause: Clause) -> bool:
    """Whether the clause is `x r y` from `x q y` or from `y q x`."""
    ends = variables([clause.head])
    return len(clause.body) == 1 and len(ends) == 2 and ends == variables(clause.body)


def _extends(clause: Clause) -> bool:
    """Whether the clause is `x r z` from `x r y` and `y q z`."""
    if len(clause.body) != 2:
        return False
    (x, relation, z), (first, second) = clause.head, clause.body
    chained = first[:2] == (x, relation) and second[::2] == (first[2], z)
    return chained and len({x, first[2], z} & variables(clause.body)) == 3

"""`Derive` by backward chaining, with a table of answers for each goal so that loops come to an end."""

from collections import deque

from kg.primitives import Consequences, Derive, Reason, is_timeless
from kg.program import NO_OBJECT, Clause, Pattern, Triple, check_growth, signed, stated_as
from kg.rules import Term
from kg.search.fact_graph import FactGraph

Goal = tuple[str | None, str, str | None]
Binding = dict[Term, str]
Attempt = tuple[Goal, Clause, Binding, tuple[Triple, ...]]
"""A clause on its way to proving a goal, with the premises found so far."""


class Tables:
    """The goals solved so far for one set of facts and rules."""

    def __init__(self, graph: FactGraph, request: Derive) -> None:
        self._graph = graph
        self._program = request.program
        self._end = request.end
        self._given: dict[tuple[str | None, str], list[Triple]] = {}
        for triple in request.given:
            for subject in (None, triple[0]):
                self._given.setdefault((subject, triple[1]), []).append(triple)
        self._answers: dict[Goal, dict[Triple, None]] = {}
        self._waiting: dict[Goal, list[Attempt]] = {}
        self._reasons: dict[Triple, Reason] = {}
        self._agenda: deque[tuple[Attempt, Triple]] = deque()
        self._unopened: deque[Goal] = deque()
        self._entries = 0

    def solve(self, request: Derive) -> Consequences:
        """All answers to the request's pattern."""
        goal = (request.subject, request.relation, request.object)
        answers = self._table(goal)
        while self._agenda or self._unopened:
            if self._agenda:
                (goal, clause, binding, premises), triple = self._agenda.popleft()
                extended = _unify(clause.body[len(premises)], triple, binding)
                if extended is not None:
                    self._advance((goal, clause, extended, (*premises, triple)))
            else:
                self._open(self._unopened.popleft())
        return Consequences({(triple[0], triple[2]): triple for triple in answers}, self._reasons.__getitem__)

    def _table(self, goal: Goal) -> dict[Triple, None]:
        if goal not in self._answers:
            self._answers[goal], self._waiting[goal] = {}, []
            self._unopened.append(goal)
        return self._answers[goal]

    def _open(self, goal: Goal) -> None:
        subject, relation, object_ = goal
        graph, stated = self._graph, stated_as(relation)
        if subject is not None:
            moments = graph.leaving(subject)
        else:
            moments = graph.having("relation", stated[0]) if object_ is None else graph.entering(object_)
        for moment in moments:
            fact = graph.facts[moment]
            if (fact.relation, fact.negated) == stated and moment < self._end and is_timeless(fact):
                self._answer(goal, Reason((fact.subject, relation, fact.object or NO_OBJECT), moment))
        for given in self._given.get((subject, signed(*stated)), ()):
            self._answer(goal, Reason((given[0], relation, given[2])))
        for clause in self._program.clauses(relation, subject is not None, object_ is not None):
            binding = _unify(clause.head, goal, {})
            if binding is not None:
                self._advance((goal, clause, binding, ()))

    def _advance(self, attempt: Attempt) -> None:
        goal, clause, binding, premises = attempt
        if len(premises) == len(clause.body):
            subject, relation, object_ = _fill(clause.head, binding)
            self._answer(goal, Reason((subject or "", relation, object_ or NO_OBJECT), -1, clause, premises))
        else:
            wanted = _fill(clause.body[len(premises)], binding)
            self._agenda.extend([(attempt, triple) for triple in self._table(wanted)])
            self._waiting[wanted].append(attempt)

    def _answer(self, goal: Goal, reason: Reason) -> None:
        triple = reason.triple
        if triple not in self._answers[goal] and goal[2] in (None, triple[2]):
            self._answers[goal][triple] = None
            self._reasons.setdefault(triple, reason)
            self._agenda.extend([(attempt, triple) for attempt in self._waiting[goal]])
            self._entries += 1
            check_growth(self._entries)


def _unify(pattern: Pattern, goal: Goal, binding: Binding) -> Binding | None:
    for term, value in ((pattern[0], goal[0]), (pattern[2], goal[2])):
        if value is None:
            continue
        if isinstance(term, int) and term not in binding:
            binding = {**binding, term: value}
        elif binding.get(term, term) != value:
            return None
    return binding


def _fill(pattern: Pattern, binding: Binding) -> Goal:
    subject, relation, object_ = pattern
    return (
        binding.get(subject) if isinstance(subject, int) else subject,
        relation,
        binding.get(object_) if isinstance(object_, int) else object_,
    )

"""`Derive` by contracting rules with a working memory until it stops growing."""

from collections.abc import Hashable, Sequence
from typing import Final

import numpy as np

from kg.primitives import Consequences, Derive, Reason
from kg.program import NO_OBJECT, check_growth, signed, stated_as
from tpr.algebra import STANDARD, Ints
from tpr.inference.demand import DEMAND, Production, demand, everything, on_demand
from tpr.inference.memory import OBJECT, RELATION, SUBJECT, Growing, Memory, no_ints
from tpr.inference.space import Encoding, World
from tpr.inference.stated import Fetcher, Source, stated_facts

_FREE: Final = -1
_CUE_ORDER: Final = (SUBJECT, OBJECT, RELATION)
_SMALL: Final = 64
"""Up to this many symbols it is quicker to derive everything than to work out what is needed."""
_MANY_FACTS: Final = 50_000
_FACTS_A_REQUEST: Final = 100


def derive(worlds: Sequence[World], requests: Sequence[Derive], encoding: Encoding) -> list[Consequences]:
    """Run the rules of all stories together, then probe for each request's pattern."""
    jobs: dict[Hashable, _Job] = {}
    for world, request in zip(worlds, requests, strict=True):
        if request.premises_key not in jobs:
            jobs[request.premises_key] = _Job(len(jobs), world, request)
        jobs[request.premises_key].requests.append(request)
    chaining = _Chaining(list(jobs.values()), encoding)
    chaining.run()
    return chaining.answer([jobs[request.premises_key] for request in requests], requests)


def _check_matches(matches: int) -> None:
    """One fact can be concluded in several ways, so a round may hold a few times more matches than facts."""
    check_growth(matches // 2)


class _Job:
    """One set of facts and rules, with symbols for what only the rules and questions name."""

    def __init__(self, number: int, world: World, request: Derive) -> None:
        self.number, self.world, self.premises = number, world, request
        self.requests: list[Derive] = []
        self._symbols: dict[str, int] = {NO_OBJECT: 0}
        self._names: list[str] = []

    @property
    def size(self) -> int:
        return len(self.world.names) + len(self._names)

    def symbol(self, name: str) -> int:
        symbol = self.world.symbols.get(name) or self._symbols.get(name)
        if symbol is None:
            symbol = self._symbols[name] = self.size
            self._names.append(name)
        return symbol

    def freeze(self) -> None:
        """Fix the numbering, as the story may get more symbols before a proof is asked for."""
        self._stated = len(self.world.names)

    def name(self, symbol: int) -> str:
        return self.world.names[symbol] if symbol < self._stated else self._names[symbol - self._stated]

    def goal(self, request: Derive) -> list[int]:
        return [_FREE if name is None else self.symbol(name) for name in request[-3:]]


def _needs_few_facts(jobs: list[_Job]) -> bool:
    """Whether a few requests about named entities are put to many facts."""
    facts = sum(job.premises.end for job in jobs)
    requests = [request for job in jobs for request in job.requests]
    named = all(request.subject is not None or request.object is not None for request in requests)
    return named and facts > max(_MANY_FACTS, _FACTS_A_REQUEST * len(requests))


class _Chaining:
    """Semi-naive forward chaining. A fact is (job, subject, relation, object), and is known by its row."""

    def __init__(self, jobs: list[_Job], encoding: Encoding) -> None:
        self.jobs = jobs
        self.productions: list[tuple[_Job, Production]] = []
        self.facts = Growing(no_ints(4))
        self.causes = Growing(no_ints())
        """For each fact, its moment; -1 if it was given; or -2 - n if the nth production made it."""
        is_standard = jobs[0].world.space.basis is STANDARD
        self.is_lazy = is_standard or any(len(job.world.names) > _SMALL for job in jobs)
        given, sources = [], []
        for job in jobs:
            job_given, relations = self._prepare(job)
            given += [(job.number, *map(job.symbol, triple)) for triple in job_given]
            end = job.premises.end
            sources += [Source(job.number, job.symbol(name), job.world, name, end) for name in relations]
        self._tabulate()
        self.fetcher = Fetcher(sources) if is_standard and _needs_few_facts(jobs) else None
        stated, moments = (no_ints(4), no_ints()) if self.fetcher else stated_facts(sources)
        for job in jobs:
            job.freeze()
        self.sizes = np.array([job.size for job in jobs])
        self.basis = encoding.basis_for(int(self.sizes.max()), max(job.premises.end for job in jobs))
        self.memory = Memory(self.basis, 4, _check_matches)
        self.premises = Growing(no_ints(self.bodies.shape[1]))
        self._remember(stated, moments)
        self.stated = len(stated)
        self._remember(np.array(list(dict.fromkeys(given)), np.int64).reshape(-1, 4), None)
        self.first_derived = len(self.causes.values)

    def _prepare(self, job: _Job) -> tuple[list[tuple[str, str, str]], list[str]]:
        """Note the job's productions, and give the triples that it starts from and the relations it reads."""
        program, given = job.premises.program, []
        goals = [(r.subject or "", r.relation, r.object or "") for r in job.requests]
        if self.is_lazy:
            modes = [(r.relation, r.subject is not None, r.object is not None) for r in job.requests]
            productions = on_demand(program, tuple(dict.fromkeys(modes)))
            given = [demand(goal, *mode[1:]) for goal, mode in zip(goals, modes, strict=True)]
        else:
            productions = everything(program, [goal[1] for goal in goals])
        for request in job.requests:
            job.goal(request)
        self.productions += [(job, production) for production in productions]
        read = [pattern[1] for production in productions for pattern in production.body]
        relations = [name for name in dict.fromkeys([goal[1] for goal in goals] + read) if name[:1] != DEMAND]
        for relation in relations if job.premises.given else ():
            plain = signed(*stated_as(relation))
            given += [(s, relation, o) for s, name, o in job.premises.given if name == plain]
        return given, relations  # type: ignore[return-value]

    def _tabulate(self) -> None:
        """Hold the productions as arrays, whose terms are numbers of registers; constants are filled in."""
        tables = []
        for job, (body, head, _) in self.productions:
            registers: dict[object, int] = {}
            terms = [
                [registers.setdefault(term, len(registers)) for term in pattern] for pattern in (head, *body)
            ]
            tables.append(
                (terms, [job.symbol(term) if isinstance(term, str) else _FREE for term in registers])
            )
        longest = max([len(terms) for terms, _ in tables], default=2)
        widest = max([len(values) for _, values in tables], default=1)
        padded = [terms + [[0, 0, 0]] * (longest - len(terms)) for terms, _ in tables]
        patterns = np.array(padded, np.int64).reshape(-1, longest, 3)
        self.heads, self.bodies = patterns[:, 0], patterns[:, 1:]
        self.lengths = np.array([len(terms) - 1 for terms, _ in tables], np.int64)
        padded_values = [values + [_FREE] * (widest - len(values)) for _, values in tables]
        self.registers = np.array(padded_values, np.int64).reshape(-1, widest)
        self.owners = np.array([job.number for job, _ in self.productions], np.int64)

    def _fetch(self, jobs: Ints, patterns: Ints) -> None:
        """See that the working memory has the stated facts that fit these patterns."""
        if self.fetcher is not None:
            facts, moments = self.fetcher.fetch(jobs, patterns)
            self.premises.extend(np.full((len(facts), self.bodies.shape[1]), -1))
            self._remember(facts, moments)

    def _remember(self, facts: Ints, causes: Ints | None) -> None:
        first = len(self.causes.values)
        self.facts.extend(facts)
        self.causes.extend(np.full(len(facts), -1) if causes is None else causes)
        self._bind(self.memory, first)

    def _bind(self, memory: Memory, first: int) -> None:
        """Store the facts from row `first` on, each tagged with its row."""
        facts = self.facts.values[first:]
        order = facts[:, 0].argsort(kind="stable")
        memory.store(facts[order, 0], np.column_stack((facts[order, 1:], order + first)))

    def _probe(self, memory: Memory, jobs: Ints, patterns: Ints) -> tuple[Ints, Ints]:
        """The (row, slot) pairs where a slot fits the known terms of a row's pattern."""
        if memory is self.memory:
            self._fetch(jobs, patterns)
        modes = (patterns[:, SUBJECT] >= 0) + 2 * (patterns[:, OBJECT] >= 0)
        found = [(no_ints(), no_ints())]
        for mode in np.bincount(modes).nonzero()[0]:
            alike = (modes == mode).nonzero()[0]
            known = [role for role in _CUE_ORDER if patterns[alike[0], role] >= 0]
            cues = {role: self.basis.encode(patterns[alike, role]) for role in known}
            rows, slots = memory.probe(cues, jobs[alike], jobs[alike] + 1)
            found.append((alike[rows], slots))
        return np.concatenate([rows for rows, _ in found]), np.concatenate([slots for _, slots in found])

    def _ends(self, memory: Memory, jobs: Ints, slots: Ints) -> list[Ints]:
        return [
            self.basis.cleanup(memory.unbind(role, slots), self.sizes[jobs]) for role in (SUBJECT, OBJECT)
        ]

    def run(self) -> None:
        """Contract until nothing new comes out."""
        # Productions on demand all wait for a demand, so the stated facts alone cannot set one off.
        newest = self.stated if self.is_lazy else 0
        while self.productions and newest < len(self.causes.values):
            recent = Memory(self.basis, 4, _check_matches)
            self._bind(recent, newest)
            newest = len(self.causes.values)
            facts, productions, premises = self._fire(recent)
            order = np.lexsort(facts.T[::-1])
            facts = facts[order]
            fresh = np.ones(len(facts), bool)
            fresh[1:] = (facts[1:] != facts[:-1]).any(axis=1)
            candidates = fresh.nonzero()[0]
            fresh[candidates[self._probe(self.memory, facts[fresh, 0], facts[fresh, 1:])[0]]] = False
            self.premises.extend(premises[order[fresh]])
            self._remember(facts[fresh], -2 - productions[order[fresh]])
            check_growth(len(self.premises.values))

    def _fire(self, recent: Memory) -> tuple[Ints, Ints, Ints]:
        """The facts that the productions conclude, each with its production and its premises."""
        productions, registers = np.arange(len(self.owners)), self.registers
        premises = np.full((len(productions), self.bodies.shape[1]), -1)
        concluded = []
        for position in range(self.bodies.shape[1]):
            memory = self.memory if position else recent
            terms = self.bodies[productions, position]
            rows, slots = self._probe(
                memory, self.owners[productions], np.take_along_axis(registers, terms, 1)
            )
            productions, registers, premises, terms = (
                productions[rows],
                registers[rows],
                premises[rows],
                terms[rows],
            )
            subjects, objects = self._ends(memory, self.owners[productions], slots)
            everyone = np.arange(len(rows))
            for role, symbols in ((SUBJECT, subjects), (OBJECT, objects)):
                current = registers[everyone, terms[:, role]]
                registers[everyone, terms[:, role]] = np.where(current < 0, symbols, current)
            premises[:, position] = memory.tags(slots)
            fits = (terms[:, SUBJECT] != terms[:, OBJECT]) | (subjects == objects)
            done = fits & (self.lengths[productions] == position + 1)
            heads = np.take_along_axis(registers[done], self.heads[productions[done]], 1)
            concluded.append(
                (np.column_stack((self.owners[productions[done]], heads)), productions[done], premises[done])
            )
            going = fits & ~done
            if not going.any():
                break
            productions, registers, premises = productions[going], registers[going], premises[going]
        facts, productions, premises = (np.concatenate(part) for part in zip(*concluded, strict=True))
        return facts, productions, premises

    def answer(self, jobs: list[_Job], requests: Sequence[Derive]) -> list[Consequences]:
        """Probe the finished memory."""
        numbers = np.array([job.number for job in jobs])
        goals = np.array([job.goal(request) for job, request in zip(jobs, requests, strict=True)])
        rows, slots = self._probe(self.memory, numbers, goals)
        subjects, objects = self._ends(self.memory, numbers[rows], slots)
        replies = [Consequences({}, self.reason) for _ in requests]
        found = zip(
            rows.tolist(), subjects.tolist(), objects.tolist(), self.memory.tags(slots).tolist(), strict=True
        )
        for row, subject, object_, fact in found:
            replies[row].pairs.setdefault((jobs[row].name(subject), jobs[row].name(object_)), fact)
        return replies

    def reason(self, fact: int) -> Reason:
        """Why the fact of that row holds."""
        number, subject, relation, object_ = self.facts.values[fact].tolist()
        name, cause = self.jobs[number].name, int(self.causes.values[fact])
        triple = (name(subject), name(relation), name(object_))
        if cause >= -1:
            return Reason(triple, cause)
        production = self.productions[-2 - cause][1]
        if production.clause is None:
            # Only crosstalk can make a demand pass for a fact.
            return Reason(triple)
        found = dict(
            zip(production.body, self.premises.values[fact - self.first_derived].tolist(), strict=False)
        )
        return Reason(triple, -1, production.clause, [found[pattern] for pattern in production.clause.body])

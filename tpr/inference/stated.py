"""The stated facts that rules start from, unbound from the stories' own memory."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tpr.algebra import Ints
from tpr.inference.memory import OBJECT, SUBJECT, no_ints
from tpr.inference.space import Batch, World


class Source(NamedTuple):
    """A signed relation that a job reads from a world's first `end` facts, and the job's symbol for it."""

    job: int
    symbol: int
    world: World
    relation: str
    end: int


def stated_facts(sources: Sequence[Source], known: dict[int, Ints] | None = None) -> tuple[Ints, Ints]:
    """Each fact as (job, subject, relation, object), and its moment. `known` has a symbol for each source."""
    jobs, symbols, worlds, relations, ends = zip(*sources, strict=True)
    rows, moments, subjects, objects = Batch(worlds).stated(relations, ends, known)
    return np.column_stack((np.array(jobs)[rows], subjects, np.array(symbols)[rows], objects)), moments


class Fetcher:
    """Unbinds only the facts that the rules come to look for, so that a long story is not copied."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = {source[:2]: source for source in sources}
        self._sought: set[tuple[int, ...]] = set()
        self._found: set[tuple[int, ...]] = set()

    def fetch(self, jobs: Ints, patterns: Ints) -> tuple[Ints, Ints]:
        """As `stated_facts`, those not fetched before that fit a row's pattern. A negative term is free."""
        alike = defaultdict(list)
        for sought in zip(jobs.tolist(), *patterns.T.tolist(), strict=True):
            job, subject, relation, object_ = sought
            if (job, relation) in self._sources and sought not in self._sought:
                self._sought.add(sought)
                alike[subject >= 0, object_ >= 0].append(sought)
        new_facts, new_moments = [no_ints(4)], [no_ints()]
        for wanted in alike.values():
            terms = np.array(wanted)[:, 1:]
            known = {role: terms[:, role] for role in (SUBJECT, OBJECT) if terms[0, role] >= 0}
            facts, moments = stated_facts([self._sources[each[::2]] for each in wanted], known)
            fresh = [self._is_new(tuple(fact)) for fact in facts.tolist()]
            new_facts.append(facts[fresh])
            new_moments.append(moments[fresh])
        return np.concatenate(new_facts), np.concatenate(new_moments)

    def _is_new(self, fact: tuple[int, ...]) -> bool:
        is_new = fact not in self._found
        self._found.add(fact)
        return is_new

"""Triple patterns over a transitive relation, asked in bulk and proved one by one."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.plans.orders import path_to
from kg.plans.proof import Proof
from kg.plans.running import Plan
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hop, Reach, Reached, Tree, Walk
from kg.program import Clause, Program, signed, to_atom
from kg.rules import Atom, Rule


class Closure(NamedTuple):
    """A relation that is just the transitive closure of some stated ones.

    Attributes:
        sources: Each stated relation, and whether it is reversed, with the clauses that copy it into a step.
    """

    scene: Scene
    relation: str
    transitivity: Rule
    sources: dict[tuple[str, bool], tuple[Clause, ...]]

    @classmethod
    def of(cls, scene: Scene, program: Program, relation: str) -> "Closure | None":
        """The closure that a relation is, if it is one."""
        sources = program.step_sources(relation)
        return None if sources is None else cls(scene, relation, program.transitive[relation], sources)

    def reach(self, starts: Sequence[str], goals: Sequence[str] | None, backwards: bool) -> Plan[Reached]:
        """What each start is related to, or with `backwards` what is related to it."""
        reached: Reached = yield Reach(
            self.scene.timeline, tuple(self.sources), self.scene.end, starts, goals, backwards
        )
        return reached

    def path(self, subject: str, object: str) -> Plan[list[Hop]]:
        """A shortest run of steps from the subject to the object."""

        def links(relation: str, negated: bool) -> int:
            name = signed(relation, negated)
            return FORWARD * ((name, False) in self.sources) | BACKWARD * ((name, True) in self.sources)

        tree: Tree = yield Walk(self.scene.timeline, subject, links, self.scene.end, object)
        return path_to(tree, object) or []

    def prove(self, proof: Proof, path: list[Hop]) -> None:
        """Copy each stated fact into a step, and chain the steps."""
        so_far = None
        for hop in path:
            step = proof.stated(hop.moment)
            for clause in self.sources[signed(step.relation, step.negated), hop.turned]:
                ends = (
                    (step.subject, step.object)
                    if clause.head[0] == clause.body[0][0]
                    else (step.object, step.subject)
                )
                step = proof.apply(clause, [step], to_atom((str(ends[0]), clause.head[1], str(ends[1]))))
            if so_far is not None:
                chaining = Clause((0, self.relation, 2), (), self.transitivity)
                step = proof.apply(chaining, [so_far, step], Atom(path[0].start, self.relation, hop.stop))
            so_far = step

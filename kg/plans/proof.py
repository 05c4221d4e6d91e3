"""Writing down the steps of a proof."""

from collections.abc import Callable, Hashable, Iterable
from typing import Final

from kg.answers import Step
from kg.plans.scene import Scene
from kg.primitives import Reason
from kg.program import Clause, Triple, to_atom
from kg.rules import Atom
from kg.wording import phrase, retell, the

STAYS_PUT: Final = "things stay put until moved"


class Proof:
    """The steps so far, each once and after its premises."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._steps: dict[Step, None] = {}

    @classmethod
    def of(cls, scene: Scene, explain: "Explain | None") -> tuple[Step, ...]:
        """The steps that `explain` writes."""
        proof = cls(scene)
        if explain is not None:
            explain(proof)
        return proof.steps

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps so far."""
        return tuple(self._steps)

    def name(self, entity: str | None) -> str:
        """An entity as the steps word it."""
        return the(entity, self.scene.sorts)

    def stated(self, moment: int) -> Atom:
        """Cite a fact."""
        fact = self.scene.facts[moment]
        atom = Atom(fact.subject, fact.relation, fact.object, fact.negated)
        words = retell(fact, self.scene.sorts)
        sentences = _sentences(fact.sentence, fact.context)
        self._steps[Step("stated", (), atom, sentences, fact.guess, bool(fact.guess), words)] = None
        return atom

    def cite(self, moments: Iterable[int]) -> list[Atom]:
        """Cite several facts."""
        return [self.stated(moment) for moment in moments]

    def infer(
        self,
        rule: str,
        premises: Iterable[Atom],
        conclusion: Atom,
        *,
        given: str = "",
        guess: str = "",
        words: str = "",
        sentences: tuple[int, ...] = (),
        moves: tuple[tuple[int, int], ...] = (),
    ) -> Atom:
        """Conclude something. `given` names a standing assumption, and `guess` one that may be wrong."""
        words = words or phrase(conclusion, self.scene.sorts)
        step = Step(rule, tuple(premises), conclusion, sentences, guess or given, bool(guess), words, moves)
        self._steps[step] = None
        return conclusion

    def conclusions(self, explain: "Explain") -> list[Atom]:
        """Write another proof into this one, and give the conclusions that it does not use itself."""
        steps = Proof.of(self.scene, explain)
        self._steps.update(dict.fromkeys(steps))
        used = {premise for step in steps for premise in step.premises}
        return [step.conclusion for step in steps if step.conclusion not in used]

    def apply(self, clause: Clause, premises: list[Atom], conclusion: Atom) -> Atom:
        """Conclude something by a clause, citing the sentence that states its rule."""
        if (rule := clause.rule) is not None:
            name = "contraposition" if clause.contraposed else rule.name or "rule"
            sentences = _sentences(rule.sentence, rule.context)
            self.infer(name, premises, conclusion, guess=rule.guess, sentences=sentences)
        return conclusion

    def derived(
        self, reason_for: Callable[[Hashable], Reason], goal: Hashable, given: "dict[Triple, Explain]"
    ) -> Atom:
        """Write out an engine's derivation, premises first, without recursion."""
        atoms: dict[Hashable, Atom] = {}
        stack = [(goal, reason_for(goal))]
        while stack:
            handle, reason = stack[-1]
            if missing := [premise for premise in reason.premises if premise not in atoms]:
                stack += [(premise, reason_for(premise)) for premise in reversed(missing)]
                continue
            stack.pop()
            atoms[handle] = atom = to_atom(reason.triple)
            clause = reason.clause
            if clause is not None:
                self.apply(clause, [atoms[premise] for premise in reason.premises], atom)
            elif reason.moment >= 0:
                self.stated(reason.moment)
            else:
                explain = given.get((str(atom.subject), atom.relation, str(atom.object)))
                explain(self) if explain else self.infer("given", (), atom)
        return atoms[goal]


Explain = Callable[[Proof], object]


def citing(*moments: int) -> Explain:
    """The proof that is just these facts."""
    return lambda proof: proof.cite(moments)


def all_of(explains: Iterable[Explain | None]) -> Explain:
    """Several proofs, one after another."""
    parts = [explain for explain in explains if explain is not None]
    return lambda proof: [explain(proof) for explain in parts]


def _sentences(own: int, context: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted({own, *context} - {0}))

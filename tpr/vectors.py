"""A story's vectors and tensors, to look at and to compute with."""

from typing import TYPE_CHECKING, Final

import numpy as np

from kg.errors import StoryKGError
from kg.facts import Fact
from kg.graph import StoryGraph
from tpr.algebra import DenseBasis, Floats, bind
from tpr.inference.memory import AGENT, OBJECT, RELATION, SOURCE, SUBJECT
from tpr.inference.space import Encoding, Space, World

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ROLES: Final = {"subject": SUBJECT, "relation": RELATION, "object": OBJECT, "agent": AGENT, "source": SOURCE}


class Vectors:
    """The codebook and memory of a story, compiled just as the tensor engine compiles them.

    Attributes:
        names: The symbols, in the order of the codebook. The first, "", is nobody and nowhere.
        facts: The fact in each slot, in time order.
        is_dense: Whether the vectors are distributed. A large story has one axis a symbol.
        dim: Their length.
    """

    def __init__(self, story: StoryGraph, encoding: Encoding) -> None:
        world = World(story.timeline())
        world.number_new_facts()
        self.facts: list[Fact] = list(world.timeline.facts)
        in_rules = [term for rule in story.rules for atom in (*rule.body, rule.head) for term in atom[:3]]
        self.names = [*dict.fromkeys([*world.names, *[term for term in in_rules if isinstance(term, str)]])]
        self._symbols = {name: symbol for symbol, name in enumerate(self.names)}
        self._basis = encoding.basis_for(len(self.names), len(self.facts))
        self._space = Space(self._basis)
        self._space.store([world])
        self.is_dense = isinstance(self._basis, DenseBasis)
        self.dim = self._basis.width if self.is_dense else len(self.names)

    def vector(self, name: str) -> Floats:
        """The unit vector of an entity, kind, adjective or relation: (d,).

        Raises:
            StoryKGError: If the story has no such symbol.
        """
        if name not in self._symbols:
            raise StoryKGError(f"the story has no symbol {name!r}")
        return self._spelt_out(self._basis.encode(np.array([self._symbols[name]]))[0])

    def filler(self, slot: int, role: str) -> Floats:
        """One factor of a slot; the roles are subject, relation, object, agent and source: (d,)."""
        return self._spelt_out(self._space.facts.fillers(_ROLES[role])[slot])

    def slot(self, slot: int) -> Floats:
        """A slot's matrix, `subject objectᵀ`: (d, d)."""
        return bind(self.filler(slot, "subject"), self.filler(slot, "object"))

    def matches(self, cue: Floats, role: str = "subject") -> Floats:
        """The inner product of a cue with that role's filler in every slot: (slots,)."""
        fillers = self._space.facts.fillers(_ROLES[role])
        scores: Floats = fillers @ cue if self.is_dense else cue[fillers]
        return scores

    def matrix(self, relation: str) -> "Floats | csr_array[np.float32]":
        """`Σ subject objectᵀ` over the slots that affirm a relation: (d, d), sparse if the basis is."""
        affirmed = np.array([not fact.negated for fact in self.facts], np.float32)
        weights = self.matches(self.vector(relation), "relation") * affirmed
        subjects, objects = (self._space.facts.fillers(role) for role in (SUBJECT, OBJECT))
        if self.is_dense:
            total: Floats = (subjects.T * weights) @ objects
            return total
        from scipy.sparse import csr_array

        slots = weights.nonzero()[0]
        entries = weights[slots].astype(np.float32)
        return csr_array((entries, (subjects[slots], objects[slots])), shape=(self.dim, self.dim))

    def cleanup(self, vector: Floats, top: int = 1) -> list[tuple[str, float]]:
        """The symbols nearest to a vector, best first, each with its inner product."""
        basis = self._basis
        scores = basis.codebook[: len(self.names)] @ vector if isinstance(basis, DenseBasis) else vector
        return [
            (self.names[symbol], float(scores[symbol])) for symbol in (-scores).argsort(kind="stable")[:top]
        ]

    def _spelt_out(self, stored: Floats) -> Floats:
        return stored.copy() if self.is_dense else (np.arange(self.dim) == stored).astype(np.float32)

"""A story as it unfolds: what is linked to what after each sentence, and the history of one entity."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import NamedTuple, TypeVar

from kg.facts import GENDER, IN, WITH, Fact
from kg.graph import StoryGraph
from kg.plans import Plan, Scene, run
from kg.plans.meetings import trace_all
from kg.plans.trails import Trail
from kg.plans.trajectories import states
from kg.readings import load_reading
from kg.rules import Atom
from kg.search import GraphEngine
from kg.wording import retell, the

T = TypeVar("T")


class Link(NamedTuple):
    """A triple that holds at some point.

    Attributes:
        inferred: No sentence states it.
        possible: It is one side of an either/or that is still open.
        amount: As in `Fact`.
    """

    atom: Atom
    inferred: bool = False
    possible: bool = False
    amount: int | None = None


class Episode(NamedTuple):
    """What one sentence `states` of an entity, and `where` that leaves it, if it moved."""

    sentence: int
    states: tuple[str, ...]
    where: str


class Replay:
    """Looks at a finished story at any point of its telling.

    >>> from kg import Story
    >>> replay = Replay(Story.from_text("Ola took the pen. Ola went to the den."))
    >>> [episode.where for episode in replay.history("pen")]
    ['with Ola', 'with Ola, in the den']
    """

    def __init__(self, story: StoryGraph) -> None:
        # A story keeps one reordered timeline at a time. Going back in a twin leaves a reasoner's in place.
        self._story = twin = StoryGraph(story.id)
        twin.facts, twin.rules, twin.sorts = story.facts, story.rules, story.sorts
        self._latest_sentence = list(accumulate((fact.sentence for fact in story.facts), max))
        self._engine = GraphEngine()

    def told_by(self, sentence: int) -> int:
        """How many facts have been told by the end of that sentence."""
        return bisect_right(self._latest_sentence, sentence)

    def scene(self, told: int | None = None) -> Scene:
        """The story after `told` facts, by default all."""
        return Scene(self._story, load_reading("default"), told)

    def run(self, scene: Scene, plan: Plan[T]) -> T:
        """The result of a plan over one of these scenes."""
        self._engine.keep_only({scene.timeline})
        return run([plan], self._engine)[0]

    def links(self, names: Collection[str], told: int) -> list[Link]:
        """What holds among these names after `told` facts: where each is, and all else that was stated."""
        scene = self.scene(told)
        trails = self.run(scene, trace_all(scene, [(name, told) for name in names if name in scene.sorts]))
        links = [link for trail in trails for link in _nearest(scene, trail)]
        links += [
            Link(Atom(fact.subject, fact.relation, end, fact.negated), False, bool(fact.options), fact.amount)
            for fact in self._story.facts[:told]
            if fact.subject in names and (fact.relation not in (IN, WITH, GENDER) or fact.amount is not None)
            for end in (fact.object, *fact.options)
        ]
        return [link for link in dict.fromkeys(links) if link.atom.object in names]

    def history(self, name: str, most: int = 50) -> list[Episode]:
        """The latest sentences that speak of an entity or move it, in the order of time."""
        scene = self.scene()
        trails = self.run(scene, states(scene, name, lambda found: len(found) > most))
        moves = {trail.began: _whereabouts(scene, trail) for trail in trails if trail.began >= 0}
        episodes: dict[int, Episode] = {}
        for moment, fact in enumerate(scene.facts):
            mentioned = name in names_in(fact) and fact.relation != GENDER
            if mentioned or moment in moves:
                _, said, where = episodes.get(fact.sentence, (0, (), ""))
                said += (retell(fact, scene.sorts),) * mentioned
                episodes[fact.sentence] = Episode(fact.sentence, said, moves.get(moment, where))
        return list(episodes.values())[-most:]


def names_in(fact: Fact) -> list[str]:
    """The names in any role of a fact."""
    return [name for name in (fact.subject, fact.object, *fact.options, fact.agent, fact.source) if name]


def _nearest(scene: Scene, trail: Trail) -> Iterable[Link]:
    if trail.clash:
        return []
    if not trail.containers:
        return [Link(Atom(trail.subject, IN, option), bool(trail.hops), True) for option in trail.options]
    first = trail.hops[0]
    inferred = first.turned or first in (trail.inferred or ()) or bool(scene.facts[first.moment].options)
    return [Link(Atom(trail.subject, IN, trail.containers[0]), inferred)]


def _whereabouts(scene: Scene, trail: Trail) -> str:
    if trail.clash:
        return "the story contradicts itself here"
    chain = [
        f"{'with' if scene.is_person(name) else 'in'} {the(name, scene.sorts)}" for name in trail.containers
    ]
    if trail.options:
        chain.append("in " + " or ".join(the(option, scene.sorts) for option in trail.options))
    return ", ".join(chain) or "somewhere unknown"

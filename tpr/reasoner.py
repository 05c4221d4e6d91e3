"""`Reasoner`: runs each plan on the tensor engine, while the graph engine checks every reply."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeVar

from kg import plans
from kg.answers import Clash
from kg.collector import without_collection
from kg.errors import StoryKGError
from kg.plans import Plan, Scene
from kg.plans.checking import run_checked
from kg.plans.running import UNKNOWN
from kg.primitives import Engine
from kg.questions import Question
from kg.readings import load_reading
from kg.rules import Atom
from kg.story import Asked, Story
from tpr.answer import Answer, Result
from tpr.inference import Encoding, TensorEngine
from tpr.queries import Matches
from tpr.vectors import Vectors

T = TypeVar("T")
EngineName = Literal["both", "tpr", "graph"]
BasisName = Literal["auto", "dense", "sparse"]
QueryPattern = tuple[object, object, object]

MAX_DIM: Final = 16_384
_FEW_QUESTIONS: Final = 8
_FACTS_AT_ONCE: Final = 12_000
"""Larger batches gain nothing, and their vectors would fill memory."""


class Disagreement(StoryKGError):
    """The engines differ on something that is not a single answer, which would carry its `rival`."""


@dataclass(frozen=True)
class Settings:
    """How questions are answered.

    Attributes:
        reading: The name of a set of assumptions.
        engine: "both" answers by tensors and checks by graph search.
        dim: Use random unit vectors in this many dimensions, not orthonormal ones, to study crosstalk.
        basis: "auto" is dense for ordinary stories and sparse for large ones.
        seed: Picks the random vectors, or the rotation of the orthonormal ones.
        brief: Skip alternatives that take extra work to find.

    Raises:
        StoryKGError: If a value is not one of those allowed.
    """

    reading: str = "default"
    engine: EngineName = "both"
    dim: int | None = None
    basis: BasisName = "auto"
    seed: int = 0
    brief: bool = False

    def __post_init__(self) -> None:
        load_reading(self.reading)
        if self.engine not in ("both", "tpr", "graph"):
            raise StoryKGError(f"there is no engine {self.engine!r}; choose from both, tpr, graph")
        if self.basis not in ("auto", "dense", "sparse"):
            raise StoryKGError(f"there is no basis {self.basis!r}; choose from auto, dense, sparse")
        if self.dim is not None and not 1 <= self.dim <= MAX_DIM:
            raise StoryKGError(f"the dimension must be from 1 to {MAX_DIM:,}, not {self.dim}")

    @property
    def encoding(self) -> Encoding:
        """How symbols get their vectors."""
        return Encoding(self.dim, self.basis, self.seed)


class _Engines:
    """The engines that some settings call for, with what they have compiled."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.reading = load_reading(settings.reading)
        self.by_name: dict[str, Engine] = {}
        if settings.engine != "graph":
            self.by_name["tpr"] = TensorEngine(settings.encoding)
        if settings.engine != "tpr":
            from kg.search import GraphEngine

            self.by_name["graph"] = GraphEngine()
        self._scene: Scene | None = None

    def scene(self, story: Story, facts: int, rules: int) -> Scene:
        """A story as of some point. Questions in a row that are asked there share it."""
        last = self._scene
        if last is None or last.story is not story or last.rule_count != rules:
            last = None
        elif last.end == facts and last.timeline is story.timeline(facts):
            return last
        self._scene = Scene(story, self.reading, facts, rules, self.settings.brief)
        if last is not None:
            self._scene.programs = last.programs
        return self._scene

    def keep_only(self, scenes: Iterable[Scene]) -> None:
        """Let go of what was compiled for other timelines."""
        timelines = {scene.timeline for scene in scenes}
        for engine in self.by_name.values():
            engine.keep_only(timelines)

    def run(self, scenes: Iterable[Scene], make_plans: Callable[[], list[Plan[T]]]) -> Sequence[list[T]]:
        """The results of the plans by each engine."""
        self.keep_only(scenes)
        engine, *checkers = self.by_name.values()
        return run_checked(make_plans, engine, *checkers) if checkers else [plans.run(make_plans(), engine)]

    def answer(self, items: Iterable[tuple[Story, Asked]]) -> list[Answer]:
        """Answer each question as of its place in its story."""
        answers: list[Answer] = []
        posed: list[tuple[Scene, Asked]] = []
        timeline, facts = None, 0
        with without_collection():
            for story, asked in items:
                scene = self.scene(story, asked.facts, asked.rules)
                if scene.timeline is not timeline:
                    if facts > _FACTS_AT_ONCE:
                        answers += self._answer_together(posed)
                        posed, facts = [], 0
                    timeline, facts = scene.timeline, facts + len(scene.facts)
                posed.append((scene, asked))
            return answers + self._answer_together(posed) if posed else answers

    def _answer_together(self, posed: list[tuple[Scene, Asked]]) -> list[Answer]:
        read = [(scene, asked.question) for scene, asked in posed if asked.question is not None]
        for scene, _ in read:
            scene.alone = len(read) <= _FEW_QUESTIONS
        found = self.run([scene for scene, _ in posed], lambda: [plans.plan_for(*item) for item in read])
        findings = zip(*found, strict=True)
        return [
            Answer(scene, asked, UNKNOWN) if asked.question is None else Answer(scene, asked, *next(findings))
            for scene, asked in posed
        ]


def answer_batch(items: Iterable[tuple[Story, Asked]], settings: Settings | None = None) -> list[Answer]:
    """Answer questions of many stories in one batch, which is far quicker than story by story."""
    return _Engines(settings or Settings()).answer(items)


class Reasoner:
    """Answers questions about one story, and follows it as it is told more. The options are `Settings`.

    >>> reasoner = Reasoner(Story.from_text("Mary took the key. She went to the garden."))
    >>> reasoner.ask("Where is the key?")
    Answer(text='garden', status='proved', support=(1, 2))
    """

    def __init__(
        self,
        story: Story,
        reading: str = "default",
        engine: EngineName = "both",
        dim: int | None = None,
        basis: BasisName = "auto",
        seed: int = 0,
    ) -> None:
        self.story = story
        self.settings = Settings(reading, engine, dim, basis, seed)
        self._engines = _Engines(self.settings)

    def ask(self, question: str | Question) -> Answer:
        """Answer as of the story's end. A question that cannot be read is `unknown`, with a `message`."""
        return self.ask_many([question])[0]

    def ask_many(self, questions: Iterable[str | Question]) -> list[Answer]:
        """Answer several questions in one batch."""
        if isinstance(questions, str):
            raise StoryKGError("ask_many takes a list of questions; use ask for one")
        return self._engines.answer([(self.story, self.story.pose(question)) for question in questions])

    def answer_own(self) -> list[Answer]:
        """Answer the questions in the story's own text, each as of its place."""
        return self._engines.answer([(self.story, asked) for asked in self.story.questions])

    def query(self, subject: object, relation: object, object: object) -> list[Result]:
        """The triples, stated or inferred, that fit a pattern. None is a variable."""
        return self.query_many([(subject, relation, object)])[0]

    def query_many(self, patterns: Sequence[QueryPattern]) -> Matches:
        """Answer several patterns in one batch. A triple that only one engine finds is not `checked`."""
        scene, settings = self._scene(), self.settings
        self._engines.keep_only([scene])
        in_bulk = False if settings.dim else None if settings.basis == "auto" else settings.basis == "sparse"
        with without_collection():
            subjects, relations, objects = zip(*patterns, strict=True) if patterns else ((), (), ())
            resolve = self.story.resolve_all
            columns = (resolve(subjects), resolve(relations, relation=True), resolve(objects))
            return Matches(scene, self._engines.by_name, columns, in_bulk)

    def inferred(self) -> list[Atom]:
        """Every triple that follows at the end of the story and was not stated."""
        return self._agreed(self._scene(), plans.inferred, "what can be inferred", lambda atom: atom)

    def state(self, told: int | None = None) -> list[Atom]:
        """Where everything is after `told` facts, by default all: `x in` its container, `x at` its place."""
        return self._agreed(self._scene(told), plans.state, "where things are", lambda atom: atom)

    def contradictions(self) -> list[Clash]:
        """The sets of sentences that cannot all be true."""
        # Where several derivations show one clash, the engines may cite different ones.
        return self._agreed(
            self._scene(), plans.contradictions, "whether the story is consistent", lambda _: True
        )

    def vectors(self) -> Vectors:
        """The story's codebook and memory, as it stands now."""
        return Vectors(self.story, self.settings.encoding)

    def _scene(self, told: int | None = None) -> Scene:
        return self._engines.scene(
            self.story, len(self.story.facts) if told is None else told, len(self.story.rules)
        )

    def _agreed(
        self, scene: Scene, plan: Callable[[Scene], Plan[list[T]]], what: str, key: Callable[[T], object]
    ) -> list[T]:
        with without_collection():
            found = [results[0] for results in self._engines.run([scene], lambda: [plan(scene)])]
        if self.settings.dim is None and set(map(key, found[0])) != set(map(key, found[-1])):
            raise Disagreement(f"the engines disagree on {what}")
        return found[0]

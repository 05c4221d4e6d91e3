"""Weaves events, puzzles and questions into a story."""

from collections.abc import Iterator
from random import Random

from kg.corpora.generator.kinds import Action, Kind, Riddle
from kg.corpora.generator.narrator import Narrator
from kg.corpora.generator.recipe import Recipe
from kg.corpora.generator.script import UNKNOWN, Draft, Query, Script
from kg.corpora.generator.words import SharedWords, Words, usual_vocabulary
from kg.corpora.records import Record
from kg.errors import StoryKGError

_TRIES_FOR_A_QUESTION = 12
_TRIES_FOR_NEWS = 2
_TRIES_FOR_A_STORY = 1000
_PUZZLES_AT_ONCE = 3


def generate(recipe: Recipe, stories: int | range) -> Iterator[Record]:
    """Make so many stories, or those with these indices, one at a time.

    >>> [len(record.questions) for record in generate(Recipe("counting", questions=3), 2)]
    [3, 3]
    """
    return (make_record(recipe, index) for index in (range(stories) if isinstance(stories, int) else stories))


def make_record(recipe: Recipe, index: int) -> Record:
    """Make one story. It depends on the recipe and the index alone.

    Raises:
        StoryKGError: If the length is too short for any question of the kind to arise.
    """
    rng = Random(f"{recipe.seed}/{index}")
    kinds = recipe.kinds
    kind = kinds[index % len(kinds)]
    for _ in range(_TRIES_FOR_A_STORY):
        weaver = _Weaver(recipe, kind, rng)
        if weaver.weave():
            return Record(str(index), weaver.script.lines)
    raise StoryKGError(f"these {kind.name} stories are too short to ask about; choose a greater length")


class _Telling:
    """A puzzle on its way into the script."""

    def __init__(self, riddle: Riddle, draft: Draft) -> None:
        self._ask = riddle.write(draft)
        self._clauses = draft.clauses
        self._numbers = [0] * draft.size
        self.left = draft.order()[::-1]

    def tell(self, script: Script) -> None:
        index = self.left.pop()
        self._numbers[index] = script.tell(self._clauses[index])

    def ask(self, answerable: bool) -> Query:
        text, label, support = self._ask(answerable)
        return Query(text, label, [self._numbers[index] for index in support])


class _Weaver:
    """One attempt at a story. A puzzle is asked about only once all of it has been told."""

    def __init__(self, recipe: Recipe, kind: Kind, rng: Random) -> None:
        self.recipe, self.kind, self.rng = recipe, kind, rng
        self.length = recipe.length_of(kind)
        self.script = Script()
        vocabulary = recipe.vocabulary
        if isinstance(vocabulary, str):
            vocabulary = usual_vocabulary() if vocabulary == "usual" else {}
        self.words = Words(rng, vocabulary)
        self.under_way: list[_Telling] = []
        self.finished: list[_Telling] = []
        self.asked: set[tuple[str, str]] = set()
        self.narrator = None
        if action := kind.action:
            cast = action.cast.scaled(recipe.entities) if recipe.entities else action.cast
            self.narrator = Narrator(rng, self.words, self.script, cast, action.events)
        self.riddles = self._riddles()

    def weave(self) -> bool:
        """Write the story, and say whether it gave all its questions."""
        recipe, script = self.recipe, self.script
        wanted = self.kind.questions if recipe.questions is None else recipe.questions
        answerable = [self.rng.random() >= recipe.unanswerable for _ in range(wanted)]
        asked = 0
        for told in range(1, self.length + 1):
            self._tell()
            due = told * wanted // self.length if recipe.interleave or told == self.length else 0
            while asked < due and (query := self._ask_anew(answerable[asked], told == self.length)):
                script.ask(query)
                asked += 1
        return asked == wanted

    def _riddles(self) -> Iterator[tuple[Riddle, Words]]:
        """Each of the kind's puzzles in turn, for ever. The first of each is about the people who move."""
        cast = self.narrator.world.names() if self.narrator else {}
        while True:
            for riddle in self.rng.sample(self.kind.riddles, len(self.kind.riddles)):
                yield riddle, SharedWords(self.rng, self.words, cast, riddle.shares) if cast else self.words
            cast = {}

    def _start_puzzle(self) -> None:
        riddle, words = next(self.riddles)
        recipe = self.recipe
        room = self.length - self.script.told - sum(len(telling.left) for telling in self.under_way)
        size = recipe.least_size(riddle) + self.rng.randrange(4) if self.narrator else room
        if size <= room:
            draft = Draft(self.rng, words, size, recipe.hops_of(riddle), recipe.unanswerable > 0)
            self.under_way.append(_Telling(riddle, draft))

    def _tell(self) -> None:
        rng, under_way = self.rng, self.under_way
        if self.narrator and not self.kind.riddles:
            return self.narrator.tell()
        if not under_way or (self.narrator and len(under_way) < _PUZZLES_AT_ONCE and rng.random() < 0.2):
            self._start_puzzle()
        spare = self.length - self.script.told - sum(len(telling.left) for telling in under_way)
        if self.narrator and spare and (not under_way or rng.random() < 0.5):
            return self.narrator.tell()
        telling = rng.choice(under_way)
        telling.tell(self.script)
        if not telling.left:
            under_way.remove(telling)
            self.finished.append(telling)
        return None

    def _ask_anew(self, answerable: bool, last_chance: bool) -> Query | None:
        """A question, and where one comes easily, one that has not had the same answer before."""
        query = self._ask(answerable, last_chance)
        for _ in range(_TRIES_FOR_NEWS):
            if query and query[:2] in self.asked:
                query = self._ask(answerable, last_chance=False) or query
        if query:
            self.asked.add(query[:2])
        return query

    def _ask(self, answerable: bool, last_chance: bool) -> Query | None:
        action = self.kind.action
        if self.finished and (not action or self.rng.random() < 0.5):
            return self.rng.choice(self.finished).ask(answerable)
        if not action or not self.narrator:
            return None
        # A long story is not thrown away for want of luck at its end.
        for _ in range(_TRIES_FOR_A_QUESTION + (self.length if last_chance and answerable else 0)):
            query = self.rng.choice(action.probes)(self.narrator)
            if query and (query.label != UNKNOWN) == answerable:
                return query
        return None if answerable else self._about_a_stranger(action, self.narrator)

    def _about_a_stranger(self, action: Action, narrator: Narrator) -> Query:
        place = self.rng.choice(narrator.world.rooms).name
        return Query(
            action.stranger.format(person=self.words.person(), thing=self.words.take("things"), place=place)
        )

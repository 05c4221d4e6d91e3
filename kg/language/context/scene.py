"""What the reader remembers between sentences, and what it gathers while it reads one."""

from collections import deque
from typing import Final, NamedTuple

from kg.facts import UNTIMED, Action, Fact, Sort, Time
from kg.graph import StoryGraph
from kg.language.context.cast import Cast
from kg.language.context.clock import Clock
from kg.language.context.world import World
from kg.language.grammar.parsing import Analyser
from kg.language.grammar.syntax import Clause, Phrase
from kg.rules import Rule

SUBJECT: Final = 0
OBJECT: Final = 1
OBLIQUE: Final = 2
POSSESSOR: Final = 3
REMEMBERED_SENTENCES: Final = 12
_MOST_CONTEXT = 64
_LATELY = 500


class Mention(NamedTuple):
    """A reference to one entity, or to several as a group.

    Attributes:
        clause: Which clause of its sentence it is in.
        context: For a pronoun, the sentences that name what it refers to.
        minor, denied: Whether its clause is subordinate, and whether it is negative.
    """

    names: tuple[str, ...]
    role: int
    clause: int = 0
    context: tuple[int, ...] = ()
    guess: str = ""
    minor: bool = False
    denied: bool = False


def shortened(context: tuple[int, ...]) -> tuple[int, ...]:
    """A context without repeats, and short enough that chains of reference cannot make it grow for ever."""
    return context if len(context) < 3 else tuple(dict.fromkeys(context))[-_MOST_CONTEXT:]


class Habits:
    """What the story has set up that bears on how later sentences are read.

    Attributes:
        pronouns: For those that pronouns keep referring to, how often, and in which sentence last.
        vehicles: What each person last drove or rode.
        present: For those who were said to be somewhere "now", the index of that fact.
        extremes: Who was called the most (or least) on a scale, and in which sentence.
        namesakes: The name that someone first known as "her son" was given, and on what grounds.
        last_kin: The last relative mentioned without a name: the kin word, whose, and in which sentence.
        brought: For each person, what they last carried somewhere, and whether it was meant to stay there.
        companions: For each person, those who keep by their side, and the sentence that says so.
        hidden: For a thing and what it was put "under" or "behind", or "on" a box, which of these.
        empty: What was said to be empty, and has had nothing put in it since.
        changed: The entities whose state an event has changed, or was told in the past tense.
        unit: The unit of the story's first distance.
        stock, last_amount: The counted thing that a bare number refers to, and how many were last spoken of.
        gendered: Whose gender has been stated, and whether as sure.
        site: Where several people were first said to be together, who they are, and in which sentence.
        past: Whether the last dated clause was in the past tense.
    """

    def __init__(self) -> None:
        self.pronouns: dict[str, tuple[float, int]] = {}
        self.vehicles: dict[str, str] = {}
        self.present: dict[str, int] = {}
        self.extremes: dict[tuple[str, bool], tuple[str, int]] = {}
        self.namesakes: dict[str, Mention] = {}
        self.gendered: set[tuple[str, bool]] = set()
        self.hidden: dict[tuple[str, str], str] = {}
        self.brought: dict[str, tuple[list[str], bool]] = {}
        self.companions: dict[str, dict[str, int]] = {}
        self.empty: set[str] = set()
        self.changed: set[str] = set()
        self.unit = ""
        self.last_amount = 0
        self.stock: str | None = None
        self.last_kin: tuple[str, list[str], int] = ("", [], 0)
        self.site: tuple[str, list[str], int] | None = None
        self.past = False


class Discourse:
    """The reader's memory of one story. Each use of it that can change a reading is noted in `consulted`."""

    __slots__ = (
        "_clock",
        "_habits",
        "_world",
        "analyser",
        "cast",
        "consulted",
        "plain",
        "recent",
        "story",
        "timed",
    )

    def __init__(self, story: StoryGraph, analyser: Analyser) -> None:
        self.story = story
        self.analyser = analyser
        self.cast = Cast(story, analyser.tokenise)
        self.recent: deque[tuple[int, tuple[Mention, ...]]] = deque(maxlen=REMEMBERED_SENTENCES)
        self.consulted = False
        self.plain = True
        """Whether a sentence that needs no context can be read as it would be in an empty story."""
        self.timed = False
        """Whether the clock runs, so that every sentence has a time."""
        self._world: World | None = None
        self._clock: Clock | None = None
        self._habits: Habits | None = None

    @property
    def digest(self) -> World:
        """The world, for a use that gives the same reading whenever the entities have the same sorts."""
        if self._world is None:
            self._world = World(self.story)
        if self._world.seen < len(self.story.facts):
            self._world.catch_up()
        return self._world

    @property
    def world(self) -> World:
        """What was last said of each entity."""
        self.consulted = True
        return self.digest

    def world_has(self, facts: list[Fact], start: int, *, again: bool) -> None:
        """Mark a sentence's facts as seen, since it noted them as it went; `again` if their order changed."""
        if facts and self._world is not None:
            self._world.seen = start + len(facts)
            for index, fact in enumerate(facts if again else (), start):
                if fact.relation in ("in", "with") and fact.amount is None and not fact.negated:
                    self._world.replace(fact, index)

    @property
    def clock(self) -> Clock:
        """The story's clock."""
        if self._clock is None:
            self._clock = Clock()
        return self._clock

    @property
    def habits(self) -> Habits:
        """What the story has set up. Whoever relies on it sets `consulted`, or clears `plain`."""
        if self._habits is None:
            self._habits = Habits()
        return self._habits


class Scene:
    """One sentence or question as it is being read.

    Attributes:
        asking: Whether it is a question, which must leave no trace.
        clause: The clause being read. `time`, `context`, `guess`, `negated` and `reason` go into its facts.
        notes: For an entity that was found by a pronoun or a shorter phrase, the context and guess behind it.
        relatives: Relative clauses whose noun has been resolved, waiting to be read.
        clauses: Those of the sentence, but for relative and governed ones.
        is_bare: Whether the sentence is one short clause, with no speech in it.
        has_gap: Whether several words of it fit into no clause.
        is_chain, has_idle_clause: Whether each clause is a plain deed, and whether one places nothing.
        reordered: Whether its facts are not in the order in which they were read.
        dated: The time of an event that it says did not happen, for the "but" that follows.
        kind: The kind that an earlier clause stated a rule about.
        rivals: For each doubtful pronoun, who it was taken for and who else it could be.
        settings: The places at which its clauses have something happen.
        unrealised: The clauses that tell of what came to nothing.
        undecided: The phrases, such as "one of them", whose entities are alternatives.
        doubts: What was not understood, and the entities that it could change.
    """

    def __init__(self, discourse: Discourse, number: int, asking: bool = False) -> None:
        self.discourse = discourse
        self.story = discourse.story
        self.cast = discourse.cast
        self.lexicon = discourse.analyser.lexicon
        self.number = number
        self.asking = asking
        self.facts: list[Fact] = []
        self.rules: list[Rule] = []
        self.mentions: list[Mention] = []
        self.resolved: dict[Phrase, list[str]] = {}
        self.amounts: dict[Phrase, int] = {}
        self.notes: dict[str, tuple[tuple[int, ...], str]] = {}
        self.relatives: list[tuple[Phrase, Clause]] = []
        self.doubts: list[tuple[str, list[str]]] = []
        self.rivals: list[tuple[str, tuple[str, ...], list[str]]] = []
        self.settings: list[tuple[Phrase, Clause]] = []
        self.unrealised: list[Clause] = []
        self.undecided: set[Phrase] = set()
        self.clause = Clause()
        self.clauses: list[Clause] = []
        self.clause_number = 0
        self.time: Time = UNTIMED
        self.context: tuple[int, ...] = ()
        self.guess = ""
        self.negated = False
        self.reason = ""
        self.reordered = self.is_bare = self.has_gap = self.has_idle_clause = False
        self.is_chain = True
        self.dated: Time | None = None
        self.kind: Phrase | None = None

    def sort(self, name: str) -> Sort | None:
        """The sort of an entity; None for an abstract noun."""
        return self.story.sorts.get(name)

    def is_either(self, phrase: Phrase | None) -> bool:
        """Whether the phrase stands for just one of its entities, and does not say which."""
        return phrase is not None and (phrase.either or phrase in self.undecided)

    def lately(self) -> list[Fact]:
        """The story's latest facts: enough for any ordinary story, and few enough to search."""
        self.discourse.consulted = True
        return self.story.facts[-_LATELY:]

    def note(self, name: str, context: tuple[int, ...], guess: str = "") -> None:
        """Record what this sentence's facts about an entity rest on."""
        had_context, had_guess = self.notes.get(name, ((), ""))
        self.notes[name] = (shortened(had_context + context), had_guess or guess)

    def doubt(self, reason: str, names: list[str]) -> None:
        """Record that something which could change these entities was not understood."""
        self.doubts.append((reason, names))

    def state(
        self,
        subject: str,
        relation: str,
        target: str | None = None,
        action: Action = "be",
        agent: str | None = None,
        source: str | None = None,
        *,
        options: tuple[str, ...] = (),
        amount: int | None = None,
        negated: bool = False,
        guess: str = "",
    ) -> None:
        """State what the clause says. `negated` reverses the clause's own polarity."""
        if subject == target and relation in ("in", "with"):
            return
        clause = self.clause
        verb = clause.verb if action != "be" or relation == "in" else ""
        if clause.particles and f"{verb} {clause.particles[0]}" in self.lexicon.verbs:
            verb = f"{verb} {clause.particles[0]}"
        self.add(
            Fact(
                subject,
                relation,
                target,
                action,
                agent,
                source,
                "" if verb == "be" else verb,
                options,
                amount,
                self.negated != negated,
                self.reason,
                guess or self.guess,
                self.context,
                self.time,
            )
        )

    def imply(
        self, subject: str, relation: str, target: str | None, *, amount: int | None = None, guess: str = ""
    ) -> None:
        """State what held when the event of the clause happened, if it did happen."""
        if not self.negated and subject != target:
            self.add(
                Fact(
                    subject,
                    relation,
                    target,
                    amount=amount,
                    guess=guess or self.guess,
                    context=self.context,
                    time=self.time,
                )
            )

    def presuppose(self, subject: str, relation: str, target: str | None, guess: str = "") -> None:
        """State what a noun phrase takes for granted, whether or not its clause is true."""
        if not self.asking and (subject != target or relation == "is a"):
            self.add(
                Fact(
                    subject,
                    relation,
                    target,
                    guess=guess,
                    time=self.time._replace(words="") if self.time.words else self.time,
                )
            )

    def add(self, fact: Fact) -> None:
        """Add a fact, with the context and guesses behind the entities in it."""
        context, guess = fact.context, fact.guess
        if self.notes:
            for name in (fact.subject, fact.object, fact.agent, fact.source, *fact.options):
                if name in self.notes:
                    more, doubt = self.notes[name]
                    context, guess = context + more, guess or doubt
        if context:
            context = tuple(sorted(set(context) - {self.number, 0}))[-_MOST_CONTEXT:]
        fact = Fact._make((*fact[:11], guess, context, fact.time, self.number))
        self.discourse.digest.note(fact, len(self.story.facts) + len(self.facts))
        if self.discourse.timed:
            self.discourse.clock.note(fact)
        self.facts.append(fact)

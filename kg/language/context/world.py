"""What was last said of each entity. The reader needs it to choose between readings; it infers nothing."""

from kg.facts import BELONGS_TO, GENDER, IN, WITH, Fact
from kg.graph import StoryGraph
from kg.relations import KIN_SUFFIX, PICTURE, is_comparison

_MOST_HEAPS = 50


class World:
    """A digest of a story's facts, brought up to date only when the reader asks for it.

    Attributes:
        placings: The latest fact that says where an entity is, and its index in the story.
        earlier: The fact that put each entity in the place before its present one.
        contents: What was last said to be in, on or held by each entity.
        actors, visited: Those who did something, and the places that somebody went to.
        handled: How often each thing was taken, given or put somewhere, and `passed` the last such thing.
        undecided: The either/or facts that are still the last word on their subjects.
        laid_out: What lies above, below, left or right of something.
        relatives: The facts of kinship that are about each person.
        ranked: The entities on each scale, each with a sentence that puts it there.
        receipts, heaps: The last time that a holder got some of a counted thing; all those who did.
        sellers: Each counted thing, with somebody who has sold some.
        outdone: Those who cannot be the most (with True) or the least on each scale.
        stocks: How many of a counted thing each holder has, by the sentences that say so.
    """

    def __init__(self, story: StoryGraph) -> None:
        self.story = story
        self.seen = 0
        self.placings: dict[str, tuple[Fact, int]] = {}
        self.earlier: dict[str, Fact] = {}
        self.contents: dict[str, dict[str, None]] = {}
        self.owners: dict[str, str] = {}
        self.genders: dict[str, str] = {}
        self.actors: set[str] = set()
        self.visited: set[str] = set()
        self.handled: dict[str, int] = {}
        self.passed = ""
        self.undecided: dict[str, Fact] = {}
        self.laid_out: set[str] = set()
        self.relatives: dict[str, list[Fact]] = {}
        self.ranked: dict[str, dict[str, int]] = {}
        self.receipts: dict[tuple[str, str], Fact] = {}
        self.heaps: dict[str, dict[str, None]] = {}
        self.sellers: set[tuple[str, str]] = set()
        self.outdone: dict[tuple[str, bool], set[str]] = {}
        self.stocks: dict[tuple[str, str], tuple[int, tuple[int, ...]]] = {}

    def catch_up(self) -> None:
        """Take in the facts that the story has gained."""
        facts = self.story.facts
        for index in range(self.seen, len(facts)):
            self.note(facts[index], index)
        self.seen = len(facts)

    def note(self, fact: Fact, index: int) -> None:
        """Take in one fact."""
        subject, relation, target = fact[:3]
        if fact.agent is not None:
            self.actors.add(fact.agent)
        if fact.negated:
            return
        if relation in (IN, WITH):
            self._count(fact) if fact.amount is not None else self.place(fact, index)
        elif target is None:
            return
        elif relation in PICTURE:
            self.laid_out.update((subject, target))
        elif relation == BELONGS_TO:
            self.owners[subject] = target
        elif relation == GENDER and not fact.guess:
            self.genders[subject] = target
        elif is_comparison(relation):
            self.outdone.setdefault((relation, True), set()).add(target)
            self.outdone.setdefault((relation, False), set()).add(subject)
            for name in (subject, target):
                self.ranked.setdefault(relation, {}).setdefault(name, fact.sentence)
        elif relation.endswith(KIN_SUFFIX) and self.story.sorts.get(subject) == "person":
            for name in (subject, target):
                self.relatives.setdefault(name, []).append(fact)

    def place(self, fact: Fact, index: int) -> None:
        """Take in a fact that says where its subject is."""
        subject = fact.subject
        self.undecided.pop(subject, None)
        if fact.options and len(self.undecided) < _MOST_HEAPS:
            self.undecided[subject] = fact
        if fact.action == "go" and fact.object is not None:
            self.visited.add(fact.object)
        elif fact.action not in ("be", "go"):
            self.handled[subject], self.passed = self.handled.get(subject, 0) + 1, subject
        if subject in self.placings:
            last = self.placings[subject][0]
            if fact.time.before is not None or fact.time.clock < last.time.clock:
                return
            if last.object is not None and last.relation == IN and not last.options:
                self.contents[last.object].pop(subject, None)
                if last.object != fact.object:
                    self.earlier[subject] = last
        self.placings[subject] = fact, index
        if fact.object is not None and fact.relation == IN and not fact.options:
            self.contents.setdefault(fact.object, {})[subject] = None

    def replace(self, fact: Fact, index: int) -> None:
        """Take in a fact again, now that its place in time is known."""
        anchor = fact.time.before
        if anchor is None:
            self.place(fact, index)
            return
        for later in range(len(self.story.facts) - 1, anchor - 1, -1):
            told = self.story.facts[later]
            if told.subject == fact.subject and told.relation in (IN, WITH) and told.time.before is None:
                self.place(told, later)
                return

    def _count(self, fact: Fact) -> None:
        if fact.action == "sell" and fact.source is not None:
            self.sellers.add((fact.subject, fact.source))
        if fact.object is not None and fact.relation == IN:
            self.receipts[fact.subject, fact.object] = fact
            if len(heaps := self.heaps.setdefault(fact.subject, {})) < _MOST_HEAPS:
                heaps[fact.object] = None
        for holder, sign in ((fact.source, -1), (fact.object if fact.relation == IN else None, 1)):
            if holder is not None:
                had, sentences = (
                    (0, ()) if fact.action == "be" else self.stocks.get((fact.subject, holder), (0, ()))
                )
                self.stocks[fact.subject, holder] = (
                    had + sign * (fact.amount or 0),
                    (*sentences[-50:], fact.sentence),
                )

    def last(self, name: str) -> Fact | None:
        """The latest fact that says where the entity is."""
        placing = self.placings.get(name)
        return placing[0] if placing else None

    def container(self, name: str) -> str | None:
        """What the entity was last said to be in, on or held by."""
        fact = self.last(name)
        return fact.object if fact and fact.relation == IN and not fact.options else None

    def holder(self, name: str) -> str | None:
        """The person who was last said to hold the entity, or something that it is in."""
        inner: str | None = name
        for _ in range(6):
            inner = self.container(inner) if inner else None
            if inner and self.story.sorts.get(inner) == "person":
                return inner
        return None

"""The analysis of a sentence. It depends on the words alone, and is not changed once it is made."""

from dataclasses import dataclass, field, replace
from typing import Final, Literal, NamedTuple

from kg.language.text.morphology import Word

VAGUE = ("some", "several", "many", "most", "few")
BEINGS: Final = ("person", "animal", "group")
"""The classes of the nouns for whatever can act."""
COORDINATING: Final = ("", ",", "and", "but", "or", "so", "yet", "nor", "then", ";")
"""The links of a clause that depends on no other."""
ONLY_SUBJECT: Final = "only (of the subject)"
"""The adverb of a clause such as "Only members can enter"."""


class TimeWords(NamedTuple):
    """A time expression. Each field but `words` is empty unless the expression gives it.

    Attributes:
        order: "then", "earlier", "now", "start", "first" or "last".
        day: Days from today.
        week: Weeks from this one, as in "last Friday".
        minute, span: When in the day it starts, and how long it lasts.
        bare_hour: Whether the hour lacks "am" or "pm".
        shift, unit: Minutes from the time last spoken of, and how exact that is: "two days earlier".
        lasts: For "from 2 to 4", how many minutes that is.
        edge: "before", "after", "until" or "by", for a time that is given as a limit.
    """

    words: str
    order: str = ""
    day: int | None = None
    weekday: int | None = None
    week: int = 0
    month: int | None = None
    date: int | None = None
    year: int | None = None
    minute: float | None = None
    span: float = 0.0
    bare_hour: bool = False
    shift: float | None = None
    unit: float = 0.0
    edge: str = ""
    lasts: float = 0.0

    @property
    def is_dated(self) -> bool:
        """Whether it names a time, and not just an order or a duration."""
        parts = (self.day, self.weekday, self.month, self.year, self.minute, self.shift)
        return any(part is not None for part in parts)


class Heading(NamedTuple):
    """A direction, as steps east and north. `compass` tells "north" from "above"."""

    east: int
    north: int
    compass: bool = False
    distance: int | None = None


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun phrase. The same object fills the gap in its relative clause.

    Attributes:
        words: The modifiers and the head; empty where the noun is left out, as in "two" or "Ola's".
        parts, either: The members of a group, and whether "or" joins them.
        alias: Another phrase for the same thing: an apposition, or the name after "called".
    """

    form: Literal["name", "noun", "pronoun", "group", "question"]
    words: tuple[Word, ...] = ()
    determiner: str = ""
    number: int | None = None
    plural: bool = False
    owner: "Phrase | None" = None
    of: "Phrase | None" = None
    parts: "tuple[Phrase, ...]" = ()
    either: bool = False
    alias: "Phrase | None" = None
    links: "tuple[Link, ...]" = ()
    clauses: "tuple[Clause, ...]" = ()

    @property
    def key(self) -> str:
        """Its head word in lower case, a noun in the singular."""
        if not self.words:
            return ""
        return self.words[-1].lemma if self.form in ("noun", "question") else self.words[-1].key

    @property
    def noun(self) -> str:
        """The class of its head noun."""
        return self.words[-1].noun if self.form == "noun" and self.words else ""

    @property
    def kin(self) -> str:
        """The kin word that its head noun is."""
        return self.words[-1].kin if self.form == "noun" and self.words else ""

    @property
    def members(self) -> "tuple[Phrase, ...]":
        """The parts of a group, or the phrase itself."""
        return self.parts or (self,)

    @property
    def text(self) -> str:
        """Its words as spelt in the story, with no determiner."""
        return " ".join([word.text for word in self.words])


@dataclass(slots=True, eq=False)
class Link:
    """A prepositional phrase, or a direction and what it is taken from."""

    preposition: str
    object: Phrase | None = None
    heading: Heading | None = None


@dataclass(slots=True, eq=False)
class Quality:
    """An adjective phrase.

    Attributes:
        degree: "more", "less" or "as" where it compares, and "most" or "least" for a superlative.
        preposition, object: What completes it: "than Kit", "of mice".
    """

    adjective: str
    text: str
    degree: str = ""
    preposition: str = ""
    object: Phrase | None = None
    negated: bool = False


@dataclass(slots=True, eq=False)
class Clause:
    """A verb and what depends on it. With no verb it is a stretch that was not understood.

    Attributes:
        link: The conjunction before it, or "relative", "restrictive", "participle", "to" or "that".
        verb: The lemma; "be" for the copula, said or implied.
        complements: The clauses that the verb governs: "to go", "that she went".
        words: Its first few words from the main verb on.
        skipped: The words that were not understood.
        unsure: What the parser had to guess or pass over in a clause that it did read, as a sentence that
            an answer can give as its assumption; "" if nothing.
    """

    link: str = ""
    subject: Phrase | None = None
    verb: str = ""
    known_verb: bool = True
    past: bool = False
    perfect: bool = False
    progressive: bool = False
    passive: bool = False
    modal: str = ""
    negated: bool = False
    fronted: bool = False
    existential: bool = False
    particles: tuple[str, ...] = ()
    adverbs: tuple[str, ...] = ()
    objects: tuple[Phrase, ...] = ()
    qualities: tuple[Quality, ...] = ()
    links: tuple[Link, ...] = ()
    times: tuple[TimeWords, ...] = ()
    complements: "list[Clause]" = field(default_factory=list)
    words: tuple[Word, ...] = ()
    skipped: str = ""
    unsure: str = ""

    def find(self, *prepositions: str) -> Phrase | None:
        """The object of the first link that has one of these prepositions."""
        for link in self.links:
            if link.preposition in prepositions and link.object is not None:
                return link.object
        return None

    def has_order(self, *orders: str) -> bool:
        """Whether a time word such as "now" or "earlier" gives one of these orders."""
        return any(time.order in orders for time in self.times)

    def retarget(self, old: Phrase | None, new: Phrase | None) -> None:
        """Let the parser put one phrase in the place of another, here and in the governed clauses."""
        self.subject = new if self.subject is old else self.subject
        if new is not None:
            self.objects = tuple(new if phrase is old else phrase for phrase in self.objects)
        for inner in self.complements:
            inner.retarget(old, new)

    def phrases(self) -> list[Phrase]:
        """Its own noun phrases, the subject first."""
        found = [self.subject, *self.objects]
        found += [part.object for part in self.qualities]
        found += [part.object for part in self.links]
        return [phrase for phrase in found if phrase is not None]


def with_phrase(clause: Clause, old: Phrase, new: Phrase) -> Clause:
    """The clause with one phrase in place of another."""
    return replace(
        clause,
        subject=new if clause.subject is old else clause.subject,
        objects=tuple(new if other is old else other for other in clause.objects),
        links=tuple(replace(link, object=new) if link.object is old else link for link in clause.links),
        qualities=tuple(replace(one, object=new) if one.object is old else one for one in clause.qualities),
        complements=[with_phrase(inner, old, new) for inner in clause.complements],
    )

"""A world of people who walk about and carry things: where all truly are, beside what has been told."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from kg.corpora.generator.knowledge import Site, Why
from kg.corpora.generator.words import PEOPLE, Vocabulary, Words


class Cast(NamedTuple):
    """How many of each sort a world has."""

    people: int
    places: int
    things: int = 0
    containers: int = 0

    def scaled(self, entities: int) -> "Cast":
        """The same proportions, with this many in all: at least two people and three places."""
        least = Cast(2, 3, min(self.things, 1), min(self.containers, 1))
        spare = entities - sum(least)
        counts = [floor + spare * count // sum(self) for floor, count in zip(least, self, strict=True)]
        return Cast(entities - sum(counts[1:]), *counts[1:])


class Room:
    """A place, with the people who are there and the things that lie there."""

    __slots__ = ("name", "people", "things")

    def __init__(self, name: str) -> None:
        self.name = name
        self.people: list[Body] = []
        self.things: list[Body] = []


class Trip(NamedTuple):
    """A change of place, and the sentences that put the traveller at each end."""

    start: Site
    end: Site
    why: Why


class Body:
    """A person or a thing.

    Attributes:
        category: The list of words that its name is from.
        room: Where it truly is.
        site, link: What a listener knows of that, and the sentences that tie the body to the site.
        holder, since: The person or container that has it, and the sentence that last handled it (or 0).
        load: What it holds directly, in order of acquisition.
        trips: Its last two changes of place.
    """

    __slots__ = ("category", "holder", "link", "load", "name", "room", "since", "site", "trips")

    def __init__(self, name: str, category: str, room: Room) -> None:
        self.name = name
        self.category = category
        self.room = room
        self.site = Site()
        self.link: Why = ()
        self.holder: Body | None = None
        self.since = 0
        self.load: list[Body] = []
        self.trips: tuple[Trip, ...] = ()

    @property
    def is_person(self) -> bool:
        """Whether it walks by itself."""
        return self.category in PEOPLE

    @property
    def phrase(self) -> str:
        """How a sentence names it."""
        return self.name if self.is_person else f"the {self.name}"

    def holders(self) -> Iterator["Body"]:
        """What it is in, from the inside out."""
        holder = self.holder
        while holder:
            yield holder
            holder = holder.holder

    def with_load(self) -> list["Body"]:
        """Itself and all that moves with it, each holder before what it holds."""
        bodies = [self]
        for body in bodies:
            bodies += body.load
        return bodies


class World:
    """People and things start in places that the story does not tell; nobody holds anything yet."""

    def __init__(self, rng: Random, words: Words, cast: Cast) -> None:
        def body(category: str) -> Body:
            new = Body(words.take(category), category, rng.choice(self.rooms))
            (new.room.people if new.is_person else new.room.things).append(new)
            return new

        self.rooms = [Room(words.take("places")) for _ in range(cast.places)]
        self.people = [body(words.gender()) for _ in range(cast.people)]
        self.things = [
            body(category) for category in ["things"] * cast.things + ["containers"] * cast.containers
        ]
        self.bodies = self.people + self.things

    def names(self) -> Vocabulary:
        """The names in use, by category."""
        names = {"places": [room.name for room in self.rooms]}
        for body in self.bodies:
            names.setdefault(body.category, []).append(body.name)
        return {category: tuple(words) for category, words in names.items()}


def move(person: Body, room: Room, site: Site) -> None:
    """The person goes to another room, with all that they carry. The listener learns `site`."""
    person.room.people.remove(person)
    room.people.append(person)
    for body in person.with_load():
        link = (body.since, body.holder.link) if body.holder else ()
        body.trips = (*body.trips[-1:], Trip(body.site, site, (body.link, link)))
        body.room, body.site, body.link = room, site, link


def handle(person: Body, thing: Body, holder: Body | None, sentence: int) -> None:
    """The person passes the thing to a holder, who may be themself, or with None leaves it in the room."""
    # What the sentence itself names is in one place: the person, the new holder, and the old one if any.
    source = thing.holder or thing
    for other in (source, holder or person):
        person.site.meet(other.site, (other.link, sentence))
    if thing.holder:
        thing.holder.load.remove(thing)
    else:
        thing.room.things.remove(thing)
    (holder.load if holder else thing.room.things).append(thing)
    thing.holder, thing.since = holder, sentence
    site = (holder or person).site
    for body in thing.with_load():
        body.site = site
        body.link = (body.since, body.holder.link) if body.holder else sentence

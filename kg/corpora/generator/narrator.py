"""Makes things happen in a world, and tells each as one sentence.

A sentence is told only where it has one meaning. "Ola is in the den", after Ola has left a pen in some
untold place, may or may not say where the pen is; so it is never told then.
"""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from kg.corpora.generator.knowledge import Site, Why
from kg.corpora.generator.script import Script
from kg.corpora.generator.words import Words
from kg.corpora.generator.world import Body, Cast, Room, World, handle, move

GOES = ("went to", "moved to", "travelled to", "journeyed to")
TAKES = ("took", "got", "grabbed", "picked up")
_DROPS = ("dropped", "discarded", "put down", "left")
_GIVES = ("gave", "handed", "passed")
_NEXT = ("then", "after that", "afterwards", "following that")
# Bounds on a load keep stories natural, and the work for each sentence constant.
_MOST_IN_HAND = 4
_MOST_IN_CONTAINER = 6
_DRAWN_AT_ONCE = 32


class Gift(NamedTuple):
    """A hand-over."""

    giver: Body
    thing: Body
    receiver: Body
    sentence: int


class Narrator:
    """Tells of a world, one event at a time.

    Attributes:
        people, things: Those that the story has named.
        unpacked: The things that have been taken out of a container, and what was in them.
        gifts: Every hand-over.
        last_gift: The latest one for each (giver, thing, receiver), where None stands for any.
        parted: For each person, the sentences by which they got and gave up the last thing they parted with.
    """

    def __init__(
        self, rng: Random, words: Words, script: Script, cast: Cast, events: Mapping["Event", float]
    ) -> None:
        self.rng = rng
        self.script = script
        self.world = World(rng, words, cast)
        self.people: list[Body] = []
        self.things: list[Body] = []
        self.gifts: list[Gift] = []
        self.last_gift: dict[tuple[Body | None, Body | None, Body | None], Gift] = {}
        self.parted: dict[Body, Why] = {}
        self.unpacked: set[Body] = set()
        self._attempts = self._draw(events)
        self._named: set[Body] = set()
        self._stated: dict[Body, tuple[str, ...]] = {}
        self._walkers: tuple[Body, ...] = ()
        self._walkers_line = -1

    def tell(self) -> None:
        """Add one sentence to the script."""
        for event, person in self._attempts:
            if event(self, person):
                return

    def go(self, person: Body) -> bool:
        """Ola went to the den."""
        return self._walk((person,), person.name)

    def go_together(self, person: Body) -> bool:
        """Ola and Kit went to the den."""
        other = self.rng.choice(self.world.people)
        return other is not person and self._walk((person, other), f"{person.name} and {other.name}")

    def go_on(self, _: Body) -> bool:
        """Then she went to the yard: only straight after the sentence that names her."""
        if self._walkers_line != len(self.script.lines):
            return False
        walkers = self._walkers
        pronoun = "they" if len(walkers) > 1 else "she" if walkers[0].category == "women" else "he"
        return self._walk(walkers, f"{self.rng.choice(_NEXT)} {pronoun}", context=self.script.told)

    def be(self, person: Body) -> bool:
        """Ola is in the den."""
        room = self._elsewhere(person)
        return self._turn_up(person, room, f"is in the {room.name}", options=(room.name,))

    def be_either(self, person: Body) -> bool:
        """Ola is either in the den or the yard."""
        first, second = self.rng.sample(self.world.rooms, 2)
        room = self.rng.choice([room for room in (first, second) if room is not person.room])
        clause = f"is either in the {first.name} or the {second.name}"
        return self._turn_up(person, room, clause, options=(first.name, second.name))

    def be_gone(self, person: Body) -> bool:
        """Ola is not in the den: of the place where she was last said to be, or as the first news of her."""
        here = person.room.name
        if person in self._named and self._stated.get(person) != (here,):
            return False
        negative = self.rng.choice(("not", "no longer")) if person in self._named else "not"
        return self._turn_up(
            person, self._elsewhere(person), f"is {negative} in the {here}", excluded=(here,)
        )

    def narrow(self, person: Body) -> bool:
        """Ola is not in the den: of one place in her own open either/or."""
        options = self._stated.get(person, ())
        if len(options) < 2 or person.site.place:
            return False
        (wrong,) = set(options) - {person.room.name}
        number = self.script.tell(f"{person.name} is not in the {wrong}")
        person.site.learn(Site(excluded=(wrong,), why=number))
        return True

    def take(self, person: Body) -> bool:
        """Ola took the pen."""
        if not person.room.things or len(person.load) >= _MOST_IN_HAND:
            return False
        thing = self.rng.choice(person.room.things)
        there = " there" if self.rng.random() < 0.25 else ""
        return self._handle(person, thing, person, f"{self.rng.choice(TAKES)} {thing.phrase}{there}")

    def drop(self, person: Body) -> bool:
        """Ola dropped the pen."""
        if not person.load:
            return False
        thing = self.rng.choice(person.load)
        return self._handle(person, thing, None, f"{self.rng.choice(_DROPS)} {thing.phrase}")

    def give(self, person: Body) -> bool:
        """Ola gave the pen to Kit."""
        other = self.rng.choice(person.room.people) if person.load else person
        if other is person or len(other.load) >= _MOST_IN_HAND:
            return False
        thing = self.rng.choice(person.load)
        self._handle(person, thing, other, f"{self.rng.choice(_GIVES)} {thing.phrase} to {other.name}")
        gift = Gift(person, thing, other, self.script.told)
        self.gifts.append(gift)
        for key in ((None, thing, None), (None, thing, other), (person, thing, None), (person, None, other)):
            self.last_gift[key] = gift
        return True

    def put_in(self, person: Body) -> bool:
        """Ola put the pen in the box, which she holds or which lies there."""
        near = person.load and person.load + person.room.things
        boxes = [box for box in near if box.category == "containers"]
        if not boxes:
            return False
        thing, box = self.rng.choice(person.load), self.rng.choice(boxes)
        if thing is box or len(box.with_load()) + len(thing.with_load()) > _MOST_IN_CONTAINER:
            return False
        # Containers have sizes, here in the order of their names, so two never take turns to hold each other.
        if thing.category == "containers" and thing.name > box.name:
            return False
        verb = self.rng.choice(("put", "placed"))
        return self._handle(person, thing, box, f"{verb} {thing.phrase} in {box.phrase}")

    def take_out(self, person: Body) -> bool:
        """Ola took the pen out of the box, which may itself be inside another."""
        inside = [thing for box in person.load + person.room.things for thing in box.with_load()[1:]]
        if not inside or len(person.load) >= _MOST_IN_HAND:
            return False
        thing = self.rng.choice(inside)
        self.unpacked.update(thing.with_load())
        out = self.rng.choice(("out of", "from"))
        return self._handle(
            person, thing, person, f"took {thing.phrase} {out} {next(thing.holders()).phrase}"
        )

    def _draw(self, events: Mapping["Event", float]) -> Iterator[tuple["Event", Body]]:
        """Who tries what, for ever. Most attempts fail, and drawing many at once is far quicker."""
        while True:
            tried = self.rng.choices(list(events), list(events.values()), k=_DRAWN_AT_ONCE)
            yield from zip(tried, self.rng.choices(self.world.people, k=_DRAWN_AT_ONCE), strict=True)

    def _elsewhere(self, *people: Body) -> Room:
        """A room where none of them is. Often it has somebody or something, so that paths cross."""
        rng, world = self.rng, self.world
        while True:
            room = rng.choice(world.bodies).room if rng.random() < 0.5 else rng.choice(world.rooms)
            if room is not people[0].room and room is not people[-1].room:
                return room

    def _walk(self, walkers: tuple[Body, ...], subject: str, context: int = 0) -> bool:
        room = self._elsewhere(*walkers)
        number = self.script.tell(f"{subject} {self.rng.choice(GOES)} the {room.name}")
        options = (room.name,)
        for person in walkers:
            move(person, room, Site(options, why=(context, number) if context else number))
            self._stated[person] = options
            self._name(person)
        if not context:
            self._walkers, self._walkers_line = walkers, len(self.script.lines)
        return True

    def _turn_up(
        self,
        person: Body,
        room: Room,
        clause: str,
        options: tuple[str, ...] = (),
        excluded: tuple[str, ...] = (),
    ) -> bool:
        """The person moves unseen, and the story says something of where they now are."""
        known = person.site.place
        if not known and person.site.shared:
            return False
        move(person, room, Site(options, excluded, self.script.tell(f"{person.name} {clause}")))
        if not known:
            # For all that a listener knows there was no trip, so no question may count on one.
            for body in person.with_load():
                body.trips = ()
        self._stated[person] = options
        self._name(person)
        return True

    def _handle(self, person: Body, thing: Body, holder: Body | None, clause: str) -> bool:
        number = self.script.tell(f"{person.name} {clause}")
        if thing.holder is person:
            self.parted[person] = (thing.since, number)
        handle(person, thing, holder, number)
        for body in (person, thing, holder or person):
            self._name(body)
        return True

    def _name(self, body: Body) -> None:
        if body not in self._named:
            self._named.add(body)
            (self.people if body.is_person else self.things).append(body)


Event = Callable[[Narrator, Body], bool]
"""Has the person act, and tells it; or returns False if they cannot."""

"""Questions about a world of moving people and things, labelled by what its story has revealed.

Each function tries one random subject, and returns None if that makes no question with a single right
answer. Without a subject that the story has named it returns None too.
"""

from collections.abc import Callable

from kg.corpora.generator.knowledge import sentences
from kg.corpora.generator.narrator import Narrator
from kg.corpora.generator.script import Query
from kg.corpora.generator.world import Body

Probe = Callable[[Narrator], Query | None]

_COUNTS = ("none", "one", "two", "three", "four")


def _pick(narrator: Narrator, bodies: list[Body]) -> Body | None:
    return narrator.rng.choice(bodies) if bodies else None


def _placed(body: Body) -> set[int]:
    return sentences((body.link, body.site.why))


def _where(body: Body | None, or_holder: bool = False) -> Query | None:
    if not body:
        return None
    text = f"Where is {body.phrase}?"
    # A container that nobody has moved may pass for a place, and then either answer is right.
    if any(not holder.is_person and not holder.since for holder in body.holders()):
        return None
    if body.site.place:
        return Query(text, body.room.name, _placed(body))
    if not body.site.blank:
        return None
    if body.holder:
        return Query(text, body.holder.name, [body.since]) if or_holder else None
    return Query(text)


def where_person(narrator: Narrator) -> Query | None:
    """Where is Ola?"""
    return _where(_pick(narrator, narrator.people))


def where_thing(narrator: Narrator) -> Query | None:
    """Where is the pen?"""
    return _where(_pick(narrator, narrator.things))


def where_or_in_what(narrator: Narrator) -> Query | None:
    """Where is the pen? If its place is untold, what holds it answers."""
    return _where(_pick(narrator, narrator.things), or_holder=True)


def _before(narrator: Narrator, body: Body | None) -> Query | None:
    if not body or not body.trips:
        return None
    trip = narrator.rng.choice(body.trips)
    # The latest arrival at a place answers, so no later trip may end there for all that is known.
    if not trip.end.place or not body.trips[-1].end.place:
        return None
    text = f"Where was {body.phrase} before the {trip.end.place}?"
    if trip.start.place:
        return Query(text, trip.start.place, sentences((trip.why, trip.start.why, trip.end.why)))
    # Of a thing that came out of a box in some untold place, "in the box" is as good an answer as none.
    return Query(text) if trip.start.blank and body not in narrator.unpacked else None


def thing_before(narrator: Narrator) -> Query | None:
    """Where was the pen before the den?"""
    return _before(narrator, _pick(narrator, narrator.things))


def person_before(narrator: Narrator) -> Query | None:
    """Where was Ola before the den?"""
    return _before(narrator, _pick(narrator, narrator.people))


def _is_in(narrator: Narrator, body: Body | None) -> Query | None:
    if not body:
        return None
    rng, site = narrator.rng, body.site
    if site.blank or rng.random() < 0.4:
        place = rng.choice(narrator.world.rooms).name
    else:
        place = rng.choice(site.options or site.excluded)
    text = f"Is {body.phrase} in the {place}?"
    if site.rules_out(place):
        return Query(text, "no", _placed(body))
    if site.options:
        return Query(text, "yes" if site.place else "maybe", _placed(body))
    return Query(text)


def is_person_in(narrator: Narrator) -> Query | None:
    """Is Ola in the den?"""
    return _is_in(narrator, _pick(narrator, narrator.people))


def is_thing_in(narrator: Narrator) -> Query | None:
    """Is the pen in the den?"""
    return _is_in(narrator, _pick(narrator, narrator.things))


def is_inside(narrator: Narrator) -> Query | None:
    """Is the pen in the box?"""
    thing, box = _pick(narrator, narrator.things), _pick(narrator, narrator.things)
    if not thing or not box or box is thing or box.category != "containers":
        return None
    text = f"Is {thing.phrase} in {box.phrase}?"
    chain = [thing, *thing.holders()]
    if box in chain:
        return Query(text, "yes", [body.since for body in chain[: chain.index(box)]])
    if thing.holder and thing.holder.is_person and box.since:
        return Query(text, "no", [thing.since, box.since])
    return None


def who_has(narrator: Narrator) -> Query | None:
    """Who has the pen? It may be in something that they carry."""
    thing = _pick(narrator, narrator.things)
    if not thing:
        return None
    *carried, carrier = thing, *thing.holders()
    if not carrier.is_person:
        return None
    return Query(f"Who has {thing.phrase}?", carrier.name, [body.since for body in carried])


def _load(narrator: Narrator, holder: Body | None) -> tuple[list[str], set[int]] | None:
    # Whether what is inside a held container counts as held is a matter of taste.
    if not holder or any(thing.load for thing in holder.load):
        return None
    why = tuple(thing.since for thing in holder.load) or narrator.parted.get(holder)
    return ([thing.name for thing in holder.load], sentences(why)) if why else None


def carrying(narrator: Narrator) -> Query | None:
    """What is Ola carrying?"""
    person = _pick(narrator, narrator.people)
    if not person or not (load := _load(narrator, person)):
        return None
    return Query(f"What is {person.name} carrying?", ",".join(load[0]) or "nothing", load[1])


def how_many(narrator: Narrator) -> Query | None:
    """How many objects is Ola carrying?"""
    person = _pick(narrator, narrator.people)
    if not person or not (load := _load(narrator, person)):
        return None
    return Query(f"How many objects is {person.name} carrying?", _COUNTS[len(load[0])], load[1])


def contents(narrator: Narrator) -> Query | None:
    """What is in the box?"""
    box = _pick(narrator, narrator.things)
    if not box or not (load := _load(narrator, box)):
        return None
    return Query(f"What is in {box.phrase}?", ",".join(load[0]), load[1])


def hand_over(narrator: Narrator) -> Query | None:
    """Who gave what to whom? The latest hand-over that fits the question answers."""
    if not narrator.gifts:
        return None
    giver, thing, receiver, _ = narrator.rng.choice(narrator.gifts)
    text, key, role = narrator.rng.choice(
        (
            (f"Who gave {thing.phrase} to {receiver.name}?", (None, thing, receiver), "giver"),
            (f"Who gave {thing.phrase}?", (None, thing, None), "giver"),
            (f"Who did {giver.name} give {thing.phrase} to?", (giver, thing, None), "receiver"),
            (f"What did {giver.name} give to {receiver.name}?", (giver, None, receiver), "thing"),
            (f"Who received {thing.phrase}?", (None, thing, None), "receiver"),
        )
    )
    gift = narrator.last_gift[key]
    # Somebody who has since picked the thing up might be said to have received it.
    if text.startswith("Who received") and thing.since != gift.sentence:
        return None
    return Query(text, getattr(gift, role).name, [gift.sentence])

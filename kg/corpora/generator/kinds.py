"""The kinds of story, as a table."""

from collections.abc import Mapping
from typing import NamedTuple

from kg.corpora.generator import families, habits, layouts, logic
from kg.corpora.generator import whereabouts as ask
from kg.corpora.generator.narrator import Event, Narrator
from kg.corpora.generator.script import Puzzle
from kg.corpora.generator.words import PEOPLE
from kg.corpora.generator.world import Cast


class Action(NamedTuple):
    """A story of people who move about.

    Attributes:
        events: What may happen, and how often it is tried.
        stranger: A question about somebody who is never named, for when the story has left nothing open.
    """

    cast: Cast
    events: Mapping[Event, float]
    probes: tuple[ask.Probe, ...]
    stranger: str = "Where is {person}?"


class Riddle(NamedTuple):
    """A puzzle, and what it needs.

    Attributes:
        least: Its fewest sentences, besides one for each hop and one for a gap.
        hops: Its usual number of hops; 0 if it has no chain whose length can be chosen.
        shares: In a mixture, the categories of name that it shares with the people who move about.
    """

    write: Puzzle
    least: int = 0
    hops: int = 0
    shares: tuple[str, ...] = ()


class Kind(NamedTuple):
    """A kind of story, with its usual numbers of statements and questions."""

    name: str
    length: int
    questions: int
    action: Action | None = None
    riddles: tuple[Riddle, ...] = ()
    reading: str = "default"


_WALKERS, _CARRIERS = Cast(4, 6), Cast(4, 6, 3)
_WALK: dict[Event, float] = {Narrator.go: 2}
_CARRY = _WALK | {Narrator.take: 5, Narrator.drop: 1}
_GIVE = _CARRY | {Narrator.give: 8}
_PACK = _GIVE | {Narrator.give: 3, Narrator.put_in: 8, Narrator.take_out: 1}
_DENY: dict[Event, float] = {Narrator.be: 1, Narrator.be_gone: 2}
_HEDGE: dict[Event, float] = {Narrator.be: 1, Narrator.be_either: 2}
_ANYTHING = _PACK | {
    Narrator.go_together: 0.4,
    Narrator.go_on: 2,
    Narrator.be: 0.3,
    Narrator.be_either: 0.6,
    Narrator.be_gone: 0.5,
    Narrator.narrow: 1,
}
_WHERE, _WHETHER = (ask.where_person,), (ask.is_person_in,)
_ABOUT_THINGS = (
    *(ask.where_or_in_what, ask.where_thing, ask.thing_before, ask.is_thing_in),
    *(ask.is_inside, ask.who_has, ask.contents, ask.where_person),
)
_ABOUT_ALL = (*_ABOUT_THINGS, *_WHETHER, ask.person_before, ask.carrying, ask.how_many, ask.hand_over)
_IS_STRANGER_IN = "Is {person} in the {place}?"

_NEIGHBOURS = Riddle(layouts.neighbours, least=1)
_ITINERARIES = Riddle(habits.itineraries, least=2, shares=("places",))
_FEARS = Riddle(habits.fears, least=2)
_COLOURS = Riddle(habits.colours, least=3)
_POSITIONS = Riddle(layouts.positions, hops=2)
_SIZES = Riddle(layouts.sizes, hops=2, shares=("things",))
_ROUTES = Riddle(layouts.routes, hops=2, shares=("places",))
_MOTIVES = Riddle(habits.motives, least=2, shares=("places",))
_KINSHIP = Riddle(families.kinship, hops=3, shares=PEOPLE)
_RULES = Riddle(logic.rules, least=1, hops=3, shares=PEOPLE)
_ALL_RIDDLES = (
    *(_NEIGHBOURS, _ITINERARIES, _FEARS, _COLOURS, _POSITIONS, _SIZES, _ROUTES, _MOTIVES, _KINSHIP, _RULES),
    Riddle(layouts.plane, hops=3),
)

BABI = (
    Kind("single-supporting-fact", 10, 5, Action(_WALKERS, _WALK, _WHERE)),
    Kind(
        "two-supporting-facts", 22, 5, Action(_CARRIERS, _CARRY, (ask.where_thing,), "Where is the {thing}?")
    ),
    Kind(
        "three-supporting-facts",
        50,
        5,
        Action(_CARRIERS, _CARRY, (ask.thing_before,), "Where was the {thing} before the {place}?"),
    ),
    Kind("two-arg-relations", 2, 1, riddles=(_NEIGHBOURS,)),
    Kind("three-arg-relations", 30, 5, Action(_CARRIERS, _GIVE, (ask.hand_over,), "Who gave the {thing}?")),
    Kind("yes-no-questions", 10, 5, Action(_CARRIERS, _CARRY, _WHETHER, _IS_STRANGER_IN)),
    Kind("counting", 16, 5, Action(_CARRIERS, _GIVE, (ask.how_many,))),
    Kind("lists-sets", 16, 5, Action(_CARRIERS, _CARRY, (ask.carrying,))),
    Kind("simple-negation", 10, 5, Action(_WALKERS, _WALK | _DENY, _WHETHER, _IS_STRANGER_IN)),
    Kind("indefinite-knowledge", 10, 5, Action(_WALKERS, _WALK | _HEDGE, _WHETHER, _IS_STRANGER_IN)),
    Kind("basic-coreference", 10, 5, Action(_WALKERS, {Narrator.go: 1, Narrator.go_on: 9}, _WHERE)),
    Kind("conjunction", 10, 5, Action(_WALKERS, {Narrator.go_together: 1}, _WHERE)),
    Kind(
        "compound-coreference", 10, 5, Action(_WALKERS, {Narrator.go_together: 1, Narrator.go_on: 9}, _WHERE)
    ),
    Kind("time-reasoning", 12, 5, riddles=(_ITINERARIES,)),
    Kind("basic-deduction", 8, 4, riddles=(_FEARS,)),
    Kind("basic-induction", 9, 1, riddles=(_COLOURS,)),
    Kind("positional-reasoning", 2, 4, riddles=(_POSITIONS,)),
    Kind("size-reasoning", 6, 4, riddles=(_SIZES,)),
    Kind("path-finding", 5, 1, riddles=(_ROUTES,)),
    Kind("agents-motivations", 12, 5, riddles=(_MOTIVES,)),
)
"""The kinds of the bAbI tasks (Weston et al. 2015), in the order of their numbers."""

BY_NAME = {
    kind.name: kind
    for kind in (
        *BABI,
        Kind("containers", 30, 6, Action(Cast(3, 4, 3, 3), _PACK, _ABOUT_THINGS)),
        Kind("space", 5, 1, riddles=(Riddle(layouts.grid, hops=3),), reading="grid"),
        Kind("kinship", 5, 1, riddles=(_KINSHIP,)),
        Kind("rules", 12, 2, riddles=(_RULES,)),
        Kind("mixture", 80, 16, Action(Cast(4, 5, 3, 2), _ANYTHING, _ABOUT_ALL), _ALL_RIDDLES),
    )
}

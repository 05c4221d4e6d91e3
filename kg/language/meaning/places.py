"""Prepositional phrases as places: where something is, and what holds that in turn."""

from collections.abc import Collection
from typing import NamedTuple

from kg.facts import IN, IS, WITH, Action, Sort
from kg.language.context.reference import resolve, there
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, Frame
from kg.language.grammar.syntax import Link, Phrase

_POSTURES = ("sit", "lie", "stand", "kneel", "lean", "curl", "perch", "stay", "remain", "wait")
_LIDDED = ("box", "chest", "trunk", "suitcase", "case", "safe", "crate", "fridge", "cupboard", "wardrobe")
_WORN = frozenset(
    [
        *("bag", "backpack", "rucksack", "satchel", "handbag", "purse", "wallet", "pouch", "pack", "coat"),
        *("jacket", "apron", "belt", "knapsack", "quiver"),
    ]
)


class Place(NamedTuple):
    """Where a link puts something: in `name` or one of `options`, or with `relation` "with", beside it."""

    name: str
    options: tuple[str, ...] = ()
    relation: str = IN
    preposition: str = ""


def place_of(scene: Scene, link: Link, barred: Collection[str] = (), *, holder: bool = False) -> Place | None:
    """The place that a link gives. With `holder`, an unknown noun is a container."""
    phrase = link.object
    if phrase is None:
        return None
    if phrase.noun == "place" and not scene.asking and phrase.words[0].key == "same":
        return _same_place(scene, phrase, barred)
    beside = link.preposition in (
        *("beside", "near", "with", "along with", "by", "in front of", "against", "opposite"),
    )
    supports = link.preposition == "among" or (
        link.preposition in ("on", "onto", "under", "behind", "inside") and holder
    )
    personal = link.preposition in ("with", "along with") or (beside and phrase.form == "name")
    contains = holder and link.preposition in ("into", "in") and phrase.form != "name"
    sort: Sort = "person" if personal else "thing" if beside or supports or contains else "place"
    names = resolve(scene, phrase, sort, "any" if beside else "container", barred=barred)
    names = [name for name in names if name in scene.cast or scene.asking]
    if not names:
        if phrase.form == "pronoun" and not scene.asking:
            scene.doubt(f"it is not clear what '{phrase.text}' refers to", list(barred))
        return None
    if beside and not (phrase.either and personal):
        if scene.sort(names[0]) != "place":
            return Place(names[0], relation=WITH)
        if link.preposition not in ("by", "beside") or scene.asking or scene.clause.passive:
            return None
        scene.note(names[0], (), f"to be by the {names[0]} is to be at it")
    if link.preposition in ("under", "behind") and scene.sort(names[-1]) == "place" and not scene.is_bare:
        scene.note(names[-1], (), f"to be {link.preposition} the {names[-1]} is to be at it")
    if phrase.parts and phrase.determiner == "no" and not scene.asking:
        # "In neither the den nor the yard."
        scene.negated = True
        return Place(names[0], tuple(names[1:]))
    if not phrase.either:
        return Place(names[-1], preposition=link.preposition)
    if any(scene.sort(name) == "place" for name in names) and not scene.asking:
        for name in names:
            if scene.cast[name].noun == "vehicle" and name not in scene.discourse.world.placings:
                scene.story.sorts[name] = "place"
    # "Either in the park or the park" is still an either/or.
    return Place(names[0], tuple(names[1:] or names))


def settle(
    scene: Scene,
    name: str,
    place: Place,
    action: Action = "be",
    agent: str | None = None,
    source: str | None = None,
    *,
    amount: int | None = None,
    guess: str = "",
) -> None:
    """State that an entity is in a place, or goes there, and correct any sort that this disproves."""
    target, sorts = place.name, scene.story.sorts
    if place.relation == IN and sorts.get(name) == "person":
        _reconsider(scene, target, action)
    relation = (
        WITH
        if sorts.get(name) == sorts.get(target) == "person" and not _is_mount(scene, name, target)
        else place.relation
    )
    if (
        relation == WITH
        and sorts.get(name) == "thing"
        and sorts.get(target) == "person"
        and place.relation == WITH
    ):
        relation = IN if scene.clause.find("with", "along with") else WITH
    if (
        relation == WITH
        and scene.cast[name].noun == "animal"
        and scene.clause.find("with")
        and (place.options or (scene.negated and name in scene.discourse.world.undecided))
    ):
        # Which of two people a dog is with is which of them has it.
        relation = IN
    if sorts.get(name) == "place" and sorts.get(target) != "place" and not is_surely_place(scene, name):
        scene.story.sorts[name] = "thing"
    atop = place.preposition in ("on", "onto") and scene.cast[target].head in _LIDDED
    if (atop or place.preposition in ("under", "behind")) and not scene.negated:
        scene.discourse.habits.hidden[name, target], scene.discourse.plain = (
            "on" if atop else place.preposition,
            False,
        )
    elif not scene.discourse.plain:
        scene.discourse.habits.hidden.pop((name, target), None)
    if action == "be" and scene.clause.verb in _POSTURES and scene.cast[target].noun == "furniture":
        furnish(scene, name, target)
    if action == "be" and scene.clause.verb in _POSTURES and sorts.get(name) == "thing":
        _rest_nearby(scene, name, target)
    if (
        relation == IN
        and not scene.negated
        and not scene.discourse.plain
        and target in scene.discourse.habits.empty
    ):
        scene.discourse.habits.empty.remove(target)
        scene.state(target, IS, "empty", negated=True)
    if scene.negated and place.options and action == "be":
        for option in dict.fromkeys((target, *place.options)):
            scene.state(name, relation, option)
    else:
        scene.state(
            name, relation, target, action, agent, source, options=place.options, amount=amount, guess=guess
        )


def furnish(scene: Scene, person: str, seat: str) -> None:
    """A chair that somebody sits on is in the room where they are."""
    world = scene.discourse.world
    last = world.last(person)
    if (
        last is not None
        and last.object
        and scene.sort(last.object) == "place"
        and not last.options
        and seat not in world.placings
    ):
        scene.note(seat, (last.sentence, *last.context))
        scene.presuppose(seat, IN, last.object, guess=f"the {seat} is in the {last.object}")


def _rest_nearby(scene: Scene, thing: str, support: str) -> None:
    """What a thing "is lying" on, with no word of its being moved, is where the story left the thing."""
    world = scene.discourse.world
    last = world.last(thing)
    if last and last.object and support not in world.placings and scene.sort(support) == "thing":
        scene.note(support, (last.sentence, *last.context))
        scene.imply(support, WITH, thing, guess=f"the {support} is where the {thing} was last")


def uncover(scene: Scene, name: str) -> None:
    """What lies under or behind a thing stays behind when that is moved."""
    if scene.discourse.plain:
        return
    world, hidden = scene.discourse.world, scene.discourse.habits.hidden
    for inner in [
        inner for inner in list(world.contents.get(name, ()))[-50:] if hidden.get((inner, name), "on") != "on"
    ]:
        scene.note(inner, (world.placings[inner][0].sentence,))
        scene.imply(inner, WITH, name)


def _is_mount(scene: Scene, name: str, target: str) -> bool:
    return (scene.cast[target].noun == "animal" and scene.clause.find("on", "onto") is not None) or (
        scene.cast[name].noun == "animal"
        and scene.clause.find("in", "on") is not None
        and scene.cast[target].noun != "group"
    )


def _reconsider(scene: Scene, target: str, action: Action) -> None:
    """A name or an unknown noun that somebody is in or goes to is a place after all."""
    sort = scene.sort(target)
    if sort in (None, "place"):
        return
    entity = scene.cast[target]
    if entity.noun or entity.gender or entity.likely_gender or target in ("I", "we", "you"):
        return
    world = scene.discourse.world
    last = world.last(target)
    handled = last is not None and last.action != "be"
    placed_person = (
        sort == "person" and last is not None and action == "go" and scene.clause.find("into") is None
    )
    if not (handled or placed_person or target in world.actors or target in world.relatives) and (
        sort == "thing" or not world.contents.get(target)
    ):
        scene.story.sorts[target] = "place"


def is_surely_place(scene: Scene, name: str) -> bool:
    """Whether the lexicon has it as a place, or somebody went there."""
    entity = scene.cast[name]
    if entity.noun == "place":
        return True
    world = scene.discourse.world
    people = (
        any(scene.sort(inner) == "person" for inner in list(world.contents.get(name, ()))[:8])
        if len(world.contents.get(name, ())) < 64
        else True
    )
    return name in world.visited or people or entity.named


def as_movable(scene: Scene, name: str) -> None:
    """What gets carried is no place, whatever it was taken for."""
    if scene.sort(name) == "place" or (
        scene.sort(name) == "person"
        and scene.cast[name].noun == "animal"
        and not scene.cast[name].named
        and name not in scene.discourse.world.actors
        and scene.lexicon.verbs.get(scene.clause.verb) not in ("lead", "ride", "go")
        and not scene.clause.find("to")
    ):
        scene.story.sorts[name] = "thing"


def nest(scene: Scene, place: Place, links: list[Link]) -> None:
    """State that each place lies in the next: "in the box on the shelf in the shed"."""
    inner = place
    for link in links:
        if link.object is not None and is_bare_unknown(scene, link.object):
            continue
        outer = place_of(scene, link, (inner.name,))
        if outer is None or inner.options or inner.relation != IN or scene.sort(inner.name) == "person":
            return
        if scene.sort(inner.name) == "place" and scene.sort(outer.name) != "place":
            if is_surely_place(scene, inner.name):
                return
            scene.story.sorts[inner.name] = "thing"
        if not outer.options:
            scene.imply(inner.name, outer.relation, outer.name)
        inner = outer


def is_bare_unknown(scene: Scene, phrase: Phrase) -> bool:
    """Whether it is like "triumph" in "in triumph": a new noun with no article, and so hardly a place."""
    bare = phrase.form == "noun" and not (phrase.noun or phrase.determiner or phrase.owner or phrase.number)
    return bare and phrase.text.islower() and phrase.text not in scene.cast.spellings


def setting(
    scene: Scene, frame: Frame, barred: Collection[str] = (), *, deictic: bool = False
) -> Place | None:
    """Where the clause says that it happens: "in the kitchen" or, with `deictic`, "there"."""
    links = frame.links(*INSIDE)
    if links:
        place = place_of(scene, links[0], barred)
        if place is not None:
            nest(scene, place, links[1:])
        return place
    if deictic and "there" in frame.clause.adverbs and (name := there(scene, barred)):
        return Place(name)
    return None


def assume_worn(scene: Scene, container: str, agents: list[str]) -> None:
    """Somebody who puts a thing in "her bag", which the story has not placed, has the bag with her."""
    entity = scene.cast[container]
    if entity.head in _WORN and entity.owner in agents and container not in scene.discourse.world.placings:
        scene.imply(container, IN, entity.owner, guess=f"{entity.owner} has the {container} with them")


def is_person(scene: Scene, phrase: Phrase | None) -> bool:
    """Whether the phrase is for a person, as far as can be told before it is resolved."""
    if phrase is None:
        return False
    if phrase.alias is not None and (
        phrase.noun == "furniture" or (phrase.owner and phrase.noun in ("", "abstract"))
    ):
        return phrase.alias.form == "name"
    if phrase.form == "name":
        return scene.sort(scene.cast.spellings.get(phrase.text.lower(), "")) in ("person", None)
    return phrase.noun == "person" or phrase.key in (
        *("he", "him", "himself", "she", "her", "herself", "me", "us"),
    )


def outdoors(scene: Scene) -> Place:
    """The place called "outside"."""
    word = scene.discourse.analyser.tokenise.word("outside")
    return Place(resolve(scene, Phrase("noun", (word,), "the"), "place")[0])


def _same_place(scene: Scene, phrase: Phrase, movers: Collection[str]) -> Place | None:
    """ "The same room": as somebody named, as each other, or as was last spoken of."""
    scene.resolved[phrase] = []
    peers = resolve(scene, scene.clause.find("as"), "person") or list(movers)[1:]
    if peers and scene.sort(peers[-1]) != "place":
        return Place(peers[-1], relation=WITH)
    return Place(name) if (name := there(scene, movers)) else None

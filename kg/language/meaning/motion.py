"""Verbs of going and leaving."""

from collections.abc import Collection
from dataclasses import replace

from kg.facts import IN, WITH, Sort
from kg.language.context.pronouns import Want
from kg.language.context.reference import mention, resolve
from kg.language.context.scene import OBJECT, OBLIQUE, SUBJECT, Scene
from kg.language.grammar.frames import FROM, TOWARD, Frame, is_abstract
from kg.language.grammar.syntax import Clause, Link, Phrase
from kg.language.meaning.company import leave_delivery
from kg.language.meaning.destinations import (
    destination,
    destination_links,
    implied_destination,
    is_personal,
    is_worn,
)
from kg.language.meaning.places import Place, as_movable, furnish, is_person, place_of, setting, settle
from kg.language.meaning.stocks import stock_source
from kg.language.meaning.vehicles import get_on_or_off, goes_by, note_driver

_IN_PLACE = frozenset(
    [
        *("fall", "jump", "dance", "step", "hop", "skip", "leap", "bounce", "stumble", "duck", "continue"),
        *("settle", "report", "file", "blow", "charge", "spring", "tumble", "squeeze", "swim", "float"),
        *("fly", "pad", "scale", "gather", "assemble", "perch", "cross", "paddle", "skate", "ski", "surf"),
        *("flutter", "limp", "stagger"),
    ]
)
_WAYS = (
    *("road", "path", "lane", "track", "trail", "corridor", "tunnel", "passage", "river", "stream", "stair"),
    *("staircase", "street", "bridge", "route", "driveway", "boardwalk", "alley", "lift", "avenue", "garden"),
)
_SEEKING_OUT = ("help", "see", "find", "tell", "wake", "thank", "greet", "comfort", "warn", "ask")


def is_gone(clause: Clause) -> bool:
    """Whether it is "was gone", which is parsed as a passive."""
    return clause.verb == "go" and clause.passive and not clause.links


def go(scene: Scene, frame: Frame) -> None:
    """Somebody goes somewhere, or a thing does."""
    clause = frame.clause
    if is_gone(clause) or any(quality.adjective in ("missing", "astray") for quality in clause.qualities):
        named = clause.subject is not None and clause.subject.members[0].form == "name"
        lost = resolve(scene, clause.subject, "person" if named else "thing")
        depart(scene, [name for name in lost if name in scene.cast], None)
        return
    want: Want = "any" if clause.verb in ("fall", "roll") else "person"
    if "instead" in clause.adverbs and is_person(scene, clause.find("to")):
        # "They went instead to her son" is said of things.
        want = "movable"
    movers = resolve(scene, frame.agent, "person", want)
    if frame.agent is not None and frame.agent.either:
        scene.doubt("it does not say which of them went", movers)
        return
    stayers = resolve(scene, clause.find("except"), "person")
    movers = [name for name in movers if name in scene.cast and name not in stayers]
    for name in movers:
        if scene.cast[name].noun == "animal" and not scene.negated:
            scene.story.sorts[name] = "person"
    for name in movers:
        travels = (
            scene.cast[name].head not in _WAYS and not scene.cast[name].named and frame.links(*TOWARD, "for")
        )
        if scene.sort(name) == "place" and travels and name not in scene.discourse.world.visited:
            # A circus or a mobile library.
            as_movable(scene, name)
    if not movers and _goes_away(frame):
        # "Somebody walked off with it."
        depart(
            scene,
            [
                name
                for name in resolve(scene, clause.find("with"), want="movable")
                if scene.sort(name) == "thing"
            ],
            None,
        )
    if not movers or (clause.verb == "go" and clause.qualities):
        return
    if get_on_or_off(scene, frame, movers):
        return
    if frame.kind == "ride":
        note_driver(scene, movers)
    if frame.kind == "ride" and (vehicle := scene.discourse.habits.vehicles.get(movers[0], "")):
        last = scene.discourse.world.last(movers[0])
        still = last is not None and last.object in (vehicle, scene.discourse.world.container(vehicle))
        if (
            last is not None
            and last.object != vehicle
            and not goes_by(scene, vehicle, clause.verb, last.verb)
        ):
            # Whoever sailed here and then flies has left the boat behind.
            travel(scene, frame, movers)
            return
        scene.note(
            vehicle, (last.sentence,) if last else (), "" if still else f"{movers[0]} still has the {vehicle}"
        )
        movers = list(dict.fromkeys([*movers, vehicle]))
    travel(scene, frame, movers)


def _amount(scene: Scene, frame: Frame) -> int | None:
    phrase = frame.theme or frame.agent
    return scene.amounts.get(phrase) if phrase is not None else None


def _arrive(scene: Scene, frame: Frame, party: list[str], place: Place, source: Place | None) -> None:
    leaders = (
        [name for name in scene.resolved.get(frame.agent, []) if scene.sort(name) == "person"]
        if frame.agent
        else []
    )
    for name in party:
        amount = _amount(scene, frame) if scene.cast[name].counted else None
        if amount is None and scene.cast[name].counted and scene.sort(name) == "person":
            amount, source = _all_from_heap(scene, name) or (None, source)
        if (
            amount
            and source is None
            and (heap := stock_source(scene, _counted(frame), name, amount, [place.name]))
        ):
            source = Place(heap)
        if amount and source is not None:
            settle(
                scene,
                name,
                place,
                "send",
                next(iter(leaders), None) if frame.objects else None,
                source.name,
                amount=amount,
            )
        elif scene.sort(name) == "person" and (name in leaders or not frame.objects):
            leave_delivery(scene, name)
            settle(scene, name, place, "go", name, amount=amount)
        elif scene.sort(name) == "place":
            continue
        elif scene.sort(place.name) == "person" and not frame.objects:
            giver = scene.discourse.world.container(name)
            giver = (
                giver
                if giver and scene.sort(giver) == "person" and giver != place.name and not amount
                else None
            )
            settle(scene, name, place, "send", giver, giver, amount=amount)
        else:
            origin = source.name if source else scene.cast[name].owner if amount else None
            origin = _stock_owner(scene, frame) or origin if amount else origin
            settle(
                scene,
                name,
                place,
                "go" if scene.sort(name) == "person" else "send",
                next(iter(leaders), None),
                origin,
                amount=amount,
            )


def _all_from_heap(scene: Scene, name: str) -> tuple[int, Place] | None:
    """How many "they" are, and where, if all of those who were counted are in one place."""
    world = scene.discourse.world
    heaps = [heap for heap in world.heaps.get(name, ()) if world.stocks[name, heap][0] > 0]
    if len(heaps) != 1:
        return None
    amount, sentences = world.stocks[name, heaps[0]]
    scene.note(name, sentences)
    return amount, Place(heaps[0])


def _counted(frame: Frame) -> Frame:
    """The frame with what is counted as its object, as in a passive: "two more went to the farm"."""
    if frame.objects or frame.agent is None:
        return frame
    return frame._replace(clause=replace(frame.clause, passive=True), agent=None, objects=(frame.agent,))


def _stock_owner(scene: Scene, frame: Frame) -> str | None:
    phrase = frame.theme or frame.agent
    owner = phrase and (phrase.of or phrase).owner
    return (
        next(iter(scene.resolved.get(owner or frame.agent or Phrase("noun"), [])), None)
        if owner or frame.theme
        else None
    )


def _goes_away(frame: Frame) -> bool:
    clause = frame.clause
    away = {"away", "off", "out"} & {*clause.particles} or {"elsewhere", "somewhere", "out of sight"} & {
        *clause.adverbs
    }
    gone = clause.verb in ("vanish", "disappear", "escape", "retreat") or frame.kind == "leave"
    outing = clause.verb == "go" and (
        clause.perfect
        or clause.passive
        or clause.find("for")
        or any(c.link == "participle" for c in clause.complements)
    )
    return bool(away or gone or outing)


def depart(scene: Scene, party: list[str], source: str | None) -> None:
    """They leave for nobody knows where."""
    for name in party:
        if scene.sort(name) != "place":
            last = scene.discourse.world.last(name) if source is None else None
            known = last is not None and last.relation == IN and not last.options and last.object is not None
            if last is not None and known:
                scene.note(name, (last.sentence, *last.context))
            origin = last.object if last is not None and known else source
            amount = scene.amounts.get(scene.clause.subject) if scene.clause.subject else None
            if amount is None and scene.cast[name].counted and source is None and not scene.negated:
                # "They are all gone."
                amount = (_all_from_heap(scene, name) or (None,))[0]
            heaps = list(scene.discourse.world.heaps.get(name, ())) if amount else []
            if len(heaps) == 1:
                scene.state(name, IN, None, "go", source=source or heaps[0], amount=amount)
                continue
            scene.state(name, IN, None, "go", name if scene.sort(name) == "person" else None, origin)


def vacate(scene: Scene, holder: str, sort: Sort | None = None, but: Collection[str] = ()) -> None:
    """All that was in the holder leaves, or all of one sort."""
    inside = scene.discourse.world.contents.get(holder, ())
    depart(scene, [one for one in inside if sort in (None, scene.sort(one)) and one not in but], None)


def go_with(scene: Scene, frame: Frame, movers: list[str]) -> list[str]:
    """Who goes along. What goes "with" somebody is carried; what they go "without" stays."""
    company = []
    for link in frame.links("with", "along with"):
        for name in resolve(
            scene,
            link.object,
            "person" if is_personal(link) else "thing",
            barred=movers if link.object and link.object.key != "her" else (),
        ):
            if name in movers or name not in scene.cast:
                continue
            if scene.cast[movers[0]].noun == "vehicle" and scene.sort(name) != "place":
                scene.imply(name, IN, movers[0])
            elif scene.sort(name) == "person":
                company.append(name)
            elif scene.sort(name) == "thing":
                hold(
                    scene,
                    name,
                    movers[0],
                    next(
                        (
                            scene.amounts.get(part)
                            for part in (link.object.members if link.object else ())
                            if name in scene.resolved.get(part, ())
                        ),
                        None,
                    ),
                )
    for link in filter(is_worn, frame.clause.links):
        for name in resolve(scene, link.object) if scene.sort(movers[0]) == "person" else ():
            hold(scene, name, movers[0])
    for link in frame.links("without"):
        for name in resolve(scene, link.object):
            if scene.sort(name) == "thing" and scene.discourse.world.container(name) in movers:
                scene.note(name, (scene.discourse.world.placings[name][0].sentence,))
                scene.state(name, WITH, movers[0], "drop", movers[0], movers[0])
    for link in frame.links("in", "on", "by")[:1] if frame.links(*TOWARD) else ():
        if (
            link.object is not None
            and link.object.noun in ("vehicle", "animal")
            and (link.object.determiner or link.object.owner)
        ):
            company += [name for name in resolve(scene, link.object) if name in scene.cast]
    if company and not frame.objects:
        people = [name for name in company if scene.sort(name) == "person"]
        is_pet = all(scene.cast[name].noun == "animal" and not scene.cast[name].named for name in people)
        mention(scene, [*movers, *people], OBLIQUE if is_pet else SUBJECT)
    return company


def hold(scene: Scene, thing: str, holder: str, amount: int | None = None) -> None:
    """Make sure that somebody has a thing before they go off with it."""
    as_movable(scene, thing)
    world = scene.discourse.world
    last = world.last(thing)
    if scene.negated:
        return
    if world.container(thing) == holder and last is not None:
        scene.imply(thing, IN, holder)
    elif world.holder(thing) != holder and not (amount and world.stocks.get((thing, holder))):
        scene.state(thing, IN, holder, "take", holder, amount=amount)


def enter(scene: Scene, frame: Frame) -> None:
    """ "Entered the barn", "reached the bridge", "boarded the bus"."""
    theme = frame.theme
    if theme is None or is_abstract(theme) or (frame.links(*TOWARD) and frame.clause.verb == "climb"):
        if not (frame.clause.verb == "reach" and theme is None):
            go(scene, frame._replace(objects=()))
        return
    movers = [name for name in resolve(scene, frame.agent, "person", "person") if name in scene.cast]
    place = place_of(scene, Link("to", theme), movers)
    if place is not None and movers:
        outer = setting(scene, frame, movers) if scene.sort(place.name) == "person" else None
        if outer is not None:
            scene.imply(place.name, IN, outer.name)
        travel(scene, frame._replace(objects=()), movers, outer or place)


def leave(scene: Scene, frame: Frame) -> None:
    """ "Left the kitchen", "left for the park", "left"."""
    movers = [name for name in resolve(scene, frame.agent, "person", "person") if name in scene.cast]
    origin = place_of(scene, Link("from", frame.theme), movers) if frame.theme is not None else None
    if not movers:
        return
    if scene.negated:
        if origin is not None:
            for name in movers:
                scene.state(name, IN, origin.name, negated=True)
            depart(scene, movers, origin.name)
        return
    earlier = scene.discourse.world.earlier.get(movers[0]) if frame.clause.perfect else None
    if origin is not None and earlier is not None and earlier.object == origin.name:
        # "After she had left it" tells of a move that is known already.
        return
    for name in movers if origin is not None else ():
        scene.imply(name, IN, origin.name if origin else None)
    if frame.links(*TOWARD, "for", *FROM) or origin is None:
        travel(scene, frame._replace(objects=()), movers)
    else:
        depart(scene, [*movers, *go_with(scene, frame, movers)], origin.name)


def go_by(scene: Scene, frame: Frame) -> None:
    """ "Took the bus to town", "made her way to the barn"."""
    if destination_links(frame):
        go(scene, frame._replace(kind="go", objects=()))
    else:
        enter(scene, frame)


def travel(scene: Scene, frame: Frame, movers: list[str], place: Place | None = None) -> None:
    """Move these entities, and their company, as the links of the clause say. The first is the agent."""
    clause = frame.clause
    if not frame.objects and all(
        scene.sort(name) == "thing" and scene.cast[name].noun not in ("vehicle", "place") for name in movers
    ):
        # A letter that "went from Ola to Kit" went between people.
        for link in frame.links("from", "to"):
            if link.object is not None and link.object.form == "name" and len(link.object.words) == 1:
                resolve(scene, link.object, "person")
    source = next((place_of(scene, link, movers) for link in frame.links(*FROM)), None)
    place = place or destination(scene, frame, movers)
    party = [*movers, *go_with(scene, frame, movers)]
    if source is not None and (place is None or place.name != source.name):
        _set_out(scene, frame, party, source, stays=place is None and scene.negated and not scene.guess)
    place = _on_the_way(scene, frame, party, place, source) or (
        None if source else implied_destination(scene, frame, party)
    )
    if place is not None:
        goal = next((link.object for link in destination_links(frame)), None)
        stages = scene.resolved.get(goal, [])[:-1] if goal and not place.options else []
        for stage in stages if scene.sort(place.name) == "place" else ():
            _arrive(scene, frame, party, Place(stage), None)
        _arrive(scene, frame, party, place, source)
    elif source is not None and scene.sort(source.name) != "place":
        _arrive(scene, frame, party, Place(source.name, relation=WITH), source)
    elif (
        source is None
        and (leaders := [name for name in party if name not in movers and scene.sort(name) == "person"])
        and not _goes_away(frame)
    ):
        _go_along(scene, movers, leaders[0])
    elif source is None and (sought := _sought(scene, frame, movers)) is not None:
        scene.guess = scene.guess or f"{movers[0]} got to {sought}"
        _arrive(scene, frame, party, Place(sought, relation=WITH), None)
    elif source is not None or _goes_away(frame):
        depart(scene, party, source.name if source else None)
    elif (
        clause.verb == "arrive"
        and any(time.is_dated for time in clause.times)
        and scene.discourse.world.placings.keys().isdisjoint(party)
    ):
        # The time is told, and the place is not.
        depart(scene, party, None)
    elif not (
        clause.verb in _IN_PLACE
        or scene.negated
        or {"on", "up", "around"} & {*clause.particles}
        or any(phrase.key == "sleep" for phrase in clause.phrases())
    ):
        scene.doubt(f"it does not say where '{clause.verb}' leads", party)


def _sought(scene: Scene, frame: Frame, movers: list[str]) -> str | None:
    """Whom somebody "went to help" or "to see", if the story has said where that person is."""
    for inner in frame.clause.complements[:1]:
        if inner.link == "to" and inner.verb in _SEEKING_OUT and not inner.links:
            names = resolve(scene, next(iter(inner.objects), None), "person", barred=movers, role=OBJECT)
            placings = scene.discourse.world.placings
            return next((name for name in names if scene.sort(name) == "person" and name in placings), None)
    return None


def _go_along(scene: Scene, movers: list[str], leader: str) -> None:
    """ "Went with her" is to where she went."""
    last = scene.discourse.world.last(leader)
    for name in movers:
        if last is not None and last.action == "go" and last.relation == IN and last.object is not None:
            scene.note(name, (last.sentence, *last.context))
            scene.state(name, IN, last.object, "go", name)
        else:
            scene.state(name, WITH, leader, "go", name)


def _set_out(scene: Scene, frame: Frame, party: list[str], source: Place, *, stays: bool) -> None:
    """State where they were. Whoever "has not stirred from" a place `stays` there."""
    for name in party if not source.options else ():
        if stays:
            if scene.cast[source.name].noun == "furniture":
                furnish(scene, name, source.name)
            scene.state(name, IN, source.name, negated=True)
        relation = WITH if scene.sort(source.name) == scene.sort(name) == "person" else IN
        if not scene.cast[name].counted:
            scene.imply(name, relation, source.name)


def _on_the_way(
    scene: Scene, frame: Frame, party: list[str], place: Place | None, source: Place | None
) -> Place | None:
    """Take them through what the clause passes. With no other destination, that is where they end."""
    for link in frame.links("via", "through", "across", "around", "along", "up", "down"):
        stop = place_of(scene, link, party)
        if stop is None:
            continue
        if scene.sort(stop.name) != "place":
            place = place or (
                stop if link.preposition == "down" and scene.sort(party[0]) == "thing" else None
            )
        elif place is not None and link.preposition in ("via", "through"):
            _arrive(scene, frame, party, stop, None)
        elif place is None and source is None:
            place = stop
            scene.guess = scene.guess or f"{party[0]} stayed in the {stop.name}"
    return place

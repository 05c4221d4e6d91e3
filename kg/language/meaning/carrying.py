"""Taking a thing, a vehicle or another person somewhere."""

from dataclasses import replace

from kg.facts import IN, WITH
from kg.language.context.pronouns import GENDERS, Want
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, INSIDE, TAKEN_TO, TOWARD, Frame
from kg.language.grammar.syntax import Link
from kg.language.meaning.company import note_delivery
from kg.language.meaning.destinations import destination_links, passes_through
from kg.language.meaning.motion import depart, hold, travel
from kg.language.meaning.places import place_of, setting
from kg.language.meaning.putting import put
from kg.language.meaning.stocks import stock_source
from kg.language.meaning.transfers import Moved, give, parties, take


def carry(scene: Scene, frame: Frame) -> None:
    """Going somewhere with something. What is carried stays in hand; what is led or pushed does not."""
    want: Want = "driven" if frame.kind == "ride" else "carried"
    agents, things = parties(scene, frame, holds=frame.kind != "take", want=want)
    names = [name for name, _ in things]
    if not names:
        return
    last = (
        scene.discourse.world.last(names[0])
        if "back" in frame.clause.particles and not frame.links(*TOWARD)
        else None
    )
    if last is not None and last.source not in (None, *agents) and scene.sort(last.source or "") == "person":
        give(scene, frame)
    elif (
        last is not None
        and last.verb in ("lend", "borrow")
        and last.source is None
        and not frame.links(*INSIDE)
    ):
        scene.state(names[0], IN, None, "send", last.object, last.object, guess="it went back to its lender")
    elif (taker := _taker(scene, frame, agents, names)) is not None:
        _deliver(scene, frame, agents, things, taker)
    elif (
        things[0].amount
        and "back" in frame.clause.particles
        and agents
        and destination_links(frame)
        and not frame.links(*FROM)
    ):
        give(scene, frame._replace(kind="send"))
    elif not agents or (frame.clause.passive and destination_links(frame)) or _is_led(scene, frame, names):
        _lead(scene, frame, agents, names)
    else:
        _bear(scene, frame, agents, things)


def take_away(scene: Scene, frame: Frame) -> None:
    """What is taken "out" or "away" with no more said leaves the room that it was lying in."""
    agents, things = parties(scene, frame, holds=False)
    rooms = _rooms_of(scene, things)
    take(scene, frame)
    _leave_room(scene, agents, rooms)


def _rooms_of(scene: Scene, things: list[Moved]) -> list[str]:
    holders = (scene.discourse.world.container(name) for name, amount in things if not amount)
    return [holder for holder in holders if holder is not None and scene.sort(holder) == "place"]


def _leave_room(scene: Scene, agents: list[str], rooms: list[str]) -> None:
    for agent in agents if rooms and not scene.negated else ():
        scene.state(agent, IN, None, "go", agent, rooms[0], guess=f"{agent} left the {rooms[0]} with it")


def _taker(scene: Scene, frame: Frame, agents: list[str], things: list[str]) -> str | None:
    """The person to whom the things are taken."""
    indirect = len(frame.objects) > 1
    to = frame.objects[0] if indirect else frame.clause.find("to", "at", "toward")
    if to is None or not (
        indirect
        or to.form == "name"
        or to.noun in ("person", "animal")
        or to.key in (*GENDERS, "me", "us", "them", "you")
    ):
        return None
    # A new name is a person if a thing is taken to it, and a place if a person or a vehicle is.
    handed = (frame.kind in ("take", "carry") or frame.clause.verb in ("deliver", "push")) and scene.sort(
        things[0]
    ) == "thing"
    is_place = to.form == "name" and (to.words[-1].noun == "place" or not (indirect or handed))
    takers = resolve(scene, to, "place" if is_place else "person", barred=[*agents, *things])
    return (
        takers[0]
        if takers and scene.sort(takers[0]) == "person" and scene.sort(things[0]) != "person"
        else None
    )


def _is_led(scene: Scene, frame: Frame, names: list[str]) -> bool:
    entities = [scene.cast[name] for name in names]
    if frame.kind == "carry" and all(
        scene.sort(name) == "thing" and scene.discourse.world.holder(name) for name in names
    ):
        for name in names:
            if scene.cast[name].noun == "vehicle":
                scene.note(name, (scene.discourse.world.placings[name][0].sentence,))
        return False
    if frame.kind == "ride":
        return all(
            scene.sort(one.name) != "thing" or one.noun in ("vehicle", "animal", "") for one in entities
        )
    return frame.kind in ("lead", "go") or any(
        scene.sort(one.name) == "person" or one.noun == "vehicle" or (one.noun == "animal" and one.plural)
        for one in entities
    )


def _lead(scene: Scene, frame: Frame, agents: list[str], names: list[str]) -> None:
    clause = frame.clause
    goals = destination_links(frame)
    noun = goals[0].object.noun if goals and goals[0].object else ""
    into = (
        bool(goals)
        and goals[0].preposition != "to"
        and (
            noun in ("container", "furniture", "vehicle", "thing")
            or (not noun and bool(goals[0].object and goals[0].object.owner))
        )
    )
    if into or (clause.verb in ("move", "shift", "transfer") and noun in ("container", "furniture")):
        put(scene, frame)
    elif (
        goals
        or passes_through(frame)
        or frame.links(*FROM)
        or "there" in clause.adverbs
        or (clause.particles and not _is_stuff(frame))
    ):
        _note_errand(scene, frame, agents, [Moved(name) for name in names])
        travel(scene, frame, [*agents, *names])
        if (
            frame.kind == "ride"
            and agents
            and scene.cast[names[0]].noun in ("vehicle", "")
            and scene.sort(names[0]) == "thing"
        ):
            scene.discourse.consulted = True
            scene.discourse.habits.vehicles[agents[0]] = names[0]
    elif (
        clause.verb in ("move", "shift", "relocate") and (clause.past or clause.perfect) and not scene.negated
    ):
        _unsettle(scene, names)


def _unsettle(scene: Scene, names: list[str]) -> None:
    """What "was moved" is off its shelf, though it may be in the same room."""
    for name in names:
        holder = scene.discourse.world.container(name)
        if holder is not None and scene.sort(holder) == "thing":
            depart(scene, [name], None)
        elif holder is not None:
            scene.doubt(f"it does not say where the {name} was moved to", [name])


def _is_stuff(frame: Frame) -> bool:
    """Whether it is like "rolling out pastry", which goes nowhere."""
    theme = frame.theme
    return (
        theme is not None and theme.form == "noun" and not (theme.determiner or theme.owner or theme.plural)
    )


def _bear(scene: Scene, frame: Frame, agents: list[str], things: list[Moved]) -> None:
    clause, names = frame.clause, [name for name, _ in things]
    origins = frame.links(*FROM)
    origin = place_of(scene, origins[0], [*agents, *names]) if origins else None
    rooms = (
        _rooms_of(scene, things) if {"in", "inside", "out"} & {*clause.particles} and not clause.links else []
    )
    for agent in agents if origin is not None and scene.sort(origin.name) == "place" else ():
        scene.imply(agent, IN, origin and origin.name)
    for name, amount in things:
        if origin is not None and scene.sort(origin.name) != "place":
            scene.state(name, IN, agents[0], "take", agents[0], origin.name, amount=amount)
        elif source := stock_source(scene, frame, name, amount, agents) if clause.passive else None:
            scene.state(name, IN, agents[0], "take", agents[0], source, amount=amount)
        else:
            holder = scene.discourse.world.holder(name)
            hold(scene, name, holder if holder and holder in agents else agents[0], amount)
    if (
        destination_links(frame)
        or passes_through(frame)
        or "there" in clause.adverbs
        or {"away", "off", "back", "outside"} & {*clause.particles}
    ):
        onward = replace(
            clause,
            links=tuple(link for link in clause.links if link not in origins and not _is_with_oneself(link)),
        )
        travel(scene, Frame(onward, "go", frame.agent, ()), agents)
        if destination_links(frame):
            note_delivery(scene, frame, agents[0], names)
    else:
        _leave_room(scene, agents, rooms)
    _note_errand(scene, frame, agents, things)


def _is_with_oneself(link: Link) -> bool:
    return (
        link.preposition == "with"
        and link.object is not None
        and link.object.key in ("him", "her", "them", "me", "us")
    )


def _note_errand(scene: Scene, frame: Frame, agents: list[str], things: list[Moved]) -> None:
    """State who took what where, which the moves alone do not record as one event."""
    goals = destination_links(frame)
    place = place_of(scene, goals[0], [*agents, *(name for name, _ in things)]) if goals else None
    for name, amount in things if place is not None and not place.options else ():
        assert place is not None
        scene.state(name, TAKEN_TO, place.name, agent=next(iter(agents), None), amount=amount)


def _deliver(scene: Scene, frame: Frame, agents: list[str], things: list[Moved], taker: str) -> None:
    """ "Took the tea to Kit": the carrier goes to Kit and hands it over."""
    giver = next(iter(agents), None)
    place = setting(scene, frame, [*agents, taker])
    for name, amount in things:
        if giver is not None:
            hold(scene, name, giver, amount)
    if place is not None and not place.options:
        scene.imply(taker, IN, place.name)
    for agent in agents:
        scene.state(agent, WITH, taker, "go", agent)
    for name, amount in things:
        scene.state(name, IN, taker, "give" if giver else "send", giver, giver, amount=amount)

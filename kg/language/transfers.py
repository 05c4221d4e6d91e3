"""Verbs that move things: take, give, put, drop, carry, sell, swap."""

from dataclasses import replace
from typing import NamedTuple

from kg.facts import BELONGS_TO, IN, WITH, Action
from kg.language import motion
from kg.language.frames import FROM, INSIDE, TAKEN_TO, TOWARD, Frame, is_abstract
from kg.language.places import Place, as_movable, assume_worn, nest, place_of, setting, settle
from kg.language.pronouns import GENDERS, Want
from kg.language.reference import resolve, there
from kg.language.scene import Scene
from kg.language.syntax import Clause, Link, Phrase

_FROM_SOMEBODY = ("borrow", "receive", "accept", "inherit", "win", "confiscate")


class Moved(NamedTuple):
    """A thing that is moved and, if it is counted, how many."""

    name: str
    amount: int | None = None


def parties(
    scene: Scene, frame: Frame, *, holds: bool, want: Want = "movable"
) -> tuple[list[str], list[Moved]]:
    """Who acts, and on what. With `holds`, the agent should be who has the thing, which settles pronouns."""
    agent, theme = frame.agent, frame.theme
    prefer = None
    if holds and agent is not None and agent.form == "pronoun" and agent.key in GENDERS and theme is not None:
        if theme.owner is None and not frame.clause.passive and theme.key not in GENDERS:
            things = resolve(scene, theme, "thing", want)
            prefer = scene.discourse.world.holder(things[0]) if things else None
    things = resolve(scene, theme, "thing", want) if frame.clause.passive else []
    agents = resolve(scene, agent, "person", "person", prefer=prefer, barred=things)
    agents = [name for name in agents if name in scene.cast]
    if theme is None:
        return agents, []
    if len(frame.objects) > 1:
        resolve(scene, frame.objects[0], "person", barred=agents)
    held_by = agents[0] if holds and agents and theme.form == "pronoun" else None
    moved = []
    resolve(scene, theme, "thing", want, barred=agents, prefer=held_by)
    for part in theme.members:
        names = scene.resolved.get(part, [])
        moved += [Moved(name, scene.amounts.get(part)) for name in names if name in scene.cast]
    if theme.key in ("everything", "all") and agents:
        world = scene.discourse.world
        source = frame.links(*FROM)
        holder = (
            next(iter(resolve(scene, source[0].object)), "")
            if source
            else agents[0]
            if holds or frame.links(*TOWARD)
            else ""
        )
        moved = [
            Moved(name) for name in list(world.contents.get(holder, ()))[:200] if scene.sort(name) == "thing"
        ]
        for name, _ in moved:
            scene.note(name, (world.placings[name][0].sentence,), f"'everything' includes the {name}")
    if (
        not moved
        and not is_abstract(theme)
        and theme.key not in ("nothing", "anything")
        and not scene.negated
    ):
        scene.doubt(f"it is not clear what '{theme.text or theme.determiner}' refers to", agents)
    elif theme.either and not scene.negated:
        scene.doubt("it does not say which of them", [name for name, _ in moved])
        return agents, []
    elif theme.determiner == "no" and not scene.amounts.get(theme) == 0:
        scene.negated = not scene.negated
    for name, _ in moved:
        as_movable(scene, name)
    return agents, moved


def _locate_agents(scene: Scene, frame: Frame, people: list[str], things: list[Moved]) -> Place | None:
    """State the place where it happens; return what else the clause locates, such as "under the chair"."""
    place = setting(scene, frame, [*people, *(name for name, _ in things)])
    if place is None or place.options or scene.sort(place.name) != "place":
        return place
    for name in people:
        if scene.sort(name) == "person":
            scene.imply(name, IN, place.name)
    return None if people else place


def take(scene: Scene, frame: Frame) -> None:
    """Somebody comes to hold a thing."""
    clause = frame.clause
    agents, things = parties(scene, frame, holds=False)
    origins = frame.links(*FROM)
    source = None
    if origins:
        giver = origins[0].object
        personal = giver is not None and (
            giver.form == "name"
            or (origins[0].preposition == "from" and clause.verb in _FROM_SOMEBODY)
            or giver.key.endswith(("er", "or", "ist"))
        )
        names = resolve(
            scene,
            origins[0].object,
            "person" if personal else "thing",
            "container",
            barred=[*agents, *(n for n, _ in things)],
        )
        source = next((name for name in names if name in scene.cast), None)
    spot = _locate_agents(scene, frame, agents, things) if things else None
    source = source or (spot.name if spot is not None and not spot.options and spot.relation == IN else None)
    for name, amount in things:
        origin = source or _container_left(scene, frame, name, amount)
        if origin is not None and scene.sort(origin) != "person" and amount is None:
            scene.imply(name, IN, origin)
        if not agents:
            scene.state(name, IN, None, "send", source=origin, amount=amount)
        elif frame.agent is not None and frame.agent.either:
            scene.state(name, IN, agents[0], "be", options=tuple(agents[1:]))
        else:
            guess = f"{agents[0]} took the {name} on finding it" if clause.verb == "find" else ""
            guess = guess or f"of those who took the {name}, {agents[0]} holds it" * (len(agents) > 1)
            scene.state(name, IN, agents[0], "take", agents[0], origin, amount=amount, guess=guess)
            last = scene.discourse.world.last(name) if scene.negated else None
            if last is not None and last.options and agents[0] in (last.object, *last.options):
                scene.state(name, IN, agents[0])
        if clause.verb in ("acquire", "inherit", "win") and agents and amount is None:
            scene.state(name, BELONGS_TO, agents[0])
        if clause.verb == "borrow" and origin is not None and scene.sort(origin) == "person":
            _assume_owner(scene, name, origin)


def _container_left(scene: Scene, frame: Frame, name: str, amount: int | None) -> str | None:
    """Whose stock "took two" comes from."""
    if amount is None or frame.theme is None:
        return None
    owner = (frame.theme.of or frame.theme).owner
    if owner is not None:
        return next(iter(scene.resolved.get(owner, [])), None)
    if frame.theme.determiner == "another" or frame.clause.verb not in (
        "take",
        "eat",
        "pick",
        "grab",
        "remove",
        "drink",
        "steal",
        "borrow",
    ):
        return None
    heaps = [holder for holder in scene.discourse.world.heaps.get(name, ()) if scene.sort(holder) != "person"]
    heaps = [holder for holder in heaps if scene.discourse.world.stocks[name, holder][0] >= amount]
    if len(heaps) == 1:
        scene.note(
            heaps[0],
            scene.discourse.world.stocks[name, heaps[0]][1][:1],
            f"they came from the {heaps[0]}" * (frame.theme.of is None),
        )
    return heaps[0] if len(heaps) == 1 else None


def _assume_owner(scene: Scene, name: str, lender: str) -> None:
    if name not in scene.discourse.world.owners:
        scene.imply(name, BELONGS_TO, lender, guess=f"the {name} was {lender}'s to lend")


def recipients(scene: Scene, frame: Frame, barred: list[str]) -> list[str]:
    """Who gets it: the indirect object, or the object of "to"."""
    phrase = frame.objects[0] if len(frame.objects) > 1 else frame.clause.find("to")
    names = [name for name in resolve(scene, phrase, "person", "person", barred=barred) if name in scene.cast]
    for name in names:
        if scene.sort(name) == "thing" and not scene.cast[name].noun and frame.kind != "send":
            scene.story.set_sort(name, "person")
    return names


def give(scene: Scene, frame: Frame) -> None:
    """A thing is handed, lent or sent to somebody, or sent to a place."""
    clause = frame.clause
    agents, things = parties(scene, frame, holds=True)
    if not things:
        return
    takers = recipients(scene, frame, [*agents, *(name for name, _ in things)])
    if takers and scene.sort(takers[0]) == "person":
        _locate_agents(scene, frame, agents if frame.kind != "send" else takers, things)
    for name, amount in things:
        giver = next(iter(agents), None) or _holder_before(scene, name, takers)
        to = takers or _giver_before(scene, frame, name)
        goal = motion.destination(scene, frame, [name]) if not to or scene.sort(to[0]) != "person" else None
        if goal is not None and (frame.kind == "send" or scene.sort(name) == "person"):
            settle(scene, name, goal, "go" if scene.sort(name) == "person" else "send", giver, amount=amount)
        elif goal is not None:
            _put_in(scene, agents, Moved(name, amount), goal)
        elif not to:
            scene.state(name, IN, None, "send", giver, giver, amount=amount)
        else:
            action: Action = "send" if frame.kind == "send" or giver is None else "give"
            either = (clause.find("to") or frame.objects[0]).either
            for taker in to if amount else to[:1]:
                shared = f"{taker} holds the {name}" if len(to) > 1 and not either and not amount else ""
                options = tuple(to[1:]) if either else ()
                scene.state(
                    name, IN, taker, action, giver, giver, amount=amount, options=options, guess=shared
                )
            if frame.kind == "lend" and giver is not None and scene.discourse.world.earlier.get(name) is None:
                _assume_owner(scene, name, giver)
    if (price := clause.find("in exchange for")) is not None and agents and takers:
        for name in resolve(scene, price):
            if name in scene.cast:
                scene.state(
                    name, IN, agents[0], "give", takers[0], takers[0], amount=scene.amounts.get(price)
                )


def _holder_before(scene: Scene, name: str, takers: list[str]) -> str | None:
    """Who gives a thing that "was given": whoever had it."""
    world = scene.discourse.world
    holder = world.container(name)
    if holder is None or holder in takers or scene.sort(holder) != "person":
        return None
    scene.note(holder, (world.placings[name][0].sentence,))
    return holder


def _giver_before(scene: Scene, frame: Frame, name: str) -> list[str]:
    """To whom a thing goes when it is given "back" or handed "over"."""
    clause = frame.clause
    if clause.verb != "return" and "back" not in clause.particles:
        return []
    world = scene.discourse.world
    last, earlier = world.last(name), world.earlier.get(name)
    if scene.cast[name].counted:
        last = world.receipts.get((name, next(iter(resolve(scene, frame.agent)), "")))
    back = last.source if last is not None and last.source != last.object else None
    back = back or (earlier.object if earlier else None) or world.owners.get(name)
    if back is None or last is None or frame.links(*TOWARD, *INSIDE):
        return []
    scene.note(back, (last.sentence, *last.context), "" if back == last.source else f"'back' is to {back}")
    return [back]


def trade(scene: Scene, frame: Frame) -> None:
    """A sale, told from the side of the seller or of the buyer."""
    selling = frame.kind == "sell"
    agents, things = parties(scene, frame, holds=selling)
    barred = [*agents, *(name for name, _ in things)]
    others = recipients(scene, frame, barred)
    origin = frame.clause.find("from", "off")
    sellers = agents if selling else resolve(scene, origin, "person", barred=barred)
    buyers = others if selling else agents
    if things:
        _locate_agents(scene, frame, agents, things)
    seller = next((name for name in sellers if name in scene.cast), None)
    buyer, agent = next(iter(buyers), None), next(iter(agents), None)
    if seller is not None and not selling and scene.sort(seller) == "place" and buyer is not None:
        scene.imply(buyer, IN, seller)
    for name, amount in things:
        scene.state(name, IN, buyer, "sell", agent, seller, amount=amount)
        if amount is None:
            scene.state(name, BELONGS_TO, buyer, "sell", agent, seller)
        if others and not selling and buyer is not None:
            scene.state(
                name,
                IN,
                others[0],
                "give",
                buyer,
                buyer,
                amount=amount,
                guess=f"{others[0]} was given the {name}",
            )


def swap(scene: Scene, frame: Frame) -> None:
    """Two people exchange what they hold: "swapped his pear for Kit's plum", "they swap"."""
    clause, world = frame.clause, scene.discourse.world
    agents = resolve(scene, frame.agent, "person", "person")
    partners = resolve(
        scene,
        clause.find("with", "to") or (frame.objects[0] if len(frame.objects) > 1 else None),
        "person",
        barred=agents,
    )
    theme, price = frame.theme, clause.find("for", "in exchange for")
    vague = theme is None or (
        theme.plural and theme.form != "group" and price is None and theme.determiner != "the"
    )
    given = [] if vague else resolve(scene, theme, "thing", "movable", prefer=next(iter(agents), None))
    got = resolve(scene, price, "thing", "movable", barred=given)
    if price is not None and not partners:
        partners = resolve(scene, price.owner) or [holder for name in got if (holder := world.holder(name))]
    people = list(dict.fromkeys([*agents, *partners]))
    if len(people) < 2 and not (people and given and got):
        scene.doubt("it does not say who swapped what", [*people, *given, *got])
        return
    first, second = people[0], next(iter(people[1:]), None)
    if vague and second is not None:
        given, got = (_swappable(scene, person, theme) for person in (first, second))
    elif not got and len(given) == 2 and world.holder(given[1]) == second:
        given, got = given[:1], given[1:]
    for names, giver, taker in ((given, first, second), (got, second, first)):
        for name in names:
            if name in scene.cast:
                scene.state(name, IN, taker, "give" if giver and taker else "send", giver, giver)


def _swappable(scene: Scene, person: str, kind: Phrase | None) -> list[str]:
    world = scene.discourse.world
    held = [name for name in list(world.contents.get(person, ()))[-50:] if scene.sort(name) == "thing"]
    held = [name for name in held if kind is not None and scene.cast[name].head == kind.key] or held
    for name in held:
        scene.note(
            name, (world.placings[name][0].sentence,), f"{person} swapped the {name}" * (len(held) > 1)
        )
    return held


def put(scene: Scene, frame: Frame) -> None:
    """A thing is put, dropped, left, thrown or lost somewhere."""
    clause = frame.clause
    agents, things = parties(scene, frame, holds=True)
    if not things:
        return
    barred = [*agents, *(name for name, _ in things)]
    if (under := clause.find("under")) is not None and scene.discourse.world.laid_out.intersection(
        landmarks := resolve(scene, under, barred=barred)
    ):
        for name, _ in things:
            scene.state(name, "below", landmarks[0])
        return
    links = frame.links(
        *TOWARD, *INSIDE, "around", "over", "down", "with", "beside", "near", "by", "against", "in front of"
    )
    links = [link for link in links if not (link.preposition == "by" and clause.passive)]
    links = [link for link in links if link.preposition != "with" or clause.verb == "leave"]
    links = [link for link in links if link.preposition != "at" or frame.kind != "throw"]
    links.sort(key=lambda link: link.preposition not in (*TOWARD, *INSIDE) or motion.is_adverb(link))
    links.sort(key=lambda link: link.preposition == "at")
    first = links[0].object if links else None
    if first is not None and first.key == "place" and first.owner is not None and first.owner.key == "its":
        goal, links = _vacated(scene), links[:1]
        scene.resolved[first] = []
    else:
        unowned = first is not None and first.owner is None
        goal = (
            place_of(scene, links[0], barred if unowned else (), holder=clause.verb != "leave")
            if links
            else None
        )
    if goal is not None:
        nest(scene, goal, [link for link in links[1:] if link.preposition in INSIDE])
    elif not links:
        goal = _implied_container(scene, frame, things, barred)
    origin = next((place_of(scene, link, barred) for link in frame.links(*FROM)), None)
    for moved in things:
        name, amount = moved
        if origin is not None and amount is None and scene.sort(origin.name) != "person":
            scene.imply(name, IN, origin.name)
        if goal is not None and frame.kind == "throw" and scene.sort(goal.name) == "place":
            settle(
                scene, name, goal, "send", next(iter(agents), None), next(iter(agents), None), amount=amount
            )
        elif goal is not None:
            _put_in(scene, agents, moved, goal)
        elif frame.kind == "lose" or not agents or frame.kind == "throw":
            holder = next(iter(agents), None)
            if frame.kind in ("lose", "throw") or origin is not None:
                scene.state(name, IN, None, "send", holder, holder, amount=amount)
            elif clause.past:
                scene.doubt(f"it does not say where the {name} was put", [name])
        elif frame.kind == "put" and clause.verb not in (
            "put",
            "set",
            "place",
            "lay",
            "hide",
            "hang",
            "park",
            "stow",
            "store",
            "stash",
            "bury",
        ):
            if clause.verb not in (
                "lock",
                "shut",
                "seal",
                "wrap",
                "fold",
                "tie",
                "tidy",
                "arrange",
                "stir",
                "mix",
                "fasten",
                "secure",
                "tip",
                "empty",
            ):
                scene.doubt(f"it does not say where the {name} was put", [name])
        else:
            scene.state(name, WITH, agents[0], "drop", agents[0], agents[0], amount=amount)


def _vacated(scene: Scene) -> Place | None:
    """ "In its place" is where the last thing was taken from."""
    for fact in reversed([*scene.story.facts[-8:], *scene.facts]):
        if fact.action == "take" and fact.source is not None:
            scene.discourse.consulted = True
            scene.note(fact.source, (fact.sentence, *fact.context))
            return Place(fact.source)
    return None


def _implied_container(scene: Scene, frame: Frame, things: list[Moved], barred: list[str]) -> Place | None:
    """Where "put it back", "put it inside" and "added a jug" put it."""
    clause = frame.clause
    if "back" in clause.particles and (earlier := scene.discourse.world.earlier.get(things[0].name)):
        if earlier.object is not None and scene.sort(earlier.object) != "person":
            scene.note(earlier.object, (earlier.sentence, *earlier.context))
            return Place(earlier.object)
    if clause.verb in ("add", "pack", "load", "insert") or {"in", "inside"} & {*clause.particles}:
        for fact in reversed([*scene.story.facts[-8:], *scene.facts]):
            if fact.action == "put" and fact.object is not None and fact.object not in barred:
                scene.note(fact.object, (fact.sentence, *fact.context))
                return Place(fact.object)
        names = resolve(scene, Phrase("pronoun", determiner="it"), want="container", barred=barred)
        return Place(names[0]) if names and {"in", "inside"} & {*clause.particles} else None
    if "there" in clause.adverbs and ((frame.kind == "put" and not clause.particles) or clause.passive):
        return Place(name) if (name := there(scene, barred)) else None
    return None


def _put_in(scene: Scene, agents: list[str], moved: Moved, goal: Place) -> None:
    name, amount = moved
    agent, sort = next(iter(agents), None), scene.sort(goal.name)
    if agent is None or scene.sort(agent) != "person":
        settle(scene, name, goal, "be" if not scene.clause.past else "send", amount=amount)
    elif goal.name == agent:
        scene.state(name, IN, agent, "take", agent, amount=amount)
    elif sort == "person" and scene.sort(name) != "person":
        scene.state(
            name,
            IN,
            goal.name,
            "put" if scene.cast[goal.name].noun == "animal" and not scene.clause.find("to") else "give",
            agent,
            agent,
            amount=amount,
        )
    elif goal.options or (
        scene.clause.past
        and scene.clause.perfect
        and sort == "place"
        and scene.discourse.world.container(agent) not in (None, goal.name)
    ):
        settle(scene, name, goal, "send", agent, agent, amount=amount)
    else:
        if sort == "place" and goal.relation == IN and scene.cast[goal.name].noun in ("place", ""):
            if (
                scene.cast[goal.name].noun == "place"
                or scene.clause.verb == "leave"
                or goal.name in scene.discourse.world.visited
            ):
                _bring_to(scene, agent, name, goal.name)
            elif not scene.cast[goal.name].named:
                scene.story.set_sort(goal.name, "thing")
        assume_worn(scene, goal.name, agents)
        settle(scene, name, goal, "put", agent, agent, amount=amount)


def _bring_to(scene: Scene, agent: str, thing: str, place: str) -> None:
    """Whoever leaves a thing in a room is in that room."""
    if scene.discourse.world.container(agent) != place:
        scene.imply(agent, IN, place)


def carry(scene: Scene, frame: Frame) -> None:
    """Somebody goes somewhere with a thing, a vehicle or another person."""
    clause = frame.clause
    agents, things = parties(
        scene, frame, holds=frame.kind != "take", want="driven" if frame.kind == "ride" else "carried"
    )
    if not things:
        if frame.theme is not None and is_abstract(frame.theme) and frame.links(*TOWARD):
            motion.go(scene, frame._replace(objects=()))
        return
    names = [name for name, _ in things]
    to = frame.objects[0] if len(frame.objects) > 1 else clause.find("to")
    if to is not None and (
        (to.form == "pronoun" and to.key != "it")
        or len(frame.objects) > 1
        or to.noun in ("person", "animal")
        or to.form == "name"
    ):
        personal = (
            to.form != "name"
            or len(frame.objects) > 1
            or (
                (frame.kind in ("take", "carry") or clause.verb == "deliver")
                and scene.sort(names[0]) == "thing"
            )
        )
        takers = resolve(
            scene,
            to,
            "person"
            if personal and to.words[-1:] != () and not (to.form == "name" and to.words[-1].noun == "place")
            else "place"
            if to.form == "name"
            else "person",
            barred=[*agents, *names],
        )
        if takers and scene.sort(takers[0]) == "person" and scene.sort(names[0]) != "person":
            _deliver(scene, frame, agents, things, takers[0])
            return
    led = frame.kind in ("lead", "ride", "go") or any(
        scene.sort(n) == "person"
        or scene.cast[n].noun == "vehicle"
        or scene.cast[n].noun == "animal"
        and scene.cast[n].plural
        for n in names
    )
    if frame.kind == "ride" and any(
        scene.sort(name) == "thing" and scene.cast[name].noun not in ("vehicle", "animal", "")
        for name in names
    ):
        led = False

    if led or not agents or clause.passive:
        goal = motion.destination_links(frame)[:1]
        boxed = (
            bool(goal)
            and goal[0].preposition != "to"
            and goal[0].object is not None
            and goal[0].object.noun in ("container", "furniture", "vehicle", "thing")
        )
        if boxed or (
            clause.verb in ("move", "shift", "transfer")
            and goal
            and goal[0].object
            and goal[0].object.noun in ("container", "furniture")
        ):
            put(scene, frame)
            return
        if not (goal or frame.links(*FROM) or clause.particles or "there" in clause.adverbs):
            return
        _note_errand(scene, frame, agents, names)
        motion.travel(scene, frame, [*names, *agents] if not agents else [*agents, *names])
        if (
            frame.kind == "ride"
            and agents
            and names[0] in scene.discourse.world.placings
            and scene.cast[names[0]].noun == "vehicle"
        ):
            scene.discourse.habits.vehicles[agents[0]] = names[0]
        return
    origin = next((place_of(scene, link, [*agents, *names]) for link in frame.links(*FROM)), None)
    if origin is not None and scene.sort(origin.name) == "place":
        for agent in agents:
            scene.imply(agent, IN, origin.name)
    for name, amount in things:
        if origin is not None and scene.sort(origin.name) != "place":
            scene.state(name, IN, agents[0], "take", agents[0], origin.name, amount=amount)
        else:
            motion.hold(scene, name, agents[0], amount)
    rest = clause if origin is None else _without(clause, frame.links(*FROM))
    if (
        motion.destination_links(frame)
        or "there" in clause.adverbs
        or {"away", "off", "back", "outside"} & {*clause.particles}
    ):
        motion.travel(scene, Frame(rest, "go", frame.agent, ()), agents)
    _note_errand(scene, frame, agents, names)


def _note_errand(scene: Scene, frame: Frame, agents: list[str], things: list[str]) -> None:
    """State who took what where, which the moves alone do not record as one event."""
    goals = motion.destination_links(frame)
    place = place_of(scene, goals[0], [*agents, *things]) if goals else None
    for name in things if place is not None and not place.options else ():
        assert place is not None
        scene.state(name, TAKEN_TO, place.name, agent=next(iter(agents), None))


def _without(clause: Clause, links: list[Link]) -> Clause:
    return replace(clause, links=tuple(link for link in clause.links if link not in links))


def _deliver(scene: Scene, frame: Frame, agents: list[str], things: list[Moved], taker: str) -> None:
    """ "Took the tea to Kit": the carrier goes to Kit and hands it over."""
    giver = next(iter(agents), None)
    place = setting(scene, frame, [*agents, taker])
    for name, amount in things:
        if giver is not None:
            motion.hold(scene, name, giver, amount)
    if place is not None and not place.options:
        scene.imply(taker, IN, place.name)
    for agent in agents:
        scene.state(agent, WITH, taker, "go", agent)
    for name, amount in things:
        scene.state(name, IN, taker, "give" if giver else "send", giver, giver, amount=amount)


def consume(scene: Scene, frame: Frame) -> None:
    """What is eaten or destroyed is nowhere from then on."""
    agents, things = parties(scene, frame, holds=True)
    _locate_agents(scene, frame, agents, things)
    agent = next(iter(agents), None)
    for name, amount in things:
        if scene.sort(name) == "thing" or amount:
            has_some = agent is not None and scene.discourse.world.stocks.get((name, agent), (0,))[0] > 0
            source = (
                agent
                if has_some and frame.theme and not frame.theme.of
                else _container_left(scene, frame, name, amount) or agent
            )
            source = next(
                (place.name for link in frame.links(*FROM) if (place := place_of(scene, link))), source
            )
            scene.state(name, IN, None, "send", agent, source, amount=amount)

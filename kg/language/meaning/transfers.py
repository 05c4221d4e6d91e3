"""Verbs that move things: take, give, put, drop, carry, sell, swap."""

from typing import NamedTuple

from kg.facts import BELONGS_TO, IN, Action
from kg.language.context.crowds import other_party
from kg.language.context.pronouns import GENDERS, Want
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, INSIDE, TOWARD, Frame, is_abstract
from kg.language.grammar.syntax import VAGUE, Clause, Phrase
from kg.language.meaning.destinations import destination
from kg.language.meaning.places import Place, as_movable, assume_worn, place_of, setting, settle, uncover
from kg.language.meaning.stocks import all_of_it, is_shared_out, own_stock, stock_source

_IN_PERSON = ("give", "hand", "lend", "sell", "offer")
_GIFTS = ("gift", "present", "birthday", "christmas")
_DEEDING = ("sign", "deed", "bequeath", "cede", "donate", "gift", "award")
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
    if (
        holds
        and agent is not None
        and agent.form == "pronoun"
        and agent.key in GENDERS
        and theme is not None
        and theme.owner is None
        and not frame.clause.passive
        and theme.key not in GENDERS
    ):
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
    if frame.kind in ("buy", "sell", "take") and moved:
        extras = resolve(scene, frame.clause.find("along with"), barred=agents)
        moved += [Moved(name) for name in extras if scene.sort(name) == "thing"]
    if theme.key in ("everything", "all") and agents:
        moved = _everything(scene, frame, agents[0], holds=holds)
    if (kept := frame.clause.find("except")) is not None and moved and agents:
        moved = _all_but(scene, moved, kept, agents[0])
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
    elif theme.determiner == "no" and scene.amounts.get(theme) != 0:
        scene.negated = not scene.negated
    for name, _ in moved:
        as_movable(scene, name)
        if frame.kind != "have":
            uncover(scene, name)
    if agents and not scene.discourse.plain and not scene.negated:
        moved = [_counted(scene, frame, one, agents[0], theme) for one in moved]
    return agents, moved


def _everything(scene: Scene, frame: Frame, agent: str, *, holds: bool) -> list[Moved]:
    """All that is in the container that it is taken from, or else all that the agent has."""
    world, source = scene.discourse.world, frame.links(*FROM)
    if not source and frame.links(*TOWARD) and frame.clause.links[0].preposition in INSIDE:
        # "Moved everything in the den to the shed."
        source = frame.links(*INSIDE)
    own = agent if holds or frame.links(*TOWARD) else ""
    holder = next(iter(resolve(scene, source[0].object)), "") if source else own
    names = [name for name in list(world.contents.get(holder, ()))[:200] if scene.sort(name) == "thing"]
    for name in names:
        scene.note(name, (world.placings[name][0].sentence,), f"'everything' includes the {name}")
    return [Moved(name) for name in names]


def _all_but(scene: Scene, moved: list[Moved], kept: Phrase, holder: str) -> list[Moved]:
    """ "Everything but the map"; "all but two"."""
    names = resolve(scene, kept)
    had = scene.discourse.world.stocks.get((moved[0].name, holder))
    if kept.number is not None and had is not None and names == [moved[0].name]:
        scene.note(names[0], had[1])
        return [Moved(names[0], had[0] - kept.number)]
    return [one for one in moved if one.name not in names]


def _counted(scene: Scene, frame: Frame, moved: Moved, holder: str, theme: Phrase) -> Moved:
    """ "Gave the apples away" is all that the holder had."""
    name = moved.name
    if moved.amount is not None or not scene.cast[name].counted:
        return moved
    parts = frame.kind in ("give", "lend", "send", "sell", "consume", "lose", "drop")
    has_some = scene.discourse.world.stocks.get((name, holder), (0,))[0] > 0
    is_one = theme.key in ("it", "1") or (
        theme.form == "noun" and bool(theme.words) and theme.key == scene.cast[name].head and not theme.plural
    )
    if is_one and scene.cast[name].plural:
        return Moved(name, 1)
    if frame.kind == "take" and theme.key == "them":
        # "Dropped two, and picked them up again."
        for fact in [fact for fact in (*scene.lately()[-4:], *scene.facts) if fact.subject == name][-1:]:
            if fact.action == "drop" and fact.amount:
                scene.note(name, (fact.sentence,))
                scene.amounts[theme] = fact.amount
                return Moved(name, fact.amount)
    whole = theme.determiner in ("both", "all") or any(
        word.key in ("remaining", "rest") for word in theme.words
    )
    is_vague = theme.determiner in VAGUE or not (theme.determiner or theme.owner or theme.form == "pronoun")
    is_part = has_some and frame.kind not in ("have", "put") and (is_vague or is_shared_out(scene, name))
    if parts or whole or is_part:
        return Moved(name, all_of_it(scene, name, holder, theme))
    return moved


def locate_agents(scene: Scene, frame: Frame, people: list[str], things: list[Moved]) -> Place | None:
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
    spot = locate_agents(scene, frame, agents, things)
    source = source or (spot.name if spot is not None and not spot.options and spot.relation == IN else None)
    for name, amount in things:
        if amount and not source and not any(part in scene.amounts for part in frame.objects[-1].members):
            # "Took hers" is what she has already.
            continue
        origin = source or stock_source(scene, frame, name, amount, agents)
        held_by = holder_before(scene, name, agents) if clause.find("in exchange for") else None
        if origin is None and "out" in clause.particles and scene.cast[name].sentence == scene.number:
            origin = _opened_last(scene)

        if origin is None and (clause.verb in (*_FROM_SOMEBODY, "steal", "snatch") and not amount):
            origin = holder_before(scene, name, agents)
        if origin is not None and scene.sort(origin) != "person" and amount is None:
            scene.imply(name, IN, origin)
        if not agents:
            # "Was taken off at the hotel" leaves it there.
            left_at = origin if not origins and origin and scene.sort(origin) == "place" else None
            origin = origin or (None if amount else scene.discourse.world.container(name))
            scene.state(name, IN, left_at, "send", source=None if left_at else origin, amount=amount)
        elif scene.is_either(frame.agent):
            scene.state(name, IN, agents[0], "be", options=tuple(agents[1:]))
        else:
            guess = f"{agents[0]} took the {name} on finding it" if clause.verb == "find" else ""
            guess = guess or f"of those who took the {name}, {agents[0]} holds it" * (len(agents) > 1)
            scene.state(name, IN, agents[0], "take", agents[0], origin, amount=amount, guess=guess)
            last = scene.discourse.world.last(name) if scene.negated else None
            if last is not None and last.options and agents[0] in (last.object, *last.options):
                scene.state(name, IN, agents[0])
        for price in resolve(scene, clause.find("in exchange for")) if agents else ():
            if (other := origin or held_by) and price in scene.cast:
                scene.state(price, IN, other, "give", agents[0], agents[0])
        if clause.verb in ("acquire", "inherit", "win") and agents and amount is None:
            scene.state(name, BELONGS_TO, agents[0])
        if clause.verb == "borrow" and origin is not None and scene.sort(origin) == "person":
            _assume_owner(scene, name, origin)


def _opened_last(scene: Scene) -> str | None:
    """What "took out a crown" takes it from: a container that the sentence before has opened."""
    for fact in reversed(scene.lately()[-4:]):
        if (
            fact.relation == "open"
            and fact.object
            and scene.cast[fact.object].noun in ("container", "furniture")
        ):
            scene.note(fact.object, (fact.sentence,), f"it came out of the {fact.object}")
            return fact.object
    return None


def _assume_owner(scene: Scene, name: str, lender: str) -> None:
    if name not in scene.discourse.world.owners:
        scene.imply(name, BELONGS_TO, lender, guess=f"the {name} was {lender}'s to lend")


def recipients(scene: Scene, frame: Frame, barred: list[str]) -> list[str]:
    """Who gets it: the indirect object, or the object of "to"."""
    phrase = frame.objects[0] if len(frame.objects) > 1 else frame.clause.find("to")
    names = [name for name in resolve(scene, phrase, "person", "person", barred=barred) if name in scene.cast]
    for name in names:
        entity = scene.cast[name]
        # A "fan" who is given a shirt is no machine.
        is_misread = (
            entity.noun == "thing" and entity.sentence == scene.number and frame.clause.verb in _IN_PERSON
        )
        if scene.sort(name) == "thing" and (is_misread or not entity.noun) and frame.kind != "send":
            scene.story.sorts[name] = "person"
    return names


def give(scene: Scene, frame: Frame) -> None:
    """A thing is handed, lent or sent to somebody, or sent to a place."""
    clause = frame.clause
    agents, things = parties(scene, frame, holds=True)
    if not things:
        return
    takers = recipients(scene, frame, [*agents, *(name for name, _ in things)])
    if takers and (price := clause.find("in exchange for")) is not None and price.key in ("his", "hers"):
        _note_price(scene, price, takers[0])
    if takers and scene.sort(takers[0]) == "person":
        locate_agents(scene, frame, agents if frame.kind != "send" else takers, things)
    for name, amount in things:
        giver = next(iter(agents), None) or holder_before(scene, name, takers)
        to = takers or _giver_before(scene, frame, name)
        if not to and giver and "over" in clause.particles and not frame.links(*TOWARD, *INSIDE):
            to = list(filter(None, [other_party(scene, giver)]))
        if (
            scene.negated
            and scene.guess
            and giver
            and name not in scene.discourse.world.placings
            and not amount
        ):
            scene.presuppose(name, IN, giver, guess=f"{giver} has what they would have given")
        goal = destination(scene, frame, [name]) if not to or scene.sort(to[0]) != "person" else None
        to = [one for one in to if one != giver]
        if (
            frame.kind == "lend"
            and giver
            and (last := scene.discourse.world.last(name)) is not None
            and last.action == "be"
        ):
            _assume_owner(scene, name, giver)
        if goal is not None and (
            frame.kind in ("send", "lend") or clause.verb == "donate" or scene.sort(name) == "person"
        ):
            source = own_stock(scene, name, giver) if giver and amount else None
            settle(
                scene,
                name,
                goal,
                "go" if scene.sort(name) == "person" else "send",
                giver,
                source,
                amount=amount,
            )
            if clause.verb == "donate" and not amount:
                scene.state(name, BELONGS_TO, goal.name)
        elif goal is not None:
            put_in(scene, agents, Moved(name, amount), goal)
        elif not to and not (amount or clause.past or clause.perfect or clause.progressive or clause.link):
            continue
        elif not to:
            scene.state(name, IN, None, "send", giver, giver, amount=amount)
        else:
            is_remote = giver is None or scene.sort(giver) == "place"
            action: Action = "send" if frame.kind in ("send", "throw") or is_remote else "give"
            either = (clause.find("to") or frame.objects[0]).either
            for taker in to if amount else to[:1]:
                shared = f"{taker} holds the {name}" if len(to) > 1 and not either and not amount else ""
                options = tuple(to[1:]) if either else ()
                source = own_stock(scene, name, giver) if giver and amount else giver
                scene.state(
                    name, IN, taker, action, giver, source, amount=amount, options=options, guess=shared
                )
            if amount is None and _is_for_keeps(clause):
                scene.state(name, BELONGS_TO, to[0])
            if frame.kind == "lend" and giver is not None and scene.discourse.world.earlier.get(name) is None:
                _assume_owner(scene, name, giver)
    if takers and agents and scene.sort(takers[0]) == "person" and not scene.negated:
        _give_as_well(scene, frame, agents[0], takers[0])
    if (price := clause.find("in exchange for")) is not None and agents and takers:
        for name in resolve(scene, price):
            if name in scene.cast:
                scene.state(
                    name, IN, agents[0], "give", takers[0], takers[0], amount=scene.amounts.get(price)
                )


def _is_for_keeps(clause: Clause) -> bool:
    """Whether the taker becomes the owner: "signed it over", "in her will", "for his birthday"."""
    occasions = [(link.preposition, link.object.key) for link in clause.links if link.object is not None]
    return (
        clause.verb in _DEEDING
        or "down" in clause.particles
        or any(
            key in ("will", "bet") or (preposition in ("as", "for") and key in _GIFTS)
            for preposition, key in occasions
        )
    )


def _note_price(scene: Scene, price: Phrase, taker: str) -> None:
    """In "in exchange for hers", what is hers is the one thing that she had before."""
    world = scene.discourse.world
    held = world.contents.get(taker, {})
    for name in held if len(held) == 1 else ():
        scene.resolved[price] = [name]
        scene.note(name, (world.placings[name][0].sentence,))


def _give_as_well(scene: Scene, frame: Frame, giver: str, taker: str) -> None:
    """ "Returned it to Kit with a box of fudge"."""
    for link in frame.links("with", "along with"):
        extra = link.object
        plain = (
            extra
            and extra.determiner in ("a", "an")
            and extra.noun in ("thing", "container")
            and not extra.links
        )
        for name in resolve(scene, extra) if plain or link.preposition == "along with" else ():
            if scene.sort(name) == "thing":
                scene.state(
                    name, IN, taker, "give", giver, giver, guess=f"the {name} was given too" * bool(plain)
                )


def holder_before(scene: Scene, name: str, takers: list[str]) -> str | None:
    """Who gives a thing that "was given": whoever had it."""
    world = scene.discourse.world
    holder = world.container(name)
    if (
        scene.cast[name].counted
        and len(
            owners := [
                one for one in world.heaps.get(name, ()) if one not in takers and scene.sort(one) == "person"
            ]
        )
        == 1
    ):
        scene.note(owners[0], world.stocks[name, owners[0]][1][:1])
        return owners[0]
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
    if back is None or last is None or back == last.object or frame.links(*TOWARD, "in", "on"):
        return []
    scene.note(back, (last.sentence, *last.context), "" if back == last.source else f"'back' is to {back}")
    return [back]


def consume(scene: Scene, frame: Frame) -> None:
    """What is eaten or destroyed is nowhere from then on."""
    agents, things = parties(scene, frame, holds=True)
    locate_agents(scene, frame, agents, things)
    for name, amount in things:
        agent = next(iter(agents), None) or (holder_before(scene, name, []) if amount else None)
        if scene.sort(name) == "thing" or amount:
            has_some = agent is not None and scene.discourse.world.stocks.get((name, agent), (0,))[0] > 0
            source = (
                agent
                if has_some and frame.theme and not frame.theme.of
                else stock_source(scene, frame, name, amount, [])
                or (agent and own_stock(scene, name, agent) if amount else agent)
            )
            holder = None if amount else scene.discourse.world.container(name)
            if holder not in (None, agent) and scene.sort(str(holder)) != "place":
                source = holder
                scene.note(name, (scene.discourse.world.placings[name][0].sentence,))
            source = next(
                (place.name for link in frame.links(*FROM) if (place := place_of(scene, link))), source
            )
            scene.state(name, IN, None, "send", agent, source, amount=amount)


def put_in(scene: Scene, agents: list[str], moved: Moved, goal: Place) -> None:
    """State that somebody puts a thing in a container or a place, or into another's hands."""
    (name, amount), clause = moved, scene.clause
    agent, sort, target = next(iter(agents), None), scene.sort(goal.name), scene.cast[goal.name]
    source = own_stock(scene, name, agent) if agent and amount else agent
    if agent is None or scene.sort(agent) != "person":
        settle(scene, name, goal, "send" if clause.past else "be", amount=amount)
    elif clause.verb == "leave" and scene.sort(name) == "person" and scene.cast[name].noun != "animal":
        settle(scene, name, goal)
    elif goal.name == agent:
        scene.state(name, IN, agent, "take", agent, amount=amount)
    elif sort == "person" and scene.sort(name) != "person":
        loads = target.noun == "animal" and not clause.find("to")
        scene.state(name, IN, goal.name, "put" if loads else "give", agent, agent, amount=amount)
    elif goal.options or (
        (
            (clause.past and clause.perfect)
            or (clause.verb == "leave" and (clause.perfect or clause.link == "participle"))
        )
        and sort == "place"
        and _is_elsewhere(scene, agent, goal.name)
    ):
        # "Had left it at the camp" and "ran off, leaving it at the camp" say nothing of where anyone is now.
        settle(scene, name, goal, "send", agent, agent, amount=amount)
    else:
        if sort == "place" and goal.relation == IN:
            _enter_or_hold(scene, agent, goal.name)
        assume_worn(scene, goal.name, agents)
        settle(scene, name, goal, "put", agent, source, amount=amount)


def _is_elsewhere(scene: Scene, person: str, place: str) -> bool:
    return scene.discourse.world.container(person) not in (None, place)


def _enter_or_hold(scene: Scene, agent: str, goal: str) -> None:
    """Whoever puts a thing in a room is in that room; an unknown noun with things put in it is a thing."""
    entity, world = scene.cast[goal], scene.discourse.world
    if entity.noun == "place" or (
        not entity.noun and (scene.clause.verb == "leave" or goal in world.visited)
    ):
        if world.container(agent) != goal:
            scene.imply(agent, IN, goal)
    elif not entity.noun and not entity.named:
        scene.story.sorts[goal] = "thing"

"""Selling, buying and swapping."""

from kg.facts import BELONGS_TO, IN
from kg.language.context.crowds import other_party
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import Phrase
from kg.language.meaning.stocks import own_stock, pay, stock_source
from kg.language.meaning.transfers import holder_before, locate_agents, parties, recipients

_POSITIONS = ("place", "seat", "room", "position", "bunk", "bed", "desk", "chair", "office", "end", "side")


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
        locate_agents(scene, frame, agents, things)
    seller = next((name for name in sellers if name in scene.cast), None)
    buyer, agent = next(iter(buyers), None), next(iter(agents), None)
    if seller is not None and not selling and scene.sort(seller) == "place" and buyer is not None:
        scene.imply(buyer, IN, seller)
    if humans := [
        name
        for name, _ in things
        if scene.cast[name].gender
        and scene.cast[name].noun in ("", "person")
        and scene.cast[name].likely_gender
    ]:
        scene.doubt(f"it is not clear what was bought or sold, if not {humans[0]}", [*agents, *humans])
        return
    untold = all(scene.cast[name].sentence == scene.number for name, _ in things)
    if selling and untold and not (buyers or frame.clause.past or frame.clause.perfect):
        # "Sells the tickets" is a trade, not a sale.
        return
    pay(scene, frame, buyer, seller, sum(amount or 1 for _, amount in things))
    for name, amount in things:
        source = own_stock(scene, name, seller) if seller and amount else seller
        source = source or (
            stock_source(scene, frame, name, amount, buyers) if amount else holder_before(scene, name, buyers)
        )
        if not selling and scene.is_either(frame.agent):
            scene.state(name, IN, buyer, options=tuple(buyers[1:]))
            continue
        scene.state(name, IN, buyer, "sell", agent, source, amount=amount)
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
        clause.find("with", "to", "from") or (frame.objects[0] if len(frame.objects) > 1 else None),
        "person",
        barred=agents,
    )
    theme, price = frame.theme, next((link.object for link in frame.links("for", "in exchange for")), None)
    vague = theme is None or (
        theme.plural and theme.form != "group" and price is None and theme.determiner != "the"
    )
    given = [] if vague else resolve(scene, theme, "thing", "movable", prefer=next(iter(agents), None))
    got = resolve(scene, price, "thing", "movable", barred=given)
    if price is not None and not partners:
        owner = price.owner or next(
            (inner.find("to") for inner in price.clauses if inner.verb == "belong"), None
        )
        partners = resolve(scene, owner, "person") or _holders(scene, got)
    if not partners and _switch_over(scene, [*given, *got]):
        return
    if not partners and len(agents) == 1 and (other := other_party(scene, agents[0])):
        partners = [other]
    people = list(dict.fromkeys([*agents, *partners]))
    if len(people) < 2 and not (people and given and got):
        mentioned = [name for mention in scene.mentions for name in mention.names]
        scene.doubt("it does not say who swapped what", [*people, *given, *got, *mentioned])
        return
    first, second = people[0], next(iter(people[1:]), None)
    if (
        theme is not None
        and theme.key in _POSITIONS
        and not any(world.container(one.name) in people for one in scene.cast.alike(theme.key))
    ):
        _change_places(scene, people)
        return
    if vague and second is not None:
        given, got = (_swappable(scene, person, theme) for person in (first, second))
        if not (given and got):
            scene.doubt("it is not clear what was swapped", [*people, *given, *got])
    elif not got and len(given) == 2 and world.holder(given[1]) == second:
        given, got = given[:1], given[1:]
    for phrase, names, giver, taker in ((theme, given, first, second), (price, got, second, first)):
        for name in names:
            if name in scene.cast:
                amount = scene.amounts.get(phrase) if phrase is not None else None
                scene.state(
                    name, IN, taker, "give" if giver and taker else "send", giver, giver, amount=amount
                )
                if (
                    taker
                    and not amount
                    and scene.cast[name].noun == "animal"
                    and world.owners.get(name) == giver
                ):
                    scene.state(name, BELONGS_TO, taker)


def _holders(scene: Scene, things: list[str]) -> list[str]:
    """Who holds these things. What is said of such a holder rests on the sentences that tell it."""
    world, found = scene.discourse.world, []
    for thing in things:
        if (holder := world.holder(thing)) is not None:
            found.append(holder)
            inner = thing
            while inner != holder:
                fact = world.placings[inner][0]
                scene.note(holder, (*fact.context, fact.sentence))
                inner = str(fact.object)
    return found


def _switch_over(scene: Scene, things: list[str]) -> bool:
    """Have two things that nobody holds change places."""
    holders = [scene.discourse.world.container(name) for name in things]
    if len(things) != 2 or not all(holder and scene.sort(holder) != "person" for holder in holders):
        return False
    _change_places(scene, things)
    return True


def _change_places(scene: Scene, people: list[str]) -> None:
    world = scene.discourse.world
    places = [world.container(person) for person in people]
    if len(people) != 2 or not all(places):
        scene.doubt("it does not say where each of them ends up", people)
        return
    scene.context += tuple(world.placings[person][0].sentence for person in people)
    for person, place in zip(people, reversed(places), strict=True):
        goes = scene.sort(person) == "person"
        scene.state(person, IN, place, "go" if goes else "send", person if goes else None)


def _swappable(scene: Scene, person: str, kind: Phrase | None) -> list[str]:
    world = scene.discourse.world
    held = [name for name in list(world.contents.get(person, ()))[-50:] if scene.sort(name) != "place"]
    if not held and len(world.owners) < 50:
        pets = [
            name
            for name, owner in world.owners.items()
            if owner == person and scene.cast[name].noun == "animal"
        ]
        for name in pets:
            scene.note(name, (scene.cast[name].sentence,), f"{person} swapped the {name}")
        return pets
    held = [name for name in held if kind is not None and scene.cast[name].head == kind.key] or held
    for name in held:
        scene.note(
            name, (world.placings[name][0].sentence,), f"{person} swapped the {name}" * (len(held) > 1)
        )
    return held

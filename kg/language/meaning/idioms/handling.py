"""Idioms of taking, giving and putting: "relieved Kit of", "made a present of", "filled it with"."""

from dataclasses import replace

from kg.facts import IN, WITH
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, INSIDE, TOWARD, Frame, is_abstract
from kg.language.grammar.syntax import COORDINATING, Link, Phrase
from kg.language.meaning.having import have
from kg.language.meaning.idioms.registry import head_of, idiom_of, read_as, with_links
from kg.language.meaning.places import Place, is_person
from kg.language.meaning.putting import put
from kg.language.meaning.trading import swap, trade
from kg.language.meaning.transfers import Moved, consume, give, locate_agents, parties, put_in, take


@idiom_of("relieve", "rob", "strip")
def _deprive(scene: Scene, frame: Frame) -> bool:
    """Relieved Kit of the sword."""
    loot = frame.theme and (frame.theme.of or frame.clause.find("of"))
    return loot is not None and read_as(
        scene, with_links(frame, Link("from", frame.theme)), take, loot, kind="take"
    )


@idiom_of("cheat", "trick", "con", "swindle")
def _cheat(scene: Scene, frame: Frame) -> bool:
    """Cheated Kit out of the ring."""
    loot = frame.clause.find("out of")
    if loot is None or not is_person(scene, frame.theme):
        return False
    return read_as(scene, with_links(frame, Link("from", frame.theme)), take, loot, kind="take")


@idiom_of("replace")
def _replace_with(scene: Scene, frame: Frame) -> bool:
    """Replaced the ring with a coin."""
    other = frame.clause.find("with")
    if other is None or frame.agent is None or is_person(scene, other) or scene.negated:
        return False
    agents, things = parties(scene, frame, holds=False)
    last = scene.discourse.world.last(things[0].name) if agents and things else None
    if last is None or last.relation != IN or last.object is None or scene.sort(last.object) == "person":
        return False
    scene.note(last.object, (last.sentence, *last.context), last.guess)
    scene.state(
        last.subject,
        IN,
        agents[0],
        "take",
        agents[0],
        last.object,
        guess=f"{agents[0]} kept the {last.subject}",
    )
    for name in resolve(scene, other):
        put_in(scene, agents, Moved(name), Place(last.object))
    return True


@idiom_of("help")
def _help_oneself(scene: Scene, frame: Frame) -> bool:
    """Helped herself to a bun."""
    portion = frame.clause.find("to")
    return (
        portion is not None
        and head_of(frame).endswith(("self", "selves"))
        and read_as(scene, frame, take, portion)
    )


@idiom_of("have")
def _have_from(scene: Scene, frame: Frame) -> bool:
    """Had it from Kit."""
    return head_of(frame) in ("it", "them") and bool(frame.links("from")) and read_as(scene, frame, take)


@idiom_of("make")
def _make_present(scene: Scene, frame: Frame) -> bool:
    """Made a present of it to Kit."""
    gift = frame.theme.of if frame.theme is not None and head_of(frame) in ("present", "gift") else None
    return gift is not None and read_as(scene, frame, give, *frame.objects[:-1], gift, kind="give")


@idiom_of("make", "do", "arrange")
def _make_exchange(scene: Scene, frame: Frame) -> bool:
    """Made an exchange; did a swap."""
    if head_of(frame) not in ("exchange", "swap", "trade", "switch"):
        return False
    swap(scene, frame._replace(kind="swap", objects=()))
    return True


@idiom_of("change")
def _change_over(scene: Scene, frame: Frame) -> bool:
    """Changed places with Kit."""
    is_mutual = (
        frame.theme is not None and frame.theme.plural and head_of(frame) in ("place", "seat", "room", "end")
    )
    return is_mutual and read_as(scene, frame, swap, kind="swap")


@idiom_of("come")
def _come_with(scene: Scene, frame: Frame) -> bool:
    """The hamper comes with a flask."""
    agent, load = frame.agent, frame.clause.find("with")
    holder = agent is not None and agent.noun in ("container", "vehicle", "thing")
    return (
        holder
        and load is not None
        and len(frame.clause.links) == 1
        and read_as(scene, frame, have, load, kind="contain")
    )


@idiom_of("pay")
def _pay_for(scene: Scene, frame: Frame) -> bool:
    """Paid ten pounds for the desk."""
    goods = frame.clause.find("for")
    if goods is None or frame.theme is None or is_abstract(goods) or len(frame.objects) > 1:
        return False
    paid = Link("from" if is_person(scene, frame.theme) else "for", frame.theme)
    return read_as(scene, with_links(frame, paid), trade, goods, kind="buy")


@idiom_of("leave", "land", "stick", "reward", "saddle", "lumber", "equip", "arm", "provide", "trust")
def _come_by(scene: Scene, frame: Frame) -> bool:
    """Was left with a pencil; was rewarded with a bun."""
    clause, load = frame.clause, frame.clause.find("with")
    if load is None or is_person(scene, load) or not is_person(scene, frame.theme) or len(frame.objects) > 1:
        return False
    if clause.verb in ("leave", "land", "stick", "arm"):
        return clause.passive and read_as(
            scene, with_links(frame)._replace(agent=clause.subject), have, load, kind="have"
        )
    return read_as(scene, frame, give, frame.objects[0], load, kind="give")


@idiom_of("be")
def _in_charge(scene: Scene, frame: Frame) -> bool:
    """Was in charge of the keys."""
    charge = frame.clause.find("in charge of")
    if charge is None or (charge.noun not in ("thing", "container") and charge.of is None):
        return False
    scene.guess = scene.guess or "whoever is in charge of a thing has it"
    return read_as(scene, frame, have, charge, kind="have")


@idiom_of("spend")
def _spend_on(scene: Scene, frame: Frame) -> bool:
    """Spent a coin on rum."""
    goods = frame.clause.find("on")
    if (
        goods is None
        or is_abstract(goods)
        or goods.noun in ("place", "furniture", "vehicle")
        or frame.clause.times
    ):
        return False
    if frame.theme is not None and not is_abstract(frame.theme):
        read_as(scene, with_links(frame), put)
    return read_as(scene, with_links(frame), trade, goods, kind="buy")


@idiom_of("keep", "take", "get", "catch", "grab", "gain", "lay", "seize")
def _take_hold(scene: Scene, frame: Frame) -> bool:
    """Kept hold of the map; took possession of it."""
    thing = frame.theme.of or frame.clause.find("of", "on") if frame.theme is not None else None
    if (
        thing is None
        or thing.noun == "furniture"
        or head_of(frame) not in ("hold", "possession", "charge", "custody", "delivery", "hand")
    ):
        return False
    kind = "have" if frame.clause.verb == "keep" else "take"
    return read_as(scene, with_links(frame), have if kind == "have" else take, thing, kind=kind)


@idiom_of("sign")
def _sign_for(scene: Scene, frame: Frame) -> bool:
    """Signed for the parcel."""
    if frame.kind != "other":
        return False
    thing = frame.clause.subject if frame.clause.passive else frame.clause.find("for")
    return (
        thing is not None
        and thing.determiner != "every"
        and len(frame.objects) == frame.clause.passive
        and read_as(scene, with_links(frame), take, thing, kind="take")
    )


@idiom_of("wash", "sweep", "blow", "carry")
def _wash_away(scene: Scene, frame: Frame) -> bool:
    """Was washed overboard; was blown away."""
    clause = frame.clause
    side = clause.find("over", "to")
    away = "away" in clause.particles and clause.verb != "carry" and not frame.links(*TOWARD)
    lost = away or (side is not None and side.key in ("side", "overboard"))
    return lost and clause.passive and read_as(scene, with_links(frame)._replace(agent=None), consume)


@idiom_of("press", "force", "foist", "thrust", "shove", "urge", "palm")
def _press_on(scene: Scene, frame: Frame) -> bool:
    """Pressed a bun on Kit; thrust the key at her."""
    taker = frame.clause.find("on", "at", "upon", "onto")
    if taker is None or len(frame.objects) != 1 or not is_person(scene, taker.alias or taker):
        return False
    return read_as(scene, with_links(frame, Link("to", taker)), give, kind="give")


@idiom_of("let")
def _let_have(scene: Scene, frame: Frame) -> bool:
    """Let Kit have the pen."""
    gifts = [gift for inner in frame.clause.complements[:1] if inner.verb == "have" for gift in inner.objects]
    links = [
        link
        for inner in frame.clause.complements[:1]
        for link in inner.links
        if link.preposition == "in exchange for"
    ]
    frame = with_links(frame, *frame.clause.links, *links)
    return bool(gifts and frame.objects) and read_as(
        scene, frame, give, frame.objects[0], gifts[0], kind="give"
    )


@idiom_of("turn")
def _turn_over(scene: Scene, frame: Frame) -> bool:
    """Turned it over to Kit."""
    return (
        "over" in frame.clause.particles
        and bool(frame.objects and frame.links("to"))
        and read_as(scene, frame, give, kind="give")
    )


@idiom_of("present", "supply", "issue", "award", "serve", "entrust")
def _present_with(scene: Scene, frame: Frame) -> bool:
    """Presented Kit with a medal."""
    gift = frame.clause.find("with")
    if gift is None or len(frame.objects) != 1 or frame.clause.find("to"):
        return False
    return read_as(scene, frame, give, frame.objects[0], gift)


@idiom_of("fill", "load", "pack", "stuff", "stock", "line", "cram", "pile", "heap")
def _fill_with(scene: Scene, frame: Frame) -> bool:
    """Filled the jar with beans."""
    load = frame.clause.find("with")
    links = frame.links(*TOWARD, *INSIDE)
    if (
        load is None
        or frame.theme is None
        or any(link.object and link.object.noun != "place" for link in links)
    ):
        return False
    locate_agents(scene, frame, resolve(scene, frame.agent, "person", "person"), [])
    return read_as(scene, with_links(frame, Link("into", frame.theme)), put, load, kind="put")


@idiom_of("empty", "unpack", "unload", "clear")
def _empty(scene: Scene, frame: Frame) -> bool:
    """Emptied the bag onto the bed: all that was in it goes there."""
    clause, theme = frame.clause, frame.theme
    holds = {"unload": ("vehicle",), "clear": ("furniture",)}.get(clause.verb, ("container", "vehicle"))
    if theme is None or frame.links(*FROM):
        return False
    if (
        theme.key == "it"
        and theme.form == "pronoun"
        and clause.past
        and not clause.passive
        and clause.link in COORDINATING
    ):
        resolve(scene, frame.agent, "person", "person")
        names = resolve(scene, theme, want="container")
        is_full = any(
            scene.discourse.world.contents.get(name) for name in names if scene.sort(name) == "thing"
        )
        nouns = [*holds] if is_full else [scene.cast[name].noun for name in names]
    else:
        nouns = [theme.noun]
    if set(holds).isdisjoint(nouns):
        return False
    return _move_contents(scene, frame, theme)


@idiom_of("start", "begin", "end", "finish", "wind")
def _start_with(scene: Scene, frame: Frame) -> bool:
    """Starts with an axe; ended up with the candle."""
    links = [] if frame.links(*TOWARD) else frame.links("with")
    load = links[0].object if links else None
    return load is not None and not scene.negated and read_as(scene, frame, have, load, kind="have")


@idiom_of("dump", "tip", "pour", "empty", "spill", "put", "spread", "scatter", "shake")
def _turn_out(scene: Scene, frame: Frame) -> bool:
    """Tipped its contents onto the bed."""
    theme = frame.theme
    holder = theme and (theme.owner or theme.of)
    if theme is None or holder is None or not theme.text.endswith("contents"):
        return False
    if holder.key == "its":
        holder = Phrase("pronoun", (scene.discourse.analyser.tokenise.word("it"),))
    resolve(scene, holder, want="container")
    return _move_contents(scene, frame, holder)


def _move_contents(scene: Scene, frame: Frame, holder: Phrase) -> bool:
    everything = Phrase("pronoun", (scene.discourse.analyser.tokenise.word("everything"),))
    emptying = replace(frame.clause, verb="put", links=(*frame.clause.links, Link("from", holder)))
    return read_as(scene, frame._replace(clause=emptying), put, everything, kind="put")


@idiom_of("change")
def _change_clothes(scene: Scene, frame: Frame) -> bool:
    """Changed into pyjamas; changed out of her boots."""
    garments = scene.lexicon.classes["kind garment"]
    new, old = frame.clause.find("into"), frame.clause.find("out of", "from")
    if (
        frame.objects
        or scene.negated
        or not any(one and one.members[0].key in garments for one in (new, old))
    ):
        return False
    world = scene.discourse.world
    for person in resolve(scene, frame.agent, "person", "person"):
        worn = [name for name in world.contents.get(person, ()) if scene.cast[name].head in garments]
        for name in resolve(scene, old) or worn:
            guess = "" if old else f"{person} changed out of the {name}"
            scene.state(name, WITH, person, "drop", person, person, guess=guess)
    return new is None or read_as(scene, with_links(frame), have, new, kind="have")


@idiom_of("put", "set")
def _put_up(scene: Scene, frame: Frame) -> bool:
    """Put the poster up on the wall."""
    is_hung = (
        frame.kind == "other"
        and bool(frame.links("on", "in"))
        and frame.theme is not None
        and not is_abstract(frame.theme)
    )
    return is_hung and not is_person(scene, frame.theme) and read_as(scene, frame, put, kind="put")


@idiom_of("look")
def _look_after(scene: Scene, frame: Frame) -> bool:
    """Looked after the clipboard."""
    charge = frame.clause.find("after")
    if charge is None or charge.noun not in ("thing", "container"):
        return False
    scene.guess = scene.guess or "whoever looks after a thing has it"
    return read_as(scene, with_links(frame), have, charge, kind="have")

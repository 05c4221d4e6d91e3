"""Idioms of a count that changes: "broke two", "three more came", "sold out", "is down to one"."""

from dataclasses import replace

from kg.facts import IN
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, TOWARD, Frame
from kg.language.grammar.syntax import Phrase
from kg.language.meaning.having import have
from kg.language.meaning.idioms.registry import idiom_of, read_as, with_links
from kg.language.meaning.transfers import consume

_COMING = ("come", "arrive", "join", "land", "appear", "hatch", "enter", "board", "turn", "show", "grow")
_GOING = ("leave", "fall", "drop", "escape", "vanish", "disappear", "depart")
_MOST_HELD = 20
_MEALS = ("breakfast", "lunch", "dinner", "tea", "supper", "dessert", "pudding", "snack")


def come_or_go(scene: Scene, frame: Frame) -> bool:
    """Some of a stock arrive or leave, and the clause names no place: "three got off", "two more came"."""
    clause, agent, stock = frame.clause, frame.agent, scene.discourse.habits.stock
    if (
        agent is None
        or stock is None
        or clause.passive
        or not (agent.number or agent.determiner == "another")
    ):
        return False
    if frame.links(*TOWARD, *INSIDE, "from", "off", "out of") or any(
        one.form != "pronoun" for one in frame.objects
    ):
        return False
    goes = clause.verb in _GOING or not {"off", "away", "out", "down"}.isdisjoint(clause.particles)
    comes = agent.determiner == "another" and (
        clause.verb in _COMING or not {"on", "in"}.isdisjoint(clause.particles)
    )
    heaps = list(scene.discourse.world.heaps.get(stock, ()))
    if (
        goes == comes
        or (goes and frame.objects)
        or not heaps
        or resolve(scene, agent) != [stock]
        or agent not in scene.amounts
    ):
        return False
    scene.note(
        stock,
        scene.discourse.world.stocks[stock, heaps[0]][1][:1],
        f"that was at the {heaps[0]}" * (len(heaps) > 1),
    )
    ends = (None, heaps[0]) if goes else (heaps[0], None)
    scene.state(stock, IN, ends[0], "send", source=ends[1], amount=scene.amounts[agent])
    return True


@idiom_of("lay", "plant", "add", "grow")
def _add_to_heap(scene: Scene, frame: Frame) -> bool:
    """The hen laid two more."""
    theme, stock = frame.theme, scene.discourse.habits.stock
    if theme is None or stock is None or not theme.number or frame.clause.links or frame.clause.particles:
        return False
    heaps = [heap for heap in scene.discourse.world.heaps.get(stock, ()) if scene.sort(heap) != "person"]
    if len(heaps) != 1 or resolve(scene, theme) != [stock] or theme not in scene.amounts:
        return False
    agent = next(iter(resolve(scene, frame.agent, "person", "person")), None)
    scene.note(stock, scene.discourse.world.stocks[stock, heaps[0]][1][:1])
    scene.state(stock, IN, heaps[0], "send", agent, amount=scene.amounts[theme])
    return True


@idiom_of("cut", "chop", "knock", "rub", "cross")
def _do_away_with(scene: Scene, frame: Frame) -> bool:
    """Cut down three; knocked two off."""
    is_removal = (
        not {"down", "off", "out", "over"}.isdisjoint(frame.clause.particles) and not frame.clause.links
    )
    theme = frame.theme
    is_part = theme is not None and bool(theme.number) and not theme.words
    if not is_removal or not is_part or frame.clause.passive:
        return False
    passive = replace(frame.clause, passive=True)
    return read_as(scene, frame._replace(clause=passive, agent=None), consume)


@idiom_of("have")
def _have_for_meal(scene: Scene, frame: Frame) -> bool:
    """Had two for lunch."""
    meal, theme = frame.clause.find("for"), frame.theme
    is_particular = theme is not None and (
        theme.number or theme.form == "pronoun" or theme.determiner == "the"
    )
    is_meal = meal is not None and meal.key in _MEALS and meal.owner is None and frame.clause.past
    return is_meal and bool(is_particular) and read_as(scene, with_links(frame), consume, kind="consume")


@idiom_of("use", "break", "spill", "waste", "crack", "pop", "shoot", "fire", "loose", "light", "snap")
@idiom_of(
    "delete", "burst", "sink", "die", "melt", "rot", "shatter", "wilt", "wreck", "ruin", "kill", "squash"
)
def _use_up(scene: Scene, frame: Frame) -> bool:
    """Broke two eggs; two balloons burst."""
    if not frame.objects and frame.agent is not None and frame.agent.number and not frame.links(*TOWARD):
        lost = replace(frame.clause, passive=True)
        return read_as(scene, frame._replace(clause=lost, agent=None), consume, frame.agent)
    return (
        frame.theme is not None
        and frame.theme.number is not None
        and not frame.clause.complements
        and read_as(scene, frame, consume)
    )


@idiom_of("blow", "fly", "float", "drift", "run", "get", "escape")
def _get_away(scene: Scene, frame: Frame) -> bool:
    """One of the balloons blew away."""
    gone = {"away", "off"} & {*frame.clause.particles} or frame.clause.verb == "escape"
    part = (
        frame.agent is not None
        and frame.agent.of is not None
        and frame.agent.of.noun not in ("person", "group")
    )
    return bool(gone) and part and not frame.objects and _use_up(scene, frame)


@idiom_of("run", "sell", "be")
def _have_none(scene: Scene, frame: Frame) -> bool:
    """Sold out; ran out of milk; is down to three."""
    clause, left = frame.clause, frame.clause.find("to")
    if clause.verb == "be":
        is_fewer = bool({"down", "up"} & {*clause.particles}) and left is not None and left.number is not None
        return is_fewer and left is not None and read_as(scene, with_links(frame), have, left, kind="have")
    stock, supply = scene.discourse.habits.stock, clause.find("out of", "of")
    if clause.passive and clause.subject is not None:
        frame = frame._replace(agent=clause.subject, objects=())
    if frame.objects or scene.negated or not ("out" in clause.particles or clause.find("out of")):
        return False
    scene.discourse.consulted = True
    if stock is None:
        return _use_last(scene, frame, supply)
    if supply.key != scene.cast[stock].head if supply else bool(clause.links):
        return False
    holders = [name for name in resolve(scene, frame.agent) if (stock, name) in scene.discourse.world.stocks]
    if clause.verb == "run" and supply is None:
        scene.guess = scene.guess or f"it was {stock} that ran out"
    for holder in holders:
        scene.state(stock, IN, holder, amount=0)
    return bool(holders)


def _use_last(scene: Scene, frame: Frame, supply: Phrase | None) -> bool:
    """Run out of the supply or, if none is named, of the stuff that one was just said to have."""
    world = scene.discourse.world
    if supply is None and frame.clause.links:
        return False
    for holder in resolve(scene, frame.agent, "person", "person")[:1]:
        for name in list(world.contents.get(holder, ()))[::-1][:_MOST_HELD]:
            entity, told = scene.cast[name], world.placings[name][0]
            is_latest = (
                told.sentence == scene.number - 1 and told.action == "be" and holder not in world.placings
            )
            if entity.head == supply.key if supply else is_latest:
                scene.note(name, (told.sentence,), "" if supply else f"it was the {name} that ran out")
                scene.state(name, IN, None, "send", source=holder)
                return True
    return False


@idiom_of("have")
def _have_more(scene: Scene, frame: Frame) -> bool:
    """Has two more than Kit; has two fewer than Kit."""
    theme, rival, stock = frame.theme, frame.clause.find("than"), scene.discourse.habits.stock
    if theme is None or rival is None or stock is None or not theme.number or scene.negated:
        return False
    sign = -1 if theme.key in ("fewer", "less") else int(theme.determiner == "another")
    if not sign or (sign > 0 and resolve(scene, theme) != [stock]):
        return False
    scene.resolved[theme] = [stock]
    holders = resolve(scene, frame.agent, "person", "person")
    others = resolve(scene, rival, "person", "person", barred=holders)
    had = scene.discourse.world.stocks.get((stock, others[0])) if len(others) == 1 else None
    if had is None or had[0] + sign * theme.number < 0:
        return False
    scene.note(stock, had[1])
    scene.amounts[theme] = had[0] + sign * theme.number
    for holder in holders:
        scene.state(stock, IN, holder, amount=scene.amounts[theme])
    return True

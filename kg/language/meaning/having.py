"""Having, holding, keeping and owning."""

from kg.facts import BELONGS_TO, IN
from kg.language.context.crowds import everyone
from kg.language.context.introductions import another
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.meaning.atoms import relate_plainly
from kg.language.meaning.places import Place, setting, settle
from kg.language.meaning.stocks import says_nothing_new
from kg.language.meaning.transfers import Moved, parties


def have(scene: Scene, frame: Frame) -> None:
    """Somebody has, holds, wears or keeps a thing, or a container holds it."""
    clause, agent, theme = frame.clause, frame.agent, frame.theme
    if theme is None or (clause.verb == "have" and any(inner.passive for inner in clause.complements)):
        return
    if frame.kind == "contain" or (agent is not None and agent.key == "it"):
        resolve(scene, agent, "thing", "container")
    holders, things = parties(
        scene, frame, holds=clause.verb in ("keep", "wear") or "still" in clause.adverbs
    )
    if agent is not None and (agent.key == "nobody" or agent.determiner == "no"):
        scene.negated, holders = not scene.negated, holders or everyone(scene)
    place = setting(scene, frame, [name for name, _ in things]) if things and not scene.negated else None
    if (
        place is not None
        and holders
        and place.preposition == "on"
        and scene.cast[place.name].noun == "vehicle"
        and scene.cast[holders[0]].noun != "vehicle"
        and not scene.cast[place.name].owner
    ):
        # "On the train Ola had a book."
        scene.imply(holders[0], IN, place.name)
        place = None
    for moved in things:
        kept = (
            clause.verb == "keep"
            or not holders
            or (
                place is not None
                and scene.sort(place.name) != "place"
                and scene.cast[place.name].noun != "thing"
            )
        )
        if place is not None and kept and place.name not in holders and "on" not in clause.particles:
            _keep(scene, holders, moved, place)
        elif scene.is_either(agent) and holders:
            scene.state(moved.name, IN, holders[0], options=tuple(holders[1:]))
        elif (
            scene.sort(moved.name) != "person"
            or scene.cast[moved.name].noun == "animal"
            or frame.kind == "contain"
        ):
            _hold(scene, holders, moved, each=theme.determiner in ("a", "an"))
            if place is not None and holders and scene.sort(place.name) == "place":
                scene.imply(holders[0], IN, place.name)
    indefinite = theme.determiner in ("a", "an", "no", "") and theme.form != "pronoun" and theme.owner is None
    scene.discourse.consulted |= not (clause.past or indefinite)
    if not clause.past and (indefinite or scene.story.rules):
        # The triple has the "no" of "has no ticket" in it already.
        scene.negated ^= (
            theme.determiner == "no" and scene.amounts.get(theme) != 0 and bool(things) and not theme.either
        )
        relate_plainly(scene, clause, holders)


def _keep(scene: Scene, holders: list[str], moved: Moved, place: Place) -> None:
    """ "Keeps it in the shed", "has it in her bag"."""
    keeps, owner = scene.clause.verb == "keep", scene.cast[place.name].owner
    if owner in holders and not keeps and scene.cast[place.name].noun in ("container", "thing"):
        scene.imply(place.name, IN, owner)
    elif moved.amount and holders and owner is None and scene.sort(place.name) == "thing":
        scene.imply(place.name, BELONGS_TO, holders[0], guess=f"the {place.name} is {holders[0]}'s")
    if (
        moved.amount
        and holders
        and scene.discourse.world.stocks.get((moved.name, holders[0]), (0,))[0] >= moved.amount
    ):
        settle(scene, moved.name, place, "put", holders[0], holders[0], amount=moved.amount)
        return
    settle(scene, moved.name, place, "be", next(iter(holders), None) if keeps else None, amount=moved.amount)


def _hold(scene: Scene, holders: list[str], moved: Moved, *, each: bool) -> None:
    """With `each`, as in "Ola and Kit have a kite", every holder has one."""
    name, amount = moved
    entity = scene.cast[name]
    if amount and scene.clause.verb == "keep" and _keeps_a_part(scene, holders, name):
        return
    if scene.negated or amount is not None:
        for holder in holders:
            if (
                amount
                and "already" in scene.clause.adverbs
                and (name, holder) in scene.discourse.world.stocks
            ):
                scene.state(name, IN, holder, "take", amount=amount)
            elif amount != 0 or not says_nothing_new(scene, name, holder):
                scene.state(name, IN, holder, amount=amount)
    elif (
        holders
        and entity.noun == "animal"
        and scene.clause.verb == "have"
        and entity.sentence == scene.number
    ):
        scene.state(name, BELONGS_TO, holders[0])
    elif holders:
        shared = len(holders) > 1 and not each
        scene.state(name, IN, holders[0], guess=f"{holders[0]} holds the {name}" * shared)
        for holder in holders[1:] if each else ():
            entity.owner = holders[0]
            scene.state(another(scene, name, holder), IN, holder)


def _keeps_a_part(scene: Scene, holders: list[str], name: str) -> bool:
    """Whether the number kept is no new count: "found one more and kept it", "kept two and sold the rest"."""
    just_got = any(fact[:2] == (name, IN) and fact.object in holders for fact in scene.facts[-1:])
    return just_got or any(one.key == "rest" for clause in scene.clauses for one in clause.phrases())


def own(scene: Scene, frame: Frame) -> None:
    """ "Ola owns the pen", "The pen belongs to Ola"."""
    owner, thing = (
        (frame.clause.find("to"), frame.agent) if frame.kind == "belong" else (frame.agent, frame.theme)
    )
    if frame.kind == "belong" or frame.clause.passive:
        resolve(scene, thing, "thing", "movable")
    owners = resolve(scene, owner, "person", "person", barred=scene.resolved.get(thing, []) if thing else ())
    for name in resolve(scene, thing, "thing", "movable", barred=owners):
        for person in owners[:1] if name in scene.cast else ():
            amount = scene.amounts.get(thing) if thing else None
            scene.state(name, BELONGS_TO if amount is None else IN, person, amount=amount)

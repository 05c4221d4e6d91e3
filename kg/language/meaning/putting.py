"""Putting, dropping, leaving, throwing and losing things."""

from kg.facts import IN, WITH
from kg.language.context.reference import resolve, there
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, INSIDE, TOWARD, Frame
from kg.language.grammar.syntax import Phrase
from kg.language.meaning.destinations import is_adverb
from kg.language.meaning.places import Place, is_bare_unknown, nest, place_of, settle
from kg.language.meaning.stocks import own_stock
from kg.language.meaning.transfers import Moved, locate_agents, parties, put_in
from kg.language.meaning.vehicles import last_vehicle

_SUPPORTS = (
    *TOWARD,
    *INSIDE,
    "around",
    "over",
    "down",
    "with",
    "beside",
    "near",
    "by",
    "against",
    "in front of",
)
_SETTING_DOWN = ("put", "set", "place", "lay", "hide", "hang", "park", "stow", "store", "stash", "bury")
_LOADING = ("add", "pack", "load", "insert")
_IN_HAND = (
    *("lock", "shut", "seal", "wrap", "fold", "tie", "tidy", "arrange", "stir", "mix", "fasten", "secure"),
    *("tip", "empty", "box"),
)


def put(scene: Scene, frame: Frame) -> None:
    """A thing is put, dropped, left, thrown or lost somewhere."""
    agents, things = parties(scene, frame, holds=True)
    if not things:
        return
    barred = [*agents, *(name for name, _ in things)]
    if agents and _keeps_on_person(scene, frame, barred):
        for name, amount in things:
            scene.state(name, IN, agents[0], "take", agents[0], amount=amount)
        return
    landmarks = resolve(scene, frame.clause.find("under"), barred=barred)
    if landmarks and landmarks[0] in scene.discourse.world.laid_out:
        for name, _ in things:
            scene.state(name, "below", landmarks[0])
        return
    goal = _goal(scene, frame, things, barred)
    origin = next((place_of(scene, link, barred) for link in frame.links(*FROM)), None)
    agent = next(iter(agents), None)
    beside = frame.clause.find("with", "along with") if goal is not None and frame.kind == "put" else None
    for other in (
        resolve(scene, beside, barred=barred) if beside is not None and beside.determiner == "the" else ()
    ):
        if goal is not None and scene.sort(other) == "thing" and other not in scene.discourse.world.placings:
            scene.imply(other, IN, goal.name, guess=f"the {other} is in the {goal.name} too")
    for name, amount in things:
        if amount and frame.theme and not frame.theme.number and _is_spent(scene, name):
            continue
        if origin is not None and amount is None and scene.sort(origin.name) != "person":
            scene.imply(name, IN, origin.name)
        falls = (
            goal is not None
            and frame.kind != "put"
            and (goal.preposition in ("down", "into") or goal.name == "overboard")
        )
        falls |= goal is not None and goal.preposition == "back in"
        if goal is not None and (frame.kind == "throw" or falls) and scene.sort(goal.name) == "place":
            settle(scene, name, goal, "send", agent, agent, amount=amount)
        elif goal is not None:
            if agent is None:
                name = _packed(scene, name, goal)
                _put_nearby(scene, name, goal)
            put_in(scene, agents, Moved(name, amount), goal)
        elif _disposes(frame) and not (amount or scene.negated):
            source = scene.discourse.world.container(name) or agent
            scene.state(name, IN, None, "send", agent, source)
        elif frame.kind in ("lose", "throw") or (agent is None and origin is not None):
            scene.state(name, IN, None, "send", agent, agent, amount=amount)
        elif (
            frame.kind == "leave"
            and frame.theme is not None
            and (frame.theme.form == "pronoun" or frame.clause.complements)
            and scene.discourse.world.container(name) not in (None, *agents)
            and scene.discourse.world.holder(name) is None
        ):
            # "Left it there" of what is lying somewhere already.
            continue
        elif agent is not None and (frame.kind != "put" or frame.clause.verb in _SETTING_DOWN):
            source = own_stock(scene, name, agent) if amount else agent
            scene.state(name, WITH, agent, "drop", agent, source, amount=amount)
        elif frame.clause.verb not in _IN_HAND and (agent is not None or frame.clause.past):
            scene.doubt(f"it does not say where the {name} was put", [name])


def _disposes(frame: Frame) -> bool:
    """ "Got rid of it", "threw it away"."""
    clause = frame.clause
    is_rid = clause.verb == "get" and {"out", "off"}.isdisjoint(clause.particles)
    return frame.kind == "drop" and (
        is_rid or clause.verb in ("dispose", "bin") or (clause.verb == "throw" and bool(clause.particles))
    )


def _keeps_on_person(scene: Scene, frame: Frame, barred: list[str]) -> bool:
    """ "Put her watch back on", "slipped it up her sleeve"."""
    clause = frame.clause
    sleeve = clause.find("up")
    dons = clause.verb in ("put", "slip") and "on" in clause.particles and not clause.links
    garments = scene.lexicon.classes["kind garment"]
    own = "back" in clause.particles or bool(frame.theme and frame.theme.owner)
    own = own or any(scene.cast[name].head in garments for name in barred)
    return (dons and (own or last_vehicle(scene, barred) is None)) or (
        sleeve is not None and sleeve.key in ("sleeve", "jumper", "shirt")
    )


def _put_nearby(scene: Scene, thing: str, goal: Place) -> None:
    """In "was rolled to the park and lowered into a hole", the hole is in the park."""
    world = scene.discourse.world
    arrival = next(
        (fact for fact in reversed(scene.facts) if fact.subject == thing and fact.relation == IN), None
    )
    if goal.name in world.placings or goal.options:
        return
    outer = (
        there(scene, (thing, goal.name)) if "there" in scene.clause.adverbs else arrival and arrival.object
    )
    small = scene.sort(goal.name) == "thing" or scene.cast[goal.name].indefinite
    if outer and small and scene.sort(outer) == "place":
        scene.imply(goal.name, IN, outer, guess=f"the {goal.name} is in the {outer}")


def _packed(scene: Scene, thing: str, goal: Place) -> str:
    """In "was sealed in a pouch and placed in the office", it is the pouch that goes there."""
    last = next((fact for fact in reversed(scene.facts) if fact[:2] == (thing, IN)), None)
    if (
        last is None
        or last.object is None
        or last.amount
        or last.negated
        or scene.clause.link != "and"
        or scene.sort(goal.name) != "place"
    ):
        return thing
    return last.object if scene.cast[last.object].noun == "container" else thing


def _is_spent(scene: Scene, name: str) -> bool:
    return any(fact.subject == name and fact.object is None for fact in scene.facts)


def _goal(scene: Scene, frame: Frame, things: list[Moved], barred: list[str]) -> Place | None:
    clause = frame.clause
    # A passive's "by" is the agent, "with" is a place only for "leave", and a throw "at" has a target.
    other_senses = {
        "by": clause.passive,
        "with": clause.verb not in ("leave", "drop"),
        "at": frame.kind == "throw",
    }
    links = [link for link in frame.links(*_SUPPORTS) if not other_senses.get(link.preposition)]
    links.sort(
        key=lambda link: (
            is_adverb(link),
            link.preposition == "at",
            link.preposition not in (*TOWARD, *INSIDE),
        )
    )
    if clause.verb in _LOADING and all(
        link.preposition == "at" and link.object and link.object.noun == "place" for link in links
    ):
        locate_agents(scene, frame, resolve(scene, frame.agent), things)
        links = []
    links = [link for link in links if link.object is None or link.object.key != "ashore"]
    # "At the clinic, to loud cheering".
    links = [link for link in links if link.object and not is_bare_unknown(scene, link.object)] or links
    if not links or (first := links[0].object) is None:
        return _implied_container(scene, frame, things, barred)
    if first.key == "place" and first.owner is not None and first.owner.key == "its":
        scene.resolved[first] = []
        return _vacated(scene)
    goal = place_of(scene, links[0], () if first.owner else barred, holder=clause.verb != "leave")
    if goal is not None:
        nest(scene, goal, [link for link in links[1:] if link.preposition in INSIDE])
    return goal


def _place_just_left(scene: Scene, person: str) -> Place | None:
    """ "Left it behind", told just after a move, is where the move began."""
    world = scene.discourse.world
    last, earlier = world.last(person), world.earlier.get(person)
    if not (last and earlier and earlier.object) or last.action != "go" or last.sentence != scene.number - 1:
        return None
    scene.note(earlier.object, (earlier.sentence, last.sentence), f"'behind' is in the {earlier.object}")
    return Place(earlier.object, preposition="back in")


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
    if (
        "back" in clause.particles
        and (earlier := scene.discourse.world.earlier.get(things[0].name))
        and earlier.object is not None
        and scene.sort(earlier.object) != "person"
    ):
        scene.note(earlier.object, (earlier.sentence, *earlier.context), earlier.guess)
        return Place(earlier.object)
    if "back" in clause.particles and things[0].amount and (origin := _vacated(scene)):
        return origin
    if "on" in clause.particles and (vehicle := last_vehicle(scene, barred)):
        return Place(vehicle)
    if "in" in clause.particles and any(fact.action == "take" and fact.source for fact in scene.facts):
        # "Took the rabbit out of the hat and put a dove in."
        return _vacated(scene)
    if clause.verb in _LOADING or {"in", "inside"} & {*clause.particles}:
        for fact in reversed([*scene.story.facts[-8:], *scene.facts]):
            holds = fact.object is not None and scene.cast[fact.object].noun in ("container", "vehicle")
            if (
                (
                    (fact.action == "put" and scene.sort(fact.object or "") != "place")
                    or (holds and fact.relation == IN)
                )
                and fact.object
                and fact.object not in barred
            ):
                scene.note(fact.object, (fact.sentence, *fact.context))
                return Place(fact.object)
        names = resolve(scene, Phrase("pronoun", determiner="it"), want="container", barred=barred)
        holds = bool(names) and scene.cast[names[0]].noun in ("container", "vehicle")
        if holds and not clause.particles:
            scene.note(names[0], (), f"it went into the {names[0]}")
        return Place(names[0]) if holds or (names and {"in", "inside"} & {*clause.particles}) else None
    if (
        "there" in clause.adverbs
        and scene.facts
        and scene.facts[-1].action == "take"
        and (place := _vacated(scene))
    ):
        return place
    if (
        "behind" in clause.particles
        and "there" not in clause.adverbs
        and (left := _place_just_left(scene, barred[0]))
    ):
        return left
    if "there" in clause.adverbs and (
        (frame.kind == "put" and not clause.particles and not clause.links)
        or clause.passive
        or (clause.verb == "unload" and barred[0] not in scene.discourse.world.placings)
    ):
        return Place(name) if (name := there(scene, barred)) else None
    return None

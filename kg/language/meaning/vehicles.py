"""Getting on and off vehicles that the clause does not name."""

from kg.facts import IN, WITH
from kg.language.context import pronouns
from kg.language.context.scene import POSSESSOR, Scene
from kg.language.grammar.frames import TOWARD, Frame
from kg.language.meaning.places import Place, setting, settle

_WAYS = {"fly": "plane", "sail": "boat", "row": "boat", "cycle": "bike", "pedal": "bike"}
"""The verbs that say what kind of vehicle is used."""
_REACH = 12
_BOARDING = ("get", "climb", "step", "hop", "jump", "clamber", "scramble")


def last_vehicle(scene: Scene, barred: list[str]) -> str | None:
    """The vehicle that was mentioned last."""
    for found in pronouns.mentions(scene):
        name = found.mention.names[0]
        last = scene.discourse.world.last(name)
        is_unloaded = last is not None and last.verb in ("drop off", "unload")
        if (
            scene.cast[name].noun == "vehicle"
            and name not in barred
            and found.mention.role != POSSESSOR
            and not is_unloaded
        ):
            scene.note(name, found.context)
            return name
    return None


def goes_by(scene: Scene, vehicle: str, verb: str, last_verb: str) -> bool:
    """Whether somebody who has come by this vehicle can be going on by it: nobody flies a boat."""
    way, last_way = _WAYS.get(verb), _WAYS.get(last_verb)
    kinds = [
        kind
        for kind in _WAYS.values()
        if scene.cast[vehicle].head in (kind, *scene.lexicon.classes.get(f"kind {kind}", ()))
    ]
    if way is not None and kinds:
        return way in kinds
    return way == last_way or "plane" not in (way, last_way)


def note_driver(scene: Scene, party: list[str]) -> None:
    """Somebody who "drove" has the vehicle that they are in, or else the one that they have just loaded."""
    world, vehicles = scene.discourse.world, scene.discourse.habits.vehicles
    driver, seats = party[0], filter(None, map(world.container, party))
    aboard = next((seat for seat in seats if scene.cast[seat].noun in ("vehicle", "animal")), None)
    loads = (fact for fact in reversed(scene.story.facts[-_REACH:] + scene.facts) if fact.action == "put")
    loaded = next(loads, None)
    if aboard is not None:
        vehicles[driver] = aboard
    elif loaded and loaded.agent == driver and loaded.object and scene.cast[loaded.object].noun == "vehicle":
        vehicles.setdefault(driver, loaded.object)
    elif driver not in vehicles and scene.clause.verb in ("drive", "sail", "row", "steer"):
        vehicle = last_vehicle(scene, [])
        if vehicle is not None and vehicle in world.placings and vehicle not in vehicles.values():
            vehicles[driver] = vehicle


def get_on_or_off(scene: Scene, frame: Frame, movers: list[str]) -> bool:
    """Read "got on at the lake" and "climbed out"; False for any other clause."""
    clause = frame.clause
    alights = clause.verb in ("disembark", "alight", "dismount")
    if not (alights or clause.verb in _BOARDING) or frame.links(*TOWARD, "from", "out of", "off", "on", "in"):
        return False
    aboard = scene.discourse.world.container(movers[0])
    if alights or {"out", "off"} & {*clause.particles}:
        riding = aboard is not None and scene.cast[aboard].noun in ("vehicle", "animal")
        vehicle = aboard if riding else scene.discourse.habits.vehicles.get(movers[0])
        if vehicle is None:
            return False
        stop = setting(scene, frame, [*movers, vehicle])
        if stop is not None:
            scene.imply(vehicle, IN, stop.name)
        for name in movers:
            settle(scene, name, stop or Place(vehicle, relation=WITH), "go", name)
        return True
    boards = {"on", "in"} & {*clause.particles} and clause.link not in ("relative", "restrictive")
    if not boards or (vehicle := last_vehicle(scene, movers)) is None:
        return False
    if (stop := setting(scene, frame, [*movers, vehicle])) is not None:
        for name in (vehicle, *movers):
            scene.imply(name, IN, stop.name)
    for name in movers:
        scene.state(name, IN, vehicle, "go", name)
    return True

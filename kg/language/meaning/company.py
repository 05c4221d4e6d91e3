"""Who and what goes along when somebody moves, though the sentence does not say so."""

from kg.facts import IN, WITH
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.meaning import assent
from kg.language.meaning.places import is_person

_DELIVERING = ("bring", "deliver", "lug", "transport", "ferry", "convey")


def note_delivery(scene: Scene, frame: Frame, carrier: str, things: list[str]) -> None:
    """Remember what was carried to a place, and whether it was meant to stay there."""
    clause = frame.clause
    bulky = all(scene.cast[name].noun == "furniture" for name in things)
    if not scene.negated and clause.verb != "wear":
        stays = bulky or clause.verb in _DELIVERING or "back" in clause.particles
        scene.discourse.habits.brought[carrier], scene.discourse.plain = (things, stays), False


def leave_delivery(scene: Scene, person: str) -> None:
    """Guess whether whoever moves on still has what they brought, unless it is theirs or is mentioned."""
    if scene.discourse.plain or scene.negated or person not in scene.discourse.habits.brought:
        return
    world = scene.discourse.world
    things, stays = scene.discourse.habits.brought.pop(person)
    arrival, arrived = world.placings.get(person, (None, -1))
    mentioned = {
        name for mention in scene.mentions if mention.clause == scene.clause_number for name in mention.names
    }
    for name in things:
        taking, taken = world.placings.get(name, (None, 0))
        untouched = world.container(name) == person and taken < arrived and name not in mentioned
        if arrival and taking and untouched and world.owners.get(name) != person:
            scene.note(name, (taking.sentence, arrival.sentence))
            guess = f"{person} {'left' if stays else 'did not leave'} the {name} where it was brought"
            scene.imply(name, WITH if stays else IN, person, guess=guess)


def note_companion(scene: Scene, frame: Frame) -> bool:
    """Read "never left Kit's side" and "has travelled with it ever since"; False for any other clause."""
    clause = frame.clause
    side = frame.theme if frame.kind == "leave" and scene.negated else None
    side = clause.find("at", "by") if frame.kind in ("stay", "be") and not scene.negated else side
    always = {"ever since", "everywhere"} & {*clause.adverbs}
    leading = clause.find("with") if frame.kind == "go" and always else None
    is_lasting = scene.guess == assent.GUESS or any(
        time.words.lower().startswith(("all ", "the whole")) for time in clause.times
    )
    minded = clause.find("with") if frame.kind == "stay" and not scene.negated else side
    if is_lasting and len(clause.links) < 2 and is_person(scene, minded):
        leading = minded
    elif side is not None and side.key == "side":
        leading = side.owner
    elif (
        side is not None and frame.kind == "leave" and side.key in ("master", "mistress") and not clause.links
    ):
        return _attend(scene, frame)
    if leading is None:
        return False
    companions = resolve(scene, frame.agent, "person", "person")
    for leader in resolve(scene, leading, "person", barred=companions):
        for name in companions:
            _keep_by(scene, name, leader)
    return True


def _attend(scene: Scene, frame: Frame) -> bool:
    """ "Never left her mistress", of somebody who was brought in as "her maid"."""
    servants = [name for name in resolve(scene, frame.agent, "person", "person") if scene.cast[name].owner]
    for name in servants:
        _keep_by(scene, name, scene.cast[name].owner or "")
    return bool(servants)


def _keep_by(scene: Scene, name: str, leader: str) -> None:
    scene.state(name, WITH, leader, negated=scene.negated)
    scene.discourse.habits.companions.setdefault(leader, {})[name] = scene.number
    scene.discourse.plain = False


def bring_companions(scene: Scene, start: int) -> None:
    """Whoever keeps by somebody's side goes where the facts from `start` on take them."""
    if scene.discourse.plain or not (companions := scene.discourse.habits.companions):
        return
    placed = [fact for fact in scene.facts[start:] if fact.relation in (IN, WITH) and not fact.negated]
    for fact in placed:
        for others in companions.values():
            if others.get(fact.subject, scene.number) < scene.number:
                del others[fact.subject]
    for fact in placed:
        for name, sentence in companions.get(fact.subject, {}).items():
            scene.note(name, (sentence,), f"{name} is still by the side of {fact.subject}")
            scene.state(name, WITH, fact.subject, "go", name)

"""Verbs of following, joining and meeting."""

from kg.facts import IN, WITH
from kg.language.context import pronouns
from kg.language.context.reference import mention, resolve
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.frames import FROM, INSIDE, TOWARD, Frame
from kg.language.meaning.destinations import (
    destination,
)
from kg.language.meaning.motion import go_with
from kg.language.meaning.places import Place, place_of, settle

_CHANCE_MEETINGS = ("meet", "encounter", "greet", "run", "bump")


def follow(scene: Scene, frame: Frame) -> None:
    """ "Followed Ola to the barn", "joined Kit", "met in the lobby"."""
    clause = frame.clause
    followers = resolve(scene, frame.agent, "person", "person") if not clause.passive else []
    theme = frame.theme or clause.find("with")
    leaders = resolve(
        scene,
        theme,
        "person",
        "movable" if theme is not None and theme.key == "it" else "any",
        barred=followers,
        role=1 if not clause.passive else None,
    )
    followers = followers or resolve(scene, frame.agent, "person", "person", barred=leaders)
    followers = [name for name in followers if name in scene.cast]
    if theme is None and not frame.links(*TOWARD, *INSIDE):
        found = _last_mover(scene, followers)
        leaders = [found] if found else []
    leaders = [
        name
        for name in leaders
        if (scene.sort(name) == "person" and scene.cast[name].noun != "group")
        or (scene.sort(name) == "thing" and frame.kind == "follow")
    ]
    place = destination(scene, frame, followers) if followers else None
    if frame.kind == "follow" and frame.theme is not None and followers:
        go_with(scene, frame, followers)
    if frame.kind == "take" and place is None and leaders:
        # "Collected the bride from the hotel".
        place = next((place_of(scene, link, [*followers, *leaders]) for link in frame.links(*FROM)), None)
    placings = scene.discourse.world.placings
    if place is not None:
        # Whoever is followed "as far as" some place may be known to have gone further.
        leaders = [
            name for name in leaders if clause.verb != "follow" or not _went_elsewhere(scene, name, place)
        ]
        for name in leaders if not place.options and scene.sort(place.name) != "person" else ():
            scene.imply(name, IN, place.name)
        for name in followers:
            settle(scene, name, place, "go", name)
        for name in followers if leaders and not place.options else ():
            scene.state(name, WITH, leaders[0], "go", name)
    elif (
        leaders
        and scene.sort(leaders[0]) == "thing"
        and (holder := scene.discourse.world.container(leaders[0]))
    ):
        for name in followers:
            settle(scene, name, Place(holder), "go" if scene.sort(name) == "person" else "send")
    elif leaders and followers and clause.verb in _CHANCE_MEETINGS and leaders[0] not in placings:
        for name in leaders:
            scene.imply(name, WITH, followers[0])
    elif leaders:
        guess = (
            f"{followers[0]} caught up with {leaders[0]}"
            if followers and clause.verb in ("chase", "pursue", "trail")
            else ""
        )
        for name in followers:
            scene.state(name, WITH, leaders[0], "go", name, guess=guess)
    if frame.kind == "take" and followers and scene.cast[followers[0]].noun == "vehicle":
        for name in leaders:
            scene.state(name, IN, followers[0], "go", name)
    if frame.kind == "join" and frame.theme is not None and len(leaders) == 1:
        for thing in resolve(scene, clause.find("with"), barred=[*leaders, *followers]):
            if scene.sort(thing) == "thing":
                scene.imply(thing, IN, leaders[0])
    if frame.kind == "join" and followers and leaders:
        mention(scene, [*followers, *leaders], SUBJECT)


def _went_elsewhere(scene: Scene, name: str, place: Place) -> bool:
    last = scene.discourse.world.last(name)
    went = last is not None and last.action == "go" and last.object not in (None, place.name)
    return went and last is not None and last.sentence >= scene.number - 1


def _last_mover(scene: Scene, barred: list[str]) -> str | None:
    for candidate in pronouns.mentions(scene):
        name = candidate.mention.names[0]
        if candidate.mention.role == SUBJECT and name not in barred and scene.sort(name) == "person":
            scene.note(name, candidate.context)
            return name
    return None

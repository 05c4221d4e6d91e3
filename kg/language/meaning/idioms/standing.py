"""Idioms of how things stand: ties, names, sizes, layouts and sightings."""

from dataclasses import replace

from kg.facts import IN
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, Frame, has_members
from kg.language.grammar.syntax import Link, Quality
from kg.language.meaning.activities import activity, change_state
from kg.language.meaning.atoms import MEMBER_OF, relate_plainly
from kg.language.meaning.comparisons import compare
from kg.language.meaning.having import own
from kg.language.meaning.identity import call
from kg.language.meaning.idioms.registry import head_of, idiom_of, read_as, with_links
from kg.language.meaning.layout import lay_out
from kg.language.meaning.places import is_person, setting, settle
from kg.language.meaning.states import be, subjects_of

_PLACE_OR_THING = (
    "bar",
    "cell",
    "deck",
    "patch",
    "block",
    "base",
    "track",
    "wing",
    "square",
    "drive",
    "bank",
)
_LYING = ("live", "open", "work", "grow", "sleep", "loom", "rise", "stretch", "extend")


def arrange(scene: Scene, frame: Frame) -> bool:
    """Hung the map above the desk; the lamp goes to the left of the bed."""
    agent = frame.agent
    places = frame.kind in ("put", "go", "take") or frame.clause.verb == "keep"
    inanimate = agent is not None and agent.noun != "person" and agent.form != "name"
    if (
        not places
        or not (frame.theme or inanimate)
        or not any(link.heading and link.object for link in frame.clause.links)
    ):
        return False
    if frame.theme is not None:
        resolve(scene, agent, "person", "person")
    lay_out(scene, frame.clause, resolve(scene, frame.theme or agent, "thing", "movable"))
    return True


def lie(scene: Scene, frame: Frame) -> bool:
    """Lives below Kit; opens off the hall to the east."""
    clause = frame.clause
    standing = not clause.past and frame.agent is not None and frame.agent.form == "noun"
    if (
        frame.kind not in ("", "other", "stay", "lead")
        or frame.objects
        or not (standing or clause.verb in _LYING)
    ):
        return False
    landmark = clause.find("off", "from")
    links = tuple(Link("", link.object or landmark, link.heading) for link in clause.links if link.heading)
    lay_out(scene, replace(clause, links=links), resolve(scene, frame.agent))
    return True


def outdo(scene: Scene, frame: Frame) -> bool:
    """Outweighs the plum; towers over Kit."""
    clause = frame.clause
    other = frame.theme or clause.find("over")
    if other is None or (clause.verb == "beat" and other.form != "name"):
        return False
    adjective = scene.lexicon.classes["outdoing"][clause.verb]
    compare(scene, clause, subjects_of(scene, clause), Quality(adjective, adjective, "more", "than", other))
    return True


@idiom_of("bear")
def _born(scene: Scene, frame: Frame) -> bool:
    """Was born in Rome."""
    if frame.clause.words[:1] and frame.clause.words[0].key == "born":
        young = resolve(scene, frame.clause.subject, "person")
        relate_plainly(scene, frame.clause, young)
        animals = [name for name in young if name in scene.cast and scene.cast[name].noun == "animal"]
        if animals and (place := setting(scene, frame, animals)) is not None:
            for name in animals:
                settle(scene, name, place)
        return True
    return False


@idiom_of("take", "have")
def _light_verb(scene: Scene, frame: Frame) -> bool:
    """Took a shower; has a house."""
    theme = frame.theme
    if theme is None or theme.determiner not in ("a", "an"):
        return False
    if theme.key in ("shower", "bath", "seat", "step", "stand"):
        return read_as(scene, frame, activity)
    if (
        scene.lexicon.nouns.get(theme.text.lower(), theme.noun) != "place"
        or frame.clause.verb != "have"
        or not is_person(scene, frame.agent)
    ):
        return False
    if len(theme.words) > 1 and theme.key in _PLACE_OR_THING:
        return False
    relate_plainly(scene, frame.clause, resolve(scene, frame.agent, "person"))
    resolve(scene, theme, "place")
    return read_as(scene, frame, own)


@idiom_of("paint", "dye", "colour", "color")
def _recolour(scene: Scene, frame: Frame) -> bool:
    """Painted the car blue."""
    colours = [quality.adjective for quality in frame.clause.qualities]
    if not colours or frame.theme is None:
        return False
    resolve(scene, frame.agent, "person")
    change_state(scene, resolve(scene, frame.theme), colours[0])
    return True


@idiom_of("fit")
def _fit(scene: Scene, frame: Frame) -> bool:
    """Fits inside the box."""
    links = frame.links("in", "inside", "into", "within")
    if frame.objects or not links:
        return False
    inner = resolve(scene, frame.agent)
    for outer in resolve(scene, links[0].object, barred=inner):
        for name in inner:
            scene.state(outer, "bigger than", name)
    return True


@idiom_of("call", "name")
def _naming(scene: Scene, frame: Frame) -> bool:
    """Is called Kit; named him Kit."""
    return len(frame.objects) == 2 and call(scene, frame)


@idiom_of("join", "be", "belong")
def _membership(scene: Scene, frame: Frame) -> bool:
    """Joined the choir; is in the chess club."""
    clause = frame.clause
    group = (
        frame.theme if clause.verb == "join" else None if clause.objects else clause.find("in", "on", "to")
    )
    inanimate = clause.subject is not None and clause.subject.noun in (
        "thing",
        "container",
        "furniture",
        "vehicle",
    )
    if (
        group is None
        or not has_members(group)
        or group.key in ("pair", "couple")
        or clause.qualities
        or inanimate
    ):
        return False
    members = resolve(scene, clause.subject, "person", "person")
    for name in resolve(scene, group):
        for member in members:
            scene.state(member, MEMBER_OF, name)
    return True


@idiom_of("be")
def _no_sign(scene: Scene, frame: Frame) -> bool:
    """There was no sign of the cat in the den."""
    sign = frame.clause.subject
    if sign is None or sign.key not in ("sign", "trace") or sign.of is None or sign.determiner != "no":
        return False
    scene.negated, scene.clause = True, replace(frame.clause, subject=sign.of)
    return read_as(scene, Frame(scene.clause, "be", sign.of, ()), be)


@idiom_of("find", "see", "have")
def _point_out(scene: Scene, frame: Frame) -> bool:
    """North of the inn you will find a well."""
    clause = frame.clause
    shows = clause.verb != "have" or any(link.heading for link in clause.links)
    if clause.subject is None or clause.subject.key != "you" or clause.past or not shows:
        return False
    if frame.theme is not None and clause.links:
        scene.clause = replace(clause, subject=frame.theme, verb="be", objects=(), existential=True)
        be(scene, Frame(scene.clause, "be", frame.theme, ()))
    return True


@idiom_of("be")
def _property(scene: Scene, frame: Frame) -> bool:
    """Is the property of Kit."""
    owner = frame.theme.of or frame.theme.owner if frame.theme is not None else None
    if head_of(frame) != "property" or owner is None:
        return False
    return read_as(scene, with_links(frame, Link("to", owner)), own, kind="belong")


@idiom_of("find")
def _opinion(scene: Scene, frame: Frame) -> bool:
    """Found it heavy."""
    return bool(frame.clause.qualities) and read_as(scene, frame, activity)


@idiom_of("locate", "see", "spot", "notice", "find", "discover", "observe", "watch", "catch", "turn")
def _sighting(scene: Scene, frame: Frame) -> bool:
    """Saw Kit in the yard. Finding a thing is taking it, unless nobody is said to have found it."""
    clause, theme = frame.clause, frame.theme
    takes = frame.kind == "take" and frame.agent is not None and not is_person(scene, theme)
    if (
        theme is None
        or takes
        or not (frame.links(*INSIDE) or "there" in clause.adverbs)
        or (clause.verb == "turn" and "up" not in clause.particles)
    ):
        return False
    seers = [] if clause.passive else resolve(scene, frame.agent, "person", "person")
    seen = resolve(scene, theme, "person" if theme.form == "name" else "thing", "movable", barred=seers)
    place = setting(scene, frame, [*seen, *seers], deictic=True)
    if place is None or (scene.negated and clause.verb != "find"):
        return True
    for name in seen:
        if name in scene.cast:
            guess = f"the {name} is not there, since it was not found" * scene.negated
            settle(scene, name, place, "be", next(iter(seers), None), guess=guess)
    for name in seers if scene.sort(place.name) == "place" and not place.options else ():
        scene.imply(name, IN, place.name, guess="" if frame.kind == "take" else f"{name} was there to see it")
    return True

"""Verbs that move nothing. Their clauses are plain relations, and may still say where somebody is."""

from dataclasses import replace

from kg.facts import IN, IS
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, Frame
from kg.language.grammar.syntax import Clause, Link
from kg.language.meaning.atoms import relate_plainly
from kg.language.meaning.places import Place, setting, settle
from kg.language.meaning.states import be

NOT_THERE = frozenset(
    [
        *("look", "point", "stare", "gaze", "glance", "wave", "smile", "laugh", "shout", "peer", "peep"),
        *("knock", "believe", "bark", "aim", "nod", "frown", "grin", "glare", "wink", "marvel", "yell"),
        *("scream", "succeed", "fail", "book", "reserve", "schedule", "expect", "invest", "specialise"),
    ]
)
"""Verbs whose "at" or "into" gives a target, and not the place of the subject."""

_HABITS = frozenset(["live", "work", "teach", "study", "reside", "dwell", "grow"])
_DONE_IN_PLACE = (
    *("search", "try", "check", "inspect", "clean", "sweep", "mop", "decorate", "guard", "patrol", "tidy"),
    *("weed", "mow", "scrub", "vacuum", "dust", "ransack", "scour", "pace", "occupy", "open", "play", "work"),
)
_JOBS = ("do", "use", "paint", "tile", "plaster", "wallpaper", "survey", "tour", "photograph", "service")
_SPELLS = ("shift", "day", "turn", "tour", "round", "morning", "evening", "week", "journey", "visit")
_GATHERING = ("blow", "inflate", "cut", "dig", "pull", "save", "hatch", "roll", "fry", "score")
_MENTAL = ("say", "intend", "fail")


def activity(scene: Scene, frame: Frame) -> None:
    """ "Ola sees Kit", "Ola ate breakfast in the kitchen"."""
    clause = frame.clause
    named = clause.subject is not None and clause.subject.members[0].form == "name"
    subjects = resolve(
        scene, clause.subject, "person" if named or (frame.theme and not clause.passive) else "thing"
    )
    reports = any(inner.link in ("that", "whether") for inner in clause.complements)
    passing_thought = frame.kind in (*_MENTAL, "manage") and clause.past and not frame.objects
    if not (reports or passing_thought or (clause.verb == "have" and clause.past)):
        relate_plainly(scene, clause, subjects)
    if (
        clause.past
        and not scene.negated
        and (state := scene.lexicon.classes["change of state"].get(clause.verb))
    ):
        change_state(scene, resolve(scene, frame.theme or clause.subject), state)
    if (
        clause.verb in _GATHERING
        and clause.past
        and not clause.passive
        and frame.theme
        and frame.theme.number
    ):
        _gain(scene, frame, "gathering")
    if not scene.negated and _tells_where(scene, frame):
        _locate(scene, frame, subjects)
    elif not scene.negated and _is_done_in_place(clause) and (clause.past or clause.progressive):
        _work_in(scene, frame, subjects)


def _is_done_in_place(clause: Clause) -> bool:
    """Whether doing this to a room takes being there, as "did the bathroom on Tuesday" does."""
    is_dated = any(time.is_dated for time in clause.times)
    return clause.verb in _DONE_IN_PLACE or (is_dated and clause.verb in _JOBS)


def _work_in(scene: Scene, frame: Frame, subjects: list[str]) -> None:
    """Whoever searches or sweeps a room is in it."""
    rooms = [name for name in resolve(scene, frame.theme) if scene.sort(name) == "place"]
    for name in subjects if not frame.clause.passive else ():
        for room in rooms if scene.sort(name) == "person" else ():
            scene.imply(name, IN, room, guess=f"{name} was in the {room} to {frame.clause.verb} it")


def change_state(scene: Scene, names: list[str], adjective: str) -> None:
    """State what an event leaves things like: closed, broken, blue."""
    scene.discourse.consulted = True
    for name in names:
        if name in scene.cast:
            scene.discourse.habits.changed.add(name)
            scene.state(name, IS, adjective)


def _tells_where(scene: Scene, frame: Frame) -> bool:
    clause = frame.clause
    if (
        clause.modal
        or clause.verb in NOT_THERE
        or (frame.kind in _MENTAL and (clause.complements or not clause.progressive))
    ):
        return False
    if not (clause.past or clause.progressive or clause.perfect) and (
        clause.verb in _HABITS or not frame.links("in", "at")
    ):
        return False
    if clause.verb in _HABITS and not (clause.progressive or clause.times or clause.verb == "work"):
        return False
    links = frame.links(*INSIDE)
    if not links or (place := links[0].object) is None:
        return "there" in clause.adverbs
    contains = place.noun in ("container", "vehicle") and links[0].preposition == "in"
    place = place.members[0]
    known = place.text.lower() in scene.cast.spellings
    return (
        place.noun == "place"
        or contains
        or known
        or (
            not place.noun
            and (
                place.determiner == "the"
                or (place.determiner in ("a", "an") and links[0].preposition == "at")
            )
        )
    )


def _locate(scene: Scene, frame: Frame, subjects: list[str]) -> None:
    clause = frame.clause
    sorts = ("person",) if clause.objects else ("person", "thing")
    present = [name for name in subjects if scene.sort(name) in sorts]
    place = setting(scene, frame, present, deictic=True) if present else None
    if place is None:
        return
    if place.options:
        for name in present:
            settle(scene, name, place)
        return
    holds_them = (
        not clause.objects and scene.sort(place.name) == "thing" and scene.cast[place.name].noun != "thing"
    )
    if scene.sort(place.name) == "place" or holds_them:
        if frame.theme is not None and frame.theme.key in ("week", "day", "month") and clause.verb == "have":
            scene.guess = scene.guess or f"that {frame.theme.key} began at the {place.name}"
        company = resolve(scene, clause.find("with"), barred=present)
        for name in (*present, *(name for name in company if scene.sort(name) == "person")):
            rides = name not in present and scene.cast[present[0]].noun == "vehicle"
            settle(scene, name, Place(present[0]) if rides else place)
    if scene.sort(place.name) == "place" and clause.verb in scene.lexicon.classes["change of state"]:
        for name in resolve(scene, frame.theme) if not clause.passive else ():
            if scene.sort(name) == "thing" and scene.discourse.world.holder(name) is None:
                scene.imply(name, IN, place.name, guess=f"the {name} was in the {place.name} too")


def stay(scene: Scene, frame: Frame) -> None:
    """ "Waited in the shed". Where a person lives is not where they are."""
    clause = frame.clause
    kept = clause.subject is not None and (
        clause.subject.noun in ("thing", "container")
        or any(link.object and link.object.noun == "container" for link in clause.links)
    )
    habitual = clause.verb in _HABITS and not kept and not clause.progressive
    if habitual or (scene.negated and clause.verb not in ("be", "stay", "remain")):
        activity(scene, frame)
        return
    subject, start = clause.subject, clause.find("from") if clause.verb in ("start", "begin") else None
    if start is not None and not frame.links(*INSIDE):
        clause = replace(clause, links=(Link("at", start),))
    if subject is not None and subject.owner is not None and subject.key in _SPELLS:
        # Where somebody's shift began is where they were.
        subject = subject.owner
    scene.clause = replace(clause, objects=(), subject=subject)
    be(scene, Frame(scene.clause, "stay", subject, ()))
    if not (clause.links or clause.qualities or clause.adverbs or clause.past):
        relate_plainly(scene, clause, resolve(scene, clause.subject))


def make(scene: Scene, frame: Frame) -> None:
    """Whoever makes a thing has it, for all that the story says."""
    activity(scene, frame)
    clause, theme = frame.clause, frame.theme
    told = clause.past or (
        theme is not None and theme.members[0].determiner in ("a", "an") and not scene.story.rules
    )
    scene.discourse.consulted |= not clause.past
    finished = told and not (clause.passive or clause.progressive or scene.negated)
    simple = len(frame.objects) == 1 and not (clause.complements or clause.qualities)
    if theme is None or not (finished and simple) or clause.link in ("relative", "restrictive"):
        return
    _gain(scene, frame, "making")


def _gain(scene: Scene, frame: Frame, how: str) -> None:
    theme = frame.theme
    for maker in resolve(scene, frame.agent, "person")[:1] if theme is not None else ():
        for name in resolve(scene, theme):
            amount = scene.amounts.get(theme) if theme is not None else None
            if scene.sort(name) == "thing" and (amount or name not in scene.discourse.world.placings):
                scene.state(
                    name,
                    IN,
                    maker,
                    "take" if amount else "be",
                    amount=amount,
                    guess=f"{maker} has the {name} after {how} it",
                )

"""Questions about places and directions: where, which room, which way."""

from typing import Literal

from kg.errors import UnreadableQuestion
from kg.facts import IN
from kg.language.asking.event_patterns import (
    HANDLING,
    MOVING,
    adjacent,
    event_of,
    located,
    name,
    names,
    when_of,
)
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, TOWARD, Frame, frame_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase
from kg.questions import (
    AdjacentStop,
    Around,
    Bearing,
    Directions,
    Event,
    Fill,
    Question,
    WhereIs,
    WhereNext,
    WhoDid,
)
from kg.rules import Atom, X

_ORDINALS = ("second", "third", "fourth", "fifth")
Level = Literal["any", "place", "container"]


def where(scene: Scene, asked: Interrogative, frame: Frame, level: Level = "any") -> Question:
    """Where is it, was it, did it go, was it put?"""
    clause = frame.clause
    if (
        clause.modal == "will"
        or clause.verb == "plan"
        or (clause.verb == "go" and clause.progressive and not clause.past)
    ):
        return WhereNext(name(scene, clause.subject, "person"))
    origin = clause.verb == "be" and any(
        link.preposition == "from" and link.object is None for link in clause.links
    )
    if origin or (frame.kind in ("intend", "seek", "say") and clause.complements):
        raise UnreadableQuestion("it asks where somebody is from or would like to be, and not where they are")
    reference = clause.find("relative to") or (clause.find("from") if frame.kind in ("be", "stay") else None)
    if reference is not None:
        return Bearing(name(scene, clause.subject), name(scene, reference))
    if (
        clause.verb in ("live", "work", "grow", "study", "teach")
        and not clause.progressive
        and not clause.past
    ):
        return Fill(Atom(name(scene, clause.subject), f"{clause.verb} in", X))
    if clause.modal and (sought := clause.find("for") or frame.theme) is not None:
        names(scene, clause.subject) if clause.subject and clause.subject.form == "name" else None
        return WhereIs(name(scene, sought, want="movable"), level=level)
    if (
        frame.theme is not None
        and frame.kind not in ("enter", "stay")
        and frame.theme is not asked.gap
        and frame.theme.noun != "abstract"
    ):
        return _where_handled(scene, asked, frame, level)
    subject = name(scene, clause.subject)
    if (stop := _adjacent_stop(scene, asked, subject)) is not None:
        return stop
    when = when_of(scene, clause, asked.rest)
    if any(link.preposition == "from" for link in clause.links) and frame.kind in MOVING:
        return WhereIs(subject, Around(Event(subject, IN, actions=("go",)), "before"), level)
    for quality in clause.qualities:
        if quality.adjective not in _ORDINALS:
            raise UnreadableQuestion(f"the question could not be read at '{quality.text}'")
        return WhoDid(
            Event(subject, IN, actions=("go", "be")),
            "object",
            "first",
            _ORDINALS.index(quality.adjective) + 1,
        )
    if frame.kind in MOVING and clause.has_order("first") and clause.verb != "start":
        return WhoDid(
            Event(
                subject,
                IN,
                actions=("go", "be")
                if frame.kind == "enter" or _was_placed_later(scene, subject)
                else ("go",),
            ),
            "object",
            "first",
        )
    if frame.kind == "join":
        return WhoDid(Event(subject, IN, actions=("go",), verb=clause.verb), "object")
    if clause.verb in ("start", "begin") and when == "now":
        when = "start"
    if clause.has_order("earlier") and when == "now":
        when = Around(Event(subject, IN), "before")
    return WhereIs(subject, when, level)


def _was_placed_later(scene: Scene, subject: str) -> bool:
    """Whether the story tells of the subject's stops only as states: "Before that he was at the gym"."""
    return (
        subject not in scene.discourse.world.actors
        or scene.discourse.clock.running
        or not scene.discourse.plain
    )


def _where_handled(scene: Scene, asked: Interrogative, frame: Frame, level: Level) -> Question:
    """Where did Ola put, find, leave or take it?"""
    clause = frame.clause
    if frame.agent is not None and not clause.passive:
        names(scene, frame.agent)
    thing = name(scene, frame.theme, want="movable")
    if (stop := _adjacent_stop(scene, asked, thing)) is not None:
        return stop
    when = when_of(scene, clause, asked.rest)
    carried = frame.kind in ("carry", "lead", "go", "ride") or (
        clause.verb == "take" and not any(link.preposition in FROM for link in clause.links)
    )
    if (
        when != "now"
        or not clause.past
        or carried
        or frame.kind not in (*HANDLING, "leave")
        or (clause.passive and frame.agent is None and frame.kind != "take")
    ):
        if frame.kind == "other" and clause.past and not clause.passive:
            return WhoDid(Event(name(scene, frame.agent), IN, verb=clause.verb), "object")
        return WhereIs(thing, when, level)
    event, _ = event_of(scene, clause)
    if frame.kind == "put" and level == "any":
        return WhoDid(event, "object")
    return WhereIs(
        thing, Around(event, "before" if frame.kind in ("take", "buy", "consume") else "after"), level
    )


def _adjacent_stop(scene: Scene, asked: Interrogative, subject: str) -> Question | None:
    """Where was it before (or after) it was somewhere else?"""
    clause = asked.clause
    if (between := clause.find("between")) is not None and between.parts:
        return AdjacentStop(subject, name(scene, between.parts[0], "place"), "after")
    if (found := adjacent(clause)) is not None:
        other = name(scene, found[0], "place")
        if scene.sort(other) == "person":
            return WhereIs(
                subject, Around(Event(subject, IN, other), "before" if found[1] == "before" else "after")
            )
        return AdjacentStop(subject, other, "before" if found[1] == "before" else "after")
    for inner in [*asked.rest, *clause.complements]:
        frame = frame_of(inner, scene.lexicon)
        if inner.link not in ("before", "after") or not inner.verb:
            continue
        scene.clause = inner
        place = located(frame) or (frame.theme if frame.kind in ("enter", "leave") else None)
        moved = frame.theme if place is not frame.theme and frame.theme is not None else frame.agent
        if place is not None and (inner.subject is clause.subject or subject in names(scene, moved)):
            stop = name(scene, place, "place")
            if scene.sort(stop) == "place" or scene.sort(subject) == "person":
                return AdjacentStop(subject, stop, "before" if inner.link == "before" else "after")
    return None


def is_route(asked: Interrogative) -> bool:
    """Whether the question asks the way."""
    clause = asked.clause
    nouns = [phrase.key for phrase in (asked.gap, clause.subject, *clause.objects) if phrase is not None]
    if asked.asks == "how":
        return clause.verb in ("go", "get", "walk", "travel", "reach", "drive", "move", "head", "come")
    return bool({"way", "route", "direction", "path"} & {*nouns})


def route(scene: Scene, asked: Interrogative) -> Question:
    """How do you go from here to there? Which direction is one from the other?"""
    clause = asked.clause
    clauses: list[Clause] = [clause, *asked.rest]
    clauses += [inner for outer in clauses for inner in outer.complements]
    links = [link for part in clauses for link in part.links if link.object not in (None, asked.gap)]
    links += [link for phrase in clause.phrases() for link in phrase.links]

    def first(*prepositions: str) -> Phrase | None:
        return next((link.object for link in links if link.preposition in prepositions), None)

    start, goal = first("from"), first(*TOWARD)
    goal = goal or next(
        (
            part.objects[0]
            for part in clauses
            if part.verb == "reach" and part.objects and part.objects[0] is not asked.gap
        ),
        None,
    )
    subject = clause.subject
    if (
        clause.verb in ("be", "lie")
        and subject is not None
        and (reference := first("from", "relative to"))
        and not goal
    ):
        return Bearing(
            name(scene, subject.of if subject.key == "direction" else subject), name(scene, reference)
        )
    between = [
        stop
        for link in links
        if link.preposition in ("via", "past", "through")
        for stop in names(scene, link.object, "place")
    ]
    if start is not None and goal is not None:
        return Directions((name(scene, start, "place"), *between, name(scene, goal, "place")))
    traveller = name(scene, subject, "person")
    visits = [
        fact.object
        for fact in scene.lately()
        if fact[:2] == (traveller, IN) and fact.object and not fact.negated
    ]
    scene.discourse.consulted = True
    stops = [stop for stop, after in zip(visits, [*visits[1:], None], strict=False) if stop != after]
    if goal is None and clause.past and len(stops) > 1:
        return Directions(tuple(stops))
    end = name(scene, goal, "place") if goal is not None else _place_mentioned_last(scene)
    if not stops or end is None:
        raise UnreadableQuestion("the question does not say where the route starts and ends")
    return Directions((stops[-1], *between, end))


def _place_mentioned_last(scene: Scene) -> str | None:
    recent = [
        name for _, mentions in scene.discourse.recent for mention in mentions for name in mention.names
    ]
    return next((name for name in reversed(recent) if scene.sort(name) == "place"), None)

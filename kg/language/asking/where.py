"""Where is it, was it, has it been? Where did they go, or put it?"""

from dataclasses import replace
from typing import Literal

from kg.compounds import Assuming, Cases, Nth, NumberOf, Otherwise, Which
from kg.errors import UnreadableQuestion
from kg.facts import IN, WITH
from kg.language.asking.event_patterns import HANDLING, MOVING, event_of, located
from kg.language.asking.order_words import adjacent, position_of, side_of
from kg.language.asking.referents import entities, heap_of, name, names
from kg.language.asking.times import day_from, when_of
from kg.language.asking.triples import fill, is_ruled
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, Frame, frame_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Link
from kg.questions import (
    AdjacentStop,
    Around,
    Bearing,
    During,
    Event,
    Fill,
    LiesToward,
    Question,
    Stops,
    When,
    WhereIs,
    WhereMightBe,
    WhereNext,
    WhoDid,
)
from kg.relations import DIRECTIONS
from kg.rules import Atom, X

Level = Literal["any", "place", "container"]

_HABITS = ("live", "work", "grow", "study", "teach")
_ENDING = ("end", "finish", "wind", "remain")
_MERELY_THERE = ("hidden", "asleep", "stuck", "busy", "safe", "exactly", "spotted", "seen", "found")


def where(scene: Scene, asked: Interrogative, frame: Frame, level: Level = "any") -> Question:
    """Where is it, was it, did it go, was it put?"""
    clause = frame.clause
    if _looks_ahead(frame):
        return WhereNext(name(scene, clause.subject, "person"))
    if (told := _in_words(scene, asked, frame)) is not None:
        return told
    if clause.verb == "be" and any(link.preposition == "from" and not link.object for link in clause.links):
        raise UnreadableQuestion("it asks where somebody is from, and not where they are")
    reference = clause.find("relative to") or (clause.find("from") if frame.kind in ("be", "stay") else None)
    if reference is not None:
        subject, other = name(scene, clause.subject), name(scene, reference)
        ways = {
            choice.text: way
            for choice in asked.choices
            for way in DIRECTIONS
            if way.split()[0] == choice.text
        }
        parts = tuple(LiesToward(subject, way, other) for way in ways.values())
        return Which(tuple(ways), parts, "neither") if ways else Bearing(subject, other)
    goals = [one for inner in clause.complements if inner.verb == "find" for one in inner.objects]
    if clause.modal and (sought := clause.find("for") or frame.theme or next(iter(goals), None)) not in (
        None,
        asked.gap,
    ):
        if clause.subject is not None and clause.subject.form == "name":
            names(scene, clause.subject)  # It is what "his" and "her" point to.
        return WhereIs(name(scene, sought, want="movable"), level=level)
    theme = frame.theme
    if (
        theme not in (None, asked.gap)
        and frame.kind not in ("enter", "stay", "join")
        and theme
        and theme.noun != "abstract"
    ):
        return _where_handled(scene, asked, frame, level)
    subject = name(scene, clause.subject)
    if (found := _as_worded(scene, clause, subject) or _adjacent_stop(scene, asked, subject)) is not None:
        return found
    if (found := _history(scene, asked, frame, subject)) is not None:
        return found
    when = when_of(scene, clause, asked.rest)
    if (heap := heap_of(scene, clause.subject)) is not None:
        told = WhoDid(Event(subject, IN, heap), "object")
        return told if scene.sort(heap) == "place" else Otherwise((WhereIs(heap, when, level), told))
    if frame.kind in MOVING and clause.has_order("then") and when == "now" and clause.past:
        return Assuming(WhoDid(Event(subject, IN, actions=("go",)), "object"), "the last move is meant")
    if isinstance(when, During) and frame.kind in MOVING and not clause.progressive:
        return WhoDid(Event(subject, IN), "object", during=when)
    if (found := _by_its_neighbour(scene, frame, subject, when)) is not None:
        return found
    for quality in clause.qualities:
        if quality.adjective not in _MERELY_THERE:
            raise UnreadableQuestion(f"the question could not be read at '{quality.text}'")
    if (
        clause.verb == "get"
        and clause.past
        and clause.particles[:1] in (("on",), ("off",), ("in",), ("out",))
    ):
        return where_boarded(scene, subject, clause.particles[0] in ("on", "in"))
    if frame.kind == "join":
        resolve(scene, theme)
        met = WhoDid(Event(subject, IN, verb=clause.verb, exact=True), "object")
        meetings = (Event(subject, WITH, actions=("go",)), Event(None, WITH, subject, actions=("go",)))
        return Otherwise((met, *(WhereIs(subject, Around(one, "after"), level) for one in meetings)))
    if clause.verb in ("start", "begin") and when == "now":
        when = "start"
    if when == "start" and clause.has_order("first") and scene.sort(subject) == "person":
        return Otherwise((WhereIs(subject, when, level), Nth(Stops(subject, repeats=True), 0)))
    if clause.verb == "go" and clause.progressive and when == "now":
        return Assuming(WhoDid(Event(subject, IN, actions=("go",)), "object"), "the last move is meant")
    if clause.has_order("earlier") and when == "now" and scene.sort(subject) == "person":
        return Nth(Stops(subject, repeats=True), -2)
    if clause.has_order("earlier") and when == "now":
        when = Around(Event(subject, IN), "before")
    question = WhereIs(subject, when, level)
    if clause.past and when == "now" and frame.kind not in (*MOVING, "be") and clause.verb not in _ENDING:
        return _where_done(scene, frame, subject, level)
    if level == "place" and when == "now":
        scene.discourse.consulted = True
        if IN in scene.cast.ruled:
            return Otherwise((question, Fill(Atom(subject, IN, X))))
    return (
        Otherwise((question, WhereMightBe(subject)))
        if clause.modal in ("could", "might", "may")
        else question
    )


def _looks_ahead(frame: Frame) -> bool:
    clause = frame.clause
    is_bound = clause.verb == "go" or (
        frame.kind in ("go", "ride") and "to" in (link.preposition for link in clause.links)
    )
    going = is_bound and ((clause.progressive and not clause.past) or clause.modal == "would")
    likely = any(quality.adjective == "likely" for quality in clause.qualities)
    return (clause.modal == "will" and frame.theme is None) or clause.verb == "plan" or going or likely


def _in_words(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    """Where does Ola live? Where did she want to go? The story says it in those words, or not at all."""
    clause, gap = frame.clause, asked.gap
    assert gap is not None
    if clause.verb == "bear" and clause.passive:
        return Fill(Atom(name(scene, clause.subject, "person"), "be bear in", X))
    wished = frame.kind in ("intend", "seek", "say") and bool(clause.complements)
    habit = clause.verb in _HABITS or frame.kind in ("other", "")
    usual = habit and not (clause.progressive or clause.past or clause.perfect or clause.passive)
    if not (wished or usual or (is_ruled(scene, clause) and not clause.objects)):
        return None
    if wished:
        inner = replace(clause.complements[0], links=(Link("to", gap),))
        clause = replace(clause, complements=[inner])
    elif gap not in clause.phrases():
        clause = replace(clause, links=(Link("in", gap),))
    return fill(scene, asked._replace(asks="what", clause=clause), frame._replace(clause=clause), gap)


def _history(scene: Scene, asked: Interrogative, frame: Frame, subject: str) -> Question | None:
    """Where did Ola go first? Which rooms has she been in, and how many?"""
    clause, gap = frame.clause, asked.gap
    index, stops = position_of(clause), Stops(subject, repeats=True)
    if index == 0 and frame.kind in MOVING and clause.verb != "start":
        arrival = WhoDid(Event(subject, IN, actions=("go",)), "object", "first")
        if frame.kind == "enter" or _was_placed_later(scene, subject):
            return Nth(stops, 0)
        return Otherwise((arrival, Nth(stops, 0)))
    if index is not None and (index or clause.qualities or frame.kind in ("other", "make")):
        return Nth(stops, index)
    if (
        not (clause.past or clause.perfect)
        or "just" in clause.adverbs
        or clause.times
        or clause.modal
        or asked.rest
    ):
        return None
    if asked.asks == "how many":
        return NumberOf(Stops(subject))
    several = gap is not None and gap.plural
    return (
        Stops(subject) if several or (clause.perfect and clause.verb == "be" and not clause.passive) else None
    )


def _by_its_neighbour(scene: Scene, frame: Frame, subject: str, when: When) -> Question | None:
    """Where did Ola go from the den, or once she had the pen? Where did she come from, or stop on the way?"""
    clause = frame.clause
    origin, goal = clause.find("from"), clause.find("to")
    if "on the way" in clause.adverbs and goal is not None:
        return AdjacentStop(subject, name(scene, goal, "place"))
    previous = Nth(Stops(subject, repeats=True), -2)
    if clause.perfect and clause.verb == "be" and "just" in clause.adverbs:
        return previous
    if frame.kind not in MOVING:
        return None
    if origin is not None and origin.form != "question":
        return AdjacentStop(subject, name(scene, origin, "place"), "after")
    if any(link.preposition == "from" for link in clause.links):
        return previous if scene.sort(subject) == "person" else WhereIs(subject, "start")
    if not (
        isinstance(when, Around) and when.side == "after" and clause.verb in ("go", "head", "move", "walk")
    ):
        return None
    stops = tuple(one for one in entities(scene) if scene.sort(one) == "place")
    onward = Cases(
        WhereIs(subject, when, "place"), stops, tuple(AdjacentStop(subject, one, "after") for one in stops)
    )
    has_moved = when.event.subject == subject and "go" in when.event.actions
    return None if has_moved else onward


def _where_done(scene: Scene, frame: Frame, doer: str, level: Level) -> Question:
    """Where did Ola wait, eat or see Kit? Where she was then, which may not be where she is now."""
    verb = frame.clause.verb
    stay = WhoDid(Event(doer, IN, verb=verb, exact=True), "object")
    scene.discourse.consulted = True
    deeds = [fact for fact in scene.lately() if fact.relation.partition(" ")[0] == verb and not fact.negated]
    places = [Fill(Atom(*fact[:2], X)) for fact in deeds if fact[:2] == (doer, f"{verb} in")]
    then = [
        WhereIs(doer, Around(Event(fact.subject, fact.relation, fact.object), "after"), level)
        for fact in deeds[::-1]
        if fact.subject == doer
        and fact.object in (None, *resolve(scene, frame.theme), frame.theme and frame.theme.key)
    ]
    sighted = [
        WhoDid(Event(one, IN, agent=doer, actions=("be",)), "object") for one in resolve(scene, frame.theme)
    ]
    guess = Assuming(WhereIs(doer, level=level), f"{doer} has not moved since")
    return Otherwise(
        (*sighted, *places[-1:], stay, *then[:1], *[guess] * (frame.theme is None and not deeds))
    )


def _as_worded(scene: Scene, clause: Clause, subject: str) -> Question | None:
    """Where was Ola "after class" or "in the winter", if a sentence places her in those very words?"""
    spoken = [
        time.words
        for time in clause.times
        if time.month is not None or not (time.is_dated or time.order or time.lasts)
    ]
    spoken += [
        f"{link.preposition} {link.object.determiner} {link.object.text}"
        for link in clause.links
        if link.preposition in ("before", "after", "during", "at")
        and link.object
        and link.object.form == "noun"
        if link.object.noun != "place" and not link.object.owner and not scene.cast.alike(link.object.key)
    ]
    for words in spoken:
        sought = " ".join(words.lower().split()).removeprefix("in ").removeprefix("during ")
        for fact in reversed(scene.lately()):
            is_placed = fact[:2] == (subject, IN) and fact.object and not fact.negated
            if is_placed and sought in scene.story.sentences.get(fact.sentence, "").lower():
                scene.resolved |= {link.object: [] for link in clause.links if link.object is not None}
                return Assuming(WhoDid(Event(subject, IN, fact.object), "object"), f"it was there {words}")
    return None


def where_boarded(scene: Scene, subject: str, boards: bool) -> Question:
    """Where did Ola get on, or off?"""
    moves = [fact.object for fact in scene.lately() if fact[:2] == (subject, IN) and not fact.negated]
    vehicle = next((one for one in reversed(moves) if one and scene.cast[one].noun == "vehicle"), None)
    if vehicle is None:
        verbs = [
            fact.verb for fact in scene.lately() if fact.subject == subject and fact.verb.startswith("get")
        ]
        return WhoDid(
            Event(subject, IN, verb=verbs[0 if boards else -1] if verbs else "get", exact=True), "object"
        )
    after = moves[len(moves) - moves[::-1].index(vehicle) :]
    event = (
        Event(subject, IN, vehicle)
        if boards
        else Event(subject, IN, after[0])
        if after
        else Event(subject, WITH, vehicle)
    )
    return WhereIs(subject, Around(event, "after"), "place")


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
        does = frame.kind not in (*MOVING, *HANDLING, "have") and clause.past and when == "now"
        if does and frame.agent is not None:
            return _where_done(scene, frame, name(scene, frame.agent), level)
        if does and clause.passive and frame.kind not in ("be", "stay"):
            return WhereIs(thing, Around(Event(relation=clause.verb, object=thing), "after"), level)
        if clause.passive and not clause.past:
            usually = Fill(Atom(thing, f"be {clause.verb} in", X))
            return Otherwise((WhereIs(thing, when, level), usually))
        return WhereIs(thing, when, level)
    event, _ = event_of(scene, clause)
    if frame.kind == "put" and level == "any":
        return WhoDid(event, "object")
    if frame.kind in ("leave", "drop", "lose") and level == "any":
        left = WhereIs(thing, Around(event, "after"))
        return Otherwise((WhoDid(replace(event, relation=IN, actions=("put",)), "object"), left))
    then = WhereIs(
        thing, Around(event, "before" if frame.kind in ("take", "buy", "consume") else "after"), level
    )
    if frame.kind in ("buy", "sell", "consume") and frame.agent is not None:
        # A peach is eaten where the eater is, and not in the bag that it came out of.
        return Otherwise((replace(then, subject=name(scene, frame.agent), level="place"), then))
    if frame.kind != "take":
        return then
    # Whoever was found, or picked up, was seen somewhere or was joined there.
    sighted = WhoDid(
        Event(thing, IN, agent=event.agent, actions=("be",), verb=clause.verb, exact=True), "object"
    )
    joined = WhereIs(thing, Around(Event(event.agent, WITH, thing, actions=("go",)), "after"), level)
    return Otherwise((then, sighted, joined))


def _adjacent_stop(scene: Scene, asked: Interrogative, subject: str) -> Question | None:
    """Where was it before (or after) it was somewhere else?"""
    clause = asked.clause
    if (between := clause.find("between")) is not None and between.parts:
        return AdjacentStop(subject, name(scene, between.parts[0], "place"), "after")
    if (found := adjacent(clause)) is not None:
        other = name(scene, found[0], "place")
        if (day := day_from(scene, clause, Event(subject, IN, other), found[1])) is not None:
            nearest = Assuming(AdjacentStop(subject, other, found[1]), "the nearest stop was on that day")
            return Otherwise((WhereIs(subject, day), nearest))
        if scene.sort(other) == "person":
            meetings = [Around(Event(subject, relation, other), found[1]) for relation in (IN, WITH)]
            return Otherwise(tuple(WhereIs(subject, when) for when in meetings))
        return AdjacentStop(subject, other, found[1])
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
                day = day_from(scene, clause, Event(subject, IN, stop), inner.link)
                beside = AdjacentStop(subject, stop, side_of(inner.link))
                return Otherwise((WhereIs(subject, day), beside)) if day else beside
    return None

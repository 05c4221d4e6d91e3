"""The time that a question is about, and questions that ask for a time."""

from dataclasses import replace
from itertools import islice

from kg.compounds import Otherwise
from kg.errors import UnreadableQuestion
from kg.facts import IN, Fact
from kg.language.asking.event_patterns import HANDLING, MOVING, event_of, located
from kg.language.asking.referents import name
from kg.language.asking.triples import subject_term
from kg.language.context.clock import YEAR
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame, frame_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.grammar.time_words import DAY, merge
from kg.language.meaning.atoms import WHEN
from kg.language.meaning.measures import TIME
from kg.questions import Around, During, Event, Fill, HowLong, Question, When, WhenDid, WhoDid
from kg.rules import Atom, X

_UNITS = {"time": "time", "hour": "time", "day": "day", "month": "", "year": "", "date": "", "week": ""}
_STARTING, _ENDING = ("start", "begin"), ("end", "finish")
_MOST_RULES = 200
_REACH = 200
"""How many of the latest sentences, or facts, are looked through."""
_MEANWHILE = ("when", "while", "once", "as", "by the time")


def when_of(scene: Scene, clause: Clause, rest: list[Clause]) -> When:
    """The time that a question asks about."""
    others = [other for other in (*rest, *clause.complements) if other.verb]
    dated = tuple(time for time in clause.times if time.is_dated)
    if dated:
        scene.discourse.consulted = True
        words = merge(dated)
        if words.shift is not None and words.weekday is None and not words.edge:
            # "Ten minutes later" repeats the story's own words, and is not reckoned from its end.
            for fact in scene.lately():
                if fact.time.words.lower().endswith(words.words.lower()):
                    return During(fact.time.clock, fact.time.span)
        time, relative = scene.discourse.clock.locate(words)
        start, span = (
            time.clock,
            60.0 if words.edge == "after" and words.span else max(time.span, words.lasts),
        )
        told = [fact.time.clock for fact in scene.lately()]
        if (
            words.minute is not None
            and relative
            and told
            and start > max(told) >= start - DAY >= min(told) - span
        ):
            # A story that has reached the night is asked about the morning before it, not the one after.
            start -= DAY * (scene.discourse.clock.day_of(start) > max(told) - 1)
        if words.month is not None and words.year is None and told and start > max(told):
            # A story that has reached January is asked about the October before it.
            start -= YEAR * (min(told) - span < start - YEAR)
        if words.weekday is not None and not any(start <= one < start + DAY for one in told):
            # "The next day" after a Sunday is the Monday of the week after.
            start += 7 * DAY * any(start + 7 * DAY <= one < start + 8 * DAY for one in told)
        return During(start, span)
    for other in others:
        if other.link in ("before", "after", "until", *_MEANWHILE):
            if other.link in ("when", "while") and (moment := _told_with(scene, other)) is not None:
                return moment
            event, kind = event_of(scene, other)[0], frame_of(other, scene.lexicon).kind
            if other.link in ("before", "after") and (day := day_from(scene, clause, event, other.link)):
                return day
            if "there" in other.adverbs and (kind in MOVING or other.verb == "get"):
                event = Event(event.subject, actions=event.actions)
            departs = "already" in clause.adverbs or (
                other.link == "when" and (other.verb == "find" or (kind == "leave" and not other.links))
            )
            return Around(event, "before" if other.link in ("before", "until") or departs else "after")
    return "start" if clause.has_order("start", "first") else "now"


def _told_with(scene: Scene, other: Clause) -> Around | None:
    """ "When the bell rang" places nothing itself, so it is the time of the sentence that tells of it."""
    if other.subject is None or frame_of(other, scene.lexicon).kind in (
        *MOVING,
        *HANDLING,
        "be",
        "stay",
        "have",
    ):
        return None
    placings = {
        fact.sentence: fact for fact in scene.lately()[-_REACH:] if fact.relation == IN and not fact.negated
    }
    for number, fact in reversed(placings.items()):
        clauses = scene.discourse.analyser.statement(scene.story.sentences.get(number, "")).clauses
        if any(
            one.verb == other.verb and one.subject and one.subject.key == other.subject.key for one in clauses
        ):
            return Around(Event(fact.subject, IN, fact.object, actions=(fact.action,)), "after")
    return None


def day_from(scene: Scene, clause: Clause, event: Event, side: str) -> During | None:
    """The day meant by "two days before" an arrival, if the clause says that and the arrival is dated."""
    length = next((time.lasts for time in clause.times if time.lasts >= DAY), 0.0)
    for fact in reversed(scene.lately() if length else ()):
        if fact[:3] == (event.subject, IN, event.object) and fact.time.span and not fact.negated:
            start = scene.discourse.clock.day_of(fact.time.clock)
            return During(start + (length if side == "after" else -length), DAY)
    return None


def timing(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """When did it happen? On which day? For how long?"""
    clause = frame.clause
    if asked.asks == "how long" and frame.kind in ("be", "stay") and (place := located(frame)) is not None:
        return HowLong(name(scene, clause.subject, "person"), name(scene, place, "place"))
    if asked.asks == "how long" and frame.kind == "have" and frame.theme is not None:
        return HowLong(name(scene, frame.theme), name(scene, frame.agent, "person"))
    if clause.subject is gap and clause.verb in ("be", "happen") and not (clause.links or clause.qualities):
        when = when_of(scene, clause, [])
        return WhoDid(Event(relation=TIME), "subject", "all", when) if isinstance(when, During) else None
    if asked.asks != "when" and not (gap.key in _UNITS and asked.asks in ("what", "which")):
        return None
    if clause.subject is gap:
        raise UnreadableQuestion("the question does not say what it asks the time of")
    links = tuple(link for link in clause.links if link.object is not gap)
    timeless = replace(clause, links=links, objects=tuple(one for one in clause.objects if one is not gap))
    verb = f"be {clause.verb}" if clause.passive else clause.verb
    if not (clause.past or clause.perfect) and any(
        fact.relation == f"{verb} {WHEN}" for fact in _said(scene)
    ):
        return Fill(Atom(subject_term(scene, clause)[0], f"{verb} {WHEN}", X))
    if clause.verb in (*_ENDING, *_STARTING) and not _tells_of(
        scene, _ENDING if clause.verb in _ENDING else _STARTING
    ):
        raise UnreadableQuestion(f"the story gives no time for '{clause.verb}'")
    event, _ = event_of(scene, timeless)
    events = [event]
    if frame.kind in MOVING and frame.kind != "leave":
        events.append(replace(event, actions=("be", "send", "put", "give")))
    if frame.kind in ("be", "stay") and event.object is None:
        events.append(Event(event.subject))
    scene.discourse.consulted = True
    midnight, monday = scene.discourse.clock.landmarks()
    return Otherwise(tuple(WhenDid(one, _UNITS.get(gap.key, ""), midnight, monday) for one in events))


def _tells_of(scene: Scene, verbs: tuple[str, ...]) -> bool:
    """Whether a start or an end can be told apart from the other: the story speaks of it, or of neither."""
    texts = islice(reversed(scene.story.sentences.values()), _REACH)
    told = {word.verb for text in texts for word in scene.discourse.analyser.statement(text).words}
    return not told.isdisjoint(verbs) or told.isdisjoint((*_ENDING, *_STARTING))


def _said(scene: Scene) -> list[Fact | Atom]:
    return [*scene.lately(), *(rule.head for rule in scene.story.rules[-_MOST_RULES:])]

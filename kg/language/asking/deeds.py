"""Who did it? What did they give, and to whom?"""

from dataclasses import replace

from kg.compounds import Adjacent, Among, Assuming, Nth, NumberOf, Otherwise, Reckoning, Which
from kg.facts import IN
from kg.language.asking.event_patterns import HANDLING, MOVING, event_of
from kg.language.asking.order_words import adjacent, position_of
from kg.language.asking.referents import MOST_CANDIDATES, entities, is_vague_noun, name
from kg.language.asking.times import when_of
from kg.language.asking.triples import fill
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TAKEN_TO, Frame
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Phrase
from kg.questions import AdjacentHolder, Around, Contents, During, Event, IsIn, Question, Role, WhoDid, WhoHas


def deed(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Who gave it to Kit? What did Ola put in the box?"""
    clause = frame.clause
    if frame.kind not in (*MOVING, *HANDLING) and not (frame.kind == "stay" and clause.subject is gap):
        return None
    if not (clause.past or clause.perfect) and frame.kind in ("consume", "enter", "follow", "stay"):
        return None
    if clause.verb == "leave" and clause.passive and not (clause.past or clause.perfect or clause.links):
        return None
    becomes = clause.verb == "get" and not (frame.objects or clause.links or clause.particles)
    if becomes or "about" in clause.particles or asked.asks not in ("who", "what", "which", "how many"):
        return None
    event, role = event_of(scene, clause, gap)
    if role is None:
        return None
    if (holder := _holder(scene, frame, event, role)) is not None:
        return holder
    when = when_of(scene, clause, [])
    question = WhoDid(event, role, during=when if isinstance(when, During) else None)
    if frame.kind == "stay":
        return replace(question, event=replace(event, verb=clause.verb, exact=True), pick="all")
    if asked.asks == "how many" and len(doers := _doers(scene, frame, event)) > 1:
        return Reckoning("sum", tuple(_count(scene, replace(question, event=one), gap) for one in doers))
    if asked.asks == "how many":
        return Otherwise((_count(scene, question, gap), *map(NumberOf, _by_other_means(question))))
    if (found := adjacent(clause)) is not None and scene.sort(other := name(scene, found[0])) == (
        "thing" if asked.asks == "what" and role == "subject" else "person"
    ):
        return Adjacent(replace(question, pick="all"), other, found[1])
    if frame.theme is not None and (exact := _so_many(scene, question, frame.theme.number)):
        return exact
    index = 0 if clause.has_order("start") else position_of(clause)
    if index is not None and index >= 0:
        return Nth(replace(question, pick="all"), index) if index else replace(question, pick="first")
    is_unqualified = len(clause.links) == len(frame.links("from")) and not (
        clause.adverbs or clause.particles
    )
    gets = clause.verb in ("get", "receive", "borrow") and is_unqualified
    if gap.plural or (
        role == "subject" and (frame.kind in ("buy", "put") or clause.perfect or gets) and index is None
    ):
        question = replace(question, pick="all")
    looser = [*_by_other_means(question), *_at_that_place(scene, question)]
    if frame.kind != "give" and clause.verb != "receive" and (told := fill(scene, asked, frame, gap)):
        looser.append(told)
    return Otherwise((question, *looser)) if looser else question


def _doers(scene: Scene, frame: Frame, event: Event) -> list[Event]:
    """The event once for each of those in "did Ola and Kit buy"."""
    people = scene.resolved.get(frame.agent, []) if frame.agent is not None else []
    roles = [role for role in ("agent", "object", "source") if people and getattr(event, role) == people[0]]
    return [replace(event, **dict.fromkeys(roles, person)) for person in people] if roles else []  # type: ignore[arg-type]


def _so_many(scene: Scene, question: WhoDid, number: int | None) -> Question | None:
    """Who caught seven fish? Where several people did so, each one's are counted."""
    event, role = question.event, question.role
    if number is None or role == "subject" or event.subject is None:
        return None
    told = (getattr(fact, role) for fact in scene.lately() if fact.subject == event.subject and fact.amount)
    people = tuple(dict.fromkeys(one for one in told if one and scene.sort(one) == "person"))
    counts = [WhoDid(replace(event, **{role: one}), "subject", "count", question.during) for one in people]
    parts = tuple(Reckoning("equals", (count,), number) for count in counts)
    return (
        Otherwise((Which(people, parts), Assuming(question, "the number is loosely meant")))
        if parts
        else None
    )


def _holder(scene: Scene, frame: Frame, event: Event, role: Role) -> Question | None:
    """The question as one about who had the thing, where that is how the story tells it."""
    thing, world = event.subject, scene.discourse.digest
    undecided = world.undecided.get(thing or "")
    if role == "agent" and undecided is not None and undecided.verb == frame.clause.verb:
        return WhoHas(str(thing))
    if thing is None or frame.kind not in ("take", "carry") or role not in ("agent", "object"):
        return None
    found = adjacent(frame.clause) if frame.clause.verb in ("get", "take", "receive") else None
    if found is not None and scene.sort(other := name(scene, found[0])) == "person":
        return AdjacentHolder(thing, other, found[1])
    if frame.kind == "take" and any(fact.subject == thing and fact.options for fact in scene.lately()):
        return WhoHas(thing)
    if role != "agent":
        return None
    if event.object is None or scene.sort(event.object) == "person":
        return None
    if all(fact[:2] != (thing, event.relation) for fact in scene.lately()) and (
        world.container(thing) in world.placings
    ):
        arrival = Event(relation=IN, object=event.object, actions=("go", "send", "put"))
        people = tuple(one for one in entities(scene) if scene.sort(one) == "person")
        carrier = Among(WhoHas(thing, Around(arrival, "after")), people)
        left = WhoDid(replace(event, relation=IN, actions=("put", "give", "send")), role)
        return Otherwise((left, carrier))
    return None


def _count(scene: Scene, question: WhoDid, gap: Phrase) -> Question:
    """How many did Ola give away? How many people went there? How many coins went into the jar?"""
    event, alike = question.event, scene.cast.alike(gap.key) if gap.words else []
    stocks = [entity.name for entity in alike if entity.counted]
    if question.role != "subject" or (event.actions == ("go",) and not stocks):
        return NumberOf(replace(question, pick="all"))
    if gap.words and not (stocks or is_vague_noun(scene, gap.key)):
        stocks = resolve(scene, Phrase("noun", gap.words, "the", plural=True))
    stock = stocks[0] if len(stocks) == 1 and stocks[0] in scene.cast else event.subject
    actions = ("put", "send") if event.actions == ("go",) else event.actions
    return replace(question, event=replace(event, subject=stock, actions=actions), pick="count")


def _at_that_place(scene: Scene, question: WhoDid) -> list[Question]:
    """A story seldom says what a thing is taken from, or left in: that is where it was at the time."""
    event, role = question.event, question.role
    is_taken = "take" in event.actions and "put" not in event.actions
    place = event.source if is_taken else event.object if "put" in event.actions else None
    if (
        place is None
        or scene.sort(place) == "person"
        or role not in ("subject", "agent", "object")
        or event.exact
    ):
        return []
    if role == "agent" and any(
        fact[:3] == (event.subject, IN, place) and fact.action == "send" and not fact.agent
        for fact in scene.lately()
    ):
        # The story tells of that very event, and does not say who did it.
        return []
    anywhere = replace(event, source=None) if is_taken else replace(event, object=None, relation=None)
    told = {
        str(getattr(fact, role)): Event(fact.subject, agent=fact.agent, actions=(fact.action,))
        for fact in scene.lately()
        if fact.action in event.actions and getattr(fact, role) and fact.amount is None and not fact.negated
        if all(getattr(anywhere, one) in (None, getattr(fact, one)) for one in ("subject", "object", "agent"))
    }
    there = [
        IsIn(str(one.subject), place, Around(one, "before" if is_taken else "after")) for one in told.values()
    ]
    return [Among(Which(tuple(told), tuple(there)), tuple(told))] if 0 < len(told) <= MOST_CANDIDATES else []


def _by_other_means(question: WhoDid) -> list[Question]:
    """An errand may be told only by what somebody had on arriving, and a gift by who had the thing next."""
    event, role = question.event, question.role
    if event.relation == TAKEN_TO and role == "subject" and event.agent and event.object:
        arrival = Around(Event(event.agent, IN, event.object, actions=("go",)), "after")
        return [Assuming(Contents(event.agent, arrival), "they brought all that they had on arriving")]
    if event.actions == ("take",) and role == "agent" and event.subject and event.source and not event.exact:
        return [Assuming(AdjacentHolder(event.subject, event.source, "after"), "whoever had it next took it")]
    if "give" not in event.actions or event.subject is None or question.during or event.exact:
        return []
    giver = event.agent or event.source
    if role == "agent" and event.object is not None:
        return [Assuming(AdjacentHolder(event.subject, event.object), "whoever had it before handed it over")]
    if role == "object" and giver is not None:
        return [Assuming(AdjacentHolder(event.subject, giver, "after"), "whoever had it next was given it")]
    return []

"""Yes/no questions."""

from dataclasses import replace

from kg.compounds import (
    AllOf,
    Among,
    Assuming,
    Exists,
    Opposite,
    Otherwise,
    Partly,
    Precedes,
    Reckoning,
    Surely,
    Which,
)
from kg.facts import IN, Sort
from kg.language.asking.denials import signs_against
from kg.language.asking.event_patterns import HANDLING, MOVING, event_of, is_plain, located
from kg.language.asking.layouts import lies
from kg.language.asking.order_words import adjacent, side_of
from kg.language.asking.owning import havers, ownership
from kg.language.asking.rankings import outranks
from kg.language.asking.referents import MOST_CANDIDATES, candidates, heap_of, name, names, traveller_to
from kg.language.asking.times import when_of
from kg.language.asking.triples import holds, is_about_kind, is_ruled
from kg.language.asking.where import where_boarded
from kg.language.context.reference import owners_of, there
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TAKEN_TO, TOWARD, Frame, frame_of, has_members, is_abstract
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.meaning.comparatives import fitting_in
from kg.questions import (
    AdjacentStop,
    Around,
    Compare,
    Contents,
    During,
    Event,
    Happened,
    Holders,
    IsIn,
    Kinship,
    Owners,
    Question,
    Sometime,
    Stops,
    Together,
    Visited,
    When,
    WhoDid,
    WhoHas,
    WhoOwns,
)

_POSSIBLE = ("could", "might", "can", "may")
_ALL_AROUND = (
    "house",
    "home",
    "building",
    "flat",
    "apartment",
    "upstairs",
    "downstairs",
    "indoors",
    "outdoors",
)


def whether(scene: Scene, asked: Interrogative, frame: Frame) -> Question:
    """What a question with no question word asks."""
    clause = frame.clause
    if (found := outranks(scene, asked) or lies(scene, frame)) is not None:
        return found
    if (fit := fitting_in(clause)) is not None:
        return _fits(name(scene, fit[0]), name(scene, fit[1]))
    if clause.negated or is_about_kind(scene, clause):
        return holds(scene, clause)
    if is_ruled(scene, clause):
        has = frame.kind == "have" and (held := _has(scene, asked, frame))
        return Otherwise((holds(scene, clause), held)) if has and held else holds(scene, clause)
    found = _particular(scene, asked, frame)
    if found is not None and clause.modal == "must":
        return Surely(found)
    question = found or holds(scene, clause)
    if (clause.past or clause.perfect) and (clause.verb != "be" or clause.perfect) and not asked.rest:
        return Otherwise((question, *signs_against(scene, frame)))
    return question


def _fits(outer: str, inner: str) -> Question:
    """By size or, failing that, by the one dimension that the story compares."""
    ways = [Compare(outer, f"{adjective} than", inner) for adjective in ("longer", "wider", "taller")]
    guesses = [Assuming(way, "the other dimensions make no difference") for way in ways]
    return Otherwise((Compare(outer, "bigger than", inner), *guesses))


def what_fits(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Which case fits in the locker? Whatever that is bigger than."""
    fit = fitting_in(frame.clause)
    if fit is None or fit[1] is not gap:
        return None
    outer = name(scene, fit[0])
    others = tuple(one for one in candidates(scene, gap) if one != outer)
    return Among(Which(others, tuple(_fits(outer, one) for one in others)), others)


def _in_at(subject: str, container: str, when: When, could: bool = False, sort: Sort = "place") -> Question:
    """Whoever was somewhere for a part of Monday was there on Monday."""
    question = IsIn(subject, container, when, could, sort)
    if isinstance(when, During) and when.span:
        return Otherwise((Sometime(subject, container, when), question))
    return question


def _left(event: Event) -> Question:
    """Whoever was there, and is not now, has left."""
    subject, place = str(event.subject), str(event.source)
    gone = AllOf((Visited(subject, place), Opposite(IsIn(subject, place))))
    moved_on = Exists(AdjacentStop(subject, place, "after"))
    return Otherwise((Happened(event), moved_on, Assuming(gone, "nobody left and came back untold")))


def _ordered(scene: Scene, asked: Interrogative, event: Event) -> Question | None:
    """Did it happen before, or after, something else?"""
    clause = asked.clause
    for other in [*asked.rest, *clause.complements]:
        if other.link in ("before", "after") and other.verb:
            second, _ = event_of(scene, other)
            if other.verb == "do" and not other.objects:
                second = _done_by(scene, event, name(scene, other.subject, "person"))
            return Happened(event, second) if other.link == "before" else Happened(second, event)
    if (found := adjacent(clause)) is None or is_abstract(found[0]):
        return None
    second = _done_by(scene, event, name(scene, found[0]))
    return Happened(event, second) if found[1] == "before" else Happened(second, event)


def _done_by(scene: Scene, event: Event, sibling: str) -> Event:
    """The other event in "Did Ola take the cup before Kit?" and in "... before the pen?"."""
    if scene.sort(sibling) == "person":
        return replace(event, agent=sibling) if event.agent else replace(event, subject=sibling)
    return replace(event, subject=sibling) if event.actions else replace(event, object=sibling)


def _particular(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    clause, kind, theme = frame.clause, frame.kind, frame.theme
    if kind in ("be", "stay") or (kind == "put" and (theme is None or not clause.past)):
        return _state(scene, asked, frame)
    if clause.passive and frame.agent is None and kind == "have" and located(frame) is not None:
        is_in = IsIn(name(scene, theme), name(scene, located(frame), "place", "container"))
        return Otherwise((holds(scene, clause), is_in))
    if kind in ("have", "contain") or (
        (kind == "carry" and not frame.links(*TOWARD) and not clause.past)
        or (clause.progressive and kind == "carry")
    ):
        return _has(scene, asked, frame)
    if kind in ("own", "belong"):
        owner, thing = (clause.find("to"), frame.agent) if kind == "belong" else (frame.agent, theme)
        person = name(scene, owner, "person")
        if scene.story.rules and name(scene, thing) not in scene.cast:
            return None
        if "ever" in clause.adverbs or (clause.perfect and not clause.past):
            return Exists(Among(Owners(name(scene, thing)), (person,)))
        when, things = when_of(scene, clause, asked.rest), [name(scene, thing)]
        if thing is not None and thing.determiner in ("a", "an") and len(thing.words) == 1:
            scene.discourse.consulted = True
            things = [one.name for one in scene.cast.alike(thing.key)][:MOST_CANDIDATES] or things
        owns = [ownership(scene, WhoOwns(one, when, person)) for one in things]
        return owns[0] if len(owns) == 1 else Opposite(AllOf(tuple(map(Opposite, owns))))
    if not (clause.past or clause.perfect) or (theme is not None and is_abstract(theme)):
        return None
    place = theme if kind == "enter" or (clause.verb == "see" and theme and theme.noun == "place") else None
    boards = clause.verb == "get" and clause.particles[:1] in (("on",), ("off",), ("in",), ("out",))
    if boards and theme is None and (halt := clause.find("at")) is not None:
        asked_where = where_boarded(scene, name(scene, clause.subject), clause.particles[0] in ("on", "in"))
        return Exists(Among(asked_where, (name(scene, halt, "place"),)))
    if theme is None and (kind in MOVING or clause.verb in ("pass", "get", "return")):
        place = located(frame) or clause.find("through", "via")
    if place is not None:
        visitor, stop = name(scene, clause.subject), name(scene, place, "place")
        if (origin := clause.find("from")) is not None and scene.sort(stop) == "place" and not clause.times:
            start = name(scene, origin, "place")
            if {"straight", "directly"} & {*clause.adverbs}:
                return Exists(Among(AdjacentStop(visitor, start, "after"), (stop,)))
            return Precedes(Stops(visitor, repeats=True), start, stop)
        if scene.sort(stop) != "person" and (
            scene.sort(stop) == "place" or scene.sort(visitor) == "person" or kind != "go"
        ):
            return _visited(scene, asked, visitor, stop)
    vague = (
        kind == "put"
        and not clause.links
        and clause.particles[:1] not in ((), ("down",), ("back",), ("away",))
    )
    if vague or (theme is None and kind not in MOVING and not is_plain(frame)):
        return None
    event, _ = event_of(scene, clause)
    if (ordered := _ordered(scene, asked, event)) is not None:
        return ordered
    when = when_of(scene, clause, [])
    during = when if isinstance(when, During) else None
    if kind not in (*MOVING, *HANDLING):
        return Happened(event, during=during) if during else None
    if theme is not None and theme.number and theme.number > 1 and not theme.determiner:
        return Reckoning("equals", (WhoDid(event, "subject", "count", during),), theme.number)
    if kind == "leave" and event.source is not None and during is None:
        return _left(event)
    if (
        kind in MOVING
        and event.object is event.source is None
        and any((clause.objects, clause.links, clause.complements))
    ):
        return None
    happened = Happened(replace(event, exact=event.exact or clause.verb == "steal"), during=during)
    if event.relation == TAKEN_TO and event.agent and event.subject and event.object:
        arrival = Around(Event(event.agent, IN, event.object, actions=("go",)), "after")
        return Otherwise((happened, IsIn(event.subject, event.agent, arrival, sort="person")))
    return happened if during or kind == "give" else Otherwise((happened, holds(scene, clause)))


def _visited(scene: Scene, asked: Interrogative, visitor: str, place: str) -> Question:
    clause = asked.clause
    found = adjacent(clause)
    for other in [*asked.rest, *clause.complements]:
        frame = frame_of(other, scene.lexicon)
        if other.link in ("before", "after") and other.verb:
            scene.clause = other
            stop = (
                frame.theme if frame.kind == "enter" else None if frame.kind in HANDLING else located(frame)
            )
            if stop is not None and (
                other.subject is clause.subject or visitor in names(scene, other.subject)
            ):
                found = stop, side_of(other.link)
            else:
                first, second = Event(visitor, IN, place), event_of(scene, other)[0]
                return Happened(first, second) if other.link == "before" else Happened(second, first)
    if found is not None:
        stop_name = name(scene, found[0], "place")
        if scene.sort(stop_name) == "person":
            both = Event(visitor, IN, place), Event(stop_name, IN, place)
            return Happened(*both) if found[1] == "before" else Happened(*both[::-1])
        return (
            Visited(visitor, place, stop_name) if found[1] == "before" else Visited(visitor, stop_name, place)
        )
    when = when_of(scene, clause, asked.rest)
    denied = (
        any(
            fact.negated and fact[::2][:2] == (visitor, place) and fact.action != "be"
            for fact in scene.lately()
        )
        if when != "now"
        else False
    )
    return Visited(visitor, place) if when == "now" or denied else _in_at(visitor, place, when)


def _state(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    clause = frame.clause
    if clause.objects and (found := _identity(scene, clause, clause.objects[0])) is not None:
        return found
    for quality in clause.qualities:
        if quality.adjective == "married" and quality.object is not None:
            return Kinship(name(scene, clause.subject), name(scene, quality.object), "spouse")
    group = clause.find("in", "on")
    if (
        clause.objects
        or clause.qualities
        or clause.verb in ("live", "work")
        or (group and has_members(group))
    ):
        return None
    subjects = names(scene, clause.subject)
    if (found := _visit_order(scene, clause, subjects[0])) is not None:
        return found
    place = located(frame) or clause.find("in")
    same = place is not None and any(word.key == "same" for word in place.words)
    company = clause.find("with", "as", "along with")
    if same or "together" in clause.adverbs or (place is None and company is not None):
        other = name(scene, company) if company is not None else subjects[-1]
        when = when_of(scene, clause, asked.rest)
        held = scene.sort(subjects[0]) == "thing" and scene.sort(other) == "person" and not same
        return IsIn(subjects[0], other, when) if held else Together(subjects[0], other, when)
    container = (
        name(scene, place, "place", "container")
        if place is not None
        else there(scene, subjects)
        if "there" in clause.adverbs
        else None
    )
    if container is None:
        return None
    sequence = adjacent(clause) or any(
        other.link in ("before", "after") for other in [*asked.rest, *clause.complements]
    )
    was_once = clause.past and clause.has_order("earlier") and not any(time.is_dated for time in clause.times)
    if clause.perfect or "ever" in clause.adverbs or sequence or was_once:
        return _visited(scene, asked, subjects[0], container)
    when = when_of(scene, clause, asked.rest)
    if (heap := heap_of(scene, clause.subject)) is not None:
        there_are = Reckoning("at least", (Contents(container, when, count=True, kind=subjects[0]),), 1)
        return there_are if heap == container else Otherwise((IsIn(heap, container, when), there_are))
    denied = clause.past and any(
        fact.negated and fact[:4] == (subjects[0], IN, container, "be") for fact in scene.lately()
    )
    if (
        clause.past
        and when == "now"
        and not (clause.times or clause.modal or denied or "still" in clause.adverbs)
    ):
        if clause.verb not in ("stay", "remain"):
            return Visited(subjects[0], container)
        stayed = Happened(Event(subjects[0], IN, container, verb=clause.verb, exact=True))
        return Otherwise((stayed, IsIn(subjects[0], container)))
    sort: Sort = (
        "thing"
        if place is not None and place.noun in ("container", "furniture", "vehicle", "thing")
        else "place"
    )
    question = _in_at(subjects[0], container, when, clause.modal in _POSSIBLE, sort)
    if container not in scene.cast and _may_surround(scene, container, subjects[0]):
        # A kitchen is no sign of not being in the house, nor Lyon of not being in France.
        return Visited(subjects[0], container)

    hidden = clause.find("under", "behind") is not None
    if hidden or not scene.discourse.plain:
        told = scene.discourse.habits.hidden.get((subjects[0], container))
        if scene.discourse.world.container(subjects[0]) == container and not (told and clause.find(told)):
            return Opposite(question) if told else Partly(question, "under or behind") if hidden else question
    return question


def _may_surround(scene: Scene, container: str, subject: str) -> bool:
    """Whether it is a house or a region, and the subject's place could be a part of it."""
    classes, last = scene.lexicon.classes, scene.discourse.world.container(subject) or ""
    if container in _ALL_AROUND:
        return container not in ("home", "house") or last not in classes["region away from home"]
    if container.lower() in classes["region country"]:
        return last.lower() not in classes["region country"]
    return container.lower() in classes["region wider"] and last.lower() != container.lower()


def _visit_order(scene: Scene, clause: Clause, place: str) -> Question | None:
    """Was the mill before the dock, on the one journey that the story tells?"""
    found = adjacent(clause) if len(clause.links) == 1 and scene.sort(place) == "place" else None
    traveller = found and traveller_to(scene, place)
    if found is None or not traveller:
        return None
    pair = (place, name(scene, found[0], "place"))
    return Precedes(Stops(traveller, repeats=True), *(pair if found[1] == "before" else pair[::-1]))


def _identity(scene: Scene, clause: Clause, other: Phrase) -> Question | None:
    """Is Una Ivo's daughter? Is the pen Ola's?"""
    subject = clause.subject
    if subject is not None and subject.kin and other.form == "name":
        subject, other = other, subject
    if other.kin:
        people = names(scene, subject, "person")
        relatives = owners_of(scene, other) or people[1:]
        return Kinship(people[0], relatives[0], other.kin) if relatives else None
    if other.owner is not None and not other.words:
        return WhoOwns(name(scene, subject), owner=name(scene, other.owner, "person"))
    return None


def _has(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    clause, theme = frame.clause, frame.theme
    if theme is None or is_abstract(theme):
        return None
    holder = name(scene, frame.agent, "person")
    thing = name(scene, theme, want="movable")
    if theme.determiner in ("a", "an", "any", "") and theme.form == "noun" and theme.owner is None:
        scene.discourse.consulted = True
        alike = [
            entity.name
            for entity in scene.cast.alike(theme.key)
            if scene.discourse.world.holder(entity.name) == holder
            and scene.cast[thing].words - {holder.lower()} <= entity.words
        ]
        if not alike and (scene.story.rules or thing not in scene.cast):
            return holds(scene, clause)
        thing = next(iter(alike), thing)
    others = [(one.subject, one.link) for one in asked.rest if one.verb in ("do", "have") and one.subject]
    for phrase, side in filter(None, (adjacent(clause), *others)):
        if side in ("before", "after") and scene.sort(other := name(scene, phrase, "person")) == "person":
            pair = (holder, other) if side == "before" else (other, holder)
            return Precedes(Holders(thing, repeats=True), *pair)
    when = when_of(scene, clause, asked.rest)
    if when == "now" and not clause.past and (anyone := havers(scene, frame.theme)) is not None:
        return Otherwise((Exists(Among(anyone, (holder,))), _in_at(thing, holder, when, False, "person")))
    question = _in_at(thing, holder, when, clause.modal in _POSSIBLE, "person")
    if clause.verb == "wear" and (last := scene.discourse.world.last(thing)) is not None and when == "now":
        if last.verb in ("take off", "remove"):
            return Opposite(Happened(Event(thing, IN, verb=last.verb, exact=True)))
        if last.object == holder and last.verb not in ("wear", "put on", "put", "don", "slip on", "pull on"):
            return Assuming(question, "whoever has it is wearing it")
    once = Exists(Among(Holders(thing), (holder,)))
    if (clause.perfect and clause.verb != "get") or "ever" in clause.adverbs:
        return Otherwise((once, Visited(thing, holder)))
    if clause.past and not (clause.times or clause.adverbs or asked.rest or clause.verb == "keep"):
        return Otherwise((Assuming(once, "the question is about any time"), question))
    if clause.verb in ("have", "keep") and when == "now" and not (clause.links or clause.modal):
        # What lies in Ola's shed, or is her pet, is something that she has.
        kept = Exists(Among(WhoHas(thing), (holder,)))
        owned = Assuming(WhoOwns(thing, owner=holder), "whoever owns it has it")
        is_free = scene.sort(thing) == "person" and all(
            fact.action in ("be", "go") for fact in scene.lately() if fact.subject == thing
        )
        return Otherwise((kept, owned, question) if is_free else (kept, question, owned))
    return question

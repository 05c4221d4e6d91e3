"""Questions about having and containing: who has it, whose is it, what is in it."""

from dataclasses import replace

from kg.compounds import (
    Adjacent,
    Among,
    Assuming,
    Cases,
    Exists,
    Merged,
    Nth,
    NumberOf,
    Otherwise,
    Reckoning,
    Tally,
    Which,
)
from kg.facts import IN
from kg.language.asking.contents import contents, when_there
from kg.language.asking.event_patterns import MOVING, located
from kg.language.asking.order_words import adjacent, position_of, side_of
from kg.language.asking.owning import havers, ownership
from kg.language.asking.referents import (
    MOST_CANDIDATES,
    heap_of,
    is_vague_noun,
    name,
    names,
    of_its_kind,
    traveller_to,
)
from kg.language.asking.times import when_of
from kg.language.asking.triples import subject_term
from kg.language.asking.where import where
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TOWARD, Frame, is_abstract
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import BEINGS, Phrase, TimeWords
from kg.questions import (
    AdjacentHolder,
    AdjacentStop,
    Belongings,
    Company,
    Contents,
    Event,
    Fill,
    Holders,
    IsIn,
    Owners,
    Question,
    Stops,
    WhereIs,
    WhoDid,
    WhoHas,
    WhoOwns,
)
from kg.rules import Atom, X

_SETTING_OUT = ("start", "begin", "arrive", "leave", "set")


def holding(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Who has it? Whose is it? What is Ola carrying? How many has she?"""
    clause, kind, theme = frame.clause, frame.kind, frame.theme
    goes = frame.kind in MOVING and (clause.find("with") is gap or clause.verb in ("end", "wind"))
    equipped = clause.find("with") is not None and (asked.asks != "who" or clause.subject is gap)
    if equipped and (goes or clause.verb in (*_SETTING_OUT, "end", "finish")) and not frame.links(*TOWARD):
        kind, theme = "have", clause.find("with")
        is_outset = clause.verb in _SETTING_OUT or clause.particles[:1] in (
            ("on",),
            ("in",),
            ("out",),
            ("off",),
        )
        if is_outset and (clause.verb != "leave" or clause.objects):
            clause = replace(clause, times=(TimeWords("", "start"),), links=())
        scene.resolved |= {other: [] for other in clause.objects if other is not gap}
    if kind == "carry" and not frame.links(*TOWARD) and clause.verb != "bring":
        kind = "have"
    if asked.asks == "whose" and not gap.kin:
        owned = (
            clause.subject
            if clause.subject is not gap and clause.verb == "be" and not gap.words
            else Phrase("noun", gap.words, "the", plural=gap.plural)
        )
        return ownership(scene, WhoOwns(name(scene, owned), when_of(scene, clause, asked.rest)))
    if kind in ("own", "belong"):
        owner, owned = (clause.find("to"), frame.agent) if kind == "belong" else (frame.agent, theme)
        if owner is not gap:
            person = name(scene, owner, "person")
            if asked.asks == "how many":
                return contents(scene, asked, clause, gap, person)
            world = scene.discourse.world
            held = tuple(
                one
                for one in list(world.contents.get(person, ()))[:MOST_CANDIDATES]
                if one not in world.owners
                and world.placings[one][0].action == "be"
                and scene.sort(one) == "thing"
            )
            if held and person in world.owners.values():
                both = Merged((Among(Contents(person), held), Belongings(person)))
                return Assuming(both, f"what {person} had to begin with is theirs")
            return Belongings(person)
        if (found := adjacent(clause)) is not None:
            thing, other = name(scene, owned), name(scene, found[0], "person")
            neighbour = Assuming(Adjacent(Owners(thing), other, found[1]), "nobody owned it in between")
            return Otherwise((AdjacentHolder(thing, other, found[1]), neighbour))
        index = -2 if clause.has_order("earlier") else position_of(clause)
        owners = Owners(name(scene, owned))
        index = 0 if clause.has_order("start") else index
        if asked.asks == "how many" or index is not None:
            return NumberOf(owners) if index is None else Nth(owners, index)
        return ownership(scene, WhoOwns(name(scene, owned), when_of(scene, clause, asked.rest)))
    if kind not in ("have", "contain") or theme is None or is_abstract(theme):
        return None
    if located(frame) is gap:
        thing = name(scene, theme, want="movable")
        heap = heap_of(scene, theme)
        return WhoDid(Event(thing, IN, heap), "object") if heap else WhereIs(thing, level="container")
    if frame.agent is gap:
        thing = name(scene, theme, want="movable")
        if thing not in scene.cast and theme.determiner != "the":
            return None
        if (
            not clause.past
            and (anyone := havers(scene, theme)) is not None
            and "have" not in scene.cast.ruled
        ):
            return NumberOf(anyone) if asked.asks == "how many" else anyone
        question = _holder(scene, asked._replace(clause=clause), gap, thing)
        if theme.determiner in ("a", "an", "") and theme.form == "noun" and not theme.owner:
            scene.discourse.consulted = True
            if "have" in scene.cast.ruled:
                return Otherwise((Fill(Atom(X, "have", theme.key)), question))
        return question
    if theme is not gap or clause.subject is None or subject_term(scene, clause)[1] or clause.find("for"):
        return None
    holder = name(scene, frame.agent, "person", "person")
    inside = located(frame)
    if inside is not None and scene.sort(container := name(scene, inside)) == "thing":
        holder = container
    question = contents(scene, asked, clause, gap, holder)
    if clause.verb == "have" and asked.asks == "what" and not clause.past and scene.story.rules:
        scene.discourse.consulted = True
        if "have" in scene.cast.ruled:
            ruled = Otherwise((Fill(Atom(holder, "have", X)), question))
            return Cases(Exists(question), ("yes", "no", "unknown"), (question, ruled, ruled))
    scene.discourse.consulted |= gap.key in ("animal", "pet")
    world = scene.discourse.digest
    pets = (
        tuple(
            one for one, owner in world.owners.items() if owner == holder and scene.cast[one].noun == "animal"
        )
        if len(world.owners) < MOST_CANDIDATES
        else ()
    )
    if pets and clause.verb == "have" and gap.key in ("animal", "pet"):
        # An animal that somebody "has" is theirs, and need not be with them.
        theirs = Among(Belongings(holder), pets)
        return NumberOf(theirs) if asked.asks == "how many" else theirs
    if clause.verb in ("have", "get") and asked.asks == "what" and inside is None:
        stored = [fact for fact in scene.lately() if fact.verb in ("keep", "store") and fact.relation == IN]
        things = tuple(dict.fromkeys(fact.subject for fact in stored if fact.object != holder))
        kept = Which(things, tuple(Exists(Among(WhoHas(thing), (holder,))) for thing in things))
        if things:
            return Otherwise((Cases(Exists(kept), ("yes",), (Merged((question, kept)),)), question))
    if asked.asks == "how many" and isinstance(question, Contents) and (stores := _stores_of(scene, holder)):
        total = Reckoning("sum", (question, *(replace(question, container=store) for store in stores)))
        return Assuming(total, f"what {holder} keeps elsewhere counts")
    is_stock = any(entity.counted for entity in scene.cast.alike(gap.key))
    if asked.asks == "how many" and gap.words and not (is_stock or is_vague_noun(scene, gap.key)):
        return Otherwise((question, Tally(Fill(Atom(holder, clause.verb, X)), gap.key)))
    return question


def _stores_of(scene: Scene, holder: str) -> list[str]:
    """Where somebody keeps counted things, which are theirs though they do not hold them."""
    receipts = {} if scene.discourse.plain else scene.discourse.world.receipts
    kept = [
        fact
        for fact in receipts.values()
        if fact.verb in ("keep", "store", "stand") and fact.source == holder
    ]
    stores = dict.fromkeys(str(fact.object) for fact in kept)
    # What is in their own bag is counted already.
    world = scene.discourse.digest
    return [one for one in stores if holder not in (world.holder(one), world.owners.get(one))]


def _holder(scene: Scene, asked: Interrogative, gap: Phrase, thing: str) -> Question:
    """Who has it, had it first, had it before Kit, has had it?"""
    clause = asked.clause
    if asked.asks in ("what", "which") and (not gap.words or gap.words[-1].noun not in BEINGS) and not gap.of:
        return WhereIs(
            thing, when_of(scene, clause, asked.rest), "place" if _is_place(scene, gap) else "container"
        )
    if (found := adjacent(clause)) is not None and scene.sort(
        other := name(scene, found[0], "person")
    ) != "place":
        return AdjacentHolder(thing, other, found[1])
    if (between := clause.find("between")) is not None and between.parts:
        return AdjacentHolder(thing, names(scene, between, "person")[0], "after")
    for inner in asked.rest:
        if inner.link in ("before", "after") and inner.verb in ("have", "do", "get") and inner.subject:
            return AdjacentHolder(thing, name(scene, inner.subject, "person"), side_of(inner.link))
    question = WhoHas(thing, when_there(scene, asked, clause, None))
    index = 0 if clause.has_order("start") else -2 if clause.has_order("earlier") else position_of(clause)
    if index is not None:
        return Otherwise((Nth(Holders(thing, repeats=True), index), *[question] * (index in (0, -1))))
    has_had = clause.perfect and clause.verb != "get" and not clause.progressive
    return Holders(thing) if (has_had and not clause.past) or asked.asks == "how many" else question


def _is_place(scene: Scene, gap: Phrase) -> bool:
    """Whether the question word asks for a place: "which room", "which of the towns"."""
    noun = gap.words[-1] if gap.words else gap.of.words[-1] if gap.of and gap.of.words else None
    if noun is None or noun.noun == "place" or noun.lemma in scene.lexicon.classes["stop noun"]:
        return noun is not None
    scene.discourse.consulted = True
    return any(
        scene.sort(entity.name) == "place" for entity in scene.cast.alike(noun.lemma) if not entity.noun
    )


def _next_stop(scene: Scene, asked: Interrogative, gap: Phrase) -> Question | None:
    """Which stop came after the pier? Which came first, the mill or the dock?"""
    clause = asked.clause
    if (
        clause.subject is not gap
        or clause.verb not in ("be", "come")
        or clause.objects
        or asked.asks == "who"
    ):
        return None
    if (found := adjacent(clause)) is not None:
        place = name(scene, found[0], "place")
        traveller = traveller_to(scene, place)
        return AdjacentStop(traveller, place, found[1]) if traveller else None
    index = position_of(clause)
    places = [name(scene, choice, "place") for choice in asked.choices]
    if index is None or not (places or _is_place(scene, gap)):
        return None
    traveller = traveller_to(scene, next(iter(places), None))
    return Nth(Stops(traveller, repeats=True), index) if traveller else None


def whereabouts(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Which room is it in? What is in the box? Who is in the den?"""
    clause = frame.clause
    place = located(frame)
    is_place = _is_place(scene, gap)
    if (stop := _next_stop(scene, asked, gap)) is not None:
        return stop
    if (
        place is gap
        and not is_place
        and frame.kind in ("be", "stay")
        and (found := _which_holder(scene, asked, frame))
    ):
        return found
    if place is gap and (is_place or frame.kind in ("be", "stay", *MOVING)) and asked.asks != "who":
        return where(
            scene,
            asked,
            frame,
            "place" if is_place else "container" if frame.kind in ("be", "stay") else "any",
        )
    if frame.theme is gap and frame.kind == "enter" and (is_place or asked.asks == "which"):
        return where(scene, asked, frame, "place")
    remains = clause.passive and clause.verb == "leave" and not clause.past
    if (
        clause.subject is gap
        and place is not None
        and (frame.kind in ("be", "stay") or remains or (frame.kind == "put" and not clause.past))
        and not clause.objects
        and not clause.qualities
        and clause.verb != "live"
        and not (clause.verb == "stay" and clause.past and not clause.times and _has_stayed(scene))
    ):
        container = name(scene, place, "place", "container")
        for way in ("under", "behind") if clause.find("under", "behind") is place else ():
            scene.discourse.consulted = True
            hidden = [
                told for (_, cover), told in scene.discourse.habits.hidden.items() if cover == container
            ]
            if clause.find(way) is place and way not in hidden:
                return Fill(Atom(X, way, container))
        question = contents(scene, asked, clause, gap, container)
        if scene.discourse.plain or asked.asks == "how many":
            return question
        hidden_ways = scene.discourse.habits.hidden.items()
        ways = {thing: way for (thing, cover), way in hidden_ways if cover == container}
        if clause.find("under", "behind") is place:
            return Among(question, tuple(thing for thing, way in ways.items() if clause.find(way)))
        covered = tuple(thing for thing, way in ways.items() if not clause.find(way))
        if not covered:
            return question
        # What lies under it tells nothing of what is on it.
        uncovered = Among(question, covered, excluded=True)
        return Cases(Exists(uncovered), ("yes",), (uncovered,))
    companion = (
        clause.find("with")
        if clause.subject is gap
        else clause.subject
        if clause.find("with") is gap
        else None
    )
    if (
        companion is not None
        and frame.kind in ("be", "stay")
        and scene.sort(person := name(scene, companion)) == "person"
    ):
        return Company(person, when_of(scene, clause, asked.rest))
    if (
        clause.subject is not gap
        and clause.find("with") is gap
        and scene.sort(thing := name(scene, clause.subject)) == "thing"
    ):
        return WhoHas(thing, when_of(scene, clause, asked.rest))
    return None


def _which_holder(scene: Scene, asked: Interrogative, frame: Frame) -> Question | None:
    """Which crate is it in? That may be further out than the bag that holds it."""
    assert asked.gap is not None
    allowed = of_its_kind(scene, asked.gap)
    if not allowed or frame.clause.past or frame.clause.times or frame.clause.modal:
        return None
    subject = name(scene, frame.clause.subject)
    inside = Among(Which(tuple(allowed), tuple(IsIn(subject, one) for one in allowed)), tuple(allowed))
    nearest = where(scene, asked, frame, "container")
    return Otherwise(
        (
            Cases(nearest, tuple(allowed), (nearest,) * len(allowed)),
            Cases(Exists(inside), ("yes",), (inside,)),
            Assuming(nearest, f"that is a {asked.gap.text}"),
        )
    )


def _has_stayed(scene: Scene) -> bool:
    return any(fact.verb == "stay" for fact in scene.lately())

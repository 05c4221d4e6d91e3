"""Questions about having and containing: who has it, whose is it, what is in it."""

from dataclasses import replace

from kg.facts import IN, IS_A
from kg.language.asking.event_patterns import MOVING, adjacent, located, name, when_of
from kg.language.asking.where import where
from kg.language.asking.whether import subject_term
from kg.language.context.introductions import CATEGORIES
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TOWARD, Frame, is_abstract
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.nouns import BEINGS
from kg.language.grammar.syntax import Clause, Phrase, TimeWords
from kg.questions import (
    AdjacentHolder,
    Belongings,
    Company,
    Contents,
    Event,
    NumberOf,
    Question,
    Relative,
    WhoDid,
    WhoHas,
    WhoOwns,
)

_ANYTHING = ("", "thing", "object", "item", "person", "present", "gift", "belonging", "possession")


def holding(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Who has it? Whose is it? What is Ola carrying? How many has she?"""
    clause, kind, theme = frame.clause, frame.kind, frame.theme
    if (
        clause.verb in ("end", "wind", "start", "begin", "finish", "leave")
        and clause.find("with")
        and not frame.links(*TOWARD)
    ):
        kind, theme = "have", clause.find("with")
        if clause.verb in ("start", "begin"):
            clause = replace(clause, times=(TimeWords("", "start"),))
    if kind == "carry" and not frame.links(*TOWARD) and clause.verb != "bring":
        kind = "have"
    if asked.asks == "whose" and not gap.kin:
        owned = (
            clause.subject
            if clause.subject is not gap and clause.verb == "be" and not gap.words
            else Phrase("noun", gap.words, "the", plural=gap.plural)
        )
        return WhoOwns(name(scene, owned), when_of(scene, clause, asked.rest))
    if kind in ("own", "belong"):
        owner, owned = (clause.find("to"), frame.agent) if kind == "belong" else (frame.agent, theme)
        if owner is not gap:
            person = name(scene, owner, "person")
            if asked.asks == "how many":
                return _contents(scene, asked, clause, gap, person)
            return Belongings(person)
        if (found := adjacent(clause)) is not None:
            return AdjacentHolder(
                name(scene, owned),
                name(scene, found[0], "person"),
                "before" if found[1] == "before" else "after",
            )
        if clause.has_order("first", "start"):
            return WhoDid(Event(name(scene, owned), "belongs to"), "object", "first")
        return WhoOwns(name(scene, owned), when_of(scene, clause, asked.rest))
    if kind not in ("have", "contain") or theme is None or is_abstract(theme):
        return None
    if frame.agent is gap:
        thing = name(scene, theme, want="movable")
        if thing not in scene.cast and theme.determiner != "the":
            return None
        if (found := adjacent(clause)) is not None and scene.sort(
            other := name(scene, found[0], "person")
        ) != "place":
            return AdjacentHolder(thing, other, "before" if found[1] == "before" else "after")
        first = next(
            (fact for fact in scene.story.facts[:2000] if fact[:2] == (thing, IN) and not fact.negated), None
        )
        if clause.has_order("first", "start") and first is not None and first.action != "be":
            scene.discourse.consulted = True
            from_somebody = first.source is not None and scene.sort(first.source) == "person"
            return WhoDid(Event(thing, IN), "source" if from_somebody else "object", "first")
        for inner in asked.rest:
            if (
                inner.link in ("before", "after")
                and inner.verb in ("have", "do", "get")
                and inner.subject is not None
            ):
                return AdjacentHolder(
                    thing,
                    name(scene, inner.subject, "person"),
                    "before" if inner.link == "before" else "after",
                )
        return WhoHas(thing, when_of(scene, clause, asked.rest))
    if theme is gap and gap.words and gap.words[-1].kin and asked.asks == "how many":
        return NumberOf(Relative(gap.words[-1].kin, name(scene, frame.agent, "person")))
    if theme is not gap or clause.subject is None or subject_term(scene, clause)[1] or clause.find("for"):
        return None
    holder = name(scene, frame.agent, "person")
    inside = located(frame)
    if inside is not None and scene.sort(container := name(scene, inside)) == "thing":
        holder = container
    return _contents(scene, asked, clause, gap, holder)


def _contents(scene: Scene, asked: Interrogative, clause: Clause, gap: Phrase, container: str) -> Question:
    counted = gap if gap.words or gap.of is None else gap.of
    noun = counted.words[-1] if counted.words else None
    people = asked.asks == "who" or (
        noun is not None
        and noun.noun in BEINGS
        and not scene.cast[
            next(iter(resolve(scene, Phrase("noun", counted.words, "the", plural=True))), "")
        ].counted
    )
    people = people and (asked.asks == "who" or scene.sort(container) != "person")
    stocked = noun is not None and any(entity.counted for entity in scene.cast.alike(noun.lemma))
    kind = (
        None
        if noun is None
        or (noun.lemma in (*_ANYTHING, *CATEGORIES) and not stocked)
        or noun.lemma in ("child", "animal")
        else noun.lemma
    )
    several = noun is not None and len(counted.words) == 1 and len(scene.cast.alike(noun.lemma)) > 1
    if kind is not None and noun is not None and several:
        kind, scene.discourse.consulted = (
            noun.key if noun.plural and noun.key != f"{noun.lemma}s" else noun.lemma,
            True,
        )
    elif kind is not None:
        scene.discourse.consulted = True
        stock = resolve(scene, Phrase("noun", counted.words, "the", plural=True))
        kind = (
            stock[0]
            if len(stock) == 1
            and stock[0] in scene.cast
            and (scene.cast[stock[0]].counted or scene.cast[stock[0]].plural)
            else kind
        )
    count = asked.asks in ("how many", "how much")
    if (
        kind is not None
        and noun is not None
        and not people
        and not scene.cast.alike(noun.lemma)
        and noun.lemma not in scene.cast.kinds
        and not count
        and not any(fact[1:3] == (IS_A, noun.lemma) for fact in scene.lately())
    ):
        kind = None
    if (
        people
        and noun is not None
        and kind is not None
        and not any(fact[1:3] == (IS_A, kind) for fact in scene.lately())
    ):
        kind = None
    return Contents(container, when_of(scene, clause, asked.rest), people, count, kind)


def whereabouts(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Which room is it in? What is in the box? Who is in the den?"""
    clause = frame.clause
    place = located(frame)
    noun = gap.words[-1] if gap.words else None
    is_place = noun is not None and (noun.noun == "place" or noun.lemma in ("part", "floor"))
    if gap.of is not None and noun is None:
        is_place = gap.of.noun == "place"
    if place is gap and (is_place or frame.kind in ("be", "stay", *MOVING)) and asked.asks != "who":
        return where(
            scene,
            asked,
            frame,
            "place" if is_place else "container" if frame.kind in ("be", "stay") else "any",
        )
    if is_place and frame.theme is gap and frame.kind == "enter":
        return where(scene, asked, frame, "place")
    remains = clause.passive and clause.verb == "leave" and not clause.past
    if (
        clause.subject is gap
        and place is not None
        and (frame.kind in ("be", "stay") or remains or (frame.kind == "put" and not clause.past))
        and not clause.objects
        and not clause.qualities
        and clause.verb not in ("live",)
    ):
        return _contents(scene, asked, clause, gap, name(scene, place, "place", "container"))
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

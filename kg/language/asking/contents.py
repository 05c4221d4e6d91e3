"""What is in the box, who is in the den, and how many of them?"""

from dataclasses import replace

from kg.compounds import (
    Among,
    Assuming,
    Cases,
    Exists,
    Merged,
    Nth,
    NumberOf,
    Otherwise,
    Reckoning,
    Which,
)
from kg.facts import IN, IS_A
from kg.language.asking.order_words import position_of
from kg.language.asking.referents import (
    candidates,
    entities,
    is_a,
    is_vague_noun,
    name,
    of_its_kind,
)
from kg.language.asking.times import when_of
from kg.language.context.introductions import CATEGORIES
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import BEINGS, Clause, Phrase
from kg.language.text.morphology import Word
from kg.questions import (
    Around,
    Contents,
    During,
    Event,
    Question,
    Sometime,
    Visited,
    When,
    WhoDid,
)

_CATCH_ALLS = ("tool", "toy", "weapon", "instrument")


def contents(scene: Scene, asked: Interrogative, clause: Clause, gap: Phrase, container: str) -> Question:
    """The list or the count of what a place, a container or a person holds."""
    counted = gap if gap.words or gap.of is None else gap.of
    noun = counted.words[-1] if counted.words else None
    people = asked.asks == "who" or (_are_people(scene, counted) and scene.sort(container) != "person")
    count = asked.asks in ("how many", "how much")
    kind = _kind(scene, gap, counted, noun) if noun is not None else None
    if kind is not None and noun is not None and _limits_nothing(scene, noun, kind, people, count):
        kind = None
    when = when_there(scene, asked, clause, container)
    question = Contents(container, when, people, count, kind)
    if people and (found := _visitors(scene, clause, question)) is not None:
        return found
    crowds = (
        [one for one in scene.discourse.world.heaps if scene.cast[one].noun in ("person", "group")]
        if people and not scene.discourse.plain
        else []
    )
    if crowds and kind is None:
        each = [replace(question, people=False, kind=one) for one in crowds]
        if not count:
            return Otherwise((Merged((question, *each)), question, *each))
        return Otherwise((Reckoning("sum", (question, *each)), Reckoning("sum", tuple(each))))
    is_limited = noun is not None and noun.lemma not in _CATCH_ALLS
    if count and kind is None and is_limited and (allowed := of_its_kind(scene, gap)):
        counts = [replace(question, kind=one) for one in allowed if scene.cast[one].counted]
        members = NumberOf(Among(replace(question, count=False), tuple(allowed)))
        return Reckoning("sum", tuple(counts)) if counts else members
    if people and clause.past and when == "now" and not (count or clause.times or clause.adverbs):
        return _ever(question, tuple(one for one in entities(scene) if scene.sort(one) == "person"))
    if kind is not None and not count and not of_its_kind(scene, gap):
        return Otherwise((question, Assuming(replace(question, kind=None), f"that is one of the {kind}")))
    return question if people or count or kind else _everything(scene, clause, question)


def _stock_of(scene: Scene, counted: Phrase) -> list[str]:
    return resolve(scene, Phrase("noun", counted.words, "the", plural=True))


def _are_people(scene: Scene, counted: Phrase) -> bool:
    """Whether the words ask for individuals, as "how many girls" does, and not for a stock of hens."""
    if counted.form in ("pronoun", "group"):
        return all(scene.sort(one) == "person" for one in resolve(scene, counted))
    is_being = bool(counted.words) and counted.words[-1].noun in BEINGS
    return is_being and not scene.cast[next(iter(_stock_of(scene, counted)), "")].counted


def _kind(scene: Scene, gap: Phrase, counted: Phrase, noun: Word) -> str | None:
    """The kind, or the stock, that the question's noun names."""
    alike = scene.cast.alike(noun.lemma)
    is_vague = is_vague_noun(scene, noun.lemma) or noun.lemma in CATEGORIES
    if (
        (counted.form != "noun" and counted is not gap)
        or (is_vague and not any(entity.counted for entity in alike))
        or (not alike and of_its_kind(scene, gap))
    ):
        return None
    scene.discourse.consulted = True
    if len(counted.words) == 1 and len(alike) > 1:
        return noun.key if noun.plural and noun.key != f"{noun.lemma}s" else noun.lemma
    stock = _stock_of(scene, counted)
    known = scene.cast[stock[0]] if len(stock) == 1 and stock[0] in scene.cast else None
    return stock[0] if known is not None and (known.counted or known.plural) else noun.lemma


def _limits_nothing(scene: Scene, noun: Word, kind: str, people: bool, count: bool) -> bool:
    """Whether the story never says who, or what, is of that kind."""
    told = {fact.object for fact in scene.lately() if fact.relation == IS_A}
    if people:
        return kind not in told
    return not (count or scene.cast.alike(noun.lemma) or noun.lemma in scene.cast.kinds or noun.lemma in told)


def _visitors(scene: Scene, clause: Clause, question: Contents) -> Question | None:
    """Who was there first, has been there, or was there on Monday?"""
    place, when = question.container, question.when
    if clause.past and (index := position_of(clause)) is not None:
        return Nth(WhoDid(Event(None, IN, place), "subject", "all"), index)
    if not (clause.perfect or (isinstance(when, During) and when.span)):
        return None
    everyone = tuple(candidates(scene, Phrase("question", determiner="who")))
    there = [
        Sometime(one, place, when) if isinstance(when, During) else Visited(one, place) for one in everyone
    ]
    return Which(everyone, tuple(there))


def _everything(scene: Scene, clause: Clause, question: Contents) -> Question:
    """A plain "what" leaves out a room's shelves, and takes in the animals in a box."""
    container = question.container
    if scene.sort(container) not in ("place", "thing"):
        return question
    world = scene.discourse.world
    if scene.sort(container) == "place":
        moved = {fact.subject for fact in scene.lately() if fact.action != "be"}
        supports = [one for one, held in world.contents.items() if held and one not in moved]
        fittings = tuple(one for one in supports if scene.cast[one].noun == "furniture")
        return Among(question, fittings, excluded=True) if fittings else question
    animals = tuple(
        one for one in entities(scene) if scene.sort(one) == "person" and is_a(scene, one, "animal")
    )
    if not world.contents.get(container, {}).keys().isdisjoint(animals):
        return Merged((question, Among(replace(question, people=True), animals)))
    if clause.past and question.when == "now" and not (clause.times or clause.adverbs or clause.passive):
        return _ever(question, tuple(entities(scene)))
    return question


def _ever(question: Contents, allowed: tuple[str, ...]) -> Question:
    """What "was" in a box that is empty now is what it has held."""
    held = Among(WhoDid(Event(None, IN, question.container), "subject", "all"), allowed)
    return Cases(
        Exists(question), ("yes", "no"), (question, Assuming(held, "the question is about any time"))
    )


def when_there(scene: Scene, asked: Interrogative, clause: Clause, holder: str | None) -> When:
    """The time of the question, which a place may give: "What did Ola have in the cellar?"."""
    when, spot = when_of(scene, clause, asked.rest), clause.find("in", "at")
    if clause.verb in ("start", "begin") and when == "now":
        return "start"
    if when != "now" or not clause.past or spot is None or spot.noun != "place" or clause.verb == "be":
        return when
    place = name(scene, spot, "place")
    return when if place == holder else Around(Event(holder, IN, place, actions=("go",)), "after")

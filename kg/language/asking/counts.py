"""Questions that do sums: how many more, how many altogether, who has more, has she two?"""

from dataclasses import replace
from typing import Literal

from kg.compounds import Among, Assuming, NumberOf, Opposite, Otherwise, Reckoning, Tally, Which
from kg.language.asking.referents import entities, name, names
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, TOWARD, frame_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Phrase
from kg.questions import Contents, Fill, Holders, Question, Stops
from kg.rules import Atom, X

_MORE = frozenset(["more", "most"])
_FEWER = frozenset(["fewer", "fewest", "less", "least"])


def counting(scene: Scene, asked: Interrogative) -> Question | None:
    """The question, if it is about more than one count or tests a count."""
    clause, gap = asked.clause, asked.gap
    subject, theme = clause.subject, next(iter(clause.objects), None)
    if asked.asks == "how many" and gap is not None and gap.key == "time":
        return _times(scene, asked)
    has = frame_of(clause, scene.lexicon).kind in ("have", "own")
    if (subject is gap or clause.existential) and (remainder := _remainder(scene, asked)) is not None:
        return remainder
    if not (has or clause.existential) or clause.negated or (clause.times and clause.past):
        return None
    stocks, keys = _stocks(scene, asked), {word.key for word in asked.words}
    if not stocks:
        return None
    step = -1 if keys & _FEWER else 1
    if clause.existential:
        return _there_are(scene, asked, stocks[::step], "than" in keys)
    rival = clause.find("than") or next((quality.object for quality in clause.qualities), None)
    if rival is not None and rival.number is not None and subject is not gap and not asked.asks:
        return _tested(_held([name(scene, subject)], stocks[0])[0], rival.number, keys)
    if rival is not None and subject is not gap:
        pair = _held([name(scene, subject), name(scene, rival)][::step], stocks[0])
        if asked.asks:
            return Reckoning("difference", pair)
        return Reckoning("at least", pair, 1) if "than" in keys else Reckoning("equals", pair)
    if subject is not gap and (asked.asks in ("how many", "how much") or "same" in keys):
        holders = _holders(scene, subject, stocks[0])
        if not asked.asks:
            return Reckoning("equals", _held(holders, stocks[0])) if len(holders) == 2 else None
        return Reckoning("sum", _held(holders, stocks[0])) if len(holders) > 1 or "money" in keys else None
    if (
        subject is gap
        and gap is not None
        and asked.asks != "how many"
        and (bound := rival or theme) is not None
        and (
            bound.number is not None
            or bound.determiner == "no"
            or (
                bound.plural
                and bound.determiner in ("", "any")
                and not bound.owner
                and not keys & (_MORE | _FEWER)
                and scene.cast[stocks[0]].counted
            )
        )
    ):
        holders = _rivals(scene, asked, stocks[0])
        tests = tuple(
            _tested(count, 0 if bound.determiner == "no" else bound.number, keys)
            for count in _held(holders, stocks[0])
        )
        return Which(tuple(holders), tests) if holders and bound.determiner != "the" else None
    if subject is gap and keys & (_MORE | _FEWER) and "than" not in keys:
        holders = _rivals(scene, asked, stocks[0])
        operation: Literal["most", "fewest"] = "most" if keys & _MORE else "fewest"
        return (
            Reckoning(operation, _held(holders, stocks[0]), choices=tuple(holders))
            if len(holders) > 1
            else None
        )
    if asked.asks or theme is None or theme.determiner == "the" or theme.owner:
        return None
    holder = name(scene, subject)
    told = Tally(Fill(Atom(holder, "have", X)), theme.key)
    count = Otherwise((*_held([holder], stocks[0]), told))
    return _tested(count, 0 if theme.determiner == "no" else theme.number, keys)


def _holders(scene: Scene, subject: Phrase | None, stock: str) -> list[str]:
    """Whose count is asked for. "They" are those who have any, unless it points to other people."""
    if subject is None or subject.key != "they":
        return names(scene, subject)
    people = [one for one in resolve(scene, subject, "person", "person") if scene.sort(one) == "person"]
    return people or [
        one for one in scene.discourse.world.heaps.get(stock, ()) if scene.sort(one) == "person"
    ]


def _rivals(scene: Scene, asked: Interrogative, stock: str) -> list[str]:
    """Those whose counts are compared: the choices, the boxes in "which box", or else people."""
    if asked.choices:
        return [name(scene, choice) for choice in asked.choices]
    world, kind = scene.discourse.world, asked.gap.key if asked.gap else ""
    heaps = list(dict.fromkeys(filter(None, [*world.heaps.get(stock, ()), world.container(stock)])))
    return [one for one in heaps if scene.cast[one].head == kind] or [
        one for one in heaps if scene.sort(one) == "person"
    ]


def _remainder(scene: Scene, asked: Interrogative) -> Question | None:
    """How many apples are left? That is said of whoever had them first."""
    clause = asked.clause
    remains = clause.verb == "remain" or (clause.verb == "leave" and clause.passive)
    remains |= clause.existential and any(word.key == "left" for word in asked.words)
    if (
        asked.asks not in ("", "how many")
        or not remains
        or clause.links
        or clause.times
        or "behind" in clause.particles
    ):
        return None
    for stock in _stocks(scene, asked)[:1]:
        heaps = list(scene.discourse.world.heaps.get(stock, ()))
        for held in _held(heaps[:1], stock):
            count = held if asked.asks else Reckoning("at least", (held,), 1)
            return Assuming(count, f"'left' is said of {heaps[0]}") if len(heaps) > 1 else count
    return None


def _tested(count: Question, number: int | None, keys: set[str]) -> Question:
    """Whether a count is any, is just so many, or is more or fewer than that."""
    if number is None or not keys & {"than", "at least", "at most"}:
        return Reckoning(
            "at least" if number is None else "equals", (count,), 1 if number is None else number
        )
    is_less = bool(keys & {*_FEWER, "at most"})
    reaches = Reckoning("at least", (count,), number + (is_less == ("than" not in keys)))
    return Opposite(reaches) if is_less else reaches


def _times(scene: Scene, asked: Interrogative) -> Question | None:
    """How many times did Ola go to the den? How many times did it change hands?"""
    clause = asked.clause
    if any(word.key == "hands" for word in asked.words) and clause.subject is not None:
        words = tuple(word for word in clause.subject.words if word.key not in ("change", "hands"))
        holders = Holders(name(scene, replace(clause.subject, words=words, plural=False)), repeats=True)
        return Reckoning("sum", (NumberOf(holders),), -1)
    place = clause.find(*TOWARD, *INSIDE) or next(
        (one for one in clause.objects if one is not asked.gap), None
    )
    if place is None or scene.sort(stop := name(scene, place, "place")) != "place":
        return None
    return NumberOf(Among(Stops(name(scene, clause.subject), repeats=True), (stop,)))


def _there_are(scene: Scene, asked: Interrogative, stocks: list[str], compared: bool) -> Question | None:
    """How many apples are there? Are there more apples than pears?"""
    place = asked.clause.find(*INSIDE)
    if not compared and (place is not None or not asked.asks):
        return None
    heaps = scene.discourse.world.heaps
    counts = tuple(
        Reckoning("sum", _held([name(scene, place)] if place else list(heaps.get(stock, ("",))), stock))
        for stock in stocks
    )
    if not compared or len(counts) != 2:
        return None if compared else counts[0]
    return Reckoning("difference", counts) if asked.asks else Reckoning("at least", counts, 1)


def _stocks(scene: Scene, asked: Interrogative) -> list[str]:
    """The counted things that the question is about, or the one that it gives a number of."""
    found = []
    for word in asked.words:
        counted = (
            [] if word.tag else [entity.name for entity in scene.cast.alike(word.lemma) if entity.counted]
        )
        if counted:
            found.append(counted[0] if len(counted) == 1 else counted[0].rpartition(" ")[2])
    if not found and any(word.key == "money" for word in asked.words):
        money = scene.lexicon.classes["money"]
        found = [one for one in entities(scene) if scene.cast[one].counted and scene.cast[one].head in money]
        return found if len(found) == 1 else []
    is_bare = asked.asks == "how many" and asked.gap is not None and not asked.gap.words
    if not found and (
        is_bare
        or (
            asked.asks == "who"
            and [word.key for word in asked.words if word.key != "."][-1] in _MORE | _FEWER
        )
    ):
        found = [entity for entity in entities(scene) if scene.cast[entity].counted][-1:]
    numbered = [phrase.key for phrase in asked.clause.objects if (phrase.number or 0) > 1 and phrase.words]
    return found or ([] if asked.asks else numbered[:1])


def _held(holders: list[str], stock: str) -> tuple[Question, ...]:
    return tuple(Contents(holder, count=True, kind=stock) for holder in holders)

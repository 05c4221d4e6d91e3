"""Questions with "and", "or", "not" or a comparison of counts, and the words that a reading leaves over."""

from collections.abc import Callable
from dataclasses import replace

from kg.errors import UnreadableQuestion
from kg.language.asking.event_patterns import name, names
from kg.language.context.scene import Scene
from kg.language.grammar.frames import frame_of, is_abstract
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase
from kg.questions import (
    AllOf,
    Contents,
    Fill,
    Holds,
    OneOf,
    Opposite,
    Partly,
    Question,
    Reckoning,
    Together,
    WhereIs,
    WhoDid,
)

Simple = Callable[[Scene, Interrogative], Question]
"""Reads a question that has none of these."""

_MUTUAL = ("together", "same", "related", "married", "each other", "alike")
_COUNTING = ("twice", "again", "alone", "only")
_MOST_PARTS = 50


def read_compound(scene: Scene, asked: Interrogative, simple: Simple) -> Question:
    """The question, built from simple ones where it has to be."""
    clause = asked.clause
    found = _counts(scene, asked) or (None if asked.asks else _distributed(scene, asked, simple))
    if found is not None:
        return found
    question = simple(scene, asked)
    if clause.negated and not isinstance(question, Fill):
        if asked.asks:
            raise UnreadableQuestion(
                "a story does not list what is not so, so this cannot be asked with 'not'"
            )
        affirmed = simple(scene, asked._replace(clause=replace(clause, negated=False)))
        question = question if isinstance(affirmed, Holds) else Opposite(affirmed)
    ignored = _left_over(scene, asked, question)
    return Partly(question, ignored) if ignored else question


def _distributed(scene: Scene, asked: Interrogative, simple: Simple) -> Question | None:
    """A yes/no question about a group, as one question for each member."""
    clause = asked.clause
    group = next((phrase for phrase in clause.phrases() if phrase.parts), None)
    mutual = any(word.key in _MUTUAL or (word.kin and word.plural) for word in asked.words)
    if group is None or mutual or clause.find("between") or clause.negated or len(group.parts) > _MOST_PARTS:
        return None
    parts = tuple(
        read_compound(scene, asked._replace(clause=_with(clause, group, part)), simple)
        for part in group.parts
    )
    if not group.either:
        return AllOf(tuple(map(Opposite, parts)) if group.determiner == "no" else parts)
    if any(word.key == "either" for word in asked.words):
        return Opposite(AllOf(tuple(map(Opposite, parts))))
    return OneOf(tuple(name(scene, part) for part in group.parts), parts)


def _with(clause: Clause, group: Phrase, member: Phrase) -> Clause:
    """The clause with one member in place of the group."""
    return replace(
        clause,
        subject=member if clause.subject is group else clause.subject,
        objects=tuple(member if other is group else other for other in clause.objects),
        links=tuple(replace(link, object=member) if link.object is group else link for link in clause.links),
        qualities=tuple(
            replace(one, object=member) if one.object is group else one for one in clause.qualities
        ),
    )


def _counts(scene: Scene, asked: Interrogative) -> Question | None:
    """How many more has Ola than Kit? Who has more? Has Ola two? Is anyone in the den?"""
    clause, gap = asked.clause, asked.gap
    subject, theme = clause.subject, next(iter(clause.objects), None)
    anyone = subject is not None and subject.key in ("anyone", "anything", "someone") and not asked.asks
    if anyone and subject and clause.verb == "be" and (place := clause.find("in", "on", "at", "inside")):
        there = Contents(name(scene, place, "place"), people=subject.key != "anything", count=True)
        return Reckoning("at least", (there,), 1)
    if (
        frame_of(clause, scene.lexicon).kind not in ("have", "own")
        or clause.negated
        or (clause.times and clause.past)
    ):
        return None
    keys = [word.key for word in asked.words]
    stock = _stock(scene, asked)
    if stock is None:
        return None
    if asked.asks == "how many" and subject is not gap:
        holders, rival = names(scene, subject), clause.find("than")
        if rival is not None:
            pair = [holders[0], name(scene, rival)][:: -1 if {"fewer", "less"} & {*keys} else 1]
            return Reckoning("difference", _held(pair, stock))
        return Reckoning("sum", _held(holders, stock)) if len(holders) > 1 else None
    if subject is gap and {"more", "most", "fewer", "fewest", "less"} & {*keys} and "than" not in keys:
        holders = [name(scene, choice) for choice in asked.choices] or [
            holder for holder in scene.discourse.world.heaps.get(stock, ()) if scene.sort(holder) == "person"
        ]
        return (
            Reckoning(
                "most" if {"more", "most"} & {*keys} else "fewest",
                _held(holders, stock),
                choices=tuple(holders),
            )
            if holders
            else None
        )
    if asked.asks or theme is None or theme.determiner == "the" or theme.owner is not None:
        return None
    exact = theme.number is not None and "at least" not in keys
    return Reckoning(
        "equals" if exact else "at least", _held([name(scene, subject)], stock), theme.number or 1
    )


def _stock(scene: Scene, asked: Interrogative) -> str | None:
    """The counted thing that the question is about, or that it gives a number of."""

    for word in asked.words:
        counted = (
            [entity.name for entity in scene.cast.alike(word.lemma) if entity.counted] if not word.tag else []
        )
        if counted:
            return counted[0] if len(counted) == 1 else counted[0].rpartition(" ")[2]
    numbered = next(
        (phrase for phrase in asked.clause.objects if (phrase.number or 0) > 1 and phrase.words), None
    )
    return numbered.key if numbered is not None and not asked.asks else None


def _held(holders: list[str], stock: str) -> tuple[Question, ...]:
    return tuple(Contents(holder, count=True, kind=stock) for holder in holders)


def _left_over(scene: Scene, asked: Interrogative, question: Question) -> str:
    """The first words of the question that its reading did not use; "" if it used them all."""
    clause = asked.clause
    if isinstance(question, Holds | Fill | Together):
        return ""
    for link in clause.links:
        phrase = link.object
        if phrase is None and link.preposition == "between":
            return link.preposition
        if (
            phrase is not None
            and phrase.form != "question"
            and phrase not in scene.resolved
            and not is_abstract(phrase)
        ):
            return f"{link.preposition} {phrase.text}"
    if isinstance(question, WhoDid) and (dated := [time.words for time in clause.times if time.is_dated]):
        return dated[0]
    if isinstance(question, WhereIs) and asked.gap is not None and asked.gap.key not in ("", "room", "place"):
        return asked.gap.text if question.level == "place" else ""
    return next((adverb for adverb in clause.adverbs if adverb in _COUNTING and not asked.asks), "")

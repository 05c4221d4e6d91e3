"""Kinship puzzles.

A household is a wife, her husband and their children. Everybody is a child in one household and may be a
spouse in one more. Sentences tell only of ties within a household, so they fix the family tree; a word such
as "aunt", which fits several trees, comes only as an answer.
"""

from itertools import pairwise
from typing import NamedTuple

from kg.corpora.generator.script import Asker, Draft, Query

# A tie is what one member of a household is to another.
_PARENT, _CHILD, _SIBLING, _SPOUSE = "P", "C", "S", "M"
_CONVERSE = str.maketrans(_PARENT + _CHILD, _CHILD + _PARENT)
_MOST_GENERATIONS = 5


def _kin_words() -> dict[str, tuple[str, str]]:
    """The words for a woman and a man, by the ties that lead to them: "PS" is a parent's sibling."""
    words = {
        "P": ("mother", "father"),
        "C": ("daughter", "son"),
        "S": ("sister", "brother"),
        "M": ("wife", "husband"),
        "PSC": ("cousin", "cousin"),
        "PSM": ("aunt", "uncle"),
        "MSC": ("niece", "nephew"),
    }
    for ties, blood in (("MP", "P"), ("CM", "C"), ("MS", "S"), ("SM", "S")):
        words[ties] = f"{words[blood][0]}-in-law", f"{words[blood][1]}-in-law"
    for generations in range(2, _MOST_GENERATIONS + 1):
        great = "great-" * (generations - 2)
        words["P" * generations] = f"{great}grandmother", f"{great}grandfather"
        words["C" * generations] = f"{great}granddaughter", f"{great}grandson"
        words["P" * (generations - 1) + "S"] = f"{great}aunt", f"{great}uncle"
        words["S" + "C" * (generations - 1)] = f"{great}niece", f"{great}nephew"
    return words


_WORDS = _kin_words()


class Relative(NamedTuple):
    """A person."""

    name: str
    male: bool


class Member(NamedTuple):
    """A person in one household, as a spouse or as a child."""

    person: Relative
    married: bool


class Kin(NamedTuple):
    """What `subject` is to `other`, and the clauses that lead from one to the other."""

    subject: Relative
    ties: str
    other: Relative
    clauses: list[int]


def _tie(subject: Member, other: Member) -> str:
    if subject.married:
        return _SPOUSE if other.married else _PARENT
    return _CHILD if other.married else _SIBLING


def _newcomer(draft: Draft, spouse_of: Relative | None = None) -> Relative:
    male = not spouse_of.male if spouse_of else draft.words.gender() == "men"
    return Relative(draft.words.take("men" if male else "women"), male)


def _state(draft: Draft, subject: Member, other: Member) -> int:
    """Write what `subject` is to `other`, which also tells the subject's gender."""
    form = draft.rng.choice(("{0} is {2}'s {1}", "{0} is the {1} of {2}", "{2}'s {1} is {0}"))
    tie = _tie(subject, other)
    if tie in (_CHILD, _SIBLING) and "'s" not in form:
        form = draft.rng.choice(("{0} is a {1} of {2}", "{2} has a {1} named {0}"))
    return draft.add(form.format(subject.person.name, _WORDS[tie][subject.person.male], other.person.name))


def _household(draft: Draft, person: Relative, tie: str, detours: int) -> list[Member]:
    """A way through one household, from the person to their relative by this tie, past others of it."""
    first = Member(person, tie in (_CHILD, _SPOUSE))
    last = Member(_newcomer(draft, person if tie == _SPOUSE else None), tie in (_PARENT, _SPOUSE))
    couple = [member.person for member in (first, last) if member.married]
    between = []
    for _ in range(detours):
        married = len(couple) < 2 and draft.rng.random() < 0.4
        between.append(Member(_newcomer(draft, couple[0] if married and couple else None), married))
        if married:
            couple.append(between[-1].person)
    return [first, *between, last]


def _family(draft: Draft, members: list[Member]) -> list[Kin]:
    """Write a way of `hops` sentences between two relatives, and add those on it to `members`."""
    rng = draft.rng
    ties = rng.choice([ties for ties in _WORDS if len(ties) <= draft.hops])
    detours = rng.choices(range(len(ties)), k=draft.hops - len(ties))
    start = end = _newcomer(draft)
    links: list[tuple[Member, Member]] = []
    for index, tie in enumerate(ties):
        way = _household(draft, end, tie, detours.count(index))
        members += way
        links += pairwise(way)
        end = way[-1].person
    clauses = []
    for near, far in links:
        # Each end is the subject of its sentence, so that its gender is told and need not be guessed.
        forwards = far.person is end or (near.person is not start and rng.random() < 0.5)
        clauses.append(_state(draft, far, near) if forwards else _state(draft, near, far))
    kin = [Kin(end, ties, start, clauses), Kin(start, ties[::-1].translate(_CONVERSE), end, clauses)]
    return kin[: len(links)]


def kinship(draft: Draft) -> Asker:
    """How is Una related to Lea?"""
    rng = draft.rng
    members: list[Member] = []
    apart = [Member(_newcomer(draft), married) for married in (True, False)] if draft.gaps else []
    if apart:
        _state(draft, *apart)
    kin = _family(draft, members)
    while draft.room:
        if draft.room > 2 * draft.hops:
            kin += _family(draft, members)
        else:
            _state(draft, Member(_newcomer(draft), married=False), rng.choice(members))

    def ask(answerable: bool) -> Query:
        subject, ties, other, clauses = rng.choice(kin)
        if not answerable:
            subject, other = rng.sample((subject, rng.choice(apart).person), 2)
        text = f"How is {subject.name} related to {other.name}?"
        return Query(text, _WORDS[ties][subject.male], clauses) if answerable else Query(text)

    return ask

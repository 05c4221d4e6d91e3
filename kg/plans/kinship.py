"""How are they related? A walk through the family gives a string of moves, which is shortened and named."""

from __future__ import annotations

from typing import Final, NamedTuple

from kg.facts import GENDER
from kg.plans.kin_words import converse, meaning, word_for
from kg.plans.orders import path_to
from kg.plans.proof import Explain, Proof, all_of
from kg.plans.running import UNKNOWN, Finding, Plan, gather
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hit, Hop, Tree, Walk
from kg.questions import Event, Kinship, Relative
from kg.relations import KIN_SUFFIX
from kg.rules import Atom
from kg.wording import listed

_SHORTER: Final = {
    "UD": ("B", ""),
    "BB": ("B", ""),
    "BU": ("U", ""),
    "DB": ("D", ""),
    "DU": ("S", "the parents of a child are married"),
    "US": ("U", "a parent's spouse is a parent"),
    "SD": ("D", "a spouse's child is one's own"),
    "SS": ("", "nobody has two spouses"),
}
_MAY_RETURN: Final = ("UD", "BB", "DU")
"""Pairs of moves that can end where they began, unless both ends are different people of the story."""
_MAX_READINGS: Final = 16


class _Reading(NamedTuple):
    """A string of moves, whether each one starts from a person that the story names, and what it assumes."""

    moves: str = ""
    named: tuple[bool, ...] = ()
    guesses: tuple[str, ...] = ()


class _Relation(NamedTuple):
    words: list[str]
    moves: str
    gender: str | None
    explain: Explain
    guessed: bool


def kin_links(relation: str, negated: bool) -> int:
    """The `Links` of a family: each stated kin relation, either way."""
    return FORWARD | BACKWARD if not negated and meaning(relation) else 0


def kinship(scene: Scene, question: Kinship) -> Plan[Finding]:
    """Name what the subject is to the other, or test the word that the question proposes."""
    tree: Tree = yield Walk(scene.timeline, question.other, kin_links, scene.end, question.subject)
    relation = yield from _relate(scene, path_to(tree, question.subject))
    if relation is None:
        return UNKNOWN
    if question.word is None:
        return Finding(
            relation.words[0],
            "likely" if relation.guessed else "proved",
            relation.explain,
            tuple(relation.words[1:]),
        )
    fits = _fits(relation, question.word)
    if fits is None or (not fits and question.word in relation.words):
        return UNKNOWN
    return Finding("yes" if fits else "no", "likely" if relation.guessed else "proved", relation.explain)


def relative(scene: Scene, question: Relative) -> Plan[Finding]:
    """Relate everyone in the family to the person, and keep those whom the word fits."""
    tree: Tree = yield Walk(scene.timeline, question.other, kin_links, scene.end)
    relations = yield from gather([_relate(scene, path_to(tree, name)) for name in tree])
    found = {name: r for name, r in zip(tree, relations, strict=True) if r and _fits(r, question.word)}
    certain = {name: relation for name, relation in found.items() if not relation.guessed} or found
    if not certain:
        return UNKNOWN
    explain = all_of([relation.explain for relation in certain.values()])
    return Finding(listed(certain), "proved", explain, tuple(name for name in found if name not in certain))


def _fits(relation: _Relation, word: str) -> bool | None:
    """Whether the word names the relation; None if that depends on a gender that is not told."""
    asked = meaning(word + KIN_SUFFIX)
    if asked is None:
        return None
    if word_for(asked.moves, None) != word_for(relation.moves, None):
        return False
    return (
        True if asked.gender is None else None if relation.gender is None else asked.gender == relation.gender
    )


def _relate(scene: Scene, path: list[Hop] | None) -> Plan[_Relation | None]:
    """What the end of a walk is to its start."""
    if not path or path[0].start == path[-1].stop:
        return None
    readings = [_Reading()]
    for index, hop in enumerate(path):
        kin = meaning(scene.facts[hop.moment].relation)
        if kin is None:
            return None
        moves = kin.moves if hop.turned else converse(kin.moves)
        readings = [after for reading in readings for after in _extend(reading, moves)][:_MAX_READINGS]
        # Going on through an aunt or a brother-in-law takes a view on which side of a marriage they are.
        passes_through = index < len(path) - 1 if hop.turned else index > 0
        if (passes_through and kin.moves.endswith(("UB", "SB"))) or (
            (index > 0 if hop.turned else index < len(path) - 1) and kin.moves.startswith(("BD", "SB"))
        ):
            guess = (
                "a sibling-in-law is a spouse's sibling"
                if "S" in moves
                else "an aunt or uncle is one by blood"
            )
            readings = [reading._replace(guesses=(*reading.guesses, guess)) for reading in readings]
    subject, other = path[-1].stop, path[0].start
    gender, gender_moment, gender_guess = yield from _gender(scene, subject, path[-1])
    named = {word: reading for reading in readings[::-1] if (word := word_for(reading.moves, gender))}
    words = [*dict.fromkeys(filter(None, [word_for(reading.moves, gender) for reading in readings]))]
    if not words:
        return None
    best = named[words[0]]
    guesses = [*dict.fromkeys(best.guesses), *filter(None, [gender_guess])]
    if len({reading.moves for reading in readings}) > 1:
        guesses.append("the relatives that the story does not name are the nearest that fit")

    def explain(proof: Proof) -> None:
        premises = proof.cite(dict.fromkeys([*[hop.moment for hop in path], *gender_moment]))
        conclusion = Atom(subject, words[0] + KIN_SUFFIX, other)
        if premises != [conclusion]:
            proof.infer("kinship", premises, conclusion, guess="; ".join(guesses))

    return _Relation(words, best.moves, gender, explain, bool(guesses))


def _extend(reading: _Reading, moves: str) -> list[_Reading]:
    """The ways to go on by one stated relation, the likeliest first."""
    readings = [reading]
    for index, move in enumerate(moves):
        ends_named = index == len(moves) - 1
        readings = [after for before in readings for after in _push(before, move, index == 0, ends_named)]
    return readings


def _push(reading: _Reading, move: str, starts_named: bool, ends_named: bool) -> list[_Reading]:
    """Add one move, and shorten the string for as long as its last two moves allow."""
    moves, named, guesses = reading
    returned: list[_Reading] = []
    first: list[_Reading] = []
    while move and moves[-1:] + move in _SHORTER:
        pair, starts_named = moves[-1] + move, named[-1]
        moves, named = moves[:-1], named[:-1]
        if pair in _MAY_RETURN and not (starts_named and ends_named):
            # An unnamed parent of one's child is likelier oneself than one's spouse.
            (first if pair == "DU" else returned).append(_Reading(moves, named, guesses))
        move, guess = _SHORTER[pair]
        guesses += (guess,) if guess else ()
    return [*first, _Reading(moves + move, named + (starts_named,) * len(move), guesses), *returned]


def _gender(scene: Scene, name: str, last: Hop) -> Plan[tuple[str | None, list[int], str]]:
    """A person's gender, the fact that tells it, and what that assumes."""
    kin = meaning(scene.facts[last.moment].relation)
    if last.turned and kin and kin.gender:
        return kin.gender, [], ""
    own: list[Hit]
    own, others = yield [scene.match(Event(subject=name), "object"), scene.match(Event(object=name))]
    for hit in sorted(own, key=lambda hit: bool(scene.facts[hit.moment].guess)):
        fact = scene.facts[hit.moment]
        kin = meaning(fact.relation)
        gender = hit.name if fact.relation == GENDER else kin and kin.gender
        if gender and not fact.negated:
            return gender, [hit.moment], ""
    for hit in others:
        fact = scene.facts[hit.moment]
        if (kin := meaning(fact.relation)) and kin.moves == "S" and kin.gender and not fact.negated:
            return (
                "male" if kin.gender == "female" else "female",
                [hit.moment],
                "a marriage is of a man and a woman",
            )
    return None, [], ""

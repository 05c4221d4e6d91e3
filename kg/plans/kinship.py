"""How are they related? A walk through the family gives a string of moves, which is shortened and named."""

from __future__ import annotations

import re
from typing import Final, NamedTuple

from kg.facts import GENDER
from kg.kin_words import OTHER_GENDER, Kin, converse, is_nameless, meaning, word_for
from kg.plans.kin_moves import Line, Person, compose
from kg.plans.orders import path_to
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hit, Hop, Tree, Walk
from kg.questions import Event, Kinship, Relative
from kg.relations import KIN_SUFFIX
from kg.rules import Atom
from kg.wording import listed

_QUALIFIER: Final = re.compile(r"^(?:step|half|god|foster)[- ]?")
_ONLY_ONE: Final = ("U", "S")
"""Nobody has two mothers or two husbands."""


class _Gender(NamedTuple):
    """A person's gender, the facts that tell it, and what that assumes."""

    value: str | None = None
    moments: tuple[int, ...] = ()
    guess: str = ""


class _Relation(NamedTuple):
    words: list[str]
    moves: str
    gender: str | None
    explain: Explain
    guessed: bool
    is_ambiguous: bool


def kin_links(relation: str, negated: bool) -> int:
    """The `Links` of a family: each stated kin relation, either way."""
    return FORWARD | BACKWARD if not negated and meaning(relation) else 0


def _close_links(relation: str, negated: bool) -> int:
    """Only parents, children, siblings and spouses, which pass through nobody else."""
    kin = meaning(relation)
    return kin_links(relation, negated) if kin and len(kin.moves) == 1 else 0


def kinship(scene: Scene, question: Kinship) -> Plan[Finding]:
    """Name what the subject is to the other, or test the word that the question proposes."""
    tree: Tree = yield Walk(scene.timeline, question.other, kin_links, scene.end, question.subject)
    path = path_to(tree, question.subject)
    for hop in (path or ()) if scene.timeline.outline.has_repeated_pairs else ():
        if clash := (yield from _reversed_generations(scene, hop)):
            return conflict(citing(*clash))
    relation = yield from _clearest(scene, question.other, question.subject, tree)
    if relation is None:
        return (yield from _as_stated(scene, question))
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


def _as_stated(scene: Scene, question: Kinship) -> Plan[Finding]:
    """A tie such as "stepmother", which composes with no other but may be told outright."""
    hits: list[Hit] = yield scene.match(Event(question.subject, None, question.other))
    for hit in reversed(hits):
        fact = scene.facts[hit.moment]
        word = fact.relation.removesuffix(KIN_SUFFIX)
        if meaning(_QUALIFIER.sub("", fact.relation)) and not fact.negated and question.word in (None, word):
            return Finding("yes" if question.word else word, "proved", citing(hit.moment))
    return UNKNOWN


def _reversed_generations(scene: Scene, hop: Hop) -> Plan[list[int]]:
    """Two facts that each make one end of the hop the elder, if there are such."""
    sides = yield [scene.match(Event(one, None, other)) for one, other in (hop[:2], hop[1::-1])]
    elder = {
        sign * kin.generations > 0: hit.moment
        for sign, hits in zip((1, -1), sides, strict=True)
        for hit in hits
        if (kin := meaning(scene.facts[hit.moment].relation))
        and kin.generations
        and not scene.facts[hit.moment].negated
    }
    return sorted(elder.values()) if len(elder) > 1 else []


def relative(scene: Scene, question: Relative) -> Plan[Finding]:
    """Relate those of the right generation to the person, and keep those whom the word fits."""
    asked = meaning(question.word + KIN_SUFFIX)
    if asked is None:
        return (yield from _called(scene, question))
    tree: Tree = yield Walk(scene.timeline, question.other, kin_links, scene.end)
    levels = {question.other: 0}
    for name, hop in tree.items():
        levels[name] = levels.get(hop.start, 0) + Kin(_moves(scene, hop), None).generations
    peers = [name for name in tree if levels[name] == asked.generations and not is_nameless(name)]
    relations = yield from gather([_clearest(scene, question.other, name, tree) for name in peers])
    fitting = {
        name: relation if fits else _taken_to_be(relation, name, asked.gender)
        for name, relation in zip(peers, relations, strict=True)
        if relation and (fits := _fits(relation, question.word)) is not False
    }
    gendered = {name: each for name, each in fitting.items() if each.gender or not asked.gender} or fitting
    chosen = {name: relation for name, relation in gendered.items() if not relation.guessed} or gendered
    if not chosen:
        return UNKNOWN
    if asked.gender and asked.moves in _ONLY_ONE and all(each.guessed for each in chosen.values()):
        chosen = dict([*chosen.items()][:1])
    explain = all_of([relation.explain for relation in chosen.values()])
    return Finding(listed(chosen), "proved", explain, tuple(name for name in fitting if name not in chosen))


def _called(scene: Scene, question: Relative) -> Plan[Finding]:
    """Those who were called someone's "stepmother" or the like."""
    hits: list[Hit] = yield scene.match(Event(None, question.word + KIN_SUFFIX, question.other))
    told = {hit.name: hit.moment for hit in hits if hit.name and not scene.facts[hit.moment].negated}
    return Finding(listed(told), "proved", citing(*told.values())) if told else UNKNOWN


def _taken_to_be(relation: _Relation, name: str, gender: str | None) -> _Relation:
    """The relation, with a guess at a gender that the story does not tell."""

    def explain(proof: Proof) -> None:
        guess = f"{name} is {gender}, as the question suggests"
        proof.infer("kinship", proof.conclusions(relation.explain), Atom(name, GENDER, gender), guess=guess)

    return relation._replace(explain=explain, guessed=True)


def _clearest(scene: Scene, start: str, goal: str, tree: Tree) -> Plan[_Relation | None]:
    """The relation by the shortest walk or, if that leaves a doubt, by one through the closest ties only."""
    relation = yield from _relate(scene, path_to(tree, goal))
    if goal in tree and (relation is None or relation.is_ambiguous):
        close: Tree = yield Walk(scene.timeline, start, _close_links, scene.end, goal)
        if path_to(close, goal) != path_to(tree, goal):
            return (yield from _relate(scene, path_to(close, goal))) or relation
    return relation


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
    names = [path[0].start, *[hop.stop for hop in path]]
    # "Her sister" has no name, and may be someone who has; then genders help to tell people apart.
    named = [not is_nameless(name) for name in names]
    wanted = names[-1:] if all(named) else names
    genders = dict(
        zip(wanted, (yield from gather([_gender(scene, name, path) for name in wanted])), strict=True)
    )
    legs = [_moves(scene, hop) for hop in path]
    if not all(legs):
        return None
    people = []
    for name, is_named, leg in zip(names, named, ["", *legs], strict=True):
        people += [*[Person()] * (len(leg) - 1), Person(is_named, genders.get(name, _Gender()).value)]
    lines = yield from compose(scene, "".join(legs), people)
    gender = genders[names[-1]]
    if gender.value is None and lines[0].moves == "S":
        gender = genders[names[-1]] = _opposite((yield from _gender(scene, names[0], path)))
    is_ambiguous, rivals = len({line.moves for line in lines}) > 1, []
    if is_ambiguous and named[-1]:
        lines, rivals = yield from _not_taken(scene, lines, names[0], names[-1], gender.value)
    by_word = {word: line for line in lines[::-1] if (word := word_for(line.moves, gender.value))}
    words = sorted(by_word, key=lambda word: lines.index(by_word[word]))
    if not words:
        return None
    best = by_word[words[0]]
    sides = [_side_of_marriage(leg, index > 0, index < len(legs) - 1) for index, leg in enumerate(legs)]
    guesses = [*dict.fromkeys(filter(None, (*sides, *best.guesses, gender.guess)))]
    if is_ambiguous:
        guesses.append("the relatives that the story does not name are the nearest that fit")

    def explain(proof: Proof) -> None:
        told = [moment for each in genders.values() for moment in each.moments]
        premises = proof.cite(dict.fromkeys([*[hop.moment for hop in path], *told, *rivals]))
        conclusion = Atom(names[-1], words[0] + KIN_SUFFIX, names[0])
        if premises != [conclusion]:
            proof.infer("kinship", premises, conclusion, guess="; ".join(guesses))

    return _Relation(words, best.moves, gender.value, explain, bool(guesses), is_ambiguous)


def _moves(scene: Scene, hop: Hop) -> str:
    """The moves of one stated tie, in the direction of the walk."""
    kin = meaning(scene.facts[hop.moment].relation)
    return "" if kin is None else kin.moves if hop.turned else converse(kin.moves)


def _not_taken(
    scene: Scene, lines: list[Line], start: str, goal: str, gender: str | None
) -> Plan[tuple[list[Line], list[int]]]:
    """Leave out the lines that make the goal the father, say, of someone who has another; and say why."""
    if gender is None or not any(line.moves in _ONLY_ONE for line in lines):
        return lines, []
    tree: Tree = yield Walk(scene.timeline, start, _close_links, scene.end, None, 1)
    hops = [hop for name, hop in tree.items() if name != goal and not is_nameless(name)]
    hops = [hop for hop in hops if _moves(scene, hop) in {line.moves for line in lines} & {*_ONLY_ONE}]
    genders = yield from gather([_gender(scene, hop.stop, [hop]) for hop in hops])
    taken = {
        _moves(scene, hop): (hop.moment, *told.moments)
        for hop, told in zip(hops, genders, strict=True)
        if told.value == gender
    }
    left = [line for line in lines if line.moves not in taken]
    return (left, [moment for moments in taken.values() for moment in moments]) if left else (lines, [])


def _side_of_marriage(moves: str, follows: bool, goes_on: bool) -> str:
    """What a walk assumes when it passes through an aunt or a brother-in-law, who can be one in two ways."""
    if moves in ("SB", "BS") and (follows or goes_on):
        return "a sibling-in-law is a spouse's sibling"
    if (goes_on and moves.endswith("UB")) or (follows and moves.startswith("BD")):
        return "an aunt or uncle is one by blood"
    return ""


def _gender(scene: Scene, name: str, path: list[Hop]) -> Plan[_Gender]:
    """From a fact of the walk if it can be, so that the proof needs no other."""
    for hop in reversed(path):
        fact = scene.facts[hop.moment]
        if fact.subject == name and (kin := meaning(fact.relation)) and kin.gender:
            return _Gender(kin.gender)
    own: list[Hit]
    own, others = yield [scene.match(Event(subject=name), "object"), scene.match(Event(object=name))]
    for hit in sorted(own, key=lambda hit: bool(scene.facts[hit.moment].guess)):
        fact = scene.facts[hit.moment]
        kin = meaning(fact.relation)
        gender = hit.name if fact.relation == GENDER else kin and kin.gender
        if gender and not fact.negated:
            return _Gender(gender, (hit.moment,))
    for hit in others:
        fact = scene.facts[hit.moment]
        if (kin := meaning(fact.relation)) and kin.moves == "S" and kin.gender and not fact.negated:
            return _opposite(_Gender(kin.gender, (hit.moment,)))
    return _Gender()


def _opposite(spouse: _Gender) -> _Gender:
    """A guess at the gender of someone who is married to a person of this one."""
    if spouse.value is None:
        return _Gender()
    return _Gender(OTHER_GENDER[spouse.value], spouse.moments, "a marriage is of a man and a woman")

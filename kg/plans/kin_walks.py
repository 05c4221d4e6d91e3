"""What the end of a walk through a family is to its start, and what that rests on."""

from __future__ import annotations

from typing import Final, NamedTuple

from kg.facts import GENDER
from kg.kin_words import ONLY_ONE, OTHER_GENDER, Kin, converse, is_nameless, meaning, word_for
from kg.plans.kin_moves import Line, Person, compose
from kg.plans.orders import path_to
from kg.plans.proof import Explain, Proof
from kg.plans.running import Plan, gather
from kg.plans.scene import Scene
from kg.primitives import BACKWARD, FORWARD, Hit, Hop, Tree, Walk
from kg.questions import Event
from kg.relations import KIN_SUFFIX
from kg.rules import Atom

_DIVORCED: Final = frozenset(f"ex-{word}{KIN_SUFFIX}" for word in ("wife", "husband", "spouse"))


class Relation(NamedTuple):
    """What someone is to another.

    Attributes:
        words: The words for it, the likeliest first. `kin` is the meaning of that one.
        is_ambiguous: Whether the walk allows several relations.
    """

    words: list[str]
    kin: Kin
    explain: Explain
    guessed: bool
    is_ambiguous: bool


class _Gender(NamedTuple):
    """A person's gender, the facts that tell it, and what that assumes."""

    value: str | None = None
    moments: tuple[int, ...] = ()
    guess: str = ""


def kin_links(relation: str, negated: bool) -> int:
    """The `Links` of a family: each stated tie, either way. A godmother or an ex-wife leads to nobody."""
    kin = None if negated else meaning(relation)
    return FORWARD | BACKWARD if kin and kin.prefix in ("", "step", "half-") else 0


def any_tie(relation: str, negated: bool) -> int:
    """The `Links` of every kin word, for a walk of one hop."""
    return FORWARD | BACKWARD if not negated and meaning(relation) else 0


def _close_links(relation: str, negated: bool) -> int:
    """Only parents, children, siblings and spouses, which pass through nobody else."""
    kin = meaning(relation)
    return kin_links(relation, negated) if kin and len(kin.moves) == 1 else 0


def tie_of(scene: Scene, hop: Hop) -> Kin:
    """One stated tie, in the direction of the walk. It has no moves if crosstalk gave another fact."""
    kin = meaning(scene.facts[hop.moment].relation) or Kin("", None)
    return kin if hop.turned else Kin(converse(kin.moves), None, kin.prefix)


def relation_by(scene: Scene, tree: Tree, goal: str, *, gendered: bool) -> Plan[Relation | None]:
    """The relation by the tree's walk or, if that leaves a doubt, by one through the closest ties only.

    Unless it is to be `gendered`, it rests on the goal's gender only where that tells people apart.
    """
    path = path_to(tree, goal)
    if path is None:
        return None
    relation = yield from _relate(scene, path, gendered)
    if relation is None or relation.is_ambiguous:
        close: Tree = yield Walk(scene.timeline, path[0].start, _close_links, scene.end, goal)
        if (other := path_to(close, goal)) and other != path:
            return (yield from _relate(scene, other, gendered)) or relation
    return relation


def _relate(scene: Scene, path: list[Hop], gendered: bool) -> Plan[Relation | None]:
    if not _DIVORCED.isdisjoint(scene.timeline.outline.relations):
        path = yield from gather([_unless_divorced(scene, hop) for hop in path])
    names, ties = [path[0].start, *[hop.stop for hop in path]], [tie_of(scene, hop) for hop in path]
    prefix = next((tie.prefix for tie in ties if tie.prefix), "")
    if names[0] == names[-1] or not all(tie.moves for tie in ties) or (prefix == "ex-" and len(path) > 1):
        return None
    # "Her sister" has no name, and may be someone who has; then genders help to tell people apart.
    wanted = names if any(map(is_nameless, names)) else names[-1:] * gendered
    told = yield from gather([_gender(scene, name, path) for name in wanted])
    genders = {names[-1]: _Gender()} | dict(zip(wanted, told, strict=True))
    people = []
    for name, tie in zip(names, [Kin("", None), *ties], strict=True):
        people += [Person()] * (len(tie.moves) - 1)
        people.append(Person(not is_nameless(name), genders.get(name, _Gender()).value))
    lines = yield from compose(scene, "".join(tie.moves for tie in ties), people)
    if gendered and genders[names[-1]].value is None and lines[0].moves == "S":
        genders[names[-1]] = _opposite((yield from _gender(scene, names[0], path)))
    gender, is_ambiguous = genders[names[-1]], len({line.moves for line in lines}) > 1
    cited = [hop.moment for hop in path] + [moment for each in genders.values() for moment in each.moments]
    if is_ambiguous and people[-1].is_named:
        lines, rivals = yield from _not_taken(scene, lines, names[0], names[-1], gender.value)
        cited += rivals
    by_word: dict[str, Line] = {}
    for line in lines:
        if word := word_for(line.moves, gender.value):
            by_word.setdefault(prefix * (len(path) == 1) + word, line)
    if not by_word:
        return None
    word, best = next(iter(by_word.items()))
    guesses = [*_conventions(ties), *best.guesses, gender.guess]
    guesses += ["the relatives that the story does not name are the nearest that fit"] * is_ambiguous
    guess = "; ".join(dict.fromkeys(filter(None, guesses)))

    def explain(proof: Proof) -> None:
        premises = proof.cite(dict.fromkeys(cited))
        conclusion = Atom(names[-1], word + KIN_SUFFIX, names[0])
        if premises != [conclusion]:
            proof.infer("kinship", premises, conclusion, guess=guess)

    kin = Kin(best.moves, gender.value, prefix * (len(path) == 1))
    return Relation(list(by_word), kin, explain, bool(guess), is_ambiguous)


def _unless_divorced(scene: Scene, hop: Hop) -> Plan[Hop]:
    """The hop, or if it is a marriage that has ended since, a hop by the fact that says so."""
    if tie_of(scene, hop).moves == "S":
        for turned, ends in ((False, hop[:2]), (True, hop[1::-1])):
            hits: list[Hit] = yield scene.match(Event(ends[0], None, ends[1]), start=hop.moment)
            for hit in hits:
                if scene.facts[hit.moment].relation in _DIVORCED and not scene.facts[hit.moment].negated:
                    return Hop(hop.start, hop.stop, hit.moment, turned)
    return hop


def _not_taken(
    scene: Scene, lines: list[Line], start: str, goal: str, gender: str | None
) -> Plan[tuple[list[Line], list[int]]]:
    """Leave out the lines that make the goal the father, say, of someone who has another; and say why."""
    roles = {line.moves for line in lines}.intersection(ONLY_ONE)
    if gender is None or not roles:
        return lines, []
    tree: Tree = yield Walk(scene.timeline, start, _close_links, scene.end, None, 1)
    hops = [
        hop
        for name, hop in tree.items()
        if name != goal and not is_nameless(name) and (tie := tie_of(scene, hop)).moves in roles
        if not tie.prefix
    ]
    genders = yield from gather([_gender(scene, hop.stop, [hop]) for hop in hops])
    taken = {
        tie_of(scene, hop).moves: (hop.moment, *told.moments)
        for hop, told in zip(hops, genders, strict=True)
        if told.value == gender
    }
    left = [line for line in lines if line.moves not in taken]
    return (left, [moment for moments in taken.values() for moment in moments]) if left else (lines, [])


def _conventions(ties: list[Kin]) -> list[str]:
    """What a walk assumes by going on through a stepson, or an aunt, who can be one in two ways."""
    guesses = []
    for index, tie in enumerate(ties if len(ties) > 1 else ()):
        if tie.prefix:
            guesses.append("step-relatives and half-siblings count as full ones")
        if tie.moves in ("SB", "BS"):
            guesses.append("a sibling-in-law is a spouse's sibling")
        if (index < len(ties) - 1 and tie.moves.endswith("UB")) or (index and tie.moves.startswith("BD")):
            guesses.append("an aunt or uncle is one by blood")
    return guesses


def _gender(scene: Scene, name: str, path: list[Hop]) -> Plan[_Gender]:
    """From a fact of the walk if it can be, so that the proof needs no other."""
    for hop in reversed(path):
        fact = scene.facts[hop.moment]
        if fact.subject == name and (kin := meaning(fact.relation)) and kin.gender:
            return _Gender(kin.gender)
    own: list[Hit]
    own, others = yield [scene.match(Event(subject=name), "object"), scene.match(Event(object=name))]
    # Of guesses, the reader makes the better ones later.
    for hit in sorted(own, key=lambda hit: (1, -hit.moment) if scene.facts[hit.moment].guess else (0, 0)):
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
    if spouse.value not in OTHER_GENDER:
        return _Gender()
    return _Gender(OTHER_GENDER[spouse.value], spouse.moments, "a marriage is of a man and a woman")

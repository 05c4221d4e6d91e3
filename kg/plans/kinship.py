"""Questions about a family: how two people are related, and who someone's relatives are."""

from __future__ import annotations

from kg.answers import Status
from kg.facts import GENDER
from kg.kin_words import ONLY_ONE, Kin, is_nameless, meaning, word_for
from kg.plans.kin_walks import Relation, any_tie, kin_links, relation_by, tie_of
from kg.plans.orders import path_to
from kg.plans.proof import Proof, all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict, gather
from kg.plans.scene import Scene
from kg.primitives import Hit, Hop, Tree, Walk
from kg.questions import Event, Kinship, Relative
from kg.relations import KIN_SUFFIX
from kg.rules import Atom
from kg.wording import count_word, listed


def kinship(scene: Scene, question: Kinship) -> Plan[Finding]:
    """Name what the subject is to the other, or test the word that the question proposes."""
    subject, other, word = question.subject, question.other, question.word
    tree: Tree = yield Walk(scene.timeline, other, kin_links, scene.end, subject)
    path = path_to(tree, subject) or []
    for hop in path if scene.timeline.outline.has_repeated_pairs else ():
        if clash := (yield from _reversed_generations(scene, hop)):
            return conflict(citing(*clash))
    asked = meaning(f"{word}{KIN_SUFFIX}")
    relation = yield from _relation_for(scene, tree, subject, word)
    if relation is None or (asked and asked.prefix):
        tree = yield Walk(scene.timeline, other, any_tie, scene.end, subject, 1)
        relation = (yield from _relation_for(scene, tree, subject, word)) or relation
    if relation is None:
        if word == "relative" and path:
            return Finding("yes", "likely", citing(*[hop.moment for hop in path]))
        return (yield from _ruled_out(scene, question, asked)) if asked else UNKNOWN
    status: Status = "likely" if relation.guessed else "proved"
    if word is None:
        return Finding(relation.words[0], status, relation.explain, tuple(relation.words[1:]))
    fits = word == "relative" or (asked and _fits(relation.kin, asked))
    if fits is None or (not fits and word in relation.words):
        return UNKNOWN
    return Finding("yes" if fits else "no", status, relation.explain)


def _relation_for(scene: Scene, tree: Tree, goal: str, word: str | None) -> Plan[Relation | None]:
    """The relation, with the goal's gender only if naming it, or testing the word, turns on that."""
    relation = yield from relation_by(scene, tree, goal, gendered=word is None)
    asked = meaning(f"{word}{KIN_SUFFIX}")
    if relation and asked and (relation.is_ambiguous or _fits(relation.kin, asked) is None):
        return (yield from relation_by(scene, tree, goal, gendered=True))
    return relation


def _ruled_out(scene: Scene, question: Kinship, asked: Kin) -> Plan[Finding]:
    """No, if the story denies the tie, or gives to another a place that only one can have."""
    subject, other, relation = question.subject, question.other, f"{question.word}{KIN_SUFFIX}"
    hits: list[Hit] = yield scene.match(Event(subject, relation, other))
    if hits and scene.facts[hits[-1].moment].negated:
        return Finding("no", "proved", citing(hits[-1].moment))
    if not _is_sole(asked) or is_nameless(subject):
        return UNKNOWN
    holder = yield from relative(scene, Relative(str(question.word), other))
    if holder.explain is None or holder.text == subject:
        return UNKNOWN
    explain = holder.explain

    def deny(proof: Proof) -> None:
        denial = Atom(subject, relation, other, negated=True)
        proof.infer(
            "kinship", proof.conclusions(explain), denial, guess=f"nobody has a second {question.word}"
        )

    return Finding("no", "likely", deny)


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
    """List, count or test for those whom the word fits. Only those with a name are listed."""
    asked = meaning(question.word + KIN_SUFFIX)
    if asked is None:
        return UNKNOWN
    if question.wants != "names" and (stated := (yield from _stated_number(scene, question, asked))):
        return stated
    fitting = yield from _fitting(scene, question.other, asked)
    named = {name: relation for name, relation in fitting.items() if not is_nameless(name)}
    if question.wants == "names" or named:
        fitting = named
    gendered = {name: each for name, each in fitting.items() if each.kin.gender or not asked.gender}
    chosen = gendered or fitting
    if _is_sole(asked):
        sure = {name: relation for name, relation in chosen.items() if not relation.guessed}
        chosen = sure or dict([*chosen.items()][:1])
    else:
        chosen = {name: relation for name, relation in chosen.items() if not relation.is_ambiguous} or chosen
    if not chosen or (question.wants == "count" and not named and any(map(_is_plural, chosen))):
        return UNKNOWN
    explain = all_of([relation.explain for relation in chosen.values()])
    if question.wants == "any":
        return Finding("yes", "proved", min(chosen.values(), key=lambda each: each.guessed).explain)
    if question.wants == "count":
        return Finding(count_word(len(chosen)), "likely", explain, exhaustive=True)
    others = tuple(name for name in fitting if name not in chosen)
    return Finding(listed(chosen), "likely" if others else "proved", explain, others)


def _stated_number(scene: Scene, question: Relative, asked: Kin) -> Plan[Finding | None]:
    """The answer from "has no brothers", or from "has two sons and a daughter" if one sentence tells it."""
    owned, ties = yield [
        scene.match(Event(question.other, "have")),
        scene.match(Event(object=question.other)),
    ]
    for hit in owned:
        fact = scene.facts[hit.moment]
        if fact.negated and (kin := meaning(f"{fact.object}{KIN_SUFFIX}")) and _fits(asked, kin):
            return Finding("no" if question.wants == "any" else "none", "proved", citing(hit.moment))
    told = [(hit.moment, scene.facts[hit.moment]) for hit in ties]
    counted = {
        fact.subject: (moment, fact)
        for moment, fact in told
        if is_nameless(fact.subject) and (kin := meaning(fact.relation)) and _fits(kin, asked)
    }
    facts = [fact for _, fact in counted.values()]
    if question.wants == "any" or len({fact.sentence for fact in facts}) != 1:
        return None
    if any(fact.negated or (not fact.amount and _is_plural(fact.subject)) for fact in facts):
        return None
    total = sum(fact.amount or 1 for fact in facts)
    if len((yield from _fitting(scene, question.other, asked)).keys() - counted.keys()) > total:
        return None
    is_whole = len(facts) == 1 and total > 1 and facts[0].relation == question.word + KIN_SUFFIX
    explain = citing(*[moment for moment, _ in counted.values()])
    return Finding(count_word(total), "proved" if is_whole else "likely", explain)


def _is_plural(nameless: str) -> bool:
    return nameless.endswith(("s", "children"))


def _fitting(scene: Scene, person: str, asked: Kin) -> Plan[dict[str, Relation]]:
    """Relate those of the right generation to the person, and keep those whom the word may fit."""
    walk = Walk(scene.timeline, person, kin_links, scene.end)
    tree: Tree = yield walk._replace(links=any_tie, most_hops=1) if asked.prefix else walk
    levels = {person: 0}
    for name, hop in tree.items():
        levels[name] = levels.get(hop.start, 0) + tie_of(scene, hop).generations
    peers = [name for name in tree if levels[name] == asked.generations]
    relations = yield from gather(
        [relation_by(scene, tree, name, gendered=bool(asked.gender)) for name in peers]
    )
    return {
        name: relation if fits else _taken_to_be(relation, name, asked.gender)
        for name, relation in zip(peers, relations, strict=True)
        if relation and (fits := _fits(relation.kin, asked)) is not False
    }


def _taken_to_be(relation: Relation, name: str, gender: str | None) -> Relation:
    """The relation, with a guess at a gender that the story does not tell."""

    def explain(proof: Proof) -> None:
        guess = f"{name} is {gender}, as the question suggests"
        proof.infer("kinship", proof.conclusions(relation.explain), Atom(name, GENDER, gender), guess=guess)

    return relation._replace(explain=explain, guessed=True)


def _is_sole(kin: Kin) -> bool:
    return kin.moves in ONLY_ONE and not kin.prefix and (kin.gender is not None or kin.moves == "S")


def _fits(kin: Kin, asked: Kin) -> bool | None:
    """Whether such a relative is what is asked about; None if that depends on a gender that is not told."""
    if word_for(asked.moves, None) != word_for(kin.moves, None):
        return False
    if kin.prefix != asked.prefix and (asked.prefix or kin.prefix != "half-"):
        return False
    return True if asked.gender is None else None if kin.gender is None else asked.gender == kin.gender

"""Deduction from the story's rules, and induction from others of a kind."""

from __future__ import annotations

from collections import Counter

from kg.facts import IS, IS_A
from kg.plans.deduction import premises
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import UNKNOWN, Finding, Plan, conflict
from kg.plans.scene import Scene
from kg.primitives import Consequences, Hit
from kg.program import signed, to_pattern
from kg.questions import Attribute, Event, Fill, Holds
from kg.readings import background
from kg.rules import EXCEPTION, Atom
from kg.wording import listed

Proofs = dict[tuple[str, str], Explain]


def holds(scene: Scene, question: Holds) -> Plan[Finding]:
    """Try to derive the claim, and its opposite."""
    atom = question.atom
    pro, con = yield from _both_ways(scene, atom, question.generic)
    if pro and con and (latest := (yield from changed_to(scene, atom))) is not None:
        return Finding(
            "yes" if scene.facts[latest].negated == atom.negated else "no", "likely", citing(latest)
        )
    if pro and con:
        return conflict(all_of([*pro.values(), *con.values()]))
    if pro or con:
        return Finding("yes" if pro else "no", "proved", next(iter((pro or con).values())))
    if isinstance(atom.subject, str) and not atom.negated:
        hits: list[Hit] = yield scene.match(Event(atom.subject, atom.relation))
        for hit in hits:
            fact = scene.facts[hit.moment]
            if fact.options and atom.object in (fact.object, *fact.options):
                return Finding("maybe", "unknown", citing(hit.moment))
    return UNKNOWN


def changed_to(scene: Scene, atom: Atom) -> Plan[int | None]:
    """The moment of the last word on a triple that was both stated and denied, if it may have changed."""
    target = None if atom.object is None else str(atom.object)
    hits: list[Hit] = yield scene.match(Event(str(atom.subject), atom.relation, target))
    moments = [hit.moment for hit in hits if target is not None or scene.facts[hit.moment].object is None]
    if len({scene.facts[moment].negated for moment in moments}) < 2:
        return None
    first, last = scene.facts[moments[0]], scene.facts[moments[-1]]
    is_passing = atom.object in background("motives")["states"] or first.time.clock != last.time.clock
    between = scene.facts[moments[0] : moments[-1]]
    return moments[-1] if is_passing or any(fact.action != "be" for fact in between) else None


def fill(scene: Scene, question: Fill) -> Plan[Finding]:
    """Derive every value of the variable."""
    pro, con = yield from _both_ways(scene, question.atom, question.generic)
    for pair in sorted(pro.keys() & con.keys()):
        return conflict(all_of([pro[pair], con[pair]]))
    wanted = 0 if isinstance(question.atom.subject, int) else 1
    values = {pair[wanted]: pro[pair] for pair in sorted(pro) if pair[wanted]}
    return Finding(listed(values), "proved", all_of(values.values())) if values else UNKNOWN


def _both_ways(scene: Scene, atom: Atom, generic: bool) -> Plan[list[Proofs]]:
    """The pairs for which the atom can be derived, and those for which its opposite can, with proofs."""
    known = yield from premises(scene, str(atom.subject) if generic else None)
    subject, relation, object_ = (None if isinstance(term, int) else term for term in to_pattern(atom))
    opposite = signed(atom.relation, not atom.negated)
    found: list[Consequences] = yield [
        known.derive(subject, str(name), object_) for name in (relation, opposite)
    ]
    sides = [{pair: known.proof_of(side, pair) for pair in side.pairs} for side in found]
    for pair in sorted(sides[0].keys() & sides[1].keys()):
        firmness = [_firmness(scene, side[pair]) for side in sides]
        if firmness[0] != firmness[1]:
            del sides[firmness[0] > firmness[1]][pair]
    return sides


def _firmness(scene: Scene, explain: Explain) -> int:
    """An exception overrides a rule, and a rule overrides a guess."""
    steps = Proof.of(scene, explain)
    if any(step.guessed for step in steps):
        return 0
    return 2 if steps and steps[-1].rule == EXCEPTION else 0 if any(s.rule == EXCEPTION for s in steps) else 1


def attribute(scene: Scene, question: Attribute) -> Plan[Finding]:
    """The subject's own value if it follows; else the one that others of its kind have."""
    subject = question.subject
    own, kinds = yield [scene.match(Event(subject, relation), "object") for relation in (IS, IS_A)]
    values = _affirmed(scene, own, question.values)
    if values:
        answer, *others = dict.fromkeys(str(hit.name) for hit in reversed(values))
        return Finding(answer, "proved", citing(values[-1].moment), tuple(others))
    if scene.rule_count:
        pro, con = yield from _both_ways(scene, Atom(subject, IS, 0), question.generic)
        if pairs := sorted(pair for pair in pro if pair[1] in question.values):
            if pairs[0] in con:
                return conflict(all_of([pro[pairs[0]], con[pairs[0]]]))
            return Finding(pairs[0][1], "proved", pro[pairs[0]], tuple(value for _, value in pairs[1:]))
    memberships = [Hit(-1, subject)] if question.generic else _affirmed(scene, kinds)
    ruled_out = {hit.name for hit in own if scene.facts[hit.moment].negated}
    for membership in reversed(memberships):
        finding = yield from _induce(scene, subject, membership, question.values - ruled_out)
        if finding is not UNKNOWN:
            return finding
    return UNKNOWN


def _induce(scene: Scene, subject: str, membership: Hit, values: frozenset[str]) -> Plan[Finding]:
    kind = str(membership.name)
    members = _affirmed(scene, (yield scene.match(Event(relation=IS_A, object=kind))))
    members = [*{member.name: member for member in members if member.name != subject}.values()]
    traits = yield [scene.match(Event(member.name, IS), "object") for member in members]
    evidence = [
        (member, told[-1])
        for member, hits in zip(members, traits, strict=True)
        if (told := _affirmed(scene, hits, values))
    ]
    if not evidence:
        return UNKNOWN
    by_last_member = scene.reading.induction == "last_member"
    evidence.sort(key=lambda pair: pair[not by_last_member].moment, reverse=True)
    votes = Counter(str(trait.name) for _, trait in evidence)
    answer, *rivals = list(votes) if by_last_member else [value for value, _ in votes.most_common()]

    def explain(proof: Proof) -> None:
        member, trait = next(pair for pair in evidence if pair[1].name == answer)
        guess = "others of a kind are alike"
        words = f"any {kind} is {answer}"
        general = proof.infer(
            "induction",
            proof.cite((member.moment, trait.moment)),
            Atom(kind, IS, answer),
            guess=guess,
            words=words,
        )
        if membership.moment >= 0:
            proof.infer(
                "kind to member", (proof.stated(membership.moment), general), Atom(subject, IS, answer)
            )

    return Finding(answer, "likely", explain, tuple(rivals))


def _affirmed(scene: Scene, hits: list[Hit], among: frozenset[str] | None = None) -> list[Hit]:
    facts = scene.facts
    return [
        hit
        for hit in hits
        if (among is None or hit.name in among)
        and not facts[hit.moment].negated
        and not facts[hit.moment].options
    ]

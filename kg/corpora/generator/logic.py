"""Puzzles of if-then rules, in an open world.

Each rule concludes something new from one thing that earlier rules speak of, perhaps with a new second
condition; or it is the converse of a rule with one condition. On such a tree of rules, applying them forwards
and by contraposition finds all that follows in classical logic, so what it does not find is truly untold.
"""

from collections import defaultdict
from typing import NamedTuple

from kg.corpora.generator.knowledge import Why, sentences
from kg.corpora.generator.script import Asker, Draft, Query, yes_or_no
from kg.corpora.generator.words import noun_forms, with_article

_VERBS = ("like", "need", "see", "admire")
_PEOPLE = 3


class Trait(NamedTuple):
    """What may hold of a person: an adjective, a kind (which has a `plural`), or a verb and its object."""

    words: str
    verb: str = "be"
    plural: str = ""


class Claim(NamedTuple):
    """That a trait holds, or does not."""

    trait: Trait
    holds: bool

    def denied(self) -> "Claim":
        """The opposite claim."""
        return Claim(self.trait, not self.holds)

    def said(self, they: bool = False) -> str:
        """The claim as a predicate: "is not red", "like the cat"."""
        words, verb, plural = self.trait
        if verb == "be":
            words = with_article(words) if plural else words
            return f"{'are' if they else 'is'} {'' if self.holds else 'not '}{words}"
        if self.holds:
            return f"{verb}{'' if they else 's'} {words}"
        return f"{'do' if they else 'does'} not {verb} {words}"


class Known(NamedTuple):
    """A claim that follows, after so many rules."""

    holds: bool
    depth: int
    why: Why


class Theory:
    """Rules, and all that follows from them about each person."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.traits: list[Trait] = []
        self.known: dict[str, dict[Trait, Known]] = {draft.words.person(): {} for _ in range(_PEOPLE)}
        # A rule is kept as claims of which at least one is true, under each claim that it would be hurt by.
        self._rules: dict[Claim, list[tuple[list[Claim], int]]] = defaultdict(list)

    def new_claim(self) -> Claim:
        """A claim about a trait that nothing has spoken of."""
        rng, words = self.draft.rng, self.draft.words
        luck = rng.random()
        if luck < 0.6:
            trait = Trait(words.take("adjectives"))
        elif luck < 0.8:
            singular, plural = noun_forms(words.take("kinds"))
            trait = Trait(singular, plural=plural)
        else:
            trait = Trait(f"the {words.take('things')}", rng.choice(_VERBS))
        self.traits.append(trait)
        return Claim(trait, rng.random() < 0.8)

    def add_rule(self, conditions: list[Claim], conclusion: Claim) -> None:
        """Write a rule. All rules come before any fact."""
        clause = self.draft.add(self._wording(conditions, conclusion))
        choices = [conclusion, *(condition.denied() for condition in conditions)]
        for choice in choices:
            self._rules[choice.denied()].append((choices, clause))

    def add_fact(self, person: str, claim: Claim) -> None:
        """Write a fact that was open, and work out what follows."""
        known = self.known[person]
        known[claim.trait] = Known(claim.holds, 0, self.draft.add(f"{person} {claim.said()}"))
        news = [claim]
        for latest in news:
            for choices, clause in self._rules.get(latest, ()):
                left = [c for c in choices if c.trait not in known or known[c.trait].holds == c.holds]
                if len(left) == 1 and left[0].trait not in known:
                    used = [known[c.trait] for c in choices if c is not left[0]]
                    depth = 1 + max(premise.depth for premise in used)
                    known[left[0].trait] = Known(left[0].holds, depth, (clause, *(p.why for p in used)))
                    news += left

    def _wording(self, conditions: list[Claim], conclusion: Claim) -> str:
        rng = self.draft.rng
        if all(claim.holds and claim.trait.verb == "be" for claim in conditions) and rng.random() < 0.5:
            first = conditions[0].trait
            if len(conditions) == 1 and first.plural and conclusion.holds:
                return f"every {first.words} {conclusion.said()}"
            if not any(claim.trait.plural for claim in (*conditions, conclusion)):
                adjectives = ", ".join(claim.trait.words for claim in conditions)
                every = "all " if conclusion.holds and rng.random() < 0.5 else ""
                return f"{every}{adjectives} {rng.choice(('things', 'people'))} {conclusion.said(they=True)}"
        subject, pronoun = rng.choice((("something", "it"), ("someone", "they")))
        they = pronoun == "they"
        more = "".join(f" and {pronoun} {claim.said(they)}" for claim in conditions[1:])
        return f"if {subject} {conditions[0].said()}{more} then {pronoun} {conclusion.said(they)}"


def _write_chain(theory: Theory) -> tuple[list[Claim], list[tuple[Claim, Claim]]]:
    """Write `hops` rules in a row. Return the facts that set them off, and those with one condition."""
    draft = theory.draft
    chain, plain = [theory.new_claim()], []
    sides: list[Claim] = []
    spare = draft.room - draft.hops - 1
    for _ in range(draft.hops):
        chain.append(theory.new_claim())
        if len(sides) < spare and draft.rng.random() < 0.3:
            sides.append(theory.new_claim())
            theory.add_rule([chain[-2], sides[-1]], chain[-1])
        else:
            plain.append((chain[-2], chain[-1]))
            theory.add_rule([chain[-2]], chain[-1])
    # The chain runs forwards from its first condition, or backwards from the denial of its last conclusion.
    return [*sides, chain[0] if draft.rng.random() < 0.75 else chain[-1].denied()], plain


def rules(draft: Draft) -> Asker:
    """Is it true that Ola is brave?"""
    rng, theory = draft.rng, Theory(draft)
    facts, plain = _write_chain(theory)
    for _ in range((draft.room - len(facts)) // 2):
        if plain and rng.random() < 0.15:
            condition, conclusion = plain.pop(rng.randrange(len(plain)))
            theory.add_rule([conclusion], condition)
        else:
            conditions = [Claim(rng.choice(theory.traits), rng.random() < 0.8)]
            conditions += [theory.new_claim()] if rng.random() < 0.3 else []
            theory.add_rule(conditions, theory.new_claim())
    people = list(theory.known)
    for claim in facts:
        theory.add_fact(people[0], claim)
    while draft.room:
        person, claim = rng.choice(people), Claim(rng.choice(theory.traits), rng.random() < 0.7)
        theory.add_fact(person, theory.new_claim() if claim.trait in theory.known[person] else claim)

    cases = [(person, trait, theory.known[person].get(trait)) for person in people for trait in theory.traits]
    settled = [
        (person, trait, known) for person, trait, known in cases if known and known.depth == draft.hops
    ]
    untold = [case for case in cases if not case[2]] or [(draft.words.person(), theory.traits[0], None)]

    def ask(answerable: bool) -> Query:
        person, trait, known = rng.choice(settled) if answerable else rng.choice(untold)
        claim = Claim(trait, rng.random() < 0.5)
        text = f"Is it true that {person} {claim.said()}?"
        return (
            Query(text, yes_or_no(known.holds == claim.holds), sentences(known.why)) if known else Query(text)
        )

    return ask

"""Rules that join one wording of a triple to another: "is cabin crew" and "is in the cabin crew".

A story's rules, its facts and a question seldom use the very same words. These rules are tried only when
the question is not settled without them, and most of them are guesses.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from kg.compounds import Bridged, parts_of
from kg.facts import BELONGS_TO, GENDER, IN, IS, IS_A, WITH, Fact
from kg.graph import StoryGraph
from kg.language.grammar.parsing import Analyser
from kg.language.grammar.parsing import analyser as built_in_analyser
from kg.language.grammar.syntax import BEINGS
from kg.language.meaning.atoms import MEMBER_OF
from kg.language.text.lexicon import Lexicon
from kg.language.text.morphology import PARTICIPLE
from kg.questions import Feature, Fill, Holds, Question
from kg.relations import DIRECTIONS, is_comparison
from kg.rules import Atom, Rule, Term, X, Y

_MOST_RULES = 200
_MOST_BRIDGES = 60
_BEING = "be"
_EMPTY_WORDS = frozenset(["of", "the", "member", "kind", "sort", "type", "one"])
_PARTICLES = frozenset(["away", "back", "down", "off", "out", "over", "up", "to", "into", "on", "at", "in"])
_ANY_BEING = ("creature", "being", "animal", "monster")
_NAME = "wording"
_UNSTEADY_ENDING = re.compile(r"(?<=..)(?:ie|y)$|[fv]?e$|f$")


class _Gist(NamedTuple):
    """What a triple says of its subject, whatever its wording. `words` is None for a variable object."""

    verb: str
    words: frozenset[str] | None


@lru_cache(maxsize=4096)
def _gist(analyser: Analyser, relation: str, object_: str | int | None) -> _Gist:
    classes, word = analyser.lexicon.classes, analyser.tokenise.word
    if (
        relation == IS
        and isinstance(object_, str)
        and word(object_).forms & PARTICIPLE
        and word(object_).known_verb
    ):
        return _Gist(f"be {word(object_).verb}", frozenset())
    if isinstance(object_, int):
        return _Gist(_verb(analyser, relation), None)
    parts = (object_ or "").lower().rpartition("'s ")[2].replace("-", " ").split()
    lemmas = [
        classes["synonym"].get(lemma := word(part).lemma, lemma) for part in parts if part not in _EMPTY_WORDS
    ]
    # Stems, since the lexicon does not know that "midwives" are of a "midwife".
    words = frozenset(_UNSTEADY_ENDING.sub("", lemma) for lemma in lemmas)
    return _Gist(_BEING if relation in classes["being relation"] else _verb(analyser, relation), words)


def _verb(analyser: Analyser, relation: str) -> str:
    for group in analyser.lexicon.classes["alike"]:
        if relation.replace(" ", "_") in group.split():
            return group.split()[0].replace("_", " ")
    return " ".join(part for part in relation.split() if part not in _PARTICLES) or relation


def bridged(question: Question) -> Question:
    """The question, set to fall back on those rules if it is about plain triples."""
    is_plain = any(isinstance(part, Holds | Fill | Feature) for part in parts_of(question))
    return Bridged(question, bridges) if is_plain else question


def bridges(question: Question, story: StoryGraph) -> list[Rule]:
    """The rules that join the wordings of this story and this question."""
    return list(islice(_bridges(built_in_analyser(None), question, story), _MOST_BRIDGES))


def _bridges(analyser: Analyser, question: Question, story: StoryGraph) -> Iterator[Rule]:
    rules = story.rules[-_MOST_RULES:]
    facts = [fact for fact in story.facts if not fact.options and _is_plain(Atom(*fact[:3]))]
    shared = list(_shared_by_members(analyser, facts))
    told = [Atom(X, *fact[1:3], fact.negated) for fact in facts]
    told += [rule.head._replace(subject=X) for rule in rules if isinstance(rule.head.subject, int)]
    told = [atom for atom in dict.fromkeys(told) if _is_plain(atom)]
    needs = [part.atom for part in parts_of(question) if isinstance(part, Holds | Fill)]
    needs += [atom for rule in rules for atom in rule.body if isinstance(atom.subject, int)]
    needs = [Atom(X, one.relation, Y if isinstance(one.object, int) else one.object) for one in needs]
    joining = [
        rule
        for need in dict.fromkeys(needs)
        if _is_plain(need)
        for rule in _leading_to(analyser, story, need, told)
    ]
    yield from joining
    yield from shared
    yield from _chained(rules)
    for rule in rules:
        if (kind := compound_kind(rule.body)) is not None and kind._replace(subject=X) in needs:
            yield rule._replace(body=(kind,))
    supplied = {atom[1:3] for atom in (*told, *(rule.head for rule in joining)) if not atom.negated}
    for rule in rules:
        if looser := _without_setting(rule, supplied, story.sentences.get(rule.sentence, "")):
            yield looser


def compound_kind(atoms: Sequence[Atom]) -> Atom | None:
    """ "Is an electric car" for "is electric" and "is a car". As one triple it can be ruled out."""
    is_compound = [atom.relation for atom in atoms] == [IS, IS_A] and atoms[0].subject == atoms[1].subject
    if not is_compound or any(atom.negated for atom in atoms):
        return None
    return atoms[1]._replace(object=f"{atoms[0].object} {atoms[1].object}")


def _chained(rules: list[Rule]) -> Iterator[Rule]:
    """If lions are big cats and those eat meat, lions do: a rule that can be turned round for a zebra."""
    single: dict[Atom, dict[Atom, Rule]] = {}
    for rule in rules:
        if len(rule.body) == 1 and rule.body[0].relation == IS_A and not rule.guess:
            single.setdefault(rule.body[0], {})[rule.head] = rule
    for kind, heads in single.items():
        for rule in rules if len(heads) > 1 else ():
            if len(rule.body) > 1 and heads.keys() >= set(rule.body):
                yield rule._replace(
                    body=(kind,), context=(*rule.context, *(heads[one].sentence for one in rule.body))
                )


def _shared_by_members(analyser: Analyser, facts: list[Fact]) -> Iterator[Rule]:
    """What was said of "the altos", or of "pumice", holds for whatever is an alto, or is pumice."""
    kinds: dict[frozenset[str] | None, list[Atom]] = {}
    for fact in facts:
        if fact.relation in (IS, IS_A) and not fact.negated and fact.subject != fact.object:
            kinds.setdefault(_gist(analyser, IS, fact.object).words, []).append(Atom(X, *fact[1:3]))
    for fact in facts if kinds else ():
        is_own_kind = fact.relation == IS_A and fact.subject.startswith(str(fact.object))
        is_single = fact.subject.islower() and analyser.lexicon.nouns.get(fact.subject) in BEINGS
        words = _gist(analyser, IS, fact.subject).words or frozenset()
        bodies: list[tuple[Atom, ...]] = [(kind,) for kind in dict.fromkeys(kinds.get(words, ()))]
        parts = [kinds.get(frozenset([word])) for word in sorted(words)]
        bodies += [tuple(part[0] for part in parts if part)] * (len(parts) > 1 and all(parts))
        for body in bodies:
            if not (is_own_kind or is_single or fact.relation in (IN, BELONGS_TO)):
                guess = f"what is said of '{fact.subject}' holds for each"
                yield Rule(body, Atom(X, *fact[1:3], fact.negated), _NAME, guess, fact.context, fact.sentence)


def _is_plain(atom: Atom) -> bool:
    built_in = atom.relation in (GENDER, WITH) or atom.relation in DIRECTIONS or is_comparison(atom.relation)
    return not built_in and atom[1:3] not in ((IS_A, "thing"), (IS_A, "person"), (IN, None))


def _leading_to(analyser: Analyser, story: StoryGraph, need: Atom, told: list[Atom]) -> Iterator[Rule]:
    """The rules that settle a needed triple by one that was told."""
    wanted = _gist(analyser, need.relation, need.object)
    for atom in told:
        has = _gist(analyser, atom.relation, Y if wanted.words is None else atom.object)
        if atom[1:3] == need[1:3] or (wanted.words is None and atom.relation == need.relation):
            continue
        if not _bears_on(analyser.lexicon, has.verb, wanted.verb, atom.negated):
            continue
        guess = f"'{atom.relation}' means '{need.relation}'" * (
            need.relation.removeprefix("can ") != atom.relation
        )
        if has.words is None or wanted.words is None:
            yield Rule((atom._replace(object=Y),), need._replace(negated=atom.negated), _NAME, guess)
        elif atom.object in story.sorts and need.object in story.sorts and has.words != wanted.words:
            continue
        elif (fit := _fit(analyser.lexicon, atom, has.words, need, wanted.words)) is not None:
            guess = guess or (
                "" if fit == "covers" else f"'{atom.object}' tells whether it is '{need.object}'"
            )
            yield Rule((atom,), need._replace(negated=atom.negated != (fit == "rival")), _NAME, guess)
            if has == wanted and not atom.negated:
                yield Rule((need,), atom, _NAME, guess)
    if need.relation in ("have", "wear") and isinstance(need.object, str):
        for entity in dict.fromkeys(fact.subject for fact in story.facts if fact.relation == IN):
            if wanted.words and wanted.words <= (_gist(analyser, "have", entity).words or set()):
                yield Rule((Atom(entity, IN, X), Atom(X, IS_A, "person")), need, _NAME)


def _bears_on(lexicon: Lexicon, told: str, asked: str, negated: bool) -> bool:
    """Whether a triple with one verb, or its denial, says the same for the other."""
    if told == asked:
        return True
    if negated:
        # Whoever cannot fly, or did not dare to, does not.
        return told.endswith(f" {asked}") and not told.startswith(("must", "be"))
    if asked == _BEING:
        return told in ("sit", "work", "live")
    if asked == "make":
        return lexicon.verbs.get(told) == "make"
    near = asked in ("live", "sleep", "work", "grow") and told.rpartition(" ")[0] == asked
    return near or asked == f"can {told}" or told == f"must {asked}"


def _fit(
    lexicon: Lexicon, told: Atom, theirs: frozenset[str], need: Atom, ours: frozenset[str]
) -> str | None:
    """How a told object settles a needed one: it "covers" it, is "like" it, or is its "rival" in colour."""
    disowned = not (theirs - ours).isdisjoint(lexicon.classes["disowning adjective"])
    is_being = {told.relation, need.relation} <= lexicon.classes["being relation"].keys()
    if disowned or (is_being and not (theirs and ours)):
        return None
    if theirs <= ours if told.negated else ours <= theirs:
        if not (is_being or told.negated or {"littl", "few"}.isdisjoint(theirs - ours)):
            return "like"
        # Being in a red box is not being red.
        return None if is_being and theirs != ours and {told.relation, need.relation} != {IS_A} else "covers"
    if told.negated or is_being:
        return (
            "like"
            if theirs < ours and {told.relation, need.relation} == {IS_A} and _is_short_for(told, need)
            else None
        )
    differing = theirs ^ ours
    colours = {_UNSTEADY_ENDING.sub("", colour) for colour in lexicon.attributes["colour"]}
    if len(differing) == 2 and (differing <= colours or all(map(str.isdecimal, differing))):
        return "rival"
    return None


def _is_short_for(told: Atom, need: Atom) -> bool:
    """A "senior" is a "senior dancer", though a "dancer" may not be."""
    return not told.negated and str(need.object).startswith(f"{told.object} ")


def _without_setting(rule: Rule, supplied: set[tuple[str, Term | None]], sentence: str) -> Rule | None:
    """The rule without a condition that only sets the scene, as "dish" does in "every dish on the menu"."""
    idle = [
        atom
        for atom in rule.body
        if atom.relation in (IS_A, IN, MEMBER_OF)
        and _is_plain(atom)
        and not atom.negated
        and atom[1:3] not in supplied
        # "And it is a goose" is a condition in its own right.
        and not re.search(rf"\b(is|are) an? {re.escape(str(atom.object))}", sentence, re.IGNORECASE)
    ]
    rest = tuple(atom for atom in rule.body if atom not in idle)
    bound = {term for atom in rest for term in (atom.subject, atom.object)}
    # In "red cats are shy", the kind is no mere setting.
    only_describes = all(atom.relation in (IS, IS_A) for atom in rest) and all(
        one.relation == IS_A and one.object not in _ANY_BEING for one in idle
    )
    if (
        not idle
        or only_describes
        or not any(map(_is_plain, rest))
        or any(isinstance(t, int) and t not in bound for t in rule.head[:3:2])
    ):
        return None
    return rule._replace(body=rest, guess=f"'{idle[0].object}' goes without saying")

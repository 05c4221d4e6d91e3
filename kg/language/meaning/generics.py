"""Rules: "Wolves are afraid of mice", "Every intern has a badge", "If something is red then it is round"."""

from itertools import islice, product

from kg.facts import IN, IS_A
from kg.language.context.pronouns import GENDERS
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, has_members
from kg.language.grammar.syntax import COORDINATING, ONLY_SUBJECT, Clause, Phrase
from kg.language.meaning.alternatives import denied, eliminations, is_disjunctive
from kg.language.meaning.atoms import (
    MEMBER_OF,
    Bindings,
    atoms_of,
    class_atoms,
    is_weather,
    subject_terms,
    terms,
)
from kg.language.meaning.kinds import ANYONE, ANYTHING, UNIVERSAL, held_then, is_kind, kind_before, quantified
from kg.rules import EXCEPTION, Atom, Rule, Term, X

_CONDITIONS = ("if", "or if", "only if")
_ASIDES = ("like", "unlike", "except", "including")
_GETTING = ("get", "receive")
_HEDGES = frozenset(["usually", "often", "generally", "mostly", "normally", "typically", "almost"])
_MOST_ALTERNATIVES = 32
_MOST_RULES = 200


def is_generic(scene: Scene, clause: Clause) -> bool:
    """Whether the clause speaks of a whole kind, or of whatever fits a description."""
    subject = clause.subject
    if subject is None or clause.perfect or clause.progressive or clause.existential:
        return False
    if any(one.number and one.of and one.of.owner and one.of.owner.form == "name" for one in clause.objects):
        # "Slugs destroy one of Ola's plants" is an event.
        return False
    known = [one for one in clause.objects if one.determiner == "the" and subject.determiner in ("a", "an")]
    scene.discourse.consulted |= bool(known)
    if any(
        entity.name in scene.discourse.world.placings for one in known for entity in scene.cast.alike(one.key)
    ) and not (subject.clauses or clause.modal):
        # So is "A goat eats the loaf", of a loaf that the story has placed.
        return False
    if clause.past and not held_then(scene, clause, subject):
        return False
    if clause.link not in COORDINATING and clause.link not in ("while", "although", "because", "since"):
        return False
    return all(is_kind(scene, part, clause) for part in subject.members)


def conditions(scene: Scene, phrase: Phrase, variable: Term, bindings: Bindings) -> list[Atom]:
    """What something must be to fall under a phrase: "red things", "anyone with a badge"."""
    inner = quantified(phrase)
    bindings[phrase] = bindings[inner] = variable
    if inner.form == "pronoun":
        atoms = [Atom(variable, IS_A, "person")] if inner.key in ANYONE else []
    else:
        atoms = class_atoms(variable, inner) if inner.words else []
    for link in dict.fromkeys((*phrase.links, *inner.links)):
        relation = (
            IN
            if link.preposition in INSIDE
            else "have"
            if link.preposition in ("with", "without")
            else link.preposition
        )
        relation = MEMBER_OF if relation == IN and link.object and has_members(link.object) else relation
        is_worn = (
            link.preposition == "in" and link.object and link.object.noun == "thing" and inner.key in ANYONE
        )
        relation = "wear" if is_worn else relation
        # "Over 18" has no term, and must not be dropped from the condition.
        found = terms(scene, link.object, bindings) or [str(link.object and link.object.number)]
        if link.preposition not in _ASIDES:
            atoms += [Atom(variable, relation, term, link.preposition == "without") for term in found]
    for clause in dict.fromkeys((*phrase.clauses, *inner.clauses)):
        for subject in terms(scene, clause.subject, bindings):
            if clause.link != "relative" and clause.verb not in ("happen", "say", "seem"):
                atoms += atoms_of(scene, clause, subject, bindings)
    specific = [atom for atom in atoms if atom[1:3] != (IS_A, "thing")]
    return specific or [Atom(variable, IS_A, "thing")]


def read_generic(scene: Scene, clause: Clause, bindings: Bindings, exceptions: list[Clause]) -> None:
    """Add the rules that a generic clause states. `exceptions` are its clauses with "unless"."""
    subject = clause.subject
    assert subject is not None
    denies = subject.determiner == "no" or subject.key == "none"
    if subject.key == "they" or (subject.of is not None and subject.of.key == "them"):
        before = scene.kind or kind_before(scene)
        scene.context = () if scene.kind else (scene.discourse.recent[-1][0],)
        subject = before or subject
    scene.kind = subject
    if {"sometimes", "perhaps", "rarely", "seldom"} & {*clause.adverbs}:
        return
    excepted = clause.find("except") or next(
        (k.object for k in subject.links if k.preposition == "except"), None
    )
    hedged = _HEDGES & {*clause.adverbs} or subject.determiner == "most" or excepted or exceptions
    guess = "the rule has no exception here" if hedged else scene.clause.unsure
    for part in subject.members:
        body = conditions(scene, part, X, bindings)
        heads = _said_of_kind(scene, clause, bindings)
        if (
            part.key == "nobody"
            and not (part.links or part.clauses)
            and scene.rules
            and heads == [scene.rules[-1].head]
        ):
            # "Prefects may use the lift, but nobody else may."
            _add(scene, heads, list(scene.rules[-1].body), guess)
            continue
        if is_disjunctive(clause):
            for others, head in (choices := eliminations(heads)):
                _add(scene, [*body, *others], [head], guess)
            if choices:
                continue
            heads = []
        if (
            denies
            or (part.determiner == "no" and clause.subject is subject)
            or part.key in ("nobody", "nothing")
        ):
            heads = [denied(head) for head in heads[-1:]]
        if ONLY_SUBJECT in clause.adverbs:
            body, heads = heads, body
        heads += [
            one._replace(relation="have") for one in heads if one.relation in _GETTING and not one.negated
        ]
        if not heads:
            scene.doubt("it says nothing that a rule can hold", [])
        _add(scene, body, heads, guess)
        for unless in (atom for other in exceptions for atom in _exception(scene, other, bindings)[-1:]):
            _add(scene, [*body, denied(unless)], heads, "")
            _add(scene, [*body, unless], [denied(head) for head in heads[-1:]], "", EXCEPTION)
        for one in excepted.members if excepted is not None and heads else ():
            _except(scene, one, heads[-1], bindings)
        for link in (*part.links, *clause.links) if heads and not denies else ():
            # "Like all ducks, Runners love water" says it of ducks too.
            if link.preposition == "like" and link.object is not None and link.object.determiner == "all":
                _add(scene, conditions(scene, link.object, X, bindings), heads, "")
                _add(scene, body, class_atoms(X, link.object), "")


def _exception(scene: Scene, clause: Clause, bindings: Bindings) -> list[Atom]:
    """What follows "unless": of the kind's member, or else of the weather or of somebody who is named."""
    subject = clause.subject
    if is_weather(scene, clause) or (subject is not None and subject.form == "name"):
        return _said(scene, clause, bindings)
    return atoms_of(scene, clause, X, bindings)


def _said_of_kind(scene: Scene, clause: Clause, bindings: Bindings) -> list[Atom]:
    """The clause's atoms or, in "Puffins can fly, but no rabbit can", those of the clause before."""
    is_bare = not (
        clause.objects or clause.links or clause.qualities or clause.complements or clause.particles
    )
    if is_bare and clause.verb in ("do", "be", "have") and scene.rules:
        return [scene.rules[-1].head._replace(negated=clause.negated)]
    return atoms_of(scene, clause, X, bindings)


def _except(scene: Scene, phrase: Phrase, head: Atom, bindings: Bindings) -> None:
    """What "all but the penguins" or "all but Pip" says of those who are left out."""
    if phrase.form == "noun":
        _add(scene, conditions(scene, phrase, X, bindings), [denied(head)], "", EXCEPTION)
    elif not isinstance(head.object, int):
        for name in terms(scene, phrase, bindings):
            scene.state(str(name), head.relation, head.object, negated=not head.negated)


def _overrides(scene: Scene, body: list[Atom], head: Atom) -> bool:
    """Whether a rule denies of some birds what an earlier one, with no "all", said of birds."""
    if not head.negated:
        return False
    scene.discourse.consulted = True
    rules = [*scene.story.rules[-_MOST_RULES:], *scene.rules]
    wider = {*body, *(rule.head for rule in rules if set(rule.body) <= set(body))}
    for rule in rules:
        if rule.head == denied(head) and set(rule.body) != set(body) and set(rule.body) <= wider:
            words = scene.story.sentences.get(rule.sentence, "").lower().split()
            return not {*UNIVERSAL, "if", "always", "never"} & {*words}
    return False


def read_conditional(scene: Scene, clauses: list[Clause]) -> bool:
    """Add the rules that "if ... then ..." states. False if the sentence is about one occasion."""
    if any(
        not clause.verb or clause.past or clause.modal in ("would", "could", "might") for clause in clauses
    ):
        return False
    premises: list[Clause] = []
    results: list[Clause] = []
    in_condition = False
    for clause in clauses:
        goes_on = in_condition and clause.link in ("and", "or", "but") and not clause.has_order("then")
        in_condition = clause.link in (*_CONDITIONS, "whenever", "when", "unless") or goes_on
        (premises if in_condition else results).append(clause)
    if not premises or not results or any(clause.subject is None for clause in clauses):
        return False
    bindings: Bindings = {}
    fixed = _bind_variables(scene, premises, results, bindings)
    speakers = {clause.subject.key for clause in clauses if clause.subject} & {"you", "i", "we"}
    if speakers == {"you"} and premises[0].verb in ("be", "have", "wear") and premises[0].objects:
        bindings["you"] = X
    elif speakers:
        return False
    _introduce_subject(scene, clauses, results[0], bindings)
    alternatives = _alternatives(scene, premises, bindings)
    if not alternatives:
        return False
    heads = [atom for clause in results for atom in _said(scene, clause, bindings)]
    if (
        not heads
        or any(clause.link == "only if" for clause in premises)
        or any(c.link == "or" or is_disjunctive(c) or scene.is_either(c.subject) for c in results)
    ):
        return False
    for _, chosen in zip(range(_MOST_ALTERNATIVES), product(*alternatives), strict=False):
        body = [atom for option in chosen for atom in option]
        used = {term for atom in body for term in (atom.subject, atom.object)}
        _add(
            scene,
            [*(a for a in fixed if a[1:3] != (IS_A, "thing") or a.subject not in used), *body],
            heads,
            "",
        )
    return True


def _introduce_subject(scene: Scene, clauses: list[Clause], main: Clause, bindings: Bindings) -> None:
    """Conditions are read first, but the "she" of "Ola is glad if she is warm" needs Ola."""
    first = clauses[0]
    if first is main or (first.subject is not None and first.subject.key in GENDERS):
        scene.clause = main
        subject_terms(scene, main, bindings)


def _alternatives(scene: Scene, premises: list[Clause], bindings: Bindings) -> list[list[list[Atom]]]:
    """For each condition, the ways of meeting it. Empty if any condition could not be read."""
    alternatives: list[list[list[Atom]]] = []
    excepting = None
    for clause in premises:
        options = _options(scene, clause, bindings)
        if not (options and all(options)):
            return []
        if clause.link == "unless" and excepting is None:
            excepting = len(alternatives)
        if clause.link.startswith("or") and alternatives:
            alternatives[-1] += options
        else:
            alternatives.append(options)
    if excepting is None:
        return alternatives
    # "Unless" is "if not": every way of meeting the exception must fail in some part.
    ways = islice(product(*alternatives[excepting:]), _MOST_ALTERNATIVES + 1)
    failures = [[[denied(atom)] for option in way for atom in option] for way in ways]
    return [*alternatives[:excepting], *failures] if len(failures) <= _MOST_ALTERNATIVES else []


def _bind_variables(
    scene: Scene, premises: list[Clause], results: list[Clause], bindings: Bindings
) -> list[Atom]:
    """Give variables to "someone", "a dog", "X" and what refers back to them; return their conditions."""
    phrases = [
        (clause, inner)
        for clause in (*premises, *results)
        for phrase in clause.phrases()
        for inner in (phrase, phrase.of, phrase.owner)
        if inner
    ]
    definite = {
        phrase.key for _, phrase in phrases if phrase.form == "noun" and phrase.determiner in ("the", "that")
    }
    by_noun: dict[str, int] = {}
    fixed: list[Atom] = []
    for clause, phrase in phrases:
        letter = phrase.form == "name" and len(phrase.text) == 1 and phrase.text not in scene.cast
        if (letter or phrase.determiner in ("the", "that")) and phrase.key in by_noun:
            bindings[phrase] = by_noun[phrase.key]
        elif (
            phrase not in bindings
            and (clause in premises or phrase is clause.subject)
            and (letter or _is_variable(phrase, clause, definite))
        ):
            variable = len({term for term in bindings.values() if isinstance(term, int)})
            bindings[phrase] = by_noun[phrase.key] = variable
            fixed += [] if letter else conditions(scene, phrase, variable, bindings)
            personal = phrase.key in ANYONE or phrase.noun in ("person", "animal")
            for pronoun in ("they", "he", "she") * personal + ("it", "they") * (phrase.key not in ANYONE):
                bindings.setdefault(pronoun, variable)
    return fixed


def _is_variable(phrase: Phrase, clause: Clause, referred_to: set[str]) -> bool:
    if phrase.form == "pronoun":
        return phrase.key in ANYONE or phrase.key in ANYTHING
    indefinite = phrase.determiner in ("a", "an", "any") or (not phrase.determiner and phrase.plural)
    free = (
        phrase is clause.subject
        or (phrase.key in referred_to and clause.verb != "be")
        or (phrase.key in referred_to and phrase not in clause.objects)
    )
    return phrase.form == "noun" and free and indefinite and phrase.owner is None


def is_excepted(clauses: list[Clause], position: int) -> bool:
    """Whether an "unless" leaves it open that the clause holds."""
    clause = clauses[position]
    after = any(
        other.link == "unless" and not other.fronted for other in clauses[position + 1 : position + 2]
    )
    before = position > 0 and clauses[position - 1].link == "unless" and clauses[position - 1].fronted
    return (after or before) and not clause.modal


def is_conditional(scene: Scene, clauses: list[Clause]) -> bool:
    """Whether the sentence has an "if", or an "unless" or "when" that works like one."""
    if any(clause.link == "unless" for clause in clauses) and not any(
        clause.past or is_generic(scene, clause) for clause in clauses
    ):
        return True
    if (
        len(clauses) == 2
        and clauses[0].link == "when"
        and clauses[0].qualities
        and not any(one.past or one.progressive or one.perfect or one.links for one in clauses)
    ):
        # "When Ola is tired, she drinks tea."
        return True
    return any(
        clause.link in ("if", "only if", "whenever")
        or (
            clause.link == "when"
            and not clause.past
            and clause.subject is not None
            and _is_variable(clause.subject, clause, set())
        )
        for clause in clauses
    )


def _said(scene: Scene, clause: Clause, bindings: Bindings) -> list[Atom]:
    scene.clause = clause
    subjects = subject_terms(scene, clause, bindings)
    return [atom for subject in subjects for atom in atoms_of(scene, clause, subject, bindings)]


def _options(scene: Scene, clause: Clause, bindings: Bindings) -> list[list[Atom]]:
    atoms = _said(scene, clause, bindings)
    one_of_them = clause.subject is not None and clause.subject.either
    return [[atom] for atom in atoms] if one_of_them or is_disjunctive(clause) else [atoms]


def _add(scene: Scene, body: list[Atom], heads: list[Atom], guess: str, name: str = "") -> None:
    bound = {term for atom in body for term in (atom.subject, atom.object)}
    for head in heads:
        if body and all(term in bound for term in (head.subject, head.object) if isinstance(term, int)):
            called = name or EXCEPTION * (scene.kind is not None and _overrides(scene, body, head))
            scene.rules.append(
                Rule(tuple(dict.fromkeys(body)), head, called, guess, scene.context, scene.number)
            )
        else:
            scene.doubt("its conclusion is about something that its condition does not name", [])


def note_kinds(scene: Scene) -> None:
    """Once a rule speaks of scarves, "the scarf" is known to be one."""
    cast = scene.cast
    for rule in scene.rules:
        cast.ruled.add(rule.head.relation)
        for atom in (*rule.body, rule.head):
            kind = atom.object
            if atom.relation != IS_A or not isinstance(kind, str) or kind in ("thing", "person"):
                continue
            if kind not in cast.kinds:
                cast.kinds.add(kind)
                for entity in cast.alike(kind):
                    if entity.head == kind and not entity.named and not entity.plural:
                        scene.presuppose(entity.name, IS_A, kind)

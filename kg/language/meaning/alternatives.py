"""Either/or: "Ola is a doctor or a nurse" asserts neither, and gives one once the other is denied."""

from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Clause
from kg.rules import Atom, Rule

MOST_OPTIONS = 8


def is_disjunctive(clause: Clause) -> bool:
    """Whether "or" joins what the clause says of its subject. Under a denial it means "nor"."""
    denied = clause.negated or (clause.subject is not None and clause.subject.determiner == "no")
    return not denied and (
        "or" in clause.adverbs
        or any(phrase.either and phrase is not clause.subject for phrase in clause.phrases())
    )


def denied(atom: Atom) -> Atom:
    """The opposite of an atom."""
    return atom._replace(negated=not atom.negated)


def eliminations(options: list[Atom]) -> list[tuple[list[Atom], Atom]]:
    """Each option, after the denials that leave no other. There are none for too long a list."""
    if not 2 <= len(options) <= MOST_OPTIONS:
        return []
    return [([denied(other) for other in options if other != one], one) for one in options]


def state_choice(scene: Scene, options: list[Atom]) -> None:
    """State that at least one of the atoms holds."""
    options = list(dict.fromkeys(options))
    subjects = [str(atom.subject) for atom in options]
    rules = eliminations(options)
    if not rules:
        scene.doubt("it does not say which of them", subjects)
        return
    first = options[0]
    if all(atom[:2] == first[:2] and atom.object and not atom.negated for atom in options):
        target, *others = (str(atom.object) for atom in options)
        scene.state(subjects[0], first.relation, target, options=tuple(others))
    context, guess = scene.notes.get(subjects[0], ((), ""))
    context = tuple(sorted({*scene.context, *context} - {scene.number, 0}))
    scene.discourse.consulted = True
    scene.rules += [
        Rule(tuple(body), head, "", scene.guess or guess, context, scene.number) for body, head in rules
    ]

"""Questions about plain triples and rules, matched with the story's own wording of them."""

from dataclasses import replace

from kg.compounds import (
    Adjacent,
    AllOf,
    Among,
    Assuming,
    Exists,
    Nth,
    Opposite,
    Otherwise,
    Tally,
    Which,
)
from kg.errors import UnreadableQuestion
from kg.facts import IS, IS_A
from kg.language.asking.bridges import compound_kind
from kg.language.asking.order_words import adjacent, position_of
from kg.language.asking.referents import name, names
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.meaning.atoms import WEATHER, atoms_of, circumstances, is_weather, kind_of
from kg.language.meaning.kinds import quantified
from kg.questions import Attribute, Contents, Event, Feature, Fill, Holds, InState, Question, WhoDid
from kg.rules import Atom, Term, X


def is_ruled(scene: Scene, clause: Clause) -> bool:
    """Whether it asks in the words of a rule: "Does it stop here?", after "All trains stop here"."""
    if is_weather(scene, clause):
        return True
    if clause.past or clause.progressive or clause.verb in ("be", "have"):
        return False
    verb = clause.verb if not clause.modal else f"{clause.modal} {clause.verb}"
    scene.discourse.consulted |= not clause.perfect
    return any(f"{relation} ".startswith(f"{verb} ") for relation in scene.cast.ruled)


def is_about_kind(scene: Scene, clause: Clause) -> bool:
    """Whether the subject is a kind: "Can trolls swim?"."""
    subject = clause.subject
    if subject is None or subject.form != "noun" or subject.owner is not None or clause.existential:
        return False
    general = subject.determiner in ("a", "an", "all", "every", "any", "each") or (
        subject.plural and not subject.determiner
    )
    if general:
        scene.discourse.consulted = True
    return general and (
        kind_of(quantified(subject)) in scene.cast.kinds or names(scene, subject)[0] not in scene.cast
    )


def subject_term(scene: Scene, clause: Clause) -> tuple[Term, bool]:
    """The subject of a question about rules, and whether it is a kind."""
    if is_weather(scene, clause):
        return WEATHER, False
    if clause.subject is not None and is_about_kind(scene, clause):
        return kind_of(quantified(clause.subject)), True
    return name(scene, clause.subject), False


def holds(scene: Scene, clause: Clause) -> Question:
    """Is it true that ...?"""
    subject, generic = subject_term(scene, clause)
    atoms = atoms_of(scene, clause, subject, {})
    if not atoms:
        raise UnreadableQuestion("the question does not say what it asks about its subject")
    if len(atoms) > 1 and (not clause.objects or clause.verb == "be"):
        parts = tuple(Holds(atom, generic) for atom in atoms)
        if clause.objects and not clause.negated and (kind := compound_kind(atoms)) is not None:
            return Otherwise((AllOf(parts), Holds(kind, generic)))
        return (
            Which(tuple(str(atom.object) for atom in atoms), parts, "neither")
            if "or" in clause.adverbs
            else AllOf(parts)
        )
    atom = atoms[-1]
    if (
        atom.relation == IS
        and not (generic or atom.negated or clause.past)
        and (state := _passing_state(scene, str(subject), str(atom.object)))
    ):
        return state
    question = Holds(atom, generic)
    if (
        atom.relation == IS_A
        and not (generic or clause.past)
        and _has_new_role(scene, str(subject), atom.object)
    ):
        return Assuming(question, f"{subject} is still what they were")
    if subject in ("you", "I", "we") and clause.modal in ("can", "may") and len(clause.objects) == 1:
        # "Can you borrow it?" asks what "Can it be borrowed?" does.
        passive = Holds(Atom(name(scene, clause.objects[0]), f"be {clause.verb}", None))
        return Otherwise((question, passive))
    if atom[1:3] == (IS, "empty") and not generic:
        return Otherwise((question, Opposite(Exists(Contents(str(subject))))))
    return question


def _passing_state(scene: Scene, subject: str, adjective: str) -> Question | None:
    """The question as one about the latest state, if the story has told of a change in it."""
    rivals = (
        set(scene.lexicon.attributes["colour"]) if adjective in scene.lexicon.attributes["colour"] else set()
    )
    for entry in scene.lexicon.classes["passing state"]:
        one, other = (side.split() for side in entry.split("/"))
        rivals.update(other if adjective in one else one if adjective in other else ())
    scene.discourse.consulted = True
    if not rivals or scene.story.rules or not scene.discourse.habits.changed.intersection([subject]):
        return None
    state = InState(subject, adjective, frozenset(rivals - {adjective}))
    about = [fact for fact in scene.lately() if subject in (fact.subject, fact.agent)]
    has_acted_since = scene.sort(subject) == "person" and bool(about) and about[-1].relation != IS
    return Assuming(state, f"how {subject} was has not changed since") if has_acted_since else state


def _has_new_role(scene: Scene, subject: str, kind: Term | None) -> bool:
    """Whether someone who was of this kind is "now" of another."""
    kinds = [fact for fact in scene.lately() if fact[:2] == (subject, IS_A)]
    is_former = kind in [fact.object for fact in kinds] and kinds[-1].object != kind
    return is_former and subject in scene.discourse.habits.changed


def attribute(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """What colour is it? What is the colour of it? How does she feel?"""
    clause = frame.clause
    subject = clause.subject
    synonyms = scene.lexicon.classes["synonym"]
    word = gap.words[0].lemma if gap.words else ""
    if subject is not None and not word and (subject.of or subject.owner) and clause.objects == (gap,):
        word, clause = subject.key, replace(clause, subject=subject.of or subject.owner)
    if asked.asks == "how" and clause.verb in ("feel", "be"):
        word = "mood"
    values = scene.lexicon.attributes.get(synonyms.get(word, word))
    if values is None or clause.subject is gap:
        return None
    if len(gap.words) > 1 or frame.kind == "have":
        noun = (
            gap.key
            if len(gap.words) > 1
            else next((other.key for other in clause.objects if other is not gap), "")
        )
        term, generic = subject_term(scene, clause)
        return Feature(str(term), noun, values, generic)
    if clause.verb != "be" and word != "mood":
        return None
    term, generic = subject_term(scene, clause)
    if (
        clause.subject is not None
        and clause.subject.owner is not None
        and (str(term) not in scene.cast or (not scene.cast[str(term)].owner and scene.story.rules))
    ):
        return Feature(name(scene, clause.subject.owner, "person"), clause.subject.key, values)
    return Attribute(str(term), values, generic)


def fill(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """What is Ola afraid of? Who can swim? What is Ola? How many legs has Pip?"""
    clause = frame.clause
    if asked.asks not in ("who", "what", "which", "how many"):
        return None
    if clause.subject is gap:
        atoms = atoms_of(scene, clause, X, {gap: X})
        if atoms and clause.passive and frame.agent is None and not clause.links:
            return Otherwise((Fill(atoms[0]), WhoDid(Event(relation=clause.verb), "object", "all")))
        return _filled(scene, clause, atoms[-1], False) if atoms else None
    term, generic = subject_term(scene, clause)
    identifies = clause.verb == "be" and clause.objects == (gap,) and not clause.links
    if identifies and generic and asked.asks == "who":
        return Fill(Atom(X, IS_A, term))
    if identifies and not generic:
        if asked.asks != "what" and clause.subject is not None and clause.subject.form == "noun":
            return Otherwise((Fill(Atom(X, IS_A, kind_of(clause.subject))), _kind(term)))
        return _kind(term)
    bindings: dict[Phrase | str, Term] = {gap: X}
    atoms = [*atoms_of(scene, clause, term, bindings), *circumstances(scene, clause, term, bindings)]
    for atom in atoms:
        if X in (atom.subject, atom.object):
            question = _filled(scene, clause, atom, generic)
            if values := scene.lexicon.attributes.get(scene.lexicon.classes["synonym"].get(gap.key, gap.key)):
                return Among(question, tuple(sorted(values)))
            return Tally(question, gap.key) if asked.asks == "how many" else question
    return None


def _filled(scene: Scene, clause: Clause, atom: Atom, generic: bool) -> Question:
    """The triple's value; of a past deed, the one that "first" or "before the den" picks."""
    index, found = position_of(clause), adjacent(clause)
    if generic or not clause.past or (index is None and found is None):
        return Fill(atom, generic)
    subject, target = (term if isinstance(term, str) else None for term in (atom.subject, atom.object))
    every = WhoDid(Event(subject, atom.relation, target), "object" if subject else "subject", "all")
    return Adjacent(every, name(scene, found[0]), found[1]) if found else Nth(every, index or 0)


def _kind(subject: Term) -> Question:
    return WhoDid(Event(str(subject), IS_A), "object")

"""A predicate as triples with no built-in meaning, worded alike in facts, rules and questions."""

from dataclasses import replace

from kg.facts import IN, IS, IS_A, WITH
from kg.language.context.reference import owners_of, resolve
from kg.language.context.scales import scale_of
from kg.language.context.scene import Scene
from kg.language.grammar.frames import INSIDE, Frame, frame_of, has_members, is_abstract
from kg.language.grammar.headings import relation_of
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.meaning.alternatives import is_disjunctive, state_choice
from kg.relations import KIN_SUFFIX
from kg.rules import Atom, Term

Bindings = dict[Phrase | str, Term]
"""The terms that some phrases stand for, and under "he", "she", "it" or "they" those that pronouns do."""

MEMBER_OF = "member of"
WHEN = "at"
"""What follows a verb whose object is a time: `eat at` `noon`."""
WEATHER = "it"
"""The subject of "it rains", which is no entity."""
_WEATHER_VERBS = ("rain", "snow", "hail", "drizzle", "sleet", "thunder")
_WEATHERS = ("rainy", "sunny", "windy", "cloudy", "foggy", "stormy", "snowy", "misty", "frosty")
_FELT = ("cold", "hot", "warm", "chilly", "dark", "wet", "dry")
_LATEST_RULES = 200
_PEOPLES = ("an", "ish", "ese", "ic", "French", "Dutch", "Greek", "Swiss", "Welsh", "Thai")
_KINDS_OF = ("kind", "type", "sort", "breed", "species", "variety", "form")
_ASIDES = ("like", "unlike", "despite", "according to", "except", "because of")
_VAGUE = ("thing", "creature", "one", "1", "ones", "being")
_BEFORE_INFINITIVE = {
    "happen": "",
    "tend": "",
    "have": "must ",
    "need": "must ",
    "require": "must ",
    "get": "can ",
}
_HANDLING = ("have", "own", "take", "give", "lend", "send", "put", "drop", "throw", "carry", "buy", "sell")
_CASES = {"him": "he", "her": "she", "them": "they", "his": "he", "their": "they", "its": "it"}


def kind_of(phrase: Phrase) -> str:
    """The kind that a noun phrase names, in the singular: "frost drake"."""
    if phrase.key in _KINDS_OF and phrase.of is not None:
        return kind_of(phrase.of)
    words = [word for word in phrase.words[:-1] if not word.adjective]
    return " ".join([*(word.text.lower() for word in words), *(word.lemma for word in phrase.words[-1:])])


def class_atoms(subject: Term, phrase: Phrase, negated: bool = False) -> list[Atom]:
    """What it takes to be "a big red dog"."""
    if phrase.key in _KINDS_OF and phrase.of is not None:
        phrase = phrase.of
    vague = phrase.key in _VAGUE or phrase.key == "person"
    modifiers = [word for word in phrase.words[:-1] if word.adjective or vague]
    atoms = [Atom(subject, IS, word.text.lower()) for word in modifiers]
    if phrase.key == "member" and phrase.of is not None:
        return [*atoms, Atom(subject, MEMBER_OF, phrase.of.text, negated)]
    if phrase.key not in _VAGUE[:1] + _VAGUE[2:] or not atoms:
        kind = phrase.key if vague else kind_of(phrase)
        atoms.append(Atom(subject, IS_A, kind))
    return [atoms[-1]._replace(negated=True)] if negated else atoms


def terms(scene: Scene, phrase: Phrase | None, bindings: Bindings) -> list[Term]:
    """The terms for a phrase. A bare plural or an indefinite stands for its kind."""
    if phrase is None:
        return []
    if phrase in bindings:
        return [bindings[phrase]]
    if phrase.form == "group":
        return [term for part in phrase.parts for term in terms(scene, part, bindings)]
    key = _CASES.get(phrase.key, phrase.key)
    if phrase.form == "pronoun" and key in bindings:
        return [bindings[key]]
    general = (
        phrase.determiner in ("a", "an", "no", "any", "all", "every", "some", "") and phrase.owner is None
    )
    if phrase.number == 1 and not (phrase.words or phrase.of) and (scene.rules or scene.story.rules):
        return [_last_told(scene)]
    if phrase.form == "noun" and phrase.words and general:
        words = [word.text.lower() for word in phrase.words[:-1]]
        head = phrase.key
        if head in ("1", "one"):
            head = str(bindings.get("one") or _last_told(scene).rpartition(" ")[2])
        bindings["one"] = head
        return [" ".join([*([str(phrase.number)] if phrase.number else []), *words, head])]
    return list(resolve(scene, phrase))


def is_weather(scene: Scene, clause: Clause) -> bool:
    """Whether its "it" stands for nothing: "it rains", "it is sunny"."""
    if clause.subject is None or clause.subject.key != "it" or clause.objects:
        return False
    if felt := [Atom(WEATHER, IS, one.adjective) for one in clause.qualities if one.adjective in _FELT]:
        # "It is cold" may be said of a thing, unless a rule has said it of the weather.
        scene.discourse.consulted = True
        said = (atom for rule in scene.story.rules[-_LATEST_RULES:] for atom in rule.body)
        return any(atom._replace(negated=False) in felt for atom in said)
    return clause.verb in _WEATHER_VERBS or any(one.adjective in _WEATHERS for one in clause.qualities)


def subject_terms(scene: Scene, clause: Clause, bindings: Bindings) -> list[Term]:
    """The terms for a clause's subject."""
    if clause.subject is not None and is_weather(scene, clause):
        scene.resolved[clause.subject] = []
        return [WEATHER]
    found = terms(scene, clause.subject, bindings)
    felt = any(one.adjective in _FELT for one in clause.qualities)
    return [WEATHER] if felt and not found and clause.subject and clause.subject.key == "it" else found


def _last_told(scene: Scene) -> str:
    """What "one" is, after "Beginners wear a green sash"."""
    scene.discourse.consulted = True
    rules = [*scene.story.rules[-3:], *scene.rules]
    told = [rule.head.object for rule in rules if rule.head.relation not in (IS, IS_A)]
    return next((noun for noun in reversed(told) if isinstance(noun, str)), "one")


def relation_name(scene: Scene, relation: str) -> str:
    """The one wording of a relation that has several: "scared of" is "afraid of"."""
    return scene.lexicon.classes["synonym"].get(relation, relation)


def atoms_of(scene: Scene, clause: Clause, subject: Term, bindings: Bindings) -> list[Atom]:
    """What the clause says of `subject`."""
    negated = clause.negated
    frame = frame_of(clause, scene.lexicon)
    if clause.verb in ("count", "class", "classify", "regard") and (kind := clause.find("as")) is not None:
        return class_atoms(subject, kind, negated)
    becomes = clause.verb in ("get", "turn", "grow", "stay") and clause.qualities and not clause.objects
    if clause.verb == "be" or becomes or (frame.kind == "seem" and (clause.qualities or clause.objects)):
        able = [quality for quality in clause.qualities if quality.adjective in ("able", "unable")]
        if able and clause.complements:
            atoms = atoms_of(scene, clause.complements[0], subject, bindings)
            unable = negated != (able[0].adjective == "unable")
            return [atom._replace(relation=f"can {atom.relation}", negated=unable) for atom in atoms]
        return _copular(scene, clause, subject, bindings)
    verb = " ".join([clause.verb, *clause.particles[:1]])
    if clause.passive and clause.verb in ("allow", "permit", "forbid") and clause.complements:
        atoms = atoms_of(scene, clause.complements[0], subject, bindings)
        return [
            atom._replace(relation=f"can {atom.relation}", negated=negated != (clause.verb == "forbid"))
            for atom in atoms
        ]
    if clause.modal in ("can", "could", "must", "should", "may"):
        verb = f"{'can' if clause.modal in ('could', 'may') else clause.modal} {verb}"
    for inner in clause.complements[:1]:
        if inner.link in ("to", "participle") and not clause.objects:
            atoms = atoms_of(scene, inner, subject, bindings)
            prefix = _BEFORE_INFINITIVE.get(clause.verb, f"{verb} to ")
            return [atom._replace(relation=prefix + atom.relation, negated=negated) for atom in atoms]
    if clause.passive and clause.objects and frame.kind in ("give", "lend"):
        return [Atom(subject, "have", term, negated) for term in terms(scene, clause.objects[-1], bindings)]
    if clause.passive:
        agents = terms(scene, frame.agent, bindings)
        if agents:
            return [Atom(agent, relation_name(scene, verb), subject, negated) for agent in agents]
        timed = not clause.past and any(not time.order for time in clause.times)
        if not (clause.links or clause.particles or timed) and clause.words:
            return [Atom(subject, IS, clause.words[0].key, negated)]
        verb = f"be {verb.removeprefix('must ').removeprefix('should ')}"
    if clause.verb == "wear" and clause.qualities and not clause.objects:
        return [Atom(subject, verb, clause.qualities[0].text, negated)]
    if clause.objects:
        theme = clause.objects[-1]
        negated ^= theme.determiner == "no"
        return [
            Atom(subject, relation_name(scene, verb), term, negated) for term in terms(scene, theme, bindings)
        ]
    for link in [link for link in clause.links if link.preposition not in _ASIDES][:1]:
        if link.object is not None and link.preposition:
            preposition = "in" if link.preposition in ("in", "at", "on", "inside") else link.preposition
            return [
                Atom(subject, f"{verb} {preposition}", term, negated)
                for term in terms(scene, link.object, bindings)
            ]
    hour = next((time.words for time in clause.times if not time.order and not clause.past), "").partition(
        " "
    )[2]
    return [Atom(subject, f"{verb} {WHEN}", hour, negated) if hour else Atom(subject, verb, None, negated)]


def _copular(scene: Scene, clause: Clause, subject: Term, bindings: Bindings) -> list[Atom]:
    atoms = []
    for quality in clause.qualities:
        negated = clause.negated != quality.negated
        others = terms(scene, quality.object, bindings)
        if quality.degree in ("more", "less"):
            relation, more = scale_of(scene, clause, quality)
            atoms += [
                Atom(subject, relation, other, negated) if more else Atom(other, relation, subject, negated)
                for other in others
            ]
        elif quality.preposition and not quality.degree:
            relation = relation_name(scene, f"{quality.adjective} {quality.preposition}")
            atoms += [Atom(subject, relation, other, negated) for other in others]
        elif not quality.degree:
            atoms.append(Atom(subject, IS, quality.text.lower(), negated))
    for phrase in clause.objects[:1]:
        for part in phrase.members:
            negated = clause.negated != (phrase.determiner == "no")
            if part.number == 1 and not part.words and part.of is not None and part.of.form == "noun":
                # "One of our pilots" is a pilot.
                atoms += class_atoms(subject, part.of, negated) if part.of.words and not part.of.kin else []
                continue
            holder = part.owner or (part.of if part.key not in (*_KINDS_OF, "member") else None)
            holder = holder if holder is None or holder.words or holder.parts else None
            if part in bindings:
                atoms.append(Atom(subject, IS_A, bindings[part], negated))
            elif part.form == "noun" and holder is not None and part.words:
                owners = (
                    terms(scene, holder, bindings)
                    if bindings
                    else list(owners_of(scene, part) or resolve(scene, holder))
                )
                atoms += [
                    Atom(subject, (part.kin or part.key) + KIN_SUFFIX, owner, negated) for owner in owners
                ]
            elif part.form == "noun" and part.words:
                atoms += class_atoms(subject, part, negated)
            elif part.form == "name" and part.text.endswith(_PEOPLES) and not part.words[-1].first_name:
                atoms.append(Atom(subject, IS, part.text.lower(), negated))
    if not atoms and (pair := clause.find("between")) is not None:
        return [Atom(subject, "between", " and ".join(sorted(resolve(scene, pair))), clause.negated)]
    for link in clause.links if not atoms else ():
        relation = (
            relation_of(link.heading)
            if link.heading
            else IN
            if link.preposition in INSIDE
            else link.preposition
        )
        relation = (
            MEMBER_OF
            if link.preposition in ("in", "on") and link.object and has_members(link.object)
            else relation
        )
        atoms += [
            Atom(subject, relation, term, clause.negated) for term in terms(scene, link.object, bindings)
        ]
    return atoms


def relate_plainly(scene: Scene, clause: Clause, subjects: list[str]) -> None:
    """State the clause as triples with no built-in meaning, which rules and questions can match."""
    one_of_them = clause.subject is not None and clause.subject.either
    if not scene.negated and (one_of_them or is_disjunctive(clause)):
        said = [atoms_of(scene, clause, subject, {}) for subject in subjects if subject in scene.cast]
        choices = [[atom for atoms in said for atom in atoms]] if one_of_them else said
        # An "or" in a phrase that the triples leave out changes nothing.
        if any(len(atoms) > 1 for atoms in choices):
            for atoms in choices:
                state_choice(scene, atoms)
            return
    for subject in subjects:
        atoms = atoms_of(scene, clause, subject, {})
        for atom in (*atoms, *(circumstances(scene, clause, subject, {}) if clause.past else ())):
            if atom.relation not in (IN, WITH) and (subject in scene.cast or subject == WEATHER):
                target = None if atom.object is None else str(atom.object)
                scene.state(str(atom.subject), atom.relation, target, negated=atom.negated != clause.negated)


def read_unplaced(scene: Scene, frame: Frame) -> bool:
    """Read the weather, or "took the key or the pen", which moves neither. False for any other clause."""
    clause, theme = frame.clause, frame.theme
    if is_weather(scene, clause):
        subject_terms(scene, clause, {})
        relate_plainly(scene, replace(clause, links=(), times=(), particles=()), [WEATHER])
        return True
    if theme is None or not theme.either or scene.negated or clause.passive or frame.kind not in _HANDLING:
        return False
    people = resolve(scene, clause.subject, "person")
    if clause.past or frame.kind not in ("have", "own"):
        scene.doubt("it does not say which of them", [*people, *resolve(scene, theme)])
    else:
        relate_plainly(scene, clause, people)
    return True


def circumstances(scene: Scene, clause: Clause, subject: Term, bindings: Bindings) -> list[Atom]:
    """With what, for whom and to whom something was done: `Ola` `paint with` `roller`."""
    if not clause.objects or clause.passive or clause.verb in ("be", "have") or clause.negated:
        return []
    return [
        Atom(subject, f"{clause.verb} {link.preposition}", term)
        for link in clause.links
        if link.preposition in ("with", "for", "to") and link.object and not is_abstract(link.object)
        for term in terms(scene, link.object, bindings)
    ]

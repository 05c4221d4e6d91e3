"""How one stands to another, in a family or on a map."""

from kg.compounds import Among, Assuming
from kg.errors import UnreadableQuestion
from kg.kin_words import converse, meaning, word_for
from kg.language.asking.referents import name, names
from kg.language.context.kinship import kin_of
from kg.language.context.reference import owners_of
from kg.language.context.relatives import known_relatives, side_of, so_described
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase
from kg.questions import Bearing, Kinship, Question, Relative
from kg.relations import KIN_SUFFIX

_RELATION = ("relation", "relationship", "relative", "position", "location")
_IDLE = ("own", "only", "real", "other")


def relationship(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """How is A related to B? What is A to B? Who is B's aunt? What is the relation of A to B?"""
    clause = frame.clause
    subject, other = clause.subject, clause.find("to", "relative to", "with", "from")
    if subject is None or clause.verb not in ("be", "relate", "connect", "marry"):
        return None
    related = clause.verb in ("relate", "connect") or any(
        quality.adjective == "related" for quality in clause.qualities
    )
    other = other or next(
        (quality.object for quality in clause.qualities if quality.adjective in ("related", "married")), None
    )
    if clause.verb == "marry" or any(quality.adjective == "married" for quality in clause.qualities):
        spouse = next(
            (phrase for phrase in (subject, other, *clause.objects) if phrase not in (gap, None)), None
        )
        return Relative("spouse", name(scene, spouse, "person"))
    if subject.key in _RELATION:
        pair = clause.find("between")
        people = names(scene, pair or subject.of or subject.owner) + (names(scene, other) if other else [])
    elif related or (
        other is not None and other is not gap and asked.asks in ("what", "who") and subject is not gap
    ):
        people = names(scene, subject) + (names(scene, other) if other else [])
    elif (
        relative := next(
            (phrase for phrase in (subject, *clause.objects) if phrase.kin and phrase is not gap), None
        )
    ) and asked.asks != "where":
        if asked.asks == "whose" or clause.links or clause.qualities:
            return None
        owners = owners_of(scene, relative)
        return _relatives(scene, relative, owners[0]) if owners else None
    elif subject.key == "name" and subject.owner is not None and subject.owner.kin:
        return _relatives(scene, subject.owner, name(scene, subject.owner.owner, "person"))
    else:
        return None
    if len(people) != 2:
        raise UnreadableQuestion("a question about a relation needs two names")
    labelled = any(word.key in ("agent", "object") for word in asked.words) or len(people[0]) == 1
    inanimate = all(scene.sort(person) in ("place", "thing") for person in people)
    kindred = related or (
        all(person in scene.discourse.digest.relatives for person in people if len(person) > 1)
        and len(people[0]) > 1
    )
    if not kindred and (labelled or inanimate or subject.key in ("position", "location")):
        return Bearing(people[0], people[1], "picture" if labelled and subject.key == "relation" else None)
    return Kinship(people[0], people[1])


def _relatives(scene: Scene, phrase: Phrase, owner: str) -> Question:
    """Who is B's aunt, B's maternal aunt, or B's favourite aunt?"""
    word = kin_of(phrase)
    kin, side = meaning(word + KIN_SUFFIX), side_of(phrase)
    question = Relative(word, owner)
    if kin and side and (rest := word_for(kin.moves[1:], kin.gender)):
        parents = known_relatives(scene, side, owner)
        on_side = Among(
            question, tuple(one for each in parents for one in known_relatives(scene, rest, each))
        )
        unsure = [parent for parent in parents if not scene.cast[parent].gender]
        return Assuming(on_side, f"{unsure[0]} is {owner}'s {side}") if unsure else on_side
    if word != phrase.kin or all(part.key in _IDLE for part in phrase.words[:-1]):
        return question
    known = known_relatives(scene, word, owner)
    if (fitting := so_described(scene, known, phrase)) or len(known) > 1:
        return Among(question, tuple(fitting))
    return Assuming(question, f"that is {owner}'s {phrase.text}")


def about_family(scene: Scene, asked: Interrogative) -> Question | None:
    """Whose son is A? Are A and B related? Does A have a niece? How many sons has A? What does A call B?"""
    clause, gap = asked.clause, asked.gap
    if clause.subject is None or clause.negated:
        return None
    if clause.verb == "have":
        return _having(scene, asked)
    if gap is None:
        return _related(scene, clause) or _is_one(scene, clause)
    if clause.verb == "call" and asked.asks == "what":
        called = [phrase for phrase in clause.objects if phrase.form == "name"]
        if len(called) == 1 and (person := name(scene, called[0])) in scene.discourse.world.relatives:
            return Assuming(Kinship(person, name(scene, clause.subject)), "relatives call each other that")
    return _whose(scene, asked, gap) if clause.verb == "be" else None


def _having(scene: Scene, asked: Interrogative) -> Question | None:
    clause = asked.clause
    if len(clause.objects) != 1 or clause.links or clause.complements or clause.subject is asked.gap:
        return None
    theme = clause.objects[0]
    if asked.gap is None and theme.text.lower() in ("same mother", "same father", "same parents"):
        pair = names(scene, clause.subject, "person")
        siblings = Kinship(pair[0], pair[-1], "sibling")
        return Assuming(siblings, "siblings share their parents") if len(pair) == 2 else None
    if not theme.words or not (word := theme.words[-1].kin) or len(theme.words) > 1 or theme.alias:
        return None
    if theme is asked.gap and asked.asks == "how many":
        return Relative(word, name(scene, clause.subject, "person"), "count")
    if asked.gap is None and theme.number is None and theme.owner is None:
        return Relative(word, name(scene, clause.subject, "person"), "any")
    return None


def _related(scene: Scene, clause: Clause) -> Question | None:
    related = [quality for quality in clause.qualities if quality.adjective == "related"]
    role = next(
        (phrase for phrase in clause.objects if phrase.key in ("relative", "relation", "family")), None
    )
    if not (related or role or (clause.verb == "relate" and clause.passive)):
        return None
    other = clause.find("to") or (related[0].object if related else role and (role.owner or role.of))
    people = names(scene, clause.subject, "person") + (names(scene, other, "person") if other else [])
    known = len(people) == 2 and any(person in scene.discourse.world.relatives for person in people)
    return Kinship(people[0], people[1], "relative") if known else None


def _is_one(scene: Scene, clause: Clause) -> Question | None:
    """ "Is Kit an uncle?" asks whether he has a niece or nephew."""
    role = clause.objects[0] if clause.verb == "be" and len(clause.objects) == 1 else None
    if role is None or role.determiner not in ("a", "an") or role.of or clause.links or len(role.words) != 1:
        return None
    kin = meaning(role.kin + KIN_SUFFIX)
    if (
        kin is None
        or role.key in ("child", "kid", "baby")
        or not (word := word_for(converse(kin.moves), None))
    ):
        return None
    person = scene.cast[name(scene, clause.subject, "person")]
    if kin.gender not in (None, person.gender or person.likely_gender or kin.gender):
        return None
    return Relative(kin.prefix + word, person.name, "any")


def _whose(scene: Scene, asked: Interrogative, gap: Phrase) -> Question | None:
    """ "Whose son is Kit?" and "Who is Kit the son of?" ask for Kit's parents."""
    phrases = [phrase for phrase in (asked.clause.subject, *asked.clause.objects) if phrase is not None]
    if asked.asks == "whose":
        role = gap
    elif asked.clause.find("of") is gap or any(phrase.of is gap for phrase in phrases):
        role = phrases[-1]
    else:
        return None
    others = [phrase for phrase in phrases if phrase is not role]
    kin = meaning(role.words[-1].kin + KIN_SUFFIX) if role.words else None
    if kin is None or len(others) != 1 or not (word := word_for(converse(kin.moves), None)):
        return None
    return Relative(kin.prefix + word, name(scene, others[0], "person"))

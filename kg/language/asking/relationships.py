"""How one stands to another, in a family or on a map."""

from kg.errors import UnreadableQuestion
from kg.language.asking.referents import name, names
from kg.language.context.reference import owners_of
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Phrase
from kg.questions import Bearing, Kinship, Question, Relative

_RELATION = ("relation", "relationship", "relative", "position", "location")


def relationship(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """How is A related to B? What is A to B? Who is B's aunt? What is the relation of A to B?"""
    clause = frame.clause
    subject, other = clause.subject, clause.find("to", "relative to", "with", "from")
    if subject is None or not (clause.verb in ("be", "relate") or clause.verb in ("marry", "have")):
        return None
    related = clause.verb == "relate" or any(quality.adjective == "related" for quality in clause.qualities)
    other = other or next(
        (quality.object for quality in clause.qualities if quality.adjective in ("related", "married")), None
    )
    if clause.verb == "marry" or any(quality.adjective == "married" for quality in clause.qualities):
        spouse = next(
            (phrase for phrase in (subject, other, *clause.objects) if phrase not in (gap, None)), None
        )
        return Relative("spouse", name(scene, spouse, "person"))
    if clause.verb == "have":
        return None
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
        return Relative(relative.kin, owners[0]) if owners else None
    elif subject.key == "name" and subject.owner is not None and subject.owner.kin:
        return Relative(subject.owner.kin, name(scene, subject.owner.owner, "person"))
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

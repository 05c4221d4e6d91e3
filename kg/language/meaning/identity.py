"""Who is who: the names that a verb gives, and what it says is the same or whose."""

from kg.facts import BELONGS_TO, IN, IS_A
from kg.language.context import pronouns
from kg.language.context.kinship import learn_gender, relate
from kg.language.context.reference import characterise, is_disowned, owners_of, resolve
from kg.language.context.relatives import by_later_name, give_name
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.meaning.alternatives import state_choice
from kg.rules import Atom


def identify(scene: Scene, clause: Clause, subject: Phrase, other: Phrase) -> bool:
    """Read "Ola is Kit's aunt", "Her name is Ola", "The pen is Ola's" and "The owner is Kit"."""
    if subject.key == "name" and subject.owner is not None and other.members[0].form == "name":
        _name(scene, subject.owner, other)
        return True
    named = other.members[0].form == "name" or (other.alias is not None and other.alias.form == "name")
    if subject.form == "noun" and named and other.either and not scene.negated:
        scene.resolved[subject] = []
        state_choice(scene, [Atom(name, IS_A, subject.key) for name in resolve(scene, other, "person")])
        return True
    if subject.form == "noun" and named and not scene.negated:
        owners = owners_of(scene, subject)
        characterise(scene, resolve(scene, other, "person"), subject, owners)
        return True
    if is_disowned(scene, other):
        owners = owners_of(scene, other) or resolve(scene, other.of)
        for name in resolve(scene, subject, "person"):
            scene.state(name, f"{other.text} of" if owners else IS_A, owners[0] if owners else other.text)
        scene.resolved[other] = []
        return True
    if other.members[0].kin and not clause.existential:
        names = resolve(scene, subject, "person", "person")
        for name in names if not (other.parts or scene.negated) else ():
            if name in scene.cast:
                learn_gender(scene, name, scene.lexicon.gender(other.kin))
        return False
    if subject.key in pronouns.GENDERS and other.form == "name" and not scene.negated:
        # "A man stood at the gate. He was Ivo."
        for described in resolve(scene, subject, "person", "person"):
            if not scene.cast[described].named:
                name = resolve(scene, other, "person", role=SUBJECT)[0]
                scene.note(name, *scene.notes.get(described, ((), "")))
                give_name(scene, described, name)
    if (other.owner is not None and not other.words) or other.key in (
        "mine",
        "his",
        "hers",
        "theirs",
        "ours",
    ):
        things = resolve(scene, subject, "thing", "movable")
        possessor = other.owner or Phrase(
            "pronoun",
            determiner={"mine": "i", "ours": "we", "hers": "her", "theirs": "their"}.get(other.key, "he"),
        )
        for name in things:
            for person in resolve(scene, possessor, "person")[:1]:
                scene.state(name, BELONGS_TO, person)
        scene.resolved[other] = things
        return True
    if subject.key == "it" and other.form == "name":
        # "It wasn't Kit" settles who, of two, has something.
        for name in resolve(scene, other, "person"):
            for fact in [
                fact
                for fact in scene.discourse.world.undecided.values()
                if name in (fact.object, *fact.options)
            ][-1:]:
                scene.note(name, (fact.sentence,))
                scene.state(fact.subject, IN, name)
    return other.form in ("name", "pronoun")


def _name(scene: Scene, bearer: Phrase, name: Phrase) -> None:
    """ "Her name is Ola" names the latest person who had none."""
    if bearer.form == "noun":
        owners = owners_of(scene, bearer)
        characterise(scene, resolve(scene, name, "person"), bearer, owners)
        return
    if (bearer.key or bearer.determiner) in ("i", "my"):
        for speaker in resolve(scene, bearer, "person"):
            give_name(scene, speaker, resolve(scene, name, "person")[0])
        return
    gender = pronouns.GENDERS.get(bearer.key, "")
    kin, owners, sentence = scene.discourse.habits.last_kin
    if kin and scene.number - sentence < 3 and scene.lexicon.gender(kin) in ("", gender):
        for named in resolve(scene, name, "person", role=SUBJECT):
            scene.note(named, (sentence,))
            for owner in owners:
                relate(scene, named, kin, by_later_name(scene, owner))
    if name.parts:
        return
    for candidate in pronouns.mentions(scene):
        entity = scene.cast[candidate.mention.names[0]]
        if (
            candidate.distance < 3
            and not entity.named
            and (scene.sort(entity.name) == "person" or bearer.key == "it")
            and entity.gender in ("", gender or entity.gender)
        ):
            for named in resolve(scene, name, "person", role=SUBJECT)[:1]:
                scene.note(named, candidate.context)
                give_name(scene, entity.name, named)
                learn_gender(scene, named, gender)
            return


def call(scene: Scene, frame: Frame) -> bool:
    """Read "Their son is called Kit" and "named him Kit"."""
    names = [phrase for phrase in frame.objects if phrase.members[0].form == "name"]
    others = [phrase for phrase in frame.objects if phrase not in names]
    if len(names) != 1 or len(others) != 1:
        return False
    if others[0] in scene.resolved and scene.resolved[others[0]]:
        for named in resolve(scene, names[0], "person")[:1]:
            give_name(scene, scene.resolved[others[0]][0], named)
    else:
        _name(scene, others[0], names[0])
    return True


def wed(scene: Scene, names: list[str], partners: list[str]) -> None:
    """State that these are married, if they are two."""
    couple = [*names, *partners]
    if len(couple) == 2:
        relate(scene, couple[0], "spouse", couple[1], asserted=True)

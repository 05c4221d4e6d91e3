"""Kin words to facts, and the genders that a family tree needs."""

from kg.facts import GENDER, Fact
from kg.kin_words import OTHER_GENDER, meaning
from kg.language.context.salience import gender_by_ending
from kg.language.context.scene import SUBJECT, Mention, Scene
from kg.language.grammar.syntax import Phrase
from kg.relations import KIN_SUFFIX

CHILDREN = {"boy": "son", "girl": "daughter"}
_LAST_FACTS = 4
_COUSINS = ("second", "third", "fourth")


def kin_of(phrase: Phrase) -> str:
    """The kin word for what a phrase calls a relative. "Her twins" and "her boys" are her children."""
    if phrase.plural and phrase.key in ("twin", "triplet"):
        return "child"
    before = phrase.words[-2].key if len(phrase.words) > 1 else ""
    if phrase.kin == "cousin" and before in _COUSINS:
        return f"{before} cousin"
    if before == "half" and phrase.kin in ("brother", "sister"):
        return f"half-{phrase.kin}"
    # "Their Saturday girl" and "her delivery boy" are no children.
    is_plain = all(word.adjective or word.kin or word.tag for word in phrase.words[:-1])
    return phrase.kin or (CHILDREN.get(phrase.key, "") if is_plain else "")


def relate(
    scene: Scene, person: str, word: str, other: str, *, asserted: bool = False, amount: int | None = None
) -> None:
    """State that `person` is `other`'s `word`. Unless `asserted` by the verb, it holds even in a denial.

    `amount` is how many of them there are, for relatives with no name.
    """
    if scene.asking or person == other or person not in scene.cast or other not in scene.cast:
        return
    scene.discourse.consulted = True
    for name in (person, other):
        scene.story.sorts[name] = "person"
    if amount is not None:
        scene.add(Fact(person, word + KIN_SUFFIX, other, amount=amount, time=scene.time))
    elif all(fact[:3] != (person, word + KIN_SUFFIX, other) for fact in scene.facts[-_LAST_FACTS:]):
        (scene.state if asserted else scene.presuppose)(person, word + KIN_SUFFIX, other)
    kin = meaning(word + KIN_SUFFIX)
    if kin is None or (asserted and scene.negated):
        return
    if kin.gender:
        scene.cast[person].gender = kin.gender
        scene.discourse.habits.gendered.add((person, True))
    if kin.moves == "S":
        for one, spouse in ((person, scene.cast[other]), (other, scene.cast[person])):
            learn_gender(scene, one, OTHER_GENDER.get(spouse.gender or spouse.likely_gender, ""), sure=False)
        scene.mentions.append(Mention((other, person), SUBJECT, scene.clause_number))
    for name in (person, other):
        state_gender(scene, name)


def learn_gender(scene: Scene, name: str, gender: str, sure: bool = True) -> None:
    """Record the gender that a pronoun or a noun gives someone."""
    entity = scene.cast[name]
    scene.discourse.consulted |= bool(gender)
    if scene.asking or entity.gender or not gender:
        return
    if sure:
        entity.gender, entity.gender_sentence = gender, scene.number
    else:
        entity.likely_gender = entity.likely_gender or gender
    if name in scene.discourse.world.relatives:
        state_gender(scene, name)


def state_gender(scene: Scene, name: str) -> None:
    """State a relative's gender, once. One from a name, a spouse or a doubtful pronoun is a guess."""
    entity, stated = scene.cast[name], scene.discourse.habits.gendered
    sure = bool(entity.gender)
    gender = entity.gender or entity.likely_gender or (gender_by_ending(name) if entity.named else "")
    key = (name if sure else f"{name} {gender}", sure)
    if gender and (name, True) not in stated and key not in stated:
        stated.add(key)
        guess = "" if sure else f"{name} is {gender}, as the name suggests"
        scene.add(Fact(name, GENDER, gender, guess=guess, context=(entity.gender_sentence,), time=scene.time))

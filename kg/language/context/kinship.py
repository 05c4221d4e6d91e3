"""Kin words to facts, and the genders that a family tree needs."""

from kg.facts import GENDER, Fact
from kg.language.context import pronouns
from kg.language.context.scene import SUBJECT, Mention, Scene
from kg.relations import KIN_SUFFIX

CHILDREN = {"boy": "son", "girl": "daughter"}
_NEUTRAL = {
    **dict.fromkeys(["mother", "father"], "parent"),
    **dict.fromkeys(["daughter", "son"], "child"),
    **dict.fromkeys(["sister", "brother"], "sibling"),
    **dict.fromkeys(["wife", "husband"], "spouse"),
    **dict.fromkeys(["grandmother", "grandfather"], "grandparent"),
    **dict.fromkeys(["granddaughter", "grandson"], "grandchild"),
    "uncle": "aunt",
    "niece": "nephew",
}
_INVERSE = {
    "parent": "child",
    "child": "parent",
    "sibling": "sibling",
    "spouse": "spouse",
    "cousin": "cousin",
    "aunt": "nephew",
    "nephew": "aunt",
    "grandparent": "grandchild",
    "grandchild": "grandparent",
}
_MOST_RELATIVES = 40


def relate(scene: Scene, person: str, kin: str, other: str, *, asserted: bool = False) -> None:
    """State that `person` is `other`'s `kin`. Unless `asserted` by the verb, it holds even in a denial."""
    if scene.asking or person == other or person not in scene.cast or other not in scene.cast:
        return
    scene.discourse.consulted = True
    for name in (person, other):
        scene.story.sorts[name] = "person"
    (scene.state if asserted else scene.presuppose)(person, kin + KIN_SUFFIX, other)
    gender = scene.lexicon.gender(kin)
    if gender and not (asserted and scene.negated):
        scene.cast[person].gender = gender
        scene.discourse.habits.gendered.add((person, True))
    for name in (person, other):
        state_gender(scene, name)
    if _NEUTRAL.get(kin, kin) == "spouse":
        scene.mentions.append(Mention((other, person), SUBJECT, scene.clause_number))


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
    """State a relative's gender, once; one that only a first name suggests is a guess."""
    entity, stated = scene.cast[name], scene.discourse.habits.gendered
    gender, sure = entity.gender or entity.likely_gender, bool(entity.gender)
    if gender and (name, True) not in stated and (name, sure) not in stated:
        stated.add((name, sure))
        guess = "" if sure else f"{name} is {gender}, as the name suggests"
        scene.add(Fact(name, GENDER, gender, guess=guess, context=(entity.gender_sentence,), time=scene.time))


def known_relatives(scene: Scene, kin: str, other: str) -> dict[str, tuple[int, ...]]:
    """Those whom the story has plainly called `other`'s `kin`, each with the sentences that do."""
    found = _linked(scene, kin, other)
    if not found and kin.startswith("grand"):
        for middle, first in _linked(scene, _NEUTRAL.get(kin[5:], kin[5:]), other).items():
            found |= {name: first + second for name, second in _linked(scene, kin[5:], middle).items()}
    return found


def _linked(scene: Scene, kin: str, other: str) -> dict[str, tuple[int, ...]]:
    gender, neutral = scene.lexicon.gender(kin), _NEUTRAL.get(kin, kin)
    found = {}
    for fact in scene.discourse.world.relatives.get(other, [])[-_MOST_RELATIVES:]:
        word = fact.relation.removesuffix(KIN_SUFFIX)
        word = _NEUTRAL.get(word, word)
        name, word = (
            (fact.subject, word) if fact.object == other else (fact.object or "", _INVERSE.get(word, ""))
        )
        entity = scene.cast[name]
        has = entity.gender or entity.likely_gender
        if word == neutral and (not gender or has == gender) and name not in scene.discourse.habits.namesakes:
            found[name] = (fact.sentence, *fact.context)
    return found


def give_name(scene: Scene, described: str, name: str) -> None:
    """Carry over to `name` what was said of someone known only as "her son"."""
    scene.discourse.habits.namesakes[described] = name
    scene.cast.call(name, [scene.cast[described].head])
    world = scene.discourse.world
    for fact in world.relatives.get(described, [])[-_MOST_RELATIVES:]:
        person, other = (name if one == described else one or "" for one in (fact.subject, fact.object))
        scene.note(name, (fact.sentence, *fact.context), fact.guess)
        relate(scene, person, fact.relation.removesuffix(KIN_SUFFIX), other)
    if (placing := world.last(described)) is not None:
        scene.add(
            placing._replace(subject=name, context=(placing.sentence, *placing.context), time=scene.time)
        )


def implied_relative(scene: Scene, kin: str, person: str) -> list[str]:
    """Whose grandmother "the grandmother" is: the child just mentioned."""
    for candidate in pronouns.mentions(scene) if kin.endswith(("mother", "father")) else ():
        name = candidate.mention.names[0]
        if (
            name != person
            and candidate.distance < 2
            and scene.cast[name].head in ("baby", "child", "boy", "girl")
        ):
            scene.note(name, candidate.context, f"the {kin} is the {name}'s")
            return [name]
    return []

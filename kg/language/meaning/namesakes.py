"""Guessing that a new name stands for a relative who was spoken of without one, or that a title is a tie."""

from kg.kin_words import is_nameless
from kg.language.context.kinship import relate
from kg.language.context.relatives import give_name, known_relatives
from kg.language.context.scene import POSSESSOR, SUBJECT, Mention, Scene

_YOUNG = ("girl", "boy", "child", "kid", "youngster")
_TITLES = ("aunt", "uncle", "grandmother", "grandfather", "cousin", "great-aunt", "great-uncle")
"""A Father or a Sister may be nobody's."""


def guess_relatives(scene: Scene) -> None:
    """Once a sentence is read, tie its newcomers to a family where that is what a reader would do."""
    people = [
        name
        for name in dict.fromkeys(name for mention in scene.mentions for name in mention.names)
        if scene.sort(name) == "person" and scene.cast[name].named
    ]
    if len(people) > 1:
        _by_title(scene, people)
    calls_young = any(phrase.key in _YOUNG and phrase.determiner == "the" for phrase in scene.resolved)
    scene.discourse.consulted |= calls_young and bool(people)
    kin, owners, sentence = scene.discourse.habits.last_kin
    if not kin or not scene.discourse.recent or sentence < scene.discourse.recent[-1][0]:
        return
    number, before = scene.discourse.recent[-1]
    nameless = [name for name in known_relatives(scene, kin, owners[0]) if is_nameless(name)]
    if len(nameless) != 1 or scene.cast[nameless[0]].plural:
        return
    relative = nameless[0]
    goes_on = calls_young or _is_referred_to(owners[0], scene.mentions)
    if goes_on and _names(relative, before) and not _names(relative, scene.mentions):
        # "Tom visited his mother. Una gave him tea."
        candidates = [mention for mention in scene.mentions[:1] if mention.role == SUBJECT]
        since = scene.number
    elif (
        scene.cast[relative].sentence == scene.number
        and _is_seen(scene, relative)
        and _names(owners[0], before)
    ):
        # "Tom drove to Una's house. He enjoyed seeing his mother."
        candidates = [mention for mention in before if mention.role == POSSESSOR]
        since = number
    else:
        return
    gender = scene.cast[relative].gender
    for name in [mention.names[0] for mention in candidates]:
        entity = scene.cast[name]
        fits = gender and gender == (entity.gender or entity.likely_gender)
        if fits and entity.sentence == since and _is_stranger(scene, name):
            scene.note(name, (number,), f"{owners[0]}'s {kin} is {name}")
            give_name(scene, relative, name)
            return


def _names(name: str, mentions: list[Mention] | tuple[Mention, ...]) -> bool:
    return any(name in mention.names for mention in mentions)


def _is_referred_to(person: str, mentions: list[Mention]) -> bool:
    return any(person in mention.names and mention.context for mention in mentions)


def _is_seen(scene: Scene, relative: str) -> bool:
    return any(
        inner.verb in ("see", "visit") and any(scene.resolved.get(one) == [relative] for one in inner.objects)
        for clause in scene.clauses
        for inner in (clause, *clause.complements)
    )


def _is_stranger(scene: Scene, name: str) -> bool:
    """Whether nothing but a name is known of someone: no tie, and no description such as "the baker"."""
    entity = scene.cast[name]
    return entity.named and len(entity.words) == 1 and name not in scene.discourse.world.relatives


def _by_title(scene: Scene, people: list[str]) -> None:
    """In "Ola went to see Aunt Una", whose aunt she is."""
    titles = {name: scene.lexicon.kin(name.split()[0].lower()) for name in people if " " in name}
    titled = [name for name, title in titles.items() if title in _TITLES]
    others = [name for name in people if name not in titled]
    if not titled:
        return
    relatives = scene.discourse.world.relatives
    others = [name for name in others if scene.cast[name].owner not in others]
    if len(others) != 1 or known_relatives(scene, "child", others[0]):
        # In a family with children, titles are the children's.
        return
    for name in titled:
        if name not in relatives and scene.cast[name].sentence == scene.number:
            scene.note(name, (), f"{name} is {others[0]}'s {titles[name]}")
            relate(scene, name, titles[name], others[0])

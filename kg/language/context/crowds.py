"""Phrases for several people or things that the story has mentioned one by one."""

from kg.language.context import pronouns
from kg.language.context.scene import Scene
from kg.language.grammar.nouns import BEINGS
from kg.language.grammar.syntax import Phrase

_MOST_PEOPLE = 30


def everyone(scene: Scene) -> list[str]:
    """The people mentioned lately, in the order of their first mention."""
    found: dict[str, tuple[int, ...]] = {}
    for candidate in reversed(list(pronouns.mentions(scene))):
        for name in candidate.mention.names:
            if (
                scene.sort(name) == "person"
                and scene.cast[name].noun != "animal"
                and len(found) < _MOST_PEOPLE
            ):
                found.setdefault(name, candidate.context)
    for name, context in found.items():
        scene.note(name, context)
    return list(found)


def last_two(scene: Scene, phrase: Phrase) -> list[str]:
    """Who or what "both things" and "the two friends" are."""
    people = phrase.noun in BEINGS or (not phrase.words and phrase is scene.clause.subject)
    found: dict[str, tuple[int, ...]] = {}
    for candidate in pronouns.mentions(scene):
        for name in reversed(candidate.mention.names):
            movable = scene.sort(name) == "thing" and scene.cast[name].noun != "furniture"
            entity, gender = scene.cast[name], scene.lexicon.gender(phrase.key)
            alike = not gender or (entity.gender or entity.likely_gender) in ("", gender)
            if scene.sort(name) == "person" and alike and not entity.plural if people else movable:
                found.setdefault(name, candidate.context)
    pair = list(found)[1::-1] if len(found) > 1 else []
    for name in pair:
        scene.note(
            name, found[name], f"'{phrase.text or 'both'}' means {' and '.join(pair)}" * (len(found) > 2)
        )
    return pair

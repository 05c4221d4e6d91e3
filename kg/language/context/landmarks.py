"""Like things that a story tells apart by where they are: the plant by the door, and that by the sink."""

from kg.language.context.descriptions import Description
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Phrase


def landmark_of(phrase: Phrase) -> str:
    """The head noun of the phrase that picks a definite thing out; "" if there is none."""
    beside = phrase.links[0].object if phrase.links and phrase.determiner == "the" else None
    return beside.key if beside is not None and beside.form == "noun" else ""


def by_landmark(scene: Scene, phrase: Phrase, description: Description) -> list[str] | None:
    """The entity that the landmark picks out; none if it is a new one, and None if it tells nothing."""
    landmark = landmark_of(phrase)
    marked = [entity for entity in scene.cast.alike(description.head) if entity.landmark] if landmark else []
    if not marked:
        return None
    world = scene.discourse.world
    for entity in marked:
        last = world.last(entity.name)
        moved_there = (
            last is not None and last.object is not None and scene.cast[last.object].head == landmark
        )
        if entity.landmark == landmark or moved_there:
            scene.note(entity.name, (entity.sentence,))
            return [entity.name]
    return None if scene.asking else []


def with_landmark(phrase: Phrase, description: Description) -> Description:
    """The description, under a name that says which one it is."""
    link = phrase.links[0]
    assert link.object is not None
    return description._replace(text=f"{description.text} {link.preposition} the {link.object.text}")

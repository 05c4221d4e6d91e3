"""Whether a description stands for an entity that is known already."""

from kg.language.context import pronouns
from kg.language.context.cast import Entity
from kg.language.context.descriptions import ORDINALS, Description
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.syntax import Phrase

_COMMON_PLACES = frozenset(
    [
        *("room", "garden", "hall", "hallway", "office", "park", "kitchen", "bedroom", "bathroom"),
        *("house", "school"),
    ]
)


_GENERAL = {
    "animal": "animal",
    "creature": "animal",
    "beast": "animal",
    "vehicle": "vehicle",
    "load": "vehicle",
}


_NEW = ("a", "an", "another")


def find(scene: Scene, description: Description, phrase: Phrase) -> list[str]:
    """The known entities that the description stands for; none if it brings in a new one."""
    cast = scene.cast
    exact = cast.spelt(description.text)
    if exact is not None and exact.lower() != description.text.lower():
        scene.note(exact, (cast[exact].sentence,))
    other = any(word.key == "other" for word in phrase.words)
    new = phrase.determiner in _NEW and not scene.asking
    scene.discourse.consulted |= other
    if exact is not None and not (cast.contested or description.owner or new or other):
        return [exact]
    namesake = cast.spellings.get(description.text.lower())
    alike = [
        entity for entity in cast.alike(description.head) if entity.name != namesake or namesake == exact
    ]
    if exact is not None and all(entity.name != exact for entity in alike):
        alike.append(cast[exact])
    fits = [
        entity
        for entity in alike
        if description.words <= entity.words and _may_own(scene, description, entity)
    ]
    if not scene.asking:
        fits = [
            entity
            for entity in fits
            if entity.name == exact or _may_shorten(scene, description, entity, phrase)
        ]
    elif not fits and phrase.determiner not in _NEW:
        fits = [
            entity
            for entity in alike
            if entity.words < description.words and _may_own(scene, description, entity)
        ]
        for entity in fits:
            scene.note(entity.name, (), f"the {description.text} is the {entity.name}")
    if (not fits and phrase.determiner == "the") or (not fits and scene.asking and phrase.owner):
        fits = _by_other_word(scene, description)
    if not fits and phrase.determiner == "the" and not scene.asking:
        fits = _known_by_name_alone(scene, description, phrase)
    if not fits:
        return []
    if new or (phrase.number and phrase.determiner != "the" and not scene.asking):
        return _same_again(scene, description, phrase, fits)
    if (
        other
        and len(fits) == 1
        and not fits[0].counted
        and not fits[0].name.startswith("other")
        and not phrase.plural
    ):
        return []
    if description.owner is not None:
        holds = scene.discourse.world.holder
        fits = [one for one in fits if description.owner == (one.owner or holds(one.name))] or fits
    if phrase.plural and len(fits) > 1 and not any(entity.plural for entity in fits):
        chosen = fits[::-1]
    else:
        chosen = [_likeliest(scene, description, fits, other)]
    for entity in chosen:
        if entity.name != exact:
            scene.discourse.consulted = True
            scene.note(entity.name, (entity.sentence or _first_mention(scene, entity.name),))
    return [entity.name for entity in chosen]


def _known_by_name_alone(scene: Scene, description: Description, phrase: Phrase) -> list[Entity]:
    """ "The ram was lent to Kit", where what has been lent so far is called Caesar and no more is known."""
    handed = scene.lexicon.verbs.get(scene.clause.verb) in ("give", "lend", "sell")
    theme = scene.clause.subject if scene.clause.passive else next(reversed(scene.clause.objects), None)
    if not handed or phrase is not theme or description.noun not in ("animal", "vehicle"):
        return []
    passed = scene.discourse.world.passed
    if not passed or not scene.cast[passed].named or scene.cast[passed].noun:
        return []
    scene.note(passed, (), f"'the {description.text}' is {passed}")
    return [scene.cast[passed]]


def _by_other_word(scene: Scene, description: Description) -> list[Entity]:
    """The entities known by a synonym ("the photo") or, in a question, by another of the phrase's words."""
    synonyms = scene.lexicon.classes["synonym"]
    others = [synonyms[description.head]] if description.head in synonyms else []
    if members := _of_kind(scene, description):
        return members
    if (
        scene.asking
        and not others
        and description.noun != "place"
        and description.noun not in ("person", "group")
    ):
        scene.discourse.consulted = True
        recent = {
            name for _, mentions in scene.discourse.recent for mention in mentions for name in mention.names
        }
        found = [scene.cast[name] for name in sorted(recent) if description.words <= scene.cast[name].words]
        return found if len(found) == 1 and description.owner is None else []
    scene.discourse.consulted |= bool(others)
    return [
        entity
        for key in others
        for entity in scene.cast.alike(key)
        if description.words - {description.head} <= entity.words
    ]


def _of_kind(scene: Scene, description: Description) -> list[Entity]:
    """What was mentioned lately that a more general noun could stand for: the wren, for "the bird"."""
    head, members = description.head, scene.lexicon.classes.get(f"kind {description.head}", {})
    noun = _GENERAL.get(head)
    if not (noun or (members and scene.cast.has_any(members.keys()))):
        return []
    found = {
        name: entity
        for candidate in pronouns.mentions(scene)
        for name in candidate.mention.names
        if (
            (entity := scene.cast[name]).head in members
            or entity.noun == noun
            or (" of " in name and not entity.words.isdisjoint(members))
        )
        # Two things that were each first called "the" are two: the chest, and the box.
        and (entity.indefinite or scene.asking or entity.named)
        and description.words - {head} <= entity.words
        and (description.owner is None or description.owner == entity.owner)
    }
    for name in found if not scene.asking else ():
        scene.note(name, (), f"'the {description.text}' is the {name}")
    return list(found.values())


def _first_mention(scene: Scene, name: str) -> int:
    placing = scene.discourse.world.last(name)
    named = (
        candidate.context[0] for candidate in pronouns.mentions(scene) if name in candidate.mention.names
    )
    return next(named, placing.sentence if placing else 0)


def _may_own(scene: Scene, description: Description, entity: Entity) -> bool:
    """Whether "Ola's key" can be this key."""
    owner = description.owner
    if owner is None or entity.counted or owner == entity.owner:
        return True
    world = scene.discourse.world
    holder = world.holder(entity.name)
    if owner in (holder, world.owners.get(entity.name)):
        return True
    if entity.owner is not None or entity.name in world.owners:
        return False
    if scene.sort(owner) == "thing" and not entity.words <= description.words:
        # The ship's bell is not the school bell.
        return False
    if scene.asking:
        return True
    last = world.last(entity.name)
    return scene.sort(entity.name) != "place" and (
        last is None
        or holder is None
        or last.source == owner
        or bool(scene.clause.subject and holder in scene.resolved.get(scene.clause.subject, ()))
    )


def _may_shorten(scene: Scene, description: Description, entity: Entity, phrase: Phrase) -> bool:
    """Whether a statement can mean this entity, whose name has more words."""
    scene.discourse.consulted = True
    if (
        entity.head != description.head and not entity.head.endswith(description.head)
    ) or " of " in entity.name:
        # "The box" beside "the box of chocolates" is another box, unless the story is handling that one.
        world = scene.discourse.world
        is_filled = " of " not in entity.name and entity.name in world.contents
        return entity.named or entity.indefinite or entity.name in world.placings or is_filled
    world = scene.discourse.world
    if entity.head != description.head and not (
        entity.name in world.placings or entity.name in world.contents
    ):
        return False
    lengthened = entity.words - description.words
    if description.head in _COMMON_PLACES and lengthened:
        # There are many gardens, so "the garden" is "the rose garden" only while that is being spoken of.
        recent = any(
            entity.name in found.mention.names and found.distance < 7 for found in pronouns.mentions(scene)
        )
        listed = not entity.indefinite and not entity.owner and not scene.lexicon.adjectives & lengthened
        if not recent or (listed and description.head in ("room", "garden", "hall", "office", "park")):
            return False
    return (
        entity.plural == phrase.plural
        or not phrase.words
        or entity.counted
        or phrase.plural
        or bool(phrase.number)
    )


def _same_again(scene: Scene, description: Description, phrase: Phrase, fits: list[Entity]) -> list[str]:
    """ "A key" is a new one if a key has been placed already, unless keys are counted."""
    world = scene.discourse.world
    for entity in fits:
        same = entity.words - {entity.head} == description.words - {description.head}
        if entity.counted and (same or len(fits) == 1):
            return [entity.name]
        if (
            same
            and not entity.named
            and (
                phrase.number
                or description.noun == "place"
                or not (entity.name in world.placings or entity.name in world.owners)
            )
            and not (phrase.determiner == "another" and not phrase.number)
        ):
            return [entity.name]
    return []


def _likeliest(scene: Scene, description: Description, fits: list[Entity], other: bool) -> Entity:
    """Of several that fit, the one that the subject holds, else the one mentioned last."""
    if len(fits) == 1:
        return fits[0]
    exact = [entity for entity in fits if entity.name.lower() == description.text.lower()]
    twins = [
        entity
        for entity in fits
        if entity.name.lower().endswith(description.text.lower())
        and (entity.owner or entity.name.startswith(ORDINALS))
    ]
    if exact and not other and (description.noun == "place" or all(twin is exact[0] for twin in twins)):
        return exact[0]
    subjects = [mention.names[0] for mention in scene.mentions if mention.role == SUBJECT][-1:]
    held = [entity for entity in fits if scene.discourse.world.holder(entity.name) in subjects]
    if len(held) == 1 and not other:
        return held[0]
    names = {entity.name: entity for entity in fits}
    recent = [
        name for candidate in pronouns.mentions(scene) for name in candidate.mention.names if name in names
    ]
    ranked = list(dict.fromkeys([*recent, *(entity.name for entity in exact), *names]))
    chosen = ranked[other]
    if not (other and len(fits) == 2):
        scene.note(chosen, (), f"'the {description.text}' is the {chosen}, not the {ranked[not other]}")
    return names[chosen]

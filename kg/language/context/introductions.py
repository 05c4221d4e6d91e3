"""Bringing in a new entity, with what its phrase takes for granted, and counting it."""

from kg.facts import BELONGS_TO, IN, IS, IS_A, Sort
from kg.language.context import pronouns
from kg.language.context.descriptions import PARTS, Description, fresh_name
from kg.language.context.landmarks import landmark_of
from kg.language.context.scene import Scene
from kg.language.grammar.syntax import BEINGS, Phrase

_ROOMS = frozenset(
    [
        *("kitchen", "bathroom", "bedroom", "hall", "hallway", "garage", "attic", "study", "lounge"),
        *("classroom", "pantry"),
    ]
)
PARTS_PLAYED = frozenset(
    [
        *("culprit", "thief", "borrower", "lender", "buyer", "seller", "winner", "loser"),
        *("recipient", "holder", "finder", "latter", "former"),
    ]
)
CATEGORIES = (
    *("tool", "toy", "fruit", "instrument", "weapon", "food", "grocery", "vegetable", "stuff"),
    *("equipment", "other"),
)
"""Nouns that stand for whatever things the story has."""


def sort_of_noun(noun: str) -> Sort | None:
    """The sort that a class of nouns gives; None for an abstract or unknown noun."""
    if noun in ("", "abstract"):
        return None
    return "person" if noun in BEINGS else "place" if noun == "place" else "thing"


def introduce(scene: Scene, phrase: Phrase, description: Description, sort: Sort) -> str:
    sort = sort_of_noun(description.noun) or sort
    name = fresh_name(scene, description, sort)
    if scene.asking:
        return name
    entity = scene.cast.add(name, sort, scene.number)
    if description.head in PARTS_PLAYED and phrase.determiner == "the" and _names_anybody(scene):
        scene.note(name, (), f"the {name} is none of those who are named")
    entity.named, entity.noun, entity.owner = False, description.noun, description.owner
    entity.words |= description.words
    entity.landmark = landmark_of(phrase)
    scene.discourse.consulted |= bool(entity.landmark)
    entity.indefinite = phrase.determiner != "the"
    entity.plural = (entity.plural and description.head == entity.head) or phrase.plural
    if entity.indefinite or entity.owner:
        scene.discourse.consulted = True
    if description.owner is not None and sort != "person":
        inanimate = scene.sort(description.owner) != "person"
        if not inanimate:
            scene.presuppose(name, BELONGS_TO, description.owner)
        if description.head in PARTS and (inanimate or description.head == "pocket"):
            scene.presuppose(name, IN, description.owner)
    elif description.owner is not None and description.noun == "animal":
        scene.presuppose(name, BELONGS_TO, description.owner)
    colours = scene.lexicon.attributes["colour"]
    for word in phrase.words[:-1]:
        if word.key in colours and (
            entity.indefinite
            or scene.clause.verb != "be"
            or not any(link.heading for link in scene.clause.links)
        ):
            scene.discourse.consulted = True
            scene.presuppose(name, IS, word.key)
    if len(phrase.words) == 2 and description.noun == "furniture" and phrase.words[0].key in _ROOMS:
        room = (
            scene.cast.spellings.get(phrase.words[0].key)
            or scene.cast.add(phrase.words[0].text, "place", scene.number).name
        )
        scene.presuppose(name, IN, room)
    if (
        description.head == "pocket"
        and description.owner is None
        and len(phrase.words) == 2
        and phrase.words[0].key in scene.lexicon.classes["kind garment"]
    ):
        garment = phrase.words[0].text
        scene.presuppose(
            name, IN, scene.cast.spelt(garment) or scene.cast.add(garment, "thing", scene.number).name
        )
    if description.whole is not None:
        scene.presuppose(name, IN, description.whole)
    if description.head in scene.cast.kinds:
        scene.presuppose(name, IS_A, description.head)
    return name


def _names_anybody(scene: Scene) -> bool:
    return any(scene.cast[found.mention.names[0]].named for found in pronouns.mentions(scene))


def another(scene: Scene, name: str, owner: str) -> str:
    """A second thing like this one, for "Ola and Kit each have a kite"."""
    twin = f"{owner}'s {name}"
    if twin not in scene.cast:
        scene.cast.add(twin, "thing", scene.number).owner = owner
        scene.cast.contested, scene.discourse.plain = True, False
    return twin


def note_amount(scene: Scene, phrase: Phrase, name: str) -> None:
    """Note how many of a stock the phrase stands for."""
    entity = scene.cast[name]
    if not entity.counted and (
        phrase.determiner == "the"
        or (entity.noun in ("person", "group", "place") and not _is_head_count(scene, phrase))
    ):
        return
    amount = phrase.number if phrase.number != 1 or entity.counted or not phrase.key.isdecimal() else None
    if amount is None and phrase.determiner in ("a", "an", "another") and entity.counted:
        amount = 1
    if (
        amount is None
        and phrase.determiner == "no"
        and phrase.plural | entity.counted
        and entity.head not in CATEGORIES
    ):
        amount = 0
    if amount is not None and (amount != 1 or entity.counted):
        scene.amounts[phrase] = amount
        if not scene.asking:
            entity.counted, scene.discourse.habits.stock = True, name
            scene.discourse.habits.last_amount = amount
            scene.discourse.plain = False


def _is_head_count(scene: Scene, phrase: Phrase) -> bool:
    """Whether it is like "Six children were in the park", where nothing tells them apart."""
    clause = scene.clause
    is_placed = any(
        link.preposition in ("in", "on", "at", "to", "into") for link in (*clause.links, *phrase.links)
    )
    is_whereabouts = (
        clause.verb == "be" or clause.progressive or scene.lexicon.verbs.get(clause.verb) in ("stay", "go")
    )
    is_plain = phrase.plural and not (phrase.determiner or phrase.owner or phrase.alias or phrase.of)
    return (
        phrase is clause.subject
        and phrase.noun != "place"
        and is_placed
        and is_whereabouts
        and is_plain
        and len(scene.clauses) == 1
    )

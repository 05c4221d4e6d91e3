"""How well an earlier mention fits a pronoun. Scores add up, and a sentence of distance costs about two."""

from typing import Literal

from kg.language.context.scene import OBJECT, POSSESSOR, SUBJECT, Mention, Scene
from kg.language.grammar.syntax import COORDINATING

Want = Literal["any", "person", "place", "movable", "carried", "driven", "container"]
"""What the verb or preposition calls for. What is "carried" is likelier a box than the key in it."""

SPEAKERS = ("I", "we", "you")
WEIGHT = {
    "sentence": 1.7,
    "clause": 0.3,
    "makes sense": 3.9,
    "subordinate subject": -1.3,
    "before but": 1.5,
    "person as subject": 1.5,
    "person as object": 0.6,
    "person otherwise": 0.3,
    "object again": 1.0,
    "last subject": 1.3,
    "gender fits": 2.3,
    "unnamed person": -0.6,
    "animal as person": -2.5,
    "own clause's subject": 4.0,
    "owner in the sentence": 1.0,
    "owner goes on": 1.5,
    "thing as subject": 1.3,
    "thing as object": 2.1,
    "thing otherwise": 0.3,
    "subject again": 1.2,
    "same sentence": 1.5,
    "last object": 2.0,
    "held already": -3.0,
    "unknown noun": -1.5,
    "denied": -1.0,
    "placed": 1.6,
    "handled": 0.6,
    "recurring": 0.4,
    "filled": 1.6,
    "furniture": -2.5,
    "acting animal": 2.0,
}
"""Set by a search on the stories in benchmarks/stories."""

_ENDINGS = {
    "female": ("a", "ine", "elle", "ette", "ie", "ys", "een", "lyn", "ise", "ike", "wen"),
    "male": ("o", "us", "rd", "rt", "ck", "ld", "ric", "av", "mir", "ias", "ton", "son"),
}
_DOERS = ("er", "or", "ist", "ian", "ant", "ent", "man", "ess", "ee", "ic", "ard")
_ROLES = ("as subject", "as object", "otherwise", "otherwise")
_SEXLESS = (
    "ghost",
    "robot",
    "android",
    "droid",
    "golem",
    "imp",
    "alien",
    "zombie",
    "wraith",
    "demon",
    "troll",
)
_PORTABLE = ("thing", "container", "furniture", "vehicle", "")


def standing(scene: Scene, mention: Mention, distance: int, role: int) -> float:
    """What the mention's clause adds: a subordinate clause's subject is no topic."""
    if role == POSSESSOR:
        return 0.0
    if mention.minor:
        return WEIGHT["subordinate subject"] * (mention.role == SUBJECT and not mention.context)
    # "She meant to bring the glue, but it got left behind."
    contrasted = scene.clause.link == "but" and role == SUBJECT and mention.role <= OBJECT
    return WEIGHT["before but"] * (contrasted and not distance)


def person_fit(
    scene: Scene, mention: Mention, gender: str, distance: int, role: int, want: Want
) -> float | None:
    """The fit to "he" or "she"; None if it is ruled out."""
    name = mention.names[0]
    entity = scene.cast[name]
    if len(mention.names) > 1 or entity.plural or entity.noun == "group" or name in SPEAKERS:
        return None
    if want in ("movable", "carried") and role == OBJECT and _is_handed_round(scene, name):
        return 6.0
    is_figurine = entity.noun == "thing" and entity.gender == gender and role == OBJECT
    if (
        scene.sort(name) != "person"
        and not is_figurine
        and not (entity.noun == "animal" or (entity.named and scene.sort(name) == "thing"))
    ):
        is_untouched = name not in scene.discourse.world.handled and mention.role == role == SUBJECT
        if is_untouched and not entity.noun and scene.sort(name) == "thing" and distance == 1:
            # "The stunt double" was taken for a thing only because the lexicon lacks it.
            return -7.0
        vessel = entity.head.endswith(("boat", "ship")) or entity.head in scene.lexicon.classes["kind boat"]
        return -7.0 if vessel and gender == "female" else None
    known = entity.gender or scene.discourse.world.genders.get(name, "")
    if known and known != gender:
        return None
    fit = WEIGHT[f"person {_ROLES[mention.role]}"] + _prominence(scene, name)
    fit += WEIGHT["object again"] * (role == OBJECT and mention.role == OBJECT and distance == 1)
    if not (entity.noun or entity.named) and name in scene.discourse.world.handled:
        return None
    if entity.noun == "animal" and known and role == POSSESSOR and mention.role != SUBJECT:
        fit += WEIGHT["animal as person"]
    # "Kit's helmet was too tight, so he swapped it."
    fit += WEIGHT["owner goes on"] * (
        role == SUBJECT and mention.role == POSSESSOR and not distance and entity.named
    )
    if entity.noun == "animal" and not known:
        fit += WEIGHT["animal as person"] * (1 + (scene.sort(name) != "person"))
    if role == POSSESSOR and mention.role == SUBJECT and mention in scene.mentions[-6:]:
        own = mention.clause == scene.clause_number or (
            entity.named and scene.clause.link not in COORDINATING
        )
        fit += WEIGHT["own clause's subject"] * (
            own and scene.clause.verb not in ("steal", "borrow", "snatch")
        )
    fit += WEIGHT["owner in the sentence"] * (role == POSSESSOR and not distance)
    if known or entity.likely_gender:
        if gender != (known or entity.likely_gender):
            return fit - 14.0
        return fit + (
            1.0 if scene.clause.has_order("then") or mention.role == POSSESSOR else WEIGHT["gender fits"]
        )
    # Whoever the last sentence was about is likelier than somebody earlier, even with no gender known.
    fit += WEIGHT["last subject"] * (distance == 1 and role == mention.role == SUBJECT and not mention.minor)
    if not entity.named:
        # An unknown noun was only taken for a person because it was the subject of a verb.
        fit -= 3.0 * (not entity.noun and not name.endswith(_DOERS))
        return fit + WEIGHT["unnamed person"] * (mention not in scene.mentions)
    return fit + {gender: 0.7, "": 0.0}.get(gender_by_ending(name), -0.7)


def gender_by_ending(name: str) -> str:
    """ "female" or "male" if an unknown name ends as such names mostly do; else ""."""
    return next((gender for gender, endings in _ENDINGS.items() if name.endswith(endings)), "")


def _is_handed_round(scene: Scene, name: str) -> bool:
    """Whether "gave him to Kit" is likelier of this than of a person: a pet, or a toy."""
    entity = scene.cast[name]
    pet = entity.noun == "animal" or entity.head in ("teddy", "doll", "puppet", "mascot", "baby")
    handing = scene.lexicon.verbs.get(scene.clause.verb) in ("give", "lend", "sell", "buy")
    return pet and handing and len(scene.clause.objects) == 1


def _prominence(scene: Scene, name: str) -> float:
    """A bonus for the one whom a long passage keeps calling "she", over someone named in passing."""
    count, sentence = scene.discourse.habits.pronouns.get(name, (0.0, 0))
    bare_sequel = scene.clause.has_order("then") and not scene.mentions and not scene.clause.link
    return 0.0 if bare_sequel or count < 5 or scene.number - sentence > 40 else 5.0


def place_fit(scene: Scene, mention: Mention, pronoun: str) -> float | None:
    """The fit to "there", or to an "it" that somebody is in."""
    name = mention.names[0]
    world, sort = scene.discourse.world, scene.sort(name)
    if len(mention.names) > 1 or sort == "person" or (scene.cast[name].plural and pronoun != "there"):
        return None
    if sort == "place":
        return 1.0
    in_question = _is_in_question(scene, name)
    holds = scene.cast[name].noun in ("container", "furniture", "vehicle") or world.contents.get(name)
    if not (holds or in_question) or (mention.role == SUBJECT and pronoun != "there"):
        return None
    return 1.0 if in_question else -3.0 if world.holder(name) else 0.5


def _is_in_question(scene: Scene, name: str) -> bool:
    """Whether it is one of the places in an open either/or."""
    return any(name in (fact.object, *fact.options) for fact in scene.discourse.world.undecided.values())


def thing_fit(scene: Scene, mention: Mention, distance: int, role: int, want: Want) -> float | None:
    """The fit to "it"; None if it is ruled out."""
    name = mention.names[0]
    entity, sort, world = scene.cast[name], scene.sort(name), scene.discourse.world
    if len(mention.names) > 1 or (entity.plural and not _is_one_of_a_stock(scene, name)):
        return None
    human = entity.gender or entity.likely_gender or (entity.noun == "person" and entity.head not in _SEXLESS)
    if sort == "person" and (human or name in SPEAKERS):
        return None
    fit = WEIGHT[f"thing {_ROLES[mention.role]}"] - 6 * (
        sort == "person" and entity.named and entity.noun != "animal"
    )
    if want == "container":
        # "A tray lies in the hall with a letter on it."
        fit += 6.0 * (scene.clause.link == "restrictive" and not distance and mention.role <= OBJECT)
        holds = entity.noun in ("container", "vehicle", "furniture") or _is_in_question(scene, name)
        return fit / 3 + (2.0 if holds else sort == "place")
    tracked = name in world.placings or name in world.owners
    if not tracked:
        # What the story has done nothing with, and the lexicon does not know, may be no thing at all.
        vague = not entity.noun and mention.role != SUBJECT and entity.sentence < scene.number
        fit += WEIGHT["unknown noun"] * vague + WEIGHT["denied"] * (mention.denied and entity.indefinite)
    again = role == mention.role == SUBJECT and not mention.minor
    fit += WEIGHT["subject again"] * again
    fit += WEIGHT["acting animal"] * (role == SUBJECT and sort == "person" and name in world.actors)
    if entity.noun == "group":
        return fit - 2.5 * (not again or scene.clause.passive)
    if want == "person" and sort == "person":
        return fit + 3
    if want == "any":
        return fit - (sort == "place") * (mention.role != SUBJECT)
    if sort == "place":
        if mention.role == SUBJECT and (tracked or again):
            return fit
        given = scene.lexicon.verbs.get(scene.clause.verb) in ("give", "carry", "put", "drop", "throw")
        if name in world.visited or (given and entity.noun == "place" and name not in world.owners):
            return None
        return fit - 3 - 3 * (entity.noun == "place")
    if want == "driven":
        return fit + 4 * (entity.noun == "vehicle") + (name in world.contents)
    clause = scene.clause
    sequel = not distance and clause.link == "and" and mention.clause == scene.clause_number - 1
    fit += WEIGHT["last object"] * (
        sequel and role == mention.role == OBJECT and not world.contents.get(name)
    )
    if scene.lexicon.verbs.get(clause.verb) == "take" and not (clause.links or clause.passive):
        takers = scene.resolved.get(clause.subject, []) if clause.subject else []
        fit += WEIGHT["held already"] * (world.container(name) in takers and distance > 0)
    filled = world.contents.get(name) and mention.role != SUBJECT
    near = not (distance or mention.minor or filled) and entity.noun in _PORTABLE
    return (
        fit
        + WEIGHT["same sentence"] * near
        + WEIGHT["placed"] * tracked
        + _movable_fit(scene, name, want, near and (mention.role <= OBJECT or want == "carried"))
    )


def _is_one_of_a_stock(scene: Scene, name: str) -> bool:
    lately = [*scene.story.facts[-4:], *scene.facts]
    return scene.cast[name].counted and any(fact.subject == name and fact.amount == 1 for fact in lately)


def _movable_fit(scene: Scene, name: str, want: Want, near: bool) -> float:
    """What has been handled, and what the story keeps coming back to, is likely to be moved again."""
    noun, world = scene.cast[name].noun, scene.discourse.world
    handled = min(world.handled.get(name, 0), 2)
    sentences = sum(any(name in mention.names for mention in found) for _, found in scene.discourse.recent)
    filled = want == "carried" and noun in ("container", "vehicle") and bool(world.contents.get(name))
    filled = filled and "out" not in scene.clause.particles
    return (
        WEIGHT["handled"] * handled
        + WEIGHT["filled"] * filled
        + WEIGHT["furniture"] * (noun == "furniture" and not handled and not near)
        - 2.0 * (noun == "vehicle" and scene.lexicon.verbs.get(scene.clause.verb) in ("put", "drop"))
        # A question's "it" is mostly the story's topic.
        + min(max(sentences - 1, 0), 3) * (1.5 if scene.asking else WEIGHT["recurring"])
    )


def plural_fit(scene: Scene, mention: Mention, pronoun: str, want: Want) -> float | None:
    """The fit to "they" or "both"; None if it is ruled out."""
    entity = scene.cast[mention.names[0]]
    several = entity.plural or entity.counted or (" of " in entity.name and entity.name.endswith("s"))
    several = several or (
        scene.lexicon.classes["plural"].get(entity.head) == entity.head
        and entity.noun == "animal"
        and not entity.indefinite
    )
    several = several or entity.noun == "group" or (entity.name == "we" and pronoun == "both")
    if len(mention.names) == 1 and not several:
        return None
    sort = scene.sort(entity.name)
    if mention.role == POSSESSOR:
        return -4.0
    if len(mention.names) == 1 and not (entity.noun or entity.named or entity.head.endswith(_DOERS)):
        sort = "thing"
    if sort == "person":
        return WEIGHT[f"person {_ROLES[mention.role]}"] + {
            "person": 2.0,
            "movable": -3.0,
            "carried": -1.0,
        }.get(want, 0)
    return WEIGHT[f"thing {_ROLES[mention.role]}"] - 3.5 * (want == "person") - 3.0 * (sort == "place")

"""Phrases for several people or things that the story has mentioned one by one."""

from collections.abc import Callable, Collection

from kg.facts import IN
from kg.language.context import pronouns
from kg.language.context.introductions import CATEGORIES
from kg.language.context.scene import SUBJECT, Scene
from kg.language.grammar.syntax import BEINGS, Phrase

_MOST_PEOPLE = 30
_FOLK = ("boy", "girl", "man", "woman", "child", "kid", "lad", "friend", "companion", "sister", "brother")
_ANYBODY = ("man", "woman", "fellow", "lady", "boy", "girl", "thing", "creature")
_BELONGINGS = {
    **dict.fromkeys(["thing", "item", "purchase", "find", "prize", "acquisition", "burden"], False),
    **dict.fromkeys(["present", "gift", "treasure", "possession"], False),
    **dict.fromkeys(["shopping", "loot", "haul", "belonging", "good", "booty", "stuff"], True),
}
"""Nouns for whatever somebody has, and whether the singular stands for all of it."""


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


def gathered(scene: Scene, phrase: Phrase, subjects: Callable[[], list[str]]) -> list[str]:
    """Who or what "both things", "all three of them", "the boys" and "her purchases" are, if anything."""
    key, determiner = phrase.key, phrase.determiner
    if phrase.of is not None:
        whole = not phrase.words and phrase.of.key == "them" and determiner in ("all", "the")
        return _latest(scene, phrase, phrase.number) if whole and phrase.number else []
    if not (determiner in ("the", "both", "all", "other") or phrase.owner) or scene.cast.alike(key):
        return []
    plain = all(word.key in ("other", "new", "remaining") for word in phrase.words[:-1])
    if key == "rest" and scene.discourse.habits.stock is None:
        return _belongings(scene, phrase, subjects())
    if plain and (key in _BELONGINGS or (key in CATEGORIES and phrase.plural)):
        pair = _latest(scene, phrase, 2) if determiner == "both" or phrase.number == 2 else []
        held = _belongings(scene, phrase, subjects())
        return held if len(held) == 2 or not pair else pair
    if phrase.owner is not None:
        return []
    if key in _ANYBODY and not phrase.plural and (missing := pronouns.sought_one(scene)):
        scene.note(
            missing, (scene.discourse.world.placings[missing][0].sentence,), f"'the {key}' is {missing}"
        )
        return [missing]
    if determiner == "both" and not phrase.words and (pair := _two_things(scene, phrase)):
        return pair
    twosome = determiner == "both" or (key in ("couple", "pair") and len(phrase.words) == 1)
    count = 2 if twosome else phrase.number
    if count is not None and (count == 2 or not phrase.words or phrase.noun in BEINGS):
        return _latest(scene, phrase, count)
    return _latest(scene, phrase, None) if phrase.plural and key in _FOLK and len(phrase.words) == 1 else []


def _latest(scene: Scene, phrase: Phrase, count: int | None) -> list[str]:
    """The last so many people or things that fit the phrase; with no count, all the named people who do."""
    other = phrase.determiner == "other" or any(word.key == "other" for word in phrase.words)
    people = phrase.noun in BEINGS or (not phrase.words and phrase is scene.clause.subject)
    gender = scene.lexicon.gender(phrase.key)
    if people and count and not (gender or other) and (group := _group_of(scene, phrase, count)):
        return group
    set_aside, context = not_the_others(scene, people) if other else ((), ())
    found: dict[str, tuple[int, ...]] = {}
    for candidate in pronouns.mentions(scene):
        for name in reversed(candidate.mention.names):
            entity = scene.cast[name]
            fits = (
                scene.sort(name) == "place"
                if phrase.noun == "place"
                else scene.sort(name) == "thing" and entity.noun != "furniture"
            )
            alike = not gender or (entity.gender or entity.likely_gender) in ("", gender)
            person = scene.sort(name) == "person" and alike and not entity.plural
            if name not in set_aside and (person and (count or entity.named) if people else fits):
                found.setdefault(name, candidate.context)
    names = list(found)[: count or _MOST_PEOPLE][::-1] if len(found) >= (count or 2) else []
    for name in names:
        scene.note(name, found[name] + context, _meaning(phrase, names) * (len(found) != count))
    return names


def _meaning(phrase: Phrase, names: list[str]) -> str:
    return f"'{phrase.text or 'them'}' means {' and '.join(names)}"


def _group_of(scene: Scene, phrase: Phrase, count: int) -> list[str]:
    """Just so many people who were lately mentioned together."""
    for candidate in pronouns.mentions(scene):
        names = list(candidate.mention.names)
        if (
            len(names) == count
            and candidate.distance < 4
            and all(scene.sort(name) == "person" for name in names)
        ):
            for name in names:
                scene.note(name, candidate.context, _meaning(phrase, names) * (candidate.distance > 1))
            return names
    return []


def not_the_others(scene: Scene, people: bool) -> tuple[Collection[str], tuple[int, ...]]:
    """Who or what "the other two" leaves out, and the sentences that say so."""
    if scene.mentions or not people:
        return {name for mention in scene.mentions for name in mention.names}, ()
    last = next((found for found in pronouns.mentions(scene) if found.mention.role == SUBJECT), None)
    return (last.mention.names, last.context) if last else ((), ())


def _belongings(scene: Scene, phrase: Phrase, holders: list[str]) -> list[str]:
    """What the subject has come by: all of it for "the other things", and the latest for "her prize"."""
    world = scene.discourse.world
    members = scene.lexicon.classes.get(f"kind {phrase.key}")
    held = [
        name
        for holder in holders
        for name in list(world.contents.get(holder, ()))[-_MOST_PEOPLE:]
        if scene.sort(name) == "thing" and (members is None or scene.cast[name].head in members)
    ]
    held = [name for name in held if name in world.handled] or held
    names = held if phrase.plural or _BELONGINGS.get(phrase.key, True) else held[-1:]
    for name in names:
        scene.note(name, (world.placings[name][0].sentence,), f"'{phrase.text}' means {' and '.join(names)}")
    return names


def other_party(scene: Scene, person: str) -> str | None:
    """The only other person whom this sentence and the one before it mention."""
    others = {
        name: found.context
        for found in pronouns.mentions(scene)
        for name in found.mention.names
        if found.distance < 2
        and name != person
        and scene.cast[name].noun != "animal"
        and scene.sort(name) == "person"
    }
    if len(others) != 1:
        return None
    ((name, context),) = others.items()
    scene.note(name, context, f"the other party is {name}")
    return name


def held_by(scene: Scene, holders: Collection[str]) -> list[str]:
    """What these people have lately come by, for a "them" that no plural came before."""
    world = scene.discourse.world
    held = [
        name
        for holder in holders
        for name in list(world.contents.get(holder, ()))[-4:]
        if name in world.handled
    ]
    for name in held:
        scene.note(name, (world.placings[name][0].sentence,), f"'them' is {' and '.join(held)}")
    return held


def _two_things(scene: Scene, phrase: Phrase) -> list[str]:
    """The two things just handled, if "both" is then moved as things are: "both went into the box"."""
    clause = scene.clause
    is_stowed = any(link.object and link.object.noun == "container" for link in clause.links)
    if phrase is clause.subject and not (is_stowed or clause.passive):
        return []
    lately = [fact for fact in (*scene.lately()[-8:], *scene.facts) if fact.sentence >= scene.number - 1]
    handled = {
        fact.subject: fact.sentence
        for fact in lately
        if fact.relation == IN and fact.action in ("take", "sell")
    }
    if len(handled) != 2:
        return []
    for name, sentence in handled.items():
        scene.note(name, (sentence,))
    return list(handled)


def newly_got(scene: Scene, phrase: Phrase, owner: str) -> str | None:
    """What "her new book" is, if she has just been given one."""
    if len(phrase.words) != 2 or phrase.words[0].key != "new" or phrase.text in scene.cast:
        return None
    world, members = scene.discourse.world, scene.lexicon.classes.get(f"kind {phrase.key}", {})
    for name in reversed(list(world.contents.get(owner, ()))[-_MOST_PEOPLE:]):
        fact, entity = world.placings[name][0], scene.cast[name]
        if fact.action != "be" and (phrase.key in entity.words or entity.head in members):
            scene.note(name, (fact.sentence, *fact.context), fact.guess)
            return name
    return None


def one_of_two(scene: Scene, which: str) -> str | None:
    """Who "the former" or "the latter" is, of two who were just mentioned together."""
    for found in pronouns.mentions(scene):
        if len(found.mention.names) == 2 and found.distance < 2:
            name = found.mention.names[which == "latter"]
            scene.note(name, found.context)
            return name
    return None


def last_suspect(scene: Scene) -> str | None:
    """Who "the person who took it" is, once all but one of those who might have are ruled out."""
    for fact in list(scene.discourse.world.undecided.values())[-1:]:
        denials = [one for one in scene.lately() if one.negated and one[:2] == fact[:2]]
        left = {fact.object, *fact.options} - {one.object for one in denials}
        if len(left) == 1 and scene.sort(name := str(left.pop())) == "person":
            scene.note(name, (fact.sentence, *(one.sentence for one in denials)), f"'the person' is {name}")
            return name
    return None

"""Whether a name or a description stands for a known entity, and what a new one is called."""

from typing import NamedTuple

from kg.facts import Sort
from kg.language.context import pronouns
from kg.language.context.cast import Entity
from kg.language.context.scene import OBJECT, SUBJECT, Scene
from kg.language.grammar.frames import is_compound_place
from kg.language.grammar.syntax import Phrase

PARTS = frozenset(
    ["pocket", "drawer", "boot", "trunk", "shelf", "corner", "floor", "roof", "seat", "deck", "cellar"]
)
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_TOYS = frozenset(
    [
        *("toy", "plush", "stuffed", "sugar", "wooden", "paper", "rubber", "china", "clay", "teddy"),
        *("chocolate", "plastic", "glass", "brass", "jade", "stone", "roast"),
    ]
)
_COMMON_PLACES = frozenset(
    [
        *("room", "garden", "hall", "hallway", "office", "park", "kitchen", "bedroom", "bathroom"),
        *("house", "school"),
    ]
)
_DETACHABLE = ("heart", "head", "eye", "hand", "arm", "finger", "secret", "answer", "voice")
_GATHERINGS = (
    "interview",
    "exam",
    "lesson",
    "lecture",
    "rehearsal",
    "ceremony",
    "audition",
    "picnic",
    "dance",
)
_GENERAL = {
    "animal": "animal",
    "creature": "animal",
    "beast": "animal",
    "vehicle": "vehicle",
    "load": "vehicle",
}
_NEW = ("a", "an", "another")


class Description(NamedTuple):
    """What a noun phrase says of its referent.

    Attributes:
        text: The name that a new entity would get.
        words: Its modifiers and nouns, in lower case and the singular.
        whole: What it is a part of: the jeans, for "the pocket of the jeans".
    """

    text: str
    head: str
    words: set[str]
    noun: str
    owner: str | None
    whole: str | None = None


def describe(scene: Scene, phrase: Phrase, owner: str | None, sort: Sort) -> Description | None:
    """What the phrase says, with a noun that it leaves out filled in; None if there is none to fill in."""

    fleeting = scene.lexicon.classes["fleeting adjective"]
    words = [word for word in phrase.words[:-1] if word.key not in fleeting] + list(phrase.words[-1:])
    if not words or (
        words[-1].key in ("1", "ones", "other", "others", "rest", "half", "own")
        and not words[-1].text.isdecimal()
    ):
        return _elliptical(scene, phrase, [word.text for word in words[:-1]], owner, sort)
    if _is_only_a_quality(scene, phrase):
        return None
    texts = [word.text for word in words]
    if texts[0].istitle() and not phrase.determiner and not phrase.owner:
        texts[0] = texts[0].lower()
    text, lemmas, head = " ".join(texts), {word.lemma for word in words}, words[-1]
    nouns = scene.lexicon.nouns
    noun = nouns.get(text.lower()) or nouns.get(f"{texts[len(texts) - 2].lower()} {head.lemma}") or head.noun
    if sort == "place" and head.lemma in scene.lexicon.classes["noun shop"] and phrase.determiner == "the":
        noun = "place"
    if head.lemma == "floor" and len(words) > 1 and words[-2].noun != "place":
        noun = "place"
    if noun == "abstract" and (is_compound_place(phrase) or _is_located(scene, phrase)):
        noun = "place" if is_compound_place(phrase) else "thing"
    if (
        head.lemma == "head"
        and (sort == "person" or words[0].noun == "person")
        and phrase.determiner == "the"
        and phrase.of is None
    ):
        noun = "person"
    if noun == "animal" and lemmas & _TOYS:
        noun = "thing"
    inner = phrase.of
    if inner is not None and inner.words and inner.form != "pronoun":
        definite = bool(inner.determiner or inner.owner)
        if not definite:
            text, lemmas = f"{text} of {inner.text}", lemmas | {word.lemma for word in inner.words}
            noun = inner.noun if noun in ("", "abstract", "group") and inner.form == "noun" else noun
    if noun == "abstract" and sort == "place" and len(words) > 1 and head.lemma in ("end", "side", "part"):
        noun = "place"
    return Description(text, head.lemma, lemmas, noun, owner)


def _is_located(scene: Scene, phrase: Phrase) -> bool:
    """Whether the clause says where this is, as it may of a giant's heart or of the interview."""
    clause = scene.clause
    holder = clause.find("in", "inside")
    if phrase is not clause.subject or holder is None or not (phrase.determiner == "the" or phrase.owner):
        return False
    nouns = (
        ("container", "thing")
        if phrase.key in _DETACHABLE
        else ("place",)
        if phrase.key in _GATHERINGS
        else ()
    )
    return holder.members[0].noun in nouns


def _is_only_a_quality(scene: Scene, phrase: Phrase) -> bool:
    """Whether it is like "the biggest" or "something heroic", which bring in no thing of their own."""
    head = phrase.words[-1]
    if not head.adjective or head.noun or phrase.plural or phrase.owner or phrase.number:
        return False
    return (head.degree == 2 or not phrase.determiner) and scene.cast.spelt(phrase.text) is None


def _elliptical(
    scene: Scene, phrase: Phrase, modifiers: list[str], owner: str | None, sort: Sort
) -> Description | None:
    """ "The red one", "Gideon's", "two", "the baker's"."""
    scene.discourse.consulted = True
    stock = scene.discourse.habits.stock
    if (
        owner is None
        and stock
        and (phrase.determiner in ("some", "all", "half") or phrase.key in ("rest", "half"))
        and not modifiers
    ):
        return Description(
            stock, scene.cast[stock].head, {scene.cast[stock].head}, scene.cast[stock].noun, None
        )
    if owner is None and not modifiers and not phrase.clauses:
        plurals = (
            name
            for candidate in sorted(pronouns.mentions(scene), key=lambda found: found.mention.role > OBJECT)
            for name in candidate.mention.names
            if scene.cast[name].plural and scene.sort(name) == "thing"
        )
        stock = stock or next(plurals, None)
        if phrase.number is None and phrase.determiner not in ("another", "no"):
            return None
        if stock is None:
            return last_plural(scene) if (phrase.number or 0) > 1 and not phrase.determiner else None
        entity = scene.cast[stock]
        scene.note(stock, (entity.sentence,))
        return Description(stock, entity.head, {entity.head}, entity.noun, None)
    if owner is not None and sort == "place" and scene.clause.links and not scene.clause.links[0].heading:
        return Description(f"{owner}'s", f"{owner.lower()}'s", {owner.lower()}, "place", None)
    for clause in phrase.clauses:
        maker = clause.find("by") or (clause.subject if clause.subject is not phrase else None)
        owner = owner or (
            maker.text if maker is not None and (maker.form == "name" or maker.determiner == "the") else None
        )
    earlier = [
        (scene.cast[candidate.mention.names[0]], candidate)
        for candidate in pronouns.mentions(scene)
        if scene.sort(candidate.mention.names[0]) != "person"
        or scene.cast[candidate.mention.names[0]].noun == "animal"
    ]
    earlier = [pair for pair in earlier if not pair[0].named]
    oblique = any(link.object is phrase for link in scene.clause.links) and not owner
    earlier.sort(
        key=lambda pair: (
            pair[1].distance > 1,
            pair[1].mention.role <= OBJECT
            if oblique
            else pair[1].mention.role != SUBJECT and owner is not None,
        )
    )
    held = [
        entity
        for entity, found in earlier
        if owner
        and not modifiers
        and found.distance < 3
        and scene.discourse.world.container(entity.name) == owner
    ]
    if held:
        return Description(held[0].name, held[0].head, held[0].words, held[0].noun, owner)
    if phrase in scene.clause.objects:
        earlier = [pair for pair in earlier if pair[0].noun != "place"] or earlier
    fitting = [
        pair
        for pair in earlier
        if (
            pair[0].owner
            if owner
            else len(pair[0].words) > 1
            or (pair[0].counted and pair[0].noun != "abstract" and " of " not in pair[0].name)
        )
    ]
    rules = scene.story.rules[-1:]
    if (
        not fitting
        and rules
        and scene.number - rules[0].sentence < 3
        and isinstance(kind := rules[0].body[-1].object, str)
    ):
        # After "Marrows are taken seriously here", "Ola's" is a marrow.
        return Description(
            " ".join([*modifiers, kind]),
            kind.split()[-1],
            {*kind.split(), *map(str.lower, modifiers)},
            "",
            owner,
        )
    exact = [pair for pair in fitting if modifiers and {word.lower() for word in modifiers} <= pair[0].words]
    for entity, candidate in (
        exact or fitting or [pair for pair in earlier if pair[1].mention.role <= OBJECT]
    )[:1]:
        singular = entity.plural and modifiers and not phrase.plural and not phrase.number
        text = " ".join([*modifiers, entity.head if singular else entity.name.rpartition(" ")[2]])
        scene.context += candidate.context if not scene.asking else ()
        return Description(text, entity.head, {entity.head, *map(str.lower, modifiers)}, entity.noun, owner)
    return None


def last_plural(scene: Scene) -> Description | None:
    """The kind of thing that the sentences just before spoke of in the plural, though they placed none."""
    for number in [sentence for sentence, _ in scene.discourse.recent][:-3:-1]:
        words = scene.discourse.analyser.statement(scene.story.sentences.get(number, "")).words
        for at, word in enumerate(words):
            if word.plural and word.noun in ("thing", "container", "furniture", "animal"):
                named = [word] if not (at and words[at - 1].noun) else words[at - 1 : at + 1]
                text = " ".join(part.key for part in named)
                scene.note(text, (number,), f"the {text} are meant")
                return Description(text, word.lemma, {part.lemma for part in named}, word.noun, None)
    return None


def find_name(scene: Scene, phrase: Phrase) -> str | None:
    """The known entity with this name, or of whose name this is a part: "Isaura" for "Queen Isaura"."""
    cast = scene.cast
    exact = cast.spelt(phrase.text) or (scene.asking and cast.spellings.get(phrase.text.lower())) or None
    if exact is not None:
        return exact
    keys = [word.key.rstrip(".") if not word.tag else word.text.lower() for word in phrase.words]
    titles = scene.lexicon.classes["title"]
    own = [key for key in keys if key not in titles and not scene.lexicon.kin(key)] or keys
    gender = scene.lexicon.gender(keys[0]) if len(keys) > 1 else ""
    for entity in cast.alike(own[-1]):
        has = {word for word in entity.words | set(entity.name.lower().split()) if word not in titles}
        has |= {entity.name.lower().rpartition(" ")[2]}
        worn = entity.name.lower().split()[0].rstrip(".")
        retitled = (keys[0] in titles and worn in titles and keys[0][0] != worn[0]) or {keys[0], worn} == {
            "mr",
            "mrs",
        }
        if (
            set(own) <= has
            and not retitled
            and entity.name != phrase.text.lower()
            and not (gender and entity.gender not in ("", gender))
            and (entity.named or scene.asking or (len(own) == 1 and phrase.words[0].noun))
        ):
            scene.note(entity.name, (entity.sentence,))
            return entity.name
    return None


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
        fits = [entity for entity in fits if entity.owner == description.owner] or fits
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
        return entity.named or entity.indefinite or entity.name in scene.discourse.world.placings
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
            and (phrase.number or entity.name not in world.placings or description.noun == "place")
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
        and (entity.owner or entity.name.startswith(_ORDINALS))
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
    ranked = list(dict.fromkeys([*recent, *names]))
    chosen = ranked[other]
    if not (other and len(fits) == 2):
        scene.note(chosen, (), f"'the {description.text}' is the {chosen}, not the {ranked[not other]}")
    return names[chosen]


def fresh_name(scene: Scene, description: Description, sort: Sort) -> str:
    """A name that no entity has yet. The owner is part of it where that is what tells it from others."""
    cast, text, owner = scene.cast, description.text, description.owner
    clause = scene.clause
    contrasted = any(quality.degree for quality in clause.qualities) or any(
        link.heading for link in clause.links
    )
    contrasted = contrasted or any(link.preposition in ("above", "below") for link in clause.links)
    taken = cast.spelt(text) is not None
    namesakes = taken or any(entity.owner for entity in cast.alike(description.head) if not entity.named)
    if owner in ("I", "we", "you") and not taken:
        return text
    spelt_out = any(
        phrase.owner is not None and phrase.owner.form != "pronoun" for phrase in clause.phrases()
    )
    if owner is not None and (namesakes or contrasted or (sort == "place" and spelt_out)):
        text = f"{owner}'s {text}"
    elif taken and any(word.key == "other" for phrase in clause.phrases() for word in phrase.words):
        text = f"other {text}"
    elif taken:
        holders = [mention.names[0] for mention in scene.mentions if scene.sort(mention.names[0]) == "person"]
        text = f"{holders[-1]}'s {text}" if holders and sort == "thing" else text
    if taken and not scene.asking:
        cast.contested, scene.discourse.plain = True, False
    if cast.spelt(text) is None or scene.asking:
        return text
    names = (f"{ordinal} {description.text}" for ordinal in _ORDINALS)
    numbered = f"{description.text} {len(scene.story.sorts)}"
    return next((name for name in names if name.lower() not in cast.spellings), numbered)

"""What a noun phrase says of its referent, and what a new entity is called."""

from typing import NamedTuple

from kg.facts import IN, Fact, Sort
from kg.language.context import pronouns
from kg.language.context.scene import OBJECT, SUBJECT, Scene
from kg.language.grammar.frames import is_compound_place, is_document
from kg.language.grammar.syntax import Phrase
from kg.wording import is_plural

PARTS = frozenset(
    [
        "pocket",
        "drawer",
        "boot",
        "trunk",
        "shelf",
        "corner",
        "floor",
        "roof",
        "seat",
        "deck",
        "cellar",
        "lining",
        "hem",
        "sleeve",
        "lid",
        "hold",
        "compartment",
    ]
)
ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_TOYS = frozenset(
    [
        *("toy", "plush", "stuffed", "sugar", "wooden", "paper", "rubber", "china", "clay", "teddy"),
        *("chocolate", "plastic", "glass", "brass", "jade", "stone", "roast"),
        *("concrete", "plaster", "ceramic", "knitted", "clockwork", "porcelain", "cardboard", "inflatable"),
    ]
)
_FIGURINES = frozenset(
    ["toy", "wooden", "clockwork", "knitted", "tin", "gingerbread", "porcelain", "plaster"]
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
    noun = head.noun if noun == "abstract" else noun
    if sort == "place" and head.lemma in scene.lexicon.classes["noun shop"] and phrase.determiner == "the":
        noun = "place"
    if head.lemma == "floor" and len(words) > 1 and words[-2].noun != "place":
        noun = "place"
    if noun == "abstract" and (
        is_compound_place(phrase) or is_document(phrase) or _is_located(scene, phrase)
    ):
        noun = "place" if is_compound_place(phrase) else "thing"
    if (
        head.lemma == "head"
        and (sort == "person" or words[0].noun == "person")
        and phrase.determiner == "the"
        and phrase.of is None
    ):
        noun = "person"
    if (
        noun == "group"
        and head.lemma in ("staff", "club", "band")
        and scene.lexicon.verbs.get(scene.clause.verb) in ("have", "take", "carry", "drop")
        and phrase in scene.clause.objects[-1:]
        and phrase.determiner == "a"
        and not phrase.of
    ):
        noun = "thing"
    if (noun == "animal" and lemmas & _TOYS) or (noun == "person" and lemmas & _FIGURINES):
        noun = "thing"
    inner = phrase.of
    if inner is not None and inner.words and inner.form != "pronoun":
        definite = bool(inner.determiner or inner.owner)
        if not definite:
            text, lemmas = f"{text} of {inner.text}", lemmas | {word.lemma for word in inner.words}
            noun = inner.noun if noun in ("", "abstract", "group") and inner.form == "noun" else noun
            noun = (
                "thing" if head.lemma in ("bar", "square", "block") and inner.noun in ("", "thing") else noun
            )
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
    is_other = (
        phrase.key == "other"
        and phrase.determiner == "the"
        and not phrase.plural
        and phrase in scene.clause.objects
    )
    if stock and is_other and not modifiers and not scene.asking and scene.cast[stock].noun != "place":
        scene.amounts[phrase] = 1
    is_share = is_other or phrase.determiner in ("some", "all", "half") or phrase.key in ("rest", "half")
    if stock and (modifiers == ["last"] or (owner is None and is_share and not modifiers)):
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
        if (
            stock is None
            and phrase.determiner == "another"
            and (
                phrase.number
                or (
                    phrase in scene.clause.objects
                    and scene.lexicon.verbs.get(scene.clause.verb) in ("take", "buy")
                )
            )
        ):
            stock = _first_of_more(scene)
        if stock is None and phrase.number == 1 and phrase in scene.clause.objects:
            return _one_such(scene)
        if stock is None:
            return last_plural(scene) if (phrase.number or 0) > 1 and not phrase.determiner else None
        entity = scene.cast[stock]
        scene.note(stock, (entity.sentence,))
        return Description(stock, entity.head, {entity.head}, entity.noun, None)
    if owner is not None and sort == "place" and scene.clause.links and _may_be_shop(scene, phrase):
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


def _may_be_shop(scene: Scene, phrase: Phrase) -> bool:
    """Whether "the butcher's" can be a shop. "North of Ola's" is north of her tent or her house."""
    heading = scene.clause.links[0].heading
    is_trade = phrase.owner is not None and phrase.owner.determiner == "the"
    return heading is None or (heading.compass and is_trade)


def _first_of_more(scene: Scene) -> str | None:
    """ "Had one ring, and made three more": count the one thing that was just placed."""
    last = next(
        (fact for fact in reversed([*scene.lately()[-2:], *scene.facts]) if fact.relation == IN), None
    )
    if (
        last is None
        or scene.asking
        or last.object is None
        or last.negated
        or scene.sort(last.subject) != "thing"
    ):
        return None
    scene.cast[last.subject].counted = True
    scene.add(Fact(last.subject, IN, last.object, amount=1, context=(last.sentence,), time=scene.time))
    return last.subject


def _one_such(scene: Scene) -> Description | None:
    """ "Had no pen, so he borrowed one": the thing that was spoken of, but that nobody has."""
    for found in pronouns.mentions(scene):
        entity = scene.cast[found.mention.names[0]]
        wanting = entity.indefinite and entity.name not in scene.discourse.world.placings
        if found.distance < 3 and wanting and scene.sort(entity.name) == "thing":
            scene.note(entity.name, found.context)
            return Description(entity.name, entity.head, entity.words, entity.noun, None)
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


def fresh_name(scene: Scene, description: Description, sort: Sort) -> str:
    """A name that no entity has yet. The owner is part of it where that is what tells it from others."""
    cast, text, owner = scene.cast, description.text, description.owner
    clause = scene.clause
    contrasted = any(quality.degree for quality in clause.qualities) or any(
        link.heading for link in clause.links
    )
    contrasted = contrasted or any(link.preposition in ("above", "below") for link in clause.links)
    heads = [phrase.key for phrase in clause.phrases() if phrase.owner and phrase.owner.form == "pronoun"]
    # "His radio is left of his mug" needs no owner to tell them apart.
    contrasted = contrasted and not (
        description.head in heads
        and all(one.words and one.key != "1" for one in clause.phrases())
        and [one.key for one in clause.phrases()].count(description.head) == 1
    )
    taken = cast.spelt(text) is not None
    namesakes = taken or any(entity.owner for entity in cast.alike(description.head) if not entity.named)
    if owner in ("I", "we", "you") and not taken:
        return text
    owners = [part.owner for phrase in clause.phrases() for part in phrase.members if part.owner is not None]
    spelt_out = any(one.form != "pronoun" for one in owners) and scene.sort(owner or "") != "place"
    if owner is not None and (namesakes or contrasted or (sort == "place" and spelt_out)):
        is_family = owner.endswith("s") and any(
            one.determiner == "the" and one.text.istitle() for one in owners
        )
        text = (
            f"{owner}' {text}"
            if sort == "place" and ((is_plural(owner) and owner[-1] == "s") or is_family)
            else f"{owner}'s {text}"
        )
    elif taken and any(word.key == "other" for phrase in clause.phrases() for word in phrase.words):
        text = f"other {text}"
    elif taken:
        holders = [mention.names[0] for mention in scene.mentions if scene.sort(mention.names[0]) == "person"]
        text = f"{holders[-1]}'s {text}" if holders and sort == "thing" else text
    if taken and not scene.asking:
        cast.contested, scene.discourse.plain = True, False
    if cast.spelt(text) is None or scene.asking:
        return text
    names = (f"{ordinal} {description.text}" for ordinal in ORDINALS)
    numbered = f"{description.text} {len(scene.story.sorts)}"
    return next((name for name in names if name.lower() not in cast.spellings), numbered)

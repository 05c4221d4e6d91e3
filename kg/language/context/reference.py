"""Noun phrases to entities: names, descriptions, pronouns and groups."""

from collections.abc import Collection

from kg.facts import BELONGS_TO, IN, IS_A, Sort
from kg.language.context import pronouns
from kg.language.context.crowds import (
    everyone,
    gathered,
    held_by,
    last_suspect,
    newly_got,
    not_the_others,
    one_of_two,
)
from kg.language.context.descriptions import PARTS, Description, describe, last_plural
from kg.language.context.introductions import introduce, note_amount, sort_of_noun
from kg.language.context.kinship import learn_gender
from kg.language.context.landmarks import by_landmark, with_landmark
from kg.language.context.pronouns import Want
from kg.language.context.proper_names import entity_named
from kg.language.context.recognition import find
from kg.language.context.relatives import by_later_name, describe_relatives, refer_to_relatives
from kg.language.context.scales import extreme_named, scale_of
from kg.language.context.scene import OBJECT, OBLIQUE, POSSESSOR, SUBJECT, Mention, Scene, shortened
from kg.language.grammar.frames import BODY
from kg.language.grammar.syntax import BEINGS, COORDINATING, VAGUE, Clause, Phrase, Quality

_EDGES = frozenset(
    [
        *("top", "bottom", "back", "front", "middle", "edge", "side", "end", "foot", "inside", "centre"),
        *("center", "rear", "base", "depth", "inch", "whole", "length", "heart", "safety", "shelter"),
    ]
)
_MOST_OPTIONS = 8
_MAIN_LINKS = (*COORDINATING, "whereas", "to")
_SPEAKERS = {
    **dict.fromkeys(["i", "me", "my", "myself"], "I"),
    **dict.fromkeys(["we", "us", "our", "ourselves"], "we"),
    **dict.fromkeys(["you", "your", "yourself"], "you"),
}
_INDEPENDENT = {"mine": "my", "ours": "our", "yours": "your", "hers": "her", "theirs": "their"}


def resolve(
    scene: Scene,
    phrase: Phrase | None,
    sort: Sort = "thing",
    want: Want = "any",
    *,
    barred: Collection[str] = (),
    prefer: str | None = None,
    role: int | None = None,
) -> list[str]:
    """The entities that a phrase refers to. A new one gets `sort`, unless its noun tells better.

    The name of an abstract noun is returned, but is no entity. `want`, `barred` and `prefer` guide pronouns.
    """
    if phrase is None or phrase.form == "question":
        return []
    if phrase in scene.resolved:
        return scene.resolved[phrase]
    clause = scene.clause
    if role is None:
        role = SUBJECT if phrase is clause.subject else OBJECT if phrase in clause.objects else OBLIQUE
        role = OBJECT if clause.passive and want == "person" and phrase is clause.find("by") else role
        is_errand = phrase.determiner in ("a", "an", "some") and scene.lexicon.verbs.get(clause.verb) == "go"
        role = OBJECT if is_errand and phrase is clause.find("for") and clause.link in COORDINATING else role
    scene.resolved[phrase] = []
    if phrase.form == "group":
        names = []
        for part in phrase.parts:
            names += resolve(scene, part, sort, want, barred=barred, role=role)
    elif phrase.form == "pronoun":
        names = _pronoun(scene, phrase, want, role, barred, prefer)
    elif phrase.form == "name":
        names = [entity_named(scene, phrase, sort, want)]
        if phrase.alias is not None:
            mention(scene, names, role)
            characterise(scene, names, phrase.alias)
    elif phrase.alias is not None and (phrase.alias.members[0].form == "name" or phrase.alias.alias):
        owners = owners_of(scene, phrase)
        names = resolve(scene, phrase.alias, "person" if phrase.noun in BEINGS else sort, role=role)
        characterise(scene, names, phrase, owners)
    else:
        names = _described(scene, phrase, sort, want, role, barred)
    scene.resolved[phrase] = names = list(dict.fromkeys([by_later_name(scene, name) for name in names]))
    if phrase.of is not None and any(
        part.kin or part.alias or (part.owner and part.owner.kin) for part in phrase.of.members
    ):
        resolve(scene, phrase.of, "person")
    elif phrase.of is not None and phrase.noun == "abstract" and phrase.of.determiner == "the":
        # "The history of the sword" makes the sword the topic.
        resolve(scene, phrase.of, role=role)
    if not (phrase.form == "group" and (phrase.either or len(names) == 1)):
        mention(scene, names, role)
    scene.relatives += [(phrase, inner) for inner in phrase.clauses]
    if phrase.links:
        scene.relatives.append((phrase, phrase_as_clause(phrase)))
    return names


def phrase_as_clause(phrase: Phrase) -> Clause:
    """ "The cup on the shelf" takes for granted that the cup was on the shelf."""
    return Clause("restrictive", phrase, "be", past=True, links=phrase.links)


def is_disowned(scene: Scene, phrase: Phrase) -> bool:
    """Whether the noun does not hold of its referent: "a former teacher", "her foster mother"."""
    return any(word.key in scene.lexicon.classes["disowning adjective"] for word in phrase.words[:-1])


def mention(scene: Scene, names: list[str], role: int) -> None:
    """Remember a reference, for the pronouns to come."""
    if names and all(name in scene.cast for name in names):
        context, guess = scene.notes.get(names[0], ((), ""))
        if len(names) > 1 and scene.notes:
            context = tuple(
                sentence for name in names for sentence in scene.notes.get(name, ((scene.number,),))[0]
            )
        minor = scene.clause.link not in _MAIN_LINKS
        scene.mentions.append(
            Mention(
                tuple(names),
                role,
                scene.clause_number,
                shortened(context),
                guess,
                minor,
                scene.clause.negated,
            )
        )


def owners_of(scene: Scene, phrase: Phrase, barred: Collection[str] = ()) -> list[str]:
    """Whose it is: "Ola's", "her", or for a relative "of Ola"."""
    owner = phrase.owner or (phrase.of if phrase.kin else None)
    prefer = None
    if (
        owner is not None
        and owner.form == "pronoun"
        and phrase.words
        and (scene.asking or not scene.mentions or scene.clause.verb in ("steal", "borrow", "snatch"))
    ):
        world = scene.discourse.world
        known = [had for one in scene.cast.alike(phrase.key) if (had := one.owner or world.holder(one.name))]
        prefer = known[0] if len(known) == 1 else None
        has_it = prefer is not None and scene.asking and owner.key in pronouns.GENDERS
        if prefer and has_it and (scene.cast[prefer].gender == pronouns.GENDERS[owner.key]):
            scene.resolved[owner] = [prefer]
    want: Want = "any" if owner is not None and owner.key == "its" else "person"
    return resolve(scene, owner, "person", want, barred=barred, prefer=prefer, role=POSSESSOR)


def characterise(scene: Scene, names: list[str], phrase: Phrase, owners: list[str] | None = None) -> None:
    """Take in a description of named entities: "her brother", "a bard", "the owner"."""
    if phrase.form != "noun" or not phrase.words or scene.asking or is_disowned(scene, phrase):
        return
    scene.discourse.consulted = True
    owners = owners_of(scene, phrase, names) if owners is None else owners
    describe_relatives(scene, names, phrase, owners)
    if phrase.words[-1].degree and not phrase.noun:
        return
    scene.resolved.setdefault(phrase, names)
    if names and phrase.alias is None:
        scene.relatives += [(phrase, inner) for inner in phrase.clauses]
    for name in names:
        if name not in scene.cast:
            continue
        entity = scene.cast[name]
        scene.cast.call(name, [word.lemma for word in phrase.words])
        entity.owner = entity.owner or next(iter(owners), None)
        if owners and phrase.noun not in ("person", "group", "", "furniture"):
            scene.presuppose(name, BELONGS_TO, owners[0])
        # Nobody names furniture, so "the dishwasher, Pim" is a person.
        if phrase.noun not in ("", "furniture") and (phrase.noun in BEINGS or not entity.likely_gender):
            entity.noun = phrase.noun
            scene.story.sorts[name] = sort_of_noun(phrase.noun) or scene.story.sorts[name]
        learn_gender(scene, name, scene.lexicon.gender(phrase.key))
        if not phrase.kin and phrase.key not in ("friend", "neighbour", "neighbor"):
            scene.presuppose(name, IS_A, phrase.key)
            if len(phrase.words) > 1 and phrase.words[-2].noun and not phrase.words[-2].adjective:
                scene.presuppose(name, IS_A, f"{phrase.words[-2].key} {phrase.key}")


def there(scene: Scene, barred: Collection[str] = ()) -> str | None:
    """The place that "there" points to."""
    clause = scene.clause
    stays = "still" in clause.adverbs or clause.verb in (
        "stay",
        "remain",
        "join",
        "meet",
        "find",
        "move",
        "budge",
    )
    stays &= not any(scene.sort(mention.names[0]) == "place" for mention in scene.mentions)
    prefer = next(filter(None, map(scene.discourse.world.container, barred)), None) if stays else None
    found = pronouns.antecedent(scene, "there", "place", OBLIQUE, barred, prefer)
    if found is None:
        return None
    name = found[0].mention.names[0]
    scene.note(name, found[0].context, found[1])
    mention(scene, [name], OBLIQUE)
    return name


def _pronoun(
    scene: Scene, phrase: Phrase, want: Want, role: int, barred: Collection[str], prefer: str | None
) -> list[str]:
    key = phrase.key or phrase.determiner
    if key in _SPEAKERS:
        name = _SPEAKERS[key]
        if name not in scene.cast and not scene.asking:
            scene.cast.add(name, "person", scene.number)
        return [name]
    if key in _INDEPENDENT or (key == "his" and role != POSSESSOR):
        owner = Phrase("pronoun", (scene.discourse.analyser.tokenise.word(_INDEPENDENT.get(key, key)),))
        return _described(scene, Phrase("noun", owner=owner), "thing", want, role, barred)
    if key == "everyone":
        barred = [*barred, *resolve(scene, phrase.of or scene.clause.find("except"), "person", role=OBLIQUE)]
        if phrase.determiner == "other":
            barred += not_the_others(scene, people=True)[0]
        names = [name for name in everyone(scene) if name not in barred]
        for name in names:
            scene.note(name, (), f"'everyone' includes {name}")
        return names
    if key.endswith(("self", "selves")):
        return resolve(scene, scene.clause.subject)
    if not (key in pronouns.GENDERS or key in pronouns.NEUTER or key in pronouns.PLURAL):
        return []
    if (
        role in (OBJECT, OBLIQUE)
        and not barred
        and scene.clause.subject is not None
        and key not in ("both", "it")
    ):
        barred = scene.resolved.get(scene.clause.subject, ())
    if role == SUBJECT and key in pronouns.GENDERS and not scene.mentions:
        # In "He left, and Suki came in", he is not Suki.
        later = [one.subject for one in scene.clauses[1:] if one.link in ("and", "but", "while")]
        barred = [*barred, *(one.text for one in later if one is not None and one.form == "name")]
    if prefer is None and role == SUBJECT and key in pronouns.GENDERS:
        prefer = _last_receiver(scene)
    found = pronouns.antecedent(scene, key, want, role, barred, prefer)
    if found is None:
        if (
            key == "them"
            and want in ("movable", "carried")
            and len(held := held_by(scene, _agents(scene))) > 1
        ):
            return held
        kind = last_plural(scene) if key == "them" and want in ("movable", "carried") else None
        return [introduce(scene, Phrase("noun", plural=True), kind, "thing")] if kind else []
    names = list(found[0].mention.names)
    is_all = key == "it" and any(phrase.key == "everything" for phrase in scene.resolved)
    for name in names:
        scene.note(name, found[0].context, found[1] or f"'it' is {name}, and not everything" * is_all)
    if key in pronouns.GENDERS and not scene.asking:
        if scene.cast[names[0]].noun in ("vehicle", "thing"):
            return names
        if scene.cast[names[0]].noun != "animal":
            scene.story.sorts[names[0]] = "person"
        learn_gender(scene, names[0], pronouns.GENDERS[key], sure=not found[1])
        count, last = scene.discourse.habits.pronouns.get(names[0], (0.0, 0))
        if not scene.clause.has_order("then"):
            scene.discourse.habits.pronouns[names[0]] = (
                count * 0.97 ** abs(scene.number - last) + 1,
                scene.number,
            )
    return names


def _last_receiver(scene: Scene) -> str | None:
    """Who has the thing that was last passed on, if this sentence goes on to speak of parting with "it"."""
    if scene.mentions or not any(
        scene.lexicon.verbs.get(inner.verb) in ("give", "lend", "send", "sell", "put", "drop", "carry")
        and any(phrase.key in ("it", "them") for phrase in inner.objects)
        for clause in scene.clauses
        for inner in (clause, *clause.complements)
    ):
        return None
    return scene.discourse.world.holder(scene.discourse.world.passed)


def _described(
    scene: Scene, phrase: Phrase, sort: Sort, want: Want, role: int, barred: Collection[str]
) -> list[str]:
    if (
        phrase.key in ("spot", "place")
        and phrase.determiner == "the"
        and len(phrase.words) == 1
        and role == OBLIQUE
    ):
        barred = scene.resolved.get(scene.clause.subject, []) if scene.clause.subject else []
        if not (phrase.of or phrase.clauses or scene.cast.alike(phrase.key)) and (
            place := there(scene, barred)
        ):
            return [place]
    if (
        phrase.key in ("former", "latter")
        and len(phrase.words) == 1
        and (one := one_of_two(scene, phrase.key))
    ):
        return [one]
    stock = scene.discourse.habits.stock
    if (
        stock
        and phrase.key in ("pair", "couple")
        and phrase.determiner in ("a", "another")
        and not phrase.of
        and len(phrase.words) == 1
        and phrase in scene.clause.objects[-1:]
    ):
        scene.amounts[phrase] = 2
        scene.note(stock, (scene.cast[stock].sentence,), f"'a {phrase.key}' is two {stock}")
        return [stock]
    if phrase.key == "person" and phrase.clauses and not scene.asking and (suspect := last_suspect(scene)):
        return [suspect]
    if several := gathered(scene, phrase, lambda: _agents(scene)):
        return several
    if phrase.of is not None and (
        not phrase.words or phrase.key in ("rest", "pair", "couple", "half", "lot")
    ):
        return _part(scene, phrase, sort, want, role)
    if (
        not phrase.words
        and phrase.owner is None
        and phrase.determiner in ("this", "that", "both", "these", "those")
    ):
        return _pronoun(scene, Phrase("pronoun", determiner=phrase.determiner), want, role, barred, None)
    is_part = (
        phrase.of is not None and phrase.of.form == "noun" and bool(phrase.of.determiner or phrase.of.owner)
    )
    if is_part and phrase.key in _EDGES:
        return resolve(scene, phrase.of, sort, want, role=role)
    superlative = phrase.words and (phrase.words[0].degree == 2 or phrase.words[0].key in ("most", "least"))
    if superlative and (extreme := _extreme(scene, phrase)):
        return [extreme]
    if phrase.owner is not None and (fixed := f"{phrase.owner.text}'s {phrase.text}") in scene.lexicon.nouns:
        # "The guard's van" is no guard's.
        idiom = Description(
            fixed, phrase.key, {phrase.key, phrase.owner.key}, scene.lexicon.nouns[fixed], None
        )
        return find(scene, idiom, phrase) or [introduce(scene, phrase, idiom, sort)]
    owners = owners_of(scene, phrase)
    if phrase.key == "owner" and phrase.of is None:
        owned = (
            owners
            if owners and scene.sort(owners[0]) != "person"
            else [name for mention in scene.mentions for name in mention.names]
        )
        known = [scene.discourse.world.owners[name] for name in owned if name in scene.discourse.world.owners]
        if known and (phrase.owner is not None or "owner" not in scene.cast.heads):
            return known[-1:]
    if phrase.key == "pocket" and phrase.plural:
        return owners if role == OBLIQUE and scene.clause.find("with") is not phrase else [phrase.text]
    if (
        phrase.key in BODY
        and role == OBLIQUE
        and phrase.of is not None
        and (phrase.of.noun in BEINGS or phrase.of.form == "name")
    ):
        return resolve(scene, phrase.of, "person", role=role)
    if owners and phrase.key in BODY and role == OBLIQUE:
        return owners
    if phrase.kin and owners and not is_disowned(scene, phrase):
        return refer_to_relatives(scene, phrase, owners)
    if phrase.key in ("other", "others") and phrase.plural and len(phrase.words) == 1 and sort == "person":
        named = {name for mention in scene.mentions for name in mention.names}
        return [name for name in everyone(scene) if name not in named]
    if owners and (gained := newly_got(scene, phrase, owners[0])):
        return [gained]
    description = describe(scene, phrase, owners[0] if owners else None, sort)
    if description is None:
        return []
    if is_part and phrase.key in PARTS:
        description = description._replace(whole=next(iter(resolve(scene, phrase.of)), None))
    marked = by_landmark(scene, phrase, description)
    found = find(scene, description, phrase) if marked is None else marked
    if marked == []:
        found = [introduce(scene, phrase, with_landmark(phrase, description), sort)]
        scene.cast[found[0]].head, scene.discourse.plain = description.head, False
        scene.cast.call(found[0], [description.head])
    if not found and not (
        description.noun == "abstract" and description.text.lower() not in scene.cast.spellings
    ):
        found = [introduce(scene, phrase, description, sort)]
    if len(found) == 1 and found[0] in scene.cast:
        entity = scene.cast[found[0]]
        is_guessed = bool(scene.notes.get(found[0], ((), ""))[1])
        if description.owner and not (entity.owner or entity.counted or scene.asking or is_guessed):
            entity.owner = description.owner
            if found[0] not in scene.discourse.world.owners and scene.sort(description.owner) == "person":
                scene.presuppose(found[0], BELONGS_TO, description.owner)
        note_amount(scene, phrase, found[0])
    return found or [description.text]


def _agents(scene: Scene) -> list[str]:
    """Who acts in the clause; in a passive with no "by", who last had a hand in anything."""
    clause = scene.clause
    if not clause.passive:
        return resolve(scene, clause.subject, "person", "person")
    last = scene.discourse.world.last(scene.discourse.world.passed)
    return resolve(scene, clause.find("by"), "person", "person") or (
        [last.agent] if last and last.agent else []
    )


def _extreme(scene: Scene, phrase: Phrase) -> str | None:
    first = phrase.words[0]
    word, degree = (
        (phrase.words[1], first.key)
        if first.key in ("most", "least") and phrase.words[1:]
        else (first, "most")
    )
    quality = Quality(word.adjective or word.key, phrase.text, degree)
    return None if phrase.owner else extreme_named(scene, *scale_of(scene, scene.clause, quality))


def _holds(scene: Scene) -> bool:
    return scene.lexicon.verbs.get(scene.clause.verb) in ("have", "take", "buy") and not scene.clause.passive


def _part(scene: Scene, phrase: Phrase, sort: Sort, want: Want, role: int) -> list[str]:
    """ "Three of her five coins", "both of them", "a pair of boots"."""
    whole = phrase.of
    assert whole is not None
    stock = scene.discourse.habits.stock
    if stock and (whole.key == "own" or (whole.form == "pronoun" and whole.key in (*_INDEPENDENT, "his"))):
        scene.resolved[whole] = [stock]
    names = resolve(scene, whole, sort, want, role=role)
    if phrase.number == 1 and len(names) == 1 and whole.key in ("us", "them") and sort == "person":
        names = [name for name in everyone(scene) if scene.cast[name].named] or names
    if not names and whole.key == "them" and phrase.number is not None:
        # "Eight of them", where the story has spoken of the kind alone.
        names = _described(scene, Phrase("noun", number=phrase.number), sort, want, role, ())
    if len(names) != 1 or names[0] not in scene.cast:
        if (
            phrase.number == 1 < len(names) <= _MOST_OPTIONS
            and phrase is scene.clause.subject
            and _holds(scene)
        ):
            scene.undecided.add(phrase)
        elif phrase.number is not None and phrase.number < len(names) and not scene.asking:
            scene.doubt("it does not say which of them", names)
            return []
        return names
    if phrase.number == 1 and _is_crowd(scene, names[0]) and not scene.asking:
        return []
    holders = owners_of(scene, whole) or scene.resolved.get(scene.clause.subject or phrase, [])
    if whole in scene.amounts and holders:
        scene.imply(names[0], IN, holders[0], amount=scene.amounts[whole])
    if phrase.determiner in ("every", "each") and phrase.number == 1 and scene.cast[names[0]].counted:
        heaps = list(scene.discourse.world.heaps.get(names[0], ()))
        if len(heaps) != 1:
            scene.doubt("it does not say how many", names)
            return []
        scene.amounts[phrase], sentences = scene.discourse.world.stocks[names[0], heaps[0]]
        scene.note(names[0], sentences)
    elif phrase.number is not None and not _is_crowd(scene, names[0]):
        scene.cast[names[0]].counted |= not scene.asking
        note_amount(scene, phrase, names[0])
    elif (
        phrase.key == "half" and holders and (had := scene.discourse.world.stocks.get((names[0], holders[0])))
    ):
        scene.amounts[phrase] = scene.discourse.habits.last_amount = had[0] // 2
        scene.note(names[0], had[1])
    elif phrase.determiner in VAGUE and not scene.asking and scene.cast[names[0]].noun != "":
        scene.doubt("it does not say how many", names)
        return []
    return names


def _is_crowd(scene: Scene, name: str) -> bool:
    """Whether it is people whom the story has not counted."""
    return scene.cast[name].noun in ("person", "group") and not scene.cast[name].counted

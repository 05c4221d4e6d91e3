"""Who and what a question is about, and who or what could answer it."""

from collections import Counter
from dataclasses import replace

from kg.errors import UnreadableQuestion
from kg.facts import IN, IS_A, Sort
from kg.language.context.pronouns import Want
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase, Quality

MOST_CANDIDATES = 50
"""A question that has to be asked of each entity in turn is not asked of more than this."""

_CLASS_NOUNS = {"animal": "animal", "pet": "animal", "container": "container", "vehicle": "vehicle"}


def names(scene: Scene, phrase: Phrase | None, sort: Sort = "thing", want: Want = "any") -> list[str]:
    """The entities that a phrase of a question refers to.

    Raises:
        UnreadableQuestion: If it has a pronoun that points to nothing, or is missing.
    """
    if sort == "place" and phrase is not None and phrase.owner is not None and not phrase.words:
        # "The cobbler's" is his shop, if the story has been there.
        scene.discourse.consulted = True
        if shop := scene.cast.spelt(f"{phrase.owner.text}'s"):
            scene.resolved.setdefault(phrase, [shop])
    found = resolve(scene, phrase, sort, want)
    if phrase is None or not found:
        spoken = phrase and (phrase.text or phrase.determiner)
        raise UnreadableQuestion(
            f"it is not clear what '{spoken}' refers to"
            if spoken
            else "the question does not say what it is about"
        )
    if phrase.key == "it" and phrase.form == "pronoun" and (topic := _topic(scene, found[0])):
        scene.guess = scene.guess or f"'it' is the {topic}"
        found = scene.resolved[phrase] = [topic]
    if phrase.key == "they" and (party := _travelling_party(scene, found)):
        scene.guess = scene.guess or f"'they' are the {party}"
        found = scene.resolved[phrase] = [party]
    if found[0] not in scene.cast and phrase.form == "noun" and (meant := _worded_otherwise(scene, phrase)):
        scene.guess = scene.guess or f"'{phrase.text}' means {meant}"
        found = scene.resolved[phrase] = [meant]
    return found


def name(scene: Scene, phrase: Phrase | None, sort: Sort = "thing", want: Want = "any") -> str:
    """The one entity that a phrase refers to; of a group, which keeps together, the first."""
    return names(scene, phrase, sort, want)[0]


def _topic(scene: Scene, nearest: str) -> str | None:
    """The thing that the story keeps moving, if the one mentioned last is hardly in it."""
    moves = Counter(fact.subject for fact in scene.lately() if fact.relation == IN and not fact.negated)
    things = [one for one, count in moves.most_common() if count > 1 and not scene.cast[one].named]
    topic = next(
        (one for one in things if scene.cast[one].noun != "person" and not scene.cast[one].plural), None
    )
    is_about_moves = scene.clause.verb != "be" or scene.clause.links or scene.clause.times
    return (
        topic if topic and moves[nearest] < 1 + (scene.sort(nearest) == "place") and is_about_moves else None
    )


def _travelling_party(scene: Scene, nearest: list[str]) -> str | None:
    """Those whose journey the story tells, if the ones mentioned last hardly move."""
    party = traveller_to(scene)
    if party is None or not (scene.cast[party].plural or scene.cast[party].noun == "group"):
        return None
    moves = Counter(fact.subject for fact in scene.lately() if fact.relation == IN and not fact.negated)
    return party if moves[party] > 2 * max(moves[one] for one in nearest) else None


def _worded_otherwise(scene: Scene, phrase: Phrase) -> str | None:
    """The one entity that a phrase which the story never uses can mean: "the vehicle", "Ola's chili"."""
    if not phrase.words or phrase.kin or not (phrase.determiner == "the" or phrase.owner):
        return None
    known = [scene.cast[other] for other in entities(scene)]
    if phrase.owner is not None:
        owners = resolve(scene, phrase.owner, "person")
        ranked = {other for scale in scene.discourse.world.ranked.values() for other in scale}
        fits = [one.name for one in known if one.owner in owners and one.name in ranked]
        had = {fact.object for fact in scene.lately() if fact.subject in owners}
        had |= {fact.subject for fact in scene.lately() if fact.object in owners}
        fits = fits or [one.name for one in known if one.name in had and is_a(scene, one.name, phrase.key)]
        return fits[0] if len(fits) == 1 else None
    words = {word.lemma for word in phrase.words}
    fits = [
        one.name for one in known if words - {phrase.key} <= one.words and is_a(scene, one.name, phrase.key)
    ]
    # "The hives", where the story has beehives.
    last = phrase.words[-1].key
    fits = fits or [
        one.name for one in known if len(last) > 3 and one.name.endswith(last) and len(words) == 1
    ]
    # "The ship", where the story follows the Sea Wasp.
    traveller = traveller_to(scene) if phrase.noun == "vehicle" and len(words) == 1 else None
    if not fits and traveller and scene.cast[traveller].named and not scene.cast[traveller].likely_gender:
        return traveller
    # "The purple route", where the story says only "the purple".
    fits = fits or [one.name for one in known if len(words) > 1 and one.words == words - {phrase.key}]
    return fits[0] if len(fits) == 1 else None


def entities(scene: Scene) -> list[str]:
    """The story's entities, or none if they are too many to go through."""
    scene.discourse.consulted = True
    return list(scene.story.sorts) if len(scene.story.sorts) <= 4 * MOST_CANDIDATES else []


def is_a(scene: Scene, entity: str, noun: str) -> bool:
    """Whether the entity is known to fall under the noun, by its name, its class or the story's word."""
    known, lexicon = scene.cast[entity], scene.lexicon
    kinds = {known.head, *(fact.object or "" for fact in scene.lately() if fact[:2] == (entity, IS_A))}
    kinds |= {kind.rpartition(" ")[2] for kind in kinds}
    if noun in kinds or not kinds.isdisjoint(lexicon.classes.get(f"kind {noun}", ())):
        return True
    if noun in _CLASS_NOUNS:
        return _CLASS_NOUNS[noun] in (known.noun, *map(lexicon.nouns.get, kinds))
    if noun in ("child", "kid"):
        return not kinds.isdisjoint(("boy", "girl", "child", "baby", "toddler"))
    if noun in ("man", "woman", "boy", "girl", "lady") and known.named and known.noun != "animal":
        return (known.gender or known.likely_gender) == lexicon.gender(noun)
    return noun == "doctor" and "dr" in known.words


def of_its_kind(scene: Scene, gap: Phrase) -> list[str]:
    """What "which tool" or "which of Ola and Kit" limits the answer to; nothing if it sets no known limit."""
    if gap.of is not None and gap.of.form == "group":
        return names(scene, gap.of)
    counted = gap if gap.words or gap.of is None else gap.of
    noun = counted.words[-1].lemma if counted.words and counted.form != "pronoun" else ""
    if not noun or is_vague_noun(scene, noun):
        return []
    found = [entity for entity in entities(scene) if is_a(scene, entity, noun)]
    if all(one in (noun, f"{noun}s") and not scene.cast[one].counted for one in found):
        # "The prizes" is the story's word for them all, and says nothing of which things are prizes.
        return []
    if found and gap.plural and f"kind {noun}" in scene.lexicon.classes:
        # The lexicon does not know every instrument, so a list keeps what it has no other kind for.
        kinds = [members for kind, members in scene.lexicon.classes.items() if kind.startswith("kind ")]
        others = [
            one for one in entities(scene) if scene.sort(one) == scene.sort(found[0]) and one not in found
        ]
        found += [one for one in others if all(scene.cast[one].head not in members for members in kinds)]
    return found


def is_vague_noun(scene: Scene, noun: str) -> bool:
    """Whether the noun fits anything, anybody or any place."""
    return any(noun in scene.lexicon.classes[f"{kind} noun"] for kind in ("anything", "anybody", "stop"))


def candidates(scene: Scene, gap: Phrase) -> list[str]:
    """Each entity that could stand for the question word.

    Raises:
        UnreadableQuestion: If there are none, or too many.
    """
    found = of_its_kind(scene, gap)
    if not found:
        noun = gap.words[-1] if gap.words else gap.of.words[-1] if gap.of and gap.of.words else None
        sort = "thing"
        if gap.determiner == "where" or (noun and noun.noun == "place"):
            sort = "place"
        elif gap.determiner == "who" or (noun and (noun.noun in ("person", "animal") or noun.key == "them")):
            sort = "person"
        found = [entity for entity in entities(scene) if scene.sort(entity) == sort]
        people = [entity for entity in found if not scene.cast[entity].plural and entity not in ("we", "you")]
        found = people if sort == "person" else found
    if not 0 < len(found) <= MOST_CANDIDATES:
        raise UnreadableQuestion(
            f"it must be asked of each in turn, and that is done for 1 to {MOST_CANDIDATES}"
        )
    return found


def standing_for(scene: Scene, entity: str) -> Phrase:
    """A phrase that refers to this entity, and to no other."""
    words = tuple(map(scene.discourse.analyser.tokenise.word, entity.split()))
    phrase = Phrase("name", words) if scene.cast[entity].named else Phrase("noun", words, "the")
    scene.resolved[phrase] = [entity]
    return phrase


def traveller_to(scene: Scene, place: str | None = None) -> str | None:
    """Whose journey a question means if it does not say: the one who stops most often, there among others."""
    stops = [
        fact for fact in scene.lately() if fact.relation == IN and scene.sort(fact.object or "") == "place"
    ]
    visitors = {fact.subject for fact in stops if place in (None, fact.object)}
    counts = Counter(fact.subject for fact in stops if fact.subject in visitors and not fact.negated)
    return max(counts, key=counts.__getitem__, default=None)


def rejoined(scene: Scene, asked: Interrogative) -> Interrogative:
    """In "between the toffees and the pear drops" no pear drops, if the story has pear drops."""
    clause, last = asked.clause, asked.rest[-1] if asked.rest else None
    if last is None or last.link != "and" or last.subject is None or not last.words or not clause.links:
        return asked
    scene.discourse.consulted = True
    longer = replace(last.subject, words=(*last.subject.words, last.words[-1]), plural=last.words[-1].plural)
    link = clause.links[-1]
    if link.object is None or not scene.cast.spelt(longer.text):
        return asked
    both = replace(link, object=Phrase("group", parts=(link.object, longer)))
    return asked._replace(clause=replace(clause, links=(*clause.links[:-1], both)), rest=asked.rest[:-1])


def resplit(scene: Scene, clause: Clause) -> Clause:
    """Only the story can tell that "Is the fish stew vegan?" asks about a fish stew, and not about a fish."""
    subject = clause.subject
    if subject is not None and "well" in clause.adverbs and scene.cast.spelt(f"{subject.text} well"):
        words = (*subject.words, scene.discourse.analyser.tokenise.word("well"))
        adverbs = tuple(adverb for adverb in clause.adverbs if adverb != "well")
        return replace(clause, subject=replace(subject, words=words), adverbs=adverbs)
    bare = clause.verb == "be" and subject is not None and subject.form == "noun" and not clause.links
    if subject is None or not bare or any(quality.degree or quality.object for quality in clause.qualities):
        return clause
    after = [
        word for one in clause.objects if one.form == "noun" and not one.determiner for word in one.words
    ]
    word = scene.discourse.analyser.tokenise.word
    after += [word(part) for quality in clause.qualities[:1] for part in quality.text.split()]
    if len(after) == 1 and len(subject.words) > 1 and clause.qualities:
        scene.discourse.consulted = True
        if not scene.cast.alike(subject.key) and scene.cast.alike(subject.words[-2].lemma):
            # "Is the bun gluten free?"
            said = Phrase("noun", (subject.words[-1], *after))
            return replace(
                clause, subject=replace(subject, words=subject.words[:-1]), objects=(said,), qualities=()
            )
    if len(after) < 2 or len(clause.objects) + len(clause.qualities) > 1:
        return clause
    scene.discourse.consulted = True
    longer = replace(subject, words=(*subject.words, *after[:-1]))
    if not any({one.lemma for one in longer.words} <= known.words for known in scene.cast.alike(longer.key)):
        return clause
    return replace(clause, subject=longer, objects=(), qualities=(Quality(after[-1].key, after[-1].text),))


def heap_of(scene: Scene, phrase: Phrase | None) -> str | None:
    """What holds the counted things that a phrase is for: "the mugs", "Ola's trout"."""
    stock = name(scene, phrase)
    if phrase is None or not scene.cast[stock].counted or stock in scene.discourse.world.placings:
        return None
    owners = resolve(scene, phrase.owner, "person")
    stocks = scene.discourse.world.stocks
    moves = [fact for fact in scene.lately() if fact[:2] == (stock, IN) and not fact.negated and fact.object]
    heaps = [
        str(fact.object)
        for fact in moves
        if stocks.get((stock, str(fact.object)), (0,))[0] > 0
        and (not owners or owners[0] in (fact.object, fact.source if fact.action == "put" else None))
    ]
    if len(set(heaps)) > 1:
        scene.guess = scene.guess or f"the question is about the {stock} that moved last"
    return heaps[-1] if heaps else None

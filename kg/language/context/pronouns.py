"""Pronouns: which of the entities mentioned lately is meant, and whether another could be."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from kg.language.context.cast import Entity
from kg.language.context.scene import OBJECT, POSSESSOR, SUBJECT, Mention, Scene

Want = Literal["any", "person", "place", "movable", "carried", "driven", "container"]
"""What the verb or preposition calls for. What is "carried" is likelier a box than the key in it."""

GENDERS = {
    **dict.fromkeys(["he", "him", "his", "himself"], "male"),
    **dict.fromkeys(["she", "her", "hers", "herself"], "female"),
}
NEUTER = frozenset(["it", "its", "itself", "this", "that"])
PLURAL = frozenset(["they", "them", "their", "theirs", "themselves", "both", "these", "those"])
_PERSON_ROLES = (1.5, 0.6, 0.3, 0.2)
_THING_ROLES = (1.3, 1.5, 0.3, 0.0)
_ENDINGS = {
    "female": ("a", "ine", "elle", "ette", "ie", "ys", "een", "lyn", "ise", "ike", "wen"),
    "male": ("o", "us", "rd", "rt", "ck", "ld", "ric", "av", "mir", "ias", "ton", "son"),
}
_SPEAKERS = ("I", "we", "you")
_FIXTURES = frozenset(
    ["pocket", "sleeve", "drawer", "safe", "locker", "tank", "bin", "postbox", "mailbox", "letterbox", "nest"]
)
_PER_SENTENCE = 2.0
_CLEAR_LEAD = 1.3
_LONG_STORY = 50


class Candidate(NamedTuple):
    """An earlier mention, with how well it fits. `distance` is in sentences."""

    score: float
    distance: int
    sentence: int
    mention: Mention

    @property
    def context(self) -> tuple[int, ...]:
        """The sentences that name it."""
        return self.mention.context or (self.sentence,)


def mentions(scene: Scene) -> Iterator[Candidate]:
    """The remembered mentions, latest first, scored by how long ago they were."""
    scene.discourse.consulted = True
    sentences = [(scene.number, scene.mentions), *reversed(scene.discourse.recent)]
    asides = _asides(scene) if len(scene.story.sentences) > _LONG_STORY and not scene.asking else ()
    if asides:
        sentences = [told for told in sentences if told[0] not in asides]
    for distance, (sentence, found) in enumerate(sentences):
        last = found[-1].clause if found else 0
        for mention in reversed(found[-40:]):
            age = _PER_SENTENCE * distance + min(0.3 * (last - mention.clause), 0.9)
            yield Candidate(-age, distance, sentence, mention)


def _asides(scene: Scene) -> set[int]:
    """The remembered sentences that a long passage of prose passes over.

    These are bare one-clause statements about entities that the prose around them never mentions. A sentence
    that is just as bare may still go on from one.
    """
    recent = scene.discourse.recent
    prose = [found for _, found in recent if found and found[-1].clause > 1]
    if len(prose) < 2 or (scene.is_bare and not scene.clause.complements):
        return set()
    spoken_of = {
        name for found in prose for mention in found for name in mention.names if scene.sort(name) != "place"
    }
    return {
        sentence
        for sentence, found in recent
        if found
        and found[-1].clause <= 1
        and not any(mention.context or spoken_of.intersection(mention.names) for mention in found)
    }


def antecedent(
    scene: Scene, pronoun: str, want: Want, role: int, barred: Collection[str], prefer: str | None
) -> tuple[Candidate, str] | None:
    """The mention that a pronoun points to and, if another would do as well, the guess in words.

    `barred` are the other parties to the same event. `prefer` is who would make sense of it, such as the
    holder of what is handed over.
    """
    best: dict[tuple[str, ...], Candidate] = {}
    lead = -100.0
    sought = _sought(scene) if role == SUBJECT else None
    for candidate in mentions(scene):
        if candidate.score + 8 + 8 * bool(sought) < lead:
            break
        names = candidate.mention.names
        if any(name in barred or name not in scene.cast for name in names):
            continue
        if pronoun in GENDERS:
            fit = _person_fit(scene, candidate.mention, GENDERS[pronoun], role)
            if want in ("movable", "carried") and role == OBJECT and _is_handed_round(scene, names[0]):
                fit = 6.0
        elif pronoun in PLURAL:
            fit = (
                _plural_fit(scene, candidate.mention, want) if names != ("we",) or pronoun == "both" else None
            )
        else:
            fit = _thing_fit(scene, candidate.mention, want, pronoun)
        if fit is not None:
            score = candidate.score + fit + 3.5 * _is_preferred(scene, names, prefer)
            score += _standing(scene, candidate, pronoun, role) + 9.0 * (names[0] == sought)
            if names not in best or score > best[names].score:
                best[names] = candidate._replace(score=score)
            lead = max(lead, score)
    if pronoun in PLURAL and want in ("any", "person") and (pair := _two_people(scene, barred)):
        grouped = any(
            scene.sort(names[0]) == "person" and found.distance <= 4 and found.mention.role == SUBJECT
            for names, found in best.items()
        )
        if pair.score > lead + 4 * grouped:
            return pair, f"'{pronoun}' is {' and '.join(pair.mention.names)}"
    if not best:
        return None
    first, *others = sorted(best.values(), reverse=True, key=lambda candidate: candidate.score)
    if pronoun in NEUTER and want != "container" and (outer := _packed_in(scene, first, others)):
        first, others = outer._replace(score=first.score), [first, *others]
    rivals = [other for other in others if _rivals(scene, first, other, pronoun, role, prefer)]
    if not rivals:
        name = first.mention.names[0]
        strained = want == "person" and pronoun in PLURAL and scene.sort(name) != "person"
        strained = (
            strained and scene.cast[name].noun != "vehicle" and name not in scene.discourse.world.handled
        )
        return first, first.mention.guess or f"'{pronoun}' is {' and '.join(first.mention.names)}" * strained
    if role != POSSESSOR and (first.distance or not rivals[0].distance):
        scene.rivals.append(
            (pronoun, first.mention.names, [name for rival in rivals[:3] for name in rival.mention.names])
        )
    return (
        first,
        f"'{pronoun}' is {' and '.join(first.mention.names)}, not {' and '.join(rivals[0].mention.names)}",
    )


def _sought(scene: Scene) -> str | None:
    """Whose whereabouts are still open, where the clause rules out a place: "she is not there"."""
    clause = scene.clause
    if clause.verb != "be" or not clause.negated or scene.asking:
        return None
    return next(reversed(scene.discourse.world.undecided), None)


def _standing(scene: Scene, candidate: Candidate, pronoun: str, role: int) -> float:
    """A main clause's subject stays the topic, and more so once it has become a pronoun."""
    mention = candidate.mention
    if role == POSSESSOR or pronoun == "there":
        return 0.0
    if mention.minor:
        return -0.8 * (mention.role == SUBJECT and not mention.context)
    # "She meant to bring the glue, but it got left behind."
    contrasted = scene.clause.link == "but" and role == SUBJECT and mention.role <= OBJECT
    topical = mention.role == SUBJECT and pronoun in GENDERS
    return (0.8 if topical else 1.5 * contrasted) * (not candidate.distance) + 0.5 * bool(mention.context)


def _packed_in(scene: Scene, first: Candidate, others: list[Candidate]) -> Candidate | None:
    """The container that a thing has just been put in, if the clause may as well be moving that."""
    clause = scene.clause
    kind = scene.lexicon.verbs.get(clause.verb)
    moves = kind in ("carry", "lead", "leave", "put", "drop", "throw", "send", "go") or (
        (kind == "take" and clause.find("to") is not None) or (kind == "give" and not first.distance)
    )
    if not moves or scene.asking or clause.find("from", "out of", "off") or "back" in clause.particles:
        return None
    outer = scene.discourse.world.container(first.mention.names[0])
    for other in others:
        if other.mention.names == (outer,) and other.distance <= first.distance:
            entity = scene.cast[other.mention.names[0]]
            portable = entity.noun in ("container", "thing") and entity.head not in _FIXTURES
            return (_packed_in(scene, other, others[1:]) or other) if portable else None
    return None


def _is_preferred(scene: Scene, names: tuple[str, ...], prefer: str | None) -> bool:
    return prefer is not None and (names[0] == prefer or scene.discourse.world.container(names[0]) == prefer)


def _person_fit(scene: Scene, mention: Mention, gender: str, role: int) -> float | None:
    name = mention.names[0]
    entity = scene.cast[name]
    if len(mention.names) > 1 or entity.plural or entity.noun == "group" or name in _SPEAKERS:
        return None
    if scene.sort(name) != "person" and not (
        entity.noun == "animal" or (entity.named and scene.sort(name) == "thing")
    ):
        vessel = entity.head.endswith(("boat", "ship")) or entity.head in scene.lexicon.classes["kind boat"]
        return -7.0 if vessel and gender == "female" else None
    known = entity.gender or scene.discourse.world.genders.get(name, "")
    if known and known != gender:
        return None
    fit = (
        _PERSON_ROLES[mention.role] - 2.5 * (entity.noun == "animal" and not known) + _prominence(scene, name)
    )
    if role == POSSESSOR and mention.role == SUBJECT and mention in scene.mentions[-6:]:
        fit += 4.0 * (mention.clause == scene.clause_number or (entity.named and scene.clause.link == "to"))
    if known or entity.likely_gender:
        sequel = scene.clause.has_order("then")
        return fit + (
            (1.0 if sequel or mention.role == POSSESSOR else 2.3)
            if gender == (known or entity.likely_gender)
            else -14.0
        )
    if not entity.named:
        return fit - 1.2 * (mention not in scene.mentions)
    other = "male" if gender == "female" else "female"
    return fit + 0.7 * (name.endswith(_ENDINGS[gender]) - name.endswith(_ENDINGS[other]))


def _is_handed_round(scene: Scene, name: str) -> bool:
    """Whether "gave him to Kit" is likelier of this than of a person: a pet, or a toy."""
    entity = scene.cast[name]
    pet = entity.noun == "animal" or entity.head in ("teddy", "doll", "puppet", "mascot", "baby")
    handing = scene.lexicon.verbs.get(scene.clause.verb) in ("give", "lend", "sell", "buy")
    return pet and handing and not entity.plural and len(scene.clause.objects) == 1


def _prominence(scene: Scene, name: str) -> float:
    """A bonus for the one whom a long passage keeps calling "she", over someone named in passing."""
    count, sentence = scene.discourse.habits.pronouns.get(name, (0.0, 0))
    bare_sequel = scene.clause.has_order("then") and not scene.mentions and not scene.clause.link
    return 0.0 if bare_sequel or count < 5 or scene.number - sentence > 40 else 5.0


def _thing_fit(scene: Scene, mention: Mention, want: Want, pronoun: str) -> float | None:
    name = mention.names[0]
    entity, sort = scene.cast[name], scene.sort(name)
    several = entity.plural and not (
        entity.counted
        and any(fact.subject == name and fact.amount == 1 for fact in [*scene.story.facts[-4:], *scene.facts])
    )
    if len(mention.names) > 1 or (several and pronoun != "there"):
        return None
    if sort == "person" and (
        pronoun == "there"
        or entity.gender
        or entity.likely_gender
        or entity.noun == "person"
        or name in _SPEAKERS
    ):
        return None
    world = scene.discourse.world
    fit = _THING_ROLES[mention.role] - 4 * (sort == "person" and entity.named)
    if want not in ("place", "container") and name not in world.placings and name not in world.owners:
        # What the story has done nothing with, and the lexicon does not know, may be no thing at all.
        vague = not entity.noun and mention.role != SUBJECT and entity.sentence < scene.number
        fit -= 1.5 * vague + 1.0 * (mention.denied and entity.indefinite)
    if (
        entity.noun == "animal"
        and name in world.actors
        and scene.clause.subject
        and scene.clause.subject.key == pronoun
    ):
        fit += 2.0
    if want == "place":
        holds = entity.noun in ("container", "furniture", "vehicle") or bool(world.contents.get(name))
        return (
            1.0
            if sort == "place"
            else 0.5
            if holds and (mention.role != SUBJECT or pronoun == "there")
            else None
        )
    if want == "container":
        return fit / 3 + (2.0 if entity.noun in ("container", "vehicle", "furniture") else sort == "place")
    if entity.noun == "group":
        return fit - 2.5
    if want == "person" and sort == "person":
        return fit + 3
    if want == "any":
        return fit - (sort == "place") * (mention.role != SUBJECT)
    if sort == "place":
        if mention.role == SUBJECT and name in world.placings:
            return fit
        return None if name in world.visited else fit - 3 - 3 * (entity.noun == "place")
    if want == "driven":
        return fit + 4 * (entity.noun == "vehicle") + (name in world.contents)
    filled = want == "carried" and entity.noun in ("container", "vehicle") and world.contents.get(name)
    return (
        fit
        - 2.5 * (entity.noun == "furniture" and name not in world.handled)
        - 2.0 * (entity.noun == "vehicle" and scene.lexicon.verbs.get(scene.clause.verb) in ("put", "drop"))
        + 0.6 * min(world.handled.get(name, 0), 2)
        + 1.6 * bool(filled)
        + 1.6 * (name in world.placings or name in world.owners)
        + _topicality(scene, name)
    )


def _topicality(scene: Scene, name: str) -> float:
    """A bonus for what the story keeps coming back to. A question's "it" is mostly about that."""
    sentences = sum(any(name in mention.names for mention in found) for _, found in scene.discourse.recent)
    return min(max(sentences - 1, 0), 3) * (1.5 if scene.asking else 0.4)


def _plural_fit(scene: Scene, mention: Mention, want: Want) -> float | None:
    entity = scene.cast[mention.names[0]]
    several = entity.plural or entity.counted or (" of " in entity.name and entity.name.endswith("s"))
    if len(mention.names) == 1 and not (several or entity.noun == "group" or entity.name == "we"):
        return None
    sort = scene.sort(entity.name)
    if mention.role == POSSESSOR:
        return -4.0
    if sort == "person":
        return _PERSON_ROLES[mention.role] + {"person": 2.0, "movable": -3.0, "carried": -1.0}.get(want, 0.0)
    return _THING_ROLES[mention.role] - 3.5 * (want == "person") - 3.0 * (sort == "place")


def _two_people(scene: Scene, barred: Collection[str]) -> Candidate | None:
    """The last two people to be mentioned, as "they" is used where the story never joined them."""
    found: dict[str, Candidate] = {}
    for candidate in mentions(scene):
        name, *others = candidate.mention.names
        single = not others and not scene.cast[name].plural and scene.cast[name].noun != "group"
        if single and scene.sort(name) == "person" and name not in barred:
            found.setdefault(name, candidate)
        if len(found) == 2:
            context = tuple(sentence for one in found.values() for sentence in one.context)
            mention = Mention(tuple(reversed(found)), SUBJECT, context=context)
            return Candidate(candidate.score - 0.5, candidate.distance, candidate.sentence, mention)
    return None


def _rivals(
    scene: Scene, first: Candidate, other: Candidate, pronoun: str, role: int, prefer: str | None
) -> bool:
    """Whether a reader could fairly take the pronoun for `other`."""
    if set(other.mention.names) <= set(first.mention.names) or other.score < first.score - 7:
        return False
    if _is_preferred(scene, first.mention.names, prefer) and not _is_preferred(
        scene, other.mention.names, prefer
    ):
        return False
    if pronoun not in GENDERS:
        return other.score > first.score - _CLEAR_LEAD
    chosen, rival = scene.cast[first.mention.names[0]], scene.cast[other.mention.names[0]]
    own_clause = first.distance == 0 and first.mention.clause == scene.clause_number
    if (role == POSSESSOR and own_clause and first.mention.role == SUBJECT) or rival.noun == "animal":
        return False
    if other.distance <= first.distance:
        return not (first.mention.context and first.mention.role == SUBJECT and other.mention.role > OBJECT)
    unsure = not (chosen.gender or chosen.likely_gender) and _has_gendered_name(rival)
    passing = first.mention.role != SUBJECT and other.mention.role == SUBJECT
    return other.distance == first.distance + 1 and (unsure or passing)


def _has_gendered_name(entity: Entity) -> bool:
    return bool(entity.likely_gender or (entity.gender and not entity.named))

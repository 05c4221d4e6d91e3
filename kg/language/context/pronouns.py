"""Pronouns: which of the entities mentioned lately is meant, and whether another could be."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from kg.language.context import salience
from kg.language.context.cast import Entity
from kg.language.context.salience import WEIGHT
from kg.language.context.salience import Want as Want
from kg.language.context.scene import OBJECT, OBLIQUE, POSSESSOR, SUBJECT, Mention, Scene

GENDERS = {
    **dict.fromkeys(["he", "him", "his", "himself"], "male"),
    **dict.fromkeys(["she", "her", "hers", "herself"], "female"),
}
NEUTER = frozenset(["it", "its", "itself", "this", "that"])
PLURAL = frozenset(["they", "them", "their", "theirs", "themselves", "both", "these", "those"])
_POURING = ("pour", "spill", "decant", "transfer", "sprinkle", "scatter")
_FIXTURES = frozenset(
    ["pocket", "sleeve", "drawer", "safe", "locker", "tank", "bin", "postbox", "mailbox", "letterbox", "nest"]
)
_CLEAR_LEAD = 1.3
_CLEAR_LEAD_OF_PEOPLE = 2.5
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
    per_sentence, per_clause = WEIGHT["sentence"], WEIGHT["clause"]
    for distance, (sentence, found) in enumerate(sentences):
        last = found[-1].clause if found else 0
        for mention in reversed(found[-40:]):
            age = per_sentence * distance + per_clause * min(last - mention.clause, 3)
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
    sought = sought_one(scene) if role == SUBJECT else None
    for candidate in mentions(scene):
        if candidate.score + 8 + 8 * bool(sought) < lead:
            break
        names = candidate.mention.names
        if any(name in barred or name not in scene.cast for name in names):
            continue
        if (fit := _fit(scene, candidate, pronoun, want, role)) is not None:
            score = candidate.score + fit + WEIGHT["makes sense"] * _is_preferred(scene, names, prefer)
            score += 9.0 * (names[0] == sought)
            if names not in best or score > best[names].score:
                best[names] = candidate._replace(score=score)
            lead = max(lead, score)
    if pronoun in PLURAL and want in ("any", "person") and (pair := _two_people(scene, barred)):
        people = [(names, found) for names, found in best.items() if scene.sort(names[0]) == "person"]
        grouped = any(found.distance <= 4 and found.mention.role == SUBJECT for _, found in people)
        # "Two chefs shared a kitchen. Ola had the pan and Kit the pot. They swapped."
        spelt_out = bool(people) and all(
            len(names) == 1 and found.distance > pair.distance and scene.cast[names[0]].noun == "person"
            for names, found in people
        )
        if spelt_out or pair.score > lead + 4 * grouped:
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
        entity = scene.cast[name]
        strained |= (
            pronoun in GENDERS
            and entity.noun == "animal"
            and not (entity.named or entity.gender)
            and first.mention.role != SUBJECT
            and name in scene.discourse.world.handled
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


def sought_one(scene: Scene) -> str | None:
    """Whose whereabouts are still open, where the clause rules out a place: "she is not there"."""
    clause = scene.clause
    if not clause.negated or scene.asking:
        return None
    if clause.verb == "have":
        options = [
            name for fact in scene.discourse.world.undecided.values() for name in (fact.object, *fact.options)
        ]
        return next(
            (name for mention in reversed(scene.mentions) for name in mention.names if name in options), None
        )
    if clause.verb != "be" or clause.objects:
        return None
    undecided = scene.discourse.world.undecided
    spot = (
        next(
            (
                found.mention.names[0]
                for found in mentions(scene)
                if scene.sort(found.mention.names[0]) == "place"
            ),
            None,
        )
        if undecided
        else None
    )
    there = (name for name, fact in reversed(undecided.items()) if spot in (fact.object, *fact.options))
    return next(there, None) or next(reversed(undecided), None)


def _fit(scene: Scene, candidate: Candidate, pronoun: str, want: Want, role: int) -> float | None:
    mention, distance = candidate.mention, candidate.distance
    if pronoun in GENDERS:
        fit = salience.person_fit(scene, mention, GENDERS[pronoun], distance, role, want)
    elif pronoun in PLURAL:
        fit = salience.plural_fit(scene, mention, pronoun, want)
    elif want == "place":
        return salience.place_fit(scene, mention, pronoun)
    else:
        fit = salience.thing_fit(scene, mention, distance, role, want)
        if fit is not None and pronoun == "that" and not distance:
            # "That" turns from the topic to what has just been named.
            fit += 5.0
    return fit if fit is None else fit + salience.standing(scene, mention, distance, role)


def _packed_in(scene: Scene, first: Candidate, others: list[Candidate]) -> Candidate | None:
    """The container that a thing has just been put in, if the clause may as well be moving that."""
    clause = scene.clause
    kind = scene.lexicon.verbs.get(clause.verb)
    moves = kind in ("carry", "lead", "leave", "put", "drop", "throw", "send", "go") or (
        (kind == "take" and clause.find("to") is not None) or (kind == "give" and not first.distance)
    )
    origin = clause.find("from", "out of", "off")
    if (
        not moves
        or scene.asking
        or (origin is not None and origin.noun != "place")
        or "back" in clause.particles
    ):
        return None
    last = scene.discourse.world.last(first.mention.names[0])
    # What merely was in a box is taken out of it, to be put somewhere else.
    if clause.verb in _POURING or (
        last is not None and last.action == "be" and kind in ("put", "drop", "throw", "go")
    ):
        return None
    outer = scene.discourse.world.container(first.mention.names[0])
    for other in others:
        if other.mention.names == (outer,) and other.distance <= first.distance:
            entity = scene.cast[other.mention.names[0]]
            wheeled = entity.noun == "vehicle" and kind == "lead"
            portable = wheeled or (entity.noun in ("container", "thing") and entity.head not in _FIXTURES)
            return (_packed_in(scene, other, others[1:]) or other) if portable else None
    return None


def _is_preferred(scene: Scene, names: tuple[str, ...], prefer: str | None) -> bool:
    return prefer is not None and (names[0] == prefer or scene.discourse.world.container(names[0]) == prefer)


def _two_people(scene: Scene, barred: Collection[str]) -> Candidate | None:
    """The last two people to be mentioned, as "they" is used where the story never joined them."""
    found: dict[str, Candidate] = {}
    for candidate in mentions(scene):
        name, *others = candidate.mention.names
        single = not others and not scene.cast[name].plural and scene.cast[name].noun != "group"
        in_passing = candidate.mention.role == POSSESSOR and not scene.cast[name].named
        is_pet = candidate.mention.role == OBLIQUE and scene.cast[name].noun == "animal"
        if single and scene.sort(name) == "person" and name not in barred and not (in_passing or is_pet):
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
    if _is_preferred(scene, other.mention.names, prefer):
        return True
    if pronoun not in GENDERS:
        lead = _CLEAR_LEAD_OF_PEOPLE if pronoun in PLURAL and not scene.is_bare else _CLEAR_LEAD
        return other.score > first.score - lead or _is_the_topic(scene, first, other)
    chosen, rival = scene.cast[first.mention.names[0]], scene.cast[other.mention.names[0]]
    own_clause = first.distance == 0 and first.mention.clause == scene.clause_number
    if (role == POSSESSOR and own_clause and first.mention.role == SUBJECT) or rival.noun == "animal":
        return False
    if other.distance <= first.distance:
        return not (first.mention.context and first.mention.role == SUBJECT and other.mention.role > OBJECT)
    if (
        other.score > first.score - _CLEAR_LEAD_OF_PEOPLE
        and role != POSSESSOR
        and first.distance
        and not scene.is_bare
    ):
        return True
    unsure = not (chosen.gender or chosen.likely_gender) and _has_gendered_name(rival)
    passing = first.mention.role != SUBJECT and other.mention.role == SUBJECT
    return other.distance == first.distance + 1 and (unsure or passing)


def _is_the_topic(scene: Scene, first: Candidate, other: Candidate) -> bool:
    """Whether `other` is what the story has been passing round, while `first` was only mentioned earlier."""
    world, clause = scene.discourse.world, scene.clause
    moves = scene.lexicon.verbs.get(clause.verb) in (
        "give",
        "lend",
        "sell",
        "put",
        "carry",
        "lead",
        "take",
        "send",
    )
    tracked = [
        name in world.placings or name in world.owners
        for name in (first.mention.names[0], other.mention.names[0])
    ]
    return (
        moves
        and tracked == [False, True]
        and first.distance > 0
        and scene.sort(other.mention.names[0]) == "thing"
    )


def _has_gendered_name(entity: Entity) -> bool:
    return bool(entity.likely_gender or (entity.gender and not entity.named))

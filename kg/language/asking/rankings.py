"""Questions about scales and orders: who is taller, who came second, how old is she?"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from kg.compounds import AllOf, Among, Cases, Exists, Opposite, Otherwise, OwnerOf, Reckoning, Tally, Which
from kg.errors import UnreadableQuestion
from kg.facts import IS
from kg.language.asking.fields import beyond_in_the_field, if_all_ahead_are_known, in_the_field, stated_places
from kg.language.asking.order_words import position_of
from kg.language.asking.referents import MOST_CANDIDATES, candidates, name, names
from kg.language.context.reference import resolve
from kg.language.context.scales import LATER, MOST_RANKED, race_scale, scale_of
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.headings import relation_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase, Quality
from kg.language.meaning.comparatives import RACING, comparative_in, plain_comparison, race_link, superlative
from kg.language.meaning.measures import PLACE, measure_of, words_after_verb
from kg.questions import Between, Beyond, Compare, Extreme, Fill, Question, Ranking
from kg.relations import DIRECTIONS
from kg.rules import Atom, X
from kg.wording import ORDINALS

_COMPARING = ("more", "less", "most", "least")
_ENDS = {"front": True, "head": True, "back": False, "rear": False, "end": False}
_HEIGHTS = {"top": True, "highest": True, "bottom": False, "lowest": False}
_JUST = frozenset(["just", "right", "directly", "immediately", "straight"])


class _Rank(NamedTuple):
    """A position on a scale: so many from its top (or, without `more`, its bottom); None for the middle."""

    relation: str
    more: bool
    skip: int | None = 0


def is_ranking(clause: Clause) -> bool:
    """Whether the clause has a comparative or a superlative."""
    return _quality(clause) is not None


def _quality(clause: Clause) -> Quality | None:
    """The comparative or superlative that the question turns on, be it an adjective or in a noun phrase."""
    for quality in clause.qualities:
        if quality.degree in (*_COMPARING, "as"):
            return quality
    gaps = [phrase for phrase in (clause.subject, *clause.objects) if phrase and phrase.form == "question"]
    if gaps and gaps[0] is not clause.subject and (clause.verb != "be" or gaps[0].key == "colour"):
        return None
    for phrase in (*clause.objects, *[clause.subject] * (clause.verb == "be" and bool(gaps))):
        phrase = phrase.members[0] if phrase else None
        words = [word for word in phrase.words if word.key not in ORDINALS] if phrase else []
        if phrase is None or phrase.form != "noun" or not words or (phrase.kin and phrase.owner):
            continue
        if words[0].degree == 2 or (words[0].degree and clause.verb == "be" and phrase.determiner == "the"):
            return Quality(words[0].adjective, words[0].text, "most", object=phrase.of)
        if words[0].key in ("most", "least", "fewest") and words[1:]:
            degree = "most" if words[0].key == "most" else "least"
            return Quality(
                words[1].adjective, words[1 if words[1].adjective else -1].key, degree, "", phrase.of
            )
    return None


def _scale(scene: Scene, clause: Clause, quality: Quality, among: list[str]) -> tuple[str, bool]:
    """As `scale_of`, but "further north" and, in a picture, "higher" are directions."""
    heading = next((link.heading for link in clause.links if link.heading), None)
    more = quality.degree not in ("less", "least")
    if heading is not None and quality.adjective == "far":
        return relation_of(heading), more
    relation, rising = scale_of(scene, clause, quality, among)
    if relation == "higher than" and relation not in scene.discourse.world.ranked:
        return "above", rising
    return relation, rising


def _rank(scene: Scene, asked: Interrogative, among: list[str]) -> _Rank | None:
    """The position that a superlative, an ordinal or "at the top" asks for."""
    clause = asked.clause
    if (quality := _quality(clause)) is not None:
        skip = next((ORDINALS.index(word.key) for word in asked.words if word.key in ORDINALS), 0)
        return _Rank(*_scale(scene, clause, quality, among), skip)
    if (clause.objects and clause.verb not in ("be", "win")) or any(
        one.noun == "thing" for one in clause.objects
    ):
        return None
    index = 0 if clause.verb == "win" else position_of(clause)
    if index is not None and clause.verb == "bear":
        return _Rank("older than", index >= 0, max(index, 0))
    if index is not None and clause.verb in (*RACING, "win", "be", "happen", "stand"):
        race = race_scale(scene) or ((LATER, False) if clause.verb == "win" and not clause.objects else None)
        return _Rank(race[0], race[1] == (index >= 0), max(index, 0)) if race else None
    spot = clause.find("at", "on", "in")
    if spot is None or not spot.words or spot.form != "noun" or clause.objects:
        return None
    first = spot.words[0].key
    if first not in (*_ENDS, *_HEIGHTS, "middle", "centre", "center") or scene.cast.spelt(spot.text):
        return None
    if any(fact.object == spot.text for fact in scene.lately()):
        return None
    scene.resolved[spot] = []
    world, race = scene.discourse.world, race_scale(scene)
    if first in _HEIGHTS:
        return _Rank("above", _HEIGHTS[first])
    if first in _ENDS:
        return _Rank(race[0], race[1] == _ENDS[first]) if race else None
    told = [fact.relation for fact in scene.lately() if fact.relation in DIRECTIONS]
    relation = next(iter([*world.ranked, *told]), None)
    return _Rank(relation, True, None) if relation else None


def ranked(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """Who is the tallest? Which is heavier, A or B? Who is taller than Kit? Who came second?"""
    clause = plain_comparison(scene, frame.clause)
    if clause.subject is not frame.clause.subject:
        return None
    if (found := _measured(scene, asked, gap)) is not None:
        return found
    quality = _quality(clause)
    if (pair := _comparison(scene, clause, quality)) is not None:
        return _beyond(scene, asked, gap, *pair)
    if (ends := clause.find("between")) is not None and clause.subject is gap and len(ends.parts) == 2:
        return _between(scene, names(scene, ends))
    if clause.subject is gap and clause.verb == "be" and (figure := _figure(scene, clause)) is not None:
        return Fill(Atom(X, "age", str(figure)))
    if clause.subject is not gap and (clause.verb != "be" or clause.objects[:1] != (gap,)):
        return None
    groups = (gap.of, quality and quality.object, *clause.objects[-1:])
    among = [name(scene, choice) for choice in asked.choices if asked.asks != "whose"]
    among = among or next((names(scene, one) for one in groups if one and one.form == "group"), [])
    if asked.asks == "whose" and gap.words:
        owners = [choice.owner or choice for choice in asked.choices]
        among = [name(scene, Phrase("noun", gap.words, owner=owner)) for owner in owners]
    if (rank := _rank(scene, asked, among)) is None:
        return None
    among = among or _of_that_kind(scene, clause, rank.relation)
    question = in_the_field(scene, Extreme(rank.relation, not rank.more, tuple(among), rank.skip))
    if len(among) == 2:
        question = Compare(among[0], rank.relation, among[1], "more" if rank.more else "less")
    if (
        quality is not None
        and quality.adjective in ("", "far", "high")
        and clause.verb not in ("have", "be", "live")
    ):
        question = Otherwise((question, _most_done(scene, clause, gap, quality, among)))
    elif quality is not None and quality.degree in ("most", "least") and not (among or rank.skip):
        question = Otherwise((question, Fill(Atom(X, IS, superlative(quality)))))
    elif quality is None and rank.skip is not None and position_of(clause) != -1 and not among:
        question = Otherwise((Fill(Atom(X, PLACE, ORDINALS[rank.skip])), question))
    owns = asked.asks == "whose" or (
        asked.asks == "who" and clause.verb != "be" and quality and quality.adjective and clause.objects
    )
    owns = owns or (asked.asks == "who" and frame.kind in ("make", "own", "have", "carry", "take"))
    return OwnerOf(question) if owns else question


def _of_that_kind(scene: Scene, clause: Clause, relation: str) -> list[str]:
    """The houses on a scale, for "the biggest house", if gardens are compared on it too."""
    world = scene.discourse.world
    if relation == "above" and clause.subject is not None and len(world.laid_out) < MOST_RANKED:
        alike = [one.name for one in scene.cast.alike(clause.subject.key) if one.name in world.laid_out]
        return alike if len(alike) > 2 else []
    field = list(world.ranked.get(relation, ()))[:MOST_RANKED]
    heads = Counter(scene.cast[one].head for one in field)
    nouns = [phrase.key for phrase in (clause.subject, *clause.objects) if phrase and phrase.key in heads]
    is_mixed = nouns and len(heads) > 1 and min(heads.values()) > 1
    return [one for one in field if scene.cast[one].head == nouns[0]] if is_mixed else []


def _most_done(scene: Scene, clause: Clause, gap: Phrase, quality: Quality, among: list[str]) -> Question:
    """Who scored the most points, by the numbers that the story gives each?"""
    told = [fact.subject for fact in scene.lately() if fact.relation == clause.verb]
    among = among or list(dict.fromkeys(told)) or candidates(scene, gap)
    parts = tuple(Tally(Fill(Atom(one, clause.verb, X))) for one in among)
    return Reckoning("most" if quality.degree in ("more", "most") else "fewest", parts, choices=tuple(among))


def _comparison(scene: Scene, clause: Clause, quality: Quality | None) -> tuple[_Rank, Phrase] | None:
    """The scale and the other party of "taller than Kit", "ahead of Kit" or "beat Kit"."""
    if quality is not None and quality.degree in ("more", "less", "as"):
        other = quality.object or clause.find("than")
        if other is None or other.either or quality.preposition == "of":
            return None
        subjects = [] if clause.subject is None else resolve(scene, clause.subject)
        return _Rank(*_scale(scene, clause, quality, subjects), None if quality.degree == "as" else 0), other
    if (than := clause.find("than")) is not None and (adjective := comparative_in(clause)):
        return _Rank(*scale_of(scene, clause, Quality(adjective, "", "more"))), than
    link = race_link(scene, clause)
    if link is not None and link.object is not None and clause.verb == "bear":
        return _Rank("older than", link.preposition == "before"), link.object
    other = link.object if link else clause.objects[0] if clause.verb == "beat" and clause.objects else None
    if other is None or (race := race_scale(scene)) is None:
        return None
    parties = [one for phrase in (clause.subject, other) for one in resolve(scene, phrase)]
    if clause.verb != "beat" and not scene.discourse.world.ranked[race[0]].keys() >= set(parties):
        return None
    return _Rank(race[0], race[1] != (link is not None and link.preposition in ("after", "behind"))), other


def _beyond(scene: Scene, asked: Interrogative, gap: Phrase, rank: _Rank, other: Phrase) -> Question:
    clause = asked.clause
    known = name(scene, clause.subject if other is gap else other)
    if rank.skip is None:
        peers = [one for one in candidates(scene, gap) if one != known]
        return Which(tuple(peers), tuple(_level(rank.relation, one, known) for one in peers))
    nearest = any(word.key in _JUST for word in asked.words) or (
        not clause.qualities and clause.verb != "beat" and asked.asks != "how many" and not gap.plural
    )
    question = beyond_in_the_field(scene, Beyond(rank.relation, known, rank.more == (other is gap), nearest))
    return OwnerOf(question) if asked.asks == "whose" else question


def _level(relation: str, one: str, other: str) -> Question:
    return AllOf((Opposite(Compare(one, relation, other)), Opposite(Compare(other, relation, one))))


def _between(scene: Scene, ends: list[str]) -> Question | None:
    """Those whom a scale puts between two others."""
    for relation, members in scene.discourse.world.ranked.items():
        if len(ends) == 2 and members.keys() >= set(ends) and len(members) <= MOST_CANDIDATES:
            others = [one for one in members if one not in ends]
            ways = [
                Which(
                    tuple(others),
                    tuple(AllOf((Compare(a, relation, x), Compare(x, relation, b))) for x in others),
                )
                for a, b in (ends, ends[::-1])
            ]
            higher = Compare(ends[0], relation, ends[1], "more")
            return Otherwise((Between(ends[0], ends[1]), Cases(higher, tuple(ends), tuple(ways))))
    return None


def whole_order(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """What is the order from tallest to shortest? In which place did Ola finish?"""
    clause = frame.clause
    if gap.key in ("place", "position") and clause.verb in ("finish", "come") and (race := race_scale(scene)):
        runner = name(scene, clause.subject, "person")
        counted: Question = Ranking(race[0], not race[1], runner)
        if places := stated_places(scene, race[0]):
            counted = if_all_ahead_are_known(scene, race[0], max(places, key=places.__getitem__), counted)
        return Otherwise((Fill(Atom(runner, PLACE, X)), counted))
    if all(word.key not in ("order", "ranking") for word in asked.words) or clause.verb not in (
        "be",
        *RACING,
    ):
        return None
    for phrase in clause.phrases():
        scene.resolved.setdefault(phrase, [])
    for word in asked.words:
        if word.degree == 2:
            relation, more = _scale(scene, clause, Quality(word.adjective, word.text, "most"), [])
            return Ranking(relation, not more)
    return Ranking(race[0], not race[1]) if (race := race_scale(scene)) else None


def _figure(scene: Scene, clause: Clause) -> int | None:
    """The age in "is twelve" and "is twelve years old"."""
    numbers = [word.number for word in words_after_verb(scene, clause) if word.number is not None]
    plain = all(not one.words for one in clause.objects) and all(
        q.adjective == "old" for q in clause.qualities
    )
    return (
        numbers[0]
        if numbers and plain and not clause.links and not any(t.is_dated for t in clause.times)
        else None
    )


def _measured(scene: Scene, asked: Interrogative, gap: Phrase) -> Question | None:
    """How old is Ola? How much does it cost? How much older is she than Kit?"""
    clause = asked.clause
    if not asked.asks.startswith("how ") or clause.subject is gap:
        return None
    word = next((word for word in asked.words[1:5] if word.degree == 1), asked.words[1])
    adjective = "" if word.key in ("much", "many") else word.adjective or word.key
    if not adjective and (asked.asks != "how much" or gap.words):
        return None
    if clause.verb == "pay" and (bought := clause.find("for")) is not None:
        return Fill(Atom(name(scene, bought), "price", X))
    subject = name(scene, clause.subject)
    measure = measure_of(scene, clause, adjective or ("expensive" if clause.verb == "be" else ""), [subject])
    if not measure:
        return Fill(Atom(subject, clause.verb, X)) if clause.verb != "be" else None
    if (other := clause.find("than")) is not None:
        counts = tuple(Tally(Fill(Atom(one, measure, X))) for one in (subject, name(scene, other)))
        _, more = scale_of(scene, clause, Quality(adjective, word.text, "more"), [subject])
        return Reckoning("difference", counts if more else counts[::-1])
    return Fill(Atom(subject, measure, X))


def outranks(scene: Scene, asked: Interrogative) -> Question | None:
    """Is Ola taller than Kit? Is she the tallest? Did she win? Is she taller or shorter?"""
    clause = plain_comparison(scene, asked.clause)
    compared = [quality for quality in clause.qualities if quality.degree in ("more", "less", "as")]
    if len(compared) > 1:
        other = compared[-1].object
        single = [replace(clause, qualities=(replace(one, object=one.object or other),)) for one in compared]
        parts = tuple(filter(None, (outranks(scene, asked._replace(clause=one)) for one in single)))
        choices = tuple(quality.text for quality in compared)
        return Which(choices, parts, "neither") if "or" in clause.adverbs and parts else AllOf(parts)
    if (pair := _comparison(scene, clause, _quality(clause))) is not None:
        rank, subject, rival = pair[0], name(scene, clause.subject), name(scene, pair[1])
        if subject == rival and clause.subject is not None and clause.subject.text != pair[1].text:
            raise UnreadableQuestion(f"the story does not tell '{clause.subject.text}' from '{pair[1].text}'")
        greater, lesser = (subject, rival) if rank.more else (rival, subject)
        if rank.skip is None:
            return Opposite(Compare(lesser, rank.relation, greater))
        return Compare(greater, rank.relation, lesser)
    if clause.verb == "be" and (figure := _figure(scene, clause)) is not None:
        age = Tally(Fill(Atom(name(scene, clause.subject, "person"), "age", X)))
        return Reckoning("equals", (age,), figure)
    measure = next((scene.lexicon.classes["measure"].get(one.key) for one in clause.objects), None)
    if measure and any(word.key == "same" for word in asked.words):
        both = names(scene, clause.subject)
        return _level(scale_of(scene, clause, Quality(measure, measure, "more"))[0], both[0], both[-1])
    if clause.subject is None or (clause.objects and clause.verb not in ("be", "win")):
        return None
    if (position := _rank(scene, asked, [])) is None or position.skip is None:
        return None
    subject = name(scene, clause.subject)
    place = stated_places(scene, position.relation).get(subject)
    if (
        place is not None
        and _quality(clause) is None
        and position[:2] == (race_scale(scene) or (LATER, False))
    ):
        told = Exists(Fill(Atom(subject, PLACE, X)))
        return told if place == position.skip else Opposite(told)
    if position.skip:
        extreme = Extreme(position.relation, not position.more, skip=position.skip)
        return Exists(Among(in_the_field(scene, extreme), (subject,)))
    return Opposite(Exists(beyond_in_the_field(scene, Beyond(position.relation, subject, not position.more))))

"""Comparisons. Each scale has one relation, so "A is shorter than B" is "B taller than A"."""

from dataclasses import replace
from itertools import pairwise, product

from kg.facts import IS, IS_A
from kg.language.context import pronouns
from kg.language.context.reference import resolve
from kg.language.context.scales import BETTER, LATER, MOST_RANKED, extreme_named, race_scale, scale_of
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.syntax import Clause, Phrase, Quality
from kg.language.meaning.bearings import note_bearings
from kg.language.meaning.comparatives import (
    CONTESTS,
    comparative_in,
    contest_sentences,
    fitting_in,
    is_contest,
    plain_comparison,
    race_link,
    superlative,
)
from kg.language.meaning.layout import at_the_end, made_beside
from kg.language.meaning.measures import difference_in, note_order, note_place, read_measure, work_out
from kg.language.text.morphology import Word
from kg.relations import is_comparison
from kg.wording import ORDINALS

_FACTORS = {"twice": 2.0, "half": 0.5}


def compare(scene: Scene, clause: Clause, subjects: list[str], quality: Quality) -> None:
    """State a comparison, an equality or a superlative."""
    if quality.object is None and (than := clause.find("than")) is not None:
        quality = replace(quality, object=than)
    relation, more = scale_of(scene, clause, quality, subjects)
    if not (quality.adjective or quality.text) and clause.verb == "be":
        # "The rug costs more than the lamp, and the lamp more than the vase."
        relation = next(
            (fact.relation for fact in scene.facts[::-1] if is_comparison(fact.relation)), relation
        )
    subject = clause.subject
    denied = subject is not None and (
        subject.determiner in ("no", "neither") or subject.key in ("none", "nobody")
    )
    negated = quality.negated != denied
    if quality.degree in ("most", "least"):
        if (
            not scene.negated
            and len(subjects) == 1
            and not _is_one_of_them(scene, subjects[0], relation, more)
        ):
            _extreme(scene, subjects[0], relation, more, quality)
            scene.state(subjects[0], IS, superlative(quality))
        return
    if (
        denied
        and subject is not None
        and (not subjects or (subject.form == "noun" and subject.determiner == "no"))
    ):
        subjects = peers_of(scene, quality)
    sort = scene.sort(subjects[0]) if subjects else None
    others = _compared_with(scene, quality, subjects, relation) or resolve(
        scene, quality.object, sort or "thing", barred=subjects
    )
    if quality.object is not None and not (subjects and others):
        scene.doubt("it is not clear what is compared with what", [*subjects, *others])
    gap = difference_in(scene, clause) if len(clause.words) > 3 and len(clause.qualities) == 1 else None
    factor = next((_FACTORS[word.key] for word in clause.words[:3] if word.key in _FACTORS), 0.0)
    for name in subjects:
        for other in others:
            greater, lesser = (name, other) if more else (other, name)
            if (
                relation == "higher than"
                and other in scene.discourse.world.laid_out
                and quality.degree != "as"
            ):
                scene.state(greater, "above", lesser, negated=negated, guess="they are in one column")
            elif quality.degree != "as":
                scene.state(greater, relation, lesser, negated=negated, amount=gap)
            elif scene.negated != negated:
                scene.state(lesser, relation, greater, negated=scene.negated)
            elif factor:
                scene.state(*((greater, relation, lesser) if factor > 1 else (lesser, relation, greater)))
                work_out(scene, relation, (greater, factor, lesser))
            else:
                scene.state(lesser, relation, greater, negated=True)
                if "at least" not in clause.adverbs:
                    scene.state(greater, relation, lesser, negated=True)
    if gap:
        work_out(scene, relation)
    if not scene.discourse.plain:
        _outrank(scene, relation, [*subjects, *others])


def _is_one_of_them(scene: Scene, subject: str, relation: str, more: bool) -> bool:
    """State who "the thief" is, in "the thief is the tallest of the four", if that is what is meant."""
    entity = scene.cast[subject]
    if entity.named or entity.noun != "person" or entity.sentence != scene.number:
        return False
    ranked = scene.discourse.world.ranked.get(relation, {})
    if not all(scene.cast[name].named for name in ranked) or not (
        one := extreme_named(scene, relation, more)
    ):
        return False
    scene.state(one, IS_A, entity.head)
    return True


def read_ranking(scene: Scene, frame: Frame) -> bool:
    """State the comparison, race, measure or fit that a clause tells of. True if it says no more."""
    clause = plain_comparison(scene, frame.clause)
    if clause.subject is None:
        return False
    if compared := [quality for quality in clause.qualities if quality.degree]:
        is_state = frame.kind in ("be", "stay", "seem") and clause is frame.clause
        if is_state and difference_in(scene, clause) is None:
            return False
        scene.clause = clause
        for quality in compared:
            compare(scene, clause, _ranked(scene, clause.subject), quality)
        return True
    if (
        at_the_end(scene, clause)
        or made_beside(scene, frame)
        or read_measure(scene, clause)
        or note_order(scene, clause)
        or _placing(scene, clause)
    ):
        return True
    is_plain_fit = clause.verb == "fit" and not clause.modal and clause.find("through") is None
    if not (clause.objects or is_plain_fit) and (fit := fitting_in(clause)) is not None:
        size = replace(clause.qualities[0], degree="more") if clause.qualities else Quality("big", "", "more")
        inner = resolve(scene, fit[1])
        for bigger, smaller in product(resolve(scene, fit[0], barred=inner), inner):
            scene.state(bigger, scale_of(scene, clause, size)[0], smaller)
        return True
    if (than := clause.find("than")) is not None and (adjective := comparative_in(clause)):
        compare(scene, clause, _ranked(scene, clause.subject), Quality(adjective, "", "more", "than", than))
        return True
    if clause.verb in ("beat", "defeat") or (clause.verb == "lose" and not clause.objects):
        return _beat(scene, frame)
    outdoing = scene.lexicon.classes["outdoing"].get(clause.verb) if clause.modal == "can" else None
    if outdoing and frame.theme is not None:
        compare(
            scene, clause, _ranked(scene, clause.subject), Quality(outdoing, "", "more", "than", frame.theme)
        )
        return True
    if race_link(scene, clause) is None:
        return False
    ranking = [link for link in clause.links if race_link(scene, replace(clause, links=(link,)))]
    for link in ranking:
        later = link.preposition in ("after", "behind")
        if link.preposition in ("behind", "in front of") and clause.verb not in ("finish", "come"):
            # Only the queue makes an order of these words.
            scene.context += tuple(contest_sentences(scene)[:1])
        adjective = ("young" if later else "old") if clause.verb == "bear" else "late" if later else "early"
        if clause.verb in ("finish", "come") and race_scale(scene) == (BETTER, True):
            adjective = "bad" if later else "good"
        compare(
            scene, clause, _ranked(scene, clause.subject), Quality(adjective, "", "more", "than", link.object)
        )
    elsewhere = [link for link in clause.links if link not in ranking and link.object is not None]
    return (
        all(link.object and link.object.key in CONTESTS for link in elsewhere)
        and "there" not in clause.adverbs
    )


def _ranked(scene: Scene, subject: Phrase) -> list[str]:
    return resolve(scene, subject, "person" if subject.members[0].form == "name" else "thing")


def _beat(scene: Scene, frame: Frame) -> bool:
    """One beats another on the scale that the story has been using, if there is just one."""
    winner, loser = (
        (frame.clause.find("to"), frame.agent) if frame.theme is None else (frame.agent, frame.theme)
    )
    if (
        winner is None
        or loser is None
        or loser.determiner == "a"
        or loser.members[0].noun in ("thing", "container")
    ):
        return False
    ranked = scene.discourse.world.ranked
    relation, more = race_scale(scene) or (next(iter(ranked)) if len(ranked) == 1 else BETTER, True)
    for one, other in product(_ranked(scene, winner), _ranked(scene, loser)):
        scene.state(*((one, relation, other) if more else (other, relation, one)))
    return True


def _placing(scene: Scene, clause: Clause) -> bool:
    """ "Won the race", "came second", "arrived last". True if the clause says no more than that."""
    subject, keys = clause.subject, [word.key for word in clause.words[1:5]]
    if any(time.is_dated or time.words.lower().startswith("last ") for time in clause.times):
        return False
    won = clause.verb == "win" and not clause.passive and all(one.key in CONTESTS for one in clause.objects)
    place = "first" if won else next((key for key in keys if key in (*ORDINALS, "last")), "")
    if (
        subject is None
        or not place
        or scene.negated
        or clause.verb not in ("win", "arrive", "finish", "come", "be")
    ):
        return False
    settings = (*CONTESTS, "place", "position", "person", "1")
    arrives = any(inner.verb in ("arrive", "finish", "come", "turn") for inner in clause.complements)
    if any(one.key not in (*settings, place) for one in clause.phrases()[1:]) or (won and not clause.past):
        return False
    if (clause.verb == "be" or won or subject.form != "name") and not (
        arrives or is_contest(scene) or race_scale(scene)
    ):
        return False
    if (clause.verb == "be" or won or subject.form != "name") and not arrives:
        scene.context += tuple(contest_sentences(scene)[:1])
    for name in _ranked(scene, subject)[:1]:
        relation, more = race_scale(scene) or (LATER, False)
        if place in ("first", "last"):
            _crown(scene, name, relation, more == (place == "first"), _rivals(scene, name, relation))
        if place != "last":
            note_place(scene, name, place)
            _outrank(scene, relation, [name])
    # A place, and a winner told before, can each give the same comparison.
    scene.facts[:] = dict.fromkeys(scene.facts)
    return clause.verb in ("be", "finish", "come")


def _rivals(scene: Scene, subject: str, relation: str) -> list[str]:
    """Those known to take part: on the scale, spoken of with the contest, or listed with the subject."""
    found = dict(list(scene.discourse.world.ranked.get(relation, {}).items())[:MOST_RANKED])
    contests = contest_sentences(scene)
    named = [
        (name, sentence)
        for sentence, mentions in [(scene.number, scene.mentions), *scene.discourse.recent]
        for mention in mentions
        if sentence in contests or subject in mention.names
        for name in mention.names
    ]
    return _others(scene, subject, found, named)


def _others(scene: Scene, subject: str, found: dict[str, int], named: list[tuple[str, int]]) -> list[str]:
    """Those found, and those named who are of the subject's sort. Each rests on its sentence."""
    for name, sentence in named:
        if scene.sort(name) == scene.sort(subject) and not scene.cast[name].plural:
            found.setdefault(name, sentence)
    found.pop(subject, None)
    for name, sentence in found.items():
        scene.note(name, (sentence,))
    return list(found)


def _compared_with(scene: Scene, quality: Quality, subjects: list[str], relation: str) -> list[str]:
    """The rest, for "than all of them", "than either" and "than anyone"."""
    phrase = quality.object
    if phrase is None:
        return _mentioned_before(scene, subjects) if quality.degree == "more" and subjects else []
    sweeping = phrase.key in ("everyone", "anyone", "everything", "anything", "other", "others", "rest")
    if not (
        sweeping
        or (not phrase.words and phrase.determiner in ("all", "any", "both", "either", "the", "other"))
    ):
        return []
    peers = _peers(scene, subjects[0], relation) if subjects else []
    if phrase.determiner not in ("both", "either"):
        return peers
    latest = [name for found in pronouns.mentions(scene) for name in found.mention.names if name in peers]
    return list(dict.fromkeys([*latest, *reversed(peers)]))[1::-1]


def _mentioned_before(scene: Scene, subjects: list[str]) -> list[str]:
    """Who is outdone in "Ola is tall, but Kit is taller"."""
    if scene.clause.verb != "be" or scene.clause.links or scene.clause.complements:
        return []
    for found in pronouns.mentions(scene):
        other = found.mention.names[0]
        alike = (
            scene.sort(other) == scene.sort(subjects[0])
            and scene.cast[other].named == scene.cast[subjects[0]].named
        )
        if alike and other not in subjects and found.distance < 2:
            scene.note(other, found.context, f"{subjects[0]} is compared with {other}")
            return [other]
    return []


def peers_of(scene: Scene, quality: Quality) -> list[str]:
    """Who "none of them" are in "none of them is as tall as Kit": the others on that scale."""
    other = next(iter(resolve(scene, quality.object)), "")
    return _peers(scene, other, scale_of(scene, scene.clause, quality)[0])


def _peers(scene: Scene, subject: str, relation: str) -> list[str]:
    """Those on this scale or, failing that, on any; else the story's entities of the same sort."""
    ranked = scene.discourse.world.ranked
    scales = [ranked[relation]] if relation in ranked else list(ranked.values())
    found = {
        name: sentence for scale in scales if len(scale) < MOST_RANKED for name, sentence in scale.items()
    }
    recent = [(scene.number, scene.mentions), *scene.discourse.recent][: 1 if found else None]
    named = [(name, sentence) for sentence, mentions in recent for one in mentions for name in one.names]
    return _others(scene, subject, found, named)


def _extreme(scene: Scene, subject: str, relation: str, more: bool, quality: Quality) -> None:
    listed = quality.object is not None and quality.object.form == "group"
    peers = resolve(scene, quality.object) if listed else _peers(scene, subject, relation)
    _crown(scene, subject, relation, more, peers, listed=listed)


def _crown(
    scene: Scene, subject: str, relation: str, more: bool, peers: list[str], *, listed: bool = False
) -> None:
    """Put the subject beyond its peers and, unless those were `listed`, beyond all who are compared later."""
    for other in peers:
        if other != subject:
            scene.state(*((subject, relation, other) if more else (other, relation, subject)))
    if not listed:
        scene.discourse.habits.extremes[relation, more] = subject, scene.number
        scene.discourse.plain = False


def _outrank(scene: Scene, relation: str, names: list[str]) -> None:
    """Whoever was called the tallest is taller than those who are compared later."""
    for more in (True, False):
        extreme, sentence = scene.discourse.habits.extremes.get((relation, more), ("", 0))
        for name in names if extreme and extreme not in names else ():
            scene.note(extreme, (sentence,))
            scene.state(
                *((extreme, relation, name) if more else (name, relation, extreme)), negated=scene.negated
            )


def check_orders(scene: Scene, words: list[Word]) -> None:
    """Read the directions and comparisons that the clauses left over, and report a "than" that gave none."""
    note_bearings(scene)
    if scene.rules or not any(word.key in ("than", "as") for word in words):
        return
    compared = [clause for clause in scene.clauses if any(quality.degree for quality in clause.qualities)]
    for gap in (clause for clause in scene.clauses if clause.skipped and compared):
        clause = next(iter(scene.discourse.analyser.statement(f"It is {gap.skipped}").clauses), Clause())
        scene.clause, scene.negated = replace(clause, subject=compared[0].subject), clause.negated
        for quality in clause.qualities:
            if quality.degree and quality.object is not None:
                compare(scene, scene.clause, resolve(scene, compared[0].subject), quality)
    told = sum(word.key == "than" and before.key != "rather" for before, word in pairwise(words))
    if not scene.negated and sum(is_comparison(fact.relation) for fact in scene.facts) < told:
        ranked = [
            name for scale in scene.discourse.world.ranked.values() for name in list(scale)[:MOST_RANKED]
        ]
        if any(word.degree == 1 or word.key in ("less", "fewer") for word in words) and ranked:
            scene.doubt("its comparison could not be read", ranked)

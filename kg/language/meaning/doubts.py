"""Signs that a sentence said more than was read. The answers that it could change are then only likely."""

from kg.facts import BELONGS_TO, IN, IS, WITH, Fact
from kg.language.context import pronouns
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, TAKEN_TO, TOWARD, Frame, is_abstract
from kg.language.grammar.syntax import Clause
from kg.language.meaning.activities import NOT_THERE
from kg.language.meaning.involved import THIRD_PERSON, WHEREABOUTS
from kg.language.meaning.places import is_person
from kg.language.text.morphology import Word
from kg.relations import DIRECTIONS

_MOVING_THINGS = (
    *("take", "give", "lend", "send", "put", "drop", "throw", "carry", "lead", "leave", "sell", "buy"),
)
_EXCHANGING = ("swap", "give", "lend", "carry", "lead", "ride", "sell", "send", "follow", "join")
_ROUGHLY = frozenset(["at least", "at most", "almost", "twice"])
_FRACTIONS = ("third", "quarter", "fifth", "tenth")
_HANDS_OFF = ("say", "know", "intend", "seek", "seem", "fail")
_SHOWING = ("read", "describe", "recommend", "point", "write", "talk", "speak", "compare", "demonstrate")


def check_reading(scene: Scene, frame: Frame, start: int) -> None:
    """Compare a clause with the facts read from it, which start at `start`."""
    _check_amounts(scene, frame, start)
    _check_pronouns(scene, frame)
    if not scene.negated:
        _check_effect(scene, frame, scene.facts[start:])
        _check_move(scene, frame, scene.facts[start:])
        _note_places(scene, frame)
        _check_hands(scene, frame, scene.facts[start:])


def check_sentence(scene: Scene, words: list[Word]) -> None:
    """Report what the sentence as a whole leaves in doubt."""
    mentioned = [name for mention in scene.mentions for name in mention.names]
    if scene.settings:
        _check_places(scene)
    if scene.has_gap:
        # Where the parse broke down, the rest may have been misread too, its pronouns included.
        pronominal = any(word.key in THIRD_PERSON for word in words)
        scene.doubt(
            "", mentioned + _named_by(scene, words) + (_lately_mentioned(scene) if pronominal else [])
        )
    if scene.doubts and scene.clause_number > 1:
        # What went wrong in one clause may have gone wrong in the others.
        scene.doubt("", [name for name in mentioned if scene.sort(name) != "place"])
    for pronoun, chosen, rivals in scene.rivals:
        moves = [fact for fact in scene.facts if fact.relation in WHEREABOUTS and not fact.negated]
        if any(
            fact.subject in chosen
            or (fact.action != "go" and (fact.object in chosen or (fact.amount and fact.source in chosen)))
            for fact in moves
        ):
            scene.doubt(f"'{pronoun}' could also be {rivals[0]}", rivals)
    stock = None if scene.discourse.plain else scene.discourse.habits.stock
    if (
        stock is not None
        and (not scene.amounts or _has_spare_number(scene, words))
        and (_has_bare_number(words) or _has_relative_number(words))
        and not any(fact.time.words for fact in scene.facts)
    ):
        scene.doubt("it has a number that counts nothing known", [stock, *mentioned])


def _named_by(scene: Scene, words: list[Word]) -> list[str]:
    """The entities that these words could be about, going by the words alone."""
    scene.discourse.consulted = True
    names = [entity.name for word in words if not word.tag for entity in scene.cast.alike(word.lemma)]
    stock = scene.discourse.habits.stock
    return [*names, stock] if stock and any(word.number is not None for word in words) else names


def _has_spare_number(scene: Scene, words: list[Word]) -> bool:
    """Whether a sentence that hands some over has a further number: "to Kit, who was down to one"."""
    hands_over = any(fact.amount and fact.action == "give" for fact in scene.facts)
    return hands_over and sum(word.number is not None for word in words) > len(scene.amounts)


def _has_bare_number(words: list[Word]) -> bool:
    """Whether a number stands with no noun: "he lost two", but not "the tallest of the four"."""
    if any(word.key.endswith("est") for word in words):
        return False
    return any(
        word.number is not None
        and (index + 1 == len(words) or words[index + 1].tag)
        and not (index and words[index - 1].noun == "place")
        for index, word in enumerate(words)
    )


def _has_relative_number(words: list[Word]) -> bool:
    """Whether it is like "twice as many" or "took in a third"."""
    keys = [word.key for word in words]
    return ("many" in keys and "as" in keys) or keys[-2:] in (["a", one] for one in ("second", *_FRACTIONS))


def _lately_mentioned(scene: Scene) -> list[str]:
    return [name for found in pronouns.mentions(scene) if found.distance == 1 for name in found.mention.names]


def _check_amounts(scene: Scene, frame: Frame, start: int) -> None:
    """Report a number that is vague, or that counts something which the clause did not count off."""
    clause = frame.clause
    counted = [
        name for phrase in clause.phrases() if scene.amounts.get(phrase) for name in scene.resolved[phrase]
    ]
    if not counted:
        _check_shares(scene, frame, start)
        return
    compares = clause.find("than", "as") and not _is_reckoned(scene, start)
    vague = compares or not _ROUGHLY.isdisjoint(clause.adverbs)
    used = any(fact.amount is not None for fact in scene.facts[start:])
    if vague:
        del scene.facts[start:]
    if vague or (not used and clause.past and not scene.negated and clause.verb != "keep"):
        holders = [holder for name in counted for holder in scene.discourse.world.heaps.get(name, ())]
        scene.doubt("it is not clear how many there are after it", [*counted, *holders])


def _is_reckoned(scene: Scene, start: int) -> bool:
    """Whether "two more than Kit" was worked out from Kit's count."""
    theme = scene.clause.objects[-1] if scene.clause.objects else None
    return theme is not None and any(fact.amount not in (None, theme.number) for fact in scene.facts[start:])


def _check_shares(scene: Scene, frame: Frame, start: int) -> None:
    """Report a stock that is shared out, or of which a fraction is spoken of."""
    stock = None if scene.discourse.plain else scene.discourse.habits.stock
    if stock is None or frame.theme is None or scene.negated:
        return
    shared = frame.clause.verb in ("share", "split", "divide") and stock in resolve(scene, frame.theme)
    if (
        shared
        or frame.theme.key in _FRACTIONS
        or frame.clause.verb in ("double", "treble", "triple", "halve")
    ):
        del scene.facts[start:]
        holders = scene.discourse.world.heaps.get(stock, ())
        scene.doubt("it is not clear how many there are after it", [stock, *holders])


def _check_pronouns(scene: Scene, frame: Frame) -> None:
    """Report an event whose pronoun subject points to nobody."""
    subject = frame.clause.subject
    personal = subject is not None and subject.form == "pronoun" and subject.key in THIRD_PERSON - {"it"}
    if personal and subject and frame.kind not in ("other", "say") and not resolve(scene, subject):
        scene.doubt(f"it is not clear who '{subject.text}' is", _lately_mentioned(scene))


def _check_move(scene: Scene, frame: Frame, facts: list[Fact]) -> None:
    """Report a clause from which nothing at all was read, although its verb is one that moves things."""
    clause, theme = frame.clause, frame.theme
    boards = frame.kind in ("be", "stay") and bool({"on", "in", "out", "back"} & {*clause.particles})
    if facts or not (boards or frame.kind in _EXCHANGING) or clause.complements:
        return
    vague = theme is None or theme.form == "pronoun" or not theme.words or theme.plural
    if vague and not (theme is not None and is_abstract(theme)) and (clause.past or clause.perfect or boards):
        agents = resolve(scene, frame.agent)
        held = [name for agent in agents for name in list(scene.discourse.world.contents.get(agent, ()))[-9:]]
        others = _lately_mentioned(scene) if theme is not None and theme.key == "everything" else []
        scene.doubt(f"it is not clear what '{clause.verb}' does here", [*agents, *held, *others])


def _check_hands(scene: Scene, frame: Frame, facts: list[Fact]) -> None:
    """Report a clause that has a thing between two people, and yet was read as moving nothing."""
    clause = frame.clause
    if frame.kind in _HANDS_OFF or not clause.past or any(fact.relation in WHEREABOUTS for fact in facts):
        return
    if clause.verb in _SHOWING or not (
        clause.find("to", "from", "by", "off", "on") or len(clause.objects) > 1
    ):
        return
    names = [name for phrase in clause.phrases() for name in scene.resolved.get(phrase, ())]
    things = [name for name in names if scene.sort(name) == "thing" and name in scene.discourse.world.handled]
    people = [phrase for phrase in clause.phrases() if is_person(scene, phrase.alias or phrase)]
    if things and len(people) > 1:
        scene.doubt(f"it is not clear who has the {things[0]} after it", things)


def _check_effect(scene: Scene, frame: Frame, facts: list[Fact]) -> None:
    """Report a clause that speaks of moving things, and yet moved nothing."""
    clause, theme = frame.clause, frame.theme
    if theme is None or not (clause.links or clause.past) or _places_anything(clause, facts):
        return
    directed = (
        clause.past
        and frame.kind in ("", "other")
        and frame.links(*FROM, *TOWARD)
        and clause.verb not in _SHOWING
    )
    if frame.kind in _MOVING_THINGS or directed:
        names = resolve(scene, theme)
        placings = scene.discourse.world.placings
        placed = [
            name for name in names if name in placings and (scene.sort(name) == "thing" or not directed)
        ]
        unresolved = theme.key in THIRD_PERSON and not names
        if placed or unresolved:
            reason = f"it is not clear what '{clause.verb}' does here"
            scene.doubt(reason, placed or _lately_mentioned(scene))


def _places_anything(clause: Clause, facts: list[Fact]) -> bool:
    return any(
        fact.relation not in (clause.verb, BELONGS_TO, IS) and not fact.relation.startswith(f"{clause.verb} ")
        for fact in facts
    )


def _note_places(scene: Scene, frame: Frame) -> None:
    """Remember the places at which the clause has something happen, with those whom that concerns."""
    clause = frame.clause
    standing = not (clause.past or clause.perfect or clause.progressive) and frame.kind not in ("be", "stay")
    if standing or clause.verb in NOT_THERE or clause.verb == "live" or frame.kind in _HANDS_OFF:
        return
    phrases = [link.object for link in frame.links("in", "at", "on", "inside", *TOWARD)]
    if any(time.is_dated for time in clause.times):
        phrases += clause.objects
    for phrase in phrases:
        if phrase is not None and (phrase.noun == "place" or phrase.form == "name"):
            scene.settings.append((phrase, clause))


def _check_places(scene: Scene) -> None:
    """Report a place where something happened, if no fact of the sentence has anyone or anything there."""
    used = {
        name
        for fact in scene.facts
        if fact.relation in (IN, WITH, TAKEN_TO) or fact.relation in DIRECTIONS
        for name in (fact.object, fact.source, *fact.options)
    }
    world = scene.discourse.digest
    for phrase, clause in scene.settings:
        places = [name for name in scene.resolved.get(phrase, ()) if scene.sort(name) == "place"]
        if places and used.isdisjoint(places):
            parts = [
                part for whole in (clause.subject, *clause.objects) if whole for part in (whole, whole.owner)
            ]
            names = [name for part in parts if part for name in scene.resolved.get(part, ())]
            names = names or [
                found.mention.names[0] for found in pronouns.mentions(scene) if found.distance < 3
            ]
            concerned = [
                name for name in names if name in world.placings and world.container(name) != places[0]
            ]
            scene.discourse.consulted = True
            if concerned:
                scene.doubt(f"it is not clear who or what is in the {places[0]}", concerned)

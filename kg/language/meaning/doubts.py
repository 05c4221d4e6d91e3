"""Signs that a sentence said more than was read. The answers that it could change are then only likely."""

from kg.facts import BELONGS_TO, IN, WITH, Fact
from kg.language.context import pronouns
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import FROM, TOWARD, Frame
from kg.language.text.morphology import Word

_MOVING_THINGS = (
    *("take", "give", "lend", "send", "put", "drop", "throw", "carry", "lead", "leave", "sell", "buy"),
)
_WHEREABOUTS = (IN, WITH, BELONGS_TO)
_THIRD_PERSON = frozenset([*pronouns.GENDERS, "it", "they", "them"])


def check_reading(scene: Scene, frame: Frame, start: int) -> None:
    """Compare a clause with the facts read from it, which start at `start`."""
    _check_amounts(scene, frame, start)
    _check_pronouns(scene, frame)
    if not scene.negated:
        _check_effect(scene, frame, scene.facts[start:])


def check_sentence(scene: Scene, words: list[Word]) -> None:
    """Report what the sentence as a whole leaves in doubt."""
    mentioned = [name for mention in scene.mentions for name in mention.names]
    if scene.has_gap:
        # Where the parse broke down, the rest may have been misread too, its pronouns included.
        pronominal = any(word.key in _THIRD_PERSON for word in words)
        scene.doubt("", mentioned + (_lately_mentioned(scene) if pronominal else []))
    for pronoun, chosen, rivals in scene.rivals:
        moves = [fact for fact in scene.facts if fact.relation in _WHEREABOUTS and not fact.negated]
        if any(fact.subject in chosen or (fact.object in chosen and fact.action != "go") for fact in moves):
            scene.doubt(f"'{pronoun}' could also be {rivals[0]}", rivals)
    stock = None if scene.discourse.plain else scene.discourse.habits.stock
    if (
        stock is not None
        and not scene.amounts
        and _has_bare_number(words)
        and not any(fact.time.words for fact in scene.facts)
    ):
        scene.doubt("it has a number that counts nothing known", [stock, *mentioned])


def _has_bare_number(words: list[Word]) -> bool:
    """Whether a number stands with no noun: "he lost two", but not "the tallest of the four"."""
    if any(word.key.endswith("est") for word in words):
        return False
    return any(
        word.number is not None and (index + 1 == len(words) or words[index + 1].tag)
        for index, word in enumerate(words)
    )


def _lately_mentioned(scene: Scene) -> list[str]:
    return [name for found in pronouns.mentions(scene) if found.distance == 1 for name in found.mention.names]


def _check_amounts(scene: Scene, frame: Frame, start: int) -> None:
    """Report a number that is vague, or that counts something which the clause did not count off."""
    clause = frame.clause
    counted = [
        name for phrase in clause.phrases() if scene.amounts.get(phrase) for name in scene.resolved[phrase]
    ]
    if not counted:
        return
    vague = clause.find("than", "as") or {"at least", "at most", "almost", "twice"} & {*clause.adverbs}
    used = any(fact.amount is not None for fact in scene.facts[start:])
    if vague:
        del scene.facts[start:]
    if vague or (not used and clause.past and not scene.negated):
        holders = [holder for name in counted for holder in scene.discourse.world.heaps.get(name, ())]
        scene.doubt("it is not clear how many there are after it", [*counted, *holders])


def _check_pronouns(scene: Scene, frame: Frame) -> None:
    """Report an event whose pronoun subject points to nobody."""
    subject = frame.clause.subject
    personal = subject is not None and subject.form == "pronoun" and subject.key in _THIRD_PERSON - {"it"}
    if personal and subject and frame.kind not in ("other", "say") and not resolve(scene, subject):
        scene.doubt(f"it is not clear who '{subject.text}' is", _lately_mentioned(scene))


def _check_effect(scene: Scene, frame: Frame, facts: list[Fact]) -> None:
    """Report a clause that speaks of places or of moving things, and yet placed nothing."""
    clause = frame.clause
    if not clause.links or any(
        fact.relation not in (clause.verb, BELONGS_TO, "is")
        and not fact.relation.startswith(f"{clause.verb} ")
        for fact in facts
    ):
        return
    rooms = [
        link.object
        for link in frame.links("in", "at", "on", "inside")
        if link.object and link.object.noun == "place"
    ]
    if frame.kind in ("be", "stay") and rooms and clause.verb != "live" and not facts:
        scene.doubt(f"it is not clear who or what is in the {rooms[0].text}", resolve(scene, clause.subject))
    directed = (
        clause.past
        and frame.kind in ("", "other")
        and frame.links(*FROM, *TOWARD)
        and (clause.particles or frame.theme)
    )
    if frame.theme is not None and (frame.kind in _MOVING_THINGS or directed):
        placed = [
            name
            for name in resolve(scene, frame.theme)
            if name in scene.discourse.world.placings and (scene.sort(name) == "thing" or not directed)
        ]
        if placed:
            scene.doubt(f"it is not clear what '{clause.verb}' does here", placed)

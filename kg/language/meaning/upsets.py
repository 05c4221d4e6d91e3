"""Events that were read as moving nothing, although their words say that something may have moved."""

from kg.facts import Fact, Sort
from kg.language.context import pronouns
from kg.language.context.reference import resolve
from kg.language.context.scene import Scene
from kg.language.grammar.frames import Frame, is_abstract
from kg.language.grammar.syntax import Clause, Phrase
from kg.language.meaning.involved import WHEREABOUTS
from kg.language.meaning.motion import depart

_DIRECTED = frozenset(["out", "off", "away", "in", "over", "back"])
_HANDLING = ("take", "give", "lend", "send", "put", "drop", "throw", "lose", "sell", "buy", "consume", "lead")
_MOST_HELD = 20
_MOST_RULES = 50


def check_upsets(scene: Scene, frame: Frame, facts: list[Fact]) -> None:
    """Report whatever may no longer be where it was, after a clause that gave these facts."""
    clause = frame.clause
    if any(fact.source for fact in facts):
        _check_standing(scene, facts)
    if not (clause.past or clause.perfect or frame.kind in _HANDLING):
        return
    placed = [fact.subject for fact in facts if fact.relation in WHEREABOUTS]
    names = [
        name
        for phrase in (clause.subject, *clause.objects)
        if phrase
        for name in scene.resolved.get(phrase, ())
    ]
    if (
        frame.kind in (*_HANDLING, "swap")
        and frame.theme is not None
        and _stands_for_others(scene, frame.theme, placed)
    ):
        _report(scene, clause, [*names, *_lately_mentioned(scene)], placed)
    elif (
        frame.kind in ("", "other", "put")
        and "away" in clause.particles
        and not placed
        and frame.theme is not None
        and not clause.links
    ):
        scene.guess = scene.guess or f"to {clause.verb} a thing away is to remove it"
        depart(
            scene,
            [
                name
                for name in _things(scene, resolve(scene, frame.theme))
                if name in scene.discourse.world.placings
            ],
            None,
        )
    elif _is_replacing(clause):
        _report(scene, clause, [*_lately_mentioned(scene), *_lately_mentioned(scene, "person")], placed)
    elif clause.verb in scene.lexicon.usage["unsettling"] and set(placed).isdisjoint(_things(scene, names)):
        acted_on = [name for phrase in frame.objects for name in scene.resolved.get(phrase, ())]
        if clause.subject is not None and clause.subject.noun == "place" and not frame.objects:
            # "The room emptied" may be any room lately spoken of.
            names += _lately_mentioned(scene, "place")
        others = [
            name for link in clause.links if link.object for name in scene.resolved.get(link.object, ())
        ]
        _report(scene, clause, [*(acted_on or names), *_things(scene, others)], placed)
    elif frame.kind == "swap" and not placed:
        _report(scene, clause, _lately_mentioned(scene), placed)
    elif frame.kind in ("", "other") and _is_directed(scene, frame):
        _report(scene, clause, resolve(scene, frame.theme) or _things(scene, names), placed)


def _check_standing(scene: Scene, facts: list[Fact]) -> None:
    """Report parting with a thing, where rules still see the standing fact "Kit has a ticket"."""
    is_needed = any(
        atom.relation == "have" for rule in scene.story.rules[-_MOST_RULES:] for atom in rule.body
    )
    for fact in facts if is_needed else ():
        if fact.relation in WHEREABOUTS and fact.source not in (None, fact.object):
            had = (fact.source, "have", scene.cast[fact.subject].head)
            if any(told[:3] == had and not told.negated for told in scene.lately()):
                scene.doubt(
                    f"rules may still count the {fact.subject} as {fact.source}'s", [str(fact.source)]
                )


def _is_directed(scene: Scene, frame: Frame) -> bool:
    """Whether it is like "wrestled it away" or "checked it in", and no set phrase such as "turned it off"."""
    phrases = [
        f"{frame.clause.verb} {particle}" for particle in frame.clause.particles if particle in _DIRECTED
    ]
    return any(
        scene.lexicon.verbs.get(phrase) != "other" and phrase not in scene.lexicon.usage["phrasal"]
        for phrase in phrases
    )


def _is_replacing(clause: Clause) -> bool:
    """Whether one thing takes "its place", or is put somewhere "instead of it"."""
    ousted = clause.find("instead of")
    return (ousted is not None and ousted.key in ("it", "them")) or any(
        phrase.key == "place" and phrase.owner is not None and phrase.owner.key in ("its", "his", "her")
        for phrase in clause.phrases()
    )


def _stands_for_others(scene: Scene, theme: Phrase, placed: list[str]) -> bool:
    """Whether it is like "its contents" or "the lot", and was not found to mean anything told before."""
    if theme.key == "everything":
        return not placed
    is_definite = theme.form == "noun" and (theme.determiner in ("the", "every", "another") or theme.owner)
    return (
        bool(is_definite)
        and theme.of is None
        and theme.key in scene.lexicon.usage["standing for others"]
        and (is_abstract(theme) or all(scene.cast[name].sentence == scene.number for name in placed))
    )


def _things(scene: Scene, names: list[str]) -> list[str]:
    return [name for name in names if scene.sort(name) == "thing"]


def _lately_mentioned(scene: Scene, sort: Sort = "thing") -> list[str]:
    near = [found for found in pronouns.mentions(scene) if found.distance <= 1]
    return [name for found in near for name in found.mention.names if scene.sort(name) == sort]


def _report(scene: Scene, clause: Clause, names: list[str], placed: list[str]) -> None:
    """Doubt these entities, and what is in them or with them."""
    world = scene.discourse.world
    inner = [inside for name in names for inside in list(world.contents.get(name, ()))[-_MOST_HELD:]]
    stock = scene.discourse.habits.stock
    counted = [stock] if stock and any((stock, name) in world.stocks for name in names) else []
    tracked = [
        name
        for name in (*names, *inner)
        if name not in placed and (name in world.placings or name in world.owners or name in world.heaps)
    ]
    if tracked or counted:
        scene.doubt(f"it is not clear what '{clause.verb}' does here", [*tracked, *counted])


def check_possible(scene: Scene, frame: Frame) -> None:
    """Report what "may have" been moved, or "may have" gone."""
    clause = frame.clause
    moves = frame.kind in (*_HANDLING, "carry", "go", "leave", "enter")
    if moves and clause.modal in ("may", "might") and clause.perfect and not clause.negated:
        moved = resolve(scene, frame.theme, want="movable") if frame.kind not in ("leave", "enter") else []
        _report(scene, clause, moved or resolve(scene, frame.agent, "person", "person"), [])

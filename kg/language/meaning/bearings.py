"""Directions that a sentence gives in passing: "walked east to the mill", "a cave west of the lake"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kg.facts import IN
from kg.language.context.scene import Scene
from kg.language.grammar.frames import frame_of
from kg.language.grammar.headings import relation_of
from kg.language.grammar.syntax import Clause, Heading, Link, Phrase
from kg.language.meaning.layout import read_directions
from kg.relations import DIRECTIONS

_NEXT_LEG = re.compile(r"\b((?:north|south|east|west)\S*)(?: again)? (to .+)")
_STACKED = {"under": Heading(0, -1), "over": Heading(0, 1)}
_WISHING = ("intend", "seek", "fail")


def note_bearings(scene: Scene) -> None:
    """State each direction in the sentence that the reading of its clause did not."""
    for clause in _actual(scene):
        for position, link in enumerate(clause.links):
            heading = link.heading or _stacked(scene, link)
            ends = _ends(scene, clause, position) if heading is not None else None
            if heading is not None and ends is not None and _is_new(scene, *ends):
                scene.clause, scene.negated, scene.guess = clause, False, clause.unsure
                scene.state(ends[0], relation_of(heading), ends[1], amount=heading.distance)
        if (leg := _NEXT_LEG.search(clause.skipped)) and any(f.relation in DIRECTIONS for f in scene.facts):
            # "From the gate it runs east to the pond, and then south to the barn."
            read_directions(scene, scene.discourse.analyser.statement(f"You go {leg[1]} {leg[2]}").clauses)


def _actual(scene: Scene) -> Iterator[Clause]:
    """The clauses, relative ones too, that tell how things are and not how somebody wanted them."""
    for outer in scene.clauses:
        for clause in (outer, *(inner for phrase in outer.phrases() for inner in phrase.clauses)):
            is_unreal = clause.negated or clause.modal or clause.link in ("if", "or", "unless")
            if not (is_unreal or scene.lexicon.verbs.get(clause.verb) in _WISHING):
                yield clause


def _stacked(scene: Scene, link: Link) -> Heading | None:
    """ "Under" is a direction if it is taken from something that has been laid out."""
    landmarks = scene.resolved.get(link.object, ()) if link.object and link.preposition in _STACKED else ()
    return (
        _STACKED[link.preposition] if landmarks and landmarks[0] in scene.discourse.world.laid_out else None
    )


def _ends(scene: Scene, clause: Clause, position: int) -> tuple[str, str] | None:
    """What lies in the direction of this link, and from what."""
    link, frame, goal = clause.links[position], frame_of(clause, scene.lexicon), clause.find("to")
    before = clause.links[position - 1] if position else None
    moves = frame.kind in ("go", "ride", "lead", "leave") or clause.verb == "turn"
    ground: Phrase | None
    if before is not None and before.preposition in ("in", "to", "at", "for") and link.object is not None:
        figure, ground = before.object if before.preposition != "for" else None, link.object
    elif moves and goal is not None:
        figure, ground = goal, link.object or clause.find("from")
    elif link.object is not None and not (moves and clause.past):
        figure, ground = frame.theme or clause.subject, link.object
    else:
        return None
    figures = scene.resolved.get(figure, []) if figure is not None else []
    grounds = scene.resolved.get(ground, []) if ground is not None else _set_out_from(scene, clause, figures)
    return (figures[0], grounds[0]) if len(figures) == 1 and grounds else None


def _set_out_from(scene: Scene, clause: Clause, goals: list[str]) -> list[str]:
    """Where the mover was before getting to the goal."""
    movers = scene.resolved.get(clause.subject, [])[:1] if clause.subject is not None else []
    stops = [
        fact for fact in (*scene.lately(), *scene.facts) if fact.subject in movers and fact.relation == IN
    ]
    for earlier, later in reversed(list(pairwise(stops))):
        if later.object in goals and earlier.object is not None and scene.sort(earlier.object) == "place":
            scene.note(earlier.object, (earlier.sentence,))
            return [earlier.object]
    return []


def _is_new(scene: Scene, figure: str, ground: str) -> bool:
    """Whether these are two entities, and the sentence has given no such direction yet."""
    placed = {fact.object for fact in scene.facts if fact.relation in DIRECTIONS}
    placed_now = any(fact.subject == figure and fact.relation in DIRECTIONS for fact in scene.facts)
    known = figure in scene.cast and ground in scene.cast and figure != ground
    return known and not placed_now and not (ground in placed and scene.sort(figure) != "place")

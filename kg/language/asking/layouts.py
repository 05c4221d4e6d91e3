"""Questions about maps and pictures: what is north of it, is it next to that, how do you get there?"""

from kg.compounds import Among, Assuming, Cases, Exists, Merged, Otherwise, OwnerOf
from kg.errors import UnreadableQuestion
from kg.facts import IN
from kg.language.asking.referents import name, names, traveller_to
from kg.language.context.scene import Scene
from kg.language.grammar.frames import TOWARD, Frame
from kg.language.grammar.headings import combine, relation_of
from kg.language.grammar.interrogatives import Interrogative
from kg.language.grammar.syntax import Clause, Phrase
from kg.questions import (
    Bearing,
    Between,
    Compare,
    Directions,
    Fill,
    Holds,
    LiesToward,
    Neighbour,
    Question,
    WhereIs,
)
from kg.relations import DIRECTIONS
from kg.rules import Atom, X

_STACKING = {"under": "below", "over": "above", "on": "above"}
_UNDIRECTED = ("beside", "near", "opposite", "in front of", "behind")


def _direction(clause: Clause) -> tuple[str, Phrase | None] | None:
    """The direction that the clause names, and what it is taken from."""
    links = [link for link in clause.links if link.heading is not None]
    heading = combine([link.heading for link in links if link.heading]) if links else None
    if heading is None:
        return None
    return relation_of(heading), next((link.object for link in links if link.object), None) or clause.find(
        "from"
    )


def _is_mapped(scene: Scene, entity: str) -> bool:
    return any(fact.relation in DIRECTIONS and entity in fact[:3:2] for fact in scene.lately())


def _sides(scene: Scene, other: str) -> Question:
    """What lies next to something in a row or on a map."""
    compass = not scene.discourse.world.laid_out
    sides = ("north of", "east of", "south of", "west of") if compass else ("left of", "right of")
    return Assuming(Merged(tuple(Neighbour(side, other) for side in sides)), "nothing lies in between")


def placed(scene: Scene, asked: Interrogative, frame: Frame, gap: Phrase) -> Question | None:
    """What is north of the inn? What is the inn north of? What lies between them? Who sits next to Kit?"""
    question = _placed(scene, frame, gap)
    return OwnerOf(question) if question is not None and asked.asks == "whose" else question


def _placed(scene: Scene, frame: Frame, gap: Phrase) -> Question | None:
    clause = frame.clause
    if (found := _direction(clause)) is not None:
        if clause.subject is gap:
            return Neighbour(found[0], name(scene, found[1]))
        return Neighbour(found[0], name(scene, clause.subject), converse=True)
    if clause.subject is not gap or clause.objects:
        return None
    if (pair := clause.find("between")) is not None:
        ends = names(scene, pair)
        return Otherwise((Fill(Atom(X, "between", " and ".join(sorted(ends)))), Between(ends[0], ends[-1])))
    for link in clause.links if frame.kind in ("be", "stay") else ():
        if link.preposition in _STACKING and link.object is not None:
            landmark, world = name(scene, link.object), scene.discourse.world
            if landmark in world.laid_out and (
                link.preposition == "under" or not world.contents.get(landmark)
            ):
                return Neighbour(_STACKING[link.preposition], landmark)
        elif link.preposition in _UNDIRECTED and link.object is not None:
            other = name(scene, link.object)
            if any(fact[1:3] == (link.preposition, other) for fact in scene.lately()):
                return Fill(Atom(X, link.preposition, other))
            if link.preposition == "beside" and _is_mapped(scene, other):
                return _sides(scene, other)
    return None


def lies(scene: Scene, frame: Frame) -> Question | None:
    """Is the inn north of the mill? Is it between them, or next to it?"""
    clause = frame.clause
    if frame.kind not in ("be", "stay", "put") or not clause.links:
        return None
    if (found := _direction(clause)) is not None:
        return _toward(scene, name(scene, clause.subject), found[0], name(scene, found[1]))
    link = clause.links[0]
    if link.object is not None and link.preposition in ("in front of", "behind"):
        row = {fact.subject for fact in scene.lately() if fact.relation in ("in front of", "behind")}
        pair = (name(scene, clause.subject), name(scene, link.object)) if row else ("", "")
        return Compare(pair[0], link.preposition, pair[1]) if row.issuperset(pair) else None
    if link.object is None or link.preposition not in ("under", "over", "between", "beside"):
        return None
    subject, others = name(scene, clause.subject), names(scene, link.object)
    if link.preposition in _STACKING:
        is_picture = subject in scene.discourse.world.laid_out
        return LiesToward(subject, _STACKING[link.preposition], others[0]) if is_picture else None
    if not _is_mapped(scene, subject):
        return None
    near = Between(others[0], others[-1]) if link.preposition == "between" else _sides(scene, others[0])
    told = Holds(Atom(subject, link.preposition, " and ".join(sorted(others))))
    return Otherwise((told, Exists(Among(near, (subject,)))))


def _toward(scene: Scene, subject: str, direction: str, other: str) -> Question:
    """Whoever is not on the map lies where their place does."""
    spots = [_spot(scene, subject), _spot(scene, other)]
    question: Question = LiesToward(spots[0], direction, spots[1])
    for one, spot in zip((subject, other), spots, strict=True):
        if one != spot:
            question = Cases(WhereIs(one, level="container"), (spot,), (question,))
    return question


def _spot(scene: Scene, entity: str) -> str:
    """The entity or, for somebody or something not on the map, where that was last said to be."""
    if scene.sort(entity) == "place" or _is_mapped(scene, entity):
        return entity
    return scene.discourse.world.container(entity) or entity


def is_route(asked: Interrogative) -> bool:
    """Whether the question asks the way."""
    clause = asked.clause
    nouns = [phrase.key for phrase in (asked.gap, clause.subject, *clause.objects) if phrase is not None]
    if asked.asks == "how":
        is_of_thing = clause.past and (
            bool(clause.objects) or (clause.subject and clause.subject.noun == "thing")
        )
        return not is_of_thing and clause.verb in (
            "go",
            "get",
            "walk",
            "travel",
            "reach",
            "drive",
            "move",
            "head",
            "come",
        )
    on_the_way = clause.verb == "pass" and clause.find("from", "between") is not None and not clause.past
    return on_the_way or bool({"way", "route", "direction", "path"} & {*nouns})


def route(scene: Scene, asked: Interrogative) -> Question:
    """How do you go from here to there? Which direction is one from the other?"""
    clause = asked.clause
    clauses: list[Clause] = [clause, *asked.rest]
    clauses += [inner for outer in clauses for inner in outer.complements]
    links = [link for part in clauses for link in part.links if link.object not in (None, asked.gap)]
    links += [link for phrase in clause.phrases() for link in phrase.links]

    def first(*prepositions: str) -> Phrase | None:
        return next((link.object for link in links if link.preposition in prepositions), None)

    start, goal = first("from"), first(*TOWARD)
    if clause.verb == "pass" and (ends := first("between")) is not None:
        start, goal = ends.members[0], ends.members[-1]
    goal = goal or next(
        (
            part.objects[0]
            for part in clauses
            if part.verb == "reach" and part.objects and part.objects[0] is not asked.gap
        ),
        None,
    )
    subject = clause.subject
    if (
        clause.verb in ("be", "lie")
        and subject is not None
        and (reference := first("from", "relative to"))
        and not goal
    ):
        return Bearing(
            name(scene, subject.of if subject.key == "direction" else subject), name(scene, reference)
        )
    between = [
        stop
        for link in links
        if link.preposition in ("via", "past", "through")
        for stop in names(scene, link.object, "place")
    ]
    if start is not None and goal is not None and asked.asks != "how" and clause.verb == "pass":
        return Between(name(scene, start, "place"), name(scene, goal, "place"))
    if start is not None and goal is not None:
        return Directions((name(scene, start, "place"), *between, name(scene, goal, "place")))
    traveller = name(scene, subject, "person")
    if scene.sort(traveller) != "person":
        traveller = traveller_to(scene) or traveller
    visits = [
        fact.object
        for fact in scene.lately()
        if fact.subject == traveller and fact.relation in (IN, "live in") and fact.object and not fact.negated
    ]
    scene.discourse.consulted = True
    stops = [stop for stop, after in zip(visits, [*visits[1:], None], strict=False) if stop != after]
    if goal is None and (clause.past or (asked.gap and asked.gap.plural)) and len(stops) > 1:
        return (
            Merged((Directions(tuple(stops)),))
            if asked.gap and (asked.gap.plural or asked.gap.key == "direction")
            else Directions(tuple(stops))
        )
    end = _spot(scene, name(scene, goal, "place")) if goal is not None else _place_mentioned_last(scene)
    if goal is None:
        wishes = [fact for fact in scene.lately() if fact.subject == traveller and "want" in fact.relation]
        end = next((fact.object for fact in wishes[::-1] if fact.object and fact.object in scene.cast), end)
    if not stops or end is None or (goal is None and end == stops[-1]):
        raise UnreadableQuestion("the question does not say where the route starts and ends")
    return Directions((stops[-1], *between, end))


def _place_mentioned_last(scene: Scene) -> str | None:
    recent = [
        name for _, mentions in scene.discourse.recent for mention in mentions for name in mention.names
    ]
    return next((name for name in reversed(recent) if scene.sort(name) == "place"), None)

"""Directions between things, and neighbours that have none."""

import re
from dataclasses import replace
from itertools import pairwise

from kg.facts import IN, Sort
from kg.language.context import pronouns
from kg.language.context.reference import resolve
from kg.language.context.scene import OBJECT, Scene
from kg.language.grammar.frames import Frame
from kg.language.grammar.headings import combine, heading_of, relation_of
from kg.language.grammar.syntax import BEINGS, Clause, Heading, Link, Phrase
from kg.relations import DIRECTIONS

_WAYS = ("path", "road", "track", "trail", "lane", "corridor", "passage", "tunnel", "door", "gate", "bridge")
_FIRST_LIES = {"top": "above", "bottom": "below"} | {
    side: f"{side} of" for side in ("left", "right", "north", "south", "east", "west")
}
_ORDERED = re.compile(
    rf"\b({'|'.join(_FIRST_LIES)}) to (?:{'|'.join(_FIRST_LIES)})\b|\brow\b.*\bin that order"
)
_PEOPLE = ("he", "she", "they", "we", "i")
_REACHING = ("reach", "find", "see", "hit", "enter", "strike")


def lay_out(scene: Scene, clause: Clause, names: list[str]) -> None:
    """State the directions that a clause gives: "north of the inn", "above the sink and to the left"."""
    links = [link for link in clause.links if link.heading is not None]
    landmarks: dict[str, list[Heading]] = {}
    latest: list[str] = []
    origin = clause.find("from")
    if (
        origin is not None
        and clause.subject is not None
        and origin.form == "noun"
        and clause.subject.determiner == "a"
    ):
        # In "further right is a calendar from the shop", the shop is no landmark.
        origin = origin if scene.cast.alike(origin.key) else None
    for link in sorted(links, key=lambda link: link.object is None):
        assert link.heading is not None
        sort: Sort = "place" if link.heading.compass else "thing"
        _follow_parallel(scene, link)
        latest = (
            _on_the_map(scene, resolve(scene, link.object or origin, sort, barred=names))
            or latest
            or _landmark(scene, names)
        )
        # Nothing is in a straight line with each of "the bunks"; the rest follows from how those lie.
        is_row = link.object is not None and link.object.form == "noun" and link.object.plural
        for landmark in latest[:1] if is_row else latest:
            landmarks.setdefault(landmark, []).append(link.heading)
    for landmark, headings in landmarks.items():
        heading = combine(headings)
        if landmark in names:
            scene.doubt("it is not clear what lies which way from what", names)
        for name in names if landmark in scene.cast and landmark not in names else ():
            if heading is None:
                continue
            scene.state(
                name,
                relation_of(heading),
                landmark,
                amount=headings[0].distance if len(headings) == 1 else None,
            )


def _follow_parallel(scene: Scene, link: Link) -> None:
    """In "the mill is west of the pond, and the barn east of it", "it" is the pond again."""
    told = next((fact for fact in reversed(scene.facts) if fact.relation in DIRECTIONS), None)
    if (
        link.object is None
        or link.object.key != "it"
        or link.heading is None
        or told is None
        or told.object is None
    ):
        return
    back = link.heading._replace(east=-link.heading.east, north=-link.heading.north)
    if relation_of(back) == told.relation:
        scene.resolved[link.object] = [told.object]


def read_directions(scene: Scene, clauses: list[Clause]) -> list[Clause]:
    """Read "Go north from the mill and you reach the inn" as where the inn is; return the other clauses."""
    _list_in_order(scene, clauses)
    rest: list[Clause] = []
    way: tuple[Heading, Phrase | None] | None = None
    for clause in map(_as_standing, clauses):
        subject = clause.subject
        is_way = subject is not None and _is_way(clause, subject)
        if not (is_way or (not clause.past and clause.verb and (subject is None or subject.key == "you"))):
            rest.append(clause)
            continue
        steps = [clause, *clause.complements]
        sides = (
            [Link("", None, heading_of(one.object.key)) for one in subject.links if one.object]
            if subject
            else []
        )
        link = next(
            (link for link in (*(k for step in steps for k in step.links), *sides) if link.heading), None
        )
        if link is not None and link.heading is not None and clause.verb not in ("find", "see", "have"):
            starts = (link.object, *(step.find("from") for step in steps), subject and subject.of)
            way = link.heading, next(filter(None, starts), None)
        goal = next(filter(None, map(_goal, reversed(steps))), None)
        if way is not None and goal is not None:
            scene.clause = Clause(subject=goal, verb="be", links=(Link("", way[1], way[0]),))
            if way[1] is None and (start := _reached(scene)) is not None:
                scene.clause.links[0].object = start
            lay_out(scene, scene.clause, resolve(scene, goal, "place"))
            rest += goal.clauses
            way = None
        elif link is None or way is None:
            rest.append(clause)
    return rest


def _as_standing(clause: Clause) -> Clause:
    """ "Over the fish comes a frog" and "West of it you will notice a mill" say where those are."""
    subject = clause.subject
    is_placed = any(
        link.object and (link.heading or link.preposition in ("over", "under")) for link in clause.links
    )
    if subject is None or not is_placed or clause.past or clause.negated:
        return clause
    if (
        clause.verb == "come"
        and subject.form == "noun"
        and clause.words
        and clause.words[0].tag == "preposition"
    ):
        return replace(clause, verb="be")
    if subject.key == "you" and clause.verb in ("notice", "spot") and len(clause.objects) == 1:
        return replace(clause, subject=clause.objects[0], verb="be", objects=(), modal="")
    return clause


def _is_way(clause: Clause, subject: Phrase) -> bool:
    """Whether it is a path that "runs east to the spa", and not somebody on it."""
    is_lifeless = (
        subject.form != "name" and subject.noun not in (*BEINGS, "vehicle") and subject.key not in _PEOPLE
    )
    if clause.verb not in ("lead", "run", "go", "take") or not is_lifeless:
        return False
    return subject.key in _WAYS or (not clause.past and clause.find("to") is not None)


def _list_in_order(scene: Scene, clauses: list[Clause]) -> None:
    """State the row that "from left to right" or "in that order" makes of a list."""
    groups = [phrase for clause in clauses for phrase in clause.phrases() if len(phrase.parts) > 1]
    found = _ORDERED.search(scene.story.sentences.get(scene.number, "").lower()) if groups else None
    if found is not None:
        scene.clause = clauses[0]
        names = resolve(scene, max(groups, key=lambda group: len(group.parts)))
        for one, other in pairwise(names):
            scene.state(
                one,
                _FIRST_LIES[found[1] or "left"],
                other,
                guess="" if found[1] else "the row runs from the left",
            )


def _goal(clause: Clause) -> Phrase | None:
    """Where one "comes to", or what one "reaches"."""
    ends = [
        link.object for link in clause.links if link.preposition in ("to", "at", "into", "in") and link.object
    ]
    ends += [one for one in clause.objects if clause.verb in _REACHING and one.form != "pronoun"]
    return next((end for end in reversed(ends) if end.determiner or end.form == "name" or end.owner), None)


def _reached(scene: Scene) -> Phrase | None:
    """Where one "keeps going" from: the place that was put on the map last."""
    for fact in reversed((*scene.lately(), *scene.facts)):
        start = (
            fact.subject if fact.relation in DIRECTIONS else fact.object if fact[:2] == ("you", IN) else None
        )
        if start is not None:
            phrase = Phrase("noun", determiner="the")
            scene.resolved[phrase] = [start]
            scene.note(start, (fact.sentence,))
            return phrase
    return None


def at_the_end(scene: Scene, clause: Clause) -> bool:
    """State that what is "on the far left" is left of all that has been laid out."""
    keys = [word.key for word in clause.words]
    pairs = (
        pairwise(keys) if scene.lexicon.verbs.get(clause.verb, "stay") == "stay" and "of" not in keys else ()
    )
    side = next((way for far, way in pairs if far in ("far", "extreme") and way in ("left", "right")), "")
    for name in resolve(scene, clause.subject) if side else ():
        rows = [fact for fact in scene.lately() if fact.relation in ("left of", "right of")]
        for other, sentence in {
            one: fact.sentence for fact in rows for one in fact[:3:2] if one != name
        }.items():
            scene.note(str(other), (sentence,))
            scene.state(name, f"{side} of", other)
    return bool(side)


def made_beside(scene: Scene, frame: Frame) -> bool:
    """State where a thing was built, drawn or sewn: "a boat is sewn below the sun"."""
    clause = frame.clause
    toward = [
        link for link in clause.links if link.heading and (link.object is None or link.object.key == "its")
    ]
    if toward and frame.agent and frame.theme and clause.verb in ("have", "adjoin", "border"):
        # "The house has a well to the west", "The kitchen adjoins the hall on the west".
        figure, ground = (frame.theme, frame.agent) if clause.verb == "have" else (frame.agent, frame.theme)
        sort: Sort = "place" if toward[0].heading and toward[0].heading.compass else "thing"
        resolve(scene, ground, sort)
        lay_out(scene, Clause(links=(Link("", ground, toward[0].heading),)), resolve(scene, figure, sort))
        return True
    is_placed = any(link.heading and link.object for link in clause.links)
    if (
        not is_placed
        or frame.theme is None
        or not (
            frame.kind == "make"
            or clause.verb in ("show", "mark")
            or (clause.passive and frame.kind in ("", "other"))
        )
    ):
        return False
    is_map = any(link.heading and link.heading.compass for link in clause.links)
    lay_out(scene, clause, resolve(scene, frame.theme, "place" if is_map else "thing"))
    return frame.agent is None or frame.kind != "make"


def neighbours(scene: Scene, clause: Clause, names: list[str]) -> None:
    """State "next to", "opposite" and "between", which give no direction."""
    across = clause.find("from") if clause.find("across") is not None else None
    for link in (Link("opposite", across),) if across is not None else clause.links:
        if link.preposition in ("beside", "near", "opposite", "between", "in front of", "behind"):
            others = (
                resolve(scene, link.object, scene.sort(names[0]) or "thing", barred=names) if names else []
            )
            for name in names:
                if link.preposition == "between":
                    scene.state(name, "between", " and ".join(sorted(others)))
                    _place_between(scene, name, others)
                    continue
                for other in others:
                    scene.state(name, link.preposition, other)
                    converse = {"in front of": "behind", "behind": "in front of"}.get(
                        link.preposition, link.preposition
                    )
                    scene.state(other, converse, name)


def _place_between(scene: Scene, name: str, ends: list[str]) -> None:
    """What is between two things in a row is in that row."""
    for fact in scene.lately() if len(ends) == 2 else ():
        if fact.relation in DIRECTIONS and {fact.subject, fact.object} == set(ends) and not fact.negated:
            scene.note(name, (fact.sentence,))
            scene.state(fact.subject, fact.relation, name)
            scene.state(name, fact.relation, fact.object)
            return


def _on_the_map(scene: Scene, names: list[str]) -> list[str]:
    """ "South of you" is south of where you are."""
    spot = scene.discourse.world.last("you") if names == ["you"] else None
    if spot is None or spot.object is None:
        return names
    scene.note(spot.object, (spot.sentence,))
    return [spot.object]


def _landmark(scene: Scene, barred: list[str]) -> list[str]:
    """What "to the north" is reckoned from, when the clause does not say."""
    for candidate in pronouns.mentions(scene):
        name = candidate.mention.names[0]
        if name not in barred and candidate.mention.role <= OBJECT and scene.sort(name) != "person":
            scene.note(name, candidate.context, f"the direction is from the {name}")
            return [name]
    return []


def stack(scene: Scene, clause: Clause, name: str) -> bool:
    """Read "over" and "under" as directions. True if that is all they are, as in a picture."""
    if (support := clause.find("on")) is not None and not scene.negated and _is_pile(scene, name, support):
        scene.state(name, "above", resolve(scene, support, barred=[name])[0])
    other = clause.find("over", "under")
    if other is None or other.either or scene.negated:
        return False
    if scene.sort(name) == "person" and other.form != "name":
        return False
    laid_out, over = scene.discourse.world.laid_out, clause.find("over") is other
    landmarks = resolve(scene, other, barred=[name])
    storeys = scene.sort(name) != "thing" and all(scene.sort(one) == scene.sort(name) for one in landmarks)
    in_picture = over or storeys or not laid_out.isdisjoint([name, *landmarks])
    for landmark in landmarks:
        if scene.sort(landmark) == scene.sort(name) and (
            in_picture or scene.cast[landmark].noun in ("", "thing")
        ):
            scene.state(name, "above" if over else "below", landmark)
    return in_picture


def _is_pile(scene: Scene, name: str, support: Phrase) -> bool:
    """Whether one thing is on another of its own kind, as books and crates are."""
    return scene.sort(name) == "thing" and len(support.words) > 1 and support.key == scene.cast[name].head

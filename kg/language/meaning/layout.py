"""Directions between things, and neighbours that have none."""

from kg.facts import Sort
from kg.language.context import pronouns
from kg.language.context.reference import resolve
from kg.language.context.scene import OBJECT, Scene
from kg.language.grammar.headings import combine, relation_of
from kg.language.grammar.syntax import Clause, Heading


def lay_out(scene: Scene, clause: Clause, names: list[str]) -> None:
    """State the directions that a clause gives: "north of the inn", "above the sink and to the left"."""
    links = [link for link in clause.links if link.heading is not None]
    landmarks: dict[str, list[Heading]] = {}
    latest: list[str] = []
    for link in sorted(links, key=lambda link: link.object is None):
        assert link.heading is not None
        sort: Sort = "place" if link.heading.compass else "thing"
        latest = (
            resolve(scene, link.object or clause.find("from"), sort, barred=names)
            or latest
            or _landmark(scene, names)
        )
        for landmark in latest:
            landmarks.setdefault(landmark, []).append(link.heading)
    for landmark, headings in landmarks.items():
        heading = combine(headings)
        for name in names if heading is not None and landmark in scene.cast else ():
            assert heading is not None
            scene.state(
                name,
                relation_of(heading),
                landmark,
                amount=headings[0].distance if len(headings) == 1 else None,
            )


def neighbours(scene: Scene, clause: Clause, names: list[str]) -> None:
    """State "next to", "opposite" and "between", which give no direction."""
    for link in clause.links:
        if link.preposition in ("beside", "near", "opposite", "between", "in front of", "behind"):
            others = (
                resolve(scene, link.object, scene.sort(names[0]) or "thing", barred=names) if names else []
            )
            for name in names:
                if link.preposition == "between":
                    scene.state(name, "between", " and ".join(sorted(others)))
                    continue
                for other in others:
                    scene.state(name, link.preposition, other)
                    converse = {"in front of": "behind", "behind": "in front of"}.get(
                        link.preposition, link.preposition
                    )
                    scene.state(other, converse, name)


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
    other = clause.find("over", "under")
    if other is None or other.either or scene.negated or scene.sort(name) != "thing":
        return False
    laid_out, over = scene.discourse.world.laid_out, clause.find("over") is other
    landmarks = resolve(scene, other, barred=[name])
    in_picture = over or not laid_out.isdisjoint([name, *landmarks])
    for landmark in landmarks:
        if scene.sort(landmark) == "thing" and (in_picture or scene.cast[landmark].noun in ("", "thing")):
            scene.state(name, "above" if over else "below", landmark)
    return in_picture

"""The one relation for each scale of comparison."""

from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Clause, Quality
from kg.language.text.morphology import comparative

MOST_RANKED = 200
"""A scale with more entities than this is not searched for its extremes."""

_MEASURES = {"cost": "expensive", "weigh": "heavy", "earn": "rich"}


def scale_of(
    scene: Scene, clause: Clause, quality: Quality, names: list[str] | None = None
) -> tuple[str, bool]:
    """The relation for a comparative or superlative, and whether the subject has more on that scale."""
    adjective = quality.adjective or _MEASURES.get(clause.verb, "")
    more = quality.degree not in ("less", "least")
    if not adjective:
        return (f"more {quality.text} than" if quality.text else f"{clause.verb} more than"), more
    if adjective.endswith("ly") and adjective not in scene.lexicon.adjectives:
        adjective = adjective[:-2]
    pole, rising = scene.lexicon.scales.get(adjective, (adjective, True))
    if adjective == "short":
        ranked = scene.discourse.world.ranked
        people = not names or scene.sort(names[0]) == "person"
        pole = "tall" if "taller than" in ranked or (people and "longer than" not in ranked) else "long"
    if adjective == "light" and "brighter than" in scene.discourse.world.ranked:
        pole, rising = (
            ("heavy", False) if "heavier than" in scene.discourse.world.ranked else ("bright", True)
        )
    return f"{comparative(pole, scene.lexicon)} than", more == rising


def extreme_named(scene: Scene, relation: str, more: bool) -> str | None:
    """Who "the tallest" is, if the comparisons so far single one out."""
    ranked = scene.discourse.world.ranked.get(relation, {})
    beaten = scene.discourse.world.outdone.get((relation, more), set())
    left = [name for name in ranked if name not in beaten] if len(ranked) < MOST_RANKED else []
    if len(left) != 1:
        return None
    scene.note(left[0], tuple(ranked.values()))
    return left[0]

"""The one relation for each scale of comparison."""

from itertools import pairwise

from kg.language.context.scene import Scene
from kg.language.grammar.syntax import Clause, Quality
from kg.language.text.morphology import comparative

MOST_RANKED = 200
"""A scale with more entities than this is not searched for its extremes."""

LATER = "later than"
BETTER = "better than"

MEASURING = {"cost": "expensive", "weigh": "heavy", "earn": "rich"}


def scale_of(
    scene: Scene, clause: Clause, quality: Quality, names: list[str] | None = None
) -> tuple[str, bool]:
    """The relation for a comparative or superlative, and whether the subject has more on that scale."""
    adjective = quality.adjective or MEASURING.get(clause.verb, "")
    more = quality.degree not in ("less", "least")
    if not adjective:
        return _amount_scale(scene, clause.verb, quality.text), more
    if adjective.endswith("ly") and adjective not in scene.lexicon.adjectives:
        adjective = adjective[:-2]
    pole, rising = scene.lexicon.scales.get(adjective, (adjective, True))
    if adjective == "short":
        ranked = scene.discourse.world.ranked
        people = not names or scene.sort(names[0]) == "person"
        pole = "tall" if "taller than" in ranked or (people and "longer than" not in ranked) else "long"
    relation = f"{comparative(pole, scene.lexicon)} than"
    if pole in ("good", "late") and (skill := _in_respect(scene, clause, relation)):
        return skill, more == rising
    for sense in scene.lexicon.classes["other sense"].get(adjective, "").split():
        other, up = scene.lexicon.scales[sense]
        ranked, alternative = scene.discourse.world.ranked, f"{comparative(other, scene.lexicon)} than"
        if relation not in ranked and alternative in ranked:
            return alternative, more == up
    return relation, more == rising


def _in_respect(scene: Scene, clause: Clause, relation: str) -> str:
    """Singing better is not dancing better, nor is leaving later arriving later. "" for the plain scale."""
    if relation == LATER:
        return f"later to {clause.verb} than" if clause.verb in ("leave", "wake") else ""
    phrases = [phrase for phrase in clause.phrases() if phrase.words and phrase.words[0].degree]
    after = [two for one, two in pairwise(clause.words) if one.degree and not two.tag]
    noun = next(iter([*after, *(phrase.words[-1] for phrase in phrases if phrase.words[1:])]), None)
    skill = noun.lemma if clause.verb == "be" and noun and noun.noun in ("person", "") else clause.verb
    known = [name for name in scene.discourse.world.ranked if name.startswith("better at ")]
    if skill in ("be", "do", "get", "finish", "come", "seem", "become", "perform", "look", "like"):
        return known[0] if len(known) == 1 and BETTER not in scene.discourse.world.ranked else ""
    same = next((name for name in known if name.startswith(f"better at {skill[:3]}")), "")
    return same or ("" if scene.asking and not known else f"better at {skill} than")


def _amount_scale(scene: Scene, verb: str, noun: str) -> str:
    """One scale for "scored more points" and "scored more", whichever the story says first."""
    own = f"more {noun} than" if noun else f"{verb} more than"
    told = [fact for fact in (*scene.lately(), *scene.facts) if "more " in fact.relation]
    if any(fact.relation == own for fact in told):
        return own
    if noun:
        return next((fact.relation for fact in told if fact.relation == f"{verb} more than"), own)
    amounts = [fact.relation for fact in told if fact.relation.split()[1] not in scene.lexicon.adjectives]
    return next((one for one in reversed(amounts) if one.startswith("more ")), own)


def race_scale(scene: Scene) -> tuple[str, bool] | None:
    """The scale on which the story has put some ahead of others, and whether being ahead is having more."""
    ranked = scene.discourse.world.ranked
    return next(
        (scale for scale in ((LATER, False), (BETTER, True), ("faster than", True)) if scale[0] in ranked),
        None,
    )


def extreme_named(scene: Scene, relation: str, more: bool) -> str | None:
    """Who "the tallest" is, if the comparisons so far single one out."""
    ranked = scene.discourse.world.ranked.get(relation, {})
    beaten = scene.discourse.world.outdone.get((relation, more), set())
    left = [name for name in ranked if name not in beaten] if len(ranked) < MOST_RANKED else []
    if len(left) != 1:
        return None
    scene.note(left[0], tuple(ranked.values()))
    return left[0]

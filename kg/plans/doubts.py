"""Answers that rest on what a story does not say. They are proved only if nothing in it went unheeded."""

from kg.facts import BELONGS_TO, GENDER, IN, IS, IS_A, WITH
from kg.plans.compounds import guessed
from kg.plans.running import Finding
from kg.plans.scene import Scene
from kg.relations import DIRECTIONS, KIN_SUFFIX, is_comparison

_UNDERSTOOD = frozenset([IN, WITH, BELONGS_TO, IS, IS_A, GENDER, *DIRECTIONS])
_REACH = 40
"""How many facts back a guessed move still casts doubt."""
_NOTHING_MISSED = "what was not fully understood moves nothing"


def if_all_is_read(scene: Scene, finding: Finding) -> Finding:
    """The finding, as only likely if some of the story is unread or was read on a guess."""
    is_doubtful = bool(scene.story.unread) or any(
        fact.guess and fact.relation == IN and not fact.negated
        for fact in scene.facts[max(scene.end - _REACH, 0) : scene.end]
    )
    return guessed(finding, _NOTHING_MISSED) if is_doubtful else finding


def if_all_is_understood(scene: Scene, finding: Finding) -> Finding:
    """The same, and also if the story has a verb without built-in meaning, which may tell of a move."""
    relations = scene.timeline.outline.relations.keys() - _UNDERSTOOD
    if any(not (is_comparison(one) or one.endswith(KIN_SUFFIX)) for one in relations):
        return guessed(finding, _NOTHING_MISSED)
    return if_all_is_read(scene, finding)

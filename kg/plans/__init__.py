"""Plans: how each kind of question is answered from the five primitives, whichever engine supplies them."""

from collections.abc import Callable
from typing import Any

from kg import questions as q
from kg.plans import (
    comparisons,
    compounds,
    events,
    holdings,
    kinds,
    kinship,
    motives,
    owners,
    space,
    trajectories,
    whereabouts,
)
from kg.plans.closures import Closure
from kg.plans.contradictions import contradictions
from kg.plans.patterns import inferred, query, query_premises, state
from kg.plans.proof import Explain, Proof
from kg.plans.running import Finding, Plan, run
from kg.plans.scene import Scene

__all__ = [
    "Closure",
    "Explain",
    "Finding",
    "Plan",
    "Proof",
    "Scene",
    "contradictions",
    "inferred",
    "plan_for",
    "query",
    "query_premises",
    "run",
    "state",
]

_PLANS: dict[type[q.Question], Callable[[Scene, Any], Plan[Finding]]] = {
    q.WhereIs: whereabouts.where_is,
    q.IsIn: whereabouts.is_in,
    q.Together: whereabouts.together,
    q.AdjacentStop: trajectories.adjacent_stop,
    q.Visited: trajectories.visited,
    q.WhoHas: holdings.who_has,
    q.AdjacentHolder: holdings.adjacent_holder,
    q.WhoOwns: holdings.who_owns,
    q.Contents: holdings.contents,
    q.Company: holdings.company,
    q.Belongings: owners.belongings,
    q.Feature: owners.feature,
    q.OwnerOf: lambda scene, question: owners.owner_of(scene, plan_for(scene, question.question)),
    q.NumberOf: lambda scene, question: owners.number_of(plan_for(scene, question.question)),
    q.InState: events.in_state,
    q.AllOf: lambda scene, question: compounds.every(plan_for, scene, question),
    q.OneOf: lambda scene, question: compounds.one_of(plan_for, scene, question),
    q.Opposite: lambda scene, question: compounds.opposite(plan_for, scene, question),
    q.Partly: lambda scene, question: compounds.partly(plan_for, scene, question),
    q.Reckoning: lambda scene, question: compounds.reckoning(plan_for, scene, question),
    q.WhenDid: events.when_did,
    q.WhoDid: events.who_did,
    q.Happened: events.happened,
    q.Why: motives.why,
    q.WhereNext: motives.where_next,
    q.Holds: kinds.holds,
    q.Fill: kinds.fill,
    q.Attribute: kinds.attribute,
    q.Compare: comparisons.compare,
    q.Extreme: comparisons.extreme,
    q.LiesToward: space.lies_toward,
    q.Neighbour: space.neighbour,
    q.Between: space.between,
    q.Bearing: space.bearing,
    q.Directions: space.directions,
    q.Kinship: kinship.kinship,
    q.Relative: kinship.relative,
}


def plan_for(scene: Scene, question: q.Question) -> Plan[Finding]:
    """The plan that answers a question as of a point in a story."""
    return _PLANS[type(question)](scene, question)

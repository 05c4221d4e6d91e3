"""Plans: how each kind of question is answered from the six primitives, whichever engine supplies them."""

from collections.abc import Callable
from typing import Any

from kg import compounds as c
from kg import questions as q
from kg.plans import (
    comparisons,
    compounds,
    contents,
    events,
    histories,
    holdings,
    kinds,
    kinship,
    lists,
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
    q.Contents: contents.contents,
    q.Company: contents.company,
    q.Belongings: owners.belongings,
    q.Owners: owners.owners,
    q.Feature: owners.feature,
    q.InState: events.in_state,
    q.WhenDid: histories.when_did,
    q.HowLong: histories.how_long,
    q.Stops: histories.stops,
    q.Holders: histories.holders,
    q.Sometime: histories.sometime,
    q.WhereMightBe: histories.where_might_be,
    q.WhoDid: events.who_did,
    q.Happened: events.happened,
    q.Thwarted: events.thwarted,
    q.Why: motives.why,
    q.WhereNext: motives.where_next,
    q.Holds: kinds.holds,
    q.Fill: kinds.fill,
    q.Attribute: kinds.attribute,
    q.Compare: comparisons.compare,
    q.Extreme: comparisons.extreme,
    q.Ranking: comparisons.ranking,
    q.Beyond: comparisons.beyond,
    q.LiesToward: space.lies_toward,
    q.Neighbour: space.neighbour,
    q.Between: space.between,
    q.Bearing: space.bearing,
    q.Directions: space.directions,
    q.Kinship: kinship.kinship,
    q.Relative: kinship.relative,
}
_COMPOUNDS: dict[type[q.Question], Callable[[compounds.Planner, Scene, Any], Plan[Finding]]] = {
    c.AllOf: compounds.every,
    c.Which: compounds.which,
    c.Opposite: compounds.opposite,
    c.Surely: compounds.surely,
    c.Assuming: compounds.assuming,
    c.Somebody: compounds.somebody,
    c.Otherwise: compounds.otherwise,
    c.Bridged: compounds.bridged,
    c.Cases: compounds.cases,
    c.Partly: compounds.partly,
    c.Reckoning: compounds.reckoning,
    c.OwnerOf: owners.owner_of,
    c.Exists: lists.exists,
    c.NumberOf: lists.number_of,
    c.Merged: lists.merged,
    c.Among: lists.among,
    c.Adjacent: lists.adjacent,
    c.Nth: lists.nth,
    c.Precedes: lists.precedes,
    c.Tally: lists.tally,
}


def plan_for(scene: Scene, question: q.Question) -> Plan[Finding]:
    """The plan that answers a question as of a point in a story."""
    plan = _PLANS.get(type(question))
    return plan(scene, question) if plan else _COMPOUNDS[type(question)](plan_for, scene, question)

"""`Locate` and `Match` by graph search."""

from bisect import bisect_left

from kg.facts import WITH
from kg.primitives import Hit, Hop, Locate, Match, Whereabouts, places
from kg.search.fact_graph import FactGraph
from kg.tuples import new


def locate(graph: FactGraph, request: Locate) -> Whereabouts:
    """Follow each entity's latest placing outwards."""
    _, name, at, end = request
    facts = graph.facts
    hops: list[Hop] = []
    denials: tuple[Hop, ...] = ()
    followed = set()
    look = at
    while True:
        placings, denied = graph.history(name)
        later = bisect_left(placings, look)
        if not later and not denied:
            return new(Whereabouts, (hops, -1, (), denials))
        moment = placings[later - 1] if later else -1
        fact = facts[moment]
        container = fact.object if later else None
        if denied or fact.options:
            options = [*dict.fromkeys(filter(None, (container, *fact.options)))] if later else []
            limit = look if len(options) < 2 else min(end, *placings[later : later + 1], end)
            ended, found = None, []
            for denial in denied[bisect_left(denied, moment) : bisect_left(denied, limit)]:
                place = facts[denial].object or ""
                found.append(Hop(name, place, denial))
                if place in options and len(options) > 1:
                    options.remove(place)
                elif place in options and ended is None and denial < look:
                    ended = denial
            denials = (*denials, *found)
            if ended is not None:
                return Whereabouts(hops, ended, (), denials)
            if len(options) != 1:
                return Whereabouts(hops, moment, tuple(options), denials)
            container = options[0]
        if container is None or moment in followed:
            return Whereabouts(hops, moment, (), denials)
        followed.add(moment)
        beside = fact.relation == WITH
        hops.append(new(Hop, (name, container, moment, beside)))
        name, look = container, moment if beside else at


def match(graph: FactGraph, request: Match) -> list[Hit]:
    """Filter the facts on the edges of one entity that the pattern names."""
    _, event, want, start, end, among, pick = request
    subject, relation, object_ = event.subject, event.relation, event.object
    moments = _candidates(graph, request)
    within = range(bisect_left(moments, start), bisect_left(moments, end))
    hits = []
    for index in reversed(within) if pick == "last" else within:
        moment = moments[index]
        fact = graph.facts[moment]
        if (
            (relation is None or fact.relation == relation)
            and (subject is None or fact.subject == subject)
            and (object_ is None or fact.object == object_ or (among != "facts" and object_ in fact.options))
            and (event.agent is None or fact.agent == event.agent)
            and (event.source is None or fact.source == event.source)
            and (not event.actions or fact.action in event.actions)
            and (among == "facts" or places(fact))
            and (among != "standing" or _stands(graph.history(fact.subject)[0], moment, end))
        ):
            hits.append(new(Hit, (moment, object_ if want == "object" and object_ else getattr(fact, want))))
            if pick != "all":
                break
    return hits


def _candidates(graph: FactGraph, request: Match) -> "list[int] | range":
    event = request.event
    if event.subject is not None:
        return graph.leaving(event.subject) if request.among == "facts" else graph.history(event.subject)[0]
    if event.object is not None:
        return graph.entering(event.object)
    for field in ("agent", "source", "relation"):
        if (value := getattr(event, field)) is not None:
            return graph.having(field, value)
    return range(graph.size)


def _stands(placings: list[int], moment: int, end: int) -> bool:
    return placings[bisect_left(placings, end) - 1] == moment

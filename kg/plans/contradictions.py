"""Contradictions and continuity slips, each with a smallest set of sentences that shows it."""

from functools import partial

from kg.answers import Clash, support
from kg.facts import INVOLVED
from kg.kin_words import meaning
from kg.plans.deduction import premises
from kg.plans.kinds import changed_to
from kg.plans.meetings import parties, trace_all
from kg.plans.orders import AXES, Order, path_to, scale
from kg.plans.proof import Explain, Proof, all_of, citing
from kg.plans.running import Plan, gather
from kg.plans.scene import Scene
from kg.plans.shortfalls import overdrafts, revivals
from kg.plans.space import is_measured, loop_through
from kg.plans.trails import Trail, follow
from kg.primitives import (
    BACKWARD,
    FORWARD,
    Consequences,
    Layout,
    Offset,
    Walk,
    any_direction,
    is_timeless,
    places,
)
from kg.program import signed, stated_as, to_atom
from kg.relations import is_comparison
from kg.rules import EXCEPTION
from kg.wording import phrase, retell, the

Found = list[tuple[str, Explain]]

_MOST_UNREAD = 3


def contradictions(scene: Scene) -> Plan[list[Clash]]:
    """All clashes in the scene, in the order of their last sentence; none holds another."""
    relations = scene.timeline.outline.relations
    checks = [
        _cycles(scene, scale(name), f"the comparisons {name!r} go round in a circle")
        for name in relations
        if is_comparison(name)
    ]
    checks += [_cycles(scene, axis, "no map fits these directions") for axis in AXES]
    checks += [_cycles(scene, _GENERATIONS, "someone would be of an earlier generation than themselves")]
    checks += [_open_loops(scene), _both_ways(scene), _slips(scene)]
    clashes: list[Clash] = []
    missing = [one for one in (*overdrafts(scene), *revivals(scene)) if _is_wholly_read(scene, one[1])]
    for found in (*(yield from gather(checks)), _two_genders(scene), missing):
        for message, explain in found:
            steps = Proof.of(scene, explain)
            # A clash that rests on a guessed reading tells more of the reading than of the story.
            if not any(
                (step.guessed and step.assumption != INVOLVED) or step.rule == EXCEPTION for step in steps
            ):
                clashes.append(Clash(support(steps), message, steps))
    smallest: dict[int, list[Clash]] = {}
    for clash in sorted(clashes, key=lambda clash: len(clash.support)):
        sentences = set(clash.support)
        if not any(
            sentences.issuperset(other.support) for number in sentences for other in smallest.get(number, ())
        ):
            smallest.setdefault(max(sentences, default=0), []).append(clash)
    return [clash for number in sorted(smallest) for clash in smallest[number]]


def _generation(relation: str) -> int | None:
    kin = meaning(relation)
    return None if kin is None or "S" in kin.moves else kin.generations


def _generation_links(relation: str, negated: bool) -> int:
    gap = None if negated else _generation(relation)
    return 0 if gap is None else FORWARD * (gap >= 0) | BACKWARD * (gap <= 0)


_GENERATIONS = Order(
    _generation_links, lambda relation, _: bool(_generation(relation)), "older in line than", "level with"
)


def _two_genders(scene: Scene) -> Found:
    """People called by a woman's kin word and by a man's."""
    told: dict[str, dict[str, int]] = {}
    for moment, fact in enumerate(scene.facts[: scene.end]):
        if (kin := meaning(fact.relation)) and kin.gender and not fact.negated and not fact.guess:
            told.setdefault(fact.subject, {}).setdefault(kin.gender, moment)
    both = {name: moments for name, moments in told.items() if len(moments) > 1}
    return [
        (f"{name} is called both female and male", citing(*moments.values()))
        for name, moments in both.items()
    ]


def _cycles(scene: Scene, order: Order, message: str) -> Plan[Found]:
    """Strict links from whose lower end a downhill walk leads back to the upper one."""
    # A search for each link would take quadratic time, so the links on no cycle are set aside first.
    import networkx as nx

    downhill: nx.DiGraph[str] = nx.DiGraph()
    strict = {}
    for moment, fact in enumerate(scene.facts[: scene.end]):
        ways = order.links(fact.relation, fact.negated) if is_timeless(fact) and fact.object else 0
        for way, link in (
            (FORWARD, (fact.subject, str(fact.object))),
            (BACKWARD, (str(fact.object), fact.subject)),
        ):
            if ways & way:
                downhill.add_edge(*link)
                if order.is_strict(fact.relation, fact.negated):
                    strict[link] = moment
    component = {
        name: index
        for index, names in enumerate(nx.strongly_connected_components(downhill))
        for name in names
    }
    found: Found = []
    shown: set[int] = set()
    for (upper, lower), moment in reversed(strict.items()):
        if component[upper] == component[lower] and moment not in shown:
            path = path_to((yield Walk(scene.timeline, lower, order.links, scene.end, upper)), upper)
            if path:
                loop = sorted({moment, *[hop.moment for hop in path if upper != lower]})
                shown.update(loop)
                found.append((message, citing(*loop)))
    return found


def _open_loops(scene: Scene) -> Plan[Found]:
    """Loops of directions with known distances that do not come back to their start."""
    found: Found = []
    placed: set[str] = set()
    for moment, fact in enumerate(scene.facts[: scene.end]):
        if (
            fact.subject not in placed
            and any_direction(fact.relation, fact.negated)
            and is_measured(scene, [moment])
        ):
            layout: Layout = yield Offset(scene.timeline, fact.subject, scene.end)
            placed.update(layout.positions)
            loops = [loop_through(scene, layout, clash) for clash in layout.clashes]
            found += [
                ("these distances do not add up", citing(*loop)) for loop in loops if is_measured(scene, loop)
            ]
    return found


def _both_ways(scene: Scene) -> Plan[Found]:
    """Triples that can be derived, and their denials too."""
    known = yield from premises(scene)
    denied = [fact.relation for fact in scene.facts[: scene.end] if fact.negated and is_timeless(fact)]
    denied += [stated_as(name)[0] for name in known.program.heads if stated_as(name)[1]]
    found: Found = []
    half_read = {one.sentence for one in scene.story.unread}
    for relation in dict.fromkeys(denied):
        sides: list[Consequences] = yield [
            known.derive(None, signed(relation, negated), None) for negated in (False, True)
        ]
        for pair in sorted(sides[0].pairs.keys() & sides[1].pairs.keys()):
            atom = to_atom((pair[0], relation, pair[1]))
            if (yield from changed_to(scene, atom)) is not None:
                continue
            explain = all_of([known.proof_of(side, pair) for side in sides])
            # A half-read sentence that contradicts itself was most likely misread.
            sentences = support(Proof.of(scene, explain))
            if len(sentences) != 1 or sentences[0] not in half_read:
                found.append((f"it follows that {phrase(atom, scene.sorts)}, and also the opposite", explain))
    return found


def _slips(scene: Scene) -> Plan[Found]:
    """Clashes of whereabouts, unless what was not read in between may have moved somebody."""
    facts = scene.facts
    moments = [moment for moment in range(scene.end) if places(facts[moment])]
    afters = yield from gather([follow(scene, facts[moment].subject, moment + 1) for moment in moments])
    present: dict[int, list[Trail]] = {}
    for party in (yield from trace_all(scene, [(name, at) for at in moments for name in parties(facts[at])])):
        present.setdefault(party.at, []).append(party)
    return [
        (message, explain)
        for moment, after in zip(moments, afters, strict=True)
        for message, explain in _placing(scene, moment, after, present.get(moment, []))
        if _is_wholly_read(scene, explain)
    ]


def _is_wholly_read(scene: Scene, explain: Explain) -> bool:
    """Whether nothing that was left unread among a proof's sentences bears on it."""
    steps = Proof.of(scene, explain)
    sentences = support(steps) or (0,)
    names = {term for step in steps for term in (step.conclusion.subject, step.conclusion.object)}
    unread = [one for one in scene.story.unread if sentences[0] <= one.sentence <= sentences[-1]]
    return len(unread) <= _MOST_UNREAD and all(names.isdisjoint(one.mentions) for one in unread)


def _placing(scene: Scene, moment: int, after: Trail, present: list[Trail]) -> Found:
    """A move that makes a cycle of containers or a second place, or an action whose parties are apart."""
    fact, name = scene.facts[moment], partial(the, sorts=scene.sorts)
    if after.clash:
        trouble = "is in two places at once" if after.hops else "would be inside itself"
        return [(f"{name(fact.subject)} {trouble}", after.clash)]
    deed = retell(fact, scene.sorts)
    for party in present:
        if party.clash:
            return [(f"{name(party.top)} would be in two places without having moved", party.clash)]
    for other in present[1:]:
        agent, here, there = present[0], present[0].place(scene), other.place(scene)
        holder = next(filter(scene.is_person, other.containers), fact.agent)
        if here and there and here not in (there, *other.containers) and there not in agent.containers:
            message = f"{deed}, but {name(agent.subject)} was in {name(here)}"
            message += f" and {name(other.subject)} in {name(there)}"
            return [
                (
                    message,
                    all_of(
                        [
                            partial(agent.prove, container=here),
                            partial(other.prove, container=there),
                            citing(moment),
                        ]
                    ),
                )
            ]
        if other.subject == fact.subject and fact.action in ("give", "drop") and holder != fact.agent:
            return [
                (
                    f"{deed}, but {name(holder)} had it",
                    all_of([partial(other.prove, container=holder), citing(moment)]),
                )
            ]
    return []

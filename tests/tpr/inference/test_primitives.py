"""Both engines give the same reply to each primitive, on facts that need not make sense."""

import random

import pytest

from kg.facts import Fact
from kg.primitives import BACKWARD, FORWARD, Derive, Locate, Match, Offset, Reach, Walk, any_direction
from kg.program import Program, signed
from kg.questions import Event
from kg.relations import DIRECTIONS
from kg.rules import Atom, Rule, chain, implies, inverse, symmetric, transitive
from kg.search import GraphEngine
from kg.timeline import Timeline
from tpr.inference import Encoding, TensorEngine

NAMES = list("abcdefg")
RELATIONS = list("pqr")

pytestmark = pytest.mark.parametrize("basis", ["dense", "sparse"])


def placements(rng, count):
    for _ in range(count):
        subject, object_, *others = rng.sample(NAMES, 4)
        yield rng.choice(
            [
                Fact(subject, "in", object_, rng.choice(["be", "go", "give"]), others[0], others[1]),
                Fact(subject, "in", object_),
                Fact(subject, "with", object_, "drop", object_, object_),
                Fact(subject, "in", None, "go"),
                Fact(subject, "in", object_, options=(rng.choice(NAMES), *others[: rng.randrange(2)])),
                Fact(subject, "in", object_, negated=True),
                Fact(subject, "in", object_, negated=True),
                Fact(subject, "in", object_, "go", negated=True),
                Fact(subject, "in", object_, amount=2),
            ]
        )


def triples(rng, count, relations):
    return [
        Fact(rng.choice(NAMES), rng.choice(relations), rng.choice(NAMES), negated=rng.random() < 0.15)
        for _ in range(count)
    ]


def random_rules(rng):
    p, q, r = (rng.choice(RELATIONS) for _ in range(3))
    x, y = rng.sample(NAMES, 2)
    choices = [
        [transitive(p)],
        [transitive(q)],
        [symmetric(q)],
        inverse(p, q),
        [implies(r, p)],
        [chain((p, q), r)],
        [chain((r, q), r)],
        [Rule((Atom(0, p, x),), Atom(0, q, y, rng.random() < 0.5))],
        [Rule((Atom(0, p, 1), Atom(1, q, 0)), Atom(0, r, 0))],
        [Rule((Atom(0, p, 0), Atom(x, q, y, True)), Atom(y, r, 0))],
    ]
    return [rule for rules in rng.sample(choices, rng.randint(1, 4)) for rule in rules]


def replies(basis, requests):
    pairs = zip(
        TensorEngine(Encoding(basis=basis)).solve(requests), GraphEngine().solve(requests), strict=True
    )
    return list(pairs)


def fixed_point(facts, rules):
    """What the rules yield, by the definition: try every binding until nothing changes."""
    known = {Atom(*fact[:3], fact.negated) for fact in facts}
    while True:
        found = set()
        for rule in rules:
            bindings = [{}]
            for atom in rule.body:
                bindings = [
                    extended
                    for binding in bindings
                    for fact in known
                    if (fact.relation, fact.negated) == (atom.relation, atom.negated)
                    for extended in [{atom.subject: fact.subject, atom.object: fact.object} | binding]
                    if all(
                        (extended[term] if isinstance(term, int) else term) == value
                        for term, value in ((atom.subject, fact.subject), (atom.object, fact.object))
                    )
                ]
            subject, relation, object_, negated = rule.head
            for binding in bindings:
                ends = [binding[term] if isinstance(term, int) else term for term in (subject, object_)]
                found.add(Atom(ends[0], relation, ends[1], negated))
        if found <= known:
            return known
        known |= found


def test_locate(basis):
    rng = random.Random(1)
    requests = []
    for _ in range(300):
        timeline = Timeline(list(placements(rng, rng.choice([3, 10, 20, 80]))))
        for name in [*NAMES, "stranger"]:
            end = rng.randint(0, len(timeline.facts))
            requests.append(Locate(timeline, name, rng.randint(0, end), end))
    found = replies(basis, requests)
    assert any(graph.since in [hop.moment for hop in graph.hops] for _, graph in found)
    for tensor, graph in found:
        assert tensor == graph


def test_match(basis):
    rng = random.Random(2)
    requests = []
    for _ in range(100):
        timeline = Timeline(list(placements(rng, rng.choice([5, 30, 100]))))
        for _ in range(20):
            roles = {
                role: rng.choice(NAMES)
                for role in ("subject", "object", "agent", "source")
                if rng.random() < 0.3
            }
            event = Event(
                **roles, relation=rng.choice([None, "in", "odd"]), actions=rng.choice([(), ("go", "give")])
            )
            start, end = sorted(rng.randint(0, len(timeline.facts)) for _ in range(2))
            among, pick = rng.choice(["facts", "placings", "standing"]), rng.choice(["all", "first", "last"])
            requests.append(
                Match(timeline, event, rng.choice(["subject", "object", "agent"]), start, end, among, pick)
            )
    found = replies(basis, requests)
    assert sum(bool(graph) for _, graph in found) > 300
    assert [tensor for tensor, _ in found] == [graph for _, graph in found]


def test_walk_and_offset(basis):
    rng = random.Random(3)
    ways = {"p": FORWARD, "q": BACKWARD, "north of": FORWARD | BACKWARD}
    requests = []
    for _ in range(200):
        facts = triples(rng, rng.randint(1, 12), [*RELATIONS, *rng.sample(sorted(DIRECTIONS), 3), "north of"])
        timeline = Timeline([fact._replace(amount=rng.choice([None, None, 3, 10**6])) for fact in facts])
        start, end = rng.choice(NAMES), rng.randint(0, len(facts))
        requests += [
            Walk(timeline, start, lambda relation, _: ways.get(relation, 0), end, rng.choice([None, *NAMES])),
            Walk(timeline, start, any_direction, len(facts)),
            Offset(timeline, start, len(facts), rng.choice([1, 2, 99])),
        ]
    for request, (tensor, graph) in zip(requests, replies(basis, requests), strict=True):
        if isinstance(request, Walk):
            # A loop from the start to itself can be crossed either way.
            assert [hop[:3] for hop in tensor.values()] == [hop[:3] for hop in graph.values()]
        else:
            assert tensor == graph


@pytest.mark.parametrize("fetching", [False, True])
def test_derive_gives_the_fixed_point(basis, fetching, monkeypatch):
    monkeypatch.setattr("tpr.inference.rules._needs_few_facts", lambda _: fetching)
    rng = random.Random(4)
    requests, expected = [], []
    for _ in range(150):
        facts, rules = triples(rng, rng.randint(2, 12), RELATIONS), random_rules(rng)
        timeline, program, known = (
            Timeline(facts),
            Program(rules, contrapose=False),
            fixed_point(facts, rules),
        )
        for _ in range(5):
            subject, object_ = (rng.choice([None, rng.choice(NAMES)]) for _ in range(2))
            relation, negated = rng.choice(RELATIONS), rng.random() < 0.2
            requests.append(
                Derive(timeline, program, (), len(facts), subject, signed(relation, negated), object_)
            )
            expected.append(
                {
                    (s, o)
                    for s, r, o, n in known
                    if (r, n) == (relation, negated) and subject in (None, s) and object_ in (None, o)
                }
            )
    for (tensor, graph), pairs in zip(replies(basis, requests), expected, strict=True):
        assert tensor.pairs.keys() == graph.pairs.keys() == pairs


@pytest.mark.parametrize("shape", ["forest", "upside-down forest", "dag", "cyclic"])
def test_reach(basis, shape):
    rng = random.Random(5)
    for _ in range(20):
        names = [str(number) for number in range(40)]
        pairs = [
            (child, rng.choice(names if shape == "cyclic" else names[:index]))
            for index, child in enumerate(names[1:], 1)
            for _ in range(1 if "forest" in shape else 2)
            if rng.random() < 0.7
        ]
        timeline = Timeline([Fact(child, "p", parent) for child, parent in pairs])
        sources, starts = (("p", shape == "upside-down forest"),), [*rng.choices(names, k=200), "stranger"]
        requests = [
            Reach(timeline, sources, len(pairs), starts, goals, backwards)
            for goals, backwards in ((None, False), (None, True), (starts[::-1], False))
        ]
        for tensor, graph in replies(basis, requests):
            assert tensor.counts == graph.counts
            assert all(set(tensor.names(row)) == set(graph.names(row)) for row in range(len(starts)))


def test_an_engine_follows_a_growing_timeline(basis):
    rng = random.Random(6)
    timeline, live = Timeline([]), TensorEngine(Encoding(basis=basis))
    for size in range(1, 400):
        timeline.facts.append(Fact(f"thing {rng.randrange(size)}", "in", f"room {rng.randrange(9)}"))
        request = Locate(timeline, f"thing {rng.randrange(size)}", size, size)
        assert live.solve([request])[0].hops == GraphEngine().solve([request])[0].hops

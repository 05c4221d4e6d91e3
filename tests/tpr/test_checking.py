import networkx as nx
import pytest

from kg import Fact, Story
from kg.plans.checking import run_checked
from kg.primitives import Consequences, Hop, Layout
from kg.search import GraphEngine
from kg.search.fact_graph import FactGraph
from kg.timeline import Timeline
from tpr import Reasoner
from tpr.inference import TensorEngine


class Table:
    """An engine that looks its replies up, and remembers what it was asked."""

    def __init__(self, **replies):
        self.replies, self.asked = replies, []

    def solve(self, requests):
        self.asked += requests
        return [self.replies[request] for request in requests]


def two_steps():
    return (yield (yield "key"))


def test_engines_that_agree_each_answer_every_request_once():
    engine, checker = Table(key="box", box="den"), Table(key="box", box="den")
    assert run_checked(lambda: [two_steps()], engine, checker) == (["den"], ["den"])
    assert engine.asked == checker.asked == ["key", "box"]


def test_after_a_difference_the_checker_is_never_led_by_the_other_engine():
    engine, checker = Table(key="box", box="den"), Table(key="tin", tin="yard")
    assert run_checked(lambda: [two_steps()], engine, checker) == (["den"], ["yard"])
    assert "box" not in checker.asked


FIRST, SECOND = {"b": Hop("a", "b", 0)}, {"c": Hop("a", "c", 1)}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (FIRST | SECOND, SECOND | FIRST),
        (Layout({}, FIRST | SECOND, []), Layout({}, SECOND | FIRST, [])),
        (Consequences({("a", "b"): 0}, None), Consequences({("a", "c"): 0}, None)),
    ],
)
def test_the_order_of_a_walk_and_the_pairs_of_a_derivation_are_compared(one, other):
    def plan():
        return (yield "it")

    assert run_checked(lambda: [plan()], Table(it=one), Table(it=other))[1][0] is other


@pytest.mark.parametrize("engine", [TensorEngine, GraphEngine])
def test_a_fault_in_either_engine_fails_only_the_answers_that_it_touches(monkeypatch, engine):
    solve = engine.solve

    def stale(self, requests):
        return solve(self, [each._replace(at=1) if each.subject == "Ola" else each for each in requests])

    monkeypatch.setattr(engine, "solve", stale)
    story = Story.from_text("Ola went to the den. Kit went to the shed. Ola went to the yard.")
    ola, kit = Reasoner(story).ask_many(["Where is Ola?", "Where is Kit?"])
    assert (ola.checked, {ola.text, ola.rival.text}) == (False, {"den", "yard"})
    assert (kit.checked, kit.text) == (True, "shed")


def test_the_graph_is_the_one_that_networkx_would_build():
    facts = [Fact("Ola", "in", "den"), Fact("Kit", "in", "den", options=("yard",)), Fact("Ola", "in", "den")]
    graph = FactGraph(Timeline(facts))
    graph.catch_up()
    expected = nx.DiGraph()
    expected.add_edges_from(
        (fact.subject, head, {moment: fact})
        for moment, fact in enumerate(facts)
        for head in (fact.object, *fact.options)
    )
    assert nx.utils.graphs_equal(graph.graph, expected)
    assert graph.graph.pred == expected.pred

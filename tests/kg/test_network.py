import io
import json

import networkx as nx
import pytest

from kg import Atom, Fact, Story, StoryKGError, Time
from kg.rdf import export, prepare_export, write_export
from kg.rules import transitive
from tpr import Reasoner


@pytest.fixture
def story():
    story = Story.from_facts(
        [
            Fact("Zoë", "in", "living room", "go", "Zoë", time=Time(60.0, 60.0, "at one")),
            Fact("50% mix", "in", "Zoë", "take", "Zoë", time=Time(before=0)),
            Fact("Zoë", "in", "living room", options=("<b>O'Neil</b> & co",), time=Time(60.0)),
            Fact("Zoë", "in", None, "go", "Zoë", negated=True, time=Time(60.0)),
            transitive("near"),
        ]
    )
    story.sentences[1] = "At one Zoë went to the living room."
    return story


def test_each_fact_is_an_edge_with_its_time_and_sentence(story):
    graph = story.to_networkx()
    first = graph.edges["Zoë", "living room", 0]
    assert (first["relation"], first["clock"], first["words"]) == ("in", 60, "at one")
    assert (first["sentence"], first["text"]) == (1, "At one Zoë went to the living room.")
    assert graph.number_of_edges("Zoë", "living room") == 2
    assert graph.edges["Zoë", "Zoë", 3]["no_object"]
    assert graph.nodes["50% mix"] == {"sort": "thing"}


def test_the_graph_comes_back_with_its_edits(story):
    graph = story.to_networkx()
    back = Story.from_networkx(graph)
    assert (back.facts, back.rules, back.sorts) == (story.facts, story.rules, story.sorts)
    graph.add_edge("Zoë", "yard", relation="in")
    assert Story.from_networkx(graph).facts[-1] == Fact("Zoë", "in", "yard", time=Time(60.0), sentence=6)


def test_graphml_holds_names_options_rules_and_inferences(story):
    graph = nx.parse_graphml(export(story, "graphml", inferred=[Atom("50% mix", "in", "living room")]))
    assert set(graph) == set(story.sorts)
    edges = sorted((data for *_, data in graph.edges(data=True)), key=lambda data: data["order"])
    assert json.loads(edges[2]["options"]) == ["<b>O'Neil</b> & co"]
    assert [data.get("inferred", False) for data in edges] == [False] * 4 + [True]
    assert json.loads(graph.graph["rules"])[0]["name"] == "transitivity"


def test_graphml_keeps_stories_apart(story):
    out = io.BytesIO()
    write_export([prepare_export(story, "graphml")] * 2, out, "graphml")
    graph = nx.parse_graphml(out.getvalue().decode())
    assert [node for node, label in graph.nodes(data="label") if label == "Zoë"] == ["0/Zoë", "0.2/Zoë"]
    assert graph.number_of_edges() == 8


def test_any_graph_can_be_queried_with_rules_from_python():
    story = Story.from_networkx(nx.path_graph(4, nx.DiGraph))
    story.tell(transitive("edge"))
    assert {result.object for result in Reasoner(story).query(1, "edge", None)} == {"2", "3"}


def test_relations_come_from_an_attribute_or_the_key_and_may_be_axioms():
    graph = nx.MultiDiGraph([("a", "b", "part of", {}), ("b", "c", 0, {"kind": "part of"})])
    graph.add_edge("part of", "owl:TransitiveProperty", kind="rdf:type")
    assert Reasoner(Story.from_networkx(graph, relation="kind")).query("a", "part of", "c")


def test_an_undirected_edge_goes_both_ways():
    assert Reasoner(Story.from_networkx(nx.Graph([("a", "b")]))).query("b", "edge", "a")


def test_nodes_that_read_the_same_are_refused():
    with pytest.raises(StoryKGError, match="read the same"):
        Story.from_networkx(nx.DiGraph([(1, "1")]))

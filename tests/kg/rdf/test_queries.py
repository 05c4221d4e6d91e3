import csv
import io
import json

import pytest
import rdflib

from kg import Atom, Fact, LimitExceeded, Story, StoryKGError
from kg.rdf import prepare_export, queries, sparql_over


def test_one_line_finds_the_key(full_story):
    assert full_story.sparql("SELECT ?place WHERE { :key rel:at ?place }").rows == [(":living_room",)]


def test_events_come_with_their_sentences(full_story):
    query = """SELECT ?text ?n {
        ?f skg:action "take"; prov:wasDerivedFrom/prov:value ?text OPTIONAL { ?f skg:amount ?n } }"""
    assert list(full_story.sparql(query)) == [("Before that she borrowed the key from Kit.", None)]


def test_inferred_triples_count_only_when_given(full_story):
    query = "ASK { :yard rel:south_of :den }"
    assert full_story.sparql(query).answer is False
    assert full_story.sparql(query, inferred=[Atom("yard", "south of", "den")]).answer is True


def test_construct_gives_a_graph(load):
    solutions = load(":a :p :b, :c .").sparql("CONSTRUCT { ?o :q ?s . ?s a :S } WHERE { ?s :p ?o }")
    assert solutions.rows == [(":a", "rdf:type", ":S"), (":b", ":q", ":a"), (":c", ":q", ":a")]
    assert len(rdflib.Graph().parse(data=solutions.to_turtle())) == 3
    assert len(rdflib.Graph().parse(data=solutions.to_json(), format="json-ld")) == 3


def test_json_is_the_standard_format(load):
    results = json.loads(load(':a :p "x"@en .').sparql("SELECT ?o { ?s ?p ?o }").to_json())
    assert results["results"]["bindings"] == [{"o": {"type": "literal", "value": "x", "xml:lang": "en"}}]


def test_csv_keeps_formulas_text_and_numbers_numbers(load):
    story = load(':a :p "=1+1", "@x", " +A1", "-2+3", -2, "a,\\"b\\"\\nc", "", :b .')
    rows = list(csv.reader(io.StringIO(story.sparql("SELECT ?o { ?s ?p ?o }").to_csv())))
    assert rows[0] == ["o"]
    assert {row[0] for row in rows[1:]} == {
        "'=1+1",
        "'@x",
        "' +A1",
        "'-2+3",
        "-2",
        'a,"b"\nc',
        "",
        "urn:example:b",
    }


def test_rows_that_bind_nothing_are_kept(load):
    story = load(":a :p :b, :c .")
    assert story.sparql("SELECT ?x { ?s ?p ?o }").rows == [(None,), (None,)]
    assert story.sparql("SELECT * { :a :p :b }").rows == [()]
    assert not story.sparql("SELECT * { :a :p :d }")


def test_a_corpus_is_one_graph():
    stories = [Story.from_facts([Fact("key", "in", room)], id=room) for room in ("den", "yard")]
    query = (
        'SELECT ?id ?name { ?k rdfs:label "key"; skg:story/skg:id ?id; rel:in/rdfs:label ?name } ORDER BY ?id'
    )
    assert sparql_over(map(prepare_export, stories), query).rows == [("den", "den"), ("yard", "yard")]


def test_a_path_follows_five_thousand_links(load):
    story = load("".join(f":n{n} :next :n{n + 1} ." for n in range(5000)))
    assert story.sparql("SELECT (COUNT(?x) AS ?n) { :n0 :next+ ?x }").rows == [("5000",)]


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("SELECT * { SERVICE <URL> { ?s ?p ?o } }", "SERVICE"),
        ("ASK { ?s ?p ?o FILTER EXISTS { service silent<URL>{ ?s ?p ?o } } }", "SERVICE"),
        ("PREFIX service: <URL> ASK { SERVICE#\nservice: { ?s ?p ?o } }", "SERVICE"),
        ("SELECT * FROM <URL> { ?s ?p ?o }", "FROM"),
        ("SELECT * from named <URL> { ?s ?p ?o }", "FROM"),
        ("LOAD <URL>", "LOAD"),
        ("INSERT DATA { :a :p <URL> }", "INSERT"),
        ("DELETE WHERE { ?s ?p ?o }", "DELETE"),
    ],
)
def test_queries_that_reach_out_or_update_are_refused(load, listener, query, word):
    with pytest.raises(StoryKGError, match=f"line 1: {word} is refused"):
        load(":a :p :b .").sparql(query.replace("URL", listener.address), seconds=5)
    assert not listener.was_called()


def test_a_keyword_that_touches_its_neighbours_is_refused_too(load, listener):
    with pytest.raises(StoryKGError, match="query, line 1"):
        load(":a :p 1 .").sparql(f"ASK {{ ?s ?p 1SERVICE<{listener.address}>{{ ?s ?p ?o }} }}", seconds=5)
    assert not listener.was_called()


def test_those_words_may_be_names_and_text(load):
    story = load('@prefix from: <urn:from:> . :service from:from "SERVICE from" .')
    query = '# from a service\nSELECT ?from { ?from from:from "SERVICE from" FILTER(?from = :service) }'
    assert story.sparql(query).rows == [(":service",)]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (
            "SELECT ?x WHERE {\n ?x foaf:name ?y }",
            "line 2: broken SPARQL: prefix not found, near '.x foaf:name",
        ),
        ("SELECT ?x WHERE {\n?x ?p ?o", "line 2: broken SPARQL: the brackets do not match"),
        ("SELECT ?x WHERE {\n\n?x ?p }", r"line 3: broken SPARQL: unexpected text near '\?x \?p }'"),
        ("SELECT ?x (COUNT(*) AS ?n) { ?x ?p ?o }", "line 1: broken SPARQL: the SELECT contains a variable"),
        ("", "the query ends early"),
        ("ASK { FILTER(:f(1)) }", "function <urn:example:f> is not supported"),
    ],
)
def test_a_broken_query_gets_its_line_and_cause(load, query, message):
    with pytest.raises(StoryKGError, match=message):
        load(":a :p :b .").sparql(query)


def test_time_results_and_nesting_have_limits(load, monkeypatch):
    story = load("".join(f":a :p {n} ." for n in range(300)))
    with pytest.raises(LimitExceeded, match=r"time limit of 0\.2 s"):
        story.sparql("SELECT (COUNT(*) AS ?n) { :a :p ?a, ?b, ?c, ?d, ?e }", seconds=0.2)
    with pytest.raises(LimitExceeded, match="nested too deeply"):
        story.sparql("ASK " + "{" * 100_000 + "}" * 100_000)
    monkeypatch.setattr(queries, "MAX_RESULT_BYTES", 2**20)
    with pytest.raises(LimitExceeded, match="more than 1 MB"):
        story.sparql("SELECT * { :a :p ?a, ?b, ?c }")

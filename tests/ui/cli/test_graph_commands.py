import json
from importlib.resources import files
from pathlib import Path

import networkx as nx
import pytest

from tpr import Disagreement, Reasoner

BICYCLE = files("storykg_examples") / "bicycle.ttl"
STORY = "Ola took the key. Ola went to the living room. Where is the key?"


@pytest.fixture
def story(write):
    return write("story.txt", STORY)


@pytest.mark.parametrize("name", ["out.ttl", "out.nt", "out.jsonld", "out.rdf", "out.xml", "out.json"])
def test_ask_answers_an_export_as_it_does_the_text(storykg, story, name):
    assert storykg("export", story, "-o", name) == (0, "", "")
    assert storykg("ask", name, "--json") == storykg("ask", story, "--json")


def test_export_writes_to_standard_output(storykg, story):
    assert "rel:at :living_room" in storykg("export", story).out
    assert nx.parse_graphml(storykg("export", story, "--format", "graphml").out).has_edge("key", "Ola")


def test_export_infers_only_when_told(storykg):
    assert ":hasPart :valve" not in storykg("export", BICYCLE).out
    assert ":hasPart :valve" in storykg("export", BICYCLE, "--inferred").out


@pytest.mark.parametrize(("name", "text"), [("bad.ttl", ":a :b"), ("bad.ttl", '<urn:a> <urn:p> "\\u0007" .')])
def test_a_failed_export_leaves_the_old_file(storykg, write, name, text):
    write("out.rdf", "old")
    assert storykg("export", write(name, text), "-o", "out.rdf").status == 2
    assert {path.name for path in Path().iterdir()} == {name, "out.rdf"}
    assert Path("out.rdf").read_text() == "old"


def test_export_does_not_overwrite_its_input(storykg, story):
    assert storykg("export", story, "-o", story).status == 2
    assert Path(story).read_text() == STORY


def test_a_bad_story_is_reported_and_the_rest_are_exported(storykg, write):
    good = [json.dumps({"id": id, "story": STORY}) for id in "ab"]
    outcome = storykg(
        "export", write("corpus.jsonl", "\n".join([good[0], "{oops", good[1]])), "-o", "out.ttl"
    )
    assert (outcome.status, "line 2" in outcome.err) == (2, True)
    assert [line["story"] for line in storykg("ask", "out.ttl", "--json").lines] == ["a", "b"]


def test_query_proves_in_triples(storykg):
    yes, no = storykg(
        "query", BICYCLE, "-q", ":valve :partOf :wheel", "-q", ":wheel :partOf :valve", "--json"
    ).lines
    assert (yes["answer"], yes["status"], yes["support"], yes["checked"]) == (
        "yes",
        "proved",
        [1, 11, 13],
        True,
    )
    assert yes["proof"][-1] == {
        "rule": "transitivity",
        "premises": [[":valve", ":partOf", ":tube"], [":tube", ":partOf", ":wheel"]],
        "conclusion": [":valve", ":partOf", ":wheel"],
    }
    assert (no["answer"], no["status"]) == ("unknown", "unknown")


def test_query_gives_a_line_for_each_result(storykg, write):
    batch = write("patterns.txt", "# two\n:wheel :contains ?x\n\n:chain ?p :sprocket\n")
    found = [line["bindings"] for line in storykg("query", BICYCLE, "--patterns", batch, "--json").lines]
    assert sorted(bindings["x"] for bindings in found[:3]) == [":brass", ":rubber", ":steel"]
    assert found[3:] == [{"p": ":meshesWith"}]


def test_query_reads_stories_too(storykg, story):
    assert "?x = living room (sentences 1, 2)" in storykg("query", story, "-q", "key in ?x").out


@pytest.mark.parametrize(
    ("pattern", "found"), [(":key rel:at ?x", "den"), ("ola in ?x", "den"), ("yard south_of ?x", "den")]
)
def test_query_takes_the_terms_of_an_export_and_loose_spellings(storykg, write, pattern, found):
    story = write("story.txt", "Ola took the key. Ola went to the den. The den is north of the yard.")
    assert [line["answer"] for line in storykg("query", story, "-q", pattern, "--json").lines] == [found]


def test_a_broken_pattern_does_not_stop_the_others(storykg):
    outcome = storykg(
        "query", BICYCLE, "-q", "ex:a :partOf ?x", "-q", ":vlave :partOf ?x", "-q", ":tube a :Part", "--json"
    )
    assert [line["answer"] for line in outcome.lines] == ["unknown", "unknown", "yes"]
    assert outcome.lines[1]["message"] == "not in the graph: :vlave"
    assert (outcome.status, "none of the file's prefixes" in outcome.err) == (2, True)


def test_query_exits_3_if_the_engines_disagree(storykg, monkeypatch):
    query_many = Reasoner.query_many

    def one_sided(reasoner, patterns):
        ((result,),) = query_many(reasoner, patterns)
        result.engines, result.checked = ("tpr",), False
        return [[result]]

    monkeypatch.setattr(Reasoner, "query_many", one_sided)
    outcome = storykg("query", BICYCLE, "-q", ":valve :partOf :wheel")
    assert (outcome.status, "but only by --engine tpr" in outcome.out) == (3, True)


def test_export_exits_3_and_writes_nothing_if_the_engines_disagree(storykg, monkeypatch):
    def differ(reasoner):
        raise Disagreement("the engines disagree")

    monkeypatch.setattr(Reasoner, "inferred", differ)
    assert storykg("export", BICYCLE, "--inferred", "-o", "out.ttl").status == 3
    assert not Path("out.ttl").exists()


def test_the_proofs_along_a_long_chain_are_bounded(storykg, write, monkeypatch):
    monkeypatch.setattr("ui.cli.query.STEPS_PER_PATTERN", 0)
    links = "".join(f"<n{n}> <p> <n{n + 1}> ." for n in range(80))
    graph = write("chain.ttl", "<p> a <http://www.w3.org/2002/07/owl#TransitiveProperty> ." + links)
    lines = storykg("query", graph, "-q", "n0 p ?x", "--json").lines
    assert len(lines) == 80
    assert {(bool(line["proof"]), "message" in line) for line in lines} == {(True, False), (False, True)}
    assert all(
        line["proof"] for line in storykg("query", graph, "-q", "n0 p ?x", "--json", "--explain").lines
    )


@pytest.mark.parametrize("command", [["query", "-q", "?s ?p ?o"], ["sparql", "ASK {}"], ["export"]])
def test_unsupported_axioms_are_listed(storykg, write, command):
    graph = write("graph.ttl", "<urn:a> <http://www.w3.org/2002/07/owl#sameAs> <urn:b> .")
    outcome = storykg(command[0], graph, *command[1:])
    assert (outcome.status, "owl:sameAs is not supported" in outcome.err) == (0, True)


def test_sparql_gives_a_table_csv_or_json(storykg, story, write):
    query = "SELECT ?place WHERE { :key rel:at/rdfs:label ?place }"
    assert storykg("sparql", story, query).out.splitlines()[::2] == ["place", "living room"]
    assert (
        storykg("sparql", story, write("where.rq", query), "--format", "csv").out
        == "place\r\nliving room\r\n"
    )
    (results,) = storykg("sparql", story, query, "--json").lines
    assert results["results"]["bindings"][0]["place"]["value"] == "living room"


def test_sparql_sees_inferred_triples_only_when_told(storykg):
    query = "ASK { :bicycle :hasPart :valve }"
    assert storykg("sparql", BICYCLE, query).out == "no\n"
    assert storykg("sparql", BICYCLE, query, "--inferred").out == "yes\n"


def test_sparql_shows_names_as_typed(storykg, write):
    graph = write("graph.ttl", '<urn:a> <urn:p> "[red]x[/]", "\\u001b[2J" .')
    assert storykg("sparql", graph, "SELECT ?o { ?s ?p ?o } ORDER BY ?o").out.split()[2:] == [
        "\\x1b[2J",
        "[red]x[/]",
    ]


def test_sparql_refuses_updates(storykg, story):
    assert storykg("sparql", story, "CLEAR ALL") == (
        2,
        "",
        "storykg: query, line 1: CLEAR is refused: updates are not run\n",
    )

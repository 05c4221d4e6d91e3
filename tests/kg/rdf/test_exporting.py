import io
import os
import subprocess
import sys

import pyoxigraph
import pyshacl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.compare import isomorphic

from kg import Atom, Fact, Rule, Story, StoryKGError, Time
from kg.rdf import ONTOLOGY, SHAPES, export, prepare_export, read_stories, write_export

SKG = rdflib.Namespace("urn:storykg:vocabulary#")
REL = rdflib.Namespace("urn:storykg:relation:")
TALE = rdflib.Namespace("urn:storykg:story:tale_1:")
ODD_NAMES = [
    *(
        "living room",
        "living_room",
        "Zoë",
        "Zoe\u0308",
        "O'Neil",
        "50% mix",
        "<b>O'Neil</b> & co",
        "[red]x[/]",
    ),
    *(
        "$x$",
        "=1+1",
        "fact.1",
        "a:b",
        "a/b#c?",
        "-1",
        " padded ",
        "北京",
        "🗝",
        '"',
        "\\",
        "a\nb",
        "%20",
        "µ",
        "",
    ),
]


def test_the_full_story_uses_every_field(full_story):
    times = [fact.time for fact in full_story.facts]
    for kind, records in ((Fact, full_story.facts), (Time, times), (Rule, full_story.rules)):
        for field, default in kind._field_defaults.items():
            assert any(getattr(record, field) != default for record in records), field


def test_every_field_comes_back(full_story, round_trip, contents):
    assert contents(round_trip(full_story)) == contents(full_story)


def test_an_import_exports_to_the_same_bytes(full_story, round_trip):
    assert export(round_trip(full_story)) == export(full_story)


def test_another_tool_may_write_the_export_again(full_story, format, suffix, contents):
    text = rdflib.Graph().parse(data=export(full_story, format), format=format).serialize(format=format)
    assert contents(read_stories(text.encode(), f"again{suffix}")[0]) == contents(full_story)


def test_rdflib_gets_the_same_triples(full_story, format, contents):
    graph = full_story.to_rdflib()
    assert len(graph) == len(list(pyoxigraph.parse(export(full_story), pyoxigraph.RdfFormat.TURTLE)))
    assert isomorphic(graph, rdflib.Graph().parse(data=export(full_story, format), format=format))
    assert contents(Story.from_rdf(graph)) == contents(full_story)


def test_odd_names_come_back_as_entities_relations_and_ids(round_trip, format, contents):
    story = Story.from_facts([Fact(name, name, "box") for name in ODD_NAMES], id="a/b: 50%")
    story.tell(Fact("O'Neil", "in", "living room"))
    assert contents(round_trip(story)) == contents(story)
    assert contents(
        Story.from_rdf(rdflib.Graph().parse(data=export(story, format), format=format))
    ) == contents(story)


@settings(max_examples=40)
@given(st.lists(st.text(), min_size=3, max_size=3))
def test_any_text_is_a_name(names):
    story = Story.from_facts([Fact(*names)], id=names[0])
    (back,) = read_stories(export(story).encode(), "story.ttl")
    assert (back.id, back.facts) == (story.id, story.facts)


@pytest.mark.parametrize("format", ["xml", "graphml"])
def test_xml_refuses_what_it_cannot_hold(format):
    with pytest.raises(StoryKGError, match=r"XML cannot hold the character '\\x07'"):
        export(Story.from_facts([Fact("bell\a", "is", "loud")]), format)


@pytest.mark.parametrize("turtle", [":a <urn:example:p/1> :b .", ":a : :b ."])
def test_rdf_xml_refuses_a_predicate_that_it_cannot_write(load, turtle):
    with pytest.raises(StoryKGError, match="ends in no XML name"):
        export(load(turtle), "xml")


@pytest.mark.parametrize("format", ["turtle", "graphml"])
def test_half_a_surrogate_pair_is_refused(format):
    with pytest.raises(StoryKGError, match="cannot hold"):
        export(Story.from_facts([Fact("a\ud800", "is", "odd")], id="\ud800"), format)


def test_numbers_of_any_size_come_back(round_trip):
    story = Story.from_facts([Fact("coin", "in", "Ola", amount=10**30, time=Time(-1e300, float("inf")))])
    assert round_trip(story).facts == story.facts


def test_the_end_state_is_plain_triples(full_story):
    graph = full_story.to_rdflib()
    assert graph.value(TALE.key, REL["in"]) == TALE.Ola
    assert graph.value(TALE.key, REL.at) == TALE.living_room
    assert graph.value(TALE.den, REL.north_of) == TALE.yard
    assert (TALE.key, REL["is"], None) not in graph
    assert (TALE.Kit, REL["in"], TALE.den) not in graph


def test_what_was_taken_back_or_sold_is_not_plain():
    story = Story.from_facts(
        [
            Fact("Ola", "is", "cold"),
            Fact("Ola", "is", "cold", negated=True),
            Fact("cart", "belongs to", "Ola"),
            Fact("cart", "belongs to", "Kit", "sell", "Ola"),
        ]
    )
    assert story.sparql("SELECT ?s ?o { ?s rel:is|rel:belongs_to ?o }").rows == [(":cart", ":Kit")]


def test_inferred_triples_are_marked_and_do_not_come_back(full_story, round_trip, contents):
    inferred = [Atom("yard", "south of", "den"), Atom("Kit", "fear", "Bo", True)]
    assert (None, None, SKG.Inferred) not in full_story.to_rdflib()
    graph = full_story.to_rdflib(inferred=inferred)
    marks = graph.subjects(rdflib.RDF.type, SKG.Inferred)
    assert {graph.value(mark, rdflib.RDF.predicate) for mark in marks} == {REL.south_of, REL.fear}
    assert (TALE.yard, REL.south_of, TALE.den) in graph
    assert (TALE.Kit, REL.fear, TALE.Bo) not in graph
    assert contents(round_trip(full_story, inferred=inferred)) == contents(full_story)


def test_strict_parsers_and_the_shapes_accept_an_export(full_story, format, suffix):
    text = export(full_story, format, inferred=[Atom("yard", "south of", "den")])
    assert list(pyoxigraph.parse(text, pyoxigraph.RdfFormat.from_extension(suffix[1:])))
    conforms, _, report = pyshacl.validate(
        rdflib.Graph().parse(data=text, format=format), shacl_graph=str(SHAPES)
    )
    assert conforms, report


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('skg:action "go"', 'skg:action "fly"'),
        ("rdf:subject :Bo ;", ""),
        ("skg:amount 3", 'skg:amount "few"'),
    ],
)
def test_the_shapes_and_the_import_refuse_a_broken_export(full_story, old, new):
    text = export(full_story).replace(old, new)
    assert not pyshacl.validate(rdflib.Graph().parse(data=text), shacl_graph=str(SHAPES))[0]
    with pytest.raises(StoryKGError, match=old.split()[0]):
        read_stories(text.encode(), "story.ttl")


def test_the_ontology_defines_just_the_terms_in_use(full_story):
    full_story.questions.append(full_story.pose("Where is the key?"))
    graph = full_story.to_rdflib(inferred=[Atom("yard", "south of", "den")])
    used = {term for triple in graph for term in triple if term.startswith(SKG)}
    assert used == {term for term in rdflib.Graph().parse(ONTOLOGY).subjects() if term.startswith(SKG)}


@pytest.mark.parametrize("path", [ONTOLOGY, SHAPES])
def test_a_graph_about_the_vocabulary_is_no_export(path):
    assert len(Story.from_rdf(path).facts) == len(rdflib.Graph().parse(path))


def test_turtle_is_the_same_in_every_process():
    code = (
        "from kg import Story; from kg.rdf import export; from tpr import Reasoner;"
        "s = Story.from_text('Ola and Kit went to the den. Ola took the pen. Kit glorped it for Ola.');"
        "print(export(s, inferred=Reasoner(s).inferred()))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


def test_stories_stay_apart_and_in_order_even_with_one_id(format, suffix, contents):
    ids = ["z", "7", "7", "7.2", *map(str, range(8, 16))]
    stories = [Story.from_facts([Fact("Ola", "in", f"room {n}")], id=id) for n, id in enumerate(ids)]
    out = io.BytesIO()
    write_export((prepare_export(story, format) for story in stories), out, format)
    assert list(map(contents, read_stories(out.getvalue(), f"corpus{suffix}"))) == list(
        map(contents, stories)
    )


def test_an_own_graph_is_written_as_it_came(load, format):
    turtle = ':p a owl:TransitiveProperty ; owl:sameAs :q . :a :p [ :p "x"@en, 1.50, "2"^^xsd:byte ] .'
    given = rdflib.Graph().parse(data=export(load(turtle)))
    assert len(given) == 6
    assert isomorphic(rdflib.Graph().parse(data=export(load(turtle), format), format=format), given)
    assert export(load(turtle), format) == export(load(turtle), format)


def test_inferences_on_an_own_graph_are_valid_rdf_and_do_not_come_back(load, round_trip):
    story = load(':a :p "text", :b . :p owl:inverseOf :q .')
    inferred = [Atom(":b", ":q", ":a"), Atom('"text"', ":q", ":a")]
    assert len(story.to_rdflib(inferred=inferred)) == 3 + 1 + 4
    assert len(round_trip(story, inferred=inferred).facts) == 3


def test_what_is_told_to_an_own_graph_is_kept(load):
    story = load(":a :p :b . :A rdfs:subClassOf :B .")
    story.tell(Fact(":b", ":p", "new one"))
    story.tell(Rule((Atom(0, ":p", 1),), Atom(1, ":q", 0)))
    (back,) = read_stories(export(story).encode(), "graph.ttl")
    assert sorted(fact[:3] for fact in back.facts) == sorted(fact[:3] for fact in story.facts)
    assert {rule[:2] for rule in back.rules} == {rule[:2] for rule in story.rules}

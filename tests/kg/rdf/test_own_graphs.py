import random

import owlrl
import pytest
import rdflib
from rdflib import OWL, RDF, RDFS
from rdflib.collection import Collection

from kg import Fact, Story, StoryKGError
from kg.rdf import PatternReader, list_unsupported, read_stories
from tpr import Reasoner

EX = rdflib.Namespace("urn:example:")


def test_nodes_are_named_as_in_turtle(load):
    story = load(':a a :T; :p <urn:other:b>, [], "x", "x"@en, 4, 4.0, true, "4"^^xsd:byte, "a\\n\\"b" .')
    assert story.facts[0] == Fact(":a", "rdf:type", ":T", sentence=1)
    names = ["<urn:other:b>", "_:b1", '"x"', '"x"@en', "4", "4.0", "true", '"4"^^xsd:byte', '"a\\n\\"b"']
    assert [fact.object for fact in story.facts[1:]] == names


def test_axioms_are_found_under_any_prefix(load):
    story = load("@prefix o: <http://www.w3.org/2002/07/owl#> . :p a o:SymmetricProperty . :a :p :b .")
    assert Reasoner(story).query(":b", ":p", ":a")[0].support == (1, 2)


@pytest.mark.parametrize("term", [":a", "a", "urn:example:a", "<urn:example:a>", EX.a])
def test_python_may_name_a_node_in_any_way(load, term):
    assert [result.object for result in Reasoner(load(":a a :T .")).query(term, "a", None)] == [":T"]


def test_a_file_without_prefixes_takes_short_names_too():
    (story,) = read_stories(b"<urn:x:a> <urn:x:p> <urn:x:b> .", "graph.nt")
    assert PatternReader(story).read(":a p ?x").names == ("<urn:x:a>", "<urn:x:p>", None)


def test_prefixes_survive_every_format_that_has_them(load, round_trip, format):
    back = round_trip(load("@prefix ex: <urn:other:> . :a ex:p :b ."))
    assert back.facts[0].relation == ("<urn:other:p>" if format in ("nt", "json-ld") else "ex:p")


def test_python_values_are_literals_and_ambiguous_words_are_refused(load):
    story = load(':a :p 4, "Ola", <urn:x:b>, <urn:y:b>, <urn:x:c> .')
    assert story.resolve(4, "Ola", "c", "nobody", None) == ("4", '"Ola"', "<urn:x:c>", "nobody", None)
    with pytest.raises(StoryKGError, match="b could be <urn:x:b> or <urn:y:b>"):
        story.resolve("b")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (":a :p ?x", (":a", ":p", None)),
        ("  ?x a <urn:example:T> . ", (None, "rdf:type", ":T")),
        ("a $p 'two words'@EN", (":a", None, '"two words"@en')),
        ('ex:a p "4"^^xsd:integer', (":a", ":p", "4")),
    ],
)
def test_patterns_use_the_files_prefixes(load, text, names):
    pattern = PatternReader(load('@prefix ex: <urn:example:> . :a a :T; :p 4, "two words"@en .')).read(text)
    assert (pattern.names, pattern.unknown) == (names, ())


@pytest.mark.parametrize(
    "text", [":old_pier rel:south_of ?x", "'old pier' \"south of\" ?x", "old_pier :south_of ?x"]
)
def test_patterns_name_the_parts_of_a_story(text):
    story = Story.from_facts([Fact("old pier", "south of", "inn")])
    assert PatternReader(story).read(text).names == ("old pier", "south of", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [(":a :p", "this has 2"), ("foaf:a :p ?x", "none of the file's prefixes"), (':a :p "x', "not a literal")],
)
def test_a_broken_pattern_names_the_cause(load, text, message):
    with pytest.raises(StoryKGError, match=message):
        PatternReader(load(":a :p :b .")).read(text)


def test_a_repeated_variable_has_one_value(load):
    pattern = PatternReader(load(":a :p :b .")).read("?x :p ?x")
    assert (pattern.bind([":a", ":p", ":a"]), pattern.bind([":a", ":p", ":b"])) == ({"x": ":a"}, None)


def test_unsupported_axioms_are_listed_and_declarations_are_not(load):
    story = load(
        """:o a owl:Ontology . :A a owl:Class; rdfs:label "A" .
        :p a owl:ObjectProperty, owl:FunctionalProperty .
        :a owl:sameAs :b, :c .
        :A rdfs:subClassOf [ a owl:Restriction; owl:onProperty :p; owl:hasValue :b ] .
        :q owl:propertyChainAxiom :loop . :loop rdf:first :p; rdf:rest :loop .
        :O rdfs:subClassOf owl:TransitiveProperty ."""
    )
    assert list_unsupported(story) == [
        "owl:FunctionalProperty is not supported: :p rdf:type owl:FunctionalProperty",
        "owl:sameAs is not supported: :a owl:sameAs :b (and 1 more)",
        "owl:hasValue is not supported: _:b1 owl:hasValue :b",
        "owl:propertyChainAxiom needs a list of properties: :q owl:propertyChainAxiom :loop",
        "an axiom that extends RDFS or OWL is not supported: :O rdfs:subClassOf owl:TransitiveProperty",
    ]


def test_a_chain_may_run_backwards_along_a_link(load):
    story = load(
        ":sibling owl:propertyChainAxiom (:parent [owl:inverseOf :parent]) . :a :parent :m . :b :parent :m ."
    )
    assert Reasoner(story).query(":a", ":sibling", ":b")


def test_a_chain_of_five_thousand_links_is_proved(load):
    story = load(
        ":next a owl:TransitiveProperty ." + "".join(f":n{n} :next :n{n + 1} ." for n in range(5000))
    )
    reasoner = Reasoner(story)
    (result,) = reasoner.query(":n0", ":next", ":n5000")
    assert (result.support, result.checked) == (tuple(range(1, 5002)), True)
    assert result.proof[-1].conclusion[:3] == (":n0", ":next", ":n5000")
    assert len(reasoner.query(":n4000", ":next", None)) == 1000
    assert reasoner.query(":n5000", ":next", ":n4000") == []


def test_cycles_are_answered(load):
    story = load(
        ":p a owl:TransitiveProperty . :a :p :b . :b :p :c . :c :p :a . :d :p :a ."
        ":A rdfs:subClassOf :B . :B rdfs:subClassOf :A . :a a :A ."
    )
    reasoner = Reasoner(story)
    assert {result.object for result in reasoner.query(":a", ":p", None)} == {":a", ":b", ":c"}
    assert {result.object for result in reasoner.query(":a", "rdf:type", None)} == {":A", ":B"}


def random_graph(seed):
    rng = random.Random(seed)
    things, kinds, links = (
        [EX[f"{stem}{n}"] for n in range(size)] for stem, size in (("n", 7), ("C", 5), ("p", 5))
    )
    graph = rdflib.Graph()
    graph.bind("", EX)
    choices = [
        (links, [RDF.type], [OWL.TransitiveProperty, OWL.SymmetricProperty]),
        (links, [OWL.inverseOf, RDFS.subPropertyOf, RDFS.subPropertyOf, OWL.equivalentProperty], links),
        (links, [RDFS.domain, RDFS.range], kinds),
        (kinds, [RDFS.subClassOf, RDFS.subClassOf, OWL.equivalentClass], kinds),
    ]
    for options in [
        *rng.choices(choices, k=7),
        *[(things, links, things)] * 9,
        *[(things, [RDF.type], kinds)] * 2,
    ]:
        graph.add(tuple(map(rng.choice, options)))
    for number in range(rng.randrange(3)):
        members = Collection(graph, EX[f"list{number}"], rng.choices(links, k=rng.randint(2, 3)))
        graph.add((rng.choice(links), OWL.propertyChainAxiom, members.uri))
    return graph


def of_interest(triples):
    """Triples about the graph's own terms, less `x subClassOf x` and the like, which always hold."""
    hierarchy = {RDFS.subClassOf, RDFS.subPropertyOf}
    return {
        (s, p, o)
        for s, p, o in triples
        if s.startswith(EX)
        and o.startswith(EX)
        and (p.startswith(EX) or p == RDF.type or (p in hierarchy and s != o))
    }


@pytest.mark.parametrize("seed", range(25))
def test_what_follows_is_what_owlrl_derives(seed):
    graph = random_graph(seed)
    story = Story.from_rdf(graph)
    stated = of_interest(graph)
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    assert of_interest(graph) > stated
    for engine in ("tpr", "graph"):
        ours = story.to_rdflib(inferred=Reasoner(story, engine=engine).inferred())
        assert of_interest(ours) == of_interest(graph)

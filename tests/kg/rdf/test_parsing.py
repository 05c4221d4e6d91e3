import contextlib
import random

import pytest
import rdflib

from kg import LimitExceeded, Story, StoryKGError
from kg.rdf import export, list_unsupported, read_stories

XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:example:">\n%s\n</rdf:RDF>'
THING = '<rdf:Description rdf:about="urn:example:a"><p>%s</p></rdf:Description>'


def triples(text, name):
    return [fact[:3] for fact in read_stories(text.encode(), name)[0].facts]


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.ttl", "@prefix : <urn:e:> .\n:a :b :c\n:d :e :f .", 3, "dot is expected"),
        ("a.ttl", "\n\n:a :b :c .", 3, "prefix : has not been declared"),
        ("a.nt", "<urn:a> <urn:b> <urn:c> .\n<urn:a b> <urn:b> <urn:c> .", 2, "Invalid IRI"),
        ("a.jsonld", '{\n"@id" "urn:a"}', 2, "broken JSON-LD"),
        ("a.jsonld", '[{"@id": "urn:a", "urn:p": 1},\n{"@id": 5}\n,{}\n]', 2, "@id value must be a string"),
        ("a.jsonld", '{"urn:p": 1,\n"@id": "urn:a b"\n\n}', 2, "<urn:a b> is not valid"),
        ("a.rdf", XML % "<p>\n</q>", 3, "mismatched tag"),
        ("a.rdf", (XML % (THING % 1)).removesuffix("</rdf:RDF>"), 3, "ends early"),
        ("a.rdf", XML % (THING.replace("e:a", "e:a b") % 1), 2, "Invalid IRI"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(name, text, line, cause):
    with pytest.raises(StoryKGError, match=cause) as caught:
        triples(text, name)
    assert (caught.value.source, caught.value.line) == (name, line)


@pytest.mark.parametrize(("name", "text"), [("a.ttl", "# nothing"), ("a.jsonld", "{}"), ("a.rdf", XML % "")])
def test_a_file_with_no_triples_says_so(name, text):
    with pytest.raises(StoryKGError, match="no triples"):
        triples(text, name)


def test_json_ld_keys_without_a_meaning_are_listed():
    text = '{"@context": {"p": "urn:p", "off": null}, "p": 1, "off": 2, "colour": {"@id": "urn:b", "p": 3}}'
    (story,) = read_stories(text.encode(), "a.jsonld")
    assert [fact.object for fact in story.facts] == ["1"]
    assert list_unsupported(story) == ["keys that no @context defines were left out (colour)"]


def test_a_byte_order_mark_and_crlf_change_nothing(full_story, format, suffix, contents):
    saved = "\ufeff" + export(full_story, format).replace("\n", "\r\n")
    assert contents(read_stories(saved.encode(), f"STORY{suffix.upper()}")[0]) == contents(full_story)


def test_xml_that_was_decoded_from_another_encoding_is_read():
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + XML % (THING % "Zoë")
    assert triples(text, "a.rdf") == [(":a", ":p", '"Zoë"')]


def test_relative_iris_do_not_name_the_folder():
    assert triples("<a> <p> <#b> .", "/home/ola/a.ttl")[0][0] == "<urn:storykg:file/a>"


@pytest.mark.parametrize(
    "context",
    ['"%s"', '["%s", {}]', '{"@version": 1.1, "@import": "%s"}', '{"p": {"@id": "urn:p", "@context": "%s"}}'],
)
def test_a_context_elsewhere_is_refused(context, listener, tmp_path):
    (tmp_path / "context.jsonld").write_text('{"@context": {"p": "urn:p"}}')
    for address in (listener.address, (tmp_path / "context.jsonld").as_uri()):
        with pytest.raises(StoryKGError, match="is not loaded"):
            triples(f'{{"@context": {context % address}, "@id": "urn:a", "p": {{"urn:q": 1}}}}', "a.jsonld")
    assert not listener.was_called()


def test_xml_entities_and_imports_elsewhere_are_not_loaded(listener, tmp_path, load):
    (tmp_path / "other.txt").write_text("other")
    for address in (listener.address, (tmp_path / "other.txt").as_uri()):
        with pytest.raises(StoryKGError, match="is not loaded"):
            triples(f'<!DOCTYPE r [<!ENTITY e SYSTEM "{address}">]>' + XML % (THING % "&e;"), "a.rdf")
    assert len(triples(f'<!DOCTYPE r SYSTEM "{listener.address}">' + XML % (THING % 1), "a.rdf")) == 1
    assert load(f":o owl:imports <{listener.address}> .").unread[0].reason == "owl:imports is not supported"
    with pytest.raises(StoryKGError, match="never fetched"):
        Story.from_rdf(f"{listener.address}a.ttl")
    assert not listener.was_called()


def test_xml_entities_work_but_may_not_explode():
    assert triples('<!DOCTYPE r [<!ENTITY e "red">]>' + XML % (THING % "&e;"), "a.rdf")[0][2] == '"red"'
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(5))
    with pytest.raises(LimitExceeded, match="XML entity"):
        triples(f'<!DOCTYPE r [<!ENTITY e0 "ha">{entities}]>' + XML % (THING % 1), "a.rdf")


@pytest.mark.parametrize(
    ("name", "nest"),
    [
        ("a.jsonld", lambda n: '{"urn:p": ' * n + '"}"' + "}" * n),
        ("a.rdf", lambda n: XML % ("<T><p>" * n + "</p></T>" * n)),
        ("a.ttl", lambda n: "<a> <p> " + "<<( <a> <p> " * n + "1" + " )>>" * n + " ."),
    ],
)
def test_nesting_has_a_limit(name, nest):
    assert triples(nest(90), name)
    with pytest.raises(LimitExceeded, match="nested more than 200"):
        triples(nest(50_000), name)


def test_from_rdf_names_what_is_wrong_with_its_argument(tmp_path):
    with pytest.raises(StoryKGError, match=r"gone\.ttl: No such file"):
        Story.from_rdf(tmp_path / "gone.ttl")
    graph = rdflib.Graph().add((rdflib.URIRef("urn:a b"), rdflib.RDF.value, rdflib.Literal(1)))
    with pytest.raises(StoryKGError, match="'urn:a b' is not a valid RDF term"):
        Story.from_rdf(graph)


def test_damaged_exports_are_read_or_refused(full_story, format, suffix):
    data, rng, read = export(full_story, format).encode(), random.Random(format), 0
    for _ in range(150):
        start, source = rng.randrange(len(data)), rng.randrange(len(data))
        damaged = data[:start] + data[source : source + rng.randrange(3)] + data[start + rng.randrange(3) :]
        with contextlib.suppress(StoryKGError):
            read += len(read_stories(damaged, f"a{suffix}"))
    assert 0 < read < 150

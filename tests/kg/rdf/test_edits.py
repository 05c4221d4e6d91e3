import pytest

from kg import Story, StoryKGError
from kg.rdf import export, list_unsupported, read_stories
from tpr import Reasoner

TEXT = """Ola took the key. Ola went to the den. Where is the key? Kit went to the shed. Ola went to the yard.
The den is north of the shed. Where is the key?"""


def edited(*changes, added="", text=TEXT):
    turtle = export(Story.from_text(text))
    for old, new in changes:
        assert old in turtle
        turtle = turtle.replace(old, new)
    (story,) = read_stories((turtle + added).encode(), "story.ttl")
    return story


def answers(story):
    return [(answer.text, answer.support) for answer in Reasoner(story).answer_own()]


def test_questions_keep_their_places():
    assert answers(edited()) == [("den", (1, 2)), ("yard", (1, 4))]


def test_an_edited_fact_changes_the_answer():
    story = edited(("rdf:object :yard", "rdf:object :wine_cellar"))
    assert answers(story) == [("den", (1, 2)), ("wine cellar", (1, 4))]
    assert (story.sorts["wine cellar"], story.unread) == ("place", [])


def test_a_pronoun_in_a_question_survives_an_edit():
    story = edited(("rdf:object :den", "rdf:object :shed"), text="Ola went to the den. Where is she?")
    assert answers(story) == [("shed", (1,))]


def test_an_edited_sentence_changes_no_answer():
    assert answers(edited(("went to the yard", "went to the moon"))) == answers(edited())


@pytest.mark.parametrize("change", [("yard", "lawn"), ('rdfs:label "yard"', 'rdfs:label "lawn"')])
def test_renaming_adds_no_fact(change):
    story = edited(change)
    assert answers(story)[1] == ("lawn", (1, 4))
    assert (len(story.sentences), story.unread) == (5, [])


def test_a_deleted_fact_leaves_the_questions_in_place():
    graph = Story.from_text(TEXT).to_rdflib()
    (fact,) = graph.query("SELECT ?f { ?f rdf:object :den }")
    graph.remove((fact.f, None, None))
    assert [text for text, _ in answers(Story.from_rdf(graph))] == ["Ola", "yard"]


def test_an_added_fact_needs_only_its_triple_and_comes_last():
    added = "[] a skg:Fact; rdf:subject :Ola; rdf:predicate rel:in; rdf:object :shed ."
    assert answers(edited(added=added))[1][0] == "shed"
    timed = edited(
        added=added, text="On Monday Ola went to the den. On Friday Ola went to the yard. Where is Ola?"
    )
    assert answers(timed)[0][0] == "shed"


@pytest.mark.parametrize(
    "change", [(":key rel:at :yard", ":key rel:at :shed"), ("rel:in :Ola .", "rel:in :Kit .")]
)
def test_an_edited_state_triple_is_told_last(change):
    story = edited(change)
    assert [text for text, _ in answers(story)] == ["den", "shed"]
    assert story.sentences[6].startswith("(added triple: key ")
    assert story.unread == []


def test_an_edited_standing_triple_replaces_its_fact():
    story = edited((":den rel:north_of :shed", ":den rel:north_of :yard"))
    assert [fact[:3] for fact in story.facts if fact.relation == "north of"] == [("den", "north of", "yard")]


def test_a_removed_state_triple_is_reported():
    story = edited((":key rel:at :yard ;", ":key"))
    assert answers(story) == answers(edited())
    (line,) = list_unsupported(story)
    assert "still follows from the facts" in line
    assert "key at yard" in line


def test_other_triples_and_axioms_join_the_story_and_survive():
    added = """@prefix ex: <urn:example:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    :Ola ex:knows :Kit . ex:knows a owl:SymmetricProperty ."""
    story = edited(added=added)
    for told in (story, read_stories(export(story).encode(), "again.ttl")[0]):
        assert [result.object for result in Reasoner(told).query("Kit", "ex:knows", None)] == ["Ola"]
        assert answers(told) == answers(edited())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("skg:version 1", "skg:version 2"), "version 2 of the vocabulary, which is newer"),
        (("skg:version 1", "skg:version 2; skg:mood 3; a skg:Fact"), "upgrade storykg"),
        (("skg:action", "skg:acton"), "has skg:acton, which version 1"),
        (("rdf:object :yard", "rdf:object :yard, :den"), "rdf:object of .*fact.* has several values"),
        (("a skg:Story ;", ""), "no skg:Story"),
    ],
)
def test_what_breaks_the_vocabulary_is_refused(change, message):
    with pytest.raises(StoryKGError, match=message):
        edited(change)

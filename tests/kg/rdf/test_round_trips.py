from itertools import islice
from pathlib import Path

import pyshacl
import pytest
import rdflib

from kg import Story
from kg.corpora import read_stories
from kg.corpora.generator import Recipe, generate
from kg.rdf import SHAPES, export
from tpr import Reasoner

VERSION_1 = Path(__file__).with_name("version_1.ttl")


def answers(story, reading):
    return [answer.to_dict() for answer in Reasoner(story, reading=reading).answer_own()]


def assert_same(story, back, reading):
    assert story.questions
    assert back.questions == story.questions
    assert answers(back, reading) == answers(story, reading)


@pytest.mark.parametrize("kind", ["babi", "containers", "space", "kinship", "rules", "mixture"])
def test_simulated_worlds_give_the_same_answers_and_support(kind, round_trip):
    recipe = Recipe(kind, seed=3)
    for record in generate(recipe, 20 if kind == "babi" else 4):
        story = record.read()
        assert_same(story, round_trip(story), recipe.reading)


def test_babi_gives_the_same_answers_and_support(shared_data, round_trip):
    files = sorted((shared_data / "babi" / "test").glob("*.txt"))
    assert len(files) == 20
    for file in files:
        for story in islice(read_stories(file), 2):
            assert_same(story, round_trip(story), "babi")


def test_questions_may_lean_on_the_telling(round_trip):
    story = Story.from_text(
        "On Monday Dr. Ola Berg went to the living room. She took the brass key. Where is she? "
        "On Tuesday Kit went to the yard. Ola went to the shed. Where was Ola on Monday? Where is the key?"
    )
    assert_same(story, round_trip(story), "default")


def test_the_shapes_accept_simulated_worlds():
    graph = rdflib.Graph()
    for number, kind in enumerate(["containers", "space", "kinship", "rules", "mixture"]):
        story = next(generate(Recipe(kind, seed=5, length=8), range(number, number + 1))).read()
        graph.parse(data=export(story, inferred=Reasoner(story).inferred()))
    conforms, _, report = pyshacl.validate(graph, shacl_graph=str(SHAPES))
    assert conforms, report


def test_a_file_of_version_1_opens(full_story, contents):
    """Users have such files. Never write this one again: make the import read it."""
    story = Story.from_rdf(VERSION_1)
    assert contents(story) == contents(full_story)
    assert [(asked.text, asked.facts) for asked in story.questions] == [("Where is the key?", 2)]
    assert Reasoner(story).answer_own()[0].text == "living room"

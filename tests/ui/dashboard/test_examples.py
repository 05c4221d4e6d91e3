import pytest
from storykg_examples import examples

from kg import Story
from tpr import Reasoner


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_example_is_fully_read_and_rightly_answered(example):
    story = Story.from_file(example.path)
    answers = Reasoner(story, example.reading).answer_own()
    assert story.facts
    assert story.unread == []
    assert {told.sentence for told in (*story.facts, *story.rules)} >= set(story.sentences)
    assert [answer.text for answer in answers] == example.answers
    assert all(answer.checked and not answer.message for answer in answers)


def test_every_story_is_listed():
    folder = examples()["key.txt"].path.parent
    assert {path.name for path in folder.iterdir() if path.suffix in (".txt", ".ttl")} == set(examples())


def test_only_the_impossible_map_contradicts_itself():
    clashing = [name for name, e in examples().items() if Reasoner(Story.from_file(e.path)).contradictions()]
    assert clashing == ["slip.txt"]

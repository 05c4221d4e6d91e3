import pytest

from kg import Story
from kg.suggestions import suggest_questions


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ola gave the pen to Kit.", "Who gave the pen to Kit?"),
        (
            "The mill is north of the inn. The pier is east of the mill.",
            "How do you go from the pier to the inn?",
        ),
        (
            "The jar is bigger than the cup. The tub is bigger than the jar.",
            "Is the tub bigger than the cup?",
        ),
        ("Ivo is Lea's father. Una is Ivo's mother.", "How is Una related to Lea?"),
        ("Ola is red. Red things are round.", "Is Ola round?"),
    ],
)
def test_each_kind_of_fact_invites_its_question(text, question):
    assert question in suggest_questions(Story.from_text(text))


def test_an_empty_story_invites_none():
    assert suggest_questions(Story()) == []

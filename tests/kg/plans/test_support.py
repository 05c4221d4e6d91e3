"""A proof cites all that its answer needs, and a story is credited with no more than it says."""

import pytest

from kg import Story
from tpr import Reasoner


@pytest.mark.parametrize(
    ("text", "question", "support"),
    [
        ("Ann and Tom are in the den. Tom left.", "Who is in the den?", (1, 2)),
        ("Ann is in the den. Tom joined her. Ann went to the yard.", "Who is in the den?", (1, 2, 3)),
        ("Ann, Lea and Tom are in the den. Tom left.", "Who is with Ann?", (1, 2)),
        ("Ann has a pen. Tom has a cup. Ann swapped the pen for the cup.", "Who has the pen?", (2, 3)),
        ("Ann is in the den. Ann went to the yard at 3.", "Where was Ann at 2?", (1, 2)),
        (
            "Ann, Tom and Lea are in a queue. Ann is in front of Tom. Lea is behind Tom.",
            "Who is first?",
            (1, 2, 3),
        ),
    ],
)
def test_the_support_alone_gives_the_answer(text, question, support):
    story = Story.from_text(text)
    answer = Reasoner(story).ask(question)
    assert (answer.status, answer.support) == ("proved", support)
    retold = Story.from_text(" ".join(story.sentences[number] for number in support))
    assert Reasoner(retold).ask(question).text == answer.text


def test_a_place_in_a_race_ranks_only_the_runners_and_each_once():
    story = Story.from_text("Ann is 7. Tom is 9. Ann came first. Tom came third.")
    later = [
        (fact.subject, fact.object, fact.sentence) for fact in story.facts if fact.relation == "later than"
    ]
    assert later == [("Tom", "Ann", 4)]

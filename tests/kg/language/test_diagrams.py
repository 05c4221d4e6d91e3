from pathlib import Path

import pytest

from kg import Story
from tpr import Reasoner

WORDINGS = [line.split(" | ") for line in Path(__file__).with_name("positions.txt").read_text().splitlines()]


@pytest.mark.parametrize(("sentence", "position"), WORDINGS)
def test_a_position_is_read_however_it_is_worded(sentence, position):
    reasoner = Reasoner(Story.from_text(sentence), reading="grid")
    assert reasoner.ask("What is the relation of the agent P to the agent Q?").text == position


@pytest.mark.parametrize(
    ("sentence", "fact"),
    [
        ("The cup is beneath the jar and to its left.", ("cup", "lower-left of", "jar")),
        ("The cup is up and to the left from the jar.", ("cup", "upper-left of", "jar")),
        ("Zorb is placed beneath Kiva.", ("Zorb", "below", "Kiva")),
    ],
)
def test_so_is_that_of_things_with_longer_names(sentence, fact):
    assert [stated[:3] for stated in Story.from_text(sentence).facts] == [fact]

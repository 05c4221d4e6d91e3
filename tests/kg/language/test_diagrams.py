from pathlib import Path

import pytest

from kg import Story
from tpr import Reasoner

WORDINGS = [line.split(" | ") for line in Path(__file__).with_name("positions.txt").read_text().splitlines()]


@pytest.mark.parametrize(("sentence", "position"), WORDINGS)
def test_a_position_is_read_however_it_is_worded(sentence, position):
    reasoner = Reasoner(Story.from_text(sentence), reading="grid")
    assert reasoner.ask("What is the relation of the agent P to the agent Q?").text == position

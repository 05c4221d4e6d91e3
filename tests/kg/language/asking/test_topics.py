"""Stories on each topic, each with its questions in many wordings."""

from pathlib import Path

import pytest

from kg import Story
from tpr import Reasoner


def paragraphs():
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for paragraph in path.read_text(encoding="utf-8").split("\n\n")[1:]:
            title, text, *lines = paragraph.splitlines()
            yield pytest.param(text, lines, id=f"{path.stem}: {title}")


@pytest.mark.parametrize(("text", "lines"), list(paragraphs()))
def test_answers(text, lines):
    answers = Reasoner(Story.from_text(text)).ask_many(line.rpartition("? ")[0] + "?" for line in lines)
    assert [f"{one.question} {one.text}{' (likely)' * (one.status == 'likely')}" for one in answers] == lines
    assert all(one.checked and one.status != "conflict" for one in answers)

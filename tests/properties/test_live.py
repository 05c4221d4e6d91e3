"""One reasoner that follows a story as it is told answers as a batch does."""

import pytest

from kg import Story
from kg.corpora.generator import Recipe, generate
from tpr import Reasoner


def answers_along_the_way(record):
    story = Story()
    reasoner = Reasoner(story)
    for line in record.lines:
        if line.is_question:
            yield reasoner.ask(line.text)
        else:
            story.tell(line.text)


def outcome(answer):
    return answer.text, answer.status, answer.support, answer.checked


@pytest.mark.parametrize("kind", ["mixture", "containers"])
def test_telling_sentence_by_sentence_changes_no_answer(solve, kind):
    records = list(generate(Recipe(kind, seed=6, questions=30, unanswerable=0.1), 10))
    live = [outcome(answer) for record in records for answer in answers_along_the_way(record)]
    assert live == [outcome(case.answer) for case in solve(records)]

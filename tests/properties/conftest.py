from typing import NamedTuple

import pytest

from kg.corpora import Line, Record
from tpr import Answer, Settings, answer_batch


class Case(NamedTuple):
    """A labelled question, and what it was answered."""

    record: Record
    line: Line
    answer: Answer

    def retold(self, numbers):
        """The question, after only these sentences of its story."""
        told = [line for line in self.record.lines if not line.is_question and line.number in numbers]
        return Record(self.record.id, [*told, self.line])

    def __repr__(self):
        return f"story {self.record.id}: {self.line.text} is {self.line.label}, answered {self.answer.text}"


@pytest.fixture(scope="session")
def solve():
    """Answers every question of some records in one batch, under the given settings."""

    def solve(records, **settings):
        stories = [(record, record.read()) for record in records]
        asked = [(story, question) for _, story in stories for question in story.questions]
        lines = [(record, line) for record, _ in stories for line in record.questions]
        answers = answer_batch(asked, Settings(**settings))
        return [Case(*line, answer) for line, answer in zip(lines, answers, strict=True)]

    return solve

"""The ways of working that only long stories set off give the same answers as the plain ways."""

from kg import Story
from kg.corpora.generator import Recipe, make_record
from tpr import Reasoner


def test_a_trajectory_is_the_same_asked_alone_as_in_a_batch():
    record = make_record(Recipe("containers", 2, 6000, 150, entities=100), 0)
    story = Story.from_text(" ".join(line.text for line in record.lines if not line.is_question))
    questions = [line.text for line in record.questions if "before" in line.text]
    assert len(questions) > 15
    reasoner = Reasoner(story)
    for question, together in zip(questions, Reasoner(story).ask_many(questions), strict=True):
        alone = reasoner.ask(question)
        assert alone.checked
        assert (alone.to_dict(), alone.proof) == (together.to_dict(), together.proof)

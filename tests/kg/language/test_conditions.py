"""Either/or, "unless" and "if", said of particular people and things."""

import pytest

from kg import Story
from tpr import Reasoner

CASES = [
    ("The ball is either red or blue. The ball is not blue.", "What colour is the ball?", "red"),
    ("The cup is either red, green or blue. It is not red.", "Is the cup blue?", "maybe"),
    ("The cup is red, green or blue. It is not red. It is not blue.", "What colour is the cup?", "green"),
    ("Ann is either tall or clever.", "Is Ann clever?", "maybe"),
    ("Ann is neither tall nor clever.", "Is Ann clever?", "no"),
    ("Ann likes either tea or coffee.", "Does Ann like tea?", "maybe"),
    ("Ann likes tea or coffee. She does not like tea.", "What does Ann like?", "coffee"),
    ("Either Ann or Tom likes tea.", "Does Ann like tea?", "unknown"),
    ("Either Ann or Tom likes tea. Tom does not like tea.", "Who likes tea?", "Ann"),
    ("Ann has either a cat or a dog.", "Does Ann have a dog?", "maybe"),
    ("Ann took either the key or the pen.", "Does Ann have the key?", "unknown"),
    ("Ann lives either in Rome or in Paris.", "Does Ann live in Rome?", "maybe"),
    ("Ann is afraid of either Tom or Kit.", "Is Ann afraid of Kit?", "maybe"),
    ("Ann is either a doctor or a nurse.", "Who is a doctor?", "unknown"),
    ("Ann is either a doctor or a nurse. Ann is not a doctor.", "Is Ann a nurse?", "yes"),
    ("Ann is either a doctor or a nurse. Ann is not a doctor.", "Who is a nurse?", "Ann"),
    ("Every student is either tall or clever. Ann is a student. Ann is not tall.", "Is Ann clever?", "yes"),
    ("The door is open unless it is locked. The door is locked.", "Is the door open?", "unknown"),
    ("The door is open unless it is locked. The door is not locked.", "Is the door open?", "yes"),
    ("Ann goes to the park unless it rains.", "Where is Ann?", "unknown"),
    ("Ann went to the park unless it rained.", "Where is Ann?", "unknown"),
    ("Unless it rains, Ann is in the park. It is not raining.", "Where is Ann?", "park"),
    ("Ann is happy unless she is cold or hungry. Ann is not cold.", "Is Ann happy?", "unknown"),
    ("Ann is happy unless she is cold or ill. She is neither cold nor ill.", "Is Ann happy?", "yes"),
    ("If it rains, the grass is wet. It rains.", "Is the grass wet?", "yes"),
    ("If it rains, the grass gets wet. It is raining.", "Is the grass wet?", "yes"),
    ("If it rains, the grass is wet. The grass is not wet.", "Is it raining?", "no"),
    ("If it is cold, Ann is sad. It is cold.", "Is Ann sad?", "yes"),
    ("Ann is happy if she is warm. Ann is warm.", "Is Ann happy?", "yes"),
    ("If she is warm, Ann is happy. Ann is warm.", "Is Ann happy?", "yes"),
    ("If Ann is in the den, Tom is in the yard.", "Where is Tom?", "unknown"),
    ("If Ann is in the den, Tom is in the yard. Ann is in the den.", "Where is Tom?", "yard"),
    ("If Ann is in the den, Tom is in the yard. Ann went to the den.", "Is Tom in the yard?", "yes"),
]


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_answers(text, question, expected):
    answer = Reasoner(Story.from_text(text)).ask(question)
    status = "unknown" if expected in ("unknown", "maybe") else "proved"
    assert (answer.text, answer.status) == (expected, status)


def test_sentences_of_one_shape_keep_their_own_alternatives():
    people = ["Ann", "Tom", "Kit", "Lea", "Max", "Una"]
    text = " ".join(f"{name} is either tall or clever. {name} is not tall." for name in people)
    reasoner = Reasoner(Story.from_text(text))
    assert [reasoner.ask(f"Is {name} clever?").text for name in people] == ["yes"] * len(people)


def test_a_told_place_is_only_likely_against_a_rule():
    text = "Tom is in the hall. If Ann is in the den, Tom is in the yard. Ann went to the den."
    answer = Reasoner(Story.from_text(text)).ask("Where is Tom?")
    assert (answer.text, answer.status) == ("hall", "likely")

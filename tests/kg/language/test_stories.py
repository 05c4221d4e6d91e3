"""Small stories for each construction, from text to checked answers."""

import re
from pathlib import Path

import pytest

from kg import Story
from kg.language import split_sentences
from tpr import Reasoner

PARAGRAPHS = Path(__file__).with_name("stories.txt").read_text(encoding="utf-8").split("\n\n")[1:]
CASES = {title: (text, asked) for title, text, *asked in map(str.splitlines, PARAGRAPHS)}


def expectations(lines):
    for line in lines:
        question, answer, status = re.fullmatch(r"(.*\?) (.*?)(?: \((\w+)\))?", line).groups()
        yield question, answer, status or ("unknown" if answer in ("unknown", "maybe") else "proved")


@pytest.mark.parametrize("title", CASES)
def test_answers(title):
    text, asked = CASES[title]
    reasoner = Reasoner(Story.from_text(text))
    for question, expected, status in expectations(asked):
        answer = reasoner.ask(question)
        assert (question, answer.text, answer.status) == (question, expected, status)


@pytest.mark.parametrize("title", CASES)
def test_the_sentences_of_a_proof_give_the_answer_alone(title):
    text, asked = CASES[title]
    reasoner, sentences = Reasoner(Story.from_text(text)), split_sentences(text)
    for question, expected, status in expectations(asked):
        if status == "proved":
            alone = " ".join(sentences[number - 1] for number in reasoner.ask(question).support)
            assert (question, Reasoner(Story.from_text(alone)).ask(question).text) == (question, expected)


@pytest.mark.parametrize("retype", [str.lower, str.upper])
def test_capitals_make_no_difference(retype):
    text = (
        "Ann and her brother Tom went to the shed. Tom picked up a rake and gave it to Ann. "
        "She took it to the yard."
    )
    reasoner = Reasoner(Story.from_text(retype(text)))
    asked = ["Where is the rake?", "Who gave Ann the rake?", "How is Tom related to Ann?"]
    assert [reasoner.ask(retype(question)).text.lower() for question in asked] == ["yard", "tom", "brother"]

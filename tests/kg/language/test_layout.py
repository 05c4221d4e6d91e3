"""Titles, numbering and stray marks, as they come in files."""

import pytest

from kg import Story
from kg.corpora import Source, read_story
from tpr import Reasoner

KEY = "Tom took the key.\n"


def ask(text, question):
    answer = Reasoner(read_story(Source("tale.txt", text.encode()))).ask(question)
    return answer.text, answer.status


@pytest.mark.parametrize(
    "title",
    [
        "The Key\nby Jane Doe\n",
        "The Lost Key\nBy Jane Doe\n\n",
        "# The Key\n*by J. Doe*\n\n",
        "**Ann Goes to Paris**\n",
        "Ann Goes to Paris\n",
        "Tom Gets a Dog\n\n",
    ],
)
def test_a_title_states_nothing(title):
    assert list(Story.from_text(title + KEY).sentences.values()) == [KEY.strip()]


@pytest.mark.parametrize("line", ["Ann is in Paris", "Ann went to Paris", "Ann in Central Park."])
def test_a_first_line_with_names_is_no_title(line):
    assert Story.from_text(f"{line}\n{KEY}").sentences[1] == line


@pytest.mark.parametrize(
    "text",
    [
        "i. Ann went to the den\nii. Ann went to the yard\n",
        "a. Ann went to the den\nb. Ann went to the yard\n",
        "1.Ann went to the den\n2.Ann went to the yard\n",
        "1. Ann went to the den.\n1. Ann went to the yard.\n",
        "1. Ann went to the den 2. Ann went to the yard 3. Tom went to the shed",
        "“Ann went to the den. Ann went to the yard.”\n",
        "Ann went to the den. Ann went to the _yard_.",
    ],
)
def test_marks_are_no_part_of_the_story(text):
    assert ask(text, "Where is Ann?") == ("yard", "proved")
    assert ask(text, "Where was Ann before the yard?") == ("den", "proved")


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Ann went to room\n12. Tom went to the yard.\n", "Is Ann in room 12?", "yes"),
        ("1. Ann went to room 2. Kit sat.\n2. Tom went to the yard.\n", "Is Ann in room 2?", "yes"),
        ("1 apple is in the box.\n2 pears are in the bag.\n", "How many pears are in the bag?", "two"),
        ("Ann has 2 pens. Ann went to Room 12.", "How many pens does Ann have?", "two"),
        ("ann went to the living\nroom the cat is in the bedroom\n", "Where is Ann?", "living room"),
        ("Tom went to the kit-\nchen.", "Where is Tom?", "kitchen"),
    ],
)
def test_numbers_and_words_survive_the_layout(text, question, expected):
    assert ask(text, question) == (expected, "proved")


def test_numbered_lines_may_be_told_one_by_one():
    story = Story()
    story.tell("1 Ann went to the den.")
    story.tell("2 Ann went to the yard.")
    assert Reasoner(story).ask("Where is Ann?").text == "yard"


def test_speech_that_is_told_later_stays_speech():
    story = Story.from_text("Ann went to the den.")
    story.tell('"Ann went to the yard."')
    assert Reasoner(story).ask("Where is Ann?").text == "den"


def test_a_quotation_that_is_never_closed_is_reported():
    story = Story.from_text('Ann went to the den.\n"Hello, she said.\nAnn went to the yard.\n')
    assert "never closed" in story.unread[0].reason
    assert Reasoner(story).ask("Where is Ann?").status == "likely"


def test_colour_codes_hide_no_line_number():
    text = "\x1b[32m1 Ann went to the den.\x1b[0m\n2 Where is Ann?\tden\t1\n"
    assert ask(text, "Where is Ann?") == ("den", "proved")

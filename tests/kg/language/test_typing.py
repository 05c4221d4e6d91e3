"""A story gives the same answers however it is typed."""

import re

import pytest

from kg import Story
from kg.language import split_sentences
from tpr import Reasoner

STORIES = {
    "Commander Vosk woke up in the hangar. Later Vosk moved to the bridge.": ("Where is Vosk?", "bridge"),
    "Zarn the smith has a hammer. He gives it to Mum.": ("Who gave it to Mum?", "Zarn"),
    "Ola took the rope. Her friend Quib was in the barn. She gave Quib the rope.": (
        "Who has the rope?",
        "Quib",
    ),
    "After class Trellin took the map. She went to the dock.": ("Where is the map?", "dock"),
    "Dr Hill put the pen in the box and the key on the shelf. Will took the box.": (
        "Who has the pen?",
        "Will",
    ),
    "Kit left at 9 a.m. At noon he was in the yard. Ola went to the den.": ("Where is Kit?", "yard"),
    "Una is Lea's mother. Her son Zorbin has a sister named June.": ("Who is Lea's mother?", "Una"),
}


def unstopped(text, between):
    return between.join(sentence.rstrip(".") for sentence in split_sentences(text))


WAYS = {
    "lower case": str.lower,
    "capitals": str.upper,
    "title case": lambda text: re.sub(r"(^| )\w", lambda letter: letter[0].upper(), text),
    "lower case, a line each, no stops": lambda text: unstopped(text, "\n").lower(),
    "one paragraph, no stops": lambda text: unstopped(text, " "),
    "one paragraph, no stops or capitals": lambda text: unstopped(text, " ").lower(),
    "in colour": lambda text: "\x1b[1;32m" + text.replace(". ", ".\x1b[0m \x1b[31m") + "\x1b[0m\n",
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", STORIES)
def test_the_way_of_typing_changes_nothing(text, way):
    question, expected = STORIES[text]
    story, clean = Story.from_text(WAYS[way](text)), Story.from_text(text)
    answer = Reasoner(story).ask(question if way == "in colour" else WAYS[way](question))
    assert (answer.text, answer.support) == (expected, Reasoner(clean).ask(question).support)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ola flew to St. Louis.", "Kit went to Washington D.C. on Monday.", "Una stayed."],
        ["Ola went to Washington D.C.", "Kit went to Main St.", "Una met Dr. Hill."],
        ["The U.S. team is in the gym.", "Capt. Ward is on Mt. Kenya."],
        ["ola left at 9 a.m.", "at 1 p.m. she came back."],
    ],
)
def test_a_stop_may_end_both_an_abbreviation_and_a_sentence(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ola gave the key to her niece Una", "Tom took it to the shed", "Where is the key?"],
        ["The boat came in on Friday", "Two days later it left the harbour"],
        ["ola put the pen in the box", "then kit took the box", "where is the pen?"],
    ],
)
def test_sentences_with_no_stops_between_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentence",
    [
        "Ola thinks Kit has the key",
        "When Ola came Kit gave her the key",
        "Ola picked up the key Kit had dropped",
        "ola says the key is in the box",
        "Did Ola go to the den before Kit left the yard?",
    ],
)
def test_one_sentence_with_no_stop_stays_whole(sentence):
    assert split_sentences(sentence) == [sentence]


def test_a_place_keeps_its_name_with_or_without_its_last_stop():
    story = Story.from_text(
        "Ola flew to St. Louis. Kit is in Washington D.C. Una went to Washington D.C. on Monday."
    )
    reasoner = Reasoner(story)
    assert reasoner.ask("Where is Ola?").text == "St. Louis"
    assert (
        reasoner.ask("Who is in Washington D.C?").text
        == reasoner.ask("Who is in Washington D.C.?").text
        == "Kit,Una"
    )

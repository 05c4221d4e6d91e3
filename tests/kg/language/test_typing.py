"""A story gives the same answers however it is typed."""

import json
import pickle
import re
import textwrap
from pathlib import Path

import pytest

from kg import Story
from kg.language import split_sentences
from kg.language.mending import capitals, stops
from kg.language.sentences import split_block
from tpr import Reasoner

BATCH = Path(__file__).parents[3] / "benchmarks" / "stories" / "batch-32.jsonl"
CLEAN = [json.loads(line)["story"] for line in BATCH.read_text(encoding="utf-8").splitlines()]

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
    "first letters only": lambda text: " ".join(map(str.capitalize, split_sentences(text))),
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


@pytest.mark.parametrize("width", range(20, 101, 4))
def test_wrapping_changes_no_sentence(width):
    for text in CLEAN:
        assert split_sentences(textwrap.fill(text, width)) == list(split_block(text))


@pytest.mark.parametrize("retype", [str, str.lower, str.upper])
@pytest.mark.parametrize("marker", ["", "- "])
def test_a_line_is_a_sentence(retype, marker):
    for text in CLEAN:
        lines = [retype(sentence.rstrip(".")) for sentence in split_block(text)]
        assert split_sentences("\n".join(marker + line for line in lines)) == lines


def test_clean_text_is_left_as_it_is():
    for text in CLEAN:
        sentences = split_sentences(text)
        assert sentences == list(split_block(text))
        assert {type(sentence) for sentence in sentences} == {str}


def test_clean_text_needs_no_tagger(monkeypatch):
    monkeypatch.delattr(capitals, "score")
    monkeypatch.delattr(stops, "score")
    story = Story.from_text("Zorbin gave Kit the pen and went to the yard with Una. Then Kit left the den.")
    story.tell("Wolves are afraid of mice.")
    assert Reasoner(story).ask("Where is zorbin?").text == "yard"


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            "Ola's key, an old one\n- or so she says - was\nleft in room number\n12. Kit took it.",
            ["Ola's key, an old one - or so she says - was left in room number 12.", "Kit took it."],
        ),
        (
            "Una met her sister-\nin-law in the hall.\nWhere is Una?",
            ["Una met her sister-in-law in the hall.", "Where is Una?"],
        ),
        (
            "The Lost Pen\nOla went to the den.\nKit took the pen\nUna went to the yard.\nWho has the pen",
            ["Ola went to the den.", "Kit took the pen", "Una went to the yard.", "Who has the pen"],
        ),
        (
            "ola went to the den and kit\ntook the pen then una went to\nthe yard",
            ["ola went to the den and kit took the pen", "then una went to the yard"],
        ),
        (
            "ola went to the den she took the pen\n\nkit went to the yard he dropped the key",
            ["ola went to the den", "she took the pen", "kit went to the yard", "he dropped the key"],
        ),
        (
            "Una sat down. Ola carried the pen to the den Kit went to the yard. He sat.",
            ["Una sat down.", "Ola carried the pen to the den", "Kit went to the yard.", "He sat."],
        ),
        (
            "Ola went to the den she took the pen then Kit went to the yard",
            ["Ola went to the den", "she took the pen", "then Kit went to the yard"],
        ),
    ],
)
def test_mixed_layouts(text, sentences):
    assert split_sentences(text) == sentences


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("spike went to the yard. ola gave spike the ball.", "who has the ball", "Spike"),
        ("bill paid the bill. then bill went to the yard.", "where is bill", "yard"),
        ("k is left of a. the object s is above k.", "what is left of a?", "K"),
        ("Una gave the key to her nephew zorbin.", "Who has the key?", "Zorbin"),
        ("Bill went to the park. Una went to the den.", "Is bill in the park?", "yes"),
        ("Ola gave the key to McQuib. McQuib went to the den.", "is mcquib in the den", "yes"),
    ],
)
def test_a_name_in_one_sentence_is_a_name_in_all(text, question, expected):
    assert Reasoner(Story.from_text(text)).ask(question).text == expected


def test_the_story_shows_its_sentences_as_typed():
    story = Story.from_text("OLA TOOK THE PEN SHE WENT TO THE DEN")
    assert story.sentences == {1: "OLA TOOK THE PEN", 2: "SHE WENT TO THE DEN"}
    assert [fact[:3] for fact in story.facts if fact.relation == "in"] == [
        ("pen", "in", "Ola"),
        ("Ola", "in", "den"),
    ]


def test_sentences_told_one_by_one_get_their_capitals():
    story = Story()
    for number, text in enumerate(["zorbin took the pen.", "he gave it to quib."], 1):
        story.read_sentence(number, text)
    assert Reasoner(story).ask("who has the pen?").text == "Quib"


def test_an_answer_that_rests_on_a_doubtful_split_is_only_likely():
    reasoner = Reasoner(
        Story.from_text("una is in the shed ola went to the den yesterday kit went to the yard")
    )
    answer = reasoner.ask("where is kit")
    assert (answer.text, answer.status) == ("yard", "likely")
    assert "full stop" in reasoner.story.unread[0].reason


def test_a_split_sentence_can_be_sent_to_another_process():
    sentences = split_sentences("ola took the pen she went to the den")
    copies = pickle.loads(pickle.dumps(sentences))
    assert (copies, copies[0].passage) == (sentences, sentences)


def test_a_long_text_with_no_stops_is_split_throughout():
    sentences = ["ola went to the den", "then kit took the pen from the box"] * 100
    assert split_sentences(" ".join(sentences)) == sentences

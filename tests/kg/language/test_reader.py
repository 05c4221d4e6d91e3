import random
from pathlib import Path

import pytest

from kg import Fact, Story, UnreadableQuestion
from kg.corpora.generator import Recipe, generate
from kg.language import Reader, split_sentences
from kg.language.question_shortcuts import QuestionShortcuts
from kg.language.shortcuts import Shortcuts
from kg.questions import WhereIs

TEXTS = [
    lines[1]
    for paragraph in Path(__file__).with_name("stories.txt").read_text(encoding="utf-8").split("\n\n")[1:]
    if (lines := paragraph.splitlines())
]


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Ola went to the den.", ("Ola", "in", "den", "go", "Ola", None)),
        ("Ola took the pen from Kit.", ("pen", "in", "Ola", "take", "Ola", "Kit")),
        ("Ola gave Kit the pen.", ("pen", "in", "Kit", "give", "Ola", "Ola")),
        ("The pen was put in the box by Ola.", ("pen", "in", "box", "put", "Ola", "Ola")),
        ("Ola put the pen down.", ("pen", "with", "Ola", "drop", "Ola", "Ola")),
        ("Ola's got the pen.", ("pen", "in", "Ola", "be", None, None)),
        ("Ola left.", ("Ola", "in", None, "go", "Ola", None)),
        ("The pen fits in the box.", ("box", "bigger than", "pen", "be", None, None)),
        ("Ola sees Kit.", ("Ola", "see", "Kit", "be", None, None)),
    ],
)
def test_one_sentence_states_one_fact(text, fact):
    assert [told[:6] for told in Story.from_text(text).facts] == [fact]


def test_sorts():
    story = Story.from_text("Tuvik went to the flarn. Tuvik put the gikit in the zorb.")
    assert story.sorts == {"Tuvik": "person", "flarn": "place", "gikit": "thing", "zorb": "thing"}


def test_a_pronoun_needs_only_the_sentence_with_the_name():
    story = Story.from_text("Ann is in the den. She took the pen. Tom is in the yard. She went to the shed.")
    assert story.facts[-1].context == (1,)


def test_what_is_not_read_is_reported_with_what_it_could_change():
    story = Story.from_text("Ann has the pen. Ann frobbed the pen.")
    assert story.unread == [(2, "the verb 'frob' is not in the lexicon", frozenset({"pen"}))]


def test_facts_that_came_from_no_text_can_be_referred_to():
    story = Story.from_facts([Fact("brass key", "in", "Ola", "take", "Ola")])
    story.tell("ola put the key in the tin.")
    assert story.facts[-1][:5] == ("brass key", "in", "tin", "put", "Ola")
    assert story.reader.read_question("Where is the key?") == WhereIs("brass key")


def test_a_question_leaves_no_trace():
    story = Story.from_text("Ann is in the den.")
    before = list(story.facts), dict(story.sorts)
    story.pose("Did her brother Tom put Lea's three pens in the red box on Monday?")
    assert (story.facts, story.sorts) == before


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("Where?", "no question was found"),
        ("Where is she?", "what 'she' refers to"),
        ("How do you go from the to the shed?", "does not say"),
    ],
)
def test_an_unreadable_question_gives_its_cause(question, cause):
    with pytest.raises(UnreadableQuestion, match=cause):
        Reader(Story()).read_question(question)


def test_shortcuts_give_what_the_full_reading_does(monkeypatch):
    records = [
        record for kind in ("babi", "mixture", "space") for record in generate(Recipe(kind, seed=3), 40)
    ]

    def readings():
        stories = [record.read() for record in records] + [Story.from_text(text) for text in TEXTS]
        return [(story.facts, story.rules, story.sorts, story.unread, story.questions) for story in stories]

    readings()
    with_shortcuts = readings()
    monkeypatch.setattr(Shortcuts, "__getitem__", lambda *_: None, raising=False)
    monkeypatch.setattr(Shortcuts, "among", lambda *_: None)
    monkeypatch.setattr(QuestionShortcuts, "find", lambda *_: None)
    assert readings() == with_shortcuts


@pytest.mark.parametrize(
    "text",
    [
        "Ann said that " * 200 + "Tom left.",
        "Ann saw the dog " + "that saw the cat " * 200 + ".",
        "Ann" + "'s mother" * 300 + " went to the den.",
        "Ann, " * 400 + "and Tom went to the den.",
        "Ann wanted " + "to try " * 400 + "to go.",
        "Ann is " + "in the box " * 300 + ".",
        "Ann took " + "the pen and " * 5000 + "the cup.",
    ],
    ids=["speech", "relatives", "genitives", "list", "infinitives", "places", "too long"],
)
def test_long_sentences_come_to_an_end(text):
    story = Story.from_text(f"{text} Lea went to the yard.")
    assert story.facts[-1][:3] == ("Lea", "in", "yard")


def test_damaged_sentences_raise_nothing():
    rng = random.Random(0)
    words = " ".join(TEXTS).split()
    for text in TEXTS * 5:
        story = Story()
        sentences = split_sentences(text)
        for number, sentence in enumerate(sentences, 1):
            damaged = [rng.choice(words) if rng.random() < 0.2 else word for word in sentence.split()]
            story.read_sentence(number, " ".join(damaged))
            story.pose(f"{rng.choice(['Where did', 'Is', 'Who has', 'How many'])} {' '.join(damaged)}?")
        assert {fact.sentence for fact in story.facts} <= story.sentences.keys()


def test_a_whole_book_is_read(shared_data):
    story = Story.from_text((shared_data / "books" / "alice.txt").read_text(encoding="utf-8-sig"))
    assert 0 < len(story.unread) < len(story.sentences) / 2

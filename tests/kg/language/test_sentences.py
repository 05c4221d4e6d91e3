import unicodedata

import pytest

from kg.language import is_question, split_sentences

CLEAN = ["Ola went to the den", "Kit took the pen", "Where is Ola"]


@pytest.mark.parametrize(
    "text",
    [
        "Ola went to the den. Kit took the pen. Where is Ola?",
        "Ola went to the den.Kit took the pen.\r\nWhere is Ola?",
        "Ola went to the den\nKit took the pen\nWhere is Ola",
        "Ola went to\nthe den. Kit took the\npen. Where is\nOla?",
        "Ola went to the den. Kit\ntook the pen. Where is Ola?",
        "- Ola went to the den\n- Kit took the pen\n- Where is Ola?",
        "1. Ola went to the den.\n2) Kit took the pen.\n3. Where is Ola?",
        "1 Ola went to the den\n2 Kit took the pen\n3 Where is Ola?",
        "The Lost Pen\n\nOla went to the den. Kit took the pen.\n\nQ: Where is Ola?",
        "# A story\nOla\u00a0went to the den.  Kit took the pen. Where is Ola?",
    ],
)
def test_ways_of_typing_one_story(text):
    sentences = split_sentences(text)
    assert [sentence.rstrip(".?") for sentence in sentences] == CLEAN
    assert [is_question(sentence) for sentence in sentences] == [False, False, True]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Okoye met Mrs. Hill.", "They left."],
        ["At 9 a.m. Ola went to the den.", "Kit left at 10 a.m.", "Una stayed."],
        ["P is left of Q.", "R is above P."],
        ["“Where is it? I must know!” said Ola.", "She left."],
        ["The boys' coats are in the hall.", "It isn't Kit's."],
    ],
)
def test_full_stops_that_end_no_sentence(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_question_in_speech_is_no_question():
    assert not is_question('Ola asked, "Where is Kit?"')


def test_a_note_after_a_question_keeps_to_its_line():
    assert split_sentences("Where is Kit? (yard)\nwhere is Ola")[-1] == "where is Ola"


def test_accents_are_composed():
    assert split_sentences(unicodedata.normalize("NFD", "Zoë is in the café.")) == ["Zoë is in the café."]

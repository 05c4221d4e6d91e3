"""Facts, rules and proofs read as English."""

import pytest

from kg import Story
from kg.wording import readings_by_sentence, retell
from tpr import Reasoner


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ann has 10 coins.", "Ann has 10 coins"),
        ("Ann is 10 years old.", "the age of Ann is 10"),
        ("Ann came first.", "Ann came first"),
        ("Ann lives in the wood.", "Ann lives in the wood"),
        ("Ann does not watch Tom.", "Ann does not watch Tom"),
        ("Ann watches Tom.", "Ann watches Tom"),
        ("I like Tom.", "I like Tom"),
        ("Ann was born in Rome.", "Ann was born in Rome"),
        ("Ann is allowed in the lab.", "Ann is allowed in the lab"),
        ("Tom cannot enter.", "Tom cannot enter"),
        ("Tom is not afraid of Ann.", "Tom is not afraid of Ann"),
        ("Ann is a doctor or an actor.", "Ann is a doctor or an actor"),
        ("If Ann has the key, Ann can enter.", "if Ann has the key, then Ann can enter"),
    ],
)
def test_a_reading_is_english(text, words):
    assert words in readings_by_sentence(Story.from_text(text))[1]


def test_the_proof_of_a_reason_gives_the_reason():
    story = Story.from_text("Tom did not go to school because he was ill.")
    answer = Reasoner(story).ask("Why didn't Tom go to school?")
    assert answer.proof[-1].words == "Tom did not go to the school because Tom is ill"


def test_a_sale_to_nobody_in_particular_is_worded_whole():
    story = Story.from_text("Tom sold a pen.")
    assert retell(story.facts[-1], story.sorts) == "the pen is somebody else's"

import pytest

CASES = [
    # What is held or contained moves along; what is dropped stays.
    ("Ola took the pen. Ola went to the den. Where is the pen?", "den", "proved", (1, 2)),
    (
        "Ola went to the den. Ola dropped the pen. Ola went to the yard. Where is the pen?",
        "den",
        "proved",
        (1, 2),
    ),
    ("Ola took the pen. Where is the pen?", "Ola", "proved", (1,)),
    ("Ola went to the den. Where is the pen?", "unknown", "unknown", ()),
    (
        "Ola put the pen in the box. Kit took the box. Kit went to the yard. Where is the pen?",
        "yard",
        "proved",
        (1, 2, 3),
    ),
    (
        "Ola put the pen in the box. Kit took the pen out of the box. Is the pen in the box?",
        *("no", "proved", (2,)),
    ),
    # Handing over and taking happen in one place, which tells of earlier and later.
    ("Ola went to the den. Ola gave the pen to Kit. Where is Kit?", "den", "proved", (1, 2)),
    ("Ola dropped the pen. Kit went to the den. Kit took the pen. Where is Ola?", "den", "proved", (1, 2, 3)),
    (
        "The pen is in the den. Ola took the pen. Ola went to the yard. Where was Ola before the yard?",
        "den",
        "proved",
        (1, 2, 3),
    ),
    (
        "Ola went to the den. Ola gave the pen to Kit. Kit gave the jam to Lea. Where is Lea?",
        "den",
        "proved",
        (1, 2, 3),
    ),
    ("Ola went to the den. Ola sent the pen to Kit. Where is Kit?", "unknown", "unknown", ()),
    (
        "Ola went to the den. Lea went to the yard. Ola gave the pen to Kit. Lea gave the jam to Kit. "
        "Where is Kit?",
        *("unknown", "conflict", (1, 2, 3, 4)),
    ),
    (
        "Ola is either in the den or the yard. Ola gave the pen to Kit. Is Kit in the den?",
        "maybe",
        "unknown",
        (1, 2),
    ),
    ("Kit is not in the den. Ola gave the pen to Kit. Is Ola in the den?", "no", "proved", (1, 2)),
    ("Ola gave the pen to Kit. Kit is not in the den. Is Ola in the den?", "no", "likely", (1, 2)),
    (
        "Ola is either in the den or the yard. Kit is not in the den. Kit gave the pen to Ola. Where is Ola?",
        "yard",
        "proved",
        (1, 2, 3),
    ),
    (
        "Ola went to the den. Ola gave the pen to Kit. Kit is no longer in the den. Is Kit in the den?",
        "no",
        "proved",
        (3,),
    ),
    (
        "Ola took the bag. Ola put the pen in the bag. Ola went to the den. "
        "Where was the pen before the den?",
        "unknown",
        "unknown",
        (),
    ),
    # Either/or and negation.
    ("Ola is either in the den or the yard. Is Ola in the den?", "maybe", "unknown", (1,)),
    ("Ola is either in the den or the yard. Is Ola in the shed?", "no", "proved", (1,)),
    ("Ola is either in the den or the yard. Ola is not in the den. Where is Ola?", "yard", "proved", (1, 2)),
    ("Ola is either in the den or the den. Is Ola in the den?", "yes", "proved", (1,)),
    ("Ola went to the shed. Ola is either in the den or the yard. Is Ola in the shed?", "no", "proved", (2,)),
    ("Ola is in the den. Ola is no longer in the den. Is Ola in the den?", "no", "proved", (2,)),
    ("Ola is in the den. Ola is no longer in the den. Is Ola in the yard?", "unknown", "unknown", ()),
    ("Ola is in the den. Ola is not in the yard. Where is Ola?", "den", "proved", (1,)),
    ("Ola took the pen. Ola is not in the den. Is the pen in the den?", "no", "proved", (1, 2)),
    # Places are disjoint unless the story nests them.
    ("The den is in the house. Ola went to the den. Is Ola in the house?", "yes", "proved", (1, 2)),
    ("The den is in the house. Ola went to the house. Is Ola in the den?", "unknown", "unknown", ()),
    ("The box is in the bag. The bag is in the box. Where is the box?", "unknown", "conflict", (1, 2)),
    # Time is the order of telling, unless time words say otherwise.
    (
        "This evening Ola went to the den. Yesterday Ola went to the yard. Where was Ola before the den?",
        *("yard", "proved", (1, 2)),
    ),
    (
        "This evening Ola went to the den. Yesterday Ola went to the yard. Where is Ola?",
        "den",
        "proved",
        (1,),
    ),
    # Counts and lists.
    ("Ola took the pen. Ola took the jam. What is Ola carrying?", "pen,jam", "proved", (1, 2)),
    (
        "Ola took the pen. Ola took the jam. Ola gave the pen to Kit. How many objects is Ola carrying?",
        "one",
        "proved",
        (2,),
    ),
    ("Ola took the pen. Ola dropped the pen. What is Ola carrying?", "nothing", "proved", (1, 2)),
    ("Ola took the pen. What is Kit carrying?", "unknown", "unknown", ()),
]


@pytest.mark.parametrize(("text", "expected", "status", "support"), CASES)
def test_answer(ask, text, expected, status, support):
    answer = ask(text)
    assert (answer.text, answer.status, answer.support) == (expected, status, support)


def test_the_babi_reading_always_says_maybe_after_either(ask):
    assert ask("Ola is either in the den or the den. Is Ola in the den?", "babi").text == "maybe"


def test_the_support_of_a_trajectory_is_enough(ask):
    sentences = [
        *("Ola went to the den.", "Ola took the pen.", "Ola dropped the pen.", "Ola took the pen."),
        *("Ola went to the yard.", "Ola went to the shed."),
    ]
    question = "Where was the pen before the shed?"
    answer = ask(" ".join([*sentences, question]))
    alone = ask(" ".join([*[sentences[number - 1] for number in answer.support], question]))
    assert (answer.text, answer.support, alone.text) == ("yard", (4, 5, 6), "yard")


def test_the_latest_event_answers_and_earlier_ones_are_alternatives(ask):
    answer = ask("Ola gave the jam to Kit. Kit gave the jam to Ola. Who received the jam?")
    assert (answer.text, answer.alternatives, answer.support) == ("Ola", ("Kit",), (2,))
    moves = " ".join(f"Ola went to the {place}." for place in ("den", "yard", "shed", "yard"))
    answer = ask(f"{moves} Where was Ola before the yard?")
    assert (answer.text, answer.alternatives) == ("shed", ("den",))


def test_the_proof_names_its_assumption(ask):
    *_, last = ask("Ola went to the den. Is Ola in the yard?").proof
    assert "disjoint" in last.assumption

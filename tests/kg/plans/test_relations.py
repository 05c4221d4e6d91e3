import pytest

CASES = [
    # Space
    (
        "The pier is south of the inn. The inn is south of the pier. Is the inn north of the pier?",
        "unknown",
        "conflict",
        (1, 2),
    ),
    (
        "The pier is south of the inn. The inn is south of the pier. What is north of the pier?",
        "unknown",
        "conflict",
        (1, 2),
    ),
    ("The porch is south of the den. What is south of the porch?", "unknown", "unknown", ()),
    ("The porch is south of the den. What is north of the porch?", "den", "proved", (1,)),
    (
        "The cup is above the jar. The pot is to the left of the cup. Is the jar to the right of the pot?",
        "yes",
        "proved",
        (1, 2),
    ),
    ("The cup is above the jar. Is the cup to the left of the jar?", "no", "proved", (1,)),
    ("The cup is below the jar. The jar is below the pot. Is the jar below the cup?", "no", "proved", (1,)),
    (
        "The cup is above the jar. The pot is above the jar. Is the cup above the pot?",
        "unknown",
        "unknown",
        (),
    ),
    (
        "The inn is north of the pier. The den is east of the inn. The shed is south of the den. "
        "How do you go from the shed to the pier?",
        *("north,west,south", "proved", (1, 2, 3)),
    ),
    (
        "The inn is north of the pier. The den is east of the shed. How do you go from the inn to the den?",
        "unknown",
        "unknown",
        (),
    ),
    (
        "The inn is three steps north of the pier. The den is two steps south of the inn. "
        "Is the den north of the pier?",
        "yes",
        "proved",
        (1, 2),
    ),
    (
        "The inn is north of the pier. The den is south of the inn. Is the den north of the pier?",
        "unknown",
        "unknown",
        (),
    ),
    # Size
    (
        "The cup fits inside the jar. The pot is bigger than the jar. Does the cup fit in the pot?",
        "yes",
        "proved",
        (1, 2),
    ),
    (
        "The cup fits inside the jar. The pot is bigger than the jar. Is the cup bigger than the pot?",
        "no",
        "proved",
        (1, 2),
    ),
    (
        "The cup fits inside the jar. The pot fits inside the jar. Is the cup bigger than the pot?",
        "unknown",
        "unknown",
        (),
    ),
    ("Ola is taller than Kit. Lea is shorter than Kit. Who is the tallest?", "Ola", "proved", (1, 2)),
    ("Ola is taller than Kit. Lea is taller than Kit. Who is the tallest?", "unknown", "unknown", ()),
    # Rules
    ("Geese are afraid of foxes. Ola is a goose. What is Ola afraid of?", "fox", "proved", (1, 2)),
    (
        "All geese are birds. Every bird is an animal. Ola is a goose. Is Ola an animal?",
        "yes",
        "proved",
        (1, 2, 3),
    ),
    ("All geese are birds. Ola is not a bird. Is Ola a goose?", "no", "proved", (1, 2)),
    ("All geese are birds. Ola is a bird. Is Ola a goose?", "unknown", "unknown", ()),
    ("All red things are hot. All hot things are red. Ola is red. Is Ola wet?", "unknown", "unknown", ()),
    ("All red things are hot. Ola is red. Ola is not hot. Is Ola hot?", "unknown", "conflict", (1, 2, 3)),
    # Induction and motives
    ("Ola is a goose. Kit is a goose. Kit is white. What color is Ola?", "white", "likely", (1, 2, 3)),
    ("Ola is a goose. Kit is a fox. Kit is white. What color is Ola?", "unknown", "unknown", ()),
    ("Ola is thirsty. Where will Ola go?", "kitchen", "likely", (1,)),
    ("Kit is thirsty. Kit went to the well. Ola is thirsty. Where will Ola go?", "well", "likely", (1, 2, 3)),
    ("Ola is bored. Ola went to the yard. Why did Ola go to the yard?", "bored", "likely", (1, 2)),
    ("Ola is tall. Ola went to the yard. Why did Ola go to the yard?", "unknown", "unknown", ()),
    # Kinship
    ("Una is Tam's stepmother. How is Una related to Tam?", "stepmother", "proved", (1,)),
    ("Ivo is Lea's father. Lea is Ivo's mother. How is Ivo related to Lea?", "unknown", "conflict", (1, 2)),
    (
        "Tam is Ivo's son. Rolf is Tam's grandfather. Una is Tam's mother. Rolf is Una's father. "
        "How is Rolf related to Ivo?",
        "father-in-law",
        "likely",
        (1, 3, 4),
    ),
    (
        "Tam is Lea's son. Una visited her sister's son Tam. Ada is Una's mother. How is Ada related to Lea?",
        "mother",
        "likely",
        (1, 2, 3),
    ),
    (
        "Ivo is Lea's father. Una is Ivo's aunt. Rolf is Una's father. How is Rolf related to Lea?",
        "great-grandfather",
        "likely",
        (1, 2, 3),
    ),
    ("Ivo is Lea's father. Una is Ivo's sister. How is Una related to Lea?", "aunt", "proved", (1, 2)),
    (
        "Ivo is Lea's father. Una is Lea's mother. Rolf is Una's father. How is Rolf related to Ivo?",
        "father-in-law",
        "likely",
        (1, 2, 3),
    ),
    ("Ivo is Una's husband. Lea is Una's daughter. How is Lea related to Ivo?", "daughter", "likely", (1, 2)),
    (
        "Ivo is Lea's father. Una is Ivo's sister. Tam is Una's son. How is Tam related to Lea?",
        "cousin",
        "proved",
        (1, 2, 3),
    ),
]


@pytest.mark.parametrize(("text", "expected", "status", "support"), CASES)
def test_answer(ask, text, expected, status, support):
    answer = ask(text)
    assert (answer.text, answer.status, answer.support) == (expected, status, support)


def test_farther_neighbours_are_alternatives(ask):
    answer = ask("The inn is north of the pier. The den is north of the inn. What is north of the pier?")
    assert (answer.text, answer.alternatives) == ("inn", ("den",))


def test_induction_follows_the_majority_unless_the_reading_says_otherwise(ask):
    text = (
        "Ola is a goose. Kit is a goose. Lea is a goose. Ivo is a goose. "
        "Kit is white. Lea is white. Ivo is gray. What color is Ola?"
    )
    assert (ask(text).text, ask(text).alternatives, ask(text, "babi").text) == ("white", ("gray",), "gray")


def test_the_forward_reading_has_no_contraposition(ask):
    assert ask("All geese are birds. Ola is not a bird. Is Ola a goose?", "forward").text == "unknown"


def test_on_a_grid_each_direction_is_one_step(ask):
    text = "P is above Q. R is below P. What is the relation of the agent R to the agent Q?"
    assert (ask(text).text, ask(text, "grid").text) == ("unknown", "overlap")


def test_a_loop_that_does_not_close_is_a_conflict(ask):
    text = "P is above Q. Q is above R. P is above R. What is the relation of the agent P to the agent R?"
    assert (ask(text).text, ask(text, "grid").status) == ("above", "conflict")


def test_a_relative_by_marriage_is_no_daughter(ask):
    text = "Lea is Ivo's daughter. Tam is Lea's husband. Una is Tam's sister. Is Una Ivo's daughter?"
    assert ask(text).text != "yes"

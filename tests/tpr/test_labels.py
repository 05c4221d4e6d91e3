import pytest

from tpr.labels import matches


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ("Ola", "OLA"),
        ("living room", "The living  room."),
        ("wolf", "wolves"),
        ("hay bale", "hay bales"),
        ("Zoë", "Zoe\u0308"),
        ("north,east", "n,e"),
        ("north-east", "northeast"),
        ("upper-left", "upper left"),
        ("two", "2"),
        ("none", "0"),
        ("one hundred and twenty-one", "121"),
        ("two thousand three hundred", "2300"),
        ("niece", "neice"),
        ("yes", "True"),
        ("milk,apple", "apple, milk"),
        ("chest", "pouch|chest"),
    ],
)
def test_labels_that_accept_the_answer(answer, label):
    assert matches(answer, label)


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ("north,east", "e,n"),
        ("north,north", "n"),
        ("milk", "milk,apple"),
        ("unknown", "maybe"),
        ("unknown", "no"),
        ("two", "12"),
        ("A", "the"),
        ("mother-in-law", "mother"),
        ("red box", "box"),
    ],
)
def test_labels_that_do_not(answer, label):
    assert not matches(answer, label)


def test_a_label_may_be_worded_as_a_reply():
    assert (
        matches("den", "in the den")
        and matches("cup,hat", "the cup and the hat")
        and matches("a,b,c", "a, b, and c")
    )
    assert matches("102", "one hundred and two")
    assert not matches("cup", "cup and hat")

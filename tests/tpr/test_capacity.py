import pytest

from kg import Fact, LimitExceeded, Story
from kg.questions import WhereIs
from tpr.capacity import MAX_FACTS, capacity_curve


def crowd(size):
    story = Story.from_facts(Fact(f"p{n}", "in", f"room{n}", "go", f"p{n}") for n in range(size))
    return story, [story.pose(WhereIs(f"p{n}")) for n in range(size)]


def test_crosstalk_fades_as_the_dimension_grows():
    low, middle, high = capacity_curve(*crowd(15), [2, 16, 256])
    assert low.accuracy < middle.accuracy < high.accuracy == 1
    assert low.overlap > middle.overlap > 0.5 > high.overlap


def test_a_long_story_is_refused():
    with pytest.raises(LimitExceeded, match="at most 500 facts"):
        capacity_curve(*crowd(MAX_FACTS + 1), [2])

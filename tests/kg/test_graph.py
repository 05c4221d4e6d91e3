import random

from kg import Fact, Story, Time
from kg.timeline import time_order


def names(facts):
    return "".join(fact.subject for fact in facts)


def test_time_words_order_the_facts_and_telling_breaks_ties():
    times = [Time(5), Time(1), Time(5), Time(before=2), Time(before=3), Time(before=2)]
    story = Story.from_facts(
        Fact(name, "in", "den", time=time) for name, time in zip("abcdef", times, strict=True)
    )
    assert names(story.timeline().facts) == "baedfc"
    assert names(story.timeline(3).facts[:3]) == "bac"


def test_a_timeline_is_kept_until_the_story_steps_back_in_time():
    story = Story.from_facts([Fact("a", "in", "den", time=Time(5)), Fact("b", "in", "den", time=Time(1))])
    timeline = story.timeline()
    story.tell(Fact("c", "in", "den", time=Time(5)))
    assert story.timeline() is timeline
    story.tell(Fact("d", "in", "den", time=Time(2)))
    assert names(story.timeline().facts) == "bdac"
    assert names(timeline.facts) == "bac"


def test_any_point_of_the_telling_has_its_own_order():
    rng = random.Random(0)
    for _ in range(200):
        clocks = [index + rng.choice([0, 0, 0, 0, -4]) for index in range(12)]
        story = Story.from_facts(
            Fact(str(n), "in", "den", time=Time(clock)) for n, clock in enumerate(clocks)
        )
        for told in rng.choices(range(13), k=10):
            assert story.timeline(told).facts[:told] == [
                story.facts[i] for i in time_order(story.facts[:told])
            ]

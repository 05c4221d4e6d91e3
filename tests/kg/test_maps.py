from kg import Fact, Story
from kg.maps import map_positions
from kg.replay import Replay


def cells(*triples):
    story = Story.from_facts(Fact(*triple) for triple in triples)
    return map_positions(Replay(story), list(dict.fromkeys(name for a, _, b in triples for name in (a, b))))


def test_north_is_up_and_east_is_right():
    assert cells(("b", "north of", "a"), ("b", "west of", "c")) == {"a": (0, 0), "b": (0, 1), "c": (1, 1)}


def test_a_loop_with_sides_of_unequal_steps_keeps_every_direction():
    found = cells(
        ("b", "north of", "a"),
        ("c", "north of", "b"),
        ("d", "east of", "c"),
        ("e", "south of", "d"),
        ("e", "east of", "a"),
    )
    assert found == {"a": (0, 0), "b": (0, 1), "c": (0, 2), "d": (1, 2), "e": (1, 0)}


def test_separate_maps_do_not_overlap():
    assert len(set(cells(("b", "above", "a"), ("d", "above", "c")).values())) == 4


def test_a_story_with_no_directions_has_no_map():
    assert cells(("pen", "in", "den")) == {}

from kg import Story
from kg.replay import Replay


def links(text, sentence):
    story = Story.from_text(text)
    replay = Replay(story)
    found = replay.links(story.sorts, replay.told_by(sentence))
    return {(*link.atom[:3], "inferred" * link.inferred + "possible" * link.possible) for link in found}


def test_links_follow_the_telling():
    text = "Ola took the pen. Ola went to the den. Ola dropped the pen. Ola went to the yard."
    assert links(text, 0) == set()
    assert links(text, 1) == {("pen", "in", "Ola", "")}
    assert links(text, 4) == {("pen", "in", "den", "inferred"), ("Ola", "in", "yard", "")}


def test_an_either_or_is_two_possible_links_until_it_is_settled():
    text = "Ola is either in the den or the yard. Ola is not in the den."
    assert links(text, 1) == {("Ola", "in", "den", "possible"), ("Ola", "in", "yard", "possible")}
    assert links(text, 2) == {("Ola", "in", "yard", "inferred")}


def test_history_has_the_moves_of_a_carrier_but_not_once_it_lets_go():
    story = Story.from_text(
        "Ola took the pen. Ola went to the den. Ola dropped the pen. Ola went to the yard."
    )
    assert [(episode.sentence, episode.where) for episode in Replay(story).history("pen")] == [
        (1, "with Ola"),
        (2, "with Ola, in the den"),
        (3, "in the den"),
    ]


def test_going_back_leaves_the_timeline_that_a_reasoner_compiled():
    story = Story.from_text(
        "On Friday Ola went to the den. On Monday Ola went to the yard. On Tuesday Ola went to the shed."
    )
    timeline, replay = story.timeline(), Replay(story)
    assert [link.atom.object for link in replay.links(story.sorts, replay.told_by(2))] == ["den"]
    assert story.timeline() is timeline
    assert [episode.sentence for episode in replay.history("Ola")] == [2, 3, 1]

from kg import Fact, Story
from kg.replay import Replay
from tpr import Reasoner
from ui.dashboard.picture import arrange, choose_nodes, edges, whole_graph


def drawn(text):
    """The picture of a story, and the arrows of the proof of its question."""
    story = Story.from_text(text)
    [answer], graph, replay = Reasoner(story).answer_own(), whole_graph(story), Replay(story)
    picture = arrange(replay, graph, choose_nodes(graph, answer.proof, None))
    arrows = edges(story, picture, replay.links(picture.positions, len(story.facts)), answer.proof)
    return picture, {
        (arrow.start, arrow.label, arrow.stop, arrow.inferred) for arrow in arrows if arrow.in_proof
    }


def test_what_has_ended_is_labelled_so_and_what_is_inferred_is_marked():
    _, proof = drawn("Ola went to the den. Ola went to the yard. Where was Ola before the yard?")
    assert proof == {
        ("Ola", "was in", "den", False),
        ("Ola", "in", "yard", False),
        ("den", "before", "yard", True),
    }


def test_a_route_runs_the_way_that_it_is_walked_on_a_map_with_north_up():
    picture, proof = drawn(
        "The mill is north of the inn. The mill is west of the pier. How do you go from the inn to the pier?"
    )
    assert picture.is_map
    assert picture.positions == {"inn": (0, 0), "mill": (0, 1), "pier": (1, 1)}
    assert proof == {("inn", "step 1", "mill", False), ("mill", "step 2", "pier", False)}


def test_a_large_graph_keeps_the_proof_and_the_selected_node():
    story = Story.from_facts(Fact(f"n{n}", "in", f"n{n + 1}") for n in range(100))
    [result] = Reasoner(story).query("n50", "in", "n53")
    names = choose_nodes(whole_graph(story), result.proof, "n0")
    assert {"n0", "n49", "n50", "n51", "n52", "n53", "n54"} <= set(names)
    assert len(names) < 20

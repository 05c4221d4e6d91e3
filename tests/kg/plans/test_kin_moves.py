import pytest

from kg import Fact, Story
from kg.plans import Scene, run
from kg.plans.kin_moves import Person, compose
from kg.primitives import Derive
from kg.questions import Kinship
from kg.readings import load_reading
from kg.search import GraphEngine
from tpr import Reasoner
from tpr.inference import Encoding, TensorEngine

ENGINES = {"graph": GraphEngine, "tpr": lambda: TensorEngine(Encoding())}


def shortest(engine, moves, nameless=()):
    scene = Scene(Story.from_facts([Fact("Ola", "sister of", "Kit")]), load_reading("default"))
    people = [Person(is_named=at not in nameless) for at in range(len(moves) + 1)]
    return [line.moves for line in run([compose(scene, moves, people)], engine)[0]]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("moves", "expected"),
    [("UD", "B"), ("UUDD", "UBD"), ("DBUU", "SU"), ("USSD", "B"), ("SSU", "U"), ("B" * 100 + "U", "U")],
)
def test_a_walk_is_shortened(engine, moves, expected):
    assert shortest(ENGINES[engine](), moves) == [expected]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_childs_nameless_parent_is_oneself_or_ones_spouse(engine):
    assert shortest(ENGINES[engine](), "DUU", nameless=[2]) == ["U", "SU"]


def test_it_is_the_engine_that_composes():
    class DerivesNothing(GraphEngine):
        def solve(self, requests):
            replies = zip(requests, super().solve(requests), strict=True)
            return [
                reply._replace(pairs={}) if isinstance(asked, Derive) else reply for asked, reply in replies
            ]

    assert shortest(DerivesNothing(), "UD") == ["UD"]


@pytest.mark.parametrize("dim", [1, 2, 3, 5])
def test_crosstalk_gives_an_answer_and_no_error(dim):
    ties = [
        Fact(f"P{n}", f"{word} of", f"P{n + 1}") for n, word in enumerate(["son", "sister", "mother"] * 2)
    ]
    story = Story.from_facts(ties)
    exact = Reasoner(story).ask(Kinship("P0", "P2")).text
    for seed in range(10):
        answer = Reasoner(story, dim=dim, seed=seed).ask(Kinship("P0", "P2"))
        assert exact == (answer.rival or answer).text == "nephew"

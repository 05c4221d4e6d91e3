import numpy as np
import pytest
import sympy

from kg import Fact, Story
from kg.corpora.generator import Recipe, generate
from kg.questions import WhereIs
from tpr import Reasoner, bind, unbind
from tpr.derivation import rotation

STORY = "Mary took the key. Mary went to the garden."


def test_the_real_vectors_give_the_answers_vector():
    reasoner = Reasoner(Story.from_text(STORY))
    derivation, vectors = reasoner.ask("Where is the key?").derivation(), reasoner.vectors()
    (equation,) = derivation.equations
    assert str(equation) == "(k mᵀ)(m gᵀ) = k gᵀ"
    product = derivation.evaluate(equation.left, vectors.vector)
    assert np.allclose(product, vectors.slot(0) @ vectors.slot(1), atol=1e-5)
    assert vectors.cleanup(unbind(product, vectors.vector("key"))) == [("garden", pytest.approx(1))]


@pytest.mark.parametrize("kind", ["babi", "mixture", "space", "kinship", "rules"])
def test_every_equation_holds_of_orthonormal_vectors(kind):
    recipe, count = Recipe(kind, seed=3), 0
    for record in generate(recipe, 20):
        for answer in Reasoner(record.read(), reading=recipe.reading).answer_own():
            derivation = answer.derivation()
            size = len(derivation.symbols) + 1
            axes = np.linalg.qr(np.random.default_rng(0).standard_normal((size, size)))[0]
            vector = dict(zip(derivation.symbols, axes, strict=False)).get
            for equation in derivation.equations:
                left, right = (derivation.evaluate(side, vector) for side in (equation.left, equation.right))
                assert np.allclose(left, right), equation
                count += 1
    assert count >= 20


def test_directions_commute_and_undo_each_other():
    a, b, c, d = sympy.symbols("a b c d", integer=True)
    assert (
        (rotation(a, b) * rotation(c, d) - rotation(a + c, b + d))
        .applyfunc(sympy.trigsimp)
        .expand()
        .is_zero_matrix
    )
    assert rotation(1, 0) * rotation(0, 1) == rotation(0, 1) * rotation(1, 0)
    assert (rotation(0, 1) * rotation(0, -1)).applyfunc(sympy.simplify) == sympy.eye(4)


def test_names_stay_out_of_formulas():
    name = r"$x$ \input{y} <b>"
    story = Story.from_facts([Fact(name, "in", "Zoë", "take", "Zoë"), Fact("Zoë", "in", "ℵ", "go", "Zoë")])
    answer = Reasoner(story).ask(WhereIs(name))
    assert "input" not in answer.derivation().latex()
    assert name in answer.derivation().lines()[-1]
    assert "<b>" not in answer._repr_html_() + story._repr_html_()
    assert "&lt;b&gt;" in answer._repr_html_()


@pytest.mark.parametrize("basis", ["dense", "sparse"])
def test_the_public_vectors(basis):
    vectors = Reasoner(Story.from_text(STORY), basis=basis).vectors()
    key, mary, garden = map(vectors.vector, ("key", "Mary", "garden"))
    assert np.allclose(vectors.slot(0), bind(key, mary))
    assert np.allclose(vectors.matches(mary)[:2], [0, 1], atol=1e-5)
    inside = vectors.matrix("in")
    assert np.allclose(key @ inside @ inside, garden, atol=1e-5)

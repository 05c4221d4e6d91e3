from statistics import mean

import jax
import numpy as np
import pytest

from kg.corpora import Line, Record
from kg.errors import LimitExceeded, StoryKGError
from kg.facts import Fact
from kg.story import Story
from tpr.baselines import KINDS, load_model
from tpr.baselines.layers import _recur, _unroll
from tpr.baselines.published import choose


def story(*sentences):
    return Record("tale", [Line(number, text) for number, text in enumerate(sentences, 1)])


@pytest.mark.parametrize(
    ("kind", "least"), [("bow", 0.35), ("lstm", 0.35), ("attention", 0.5), ("multihop", 0.9)]
)
def test_each_model_learns_well_above_the_chance_of_a_sixth(trained, walks, kind, least):
    fresh = walks(200, seed=1)
    guesses = trained(kind)[0].predict(fresh)
    assert mean(g.text == r.questions[0].label for g, r in zip(guesses, fresh, strict=True)) > least


@pytest.mark.parametrize("kind", KINDS)
def test_padding_changes_no_prediction(trained, walks, kind):
    model, short = trained(kind)[0], walks(50, seed=2)
    long = story(*["Kit went to the den and went to the yard and went to the loft."] * 12)
    long.lines.append(Line(0, "Where is Kit who went to the den?", True))
    alone = model.predict(short)[:5]
    padded = model.predict([long, *short[:5]])[1:]
    for one, other in zip(alone, padded, strict=True):
        assert (one.text, one.support) == (other.text, other.support)
        assert one.probability == pytest.approx(other.probability, abs=1e-4)
        assert one.attention == pytest.approx(other.attention, abs=1e-4)


@pytest.mark.parametrize("kind", KINDS)
def test_a_saved_model_predicts_the_same(trained, walks, kind):
    model, folder = trained(kind)
    assert load_model(folder).predict(walks(50, seed=3)) == model.predict(walks(50, seed=3))


@pytest.mark.parametrize("kind", KINDS)
def test_neither_labels_nor_later_sentences_reach_a_prediction(trained, walks, kind):
    model, records = trained(kind)[0], walks(50, seed=4)
    changed = [
        Record(
            record.id,
            [*(line._replace(label="den", support=(1,)) for line in record.lines), Line(4, "Ola fled.")],
        )
        for record in records
    ]
    assert model.predict(changed) == model.predict(records)


def test_a_guess_is_likely_and_names_its_sentences_and_unseen_words(trained):
    tale = story("Ola went to the yard.", "Ola went to the shed.", "Zed went to the den.")
    guess = trained("multihop")[0].ask(tale, "Where is Ola?")
    assert (guess.text, guess.status, guess.support, guess.unseen) == ("shed", "likely", (2,), ("zed",))
    assert guess.attention[2] > 0.5 > guess.attention[1]
    assert guess.to_dict()["message"] == "the model never saw: zed"
    assert guess.explain()[1].startswith("attends to sentence 2 ")


def test_a_question_before_any_sentence_still_gets_a_probability(trained):
    guess = trained("multihop")[0].ask(story(), "Where is Ola?")
    assert guess.support == ()
    assert 0 < guess.probability <= 1


def test_facts_with_no_text_are_refused(trained):
    with pytest.raises(StoryKGError, match="reads English text"):
        trained("bow")[0].ask(Story.from_facts([Fact("Ola", "in", "den")]), "Where is Ola?")


@pytest.mark.parametrize("sentences", [["den " * 201], ["Ola went to the den."] * 10_001])
def test_too_long_a_sentence_or_story_is_refused(trained, sentences):
    with pytest.raises(LimitExceeded, match="at most"):
        trained("bow")[0].ask(story(*sentences), "Where is Ola?")


def test_sentences_above_a_half_are_relevant_or_else_the_top_two():
    probability = np.array([[0.6, 0.1, 0.4, 0.9], [0.3, 0.1, 0.4, 0.9], [0.1, 0.9, 0.9, 0.9]])
    told = np.arange(4) < np.array([[3], [3], [1]])
    assert choose(probability, told).tolist() == [[1, 0, 0, 0], [1, 0, 1, 0], [1, 0, 0, 0]]


def test_the_fast_lstm_gradient_is_the_true_one():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(5, 2, 12)), rng.normal(size=(3, 12))
    fast, true = (
        jax.jit(jax.grad(lambda x, w, run=run: (run(x, w) ** 2).sum(), (0, 1)))(*inputs)
        for run in (_recur, _unroll)
    )
    for one, other in zip(fast, true, strict=True):
        np.testing.assert_allclose(one, other, atol=1e-5)

"""Both engines give the answers of the simulated world."""

import pytest

from kg.corpora.generator import KINDS, Recipe, generate
from tpr import Reasoner


def misses(cases):
    assert cases
    return [case for case in cases if case.answer.text != case.line.label or not case.answer.checked]


@pytest.mark.parametrize("vocabulary", ["usual", "invented"])
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "babi"])
def test_both_engines_match_the_simulator(solve, kind, vocabulary):
    recipe = Recipe(kind, seed=1, vocabulary=vocabulary, unanswerable=0.2)
    assert misses(solve(generate(recipe, 25), reading=recipe.reading)) == []


@pytest.mark.parametrize("reading", ["babi", "grid"])
def test_the_labels_of_a_mixture_hold_under_the_readings_that_scoring_takes(solve, reading):
    recipe = Recipe("mixture", seed=2, unanswerable=0.0)
    assert misses(solve(generate(recipe, 20), reading=reading)) == []


def test_a_long_story_with_many_entities(solve):
    recipe = Recipe("mixture", length=1500, entities=200, questions=150, unanswerable=0.1)
    assert misses(solve(generate(recipe, 1))) == []


def test_space_over_a_thousand_hops(solve):
    cases = solve(generate(Recipe("space", hops=1000), 5), reading="grid")
    assert misses(cases) == []
    assert all(case.answer.support == case.line.support for case in cases)


@pytest.mark.parametrize(
    "kind", ["kinship", "rules", "path-finding", "size-reasoning", "positional-reasoning"]
)
@pytest.mark.parametrize("hops", [1, 6, 60])
def test_chains_of_any_length(solve, kind, hops):
    assert misses(solve(generate(Recipe(kind, hops=hops), 8))) == []


def test_every_sentence_is_read_and_no_simulated_story_contradicts_itself():
    for record in generate(Recipe("mixture", seed=3), 15):
        story = record.read()
        assert not story.unread
        assert Reasoner(story).contradictions() == []

from functools import cache

import pytest

from kg.corpora import generator
from tpr.baselines import Recipe, train

CAST = {
    "women": ("Ola", "Una"),
    "men": ("Kit", "Ivo"),
    "places": ("den", "yard", "shed", "loft", "barn", "mill"),
}


@pytest.fixture(scope="session")
def walks():
    """Stories of three moves and a question. Guessing one of the six places gets a sixth right."""

    def walks(count, seed=0, length=3):
        recipe = generator.Recipe(1, seed=seed, length=length, questions=1, vocabulary=CAST, interleave=False)
        return list(generator.generate(recipe, count))

    return walks


@pytest.fixture(scope="session")
def trained(walks, tmp_path_factory):
    """A small model of the given kind and its folder. Every batch is full, so few shapes are compiled."""

    @cache
    def trained(kind):
        folder = tmp_path_factory.mktemp(kind)
        return train(
            walks(500), folder, Recipe.of(kind, cells=16, hidden=32, epochs=40, learning_rate=0.02)
        ), folder

    return trained

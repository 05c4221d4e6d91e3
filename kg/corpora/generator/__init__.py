"""Seeded new stories, labelled by the simulated worlds that they tell of.

Nothing here uses the reader, the plans or an engine, so the labels are an independent check on all three.
"""

from kg.corpora.generator.recipe import KINDS, Recipe
from kg.corpora.generator.renaming import BABI_WORDS, rename
from kg.corpora.generator.stories import generate, make_record
from kg.corpora.generator.words import Vocabulary, read_vocabulary

__all__ = [
    "BABI_WORDS",
    "KINDS",
    "Recipe",
    "Vocabulary",
    "generate",
    "make_record",
    "read_vocabulary",
    "rename",
]

"""Words and symbols: stories, their facts and rules, and the files that hold them."""

from kg.errors import LimitExceeded, StoryKGError, UnreadableQuestion
from kg.facts import Fact, Time
from kg.rules import Atom, Rule
from kg.story import Story

__all__ = ["Atom", "Fact", "LimitExceeded", "Rule", "Story", "StoryKGError", "Time", "UnreadableQuestion"]

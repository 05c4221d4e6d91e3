"""The words of a question that pick one from a sequence: "second", "last", "before the den"."""

from typing import Literal

from kg.language.grammar.syntax import Clause, Phrase
from kg.wording import ORDINALS


def side_of(word: str) -> Literal["before", "after"]:
    """ "before" or "after", typed as questions need it."""
    return "before" if word == "before" else "after"


def adjacent(clause: Clause) -> tuple[Phrase, Literal["before", "after"]] | None:
    """The phrase after "before" or "after", and which of the two it is."""
    for link in clause.links:
        if link.preposition in ("before", "after") and link.object is not None:
            return link.object, side_of(link.preposition)
    return None


def position_of(clause: Clause) -> int | None:
    """The index that "first", "second" or "last" asks for."""
    for quality in clause.qualities:
        if quality.adjective in ORDINALS:
            return ORDINALS.index(quality.adjective)
        if quality.adjective in ("early", "late") and quality.degree == "most":
            return 0 if quality.adjective == "early" else -1
    if any(time.words.lower() in ("last", "last of all", "most recently") for time in clause.times):
        return -1
    return 0 if clause.has_order("first") else None

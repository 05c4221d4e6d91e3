"""Answers, and the steps that prove them."""

from typing import Literal, NamedTuple

from kg.rules import Atom

Status = Literal["proved", "likely", "unknown", "conflict"]


class Step(NamedTuple):
    """One step of a proof. `str(step)` says it in words.

    Attributes:
        rule: "stated" for a fact as told, else the name of the inference.
        premises: Conclusions of earlier steps.
        sentences: The sentences that this step itself uses.
        assumption: What the step takes for granted, in words.
        guessed: Whether that assumption makes the answer only likely.
    """

    rule: str
    premises: tuple[Atom, ...]
    conclusion: Atom
    sentences: tuple[int, ...] = ()
    assumption: str = ""
    guessed: bool = False

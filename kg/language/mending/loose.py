"""`Loose`: a sentence that carries what the splitter learnt from the whole text to the reader."""

from collections.abc import Sequence
from typing import Self


class Loose(str):
    """A sentence as it was typed, in a text that lacks capitals or full stops.

    Attributes:
        passage: All the sentences of that text, if its capitals do not mark its names; else none.
        is_unsure: Whether it may well start or end elsewhere, or be two sentences.
    """

    passage: Sequence[str]
    is_unsure: bool

    def __new__(cls, text: str, passage: Sequence[str] = (), is_unsure: bool = False) -> Self:
        sentence = super().__new__(cls, text)
        sentence.passage, sentence.is_unsure = passage, is_unsure
        return sentence

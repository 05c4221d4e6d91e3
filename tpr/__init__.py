"""Vectors: the tensor engine, and the `Reasoner` that checks it against graph search."""

from tpr.algebra import bind, unbind, worst_overlap
from tpr.answer import Answer, Result
from tpr.queries import Matches
from tpr.reasoner import Disagreement, Reasoner, Settings, answer_batch
from tpr.vectors import Vectors

__all__ = [
    "Answer",
    "Disagreement",
    "Matches",
    "Reasoner",
    "Result",
    "Settings",
    "Vectors",
    "answer_batch",
    "bind",
    "unbind",
    "worst_overlap",
]

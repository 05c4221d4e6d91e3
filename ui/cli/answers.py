"""Answers in words, and the checks on the options that choose how to answer."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from kg import StoryKGError
from kg.readings import load_reading
from tpr import worst_overlap
from ui.cli.terminal import warn
from ui.words import count, sentences, some_of

if TYPE_CHECKING:
    from tpr.baselines.model import Model


def summary(answer: Mapping[str, Any]) -> str:
    """One line for an answer's `to_dict()`.

    >>> summary({"answer": "den", "status": "proved", "support": [1, 2], "alternatives": [], "unread": []})
    'den (proved; sentences 1, 2)'
    """
    notes = [answer["status"]] if answer["status"] != answer["answer"] else []
    if answer["support"]:
        notes.append(sentences(answer["support"]))
    if answer["alternatives"]:
        notes.append(f"alternatives: {some_of(answer['alternatives'], ' or ')}")
    if answer["unread"]:
        notes.append(f"not read: {sentences(answer['unread'])}")
    if answer.get("message"):
        notes.append(answer["message"])
    return f"{answer['answer']} ({'; '.join(notes)})" if notes else str(answer["answer"])


def check_reading(reading: str | None) -> None:
    """Refuse a reading that does not exist, before any file is read."""
    load_reading(reading or "default")


def open_model(
    folder: str, reading: str | None, engine: str, dim: int | None, lexicon: str | None
) -> "Model":
    """Load a learned baseline, and say what it is."""
    if (reading, engine, dim, lexicon) != (None, "both", None, None):
        raise StoryKGError(
            "--model answers without the reasoner: leave out --reading, --engine, --dim and --lexicon"
        )
    from tpr.baselines import load_model

    model = load_model(folder)
    warn(model.description)
    return model


def warn_of_capacity(dim: int, symbols: int, disagreements: int, engine: str) -> None:
    """Say how much random vectors overlap, and what came of it."""
    overlap = worst_overlap(symbols, dim)
    outcome = f"; {count(disagreements, 'disagreement')} between the engines" if engine == "both" else ""
    warn(f"{count(symbols, 'symbol')} in {count(dim, 'dimension')}: worst overlap {overlap:.2f}{outcome}")

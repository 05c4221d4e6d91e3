"""Named sets of assumptions, and the other background knowledge that is kept as data."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kg.errors import StoryKGError


class Reading(NamedTuple):
    """A set of assumptions; data/readings.toml explains each."""

    name: str
    unit_steps: bool
    contraposition: bool
    anyone_is_anything: bool
    either_is_maybe: bool
    induction: Literal["majority", "last_member"]


@cache
def background(name: str) -> dict[str, Any]:
    """The contents of one of the data files."""
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def reading_names() -> list[str]:
    """The names that `load_reading` takes."""
    return list(background("readings"))


@cache
def load_reading(name: str) -> Reading:
    """The reading of that name.

    Raises:
        StoryKGError: If there is none.
    """
    readings = background("readings")
    if name not in readings:
        raise StoryKGError(f"there is no reading {name!r}; choose from {', '.join(readings)}")
    return Reading(name, **readings["default"] | readings[name])

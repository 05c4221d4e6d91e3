"""Numbers and lists in words, as the command line and the dashboard both show them."""

from collections.abc import Sequence
from typing import Final

MAX_LISTED: Final = 20


def count(number: int, noun: str, plural: str = "") -> str:
    """A number and its noun: "1 story", "2,000 stories"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float | None) -> str:
    """A share as a percentage. Only a perfect score is shown as 100%."""
    return "" if share is None else f"{share if share == 1 else min(share, 0.9999):.2%}"


def sentences(numbers: Sequence[int], noun: str = "sentence") -> str:
    """The numbers after their noun: "sentence 3", "triples 1, 2"."""
    return f"{noun}{'s' * (len(numbers) != 1)} {some_of(numbers, ', ')}"


def some_of(items: Sequence[object], separator: str) -> str:
    """The first items, and how many more there are."""
    more = f" and {len(items) - MAX_LISTED:,} more" if len(items) > MAX_LISTED else ""
    return separator.join(map(str, items[:MAX_LISTED])) + more

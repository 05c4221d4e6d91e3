"""Making named tuples quickly, for loops that see every sentence, fact or request.

Calling a named tuple's class runs Python code. These do not, and so take a third of the time.
"""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, Final, TypeVar

Row = TypeVar("Row", bound=tuple[Any, ...])

new: Final = tuple.__new__
"""`new(Hop, fields)` is `Hop(*fields)`. It fills in no defaults, so every field must be given."""


def from_columns(kind: type[Row], *columns: Iterable[Any]) -> Iterator[Row]:
    """A named tuple for each row of the columns, until the shortest ends.

    >>> from kg.primitives import Hit
    >>> list(from_columns(Hit, [3, 7], ["Ola", "Kit"]))
    [Hit(moment=3, name='Ola'), Hit(moment=7, name='Kit')]
    """
    return map(new, repeat(kind), zip(*columns, strict=False))
